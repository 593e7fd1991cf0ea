"""The Python types that a log's values have, as source.

`_runner/typed_json.py` reads the log with them, and takes a name for any other that differs from
it only in case and punctuation.
"""

import builtins
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from keyword import iskeyword
from typing import Any, Final
from unicodedata import normalize

from .._recordings.cells import Cell, is_blank
from .._recordings.fields import plain_name
from .._recordings.lines import TAGS

_MOST_FIELDS: Final = 60
_MOST_CLASSES: Final = 200
_NO_FIELD: Final = {"int", "str", "float", "bool", "tuple", "dict", "frozenset", "self"}
_SCALARS: Final = {bool: "bool", int: "int", float: "float", str: "str"}
_MARKS: Final = {"#bigint": str, "#tup": list, "#set": list, "#map": list}
_WORD = re.compile(r"[^\W_]+")

Object = dict[str, Any]


class Types:
    """Collects the classes, each before its first use."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        # For each named class: its fields, by their keys in the log.
        self.fields: dict[str, dict[str, str]] = {}
        self._taken = {*vars(builtins), "World", "Layout", "Action", "Enum", "GAME"}
        self._classes: dict[tuple[str, ...], str] = {}

    def record(self, name: str, objects: list[Object], about: str = "") -> str:
        lines, self.fields[name] = self._body(objects)
        self._define(name, [f'"""{about}"""', *[""] * bool(lines), *lines] if about else lines)
        return name

    def _shared(self, text: str, objects: list[Object], *, is_tag: bool = False) -> str:
        """One class serves all the places that have the same name and fields."""
        lines, _ = self._body(objects)
        if (key := (plain_name(text), *sorted(lines))) not in self._classes:
            self._classes[key] = self._fresh(text, is_tag=is_tag)
            self._define(self._classes[key], lines)
        return self._classes[key]

    def _define(self, name: str, lines: list[str]) -> None:
        body = "\n".join(f"    {line}".rstrip() for line in lines or ["pass"])
        self.definitions.append(f"@dataclass(frozen=True)\nclass {name}:\n{body}")

    def _body(self, objects: list[Object]) -> tuple[list[str], dict[str, str]]:
        """A class's lines, and its fields. One that some of the objects lack is optional."""
        names: dict[str, str] = {}
        for key in dict.fromkeys(key for one in objects for key in one):
            if (field := _field_name(key)) and field not in names.values():
                names[key] = field
        self._taken.update(names.values())
        required, optional = [], []
        for key, field in names.items():
            kind = self.annotation(found := [one[key] for one in objects if key in one], key)
            if len(found) == len(objects):
                required.append(f"{field}: {kind}")
            else:
                optional.append(f"{field}: {_optional(kind)} = None")
        return required + optional, names

    def actions(self, values: list[Any]) -> list[str | None]:
        """Defines `Action`, and gives each value's class, where each kind has one."""
        split = [_named(value) for value in values]
        groups = defaultdict[str | None, list[Object]](list)
        for name, arguments in split:
            groups[name and plain_name(name)].append(arguments)
        if not all(name and _class_name(name) for name, _ in split) or len(groups) > _MOST_CLASSES:
            self.definitions.append(f"Action = {self.annotation(values, 'event')}")
            return [None] * len(values)
        spellings = {plain_name(name): str(name) for name, _ in reversed(split)}
        classes = {
            key: self._shared(spellings[str(key)], _filled_columns(objects), is_tag=True)
            for key, objects in groups.items()
        }
        self.definitions.append(_alias("Action", classes.values()))
        return [classes[plain_name(name)] for name, _ in split]

    def annotation(self, values: list[Any], key: str, *, is_key: bool = False) -> str:
        """`key` suggests the names of new classes. `is_key` asks for a hashable type."""
        groups = defaultdict[Any, list[Any]](list)
        for value in _spelled(values):
            groups[_kind(value := _unwrapped(value))].append(value)
        if float in groups:
            groups.pop(int, None)
        # A class also takes an array of its fields, so it comes late.
        kinds = sorted(groups, key=lambda kind: (kind is None, kind is dict))
        members = (self._member(kind, groups[kind], key, is_key=is_key) for kind in kinds)
        found = " | ".join(dict.fromkeys(members))
        # Of what is always empty or None, the log does not say more.
        return {"": "int", "None": "int | None"}.get(found, found)

    def _member(self, kind: Any, values: list[Any], key: str, *, is_key: bool) -> str:
        if kind is None or kind in _SCALARS:
            return _SCALARS.get(kind, "None")
        if kind in ("#set", "#tup", "#map"):
            values = [value[kind] for value in values]
        items = [item for value in values for item in value]
        match kind:
            case "#bigint":
                return "int"
            case "#set":
                return f"frozenset[{self.annotation(items, _singular(key), is_key=True)}]"
            case "#map":
                return self._mapping(items, key, is_key=is_key)
            case "variant":
                return self._variants(values, key)
            case builtins.dict if _is_table(values):
                pairs = [(Cell(k), part) for value in values for k, part in value.items()]
                return self._mapping(pairs, key, is_key=is_key)
            case builtins.dict:
                return self._shared(key, values)
        columns = list(zip(*values, strict=False)) if len(set(map(len, values))) == 1 else []
        if columns and (kind == "#tup" or _are_unlike(columns)):
            parts = (self.annotation(list(one), key, is_key=is_key) for one in columns)
            return f"tuple[{', '.join(parts)}]"
        return f"tuple[{self.annotation(items, _singular(key), is_key=is_key)}, ...]"

    def _mapping(self, pairs: list[Any], key: str, *, is_key: bool) -> str:
        keys = [k for k, _ in pairs]
        left = (
            "str"
            if any(map(_is_word, keys)) or not keys
            else self.annotation(keys, f"{key} key", is_key=True)
        )
        right = self.annotation([value for _, value in pairs], _singular(key), is_key=is_key)
        return f"tuple[tuple[{left}, {right}], ...]" if is_key else f"dict[{left}, {right}]"

    def _variants(self, values: list[Object], key: str) -> str:
        groups = defaultdict[str, list[Object]](list)
        for value in values:
            groups[value["tag"]].append(_content(value["value"]))
        if any(map(any, groups.values())):
            return " | ".join(self._shared(tag, own, is_tag=True) for tag, own in groups.items())
        members = (f"    {_constant(tag)} = {tag!r}" for tag in groups)
        name = self._fresh(key)
        self.definitions.append(f"class {name}(Enum):\n" + "\n".join(members))
        return name

    def _fresh(self, text: str, *, is_tag: bool = False) -> str:
        """The name of a tag's class may gain only punctuation."""
        first = _class_name(text) or "Part"
        others = (first + ("_" * (n - 1) if is_tag else str(n)) for n in count(2))
        name = next(name for name in chain([first], others) if name not in self._taken)
        self._taken.add(name)
        return name


def _is_word(key: Any) -> bool:
    """An object's keys are text, though they may spell numbers."""
    return type(key) is Cell and not re.fullmatch(r"0|-?[1-9][0-9]*", key)


def _kind(value: Any) -> Any:
    if isinstance(value, dict) and len(value) == 1:
        ((key, content),) = value.items()
        if _MARKS.get(key) is type(content):
            return key
    if isinstance(value, dict) and value.keys() == {"tag", "value"}:
        return "variant" if isinstance(value["tag"], str) and _class_name(value["tag"]) else dict
    return None if value is None else type(value)


def _is_unit(value: Any) -> bool:
    return value in ({}, [], {"#tup": []})


def _unwrapped(value: Any) -> Any:
    """Quint's options are Python's optional values."""
    if _kind(value) == "variant" and value["tag"] == "Some":
        return value["value"]
    is_none = _kind(value) == "variant" and value["tag"] == "None" and _is_unit(value["value"])
    return None if is_none else value


def _content(held: Any) -> Object:
    return {} if _is_unit(held) else held if _kind(held) is dict else {"value": held}


def _spelled(values: list[Any]) -> list[Any]:
    """A column of cells is text, unless all of it is of one other kind."""
    cells = [value for value in values if type(value) is Cell]
    others = [value for value in values if type(value) is not Cell]
    if any(not is_blank(value) for value in others):
        others = [None if type(value) is dict and is_blank(value) else value for value in others]
    spelled = [cell.spelled() for cell in cells]
    kinds = {int if type(value) is float else type(value) for value in spelled if value is not None}
    if str in kinds or len(kinds) > 1 or any(re.match(r"0\d", cell) for cell in cells):
        spelled = [str(cell) or None for cell in cells]
    return others + spelled


def _filled_columns(objects: list[Object]) -> list[Object]:
    """A table has a column for every argument of every action."""
    used = {k for one in objects for k, x in one.items() if type(x) is not Cell or x}
    return [{key: part for key, part in one.items() if key in used} for one in objects]


def _named(action: Any) -> tuple[str | None, Object]:
    """Its name, if it has one, and its arguments."""
    if _kind(action) == "variant":
        return action["tag"], _content(action["value"])
    if _kind(action) is not dict:
        return action if isinstance(action, str) else None, {}
    tag = next((key for key in TAGS if isinstance(action.get(key), str)), None)
    return action.get(tag), {key: part for key, part in action.items() if key != tag}


def _is_table(objects: list[Object]) -> bool:
    """Whether the keys are data, and not the names of fields."""
    keys = {key for one in objects for key in one}
    if not keys or len(keys) > _MOST_FIELDS or not all(key[:1].isidentifier() for key in keys):
        return True
    kinds = {_kind(part) for one in objects for part in one.values()}
    return len(kinds) == 1 and not keys.intersection(*objects)


def _are_unlike(columns: list[tuple[Any, ...]]) -> bool:
    kinds = [frozenset(map(_kind, column)) - {None} for column in columns]
    return all(len(one) == 1 for one in kinds) and len(set(kinds)) > 1


def _field_name(key: str) -> str | None:
    is_usable = key.isidentifier() and not key.startswith("__")
    name = key if is_usable else "_".join(_WORD.findall(key))
    name = f"_{name}" * name[:1].isdigit() or name + "_" * (iskeyword(name) or name in _NO_FIELD)
    return name if _is_name(name) else None


def _class_name(text: str) -> str | None:
    words = (word.title() if word.isupper() else word for word in _WORD.findall(text))
    name = "".join(word[0].upper() + word[1:] for word in words)
    return name if _is_name(name) and plain_name(name) == plain_name(text) else None


def _is_name(name: str) -> bool:
    return name.isidentifier() and normalize("NFKC", name) == name


def _constant(tag: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(_class_name(tag))).upper()


def _singular(key: str) -> str:
    return key.removesuffix("s") if re.search(r"[^su]s$", key) else f"{key} item"


def _optional(kind: str) -> str:
    return kind if kind.endswith("| None") else f"{kind} | None"


def _alias(name: str, members: Iterable[str]) -> str:
    line = f"{name} = {' | '.join(members := list(members))}"
    return line if len(line) <= 100 else f"{name} = (\n    " + "\n    | ".join(members) + "\n)"
