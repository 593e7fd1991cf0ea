"""Calls: of users' functions, classes and methods, and of the operations in `library`."""

import ast
import inspect
from collections.abc import Callable
from functools import partial

from ... import _types as t
from ..._types import Type
from ..ir import Term
from ..lattice import is_fixed, is_lazy
from ..library import table
from ..library.classes import construct, enum_member, field_value
from ..library.iterables import drained
from ..refusals import mistyped, unsupported
from ..sources import scopes
from ..sources.classes import Class
from ..sources.functions import Function
from ..sources.modules import External
from ..sources.scopes import parameters, written
from . import attributes, closures, effects, mutation, ownership
from .builder import Builder, Given
from .cases import by_case, has_cases, operand
from .conversion import accepts, items_of
from .displays import listed


def call(b: Builder, node: ast.Call, hint: Type | None) -> Term:
    for keyword in node.keywords:
        if keyword.arg is None:
            raise unsupported("`**` in a call", "pass the arguments by name", keyword.value)
    callee = node.func
    if isinstance(callee, ast.Attribute) and not attributes.global_symbol(b, callee):
        if (changed := mutation.method_call(b, node, callee, library_arguments)) is not None:
            return changed
        receiver = b.expression(callee.value)
        lower = partial(_method_call, b, node, callee.attr)
        return attributes.for_each_owner(b, receiver, callee.attr, lower)
    if isinstance(callee, ast.Name) and scopes.effects(node):
        return effects.call(b, node, callee, lambda function: _arguments(b, node, function, []))
    captures = set(b.captures)
    function = b.expression(callee)
    if has_cases(function):
        return by_case(b, function, lambda one: _call_value(b, node, one, hint))
    result = _call_value(b, node, function, hint)
    if not any(isinstance(i, t.Closure) or is_lazy(i) for i in t.within(result.type)):
        b.captures = captures
    return result


def apply(b: Builder, function: ast.expr, arguments: tuple[Term, ...]) -> Term:
    if isinstance(function, ast.Lambda) and (
        result := closures.applied_inline(b, function, arguments)
    ):
        return result
    return b.expression(ast.Call(function, [Given(argument) for argument in arguments], []))


def _call_value(b: Builder, node: ast.Call, function: Term, hint: Type | None) -> Term:
    type_ = function.type
    if type_ == t.NONE:
        b.fail()
    match type_.definition if isinstance(type_, t.Closure) else None:
        case External(name) if name in table.FUNCTIONS:
            return library_call(b, node, table.FUNCTIONS[name], [], hint)
        case External(name) if node.args:
            receiver = b.expression(node.args[0])
            kind, _, method = name.rpartition(".")
            if table.kind_of(operand(b, receiver).type) == kind.rpartition(".")[2]:
                rest = ast.Call(node.func, node.args[1:], node.keywords)
                return _method_call(b, rest, method, receiver)
        case Class(type=t.Enum()) as found:
            return library_call(b, node, enum_member, [found], hint)
        case Class() as found:
            return _construction(b, node, found)
        case Function() as definition:
            arguments = _arguments(b, node, definition, [])
            return b.instances.call(b, definition, arguments, function)
    raise mistyped(f"{type_} cannot be called like this", "call a function")


def _method_call(b: Builder, node: ast.Call, name: str, receiver: Term) -> Term:
    type_ = receiver.type
    on_class = isinstance(type_, t.Closure) and isinstance(type_.definition, Class)
    found = getattr(type_, "definition", None) if on_class else attributes.class_of(b, type_)
    if isinstance(found, Class) and name in found.methods:
        function = b.instances.method(found, name)
        if function.kind == "property":
            raise unsupported(f"calling the property `{name}`", "leave out the brackets")
        leading = [] if on_class or function.kind == "static" else [receiver]
        if function.kind == "class":
            leading = [closures.static(found.type.name, found)]
        return b.instances.call(b, function, _arguments(b, node, function, leading))
    if isinstance(type_, t.Choice) or getattr(type_, "mixin", None):
        receiver = operand(b, receiver)
    if lower := table.METHODS.get((table.kind_of(receiver.type), name)):
        return library_call(b, node, lower, [receiver], None)
    if (table.kind_of(type_), name) in table.MUTATORS:
        hint = "copy it into a local variable, and change that"
        raise unsupported(f"`{name}` on something other than a local variable", hint)
    raise attributes.missing_member(found, name) if found else table.unknown_member(type_, name)


def _expanded(b: Builder, nodes: list[ast.expr]) -> list[ast.expr]:
    """The positional arguments, with each starred tuple written out."""
    if not any(isinstance(node, ast.Starred) for node in nodes):
        return nodes
    arguments: list[ast.expr] = []
    for node in nodes:
        value = b.expression(node.value if isinstance(node, ast.Starred) else node)
        if not isinstance(node, ast.Starred):
            arguments.append(Given(value))
        elif is_fixed(value.type):
            arguments += map(Given, items_of(b, value))
        else:
            arguments.append(ast.copy_location(ast.Starred(Given(value)), node))
    return arguments


def _bound(
    node: ast.Call, arguments: list[ast.expr], signature: inspect.Signature
) -> list[tuple[str, ast.expr]]:
    """Each argument with its parameter's name, in the order of evaluation."""
    keywords = {str(keyword.arg): keyword.value for keyword in node.keywords}
    try:
        bound = signature.bind(*arguments, **keywords).arguments
    except TypeError as error:
        hint = f"the translated form takes ({', '.join(signature.parameters)})"
        raise mistyped(f"these arguments do not fit: {error}", hint) from None
    names: dict[int, str] = {}
    for name, value in bound.items():
        nodes = (
            value.values()
            if isinstance(value, dict)
            else value
            if type(value) is tuple
            else [value]
        )
        names |= {id(argument): name for argument in nodes}
    return [(names[id(argument)], argument) for argument in [*arguments, *keywords.values()]]


def _signature(spec: ast.arguments) -> inspect.Signature:
    kinds = inspect.Parameter
    positional = [*spec.posonlyargs, *spec.args]
    optional = positional[len(positional) - len(spec.defaults) :]
    defaults = {
        **dict(zip(optional, spec.defaults, strict=True)),
        **dict(zip(spec.kwonlyargs, spec.kw_defaults, strict=True)),
    }
    groups = [
        (spec.posonlyargs, kinds.POSITIONAL_ONLY),
        (spec.args, kinds.POSITIONAL_OR_KEYWORD),
        ([spec.vararg] if spec.vararg else [], kinds.VAR_POSITIONAL),
        (spec.kwonlyargs, kinds.KEYWORD_ONLY),
    ]
    return inspect.Signature(
        [
            kinds(written(parameter.arg), kind, default=defaults.get(parameter) or kinds.empty)
            for group, kind in groups
            for parameter in group
        ]
    )


def _arguments(b: Builder, node: ast.Call, function: Function, leading: list[Term]) -> list[Term]:
    """The value of each parameter, at its annotated type where it has that type."""
    spec = function.node.args
    if spec.kwarg:
        raise unsupported(
            f"`{function.name}`, which takes **{written(spec.kwarg.arg)},", "name its parameters"
        )
    signature = _signature(spec)
    hints = {
        written(parameter.arg): b.instances.annotations.hint(function.module, parameter.annotation)
        for parameter in parameters(function.node)
    }
    given: dict[str, list[Term]] = {}
    nodes = [*map(Given, leading), *_expanded(b, node.args)]
    for name, argument in _bound(node, nodes, signature):
        given.setdefault(name, []).append(b.expression(argument, hints[name]))
    values = []
    for name, parameter in signature.parameters.items():
        hint = hints[name]
        if parameter.kind == parameter.VAR_POSITIONAL:
            values.append(listed(b, given.get(name, []), "tuple", hint))
            continue
        with b.reading(function.module):
            value = given[name][0] if name in given else b.expression(parameter.default, hint)
        if hint and not isinstance(hint, t.Bounded) and accepts(hint, value):
            value = b.convert(value, hint)
        if not isinstance(value.type, t.Closure):
            ownership.require_lasting(value, but_itself=function.kind == "plain")
        values.append(value)
    return values


def _construction(b: Builder, node: ast.Call, found: Class) -> Term:
    record, kinds = found.type, inspect.Parameter
    assert isinstance(record, t.Record)
    kind = kinds.KEYWORD_ONLY if found.keyword_only else kinds.POSITIONAL_OR_KEYWORD
    listed_fields = [
        kinds(name, kind, default=found.values.get(name, kinds.empty)) for name in record.fields
    ]
    signature = inspect.Signature(listed_fields, __validate_parameters__=False)
    values = {
        name: field_value(b, argument, record.fields[name])
        for name, argument in _bound(node, _expanded(b, node.args), signature)
    }
    for name in record.fields:
        if name not in values:
            values[name] = b.kept(attributes.class_value(b, found, name))
    return construct(b, record, values)


def library_arguments(
    b: Builder, node: ast.Call, lower: Callable[..., object], skipped: int, hint: Type | None = None
) -> tuple[list[object], dict[str, object]]:
    """Evaluates each argument as the operation's annotation asks: to a term, to items, or not."""
    whole = inspect.signature(lower)
    signature = whole.replace(parameters=list(whole.parameters.values())[skipped + 1 :])
    nodes = _expanded(b, node.args)
    values: list[object] = []
    for name, argument in _bound(node, nodes, signature):
        wanted = signature.parameters[name].annotation
        if wanted in (table.Callback, table.Callback | None) and isinstance(
            argument, ast.Call | ast.Subscript | ast.IfExp
        ):
            values.append(Given(b.atom(b.expression(argument))))
        elif wanted in (ast.expr, ast.expr | None, table.Callback, table.Callback | None):
            values.append(argument)
        elif wanted in (table.Items, table.Items | None):
            values.append(table.located(argument, partial(drained, b, argument, hint)))
        else:
            values.append(b.expression(argument))
    names = [str(keyword.arg) for keyword in node.keywords]
    return values[: len(nodes)], dict(zip(names, values[len(nodes) :], strict=True))


def library_call(
    b: Builder, node: ast.Call, lower: table.Operation, leading: list[object], hint: Type | None
) -> Term:
    hint = hint if lower in table.CONTAINERS else None
    positional, named = library_arguments(b, node, lower, len(leading), hint)
    b.call = node
    return b.pure(lower(b, *leading, *positional, **named))


def method(b: Builder, receiver: Term, name: str, arguments: tuple[Term, ...]) -> Term | None:
    found = attributes.class_of(b, receiver.type)
    if found is None or name not in found.methods:
        return None
    node = ast.Call(ast.Attribute(Given(receiver), name), [*map(Given, arguments)], [])
    return _method_call(b, node, name, receiver)
