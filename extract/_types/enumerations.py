"""Types with a few named values. The data of one is its name."""

import enum
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .. import _vocabulary
from .._portable import Instance, as_compared, class_name
from .base import Argument, Constants, Data, FindClass, Leeway, Origin, Type
from .draws import Draws, Strategy
from .expectations import Expectations, Incomparable
from .spelling import Spelling


class Finite(Type):
    """A type that is described by the list of its values."""

    members: tuple[Data, ...]
    is_short = True

    def term(self, data: Data, spelling: Spelling, _argument: Argument) -> str:
        return self.constructor(data, spelling)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        is_listed = any(type(value) is type(one) and value == one for one in self.members)
        return value if is_listed else super().encode(value, leeway)

    def order(self, data: Data) -> Any:
        return self.members.index(data)

    def count(self, _name: str = "") -> int:
        return len(self.members)

    def values(self, _simplest_first: bool = False) -> list[Data]:
        return list(self.members)

    def listing(self, spelling: Spelling) -> str:
        first, *rest = (spelling.term(value, self) for value in self.members)
        if not rest:
            return f"Search.Listing.single {first} fun _ => rfl"
        return (
            f"Search.Listing.ofList {first} [{', '.join(rest)}] {spelling.type(self)}.ctorIdx"
            " fun value => by cases value <;> rfl"
        )

    def near(self, _constants: Constants) -> list[Data]:
        return self.values()

    def strategy(self, draws: Draws) -> Strategy:
        return draws.one_of(self.values())


@dataclass(eq=False)
class Class(Type):
    """A type that a `class` statement declares."""

    name: str
    origin: Origin

    def __str__(self) -> str:
        return self.name

    def is_meant_by(self, value: Any) -> bool:
        return class_name(value) == self.name

    def python_class(self, find_class: FindClass) -> Any:
        folder, _, file = self.origin.path.rpartition("/")
        if folder.endswith("extract/_vocabulary"):
            return getattr(getattr(_vocabulary, file.removesuffix(".py")), self.name)
        return find_class(self.origin.path, self.name)


@dataclass(eq=False)
class Enum(Class, Finite):
    """An `inductive` without fields, from an `Enum`."""

    members: tuple[str, ...] = ()
    # The members of an `IntEnum` or a `StrEnum` also act as their values.
    mixin: Type | None = None

    def lean_type(self, spelling: Spelling) -> str:
        return "Outcome" if is_outcome(self) else spelling.declare(self, self.members, self.name)

    def equality(self, expected: Any, _tests: Expectations) -> str:
        is_plain = isinstance(as_compared(expected), int | float | Fraction | str)
        if self.mixin and is_plain and not self.is_meant_by(expected):
            raise Incomparable(f"a {self} is not compared with a plain value")
        return "false"

    def encode(self, value: Any, leeway: Leeway) -> Data:
        name = value if leeway else None
        if isinstance(value, enum.Enum | Instance) and self.is_meant_by(value):
            name = value.content if isinstance(value, Instance) else value.name
        if name not in self.members:
            raise self.mismatch(value)
        return name

    def validate(self, data: Data) -> Data:
        return self.encode(data, Leeway.JSON)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        return self.python_class(find_class)[data]


@dataclass(frozen=True)
class Choice(Finite):
    """An `inductive` without fields, from a `Literal` of sorted strings. For one string, `Unit`."""

    members: tuple[str, ...]
    case_name = "str"

    def __str__(self) -> str:
        return f"Literal[{', '.join(map(repr, self.members))}]"

    def lean_type(self, spelling: Spelling) -> str:
        return "Unit" if len(self.members) == 1 else spelling.declare(self, self.members)

    def constructor(self, member: Any, spelling: Spelling) -> str:
        return "()" if len(self.members) == 1 else super().constructor(member, spelling)

    def equality(self, expected: Any, tests: Expectations) -> str:
        return tests.as_plain(expected, self)


def is_outcome(type_: Type) -> bool:
    return isinstance(type_, Enum) and type_.origin.path == "extract/_vocabulary/outcomes.py"
