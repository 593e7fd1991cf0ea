"""Mutation is translated as rebinding, which is right only while nothing else can see the object.

A container's height is how deeply mutable containers nest in its type: 1 for a row, 2 for a grid.
Each value has a height up to which its containers may be shared, and each variable knows which
others it may point into. A container may change if it is higher than both allow.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import height, is_lazy, members, shape
from ..refusals import AlreadyRefused, Refusal, unsupported
from ..sources.scopes import mentions, written
from .builder import Builder
from .environment import Binding, Borrow, root_of, shared_after_widening

# Python itself holds on to what a loop iterates, and to values that wait to be assigned.
LOOP = "a loop over it#"
EVERYTHING = 1 << 30
_WAITING = "a value that is being assigned#"


def binding_of(b: Builder, name: str) -> Binding:
    binding = b.variables.get(name)
    if binding is None:
        cause = f"`{written(name)}` is used before it is assigned"
        raise Refusal("name", cause, "give it a value first")
    if binding.is_refused:
        raise AlreadyRefused
    if isinstance(binding.term.type, t.Unset):
        value = b.fallible(binding.term.type.value, "Py.unwrap", binding.term)
        binding = b.variables[name] = replace(binding, term=value, narrowed_from=binding.original)
    return binding


def read(b: Builder, name: str) -> Term:
    binding = binding_of(b, name)
    type_ = binding.term.type
    if not height(type_):
        return binding.term
    if _is_iterator(type_) and (name not in b.last_uses or b.lambda_depth):
        what = f"an iterator that may be read more than once, `{written(name)}`,"
        raise unsupported(what, "wrap it in list(...) where it is made")
    b.reads[name] = binding.borrows | {(name, shape(type_))}
    if name in b.movable and not b.lambda_depth and not holders(b, name):
        return b.fresh(b.retyped(binding.term, type_), binding.shared)
    return binding.term


def _is_iterator(type_: t.Type) -> bool:
    kinds = (getattr(member, "kind", None) for member in members(type_))
    return any(kind in ("iterator", "stream") for kind in kinds)


def holders(b: Builder, name: str) -> dict[str, Binding]:
    return {
        key: binding
        for key, binding in b.variables.items()
        if key != name and (key in b.live or key.startswith((LOOP, _WAITING)))
        if any(borrowed == name for borrowed, _ in binding.borrows)
    }


def borrowed(b: Builder, shared: int) -> frozenset[Borrow]:
    """What a value computed by this statement may point into."""
    return frozenset().union(*b.reads.values()) if shared else frozenset()


@contextmanager
def holding(b: Builder, *values: Term) -> Iterator[None]:
    shared, key = max(map(b.shared, values), default=0), f"{_WAITING}{id(values)}"
    b.variables[key] = Binding(ir.constant(None), shared, borrowed(b, shared))
    yield
    del b.variables[key]


def require_lasting(value: Term, *, but_itself: bool = False) -> None:
    for inner in t.within(value.type)[but_itself:]:
        if is_lazy(inner):
            raise unsupported("keeping or passing on an iterator or a view", "wrap it in list(...)")


def require_storable(b: Builder, value: Term) -> None:
    require_lasting(value)
    for inner in t.within(value.type):
        if isinstance(inner, t.Closure) and (unsteady := b.captures - b.instance.steady_names):
            raise unsupported(
                f"keeping a function that reads `{written(min(unsteady))}`, which can change,",
                "pass that value as an argument",
            )


def bind(b: Builder, name: str, value: Term, source: ast.expr | None = None) -> None:
    """An iterator or a view may be kept if nothing that its `source` reads ever changes."""
    shared, late = b.shared(value), {*mentions([source] if source else []), *b.captures}
    if source and is_lazy(value.type) and not late & b.instance.changing_names:
        require_lasting(value, but_itself=True)
        shared = EVERYTHING
    else:
        require_storable(b, value)
    if isinstance(value, ir.Var) and not value.name:
        value.name = written(name)
    elif not isinstance(value, ir.Const):
        value = b.let(value, written(name))
    forget_paths(b, name)
    b.variables[name] = Binding(b.kept(value), shared, borrowed(b, shared))
    for key, binding in b.variables.items():
        if any(borrow[0] == name for borrow in binding.borrows):
            remaining = frozenset(borrow for borrow in binding.borrows if borrow[0] != name)
            b.variables[key] = replace(binding, borrows=remaining)


def forget_paths(b: Builder, name: str) -> None:
    for key in [key for key in b.variables if key != name and root_of(key) == name]:
        del b.variables[key]


def require_sole_owner(b: Builder, name: str, container: Term, position: Term | None) -> None:
    """`position` is the index, when the change only replaces one item of the variable itself."""
    binding, level, shown = b.variables[name], height(container.type), written(name)
    copy = (
        "[row[:] for row in ...]" if height(binding.term.type) > level else "list(...) or .copy()"
    )
    if b.lambda_depth:
        raise unsupported(
            f"changing `{shown}` inside a comprehension or a lambda", "use a for loop"
        )
    if level <= binding.shared:
        is_given = name in b.instance.given_names
        why = "its caller would see that" if is_given else "something else may refer to it"
        hint = f"change a copy, made with {copy}" + ", and return that" * is_given
        raise Refusal("alias", f"`{shown}` is changed in place, and {why}", hint)
    current = (name, shape(binding.term.type))
    for key, holder in holders(b, name).items():
        if key.startswith(LOOP) and key.endswith(f"/{name}") and position is holder.term:
            continue
        stale = any(borrow[0] == name and borrow != current for borrow in holder.borrows)
        if stale or level <= holder.shared:
            who = written(key) if key.startswith((LOOP, _WAITING)) else f"`{written(key)}`"
            cause = f"`{shown}` is changed in place, and {who} would see that"
            raise Refusal("alias", cause, f"give it a copy, made with {copy}")


def rebind_changed(b: Builder, name: str, value: Term, stored: int) -> None:
    """After a mutation. `stored` is how much of what was put in is shared."""
    require_storable(b, value)
    before = b.variables[name]
    widened = shared_after_widening(before.shared, before.term.type, value.type)
    forget_paths(b, name)
    variable = b.kept(b.let(value, written(name)))
    b.variables[name] = Binding(
        variable, max(widened, stored), before.borrows | borrowed(b, stored)
    )
