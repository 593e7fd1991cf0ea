"""Local functions and lambdas. Each becomes a definition that also takes the variables it reads."""

import ast

from ... import _types as t
from .. import ir
from ..ir import Term
from ..refusals import unsupported
from ..sources.functions import Function
from ..sources.scopes import FunctionNode, is_local, mentions
from . import ownership
from .builder import Builder
from .environment import Binding


def local_function(b: Builder, node: FunctionNode) -> Binding:
    for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
        if any(map(is_local, mentions([default]))):
            hint = "pass the value as an argument"
            raise unsupported("a default that reads a local variable", hint, default)
    return named_function(b.instances.functions.nested(b.instance.function, b.module, node))


def named_function(function: Function) -> Binding:
    return Binding(ir.Build(t.Closure(function.label, function), ()), is_function=True)


def function_of(binding: Binding) -> Function:
    type_ = binding.term.type
    assert isinstance(type_, t.Closure) and isinstance(type_.definition, Function)
    return type_.definition


def closure(b: Builder, binding: Binding) -> Term:
    """The function with the values that its variables have now."""
    function = function_of(binding)
    captured: dict[str, Term] = {}
    siblings: dict[str, object] = {}
    pending = list(function.free_names)
    for name in pending:
        if name in captured or name in siblings:
            continue
        b.captures.add(name)
        found = b.variables.get(name)
        if found and found.is_function:
            siblings[name] = function_of(found)
            pending += function_of(found).free_names
        elif found and isinstance(found.term.type, t.Unset):
            captured[name] = found.term
        else:
            b.movable, b.last_uses = b.movable - {name}, b.last_uses - {name}
            captured[name] = ownership.read(b, name)
    names = sorted(captured)
    types = tuple((name, captured[name].type) for name in names)
    type_ = t.Closure(function.label, function, types, tuple(sorted(siblings.items())))
    return ir.Build(type_, tuple(captured[name] for name in names))


def static(label: str, definition: object) -> Term:
    """A global function, a class or a builtin as a value."""
    return ir.Build(t.Closure(label, definition), ())


def applied_inline(b: Builder, node: ast.Lambda, arguments: tuple[Term, ...]) -> Term | None:
    """The body of a plain lambda, such as a `key`, in the place of its call."""
    spec = node.args
    if spec.defaults or spec.vararg or spec.kwarg or spec.kwonlyargs or spec.posonlyargs:
        return None
    if len(spec.args) != len(arguments):
        return None
    for parameter, argument in zip(spec.args, arguments, strict=True):
        ownership.bind(b, parameter.arg, argument)
    return b.expression(node.body)
