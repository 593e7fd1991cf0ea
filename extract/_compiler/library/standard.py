"""`heapq`, `bisect`, `operator`, and the functions of `itertools` that the prelude has."""

import ast
from typing import Final

from ... import _types as t
from ..emitter.cases import present
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import members
from ..refusals import mistyped
from .arithmetic import OPERATORS, binary
from .comparison import compare
from .iteration import as_kind
from .scalars import integer, number
from .table import Items, function, kind_of

_COMPARISONS: Final = {
    "lt": ast.Lt, "le": ast.LtE, "eq": ast.Eq, "ne": ast.NotEq, "ge": ast.GtE, "gt": ast.Gt,
}  # fmt: skip


def _or_none(term: Term | None) -> Term:
    return term or ir.constant(None)


def _whole(b: Emitter, term: Term | None) -> Term:
    """An integer, or None."""
    term = _or_none(term)
    return term if term.type in (t.NONE, t.Optional(t.INT)) else integer(b, term)


def _of_two(name: str, in_prelude: str) -> None:
    function(name)(lambda b, first, second, /: b.prelude(in_prelude, first, second))


_of_two("itertools.takewhile", "while_true")
_of_two("itertools.dropwhile", "from_first_false")
_of_two("itertools.filterfalse", "rejected")
_of_two("itertools.starmap", "star_mapped")
_of_two("itertools.compress", "selected")


@function("itertools.count")
def _count(b: Emitter, start: Term | None = None, step: Term | None = None) -> Term:
    first = start or ir.constant(0)
    if any(one == t.BOOL or isinstance(one, t.Enum) for one in members(first.type)):
        raise mistyped(f"a count does not start at {first.type}", "wrap it in int(...)")
    return b.prelude("counted", number(b, first), number(b, step or ir.constant(1)))


@function("itertools.repeat")
def _repeat(b: Emitter, object: Term, times: Term | None = None) -> Term:
    return b.prelude("repeated", object, integer(b, times) if times else ir.constant(None))


@function("itertools.islice")
def _islice(
    b: Emitter, items: Term, first: Term, stop: Term | None = None, step: Term | None = None, /
) -> Term:
    bounds = (first, stop, step) if stop else (None, first, None)
    return b.prelude("sliced", items, *(_whole(b, bound) for bound in bounds))


@function("itertools.permutations")
def _permutations(b: Emitter, iterable: Items, r: Term | None = None) -> Term:
    items = as_kind(b, iterable, "tuple")
    return b.prelude("arrangements", items, _whole(b, r), ir.constant(False))


@function("itertools.combinations_with_replacement")
def _with_replacement(b: Emitter, iterable: Items, r: Term) -> Term:
    items = as_kind(b, iterable, "tuple")
    return b.prelude("arrangements", items, integer(b, r), ir.constant(True))


def _operator(name: str, sign: ast.operator | ast.cmpop) -> None:
    @function(f"operator.{name}")
    def apply(b: Emitter, left: Term, right: Term, /) -> Term:
        if isinstance(sign, ast.cmpop):
            return compare(b, sign, left, right)
        return binary(b, sign, left, right)


for _sign, (_, _, _operation) in OPERATORS.items():
    if _sign is not ast.MatMult:
        _operator(_operation.__name__, _sign())
for _name, _order in _COMPARISONS.items():
    _operator(_name, _order())


def _bisection(name: str, in_prelude: str, is_right: bool) -> None:
    @function(f"bisect.{name}")
    def search(
        b: Emitter,
        a: Term,
        x: Term,
        lo: Term | None = None,
        hi: Term | None = None,
        *,
        key: Term | None = None,
    ) -> Term:
        bounds = (integer(b, lo or ir.constant(0)), _whole(b, hi))
        return b.prelude(in_prelude, a, x, *bounds, _or_none(key), ir.constant(is_right))


for _side in ("", "_left", "_right"):
    _bisection(f"bisect{_side}", "insertion_point", _side != "_left")
    _bisection(f"insort{_side}", "insert_in_order", _side != "_left")


def _heap(b: Emitter, heap: Term) -> Term:
    if kind_of(present(b, heap).type) != "list":
        raise mistyped(f"a heap must be a list, not {heap.type}", "wrap it in list(...)")
    return heap


def _of_a_heap(name: str) -> None:
    function(f"heapq.{name}")(lambda b, heap, /: b.prelude(name, _heap(b, heap)))


def _of_a_heap_and_an_item(name: str) -> None:
    function(f"heapq.{name}")(lambda b, heap, item, /: b.prelude(name, _heap(b, heap), item))


def _few(name: str, is_largest: bool) -> None:
    @function(f"heapq.{name}")
    def few(b: Emitter, n: Term, iterable: Term, key: Term | None = None) -> Term:
        given = (integer(b, n), iterable, _or_none(key), ir.constant(is_largest))
        return b.prelude("first_few", *given)


for _name in ("heappop", "heapify"):
    _of_a_heap(_name)
for _name in ("heappush", "heapreplace", "heappushpop"):
    _of_a_heap_and_an_item(_name)
_few("nlargest", True)
_few("nsmallest", False)
function("operator.index")(lambda b, value, /: integer(b, value))
