"""Sequences, sets and dicts. Each is a `List` in Lean, and its data is the list of its entries."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from itertools import repeat
from typing import Any, Literal, cast

from .._portable import Entries, as_compared
from .base import Argument, Data, FindClass, Leeway, Path, Type, to_data
from .draws import Draws, Strategy, st
from .expectations import Expectations
from .internal import Closure
from .numbers import INT
from .products import Tuple
from .rows import list_definitions
from .scalars import STR
from .spelling import Spelling, listed
from .tables import Tables

# Of those that hold items which Python reads later, an iterator is known to be read once, a cursor
# loses each item that is read, and a view can be read again.
SequenceKind = Literal["list", "tuple", "range", "deque", "iterator", "cursor", "view"]
_CLASSES: dict[str, Any] = {"list": list, "tuple": tuple, "range": range, "deque": deque}
_MAPPINGS: dict[str, Any] = {one.__name__: one for one in (dict, Counter, defaultdict, OrderedDict)}
# What a defaultdict may be given to make its values, if it is to be data.
FACTORIES: dict[str, Any] = {
    **{one.__name__: one for one in (bool, int, float, str, list, tuple, set, frozenset, dict)},
    **{f"collections.{one.__name__}": one for one in (deque, Counter, OrderedDict)},
}


class Container(Type):
    """A value holds any number of entries."""

    step = ("[]",)

    @property
    def entry(self) -> Type:
        """The type of the items of the Lean list."""
        return self.parts[0]

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.applied("List", self.entry)

    def term(self, data: Data, spelling: Spelling, argument: Argument) -> str:
        entries = [argument(one, self.entry) for one in data]
        return listed(entries, spelling.applied("@List.nil", self.entry))

    def facts(self, term: str, samples: list[Data], spelling: Spelling) -> Iterable[str]:
        yield from INT.facts(f"{term}.length", list(map(len, samples)), spelling)
        if self.entry == INT and (items := [item for sample in samples for item in sample]):
            yield from (f"(∀ x ∈ {term}, {fact})" for fact in INT.facts("x", items, spelling))

    def encode_entries(self, entries: Iterable[Any], leeway: Leeway) -> Data:
        return self.collected(map(to_data, entries, repeat(self.entry), repeat(leeway)))

    def identity(self, _entry: Data, /) -> Data:
        """No two entries have the same, unless it is None."""

    def validate(self, data: Data) -> Data:
        if not isinstance(data, list):
            raise self.mismatch(data)
        entries = self.collected(map(self.entry.validate, data))
        keys = [repr(key) for key in map(self.identity, entries) if key]
        if len(set(keys)) < len(keys):
            raise self.mismatch(data)
        return entries

    def order(self, data: Data) -> Any:
        return [self.entry.rank(one) for one in data]

    def code(self, data: Data, tables: Tables) -> int:
        return tables[self].choice(tuple(self.entry.code(one, tables) for one in data))

    def unpacker(self, name: str, tables: Tables) -> str:
        lists, lean = list(tables[self].choices), tables.spelling.type(self)
        entry = self.entry
        return list_definitions(
            name, lean, lists, lambda code: entry.unpacked(code, tables), of_integers=entry == INT
        )

    def strategy(self, draws: Draws) -> Strategy:
        def distinct(drawn: list[Data]) -> list[Data]:
            keys = (self.identity(self.entry.validate(one)) or n for n, one in enumerate(drawn))
            # Python finds one key in 0.0 and -0.0.
            texts = (repr(key).replace("-0x0.0p+0", "0x0.0p+0") for key in keys)
            return list(dict(zip(texts, drawn, strict=True)).values())

        if (entries := self.entry.strategy(draws)).is_empty:
            return st.builds(list)
        return st.lists(entries, max_size=draws.size).map(distinct)


@dataclass(frozen=True)
class _OfItems(Container):
    item: Type

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.item,)

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return replace(self, item=new[0])


@dataclass(frozen=True)
class Sequence(_OfItems):
    kind: SequenceKind = "list"

    def __str__(self) -> str:
        return f"tuple[{self.item}, ...]" if self.kind == "tuple" else f"{self.kind}[{self.item}]"

    @staticmethod
    def bounded_kind(maxlen: int) -> SequenceKind:
        """Deques of each `maxlen` are a kind of their own, since they do different things."""
        return cast(SequenceKind, f"deque(maxlen={maxlen})")

    @property
    def maxlen(self) -> int | None:
        return int(self.kind.partition("=")[2][:-1]) if "=" in self.kind else None

    @property
    def is_mutable(self) -> bool:
        return self.case_name in ("list", "deque", "cursor")

    @property
    def case_name(self) -> str:
        return self.kind.partition("(")[0]

    def equality(self, expected: Any, tests: Expectations) -> str:
        is_alike = tests.is_a(expected, _CLASSES.get(self.case_name))
        return tests.each(as_compared(expected), self.item, in_order=True) if is_alike else "false"

    def encode(self, value: Any, leeway: Leeway) -> Data:
        if type(as_compared(value)) is not (list if leeway else _CLASSES.get(self.case_name)):
            raise self.mismatch(value)
        if getattr(value, "maxlen", None) != self.maxlen:
            raise self.mismatch(value)
        return self.encode_entries(as_compared(value), leeway)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        if self.maxlen is not None:
            return deque((self.item.rebuild(x, find_class) for x in data), self.maxlen)
        if self.kind != "range":
            return _CLASSES.get(self.kind, list)(self.item.rebuild(x, find_class) for x in data)
        step = (len(data) > 1 and data[1] - data[0]) or 1
        return range(data[0], data[-1] + step, step) if data else range(0)

    def strategy(self, draws: Draws) -> Strategy:
        if self.kind != "range":
            return super().strategy(draws).map(lambda items: items[: self.maxlen])
        return st.builds(
            lambda start, count, step: list(range(start, start + count * step, step)),
            INT.strategy(draws),
            st.integers(0, draws.size),
            st.sampled_from([1, -1, 2, -3]),
        )

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        if self.kind not in ("list", "tuple"):
            return super().like(samples, draws)
        row, longest = self.item, max(map(len, samples))
        rows = [item for sample in samples for item in sample]
        is_nested = row == STR or isinstance(row, Sequence)
        if not is_nested or not all(len(set(map(len, one))) == 1 and one[0] for one in samples):
            return st.lists(draws.like(row, rows), max_size=longest) | st.sampled_from(samples)
        # Where all samples are rectangles, a function may rely on that.
        cells = [cell for one in rows for cell in one]

        def grids(width: int) -> Strategy:
            of: Any = st.text if row == STR else st.lists
            cell = sorted(set(cells)) if row == STR else draws.like(row.parts[0], cells)
            return st.lists(of(cell, min_size=width, max_size=width), min_size=1, max_size=longest)

        return st.integers(1, max(map(len, rows))).flatmap(grids) | st.sampled_from(samples)


@dataclass(frozen=True)
class Set(_OfItems):
    """Sorted and without repeats, so that equal sets are equal lists."""

    frozen: bool = False
    case_name = "set"

    def __str__(self) -> str:
        return f"{'frozenset' if self.frozen else 'set'}[{self.item}]"

    @property
    def is_mutable(self) -> bool:
        return not self.frozen

    def equality(self, expected: Any, tests: Expectations) -> str:
        return tests.each(expected, self.item) if isinstance(expected, set | frozenset) else "false"

    def identity(self, entry: Data) -> Data:
        return [entry]

    def encode(self, value: Any, leeway: Leeway) -> Data:
        if not isinstance(value, list if leeway else frozenset if self.frozen else set):
            raise self.mismatch(value)
        return sorted(self.encode_entries(value, leeway), key=self.item.rank)

    def validate(self, data: Data) -> Data:
        return sorted(super().validate(data), key=self.item.order)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        return (frozenset if self.frozen else set)(self.item.rebuild(x, find_class) for x in data)


@dataclass(frozen=True)
class Dict(Container):
    """Its entries are pairs, in the order of insertion."""

    key: Type
    value: Type
    _: KW_ONLY
    kind: str = "dict"
    # The function that makes a defaultdict's missing values. It captures nothing.
    factory: Closure | None = None
    is_mutable = True

    def __str__(self) -> str:
        if self.kind == "Counter" and self.value == INT:
            return f"Counter[{self.key}]"
        return f"{self.kind}[{self.key}, {self.value}]"

    @property
    def _factory(self) -> Any:
        return self.factory and FACTORIES.get(self.factory.label)

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.key, self.value)

    @property
    def entry(self) -> Type:
        return Tuple(self.parts)

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return replace(self, key=new[0], value=new[1])

    def steps(self) -> list[Path]:
        return [("[]", 0), ("[]", 1)]

    def equality(self, expected: Any, tests: Expectations) -> str:
        return tests.each(expected.items(), self.entry) if isinstance(expected, dict) else "false"

    def identity(self, entry: Data) -> Data:
        return entry[:1]

    def encode(self, value: Any, leeway: Leeway) -> Data:
        is_own = type(value) is _MAPPINGS[self.kind] and (
            not self._factory or value.default_factory is self._factory
        )
        if not (is_own or type(value) is Entries or (leeway and type(value) is dict)):
            raise self.mismatch(value)
        return self.encode_entries(map(list if leeway else tuple, value.items()), leeway)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        entries = dict(self.entry.rebuild(entry, find_class) for entry in data)
        return _MAPPINGS[self.kind](*[self._factory] * (self.kind == "defaultdict"), entries)
