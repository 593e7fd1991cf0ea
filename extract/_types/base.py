"""What a type must say about itself.

A value travels as data: JSON, in the one form that each value of a type has. Data is stored in
certificates, so a type's form and the order of its `values` never change.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar

from .._portable import class_name, shown
from .rows import Column, picked

if TYPE_CHECKING:
    from .draws import Draws, Strategy
    from .expectations import Expectations
    from .spelling import Spelling
    from .tables import Tables

Data = Any
# All items of a list share the step `[]`, a long tuple is nested pairs, and the members of a union
# stand where the union does.
Path = tuple[str | int, ...]
# Given `origin.path` and `name`, the class that a type was read from.
FindClass = Callable[[str, str], Any]
# Spells a part of a value as one Lean argument.
Argument = Callable[[Data, "Type"], str]
# A part of a value that only running the source would give. It stays itself in the data.
UNKNOWN: Any = object()


class Leeway(IntEnum):
    """What may stand for a value. JSON has few kinds of values, so each stands for several."""

    EXACT = 0
    JSON = 1
    # Also 3 for 3.0, which a function could tell apart.
    WIDENED = 2


EXACT = Leeway.EXACT


class ValueMismatch(Exception):
    """A value is not of its declared type. `path` leads to it, as in `.boxes[2]`."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}" if self.path else self.cause


class Infinite(Exception):
    """Its arguments are the name and the type of a part that has no end of values."""


@dataclass(frozen=True)
class Origin:
    """Where a definition stands, relative to the folder that holds the model."""

    path: str
    line: int
    doc: str | None = None


@dataclass(frozen=True)
class Constants:
    integers: tuple[int, ...]
    floats: tuple[float, ...]
    texts: tuple[str, ...]


class Type:
    """`str()` gives the type as Python spells it. The defaults suit a type without parts."""

    # The Lean type, where that is one word.
    lean: str
    # The path to its one part.
    step: ClassVar[Path] = ()
    # Whether its terms are too short to be worth a name.
    is_short: ClassVar[bool] = False
    # Whether a value's `code` is its number in the type's table.
    is_numbered: ClassVar[bool] = True

    @property
    def parts(self) -> tuple[Type, ...]:
        """The types that a value directly holds."""
        return ()

    def with_parts(self, _new: tuple[Type, ...], /) -> Type:
        """The same kind of type, holding these. A class or a table stays what it is."""
        return self

    def steps(self) -> list[Path]:
        """The path to each of the parts."""
        return [self.step] * len(self.parts)

    @property
    def is_mutable(self) -> bool:
        """Whether a value is an object that can change in place. A reference never changes."""
        return False

    @property
    def is_own_key(self) -> bool:
        """Whether `hash` and `==` tell values apart as Lean does, if they do so for the parts."""
        return not self.is_mutable

    # In Lean.

    def lean_type(self, _spelling: Spelling, /) -> str:
        return self.lean

    @property
    def case_name(self) -> str:
        """Names its constructor in a union."""
        name = re.split(r"[ \[]", str(self))[0]
        return name[:1].lower() + name[1:]

    def constructor(self, member: Any, spelling: Spelling, /) -> str:
        return f"{spelling.type(self)}.{spelling.case(self, member)}"

    def term(self, _data: Data, _spelling: Spelling, _argument: Argument, /) -> str:
        """The value in explicit constructors, which Lean elaborates fastest."""
        raise TypeError(f"{self} has no values that can be written down")

    def equality(self, _expected: Any, _tests: Expectations, /) -> str:
        """`x' == expected` for a portable value, where `same` cannot decide it."""
        return "false"

    def facts(self, _term: str, _samples: list[Data], _spelling: Spelling, /) -> Iterable[str]:
        """Propositions about the term that hold of every sample, for proofs by induction."""
        return ()

    def ranges(self, _term: str, _spelling: Spelling, /) -> Iterable[str]:
        """Proofs of the bounds that the type puts on the numbers in the term."""
        return ()

    # As data.

    def encode(self, value: Any, _leeway: Leeway, /) -> Data:
        """The data of a Python value, or of a portable one. Call it through `to_data`."""
        raise self.mismatch(value)

    def is_meant_by(self, _value: Any, /) -> bool:
        """Whether the value names this member of a union, whatever it holds."""
        return False

    def validate(self, data: Data, /) -> Data:
        """Data from an untrusted file, in canonical form."""
        return self.encode(data, EXACT)

    def rebuild(self, data: Data, _find_class: FindClass, /) -> Any:
        """A new Python value, which shares nothing mutable with the data."""
        return data

    def order(self, data: Data, /) -> Any:
        """Sorts data as the runtime's `cmp` sorts the Lean values. Call it through `rank`."""
        return data

    def rank(self, data: Data, /) -> Any:
        return data if data is UNKNOWN else self.order(data)

    def part_name(self, at: int, whole: str = "", /) -> str:
        """A part, as a message names it."""
        return f"{whole}[{at}]"

    def collected(self, parts: Iterable[Data]) -> list[Data]:
        """The list of the parts. A mismatch in one gets the step that leads to it."""
        done: list[Data] = []
        try:
            done.extend(parts)
        except ValueMismatch as mismatch:
            raise ValueMismatch(self.part_name(len(done)) + mismatch.path, mismatch.cause) from None
        return done

    def mismatch(self, value: object) -> ValueMismatch:
        return ValueMismatch("", f"expected {self}, found {class_name(value)} {shown(value):.60}")

    # Packed for the kernel. By default, each distinct value is written out.

    def code(self, data: Data, tables: Tables, /) -> int:
        """Stores the value, and gives the integer that stands for it."""
        return tables[self].choice(tables.spelling.argument(data, self))

    def unpacked(self, code: Column, tables: Tables, /) -> str:
        """The Lean term for the value that has this code."""
        return f"({tables.function(self)} {code})"

    def unpacker(self, name: str, tables: Tables, /) -> str:
        """The definition of `tables.function(self)`."""
        lean, chosen = tables.spelling.type(self), picked([*tables[self].choices], "i")
        return f"noncomputable def {name} (i : Nat) : {lean} :=\n  {chosen}"

    # All values, where there are finitely many.

    def count(self, name: str = "", /) -> int:
        """Raises `Infinite`, with the name of the part that is to blame."""
        raise Infinite(name, self)

    def values(self, _simplest_first: bool = False, /) -> list[Data]:
        """By default in the order of `listing`."""
        raise Infinite("", self)

    def listing(self, _spelling: Spelling, /) -> str:
        """A `Search.Listing`, which includes the proof that no value is left out."""
        raise Infinite("", self)

    # Values for tests.

    def near(self, _constants: Constants, /) -> list[Data]:
        """The values at which a program with these constants may change its ways."""
        return []

    def strategy(self, draws: Draws, /) -> Strategy:
        return draws.one_of([])

    def like(self, samples: list[Data], draws: Draws, /) -> Strategy:
        """Data in the range of the samples, or made of their parts."""
        return draws.data(self) | draws.one_of(samples)


@dataclass(frozen=True)
class Basic(Type):
    python: str
    lean: str

    def __str__(self) -> str:
        return self.python


def parts(type_: Type) -> tuple[Type, ...]:
    return type_.parts


def with_parts(type_: Type, new: tuple[Type, ...]) -> Type:
    return type_.with_parts(new)


def within(type_: Type, outer: tuple[Type, ...] = ()) -> list[Type]:
    """The type, and every type inside it. A class that holds its own kind is not entered again."""
    inside = (part for part in type_.parts if all(part is not one for one in outer))
    return [type_, *(inner for part in inside for inner in within(part, (*outer, type_)))]


def to_data(value: Any, type_: Type, leeway: Leeway = EXACT) -> Data:
    """Raises `ValueMismatch`."""
    return value if value is UNKNOWN else type_.encode(value, leeway)
