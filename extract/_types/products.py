"""Tuples and records. The data of one is the list of its parts."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Literal

from .._portable import ABSENT, as_compared, attributes
from .base import EXACT, Argument, Data, FindClass, Leeway, Path, Type, to_data
from .draws import Draws, Strategy, st
from .enumerations import Choice, Class
from .expectations import Expectations, Incomparable
from .spelling import Spelling, nested, product
from .tables import Tables

# How often a drawn record may hold one of its own kind.
_NESTING = 2


class Product(Type):
    """A value holds one of each part. By default, as nested pairs."""

    def steps(self) -> list[Path]:
        return [(1,) * at + (0,) * (at < len(self.parts) - 1) for at in range(len(self.parts))]

    def lean_type(self, spelling: Spelling) -> str:
        return product(map(spelling.type, self.parts))

    def places(self, term: str, _spelling: Spelling, /) -> list[str]:
        """The Lean term for each part."""
        return [term + "".join(f".{int(side) + 1}" for side in step) for step in self.steps()]

    def made(self, parts: Iterable[str], _spelling: Spelling, /) -> str:
        return f"({', '.join(parts)})"

    def paired(self, data: Iterable[Any]) -> Iterable[tuple[Any, Type]]:
        return zip(data, self.parts, strict=True)

    def encode_parts(self, whole: Any, values: Any, leeway: Leeway) -> Data:
        if values is None or len(values) != len(parts := self.parts):
            raise self.mismatch(whole)
        return self.collected(map(to_data, values, parts, itertools.repeat(leeway)))

    def equal_parts(self, values: Any, tests: Expectations) -> str:
        if values is None or len(values) != len(self.parts):
            return "false"
        each = zip(self.paired(values), self.places("x'", tests.spelling), strict=True)
        return " && ".join(f"{tests.test(*pair)} {place}" for pair, place in each) or "true"

    def ranges(self, term: str, spelling: Spelling) -> Iterable[str]:
        for place, part in self.paired(self.places(term, spelling)):
            yield from part.ranges(place, spelling)

    def validate(self, data: Data) -> Data:
        if not isinstance(data, list) or len(data) != len(self.parts):
            raise self.mismatch(data)
        return self.collected((part.validate(one) for one, part in self.paired(data)))

    def order(self, data: Data) -> Any:
        return [part.rank(one) for one, part in self.paired(data)]

    def code(self, data: Data, tables: Tables) -> int:
        return tables[self].rows.number(*[part.code(x, tables) for x, part in self.paired(data)])

    def unpacker(self, name: str, tables: Tables) -> str:
        def body(*codes: Any) -> str:
            parts = [part.unpacked(code, tables) for code, part in self.paired(codes)]
            return self.made(parts, tables.spelling)

        return tables[self].rows.definitions(name, tables.spelling.type(self), body)

    def count(self, name: str = "") -> int:
        return math.prod(part.count(self.part_name(at, name)) for at, part in enumerate(self.parts))

    def values(self, simplest_first: bool = False) -> list[Data]:
        columns = (part.values(simplest_first) for part in self.parts)
        return list(map(list, itertools.product(*columns)))

    def listing(self, spelling: Spelling) -> str:
        return spelling.chained("product", self.parts)

    def strategy(self, draws: Draws) -> Strategy:
        return draws.product(*(part.strategy(draws) for part in self.parts))

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        return draws.product(*map(draws.like, self.parts, map(list, zip(*samples, strict=True))))


@dataclass(frozen=True)
class Tuple(Product):
    """`A × B × C`. It is tagged when its first item is a `Choice`."""

    items: tuple[Type, ...]
    is_list: bool = False

    def __str__(self) -> str:
        items = ", ".join(map(str, self.items))
        return f"[{items}]" if self.is_list else f"tuple[{items or '()'}]"

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.items

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return replace(self, items=new)

    @property
    def is_mutable(self) -> bool:
        return self.is_list

    @property
    def case_name(self) -> str:
        return (*tags(self), "list" if self.is_list else "tuple")[0]

    def term(self, data: Data, _spelling: Spelling, argument: Argument) -> str:
        return nested("Prod.mk", [*map(argument, data, self.items)] or ["()"])

    def equality(self, expected: Any, tests: Expectations) -> str:
        is_alike = tests.is_a(expected, list if self.is_list else tuple)
        return self.equal_parts(as_compared(expected) if is_alike else None, tests)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        is_alike = isinstance(as_compared(value), list if self.is_list or leeway else tuple)
        return self.encode_parts(value, as_compared(value) if is_alike else None, leeway)

    def is_meant_by(self, value: Any) -> bool:
        return bool(tags(self)) and isinstance(value, tuple) and value[:1] == tags(self)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        items = [item.rebuild(one, find_class) for one, item in self.paired(data)]
        return items if self.is_list else tuple(items)


def tags(type_: Type) -> tuple[str, ...]:
    match type_:
        case Tuple((Choice(names), *_), False):
            return names
    return ()


@dataclass(eq=False)
class Record(Class, Product):
    """A `structure`, for the instances of one class, without those of its subclasses."""

    # Inference adds to them, and widens them, until all that is ever stored has room.
    fields: dict[str, Type] = field(default_factory=dict)
    is_tuple: bool = False
    is_ordered: bool = False
    # Read as `value["field"]` and `value.get("field")`, like a rule's `ctx`.
    is_mapping: bool = False
    is_frozen: bool = True
    # What `==` goes by: some of the fields, the object's identity, or a method of the user's.
    compared: tuple[str, ...] | Literal["all", "identity", "method"] = "all"
    # The special methods that are more than a dataclass's own.
    specials: frozenset[str] = frozenset()
    # Whether calling the class with its fields gives the value.
    takes_fields: bool = True

    attributes = staticmethod(attributes)

    @property
    def is_mutable(self) -> bool:
        return not self.is_frozen

    @property
    def compares_all(self) -> bool:
        return self.compared in ("all", tuple(self.fields))

    @property
    def is_own_key(self) -> bool:
        return self.is_frozen and self.compares_all

    @property
    def parts(self) -> tuple[Type, ...]:
        return tuple(self.fields.values())

    def steps(self) -> list[Path]:
        return [(name,) for name in self.fields]

    def part_name(self, at: int, whole: str = "") -> str:
        return f"{whole and self.name}.{list(self.fields)[at]}"

    def places(self, term: str, spelling: Spelling) -> list[str]:
        return [f"{term}.{spelling.field(self, name)}" for name in self.fields]

    def made(self, parts: Iterable[str], spelling: Spelling) -> str:
        return " ".join([f"{spelling.type(self)}.mk", *parts])

    def lean_type(self, spelling: Spelling) -> str:
        for name, held in self.fields.items():
            if isinstance(held, Choice):
                spelling.suggested.setdefault(held, name.title().replace("_", ""))
        return spelling.declare(self, self.fields, self.name)

    def term(self, data: Data, spelling: Spelling, argument: Argument) -> str:
        return self.made(map(argument, data, self.parts), spelling)

    def equality(self, expected: Any, tests: Expectations) -> str:
        if not self.compares_all:
            raise Incomparable(f"`==` on {self} is not a matter of its fields")
        is_tuple = self.is_tuple and tests.is_a(expected, tuple)
        return self.equal_parts(as_compared(expected) if is_tuple else self._held(expected), tests)

    def facts(self, term: str, samples: list[Data], spelling: Spelling) -> Iterable[str]:
        for at, (place, part) in enumerate(self.paired(self.places(term, spelling))):
            yield from part.facts(place, [sample[at] for sample in samples], spelling)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        if leeway and not self.is_mapping:
            # A field that is declared a float has no room for an int.
            leeway = Leeway.WIDENED
        is_row = leeway and self.is_tuple and isinstance(value, list)
        return self.encode_parts(value, value if is_row else self._held(value, leeway), leeway)

    def _held(self, value: Any, leeway: Leeway = EXACT) -> Any:
        """The values of the fields, or None if it is no such record."""
        if (self.is_mapping or leeway) and isinstance(value, Mapping):
            is_alike = value.keys() == self.fields.keys()
            return [value[name] for name in self.fields] if is_alike else None
        if not self.is_meant_by(value):
            return None
        held = attributes(value)
        if held is None or not held.keys() <= self.fields.keys():
            return None
        return [held.get(name, ABSENT) for name in self.fields]

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        parts = (part.rebuild(one, find_class) for one, part in self.paired(data))
        held = dict(zip(self.fields, parts, strict=True))
        if self.is_mapping:
            # One that no source declares stands for a JSON object.
            return MappingProxyType(held) if self.origin.path else held
        if self.takes_fields:
            return self.python_class(find_class)(**held)
        made = object.__new__(self.python_class(find_class))
        for name in (name for name, value in held.items() if value is not ABSENT):
            object.__setattr__(made, name, held[name])
        return made

    def listing(self, spelling: Spelling) -> str:
        names = [f"f{at}" for at in range(len(self.fields))]
        together = ", ".join(names)
        return (
            f"Search.Listing.map {super().listing(spelling)}"
            f" (fun ({together}) => {self.made(names, spelling)})"
            f" (fun ⟨{together}⟩ => ⟨({together}), rfl⟩)"
        )

    def strategy(self, draws: Draws) -> Strategy:
        if draws.opened.count(self) > _NESTING:
            return st.nothing()
        draws.opened.append(self)
        fields = super().strategy(draws)
        draws.opened.pop()
        return fields
