"""Where a log keeps its keys: `LOG_FIELDS`, and `--field`, which holds for a whole command."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Final

from .._errors import refused
from .lines import parse_object

# A key, or a part of one such as `state.term`, and the path to it. An empty path says "nowhere".
Fields = Mapping[str, str]
Steps = tuple[str, ...]

KEYS: Final = ("state", "action", "run", "layout", "level", "outcome", "game_id")
COMPOUND: Final = ("state", "action", "layout")
WHOLE_LINE: Final = "."
ABSENT: Final[Any] = object()

_given: ContextVar[Fields] = ContextVar("fields")


@contextmanager
def with_flags(flags: Iterable[str]) -> Iterator[None]:
    """Until the end, every log is read with these `KEY=PATH`s."""
    given: dict[str, str] = {}
    for flag in flags:
        key, equals, path = (part.strip() for part in flag.partition("="))
        if not equals or given.setdefault(key, path) != path:
            cause = f"--field names {key} twice" if equals else f"--field {flag!r} has no ="
            raise refused(cause, hint="write --field state=event.state", code="usage")
    token = _given.set(_checked(given, "--field"))
    try:
        yield
    finally:
        _given.reset(token)


def in_force(fields: Fields) -> dict[str, str]:
    """A model's fields, and the command's over them."""
    return {**_checked(fields, "LOG_FIELDS"), **_given.get({})}


def _checked(fields: Fields, source: str) -> Fields:
    for key, path in fields.items():
        head, *rest = key.split(".")
        if head not in (COMPOUND if rest else KEYS) or not all(rest):
            hint = f"the keys are {', '.join(KEYS)}, and parts such as state.term"
            raise refused(f"{source} has the unknown key {key!r}", hint=hint, code="usage")
        if not all(steps_of(path)) and path:
            hint = 'a path is keys with dots between them, or "." for the whole line'
            raise refused(f"{source} has the bad path {path!r}", hint=hint, code="usage")
    return fields


def steps_of(path: str) -> Steps:
    return () if path == WHOLE_LINE else tuple(path.removeprefix(".").split("."))


def plain_name(name: object) -> str:
    """Names that differ only in case and punctuation are one."""
    return "".join(filter(str.isalnum, text := str(name).lower())) or text


def find(value: Any, steps: Steps) -> Any:
    """What is at the path, or `ABSENT`. Loggers also write nested keys flat, or as JSON text."""
    for step in steps:
        if isinstance(value := opened(value), dict):
            value = value[step] if step in value else _gathered(value, f"{step}.")
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return ABSENT
    return value


class Embedded(dict[str, Any]):
    """An object that was written as JSON text, inside a string or a cell."""


def opened(value: Any) -> Any:
    """The object that a string spells, if it does."""
    if type(value) is str and value.startswith("{"):
        with suppress(ValueError):
            return Embedded(parse_object(value.encode()))
    return value


def _gathered(value: dict[str, Any], prefix: str) -> Any:
    found = ABSENT
    for key, part in value.items():
        if key.startswith(prefix):
            found = with_part(found, tuple(key.removeprefix(prefix).split(".")), part)
    return found


def with_part(value: Any, steps: Steps, part: Any) -> Any:
    """A copy that has the part. A name that gets parts becomes their `type`, as of an action."""
    if not steps:
        if isinstance(value, dict) and not isinstance(part, dict):
            return {"type": part, **value} if "type" not in value else {"tag": part, **value}
        return part
    if not isinstance(value, dict):
        tag = "tag" if steps[0] == "type" else "type"
        value = {} if value is ABSENT or value is None else {tag: value}
    return {**value, steps[0]: with_part(value.get(steps[0], ABSENT), steps[1:], part)}


def without_part(value: Any, steps: Steps) -> Any:
    """A copy that lacks the part, and any object that held nothing else."""
    if not isinstance(value, dict):
        return value
    flat = ".".join(steps)
    rest = {k: part for k, part in value.items() if k != flat and not k.startswith(f"{flat}.")}
    if steps[1:] and steps[0] in rest:
        rest[steps[0]] = without_part(opened(rest[steps[0]]), steps[1:])
        if rest[steps[0]] == {}:
            del rest[steps[0]]
    return rest
