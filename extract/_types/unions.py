"""One type or another. An optional's data is `null` or `[value]`, and a union's `[n, value]`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .._portable import ABSENT
from .base import EXACT, Argument, Data, FindClass, Leeway, Type, ValueMismatch, to_data
from .draws import Draws, Strategy, st
from .enumerations import is_outcome
from .expectations import Expectations
from .numbers import Bounded
from .products import Record, Tuple
from .rows import Column, picked
from .scalars import NONE
from .spelling import Spelling
from .tables import Tables


class Sum(Type):
    """A value is of one of the `cases`."""

    @property
    def cases(self) -> tuple[Type, ...]:
        return self.parts

    def tagged(self, case: int, held: Data, /) -> Data:
        return [case, held]

    def untagged(self, data: Data, /) -> tuple[int, Data]:
        return data[0], data[1]

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        n, held = self.untagged(data)
        return self.cases[n].rebuild(held, find_class)

    def order(self, data: Data) -> Any:
        n, held = self.untagged(data)
        return [is_outcome(self.cases[n]) if next_world(self) else n, self.cases[n].rank(held)]

    def count(self, name: str = "") -> int:
        return sum(case.count(name) for case in self.cases)

    def values(self, simplest_first: bool = False) -> list[Data]:
        cases = enumerate(self.cases)
        return [self.tagged(n, one) for n, case in cases for one in case.values(simplest_first)]

    def strategy(self, draws: Draws) -> Strategy:
        each = [st.tuples(st.just(n), case.strategy(draws)) for n, case in enumerate(self.cases)]
        return st.one_of(each).map(lambda pair: self.tagged(*pair))


@dataclass(frozen=True)
class Wrapper(Type):
    """A type with one part. By default, `Option value`."""

    value: Type

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.value,)

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return type(self)(*new)

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.applied("Option", self.value)

    def constructor(self, member: Any, _spelling: Spelling) -> str:
        return str(member)


@dataclass(frozen=True)
class Optional(Wrapper, Sum):
    is_numbered = False

    def __str__(self) -> str:
        return f"{self.value} | None"

    @property
    def cases(self) -> tuple[Type, ...]:
        return (NONE, self.value)

    def tagged(self, case: int, held: Data) -> Data:
        return [held] if case else None

    def untagged(self, data: Data) -> tuple[int, Data]:
        return (0, None) if data is None else (1, data[0])

    def term(self, data: Data, spelling: Spelling, argument: Argument) -> str:
        if data is None:
            return spelling.applied("@none", self.value)
        return f"some {argument(data[0], self.value)}"

    def equality(self, expected: Any, tests: Expectations) -> str:
        none, some = str(expected is None).lower(), tests.test(expected, self.value)
        return f"match x' with | none => {none} | some x' => {some} x'"

    def encode(self, value: Any, leeway: Leeway) -> Data:
        return None if value is None else [to_data(value, self.value, leeway)]

    def validate(self, data: Data) -> Data:
        return None if data is None else Tuple(self.parts).validate(data)

    def code(self, data: Data, tables: Tables) -> int:
        if data is None:
            return 0
        code = self.value.code(data[0], tables)
        return 1 + (code if self.value.is_numbered else tables[self].rows.number(code))

    def unpacked(self, code: Column, tables: Tables) -> str:
        held = self.value if self.value.is_numbered else self
        if not (tables[held].rows or tables[held].choices):
            return "none"
        return f"(Table.option {tables.function(held)} {code})"

    def unpacker(self, name: str, tables: Tables) -> str:
        lean = tables.spelling.type(self.value)
        return tables[self].rows.definitions(name, lean, lambda c: self.value.unpacked(c, tables))

    def listing(self, spelling: Spelling) -> str:
        return f"Search.Listing.option {spelling.listing(self.value)}"


@dataclass(frozen=True)
class Unset(Wrapper):
    """For a variable or an attribute that may not have been assigned. As data, an optional."""

    is_numbered = False

    def __str__(self) -> str:
        return str(self.value)

    def term(self, data: Data, spelling: Spelling, argument: Argument) -> str:
        return Optional(self.value).term(data, spelling, argument)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        return None if value is ABSENT else [to_data(value, self.value, leeway)]

    def validate(self, data: Data) -> Data:
        return Optional(self.value).validate(data)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        return ABSENT if data is None else self.value.rebuild(data[0], find_class)

    def order(self, data: Data) -> Any:
        return Optional(self.value).order(data)

    def code(self, data: Data, tables: Tables) -> int:
        return Optional(self.value).code(data, tables)

    def unpacked(self, code: Column, tables: Tables) -> str:
        return Optional(self.value).unpacked(code, tables)

    def strategy(self, draws: Draws) -> Strategy:
        return Optional(self.value).strategy(draws)


@dataclass(frozen=True)
class Union(Sum):
    """An `inductive` with a constructor for each member. A tagged member has a single tag."""

    members: tuple[Type, ...]

    def __str__(self) -> str:
        return " | ".join(map(str, self.members))

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.members

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return Union(new)

    @property
    def is_own_key(self) -> bool:
        """Python takes 1 for True, and one `NamedTuple` for another."""
        return all(isinstance(member, Record) and not member.is_tuple for member in self.members)

    def lean_type(self, spelling: Spelling) -> str:
        if not (world := next_world(self)):
            return spelling.declare(self, self.members)
        spelling.members[self] = {m: "world" if m == world else "ended" for m in self.members}
        return spelling.applied("Next", world)

    def constructor(self, member: Any, spelling: Spelling) -> str:
        owner = "Next" if next_world(self) else spelling.type(self)
        return f"{owner}.{spelling.case(self, member)}"

    def term(self, data: Data, spelling: Spelling, argument: Argument) -> str:
        member, world = self.members[data[0]], next_world(self)
        head, held = self.constructor(member, spelling), argument(data[1], member)
        return f"{spelling.applied(f'@{head}', world) if world else head} {held}"

    def equality(self, expected: Any, tests: Expectations) -> str:
        return "match x' with" + "".join(
            f" | {self.constructor(member, tests.spelling)} x' => {tests.test(expected, member)} x'"
            for member in self.members
        )

    def encode(self, value: Any, leeway: Leeway) -> Data:
        for n, member in enumerate(self.members):
            if member.is_meant_by(value):
                return [n, member.encode(value, leeway)]
        for converts in sorted({EXACT, leeway}):
            for n, member in enumerate(self.members):
                with suppress(ValueMismatch):
                    return [n, member.encode(value, converts)]
        raise self.mismatch(value)

    def validate(self, data: Data) -> Data:
        if not isinstance(data, list) or len(data) != 2:
            raise self.mismatch(data)
        n = Bounded(0, len(self.members) - 1).validate(data[0])
        return [n, self.members[n].validate(data[1])]

    def code(self, data: Data, tables: Tables) -> int:
        codes = [m.code(data[1], tables) if n == data[0] else 0 for n, m in enumerate(self.members)]
        return tables[self].rows.number(tables[self].choice(data[0]), *codes)

    def unpacker(self, name: str, tables: Tables) -> str:
        def body(choice: Column, *codes: Column) -> str:
            used = {self.members[n]: codes[n] for n in tables[self].choices}
            made = tables.spelling.constructor
            terms = [f"({made(self, m)} {m.unpacked(code, tables)})" for m, code in used.items()]
            return picked(terms, choice.term)

        return tables[self].rows.definitions(name, tables.spelling.type(self), body)

    def listing(self, spelling: Spelling) -> str:
        return "Search.Listing.map {} (fun {}) (fun {})".format(*self.listing_parts(spelling))

    def listing_parts(self, spelling: Spelling, alike: Iterable[Type] = ()) -> tuple[str, str, str]:
        """The listing of a sum, the arms that map it into the union, and those that map back.

        Of a member that is among `alike`, only the first value is listed.
        """
        firsts = {member: spelling.argument(member.values()[0], member) for member in alike}
        made, onto, last = [], [], len(self.members) - 1
        for n, member in enumerate(self.members):
            held, case = "()" if member in firsts else "value", spelling.case(self, member)
            side = "(.inr " * n + (held if n == last else f"(.inl {held})") + ")" * n
            made.append(f"| {side} => .{case} {firsts.get(member, 'value')}")
            onto.append(f"| .{case} value => ⟨{side}, rfl⟩")
        listed = (NONE if member in firsts else member for member in self.members)
        return spelling.chained("sum", listed), " ".join(made), " ".join(onto)


def next_world(type_: Type) -> Type | None:
    """The `World` of `World | Outcome`, for which the runtime has a type of its own."""
    if isinstance(type_, Union) and len(type_.members) == 2:
        others = [member for member in type_.members if not is_outcome(member)]
        return others[0] if len(others) == 1 else None
    return None
