"""Changes in place, such as `grid[y][x] = tile` and `seen.add(cell)`: the variable is rebuilt."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import family, height, is_lazy, is_mutable, members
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
    # The variable's value, and how many `:=` had run, when the path was evaluated.
    root: Term
    walruses: int
    steps: tuple[_Step, ...] = ()

    def then(self, step: _Step) -> "Path":
        return replace(self, steps=(*self.steps, step))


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
        return Path(node.id, ownership.binding_of(b, node.id).original, len(b.walruses))
    if isinstance(node, ast.Subscript):
        outer = path(b, node.value)
        return outer.then(_Step(b.atom(b.expression(node.slice))))
    assert isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    outer = path(b, node.func.value)
    key, default = (b.atom(b.expression(argument)) for argument in node.args)
    return outer.then(_Step(key, default))


def container_in(b: Builder, value: Term, key: Term | None = None, method: str = "") -> Term:
    """Of a value of mixed types, the list, set or dict that the change is meant for."""
    value = present(b, value)
    suited = [member for member in members(value.type) if is_mutable(member)]
    if method:
        suited = [member for member in suited if (table.kind_of(member), method) in table.MUTATORS]
    elif key and len(suited) > 1:
        suited = [m for m in suited if isinstance(m, t.Dict) == (family(key.type) == t.STR)]
    return b.convert(value, suited[0]) if len(suited) == 1 else value


def _inner(b: Builder, container: Term, step: _Step) -> Term:
    if step.default is None:
        return subscripts.item(b, container, step.key)
    if not isinstance(container.type, t.Dict):
        raise table.unknown_member(container.type, "setdefault")
    return table.METHODS["dict", "get"](b, container, step.key, step.default)


def value_at(b: Builder, at: Path) -> Term:
    value = ownership.binding_of(b, at.name).term
    for step in at.steps:
        value = _inner(b, container_in(b, value, step.key), step)
    return value


def change(
    b: Builder,
    at: Path,
    lower: Callable[[Term], table.Changed],
    position: Term | None = None,
    method: str = "",
) -> Term:
    """Replaces the container by what `lower` makes of it, and gives the operation's result."""
    outcomes: list[table.Changed] = []
    require_unmoved(b, at, bool(at.steps))

    def rebuilt(container: Term, steps: tuple[_Step, ...]) -> Term:
        container = b.atom(
            container_in(b, container, steps[0].key if steps else position, "" if steps else method)
        )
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
    result = outcomes[0].result or ir.constant(None)
    if height(result.type):
        ownership.read(b, at.name)
    return result


def require_unmoved(b: Builder, at: Path, even_in_place: bool) -> None:
    """Python goes on with the object that it found first, whatever the variable has become."""
    is_changed = b.variables[at.name].original is not at.root
    if at.name in b.walruses[at.walruses :] or (even_in_place and is_changed):
        raise unsupported(f"changing `{written(at.name)}` twice at once", "use two statements")


Arguments = Callable[
    [Builder, ast.Call, Callable[..., object], int], tuple[list[object], dict[str, object]]
]


def method_call(
    b: Builder, node: ast.Call, callee: ast.Attribute, arguments: Arguments
) -> Term | None:
    """Lowers the call if it is of a method that changes a local container."""
    if callee.attr not in MUTATING_METHODS or not _is_path(callee.value):
        return None
    name = root_name(callee.value) or ""
    if not any(map(is_mutable, members(ownership.binding_of(b, name).term.type))):
        return None
    # What was read earlier in the statement is the same object, so Python would see the change.
    if name in b.reads:
        hint = "make the change in a statement of its own"
        raise unsupported(f"changing `{written(name)}` in the middle of using it", hint)
    at = path(b, callee.value)
    kind = table.kind_of(container_in(b, value_at(b, at), method=callee.attr).type)
    lower = table.MUTATORS.get((kind, callee.attr))
    if lower is None:
        return None
    positional, named = arguments(b, node, lower, 1)
    for argument, value in zip(node.args, positional, strict=False):
        require_settled(b, name, argument, value)
    if any(_may_read(b, k.value, name) for k in node.keywords if k.arg == "key"):
        raise unsupported(
            f"a key that reads `{written(name)}` while it is sorted", "use sorted(...)"
        )
    return change(
        b, at, lambda container: lower(b, container, *positional, **named), method=callee.attr
    )


def _may_read(b: Builder, node: ast.expr, name: str) -> bool:
    read = mentions([node])
    calls_local = any(other in b.variables and b.variables[other].is_function for other in read)
    return name in read or (calls_local and name in b.instance.liveness.always)


def require_settled(b: Builder, name: str, argument: ast.expr, value: object) -> None:
    """A lazy argument would be computed while the container changes."""
    if isinstance(value, Term) and is_lazy(value.type) and _may_read(b, argument, name):
        what = f"changing `{written(name)}` from an iterator that reads it"
        raise unsupported(what, "wrap the iterator in list(...)", argument)
