"""Reading a logged JSON value as one of the model's types.

This is the only decoder of logs. It goes by annotations: `check` gives it the model's own, and
`verify` copies that hold no code. msgspec's `convert` would do, but for unions of dataclasses,
fractions and `Between`.
"""

import collections.abc
import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from types import GenericAlias, NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from .._recordings.actions import parse_action
from .._recordings.cells import GROUPED, Cell, is_blank
from .._recordings.episodes import Logged
from .._recordings.fields import plain_name
from .._recordings.lines import TAGS
from .._text import one_line
from .._vocabulary.actions import RESET, Action
from .._vocabulary.bounds import Between
from .crashes import USER_ERRORS

_INTEGER = re.compile(r"-?[0-9]{1,4000}")
_NOT_FINITE = ("NaN", "Infinity", "-Infinity", "nan", "inf", "-inf")
_FLAGS = {"1": True, "yes": True, "0": False, "no": False}
_COLLECTIONS: dict[Any, type] = {
    list: list,
    set: set,
    frozenset: frozenset,
    collections.deque: collections.deque,
    collections.abc.Sequence: tuple,
    collections.abc.Set: frozenset,
}
_MAPPINGS: dict[Any, type] = {
    dict: dict,
    collections.Counter: collections.Counter,
    collections.OrderedDict: collections.OrderedDict,
    collections.abc.Mapping: dict,
}


class Misfit(Exception):
    """The value does not fit the type. The message says where in the value."""

    def __init__(self, cause: str, hint: str | None = None) -> None:
        super().__init__(cause)
        self.hint = hint


def arc_action(value: object) -> Action:
    """A logged action, for a model that has no type of its own for them."""
    try:
        action = parse_action(str(value))
    except ValueError as error:
        hint = "for actions of its own, the model exports a type named Action"
        raise Misfit(str(error), hint) from None
    if action == RESET:
        raise Misfit("a log has no RESET", 'a line with no "action" begins a new run')
    return action


def is_action(kind: Any, logged: Logged) -> bool:
    """Whether it can be read as one. `kind` is None for ARC's actions."""
    try:
        TypedReader().read(logged.value, kind, "action") if kind else arc_action(logged.value)
    except Misfit:
        return False
    except USER_ERRORS:
        pass  # The class refuses its fields, which is told when the line is read.
    return True


def _misfit(where: str, wanted: str, value: object) -> Misfit:
    text = json.dumps(value, ensure_ascii=False)
    return Misfit(f"{where} must be {wanted}, not {text if len(text) < 60 else text[:57] + '...'}")


_plain = lru_cache(maxsize=4096)(plain_name)


def _is_variant(value: Any) -> bool:
    """As ITF writes a value of a sum type."""
    is_pair = type(value) is dict and len(value) == 2 and "value" in value
    return is_pair and isinstance(value.get("tag"), str)


def _bare(value: Any) -> Any:
    """A variant that holds nothing is its name."""
    return value["tag"] if _is_variant(value) and value["value"] in ([], {}) else value


def _is_pair(kind: Any) -> bool:
    return get_origin(kind) is tuple and len(get_args(kind)) == 2 and ... not in get_args(kind)


def _content(variant: dict[str, Any], wanted: Collection[str]) -> dict[str, Any]:
    """A variant holds nothing, a record, a tuple, or the value of the class's one field."""
    held = variant["value"]
    if not wanted:
        return {} if held in ([], {}) else variant
    if isinstance(held, dict) and not _is_variant(held):
        shared = set(map(_plain, held)) & set(map(_plain, wanted))
        if shared and (len(wanted) > 1 or len(held) == 1):
            return held
    if len(wanted) == 1:
        return dict.fromkeys(wanted, held)
    if isinstance(held, list) and len(held) == len(wanted) and "value" not in wanted:
        return dict(zip(wanted, held, strict=True))
    return variant


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (is_dataclass(kind) or hasattr(kind, "_fields"))


def _is_array(kind: Any) -> bool:
    is_numpys = getattr(kind, "__module__", "").partition(".")[0] == "numpy"
    return is_numpys and kind.__name__.lower() == "ndarray"


class TypedReader:
    """Reads values, and notes in `ignored` each key that no field takes."""

    def __init__(self) -> None:
        self.ignored: set[str] = set()
        self._hints: dict[type, dict[str, Any]] = {}
        # By identity: unions of the same members are equal, whatever their order.
        self._forms: dict[int, tuple[Any, Any, tuple[Any, ...]]] = {}

    def read(self, value: Any, kind: Any, where: str) -> Any:
        if type(value) is kind:
            return value
        if type(value) is Cell:
            return self._cell(value, kind, where)
        if type(kind) is type and kind in self._hints:
            return self._record(self._as_fields(value, kind), kind, where)
        if (form := self._forms.get(id(kind))) is None:
            form = self._forms[id(kind)] = kind, get_origin(kind), get_args(kind)
        _, origin, arguments = form
        if origin is None and hasattr(kind, "__value__"):
            return self.read(value, kind.__value__, where)
        if origin is Annotated:
            result = self.read(value, arguments[0], where)
            for bound in arguments[1:]:
                if isinstance(bound, Between) and not bound.low <= result <= bound.high:
                    raise _misfit(where, f"between {bound.low} and {bound.high}", value)
            return result
        if origin in (Union, UnionType):
            return self._union(value, arguments, where)
        if origin is Literal:
            value = _bare(value)
            if any(type(value) is type(option) and value == option for option in arguments):
                return value
            raise _misfit(where, f"one of {', '.join(map(repr, arguments))}", value)
        if origin is tuple or origin in _COLLECTIONS:
            return self._collection(value, origin, arguments, where)
        if origin in _MAPPINGS:
            # A Counter names only the type of its keys.
            return _MAPPINGS[origin](self._mapping(value, (*arguments, int)[:2], where))
        if origin is collections.defaultdict:
            factory = get_origin(arguments[1]) or arguments[1]
            made = factory if callable(factory) else None
            return collections.defaultdict(made, self._mapping(value, arguments, where))
        if kind is Any:
            return value
        if _is_array(origin or kind):
            # Most logs have none, and need not wait for the import.
            from .logged_arrays import array_of

            try:
                return array_of(value, kind)
            except ValueError as wanted:
                raise _misfit(where, str(wanted), value) from None
        if is_typeddict(kind) and isinstance(value, dict):
            kinds = get_type_hints(kind)
            return {k: self.read(x, kinds.get(k, Any), f"{where}[{k!r}]") for k, x in value.items()}
        if kind in (dict, list) or is_typeddict(kind):
            raise _misfit(where, "an array" if kind is list else "an object", value)
        if _is_record(kind):
            return self._record(self._as_fields(value, kind), kind, where)
        if isinstance(kind, type) and issubclass(kind, Enum):
            return _member(_bare(value), kind, where)
        return _scalar(value, kind, where)

    def _cell(self, cell: Cell, kind: Any, where: str) -> Any:
        text, spelled = str(cell), cell.spelled()
        try:
            result = self.read(spelled, kind, where)
            if not (type(result) is int and GROUPED.fullmatch(text)):
                return result
        except Misfit:
            if isinstance(spelled, list | dict) and kind is not str:
                with suppress(Misfit):
                    return self.read(text, kind, where)
                raise
        if text.lower() in _FLAGS:
            with suppress(Misfit):
                if type(flag := self.read(_FLAGS[text.lower()], kind, where)) is bool:
                    return flag
        return self.read(text, kind, where)

    def _as_fields(self, value: Any, kind: Any) -> Any:
        """An object's keys as the class spells them, and a variant's content as its fields."""
        wanted = self._fields(kind)
        if not isinstance(value, dict):
            return value
        if _is_variant(value) and "tag" not in wanted and self._is_named(value, kind):
            value = _content(value, wanted)
        if value.keys() - wanted.keys() - set(TAGS):
            names = {_plain(name): name for name in wanted if name not in value}
            value = {names.pop(_plain(key), key): part for key, part in value.items()}
        if "" in value.values():
            return {k: x for k, x in value.items() if not self._is_left_out(x, wanted.get(k))}
        return value

    def _is_left_out(self, value: Any, kind: Any) -> bool:
        """An empty cell is None or "" where it can be."""
        if type(value) is not Cell or value:
            return False
        with suppress(Misfit):
            self.read(value, kind, "")
            return False
        return True

    def _collection(self, value: Any, origin: Any, kinds: tuple[Any, ...], where: str) -> Any:
        if isinstance(value, dict) and kinds and _is_pair(kinds[0]):
            value = list(map(list, value.items()))
        if not isinstance(value, list):
            raise _misfit(where, "an array", value)
        if origin is not tuple or kinds[-1:] == (...,):
            kinds = kinds[:1] * len(value)
        if len(kinds) != len(value):
            raise _misfit(where, f"an array of {len(kinds)}", value)
        items = (self.read(item, kinds[i], f"{where}[{i}]") for i, item in enumerate(value))
        return _COLLECTIONS.get(origin, tuple)(items)

    def _mapping(self, value: Any, kinds: tuple[Any, ...], where: str) -> dict[Any, Any]:
        if isinstance(value, list):
            return dict(self._collection(value, list, (GenericAlias(tuple, kinds),), where))
        if not isinstance(value, dict):
            raise _misfit(where, "an object", value)
        keys = [self.read(key, kinds[0], f"a key of {where}") for key in value]
        items = (self.read(item, kinds[1], f"{where}[{key!r}]") for key, item in value.items())
        return dict(zip(keys, items, strict=True))

    def _fields(self, kind: Any) -> dict[str, Any]:
        if kind not in self._hints:
            hints = get_type_hints(kind, include_extras=True)
            names = [f.name for f in fields(kind) if f.init] if is_dataclass(kind) else kind._fields
            self._hints[kind] = {name: hints[name] for name in names}
        return self._hints[kind]

    def _is_named(self, value: Any, kind: Any) -> bool:
        """Whether the value is tagged with the name of this class."""
        if not isinstance(value, dict):
            return isinstance(value, str) and _plain(value) == _plain(kind.__name__)
        tags = [value[key] for key in TAGS if key in value and key not in self._fields(kind)]
        return bool(tags) and _plain(str(tags[0])) == _plain(kind.__name__)

    def _record(self, value: Any, kind: Any, where: str) -> Any:
        wanted = self._fields(kind)
        is_named = self._is_named(value, kind)
        if isinstance(value, list) and len(value) == len(wanted):
            value = dict(zip(wanted, value, strict=True))
        elif is_named and isinstance(value, str):
            value = {}
        if not isinstance(value, dict):
            raise _misfit(where, f"an object with the fields of {kind.__name__}", value)
        if missing := [name for name in _required(kind) if name not in value]:
            keys = one_line(", ".join(value)) or "none"
            raise Misfit(f"{where} lacks {kind.__name__}'s {missing[0]!r} (its keys: {keys})")
        unknown = value.keys() - wanted.keys() - set(TAGS if is_named else ())
        self.ignored.update(f"{kind.__name__}.{key}" for key in unknown)
        return kind(
            **{n: self.read(value[n], t, f"{where}.{n}") for n, t in wanted.items() if n in value}
        )

    def _union(self, value: Any, members: tuple[Any, ...], where: str) -> Any:
        if type(value) in members:
            return value
        if NoneType in members and isinstance(value, dict):
            if is_blank(value):
                return None
            if _is_variant(value) and not any(map(self._takes_options, members)):
                if _bare(value) == "None":
                    return None
                value = value["value"] if value["tag"] == "Some" else value
        members = tuple(member for member in members if member is not NoneType)
        if len(members) == 1:
            return self.read(value, members[0], where)
        records = [member for member in members if _is_record(member)]
        for record in records:
            if self._is_named(value, record):
                return self._record(self._as_fields(value, record), record, where)
        for member in members:
            # Only a tag tells dataclasses apart: their fields may be the same.
            if member not in records or len(records) == 1:
                try:
                    return self.read(value, member, where)
                except Misfit:
                    continue
        names = ", ".join(getattr(member, "__name__", str(member)) for member in members)
        form = f' (as in {{"type": "{records[0].__name__}", ...}})' if records else ""
        raise _misfit(where, f"one of {names}{form}", value)

    def _takes_options(self, kind: Any) -> bool:
        return _is_record(kind) and ("tag" in self._fields(kind) or kind.__name__ == "Some")


@lru_cache(maxsize=256)
def _required(kind: Any) -> list[str]:
    if not is_dataclass(kind):
        return [name for name in kind._fields if name not in kind._field_defaults]
    unset = (f for f in fields(kind) if f.default is MISSING and f.default_factory is MISSING)
    return [field.name for field in unset if field.init]


def _member(value: Any, kind: type[Enum], where: str) -> Enum:
    by_value = [m for m in kind if type(m.value) is type(value) and m.value == value]
    by_name = [m for m in kind if isinstance(value, str) and _plain(m.name) == _plain(value)]
    if len(found := by_value or [m for m in by_name if m.name == value] or by_name) != 1:
        raise _misfit(where, f"one of {', '.join(member.name for member in kind)}", value)
    return found[0]


def _scalar(value: Any, kind: Any, where: str) -> Any:
    names = {int: "a whole number", float: "a number", str: "a string", bool: "true or false"}
    names |= {NoneType: "null", Fraction: 'a fraction such as "1/3"'}
    if kind not in names:
        hint = "define read(layout, state, previous), which is given the parsed JSON"
        name = kind.__name__ if type(kind) is type else kind
        raise Misfit(f"{where} has the type {name}, which cannot be read from JSON", hint)
    # ITF has no floats.
    if kind is float and isinstance(value, dict) and value.keys() == {"#unserializable"}:
        with suppress(ValueError):
            return float(str(value["#unserializable"]))
    if kind is int and type(value) is float and value.is_integer() and abs(value) <= 2**53:
        return int(value)
    # Keys, and large numbers from many writers, come as strings.
    if kind is int and type(value) is str and _INTEGER.fullmatch(value):
        return int(value)
    if kind is float and (type(value) is int or value in _NOT_FINITE):
        return float(value)
    if kind is Fraction and type(value) in (int, str) and "e" not in str(value).lower():
        try:
            # Python takes spaces around the slash only from 3.12 on.
            return Fraction("/".join(part.strip() for part in str(value).split("/")))
        except (ValueError, ZeroDivisionError):
            pass
    raise _misfit(where, names[kind], value)
