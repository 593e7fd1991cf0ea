"""Assignment, unpacking and `del`."""

import ast
from functools import partial

from ... import _types as t
from ..._types import Type
from ..array_types import may_be_scalar
from ..emitter.cases import by_case, has_cases, in_each, plain, present, unwrapped
from ..emitter.conversion import exactly, items_of
from ..emitter.growth import made_at
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.runtime import lists, numbers
from ..ir.terms import Term
from ..lattice import (
    has_special,
    holds_mutable,
    is_fixed,
    is_generator,
    join_all,
    members,
    record_of,
)
from ..library import arithmetic, subscripts
from ..library.in_place import in_place
from ..library.iteration import as_kind, drained, listed, storable
from ..library.specials import first_answer
from ..refusals import unsupported
from ..sources.scopes import bindings, is_local
from . import attributes, variables
from .expressions import key_of
from .frames import Inferrer


def assign_statement(b: Inferrer, statement: ast.Assign | ast.AnnAssign) -> None:
    if statement.value is None:
        return
    if isinstance(statement, ast.AnnAssign):
        hint = b.program.annotations.hint(b.module, statement.annotation)
        assign(b, statement.target, b.expression(statement.value, hint))
        return
    value = b.expression(statement.value, _field_hint(b, statement.targets[0]))
    value = b.atom(storable(b, value)) if statement.targets[1:] else value
    for target in statement.targets:
        assign(b, target, value)


def _field_hint(b: Inferrer, target: ast.expr) -> Type | None:
    match target:
        case ast.Attribute(ast.Name(owner), name) if known := b.variables.get(b.frame.key(owner)):
            return getattr(getattr(b.class_of(known.term.type), "type", None), "fields", {}).get(
                name
            )
    return None


def assign(b: Inferrer, target: ast.expr, value: Term) -> None:
    match target:
        case ast.Name(name):
            if not is_local(name):
                raise unsupported(f"assigning the global `{name}`", "return the new value", target)
            variables.bind(b, name, plain(b, value))
        case ast.Tuple() | ast.List() if value.type == t.REFUSED:
            for name in bindings([target]):
                variables.bind(b, name, value)
        case ast.Tuple(targets) | ast.List(targets):
            items = [
                b.atom(x) if holds_mutable(x.type) else x for x in _unpacked(b, targets, value)
            ]
            for inner, item in zip(targets, items, strict=True):
                assign(b, inner.value if isinstance(inner, ast.Starred) else inner, item)
        case ast.Subscript(container, index):
            whole = b.expression(container)
            _store(b, whole, key_of(b, index), value)
        case ast.Attribute(owner, name):
            with b.standing_at(b.spot(target)):
                attributes.assign(b, b.expression(owner), name, value)


def _store(b: Inferrer, container: Term, key: Term | subscripts.Bounds, value: Term) -> None:
    def write(one: Term) -> Term:
        subscripts.store_item(b, one, key, value)
        return ir.constant(None)

    value = b.atom(value) if has_cases(container) else value
    in_each(b, container, write)


def _unpacked(b: Inferrer, targets: list[ast.expr], value: Term) -> list[Term]:
    value = present(b, value)
    if has_cases(value):
        return items_of(b, by_case(b, value, lambda one: ir.bundle(_unpacked(b, targets, one))))
    star = next((at for at, node in enumerate(targets) if isinstance(node, ast.Starred)), None)
    behind = len(targets) - 1 - (star or 0)
    is_display = isinstance(value, ir.Build) and isinstance(value.type, t.Sequence)
    if is_display or is_fixed(value.type):
        items = items_of(b, value)
        if len(items) != len(targets) and (star is None or len(items) < len(targets) - 1):
            b.fail(ValueError)
        if star is None:
            return items
        stop = len(items) - behind
        rest = made_at(b, targets[star], listed(b, items[star:stop], "list"))
        return [*items[:star], rest, *items[stop:]]
    # Python reads one item too many, and no more. Only a handler could tell.
    is_lazy = b.is_tried and star is None and is_generator(value.type)
    whole = b.atom(as_kind(b, b.ahead(value) if is_lazy else drained(b, value), "list"))
    if star is None:
        return exactly(b, whole, len(targets))
    least = ir.constant(len(targets) - 1)
    b.require(b.op(numbers.ORDERS["≤"], least, b.op(lists.LEN, whole)), ValueError)
    ends = [b.op(lists.GET, whole, ir.constant(at)) for at in range(-behind, star)]
    span = subscripts.Bounds(ir.constant(star), ir.constant(-behind or None), ir.constant(None))
    rest = made_at(b, targets[star], subscripts.item(b, whole, span))
    return [*ends[behind:], rest, *ends[:behind]]


def augmented(b: Inferrer, statement: ast.AugAssign) -> None:
    match statement.target:
        case ast.Name() as target:
            current = b.expression(ast.copy_location(ast.Name(target.id, ast.Load()), target))
            assign(b, target, _updated(b, statement, current))
        case ast.Subscript(container, index):
            whole, key = b.atom(b.expression(container)), b.atom(b.expression(index))
            current = in_each(b, whole, lambda one: subscripts.item(b, one, key))
            _store(b, whole, key, _updated(b, statement, current))
        case ast.Attribute(owner, name):
            whole = b.atom(b.expression(owner))
            current = plain(b, attributes.read(b, whole, name))
            attributes.assign(b, whole, name, _updated(b, statement, current))


def _is_object(type_: Type) -> bool:
    return (type_.is_mutable or isinstance(type_, t.Ref)) and not record_of(type_)


def _updated(b: Inferrer, statement: ast.AugAssign, current: Term) -> Term:
    operator, operand = statement.op, b.expression(statement.value)
    if t.REFUSED in (current.type, operand.type):
        return ir.Const(t.REFUSED, None)
    value = unwrapped(b, current)
    if may_be_scalar(value.type):
        return in_place(b, operator, value, operand)
    if has_special(value.type, special := f"__i{arithmetic.OPERATORS[type(operator)][1]}__"):
        operand = b.atom(operand)
        otherwise = partial(arithmetic.binary, b, operator)
        return by_case(
            b,
            value,
            lambda x: first_answer(b, [(x, special, operand)], partial(otherwise, x, operand)),
        )
    objects = [member for member in members(value.type) if _is_object(member)]
    # Of mixed types, a container takes `+=` from a container, and a number from a number.
    if (
        objects
        and has_cases(value)
        and not (holds_mutable(operand.type) or _is_object(operand.type))
    ):
        value = b.convert(value, join_all(m for m in members(value.type) if m not in objects))
    elif objects:
        by_case(b, value, lambda one: in_place(b, operator, contents(b, one), operand))
        return current
    return made_at(b, statement, arithmetic.binary(b, operator, value, operand))


def delete(b: Inferrer, statement: ast.Delete) -> None:
    def write(target: ast.Subscript) -> None:
        whole, key = b.expression(target.value), key_of(b, target.slice)

        def one(container: Term) -> Term:
            subscripts.delete_item(b, container, key)
            return ir.constant(None)

        in_each(b, whole, one)

    for target in statement.targets:
        if isinstance(target, ast.Name) and is_local(target.id):
            variables.unbind(b, target.id)
        elif isinstance(target, ast.Subscript):
            write(target)
        elif isinstance(target, ast.Attribute):
            attributes.delete(b, b.expression(target.value), target.attr)
        else:
            raise unsupported("deleting this", "delete names and items, one at a time", target)
