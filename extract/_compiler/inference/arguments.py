"""Matching a call's arguments to parameters."""

import ast
import inspect
from collections.abc import Callable
from functools import cache

from ... import _types as t
from ..._types import Type
from ..emitter.conversion import items_of
from ..emitter.fit import accepts
from ..emitter.growth import made_at
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import holds_mutable, is_fixed
from ..library import table
from ..library.iteration import drained, listed
from ..refusals import REWRITES, mistyped, unsupported
from ..sources.scopes import is_local, parameters, written
from ..syntax.functions import Function
from .frames import Given, Inferrer
from .inlining import lasting, value_in


def expanded(b: Inferrer, nodes: list[ast.expr]) -> list[ast.expr]:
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


def bound(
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


def _name(parameter: ast.arg) -> str:
    return written(parameter.arg) or "source"


@cache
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
            kinds(_name(parameter), kind, default=defaults.get(parameter) or kinds.empty)
            for group, kind in groups
            for parameter in group
        ]
    )


def for_function(
    b: Inferrer, node: ast.Call, function: Function, leading: list[Term], closure: Term | None
) -> list[Term]:
    """The value of each parameter, at its annotated type where it has that type."""
    spec = function.node.args
    if spec.kwarg:
        what = f"`{function.name}`, which takes **{written(spec.kwarg.arg)},"
        raise unsupported(what, "name its parameters")
    signature = _signature(spec)
    hints = {
        _name(parameter): b.program.annotations.hint(function.module, parameter.annotation)
        for parameter in parameters(function.node)
    }
    given: dict[str, list[Term]] = {}
    for name, argument in bound(node, [*map(Given, leading), *expanded(b, node.args)], signature):
        given.setdefault(name, []).append(b.expression(argument, hints[name]))
    values = []
    for name, parameter in signature.parameters.items():
        hint = hints[name]
        if parameter.kind == parameter.VAR_POSITIONAL:
            values.append(listed(b, given.get(name, []), "tuple", hint))
            continue
        default = parameter.default
        value = given[name][0] if name in given else _default(b, function, default, hint, closure)
        # Converting an object would part it from its other names.
        is_free = isinstance(value, ir.Build) or not holds_mutable(value.type)
        if hint and not isinstance(hint, t.Bounded) and is_free and accepts(hint, value):
            is_kept = isinstance(hint, t.Optional | t.Union) and holds_mutable(value.type)
            value = value if is_kept and not isinstance(value, ir.Build) else b.convert(value, hint)
        values.append(ir.Const(hint, None) if hint and value.type == t.REFUSED else value)
    return values


def _default(
    b: Inferrer, function: Function, node: ast.expr, hint: Type | None, closure: Term | None
) -> Term:
    if closure and isinstance(node, ast.Name) and is_local(node.id):
        assert isinstance(closure.type, t.Closure)
        return b.part(closure, list(dict(closure.type.captured)).index(node.id))
    return lasting(b, value_in(b, function.module, node, hint))


@cache
def _operation_signature(operation: Callable[..., object], skipped: int) -> inspect.Signature:
    whole = inspect.signature(operation)
    return whole.replace(parameters=list(whole.parameters.values())[skipped + 1 :])


def library_call(
    b: Inferrer,
    node: ast.Call,
    operation: table.Operation,
    leading: Callable[[], list[object]],
    skipped: int,
    hint: Type | None = None,
) -> Term:
    """`leading` gives the receiver. It is looked into last, since the arguments may change it."""
    hint = hint if operation in table.CONTAINERS else None
    item = hint.item if isinstance(hint, t.Sequence | t.Set) else None
    signature, nodes = _operation_signature(operation, skipped), expanded(b, node.args)
    named = bound(node, nodes, signature)
    values = [_evaluated(b, argument, operation, item) for _, argument in named]
    for position, (name, argument) in enumerate(named):
        if signature.parameters[name].annotation in (table.Items, table.Items | None):
            with b.standing_at(b.spot(argument)):
                values[position] = drained(b, values[position], item)
    keywords = dict(zip((str(k.arg) for k in node.keywords), values[len(nodes) :], strict=True))
    b.hint = hint
    result = operation(b, *leading(), *values[: len(nodes)], **keywords)
    return made_at(b, node, result) if result else ir.constant(None)


def _evaluated(b: Inferrer, node: ast.expr, operation: table.Operation, item: Type | None) -> Term:
    if not isinstance(node, ast.Starred):
        return b.expression(node, t.Sequence(item) if item and isinstance(node, ast.Call) else None)
    if operation not in table.SPREADING:
        raise unsupported(*REWRITES["Starred"], node)
    items = b.expression(node.value)
    return table.Spread(items.type, items)
