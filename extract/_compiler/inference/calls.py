"""Calls: of users' functions, classes and methods, and of the operations in `library`."""

import ast
import inspect
from functools import partial

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, has_cases, operand
from ..emitter.growth import made_at
from ..emitter.store import contents
from ..ir.terms import Term
from ..library import prelude, table
from ..refusals import mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import External
from ..syntax.functions import Function
from . import classes, errors, inlining, names
from .arguments import bound, expanded, for_function, library_call
from .frames import Given, Inferrer
from .variables import static

# These need their arguments' syntax, so they are not in the library's table.
FORMS = ("isinstance", "dataclasses.replace", "NamedTuple._replace")


def call(b: Inferrer, node: ast.Call, hint: Type | None) -> Term:
    for keyword in node.keywords:
        if keyword.arg is None:
            raise unsupported("`**` in a call", "pass the arguments by name", keyword.value)
    callee = node.func
    match names.external(b, callee), node.args:
        case "isinstance", _:
            return classes.isinstance_call(b, node)
        case "dataclasses.replace", _:
            return classes.replace_call(b, node)
        case "bool", [ast.BoolOp() as only] if not node.keywords:
            return b.truth_value(only)
    is_method = isinstance(callee, ast.Attribute) and not names.global_symbol(b, callee)
    value = b.expression(
        callee.value if isinstance(callee, ast.Attribute) and is_method else callee
    )
    if value.type == t.REFUSED:
        for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
            b.expression(argument.value if isinstance(argument, ast.Starred) else argument)
        return value
    if isinstance(callee, ast.Attribute) and is_method:
        write = partial(_method_call, b, node, callee.attr)
        return names.for_each_owner(b, value, callee.attr, write)
    if has_cases(value):
        return by_case(b, value, lambda one: _call_value(b, node, one, hint))
    return _call_value(b, node, value, hint)


def _call_value(b: Inferrer, node: ast.Call, function: Term, hint: Type | None) -> Term:
    type_ = function.type
    if type_ == t.NONE:
        b.fail(TypeError)
    if table.has_method(table.kind_of(type_), "__call__"):
        return _method_call(b, node, "__call__", function)
    match type_.definition if isinstance(type_, t.Closure) and not type_.is_generator else None:
        case External(name) if name in table.FUNCTIONS:
            return library_call(b, node, table.FUNCTIONS[name], list, 0, hint)
        case External(name) if node.args:
            receiver = b.expression(node.args[0])
            kind, _, method = name.rpartition(".")
            if table.kind_of(operand(b, receiver).type) == kind.rpartition(".")[2]:
                rest = ast.Call(node.func, node.args[1:], node.keywords)
                return _method_call(b, rest, method, receiver)
        case Class(type=t.Enum()) as found:
            return library_call(b, node, classes.enum_member, lambda: [found], 1)
        case Class() as found:
            return _construction(b, node, found)
        case Function() as definition:
            return _call_function(b, node, definition, [], function)
        case names.BoundMethod(name):
            return _method_call(b, node, name, b.part(function, 0))
        case type() as error:
            return errors.made(b, node, error)
    raise mistyped(f"{type_} cannot be called like this", "call a function")


def _call_function(
    b: Inferrer, node: ast.Call, function: Function, leading: list[Term], closure: Term | None
) -> Term:
    arguments = for_function(b, node, function, leading, closure)
    is_builtins = isinstance(node.func, Given) or b.module is b.program.prelude
    if function.kind == "inline" and is_builtins and not function.is_generator:
        return inlining.inlined(b, function, arguments, closure)
    return made_at(b, node, b.call(function, arguments, closure))


def _method_call(b: Inferrer, node: ast.Call, name: str, receiver: Term) -> Term:
    type_ = receiver.type
    on_class = isinstance(type_, t.Closure) and isinstance(type_.definition, Class)
    found = getattr(type_, "definition", None) if on_class else b.class_of(type_)
    if isinstance(found, Class) and name in found.methods:
        function = b.program.method(found, name)
        if function.kind == "property":
            raise unsupported(f"calling the property `{name}`", "leave out the brackets")
        leading = [] if on_class or function.kind == "static" else [receiver]
        if function.kind == "class":
            leading = [static(found.type.name, found)]
        return _call_function(b, node, function, leading, None)
    if name == "_replace" and table.kind_of(type_) == "NamedTuple" and not node.args:
        return classes.replaced(b, receiver, node.keywords)
    if isinstance(type_, t.Choice) or getattr(type_, "mixin", None):
        receiver = operand(b, receiver)
    if operation := table.METHODS.get((table.kind_of(receiver.type), name)):
        return library_call(b, node, operation, lambda: [contents(b, receiver)], 1)
    if written := prelude.METHODS.get((table.kind_of(receiver.type), name)):
        function = b.program.functions.own(b.program.prelude, written)
        return _call_function(b, node, function, [receiver], None)
    raise names.missing_member(found, name) if found else table.unknown_member(type_, name)


def _construction(b: Inferrer, node: ast.Call, found: Class) -> Term:
    record, kinds = found.type, inspect.Parameter
    assert isinstance(record, t.Record)
    kind = kinds.KEYWORD_ONLY if found.keyword_only else kinds.POSITIONAL_OR_KEYWORD
    listed_fields = [
        kinds(name, kind, default=found.values.get(name, kinds.empty)) for name in record.fields
    ]
    signature = inspect.Signature(listed_fields, __validate_parameters__=False)
    values = {
        name: classes.field_value(b, argument, record, name)
        for name, argument in bound(node, expanded(b, node.args), signature)
    }
    for name in record.fields:
        if name not in values:
            value = names.class_value(b, found, name)
            values[name] = value if name in found.made_afresh else inlining.lasting(b, value)
    return classes.construct(b, record, values)


def apply(b: Inferrer, function: Term, arguments: tuple[Term, ...]) -> Term:
    return call(b, _given(b, Given(function), arguments), None)


def method(b: Inferrer, receiver: Term, name: str, arguments: tuple[Term, ...]) -> Term | None:
    found = b.class_of(receiver.type)
    if found is None or name not in found.methods:
        return None
    return _method_call(
        b, _given(b, ast.Attribute(Given(receiver), name), arguments), name, receiver
    )


def _given(b: Inferrer, callee: ast.expr, arguments: tuple[Term, ...]) -> ast.Call:
    """A call that the library makes. Its objects count as made by the user's expression."""
    call = ast.Call(callee, [*map(Given, arguments)], [])
    call.stands_for = b.at[1]  # type: ignore[attr-defined]
    return call
