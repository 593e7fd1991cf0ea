"""The type that some values are seen to have. Python runs models that the compiler cannot read."""

from collections import deque
from collections.abc import Iterable, Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, Final

from .. import _types as t
from .._portable import is_itself_only, is_numpy
from .._runner.values import named_parts
from .._screens.pictures import Screen, Sprite

_NOWHERE: Final = t.Origin("", 0)
# None of these gives a bool under `==`.
OPAQUE: Final = t.Record("object", _NOWHERE, compared="identity")
ARRAY: Final = t.Record("array", _NOWHERE, compared="identity")
NUMPY_INTEGER: Final = t.Record("integer", _NOWHERE, compared="identity")
_BASIC: Final[dict[type, t.Type]] = {
    bool: t.BOOL,
    int: t.INT,
    float: t.FLOAT,
    Fraction: t.FRACTION,
    str: t.STR,
    Screen: t.SCREEN,
    Sprite: t.SPRITE,
}
_SEQUENCES: Final[dict[type, t.SequenceKind]] = {list: "list", tuple: "tuple", deque: "deque"}
_DEEPEST: Final = 6


def is_comparable(type_: t.Type) -> bool:
    """Whether `==` goes by the value."""
    return all(one.compares_all for one in t.within(type_) if isinstance(one, t.Record))


class Observer:
    """A class is one type, wherever its instances stand."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self._types: dict[type, t.Type] = {}

    def type_of(self, values: Iterable[Any], depth: int = 0) -> t.Type:
        groups: dict[type, dict[int, Any]] = {}
        for value in values:
            groups.setdefault(type(value), {})[id(value)] = value
        is_optional = groups.pop(type(None), None) is not None
        members = [self._of_class(kind, [*some.values()], depth) for kind, some in groups.items()]
        if not members:
            return t.NONE if is_optional else t.NEVER
        if set(members) == {t.INT, t.FLOAT}:
            members = [t.FLOAT]
        elif set(members) == {t.INT, NUMPY_INTEGER}:
            members = [NUMPY_INTEGER]
        found = members[0] if len(members) == 1 else t.Union(tuple(sorted(members, key=str)))
        return t.Optional(found) if is_optional else found

    def _of_class(self, kind: type, values: list[Any], depth: int) -> t.Type:
        first = values[0]
        if kind in _BASIC:
            return _BASIC[kind]
        if is_numpy(first):
            return ARRAY if first.ndim else NUMPY_INTEGER if first.dtype.kind in "iu" else OPAQUE
        if depth > _DEEPEST:
            return OPAQUE
        if not isinstance(first, Enum) and named_parts(first) is None:
            return self._collection(kind, values, depth)
        # A rule must be able to import it by its name.
        if self.classes.setdefault(kind.__name__, kind) is not kind:
            return OPAQUE
        if issubclass(kind, Enum):
            names = tuple(member.name for member in kind)
            return self._types.setdefault(kind, t.Enum(kind.__name__, _NOWHERE, names))
        record = self._types.setdefault(kind, t.Record(kind.__name__, _NOWHERE))
        assert isinstance(record, t.Record)
        record.compared = "identity" if is_itself_only(first) else "all"
        fields = self._fields([named_parts(value) or {} for value in values], depth)
        # Where two places differ, the one that may be None is safe for both.
        wider = {n: f for n, f in fields.items() if isinstance(f, t.Optional | t.Union)}
        record.fields = fields | record.fields | wider
        return record

    def _fields(self, each: list[dict[str, Any]], depth: int) -> dict[str, t.Type]:
        names = (name for name in each[0] if all(name in parts for parts in each))
        return {name: self.type_of((parts[name] for parts in each), depth + 1) for name in names}

    def _collection(self, kind: type, values: list[Any], depth: int) -> t.Type:
        def of(items: Iterable[Any]) -> t.Type:
            return self.type_of(items, depth + 1)

        if issubclass(kind, Mapping):
            held = of(item for value in values for item in value.values())
            is_fixed = all(value.keys() == values[0].keys() for value in values)
            is_named = all(type(key) is str for key in values[0])
            if is_fixed and is_named and (depth == 0 or isinstance(held, t.Union)):
                return t.Record("dict", _NOWHERE, self._fields(values, depth), is_mapping=True)
            return t.Dict(of(key for value in values for key in value), held)
        if kind is tuple and {len(value) for value in values} in ({2}, {3}):
            return t.Tuple(tuple(map(of, zip(*values, strict=True))))
        if kind in (set, frozenset):
            return t.Set(of(item for value in values for item in value), kind is frozenset)
        if kind in _SEQUENCES:
            return t.Sequence(of(item for value in values for item in value), _SEQUENCES[kind])
        return OPAQUE
