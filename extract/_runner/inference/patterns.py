"""The state on a line of a partial log: a value with holes where the line has no field."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from operator import getitem
from typing import Any, get_type_hints, is_typeddict

from ..typed_json import Misfit, TypedReader
from ..values import are_equal, contents, named_parts


class _Hole(Enum):
    HOLE = "?"


HOLE = _Hole.HOLE


class _OpenDict(dict[str, Any]):
    """A world that is a plain dict. Nothing says which keys it lacks."""


class PatternReader(TypedReader):
    """Only a state has holes. It is made without its class's code, which could not take one."""

    hole: Any = HOLE
    _is_in_state = False

    def read(self, value: Any, kind: Any, where: str) -> Any:
        if where in ("state", "action", "layout"):
            self._is_in_state = where == "state"
        found = super().read(value, kind, where)
        if not self._is_in_state:
            return found
        if is_typeddict(kind):
            return dict.fromkeys(get_type_hints(kind), self.hole) | found
        if isinstance(found, set | frozenset) and any(map(has_holes, found)):
            raise Misfit(f"{where} is a set, so each of its items needs all its fields")
        return _OpenDict(found) if where == "state" and type(found) is dict else found

    def _record(self, value: Any, kind: Any, where: str) -> Any:
        if not (self._is_in_state and isinstance(value, dict)):
            return super()._record(value, kind, where)
        wanted = self._fields(kind)
        held = {n: self.read(value[n], t, f"{where}.{n}") for n, t in wanted.items() if n in value}
        if len(held) == len(wanted) and not any(map(has_holes, held.values())):
            return super()._record(value, kind, where)
        if not self._is_named(value, kind):
            self.ignored.update(f"{kind.__name__}.{key}" for key in value.keys() - wanted.keys())
        if not is_dataclass(kind):
            return tuple.__new__(kind, [held.get(name, self.hole) for name in wanted])
        made = object.__new__(kind)  # type: ignore[arg-type]
        for one in fields(kind):
            object.__setattr__(made, one.name, held.get(one.name, self.hole))
        return made


def has_holes(value: Any) -> bool:
    """Only for what a log gives, which has no circle."""
    if value is HOLE or type(value) in (_OpenDict, object):
        return True
    return any(map(has_holes, contents(value) or ()))


def _parts(value: Any) -> Mapping[Any, Any] | None:
    if (named := named_parts(value)) is not None:
        return named
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else None


def _paired(pattern: Any, value: Any) -> dict[Any, tuple[Any, Any]] | None:
    """Their parts side by side, if they are built alike."""
    wanted, found = _parts(pattern), _parts(value)
    if wanted is None or found is None:
        return None
    is_alike = type(pattern) is type(value) and wanted.keys() == found.keys()
    if is_alike or (type(pattern) is _OpenDict and wanted.keys() <= found.keys()):
        return {key: (part, found[key]) for key, part in wanted.items()}
    return None


def matcher(pattern: Any) -> Callable[[Any], bool]:
    """The test whether a value has all that the pattern says. One line meets many worlds."""
    if (parts := _parts(pattern)) is None or not has_holes(pattern):
        return partial(are_equal, pattern)
    kind, get = type(pattern), getitem if named_parts(pattern) is None else getattr
    tests = [(key, matcher(part)) for key, part in parts.items() if part is not HOLE]

    def matches(value: Any) -> bool:
        is_alike = type(value) is kind if get is getattr else _paired(pattern, value) is not None
        return is_alike and all(test(get(value, key)) for key, test in tests)

    return matches


def distance(pattern: Any, value: Any, depth: int = 6) -> int:
    """At how many places they differ. The depth is limited since objects may form a circle."""
    if pattern is HOLE:
        return 0
    if depth and (paired := _paired(pattern, value)) is not None:
        return sum(distance(*pair, depth - 1) for pair in paired.values())
    if isinstance(pattern, set | frozenset) and isinstance(value, set | frozenset):
        return len(pattern ^ value)
    return not are_equal(pattern, value)


def filled(pattern: Any, value: Any) -> Any:
    """The pattern, with the value's parts in its holes. Raises `ValueError` if it has none such."""
    if pattern is HOLE:
        return value
    if not has_holes(pattern):
        return pattern
    if (paired := _paired(pattern, value)) is None:
        raise ValueError("the value has another form")
    parts = {key: filled(*pair) for key, pair in paired.items()}
    return value | parts if type(pattern) is _OpenDict else _with_parts(pattern, parts)


def count_fields(pattern: Any, value: Any) -> tuple[int, int]:
    """How many fields of the value, at any depth, the pattern gives; and how many there are."""
    has_fields = named_parts(value) is not None or type(pattern) is _OpenDict
    parts = _parts(value) if has_fields or has_holes(pattern) else None
    if parts is None or (pattern is HOLE and not has_fields):
        return int(pattern is not HOLE), 1
    given = _parts(pattern) or {}
    counts = [count_fields(given.get(key, HOLE), part) for key, part in parts.items()]
    return sum(one for one, _ in counts), sum(all_ for _, all_ in counts)


def masked(pattern: Any, value: Any) -> Any:
    """As much of the value as a line of the pattern's form would give."""
    if pattern is HOLE:
        return HOLE
    if not has_holes(pattern) or (paired := _paired(pattern, value)) is None:
        return value
    return _with_parts(pattern, {key: masked(*pair) for key, pair in paired.items()})


def _with_parts(pattern: Any, parts: dict[Any, Any]) -> Any:
    if isinstance(pattern, dict):
        return type(pattern)(parts)
    if isinstance(pattern, list | tuple):
        return getattr(pattern, "_make", type(pattern))(parts.values())
    made = copy(pattern)
    for name, part in parts.items():
        object.__setattr__(made, name, part)
    return made
