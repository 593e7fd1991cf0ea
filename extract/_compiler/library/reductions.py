"""The builtins that reduce many items to one, and sorting."""

import ast
from collections.abc import Callable

from ... import _types as t
from ..emitter.cases import by_case, has_cases, operand, unwrapped
from ..emitter.conversion import items_of, snapshot
from ..emitter.emitter import Emitter
from ..emitter.fit import accepts
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.runtime import lists, logic, numbers, tables
from ..ir.terms import Term
from ..lattice import NUMBERS, is_structural, loosened, members
from ..refusals import mistyped, unsupported
from .arithmetic import binary
from .comparison import canonical, ordered, require_orderable, truth
from .instances import order_needs_code
from .iteration import drained, folded, iterable, listed, search, spread
from .table import CONTAINERS, SPREADING, Items, function, is_spread

# As a hint: only the truth of the value is wanted.
TRUTH = t.Basic("truth", "Bool")


def _quantifier(name: str, decisive: bool) -> None:
    @function(name)
    def quantify(b: Emitter, source: Term, /) -> Term:
        def judge(item: Term) -> tuple[Term, Term]:
            holds = truth(b, item)
            return holds if decisive else logic.negation(holds), ir.constant(decisive)

        return search(b, source, judge, lambda: ir.constant(not decisive), TRUTH)


_quantifier("any", True)
_quantifier("all", False)


def _total(b: Emitter, items: Term, start: Term, sign: ast.operator) -> Term:
    return folded(b, items, start, lambda total, item: binary(b, sign, total, item))


@function("sum")
def _sum(b: Emitter, items: Items, /, start: Term | None = None) -> Term:
    item, first = t.parts(items.type)[0], start or ir.constant(0)
    if first.type == t.STR:
        raise mistyped("sum does not add strings", 'use "".join(...)')
    if first.type == t.INT and (item in (t.INT, t.BOOL) or isinstance(item, t.Bounded)):
        ints = items if item == t.INT else mapped(b, items, lambda one: operand(b, one))
        total = b.op(lists.SUM, ints)
        return binary(b, ast.Add(), start, total) if start else total
    has_floats = {t.FLOAT, t.NUMBER} & {*members(item), *members(first.type)}
    if has_floats and b.python >= (3, 12):
        items = b.atom(items)
        return by_case(b, first, lambda one: _compensated(b, items, one))
    return _total(b, items, first, ast.Add())


def _compensated(b: Emitter, items: Term, start: Term) -> Term:
    """CPython goes by exact classes: after a start that is a bool or an enum it uses plain `+`."""
    if start.type not in NUMBERS:
        return _total(b, items, start, ast.Add())
    has_members = any(isinstance(one, t.Enum) for one in members(t.parts(items.type)[0]))
    if start.type != t.FLOAT and has_members:
        raise unsupported("a sum of floats and enum members", "add the members' values")
    terms = mapped(b, items, lambda one: operand(b, one), t.Sequence(t.NUMBER))
    total = b.op(numbers.NUMBER_SUM, ir.constant(b.python[1]), terms, b.convert(start, t.NUMBER))
    return b.convert(total, t.FLOAT) if start.type == t.FLOAT else total


@function("math.prod")
def _prod(b: Emitter, items: Items, /, *, start: Term | None = None) -> Term:
    return _total(b, items, start or ir.constant(1), ast.Mult())


@function("functools.reduce")
def _reduce(b: Emitter, step: Term, items: Items, start: Term | None = None, /) -> Term:
    if start is None:
        start = b.op(lists.GET, items := b.atom(items), ir.constant(0), raises=(TypeError,))
        items = b.op(lists.TAIL, items)
    return folded(b, items, start, lambda total, item: b.apply(step, total, item))


def _keyed(b: Emitter, items: Term, key: Term | None, symbol: str = "") -> tuple[Term, bool]:
    """Each item after the key that orders it, and whether two different items can tie.

    `symbol` is how `min` or `max` compares. Without it, the items are to be sorted.
    """
    ties, own = [], False

    def pair(value: Term) -> Term:
        nonlocal own
        rank = b.apply(key, value) if key else value
        ties.append(not (is_structural(value.type) and _decides(rank, value)))
        if order_needs_code(rank.type):
            ties.append(own := True)
            return ir.bundle([rank, value])
        rank = _of_one_kind(b, snapshot(b, rank))
        require_orderable(rank.type)
        if not symbol or rank.type not in NUMBERS:
            rank = canonical(b, rank, ordering=True)
        return ir.bundle([rank, value])

    pairs = mapped(b, items, pair)
    if own:
        pairs = iterable(b, b.prelude("ranked", pairs, ir.constant(symbol == ">")))
    return pairs, any(ties)


def _decides(rank: Term, value: Term) -> bool:
    """Whether the key holds all of the item, as `(cell[1], cell[0])` does, so that none can tie."""
    held = [rank]
    for part in held:
        if isinstance(part, ir.Build) or ir.made_by(part) is numbers.NEGATIONS[t.INT]:
            held += ir.children(part)
    fields = {part.position for part in held if isinstance(part, ir.Part) and part.whole is value}
    return value in held or 0 < len(fields) == len(t.parts(value.type))


def _of_one_kind(b: Emitter, rank: Term) -> Term:
    """A key that is `None` is unknown: Python raises only if there is another to compare."""
    if isinstance(rank.type, t.Tuple):
        return ir.bundle([_of_one_kind(b, item) for item in items_of(b, rank)])
    kinds = [member for member in members(loosened(rank.type)) if member != t.NONE]
    if not has_cases(rank) or len(kinds) > 1:
        return rank
    return b.convert(rank, kinds[0], loosely=True)


def _given(key: Term | None) -> Term | None:
    return key if key and key.type != t.NONE else None


def _is_its_own_key(items: Term, key: Term | None) -> bool:
    item = t.parts(items.type)[0]
    needs_key = any(isinstance(inner, t.Enum | t.Optional) for inner in t.within(item))
    return key is None and is_structural(item) and not (needs_key or order_needs_code(item))


@function("sorted")
def sorted_items(
    b: Emitter, items: Items, /, *, key: Term | None = None, reverse: Term | None = None
) -> Term:
    type_, key = t.Sequence(t.parts(items.type)[0]), _given(key)
    if type_.item == t.NEVER:
        return ir.Build(type_, ())
    if _is_its_own_key(items, key) and reverse is None:
        require_orderable(type_.item)
        is_set = ir.made_by(items) is tables.UNORDERED
        return b.op(tables.ORDERED if is_set else lists.SORTED, items, result=type_)
    if reverse and reverse.type not in (t.BOOL, t.INT):
        raise mistyped(f"`reverse` must be a bool, not {reverse.type}", "wrap it in bool(...)")
    descending = truth(b, reverse) if reverse else ir.constant(False)
    keyed, has_ties = _keyed(b, items, key)
    if t.parts(keyed.type) == (t.NEVER,):
        return ir.Build(type_, ())
    primitive = lists.SORTED_BY if has_ties else lists.SORTED_WITHOUT_TIES
    return b.op(primitive, keyed, descending, result=type_)


CONTAINERS.add(sorted_items)


def _extreme(name: str, symbol: str) -> None:
    @function(name)
    def extreme(
        b: Emitter, *values: Term, key: Term | None = None, default: Term | None = None
    ) -> Term:
        if is_spread(values):
            # With one argument in all, Python would look among that one's items.
            items = b.atom(spread(b, values))
            b.require(b.op(numbers.ORDERS["<"], ir.constant(1), b.op(lists.LEN, items)), None)
            return b.fail(TypeError) if default else _best(b, items, symbol, _given(key), None)
        if len(values) == 1:
            return _best(b, drained(b, values[0]), symbol, _given(key), default)
        if default or not values:
            raise mistyped(f"these arguments do not fit {name}", "give one iterable, or two values")
        if _given(key):
            return _best(b, listed(b, list(values), "list"), symbol, key, None)
        best, *others = (unwrapped(b, value) for value in values)
        for other in others:
            best = _better(b, symbol, best, other)
        return best

    SPREADING.add(extreme)


def _better(b: Emitter, symbol: str, best: Term, other: Term) -> Term:
    if best.type == other.type == t.INT:
        values = [value for value in map(ir.known_int, (best, other)) if value is not None]
        if len(values) == 2:
            return ir.constant(min(values) if symbol == "<" else max(values))
        return b.op(numbers.MIN if symbol == "<" else numbers.MAX, best, other)
    best, other = b.atom(best), b.atom(other)
    return b.select(ordered(b, symbol, other, best), lambda: other, lambda: best)


def _best(b: Emitter, items: Term, symbol: str, key: Term | None, default: Term | None) -> Term:
    is_plain = _is_its_own_key(items, key)
    candidates, has_ties = (items, False) if is_plain else _keyed(b, items, key, symbol)
    candidate = t.parts(candidates.type)[0]
    if candidate == t.NEVER:
        return default or b.fail(ValueError)
    require_orderable(candidate if is_plain else t.INT)
    rank = candidate if is_plain else t.parts(candidate)[0]
    less = numbers.COMPARISONS[rank]["<"].lean if rank in numbers.COMPARISONS else "Py.before"
    name = "least" if symbol == "<" else "greatest"
    primitive = lists.extreme(
        name, "Py.lt" if rank == t.INT else less, keyed=not is_plain, has_ties=has_ties
    )
    found = b.op(primitive, candidates, result=t.Optional(candidate))
    if is_plain and default and accepts(candidate, default):
        return b.op(logic.GET_OR, found, b.convert(default, candidate))
    take: Callable[[Term], Term] = (lambda one: one) if is_plain else (lambda one: b.part(one, 1))
    if default is None:
        return take(unwrapped(b, found, ValueError))
    return by_case(b, found, lambda one: default if one.type == t.NONE else take(one), deep=False)


_extreme("min", "<")
_extreme("max", ">")
