"""Assignment, unpacking and `del`."""

import ast
from dataclasses import replace

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import height, is_fixed, is_mutable, is_unordered, join_all, members
from ..library import arithmetic, subscripts, table
from ..library.iterables import as_kind, iterable
from ..refusals import order_dependent, unsupported
from ..sources.scopes import is_local
from . import closures, mutation, ownership
from .builder import Builder
from .cases import by_case, has_cases, plain, present
from .conversion import exactly, items_of
from .displays import listed


def assign_statement(b: Builder, statement: ast.Assign | ast.AnnAssign) -> None:
    if statement.value is None:
        return
    hint, targets = None, getattr(statement, "targets", None)
    if isinstance(statement, ast.AnnAssign):
        hint = b.instances.annotations.hint(b.module, statement.annotation)
        targets = [statement.target]
    match targets, statement.value:
        case [ast.Name(name)], ast.Lambda() as node:
            b.variables[name] = closures.local_function(b, node)
            return
        case [ast.Name(name)], node if is_local(name) and not b.instance.definition.is_constant:
            ownership.bind(b, name, b.expression(node, hint), node)
            return
        case [ast.Tuple() | ast.List()], node:
            b.drained.add(node)
    value = b.expression(statement.value, hint)
    assert targets is not None
    if len(targets) > 1:
        value = b.kept(b.atom(value))
        with ownership.holding(b, value):
            for target in targets:
                b.assign(target, value)
    else:
        b.assign(targets[0], value)


def assign(b: Builder, target: ast.expr, value: Term) -> None:
    match target:
        case ast.Name(name):
            if not is_local(name):
                raise unsupported(f"assigning the global `{name}`", "return the new value", target)
            ownership.bind(b, name, plain(b, value))
        case ast.Tuple(targets) | ast.List(targets):
            items = _unpacked(b, targets, value)
            with ownership.holding(b, *items[1:]):
                for inner, item in zip(targets, items, strict=True):
                    b.assign(inner.value if isinstance(inner, ast.Starred) else inner, item)
        case ast.Subscript(container, ast.Slice() as span):
            at, bounds = mutation.path(b, container), subscripts.bounds(b, span)
            new = iterable(b, value)
            mutation.change(b, at, lambda whole: subscripts.with_slice(b, whole, bounds, new))
        case ast.Subscript(container, index):
            at, key = mutation.path(b, container), b.expression(index)
            mutation.change(b, at, lambda whole: subscripts.with_item(b, whole, key, value), key)
        case _:
            hint = "make a new value, with dataclasses.replace"
            raise unsupported("assigning to an attribute", hint, target)


def _unpacked(b: Builder, targets: list[ast.expr], value: Term) -> list[Term]:
    value = present(b, value)
    if has_cases(value):
        return items_of(b, by_case(b, value, lambda one: ir.bundle(_unpacked(b, targets, one))))
    star = next((at for at, node in enumerate(targets) if isinstance(node, ast.Starred)), None)
    behind = len(targets) - 1 - (star or 0)
    is_display = isinstance(value, ir.Build) and isinstance(value.type, t.Sequence)
    if is_display or is_fixed(value.type):
        items = items_of(b, value)
        if len(items) != len(targets) and (star is None or len(items) < len(targets) - 1):
            b.fail()
        if star is None:
            return items
        stop = len(items) - behind
        return [*items[:star], listed(b, items[star:stop], "list"), *items[stop:]]
    whole = b.atom(iterable(b, value))
    if is_unordered(whole.type) and len(targets) > 1:
        raise order_dependent("unpacking")
    if star is None:
        return exactly(b, whole, len(targets))
    whole, item = b.atom(as_kind(b, whole, "list")), t.parts(whole.type)[0]
    length = b.primitive(t.INT, "Py.len", whole)
    b.require(b.primitive(t.BOOL, "≤", ir.constant(len(targets) - 1), length))
    ends = [b.fallible(item, "Py.get", whole, ir.constant(at)) for at in range(-behind, star)]
    span = subscripts.Bounds(ir.constant(star), ir.constant(-behind or None), ir.constant(None))
    return [*ends[behind:], subscripts.sliced(b, whole, span), *ends[:behind]]


def augmented(b: Builder, statement: ast.AugAssign) -> None:
    target, operator = statement.target, statement.op
    if isinstance(target, ast.Attribute) or isinstance(getattr(target, "slice", None), ast.Slice):
        raise unsupported("this augmented assignment", "build the new value, and assign it", target)
    at = mutation.path(b, target)
    current = b.atom(present(b, mutation.value_at(b, at)))
    b.drained.add(statement.value)
    operand = b.expression(statement.value)
    mutation.require_unmoved(b, at, even_in_place=True)
    # Of mixed types, a container takes `+=` from a container, and a number from a number.
    changeable = [member for member in members(current.type) if is_mutable(member)]
    if changeable and has_cases(current) and not height(operand.type):
        others = [member for member in members(current.type) if member not in changeable]
        current = b.convert(current, join_all(others))
    elif changeable:
        mutation.require_settled(b, at.name, statement.value, operand)
        mutation.change(b, at, lambda whole: _in_place(b, operator, whole, operand))
        return
    result = arithmetic.binary(b, operator, current, operand)
    if not at.steps:
        ownership.read(b, at.name)
        ownership.bind(b, at.name, result)
        return
    key, owner = at.steps[-1].key, replace(at, steps=at.steps[:-1])
    mutation.change(b, owner, lambda whole: subscripts.with_item(b, whole, key, result), key)


def _in_place(b: Builder, operator: ast.operator, whole: Term, operand: Term) -> table.Changed:
    kind = table.kind_of(whole.type)
    if isinstance(operator, ast.Add) and (kind, "extend") in table.MUTATORS:
        return table.MUTATORS[kind, "extend"](b, whole, iterable(b, operand))
    if isinstance(operator, ast.BitOr) and kind == "dict":
        return table.MUTATORS[kind, "update"](b, whole, operand)
    if has_cases(whole) or table.kind_of(operand.type) == "view":
        raise unsupported(
            f"changing {whole.type} in place by {operand.type}", "use a method, such as update"
        )
    result = arithmetic.binary(b, operator, whole, operand)
    return table.Changed(result, b.shared(result))


def delete(b: Builder, statement: ast.Delete) -> None:
    for target in statement.targets:
        if not isinstance(target, ast.Subscript):
            raise unsupported("deleting a name", "leave it unused", target)
        _delete(b, mutation.path(b, target.value), target.slice)


def _delete(b: Builder, at: mutation.Path, index: ast.expr) -> None:
    if isinstance(index, ast.Slice):
        span, nothing = subscripts.bounds(b, index), listed(b, [], "list")
        mutation.change(b, at, lambda whole: subscripts.with_slice(b, whole, span, nothing))
    else:
        key = b.expression(index)
        mutation.change(b, at, lambda whole: subscripts.without_item(b, whole, key))
