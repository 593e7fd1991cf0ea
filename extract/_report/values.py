"""A model's values as text that is the same in every process, which a set's `repr` is not."""

from collections.abc import Iterator, Mapping
from typing import Any

from .._check.differences import shown
from .._runner.values import named_parts, snapshot
from .._text import clipped

_WIDEST = 240
_SHORT = 28
_ABSENT = "(absent)"


def spelled(value: object) -> str:
    return clipped(_spelled(value), _WIDEST)


def _spelled(value: object) -> str:
    if (parts := named_parts(value)) is not None:
        inside = ", ".join(f"{name}={_spelled(part)}" for name, part in parts.items())
        return f"{type(value).__name__}({inside})"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_spelled, value))) + "}"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_spelled(k)}: {_spelled(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_spelled, value)) + "," * (len(value) == 1) + ")"
    if isinstance(value, list):
        return "[" + ", ".join(map(_spelled, value)) + "]"
    return shown(value)


def fields(value: object) -> list[tuple[str, str]]:
    """A state, as the rows of a table."""
    parts = named_parts(value) or {"state": value}
    return [(name, spelled(part)) for name, part in parts.items()]


def changes(before: Any, after: Any, where: str = "") -> Iterator[tuple[str, str, str]]:
    """Each field that differs, with its two values. Of a long collection, only what differs."""
    if snapshot(before) == snapshot(after):
        return
    alike = type(before) is type(after)
    if alike and (parts := named_parts(before)) is not None:
        for name, part in parts.items():
            yield from changes(part, getattr(after, name), f"{where}.{name}" if where else name)
        return
    where, texts = where or "state", (spelled(before), spelled(after))
    in_parts = alike and max(map(len, texts)) > _SHORT
    if in_parts and isinstance(before, tuple | list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from changes(old, new, f"{where}[{index}]")
    elif in_parts and isinstance(before, set | frozenset):
        yield f"{where} (lost, gained)", spelled(before - after), spelled(after - before)
    elif in_parts and isinstance(before, Mapping):
        for key in {**before, **after}:
            entry = f"{where}[{spelled(key)}]"
            if key in before and key in after:
                yield from changes(before[key], after[key], entry)
            else:
                old, new = (spelled(s[key]) if key in s else _ABSENT for s in (before, after))
                yield entry, old, new
    else:
        yield where, *texts
