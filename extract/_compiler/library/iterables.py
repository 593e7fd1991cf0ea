"""Iterating, and the builtins that make one sequence from another."""

import ast
from collections.abc import Callable

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import is_unordered, require_key
from ..lowering.builder import Builder, Given
from ..lowering.cases import by_case, has_cases, operand, plain, present
from ..lowering.conversion import common_type, items_of
from ..refusals import mistyped, order_dependent, unsupported
from ..sources.classes import Class
from ..sources.scopes import is_local, mentions
from .scalars import integer, optional_integer, require_at_least, require_nonzero
from .table import CONTAINERS, Callback, Items, function, known_flag


def iterable(b: Builder, term: Term) -> Term:
    """What `for` goes through, as a sequence."""
    term = present(b, term)
    if has_cases(term):
        return by_case(b, term, lambda one: b.kept(as_kind(b, iterable(b, one), "list")))
    match type_ := term.type:
        case t.Sequence():
            return term
        case t.Tuple() | t.Record(is_tuple=True):
            items = [plain(b, item) for item in items_of(b, term)]
            item = common_type(items)
            kind: t.SequenceKind = "list" if getattr(type_, "is_list", False) else "tuple"
            return ir.Build(t.Sequence(item, kind), tuple(b.convert(one, item) for one in items))
        case t.Set(item):
            return b.like(b.retyped(term, t.Sequence(item, "bag")), term)
        case t.Dict(key):
            return b.primitive(t.Sequence(key, "view"), "Py.keys", term)
        case t.STR | t.Choice() | t.Enum(mixin=t.STR):
            return b.primitive(t.Sequence(t.STR, "tuple"), "Py.chars", operand(b, term))
        case t.Closure(definition=Class(type=t.Enum() as enum)):
            return ir.Build(
                t.Sequence(enum, "tuple"), tuple(ir.Const(enum, m) for m in enum.members)
            )
    raise mistyped(f"{type_} cannot be iterated", "use a list, a tuple or a range")


def drained(b: Builder, source: ast.expr | Term, hint: Type | None = None) -> Term:
    """The items of something that will be read to its end."""
    if isinstance(source, ast.expr):
        b.drained.add(source)
        item = hint.item if isinstance(hint, t.Sequence | t.Set) else None
        is_comprehension = isinstance(source, ast.GeneratorExp | ast.ListComp)
        source = b.expression(source, t.Sequence(item) if item and is_comprehension else None)
    return iterable(b, source)


def lazily(b: Builder, node: ast.AST | None, items: Term) -> Term:
    """An iterator over items that may fail. If it may be left early, a failure is not certain."""
    type_ = t.Sequence(t.parts(items.type)[0], "stream" if is_unordered(items.type) else "iterator")
    b.captures |= {name for name in mentions([node] if node else []) if is_local(name)}
    if ir.fails(items) and node not in b.drained:
        items = b.like(ir.Apply(items.type, "Py.orUnknown", (items,), can_fail=True), items)
    value = b.pure(items)
    return b.like(b.retyped(value, type_), value)


def as_kind(b: Builder, items: Term, kind: t.SequenceKind) -> Term:
    """A new container of the same items."""
    if is_unordered(items.type):
        if kind not in ("list", "bag"):
            raise order_dependent(f"this {kind}")
        kind = "bag"
    type_ = t.Sequence(t.parts(items.type)[0], kind)
    return b.holding(b.retyped(items, type_), items)


def in_order(b: Builder, term: Term, what: str) -> Term:
    items = iterable(b, term)
    if is_unordered(items.type):
        raise order_dependent(what)
    return items


def _container(name: str, kind: t.SequenceKind) -> None:
    @function(name)
    def build(b: Builder, items: Items | None = None, /) -> Term:
        return as_kind(b, items or ir.Build(t.Sequence(t.NEVER), ()), kind)

    CONTAINERS.add(build)


_container("list", "list")
_container("tuple", "tuple")
_container("collections.deque", "deque")


def to_set(b: Builder, items: Term | None, frozen: bool) -> Term:
    if items is None:
        return b.fresh(ir.Build(t.Set(t.NEVER, frozen), ()))
    require_key(item := t.parts(items.type)[0])
    if isinstance(items, ir.Hole) and items.term and isinstance(items.term.type, t.Set):
        return b.fresh(b.retyped(items, t.Set(item, frozen)))
    return b.fresh(b.primitive(t.Set(item, frozen), "Py.toSet", items))


@function("set")
def _set(b: Builder, items: Items | None = None, /) -> Term:
    return to_set(b, items, frozen=False)


@function("frozenset")
def _frozenset(b: Builder, items: Items | None = None, /) -> Term:
    return to_set(b, items, frozen=True)


CONTAINERS.update((_set, _frozenset))


@function("len")
def _len(b: Builder, value: Term, /) -> Term:
    value = present(b, value)
    if has_cases(value):
        return by_case(b, value, lambda one: _len(b, one))
    match value.type:
        case t.Tuple() | t.Record(is_tuple=True):
            return ir.constant(len(t.parts(value.type)))
        case t.Closure(definition=Class(type=t.Enum(members=names))):
            return ir.constant(len(names))
        case t.Sequence(kind="iterator" | "stream"):
            raise mistyped("an iterator has no length", "wrap it in list(...)")
        case t.Sequence() | t.Set() | t.Dict():
            return b.primitive(t.INT, "Py.len", value)
    text = operand(b, value)
    if text.type != t.STR:
        raise mistyped(f"{value.type} has no length", "use a container or a string")
    known = ir.known(text)
    return ir.constant(len(known)) if isinstance(known, str) else b.primitive(t.INT, "Py.len", text)


@function("range")
def _range(b: Builder, first: Term, stop: Term | None = None, step: Term | None = None, /) -> Term:
    ends = [integer(b, first), integer(b, stop)] if stop else [ir.constant(0), integer(b, first)]
    type_ = t.Sequence(t.INT, "range")
    if step is None:
        return b.primitive(type_, "Py.range", *ends)
    require_nonzero(b, step := b.atom(integer(b, step)))
    return b.primitive(type_, "Py.rangeBy", *ends, step)


def _iterator(b: Builder, item: Type, head: str, *arguments: Term) -> Term:
    return b.primitive(t.Sequence(item, "iterator"), head, *arguments)


@function("iter")
def _iter(b: Builder, source: Term, /) -> Term:
    return lazily(b, None, iterable(b, source))


@function("enumerate")
def _enumerate(b: Builder, iterable: Term, start: Term | None = None) -> Term:
    items = in_order(b, iterable, "this numbering")
    first = integer(b, start) if start else ir.constant(0)
    return _iterator(b, t.Tuple((t.INT, *t.parts(items.type))), "Py.enumerate", items, first)


@function("reversed")
def _reversed(b: Builder, source: Term, /) -> Term:
    items = in_order(b, source, "this reversal")
    if getattr(items.type, "kind", None) == "iterator":
        raise mistyped("an iterator cannot be reversed", "wrap it in list(...)")
    return b.holding(_iterator(b, t.parts(items.type)[0], "Py.reverse", items), items)


def _tuples(b: Builder, head: str, sources: list[Term]) -> Term:
    """Nested pairs are the Lean form of longer tuples."""
    item = t.Tuple(tuple(t.parts(source.type)[0] for source in sources))
    if not sources:
        raise unsupported("this call without arguments", "write the result out")
    if len(sources) == 1:
        return b.retyped(sources[0], t.Sequence(item, "iterator"))
    return _iterator(b, item, head, sources[0], _tuples(b, head, sources[1:]))


@function("zip")
def _zip(b: Builder, *nodes: ast.expr, strict: Term | None = None) -> Term:
    call, is_strict = b.call, known_flag(b, strict, "strict")
    otherwise = "raised" if call in b.drained else "unknown"
    if len(nodes) == 1 and isinstance(nodes[0], ast.Starred):
        rows = in_order(b, b.expression(nodes[0].value), "this zip")
        rows = b.atom(b.mapped(rows, lambda row: in_order(b, row, "this zip")))
        if is_strict:
            b.require(b.primitive(t.BOOL, "Py.rectangular", rows), otherwise)
        cell = next(iter(t.parts(t.parts(rows.type)[0])), None)
        if cell is None:
            return ir.Build(t.Sequence(t.NEVER, "iterator"), ())
        return _iterator(b, t.Sequence(cell, "tuple"), "Py.transpose", rows)
    sources = [in_order(b, b.expression(node), "this zip") for node in nodes]
    if is_strict:
        sources = [b.atom(source) for source in sources]
        lengths = [b.primitive(t.INT, "Py.len", source) for source in sources]
        for length in lengths[1:]:
            b.require(b.primitive(t.BOOL, "==", lengths[0], length), otherwise)
    return _tuples(b, "Py.zip", sources)


def _lazy(
    b: Builder, call: ast.AST | None, head: str, items: Term, each: Callable[[Term], Term]
) -> Term:
    body = b.function(t.parts(items.type), each)
    item = body.type if head == "Py.map" else next(iter(t.parts(body.type)), t.NEVER)
    body.type = body.type if head == "Py.map" else t.Sequence(item)
    # A `StopIteration` from the callback would end the iteration, and not raise.
    if any(module.may_stop for module in b.instances.modules.loaded.values()):
        b.drained -= {call}
    type_ = t.Sequence(item, "bag" if is_unordered(items.type) else "list")
    return lazily(b, call, b.fresh(b.traversal(type_, head, items, body), b.shared(body)))


@function("map")
def _map(b: Builder, change: Callback, source: ast.expr, /, *others: ast.expr) -> Term:
    call = b.call
    if others:
        pairs = b.expression(ast.Call(b.instances.builtin("zip"), [source, *others], []))
        return _lazy(b, call, "Py.map", pairs, lambda row: b.apply(change, *items_of(b, row)))
    items = drained(b, source) if call in b.drained else iterable(b, b.expression(source))
    return _lazy(b, call, "Py.map", items, lambda item: b.apply(change, item))


@function("filter")
def _filter(b: Builder, keep: Callback, source: Term, /) -> Term:
    def kept(item: Term) -> Term:
        is_plain = isinstance(keep, ast.Constant) and keep.value is None
        start = b.here()
        true, false = b.test(Given(item if is_plain else b.apply(keep, item)))
        listed = t.Sequence(item.type)
        return b.choose(start, [(e, ir.Build(listed, (item,) * (e in true))) for e in true + false])

    return _lazy(b, b.call, "Py.flatMap", iterable(b, source), kept)


@function("itertools.product")
def _product(b: Builder, *sources: Items, repeat: Term | None = None) -> Term:
    times = ir.known_int(repeat) if repeat else 1
    if times is None or not 0 < times <= 8:
        raise unsupported("this `repeat`", "give a number from 1 to 8")
    return _tuples(
        b, "Py.product", [b.atom(in_order(b, s, "this product")) for s in sources] * times
    )


@function("itertools.pairwise")
def _pairwise(b: Builder, source: Term, /) -> Term:
    items = b.atom(in_order(b, source, "these pairs"))
    bounds = optional_integer(b, ir.constant(1)), optional_integer(b, None)
    return _tuples(b, "Py.zip", [items, b.primitive(items.type, "Py.slice", items, *bounds)])


@function("itertools.combinations")
def _combinations(b: Builder, iterable: Items, r: Term) -> Term:
    items, size = in_order(b, iterable, "these combinations"), b.atom(integer(b, r))
    require_at_least(b, 0, size)
    item = t.parts(items.type)[0]
    if ir.known_int(size) == 2:
        return _iterator(b, t.Tuple((item, item)), "Py.pairs", items)
    count = b.primitive(t.INT, "Py.toNat", size)
    return _iterator(b, t.Sequence(item, "tuple"), "Py.combinations", items, count)


@function("itertools.accumulate")
def _accumulate(b: Builder, iterable: Term) -> Term:
    items = in_order(b, iterable, "these totals")
    if t.parts(items.type) != (t.INT,):
        raise unsupported(f"accumulate over {items.type}", "use a for loop")
    return _iterator(b, t.INT, "Py.accumulate", items)


@function("itertools.chain")
def _chain(b: Builder, *sources: Term) -> Term:
    spread: list[ast.expr] = [ast.Starred(Given(source)) for source in sources]
    return lazily(b, None, b.expression(ast.List(spread)))


@function("itertools.chain.from_iterable")
def _flattened(b: Builder, source: Term, /) -> Term:
    rows = iterable(b, source)
    return _lazy(b, b.call, "Py.flatMap", rows, lambda row: in_order(b, row, "this chain"))
