"""Changes in place, such as `grid[y][x] = tile` and `seen.add(cell)`: the variable is rebuilt."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from .. import ir
from .. import types as t
from ..ir import Term
from ..lattice import is_mutable
from ..library import subscripts, table
from ..refusals import Refusal, unsupported
from ..sources.scopes import MUTATING_METHODS, is_local, mentions, root_name, written
from . import ownership
from .builder import Builder
from .cases import present


@dataclass(frozen=True)
class _Step:
    key: Term
    # From `.setdefault(key, default)`.
    default: Term | None = None


@dataclass(frozen=True)
class Path:
    """A container inside a local variable, with its indices already evaluated."""

    name: str
    steps: tuple[_Step, ...] = ()


def _is_path(node: ast.expr) -> bool:
    match node:
        case ast.Subscript(value, index):
            return not isinstance(index, ast.Slice) and _is_path(value)
        case ast.Call(ast.Attribute(value, "setdefault"), [_, _], []):
            return _is_path(value)
    return isinstance(node, ast.Name) and is_local(node.id)


def path(b: Builder, node: ast.expr) -> Path:
    if not _is_path(node):
        root = root_name(node)
        owner = f"`{root}`, which is not local," if root and not is_local(root) else "this"
        hint = "copy it into a local variable, and change that"
        raise Refusal("alias", f"changing {owner} in place is not translated", hint, node)
    if isinstance(node, ast.Name):
        return Path(node.id)
    if isinstance(node, ast.Subscript):
        outer = path(b, node.value)
        return Path(outer.name, (*outer.steps, _Step(b.atom(b.expression(node.slice)))))
    assert isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    outer = path(b, node.func.value)
    key, default = (b.atom(b.expression(argument)) for argument in node.args)
    return Path(outer.name, (*outer.steps, _Step(key, default)))


def _inner(b: Builder, container: Term, step: _Step) -> Term:
    if step.default is None:
        return subscripts.item(b, container, step.key)
    if not isinstance(container.type, t.Dict):
        raise table.unknown_member(container.type, "setdefault")
    return table.METHODS["dict", "get"](b, container, step.key, step.default)


def value_at(b: Builder, at: Path) -> Term:
    value = ownership.binding_of(b, at.name).term
    for step in at.steps:
        value = _inner(b, present(b, value), step)
    return value


def change(
    b: Builder, at: Path, lower: Callable[[Term], table.Changed], position: Term | None = None
) -> Term:
    """Replaces the container by what `lower` makes of it, and gives the operation's result."""
    outcomes: list[table.Changed] = []

    def rebuilt(container: Term, steps: tuple[_Step, ...]) -> Term:
        container = b.atom(present(b, container))
        if steps:
            inner = rebuilt(_inner(b, container, steps[0]), steps[1:])
            return subscripts.with_item(b, container, steps[0].key, inner).container
        if is_mutable(container.type):
            ownership.require_sole_owner(b, at.name, container, None if at.steps else position)
        outcomes.append(lower(container))
        return outcomes[0].container

    whole = rebuilt(ownership.binding_of(b, at.name).term, at.steps)
    defaults = [b.shared(step.default) for step in at.steps if step.default]
    if any(defaults):
        hint = "give setdefault a new container, such as []"
        raise Refusal("alias", "this default may be changed, and something else refers to it", hint)
    ownership.rebind_changed(b, at.name, whole, outcomes[0].stored)
    return outcomes[0].result or ir.constant(None)


Arguments = Callable[
    [Builder, ast.Call, table.Operation, int], tuple[list[object], dict[str, object]]
]


def method_call(
    b: Builder, node: ast.Call, callee: ast.Attribute, arguments: Arguments
) -> Term | None:
    """Lowers the call if it is of a method that changes a local container."""
    if callee.attr not in MUTATING_METHODS or not _is_path(callee.value):
        return None
    name = root_name(callee.value) or ""
    if not _holds_containers(ownership.binding_of(b, name).term.type):
        return None
    # What was read earlier in the statement is the same object, so Python would see the change.
    if name in b.reads:
        hint = "make the change in a statement of its own"
        raise unsupported(f"changing `{written(name)}` in the middle of using it", hint)
    at = path(b, callee.value)
    kind = table.kind_of(present(b, value_at(b, at)).type)
    lower = table.MUTATORS.get((kind, callee.attr))
    if lower is None:
        return None
    before = b.variables[name].term
    positional, named = arguments(b, node, lower, 1)
    if at.steps and b.variables[name].term is not before:
        raise unsupported("changing a container twice in one call", "use two statements")
    for argument, value in zip(node.args, positional, strict=False):
        require_settled(name, argument, value)
    if any(name in mentions([keyword.value]) for keyword in node.keywords):
        raise unsupported(
            f"a key that reads `{written(name)}` while it is sorted", "use sorted(...)"
        )
    return change(b, at, lambda container: lower(b, container, *positional, **named))


def _holds_containers(type_: t.Type) -> bool:
    inner = type_.value if isinstance(type_, t.Optional) else type_
    return is_mutable(inner)


def require_settled(name: str, argument: ast.expr, value: object) -> None:
    """A lazy argument would be computed while the container changes."""
    kind = getattr(getattr(value, "type", None), "kind", None)
    if kind in ("iterator", "stream", "view") and name in mentions([argument]):
        what = f"changing `{written(name)}` from an iterator that reads it"
        raise unsupported(what, "wrap the iterator in list(...)", argument)
