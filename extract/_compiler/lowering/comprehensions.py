"""Comprehensions and generator expressions."""

import ast
from collections.abc import Callable

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import is_unordered, require_key
from ..library.iterables import drained, iterable, lazily
from ..refusals import order_dependent, unsupported
from . import ownership
from .builder import Builder
from .conditions import truth_value


def _traverse(
    b: Builder,
    clauses: list[ast.comprehension],
    innermost: Callable[[], Term],
    skipped: Term,
    combine: Callable[[Term, ir.Lambda], Term],
    *,
    to_the_end: bool,
) -> Term:
    """Nests one traversal a clause. The result is unbound, and may fail."""
    clause, *others = clauses
    if clause.is_async:
        raise unsupported("`async for`", "use a plain for")
    items = drained(b, clause.iter) if to_the_end else iterable(b, b.expression(clause.iter))

    def inside() -> Term:
        if not others:
            return innermost()
        return b.pure(_traverse(b, others, innermost, skipped, combine, to_the_end=to_the_end))

    def body(item: Term) -> Term:
        b.assign(clause.target, item)
        if not clause.ifs:
            return inside()
        start = b.here()
        true, false = b.test(ast.BoolOp(ast.And(), clause.ifs))
        return b.choose(start, b.after(start, true, inside) + [(end, skipped) for end in false])

    return combine(items, b.function(t.parts(items.type), body))


def _collected(
    b: Builder, clauses: list[ast.comprehension], element: Callable[[], Term], to_the_end: bool
) -> Term:
    """The list, or the bag, of the elements. Unbound."""
    is_map = len(clauses) == 1 and not clauses[0].ifs
    unordered: list[bool] = []
    elements: list[Term] = []

    def innermost() -> Term:
        value = element()
        ownership.require_storable(b, value)
        elements.append(value)
        return (
            value
            if is_map
            else b.fresh(ir.Build(t.Sequence(value.type), (value,)), b.shared(value))
        )

    def combine(items: Term, function: ir.Lambda) -> Term:
        unordered.append(is_unordered(items.type))
        if not is_map and function.type == t.NEVER:
            function.type = t.Sequence(t.NEVER)
        type_ = t.Sequence(function.type) if is_map else function.type
        return b.traversal(type_, "Py.map" if is_map else "Py.flatMap", items, function)

    nothing = b.fresh(ir.Build(t.Sequence(t.NEVER), ()))
    result = _traverse(b, clauses, innermost, nothing, combine, to_the_end=to_the_end)
    result.type = t.Sequence(t.parts(result.type)[0], "bag" if any(unordered) else "list")
    return b.fresh(result, max(map(b.shared, elements), default=0))


def _item_hint(hint: Type | None) -> Type | None:
    return hint.item if isinstance(hint, t.Sequence | t.Set) else None


def list_comprehension(b: Builder, node: ast.ListComp, hint: Type | None) -> Term:
    element = _item_hint(hint)
    return b.pure(_collected(b, node.generators, lambda: b.expression(node.elt, element), True))


def generator(b: Builder, node: ast.GeneratorExp, hint: Type | None) -> Term:
    element, to_the_end = _item_hint(hint), node in b.drained
    items = _collected(b, node.generators, lambda: b.expression(node.elt, element), to_the_end)
    return lazily(b, node, items)


def set_comprehension(b: Builder, node: ast.SetComp, hint: Type | None) -> Term:
    element = _item_hint(hint)
    items = b.pure(_collected(b, node.generators, lambda: b.expression(node.elt, element), True))
    require_key(item := t.parts(items.type)[0])
    return b.fresh(b.primitive(t.Set(item), "Py.toSet", items))


def dict_comprehension(b: Builder, node: ast.DictComp, hint: Type | None) -> Term:
    hints = t.parts(hint) if isinstance(hint, t.Dict) else (None, None)

    def entry() -> Term:
        key, value = b.expression(node.key, hints[0]), b.expression(node.value, hints[1])
        return b.fresh(ir.bundle([key, value]), b.shared(value))

    entries = b.pure(_collected(b, node.generators, entry, True))
    if is_unordered(entries.type):
        raise order_dependent("the order of this dict")
    pair = t.parts(t.parts(entries.type)[0])
    if not pair:
        return b.fresh(ir.Build(t.Dict(t.NEVER, t.NEVER), ()))
    require_key(pair[0])
    return b.fresh(b.primitive(t.Dict(*pair), "Py.toDict", entries), b.shared(entries))


def quantified(b: Builder, node: ast.GeneratorExp, name: str) -> Term:
    """`any` or `all`, which stop at the first item that decides."""

    def combine(items: Term, function: ir.Lambda) -> Term:
        function.type = t.BOOL
        by_luck = is_unordered(items.type) and ir.fails(function.body)
        return b.traversal(t.BOOL, f"Py.{name}" + "Unordered" * by_luck, items, function)

    skipped = ir.constant(name == "all")
    return b.pure(
        _traverse(
            b, node.generators, lambda: truth_value(b, node.elt), skipped, combine, to_the_end=False
        )
    )


def first(b: Builder, node: ast.GeneratorExp) -> Term:
    """The first element in a tuple of one, or `None`. The rest is not evaluated."""

    def innermost() -> Term:
        found = ir.bundle([b.expression(node.elt)])
        return ir.Build(t.Optional(found.type), (found,), "some")

    def combine(items: Term, function: ir.Lambda) -> Term:
        if is_unordered(items.type):
            raise order_dependent("the first item")
        if not isinstance(function.type, t.Optional):
            # Nothing is ever found, but the search may still fail.
            function.type = t.BOOL
            function.body = ir.Let(t.BOOL, ir.Var(t.NONE), function.body, ir.constant(False))
            b.pure(b.traversal(t.BOOL, "Py.any", items, function))
            return ir.constant(None)
        return b.traversal(function.type, "Py.first", items, function)

    return b.pure(
        _traverse(b, node.generators, innermost, ir.constant(None), combine, to_the_end=False)
    )
