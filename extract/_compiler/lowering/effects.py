"""Local functions that change the enclosing function's variables, as a search marks what it saw.

Such a function is given those variables, and returns their new values after its own result.
"""

import ast
from collections.abc import Callable

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import height
from ..refusals import Refusal, unsupported
from ..sources.functions import Function
from ..sources.scopes import effects, written
from . import closures, ownership
from .builder import Builder
from .conversion import items_of
from .environment import Binding, shared_after_widening


def returned(b: Builder, value: Term) -> Term:
    instance = b.instance
    held = {name: b.variables[name] for name in instance.changes}
    for name, binding in held.items():
        if binding.is_refused or binding.is_function:
            ownership.binding_of(b, name)
            raise unsupported(f"making `{written(name)}` a function here", "use another name")
    whole = instance.returned(b, ir.bundle([value, *(binding.term for binding in held.values())]))
    for (name, binding), type_ in zip(held.items(), t.parts(whole.type)[1:], strict=True):
        shared = shared_after_widening(binding.shared, binding.term.type, type_)
        instance.widened |= instance.is_recursive and shared > instance.changes[name]
        instance.changes[name] = max(instance.changes[name], shared)
    return whole


def _require_free_to_change(b: Builder, name: str) -> None:
    shown, function = written(name), b.instance.function
    is_foreign = function and name in function.free_names and name not in b.instance.changes
    if b.lambda_depth or is_foreign:
        raise unsupported(
            f"changing `{shown}` inside a comprehension or a lambda", "use a for loop"
        )
    if name not in b.variables or b.variables[name].is_function:
        raise unsupported(f"calling this before `{shown}` has a value", "give it one first")
    in_use = {*b.reads, *b.captures, *(borrowed for borrowed, _ in ownership.borrowed(b, 1))}
    if name in in_use or ownership.holders(b, name):
        cause = f"this call may change `{shown}`, and something else refers to it"
        raise Refusal("alias", cause, "let the others have a copy, made with list(...) or .copy()")


def call(
    b: Builder, node: ast.Call, callee: ast.Name, arguments: Callable[[Function], list[Term]]
) -> Term:
    binding, names = ownership.binding_of(b, callee.id), sorted(effects(node))
    if not binding.is_function or effects(closures.function_of(binding).node) != effects(node):
        raise unsupported(f"giving `{written(callee.id)}` another meaning", "use another name")
    function = closures.function_of(binding)
    if function.kind != "plain":
        raise unsupported("a decorator on a function that changes variables", "remove it")
    values = arguments(function)
    for name in names:
        _require_free_to_change(b, name)
    before = {name: b.variables[name] for name in names}
    captures = set(b.captures)
    closure, b.captures = closures.closure(b, binding), captures
    assert isinstance(closure.type, t.Closure)
    given = tuple((name, held.shared) for name, held in before.items())
    types = tuple(value.type for value in values)
    instance = b.instances.instance(function, types, closure.type, changes=given)
    whole = b.instances.called(b, instance, [*items_of(b, closure), *values])
    result, *after = items_of(b, b.kept(b.atom(whole)))
    for name, value in zip(names, after, strict=True):
        shared = instance.changes[name]
        ownership.forget_paths(b, name)
        borrows = before[name].borrows | ownership.borrowed(b, shared)
        b.variables[name] = Binding(b.let(value, written(name)), shared, borrows)
    for name in names if height(result.type) else ():
        ownership.read(b, name)
    # After `nonlocal`, a name may stand for another object than it did earlier in the statement.
    b.walruses += [name for name in names if name in b.instances.functions.nonlocal_names]
    return result
