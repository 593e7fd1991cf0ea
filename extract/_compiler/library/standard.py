"""`heapq`, `bisect` and `operator`."""

import ast
from functools import reduce
from typing import Final

from ..emitter.cases import in_each, present
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Term
from ..refusals import mistyped, unsupported
from .arithmetic import OPERATORS, binary, unary
from .comparison import compare, truth
from .iteration import as_kind, iterable, spread
from .scalars import integer, integer_or_none, or_none
from .subscripts import item
from .table import FUNCTIONS, SPREADING, Native, function, is_spread, kind_of, method

_COMPARISONS: Final = {
    "lt": ast.Lt, "le": ast.LtE, "eq": ast.Eq, "ne": ast.NotEq, "ge": ast.GtE, "gt": ast.Gt,
}  # fmt: skip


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
        bounds = (integer(b, lo or ir.constant(0)), integer_or_none(b, hi))
        return b.prelude(in_prelude, a, x, *bounds, or_none(key), ir.constant(is_right))


for _side in ("", "_left", "_right"):
    _bisection(f"bisect{_side}", "insertion_point", _side != "_left")
    _bisection(f"insort{_side}", "insert_in_order", _side != "_left")


def _heap(b: Emitter, heap: Term) -> Term:
    if kind_of(present(b, heap).type) != "list":
        raise mistyped(
            f"a heap must be a list, not {heap.type}", "keep it in a list from the start"
        )
    return heap


def _of_a_heap(name: str) -> None:
    function(f"heapq.{name}")(lambda b, heap, /: b.prelude(name, _heap(b, heap)))


def _of_a_heap_and_an_item(name: str) -> None:
    function(f"heapq.{name}")(lambda b, heap, item, /: b.prelude(name, _heap(b, heap), item))


def _few(name: str, is_largest: bool) -> None:
    @function(f"heapq.{name}")
    def few(b: Emitter, n: Term, iterable: Term, key: Term | None = None) -> Term:
        given = (integer(b, n), iterable, or_none(key), ir.constant(is_largest))
        return b.prelude("first_few", *given)


for _name in ("heappop", "heapify"):
    _of_a_heap(_name)
for _name in ("heappush", "heapreplace", "heappushpop"):
    _of_a_heap_and_an_item(_name)
_few("nlargest", True)
_few("nsmallest", False)
function("operator.index")(lambda b, value, /: integer(b, value))
function("operator.neg")(lambda b, value, /: unary(b, ast.USub(), value))
function("operator.not_")(lambda b, value, /: logic.negation(truth(b, value)))
function("operator.contains")(lambda b, items, value, /: compare(b, ast.In(), value, items))


@function("operator.getitem")
def _item(b: Emitter, container: Term, key: Term, /) -> Term:
    return in_each(b, container, lambda one: item(b, one, key))


@function("operator.itemgetter")
def _item_getter(b: Emitter, item: Term, /, *items: Term) -> Term:
    keys = tuple(map(ir.known, (item, *items)))
    if any(type(key) not in (int, str) for key in keys):
        raise unsupported("an itemgetter with a computed key", "use a lambda")
    return ir.Build(Native("itemgetter", keys), ())


@method("itemgetter", "__call__")
def _get_items(b: Emitter, getter: Term, container: Term, /) -> Term:
    keys, container = getattr(getter.type, "definition", ()), b.atom(container)
    return ir.pack([b.atom(_item(b, container, ir.constant(key))) for key in keys])


@function("operator.attrgetter")
def _attribute_getter(b: Emitter, attr: Term, /, *attrs: Term) -> Term:
    names = tuple(map(ir.known, (attr, *attrs)))
    if not all(isinstance(name, str) for name in names):
        raise unsupported("an attrgetter with a computed name", "do without it")
    return ir.Build(Native("attrgetter", names), ())


@method("attrgetter", "__call__")
def _get_attributes(b: Emitter, getter: Term, owner: Term, /) -> Term:
    def attribute(value: Term, name: str) -> Term:
        return b.atom(FUNCTIONS["getattr"](b, value, ir.constant(name)) or value)

    paths, owner = getattr(getter.type, "definition", ()), b.atom(owner)
    return ir.pack([reduce(attribute, path.split("."), owner) for path in paths])


@function("heapq.merge")
def _merge(b: Emitter, *rows: Term, key: Term | None = None, reverse: Term | None = None) -> Term:
    if not is_spread(rows):
        rows = tuple(as_kind(b, iterable(b, row), "cursor") for row in rows)
    return b.prelude("merged", spread(b, rows), or_none(key), reverse or ir.constant(False))


SPREADING.add(_merge)
function("intrinsic.known_if")(lambda b, holds, /: b.require(truth(b, holds), None))
