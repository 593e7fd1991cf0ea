"""The builtins that reduce many items to one, and sorting."""

import ast
from collections.abc import Callable

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import NUMBERS, is_structural, is_unordered, join, loosened, members
from ..lowering import comprehensions
from ..lowering.builder import Builder
from ..lowering.cases import by_case, has_cases, operand, present
from ..lowering.conversion import accepts, items_of
from ..lowering.displays import listed
from ..lowering.loops import MOST_PASSES
from ..refusals import mistyped, order_dependent, unsupported
from .arithmetic import binary
from .comparison import canonical, ordered, require_orderable, truth
from .iterables import in_order, iterable
from .table import CONTAINERS, Callback, Items, function


def _quantifier(name: str) -> None:
    @function(name)
    def quantify(b: Builder, source: ast.expr, /) -> Term:
        if isinstance(source, ast.GeneratorExp):
            return comprehensions.quantified(b, source, name)
        items = iterable(b, b.expression(source))
        test = b.function(t.parts(items.type), lambda item: truth(b, item), t.BOOL)
        return b.traversal(t.BOOL, f"Py.{name}", items, test)


_quantifier("any")
_quantifier("all")


def _or_default(
    b: Builder, found: Term, take: Callable[[Term], Term], default: Term | None
) -> Term:
    if default is None:
        return take(present(b, found))
    return by_case(b, found, lambda one: default if one.type == t.NONE else take(one), deep=False)


@function("next")
def _next(b: Builder, source: ast.expr, default: Term | None = None, /) -> Term:
    if isinstance(source, ast.GeneratorExp):
        found = comprehensions.first(b, source)
    else:
        items = b.expression(source)
        if getattr(items.type, "kind", None) not in ("iterator", "stream"):
            raise mistyped(f"{items.type} is no iterator", "wrap it in iter(...)")
        first = t.Optional(t.Tuple(t.parts(items.type)))
        found = b.primitive(first, "List.head?", in_order(b, items, "the first item"))
    return _or_default(b, found, lambda boxed: ir.part(boxed, 0), default)


def _folded(b: Builder, items: Term, start: Term, step: Callable[[Term, Term], Term]) -> Term:
    type_, item = start.type, t.parts(items.type)[0]
    for _ in range(MOST_PASSES):
        notes = b.instance.checkpoint()
        wider = join(type_, b.function([type_, item], step).type)
        b.instance.restore(notes)
        if wider == type_:
            body = b.function([type_, item], step, type_)
            return b.pure(b.traversal(type_, "Py.fold", items, b.convert(start, type_), body))
        type_ = wider
    raise mistyped("the type of this total keeps growing", "keep it to one type")


def _total(b: Builder, items: Term, start: Term, sign: ast.operator) -> Term:
    exact = (t.INT, t.BOOL, t.FRACTION, t.NEVER)
    if is_unordered(items.type) and not (t.parts(items.type)[0] in exact and start.type in exact):
        raise order_dependent("this total")
    return _folded(b, items, start, lambda total, item: binary(b, sign, total, item))


@function("sum")
def _sum(b: Builder, items: Items, /, start: Term | None = None) -> Term:
    item, first = t.parts(items.type)[0], start or ir.constant(0)
    if first.type == t.STR:
        raise mistyped("sum does not add strings", 'use "".join(...)')
    if first.type == t.INT and (item in (t.INT, t.BOOL) or isinstance(item, t.Bounded)):
        numbers = items if item == t.INT else b.mapped(items, lambda one: operand(b, one))
        total = b.primitive(t.INT, "Py.sum", numbers)
        return binary(b, ast.Add(), start, total) if start else total
    has_floats = {t.FLOAT, t.NUMBER} & {*members(item), *members(first.type)}
    if has_floats and b.instances.python >= (3, 12):
        items = b.atom(in_order(b, items, "this total"))
        return by_case(b, first, lambda one: _compensated(b, items, one))
    return _total(b, items, first, ast.Add())


def _compensated(b: Builder, items: Term, start: Term) -> Term:
    """CPython goes by exact classes: after a start that is a bool or an enum it uses plain `+`."""
    if start.type not in NUMBERS:
        return _total(b, items, start, ast.Add())
    if start.type != t.FLOAT and any(
        isinstance(m, t.Enum) for m in members(t.parts(items.type)[0])
    ):
        raise unsupported("a sum of floats and enum members", "add the members' values")
    numbers = b.mapped(items, lambda one: b.convert(operand(b, one), t.NUMBER))
    minor = ir.constant(b.instances.python[1])
    total = b.fallible(t.NUMBER, "Number.sum", minor, numbers, b.convert(start, t.NUMBER))
    return b.convert(total, t.FLOAT) if start.type == t.FLOAT else total


@function("math.prod")
def _prod(b: Builder, items: Items, /, *, start: Term | None = None) -> Term:
    return _total(b, items, start or ir.constant(1), ast.Mult())


@function("functools.reduce")
def _reduce(b: Builder, step: Callback, items: Items, start: Term | None = None, /) -> Term:
    items = b.atom(in_order(b, items, "this reduction"))
    if start is None:
        start = b.fallible(t.parts(items.type)[0], "Py.get", items, ir.constant(0))
        items = b.primitive(items.type, "List.tail", items)
    return _folded(b, items, start, lambda total, item: b.apply(step, total, item))


def _is_given(key: ast.expr | None) -> bool:
    return key is not None and not (isinstance(key, ast.Constant) and key.value is None)


def _keyed(b: Builder, items: Term, key: ast.expr | None, *, sorting: bool) -> Term:
    """Each item after the key that orders it."""

    def pair(value: Term) -> Term:
        rank = b.apply(key, value) if key and _is_given(key) else value
        if is_unordered(items.type) and not (is_structural(value.type) and _decides(rank, value)):
            raise order_dependent("which of two items with equal keys comes first")
        rank = _of_one_kind(b, rank)
        require_orderable(rank.type)
        if sorting or rank.type not in NUMBERS:
            rank = canonical(b, rank, ordering=True)
        return ir.bundle([rank, value])

    return b.mapped(items, pair)


def _decides(rank: Term, value: Term) -> bool:
    """Whether the key holds all of the item, as `(cell[1], cell[0])` does, so that none can tie."""
    held = [rank]
    for part in held:
        if isinstance(part, ir.Build) or getattr(part, "head", None) == "neg":
            held += ir.children(part)
    fields = {part.key for part in held if isinstance(part, ir.Part) and part.whole is value}
    return value in held or 0 < len(fields) == len(t.parts(value.type))


def _of_one_kind(b: Builder, rank: Term) -> Term:
    """A key that is `None` is unknown: Python raises only if there is another to compare."""
    if isinstance(rank.type, t.Tuple):
        return ir.bundle([_of_one_kind(b, item) for item in items_of(b, rank)])
    kinds = [member for member in members(loosened(rank.type)) if member != t.NONE]
    if not has_cases(rank) or len(kinds) > 1:
        return rank
    return b.convert(rank, kinds[0], loosely=True)


def _is_its_own_key(items: Term, key: ast.expr | None) -> bool:
    item = t.parts(items.type)[0]
    needs_key = any(isinstance(inner, t.Enum | t.Optional) for inner in t.within(item))
    return not _is_given(key) and is_structural(item) and not needs_key


@function("sorted")
def sorted_items(
    b: Builder, items: Items, /, *, key: Callback | None = None, reverse: Term | None = None
) -> Term:
    type_ = t.Sequence(t.parts(items.type)[0])
    if type_.item == t.NEVER:
        return b.fresh(ir.Build(type_, ()))
    if _is_its_own_key(items, key) and reverse is None:
        require_orderable(type_.item)
        is_set = isinstance(items, ir.Hole) and items.term and isinstance(items.term.type, t.Set)
        result = b.retyped(items, type_) if is_set else b.primitive(type_, "Py.sorted", items)
        return b.holding(result, items)
    if reverse and reverse.type not in (t.BOOL, t.INT):
        raise mistyped(f"`reverse` must be a bool, not {reverse.type}", "wrap it in bool(...)")
    descending = truth(b, reverse) if reverse else ir.constant(False)
    keyed = _keyed(b, items, key, sorting=True)
    if t.parts(keyed.type) == (t.NEVER,):
        return b.fresh(ir.Build(type_, ()))
    return b.holding(b.primitive(type_, "Py.sortedByKey", keyed, descending), items)


CONTAINERS.add(sorted_items)


def _extreme(name: str, symbol: str) -> None:
    @function(name)
    def extreme(
        b: Builder, *nodes: ast.expr, key: Callback | None = None, default: Term | None = None
    ) -> Term:
        if len(nodes) == 1 and not isinstance(nodes[0], ast.Starred):
            b.drained.add(nodes[0])
            return _best(b, iterable(b, b.expression(nodes[0])), symbol, key, default)
        if default or not nodes:
            raise mistyped(f"these arguments do not fit {name}", "give one iterable, or two values")
        values = [b.expression(node) for node in nodes]
        if _is_given(key):
            return _best(b, listed(b, values, "list"), symbol, key, None)
        best, *others = (present(b, value) for value in values)
        for other in others:
            best = _better(b, name, symbol, best, other)
        return best


def _better(b: Builder, name: str, symbol: str, best: Term, other: Term) -> Term:
    if best.type == other.type == t.INT:
        values = [value for value in map(ir.known_int, (best, other)) if value is not None]
        if len(values) == 2:
            return ir.constant(min(values) if name == "min" else max(values))
        return b.primitive(t.INT, f"Py.{name}", best, other)
    best, other = b.atom(best), b.atom(other)
    return b.select(ordered(b, symbol, other, best), lambda: other, lambda: best)


def _best(b: Builder, items: Term, symbol: str, key: ast.expr | None, default: Term | None) -> Term:
    is_plain = _is_its_own_key(items, key)
    candidates = items if is_plain else _keyed(b, items, key, sorting=False)
    candidate = t.parts(candidates.type)[0]
    if candidate == t.NEVER:
        return _or_default(b, ir.constant(None), lambda one: one, default)
    require_orderable(candidate if is_plain else t.INT)

    def beats(new: Term, old: Term) -> Term:
        ranks = (new, old) if is_plain else (ir.part(new, 0), ir.part(old, 0))
        return ordered(b, symbol, *ranks)

    found = b.primitive(
        t.Optional(candidate), "Py.best", candidates, b.function([candidate] * 2, beats)
    )
    if is_plain and default and accepts(candidate, default):
        return b.primitive(candidate, "Py.getD", found, b.convert(default, candidate))
    return _or_default(b, found, lambda one: one if is_plain else ir.part(one, 1), default)


_extreme("min", "<")
_extreme("max", ">")
