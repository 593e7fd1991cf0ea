"""A model's values as text, and the fields in which two differ.

The text is the same in every process, which a set's `repr` is not.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from .._portable import is_numpy
from .._recordings.actions import as_python
from .._runner.importer import without_prefix
from .._runner.values import Again, Seen, is_settled, named_parts, snapshot
from .._screens.pictures import Screen, Sprite
from .._text import clipped
from .verdicts import Difference

_MOST = 12
_WIDEST = 100
_ABSENT = "(absent)"


def shown(value: object, widest: int = _WIDEST) -> str:
    """A value on one short line."""
    return clipped(without_prefix(_spelled(Seen(), value)).replace("\n", " "), widest)


def _spelled(seen: Seen, value: object) -> str:
    spelled = partial(_spelled, seen)
    if again := value if isinstance(value, Again) else seen.again(value):
        return repr(again)
    if isinstance(value, Screen | Sprite) and value.width * value.height > _WIDEST // 2:
        return f"a {value.width} by {value.height} {type(value).__name__}"
    if (parts := named_parts(value)) is not None:
        inside = ", ".join(f"{name}={spelled(part)}" for name, part in parts.items())
        return f"{type(value).__name__}({inside})"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(spelled, value))) + "}"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{spelled(k)}: {spelled(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple | list):
        inside = ", ".join(map(spelled, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    return as_python(value)


def differences(
    left: object, right: object, name: str = "", most: int = _MOST
) -> tuple[Difference, ...]:
    """The first few of them. `name` is what the whole value is called."""
    found = list(islice(_walk((Seen(), Seen()), left, right, name), most + 1))
    return (*found[:most], *[Difference("(and more)", "…", "…")] * (len(found) > most))


def _walk(seen: tuple[Seen, Seen], left: Any, right: Any, where: str) -> Iterator[Difference]:
    left, right = seen[0].again(left) or left, seen[1].again(right) or right
    if isinstance(left, Again) or isinstance(right, Again):
        yield from [Difference(where, shown(left), shown(right))] * (left != right)
        return
    if is_settled(left) and snapshot(left) == snapshot(right):
        return
    if type(left) is not type(right):
        yield Difference(where, _with_type(left, right), _with_type(right, left))
    elif (parts := named_parts(left)) is not None:
        others = named_parts(right) or {}
        for name in parts | others:
            yield from _entry(seen, (parts, others), name, f"{where}.{name}" if where else name)
    elif isinstance(left, Screen | Sprite) and len(left.rows()) == len(right.rows()):
        yield from islice(_walk(seen, left.rows(), right.rows(), f"{where}.rows()"), 3)
    elif cells := differing_cells(left, right)[:3]:
        for at in cells:
            yield Difference(f"{where}{list(at)}", shown(left[at].item()), shown(right[at].item()))
    elif isinstance(left, tuple | list) and len(left) == len(right) and not _is_point(left):
        for index, pair in enumerate(zip(left, right, strict=True)):
            yield from _walk(seen, pair[0], pair[1], f"{where}[{index}]")
    elif not isinstance(left, Mapping) and snapshot(left) == snapshot(right):
        return
    elif isinstance(left, set | frozenset):
        yield Difference(f"{where} (not shared)".strip(), shown(left - right), shown(right - left))
    elif isinstance(left, Mapping):
        for key in {**left, **right}:
            yield from _entry(seen, (left, right), key, f"{where}[{shown(key)}]")
    else:
        yield Difference(where, shown(left), shown(right))


def _entry(
    seen: tuple[Seen, Seen], sides: tuple[Any, Any], key: object, where: str
) -> Iterator[Difference]:
    if all(key in side for side in sides):
        yield from _walk(seen, sides[0][key], sides[1][key], where)
    else:
        yield Difference(where, *(shown(side[key]) if key in side else _ABSENT for side in sides))


def differing_cells(left: Any, right: Any) -> list[tuple[int, ...]]:
    """Empty unless both are arrays of one shape."""
    if not (is_numpy(left) and is_numpy(right) and left.ndim and left.shape == right.shape):
        return []
    return list(zip(*(axis.tolist() for axis in (left != right).nonzero()), strict=True))


def _is_point(value: tuple[Any, ...] | list[Any]) -> bool:
    return len(value) <= 3 and all(type(item) is int for item in value)


def _with_type(value: object, other: object) -> str:
    """Two values may look alike, and differ in nothing but their type."""
    text = shown(value)
    return f"{text} ({type(value).__name__})" if text == shown(other) else text
