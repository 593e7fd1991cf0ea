"""Telling worlds apart as Lean does, without writing each one out as data.

A search meets most worlds many times, and writing one out takes ten times as long as a step of a
game. So the world's type is turned once into a function that only gathers what the data would hold.
"""

from collections.abc import Callable, Hashable
from functools import cache
from operator import attrgetter
from typing import Any

from .. import _types as t
from .._portable import ABSENT, attributes
from .._types.base import ValueMismatch, to_data

# Also takes the shared objects that have been met, by `id`, with their numbers.
_Gather = Callable[[Any, dict[int, int]], Hashable]


def key_of(world: t.Type, data_of: Callable[[Any], object]) -> Callable[[Any], Hashable] | None:
    """None where `==` and `hash` will do. `data_of` gets what does not look like such a world."""
    if _is_own_key(world):
        return None
    gather = _Gatherers().of(world)

    def key(w: Any) -> Hashable:
        try:
            hash(found := gather(w, {}))
        except (AttributeError, TypeError, ValueError, ValueMismatch, RecursionError):
            return repr(data_of(w))
        return found

    return key


def _is_own_key(type_: t.Type) -> bool:
    return all(one.is_own_key and not isinstance(one, t.Ref | t.Unset) for one in t.within(type_))


def _itself(value: Hashable, _met: dict[int, int]) -> Hashable:
    return value


class _Gatherers:
    def of(self, type_: t.Type) -> _Gather:
        match type_:
            case _ if _is_own_key(type_):
                return _itself
            case t.Graph():
                return self.of(type_.root)
            case t.Ref():
                return self._shared(type_)
            case t.Record(is_mapping=False):
                return self._record(type_)
            case t.Optional() | t.Unset():
                held = self.of(type_.value)
                return lambda v, met: v if v is None or v is ABSENT else (held(v, met),)
            case t.Union():
                return self._union(type_)
            case t.Tuple():
                parts = list(map(self.of, type_.parts))
                return lambda v, met: tuple([f(x, met) for f, x in zip(parts, v, strict=True)])
            case t.Sequence() | t.Set():
                item = self.of(type_.item)
                whole: Callable[[Any], Hashable] = frozenset if isinstance(type_, t.Set) else tuple
                if item is _itself:
                    return lambda v, _: whole(v)
                return lambda v, met: whole([item(x, met) for x in v])
            case t.Dict():
                key, value = self.of(type_.key), self.of(type_.value)
                if key is value is _itself:
                    return lambda v, _: tuple(v.items())
                return lambda v, met: tuple([(key(k, met), value(x, met)) for k, x in v.items()])
            case t.Array():
                return lambda v, _: (v.dtype, v.shape, v.tobytes())
        return lambda v, _: repr(to_data(v, type_))

    def _shared(self, reference: t.Ref) -> _Gather:
        content = reference.content
        # Objects can refer to their own kind.
        inner = cache(lambda: self.of(content))
        if not (content.is_mutable or getattr(content, "compared", None) == "identity"):
            return lambda v, met: inner()(v, met)

        def gather(value: Any, met: dict[int, int]) -> Hashable:
            if (number := met.get(id(value))) is not None:
                return number
            met[id(value)] = len(met)
            return (inner()(value, met),)

        return gather

    def _record(self, record: t.Record) -> _Gather:
        each = {name: self.of(field) for name, field in record.fields.items()}
        unset = {name for name, field in record.fields.items() if isinstance(field, t.Unset)}
        plain = attrgetter("__class__", *(name for name in each if each[name] is _itself))
        others = [(name, f) for name, f in each.items() if f is not _itself and name not in unset]
        optional = [(name, f) for name, f in each.items() if name in unset]

        def gather(value: Any, met: dict[int, int]) -> Hashable:
            found: list[Hashable] = [plain(value)]
            for name, part in others:
                found.append(part(getattr(value, name), met))
            if optional:
                # `getattr` would find the class's default for one that is not set.
                held = getattr(value, "__dict__", None) or attributes(value) or {}
                found += [part(held.get(name, ABSENT), met) for name, part in optional]
            return tuple(found)

        return gather

    def _union(self, union: t.Union) -> _Gather:
        members = [(member, self.of(member)) for member in union.members]

        def gather(value: Any, met: dict[int, int]) -> Hashable:
            for number, (member, part) in enumerate(members):
                if member.is_meant_by(value):
                    return number, part(value, met)
            return repr(to_data(value, union))

        return gather
