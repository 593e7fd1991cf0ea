"""The moves of a record, as rows on which Python expressions are evaluated."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

import numpy as np

from ..footage import Footage
from ..library.looking import Pixels
from ..program import Program
from ..spelling import COLOURS, by_level, fresh, literal

_EITHER = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_MOST_VALUES = 24
# What is left of the cost of a test that a draft has already.
_REUSED = 0.7
# What a new hidden variable costs. There are thousands of tests of them.
_HIDDEN = 4.5

Kind = Literal["colour", "number", "value"]


def _opposite(phrase: str) -> str:
    return _EITHER.sub(lambda found: f"[{found[2]}|{found[1]}]", phrase)


@dataclass(frozen=True)
class Test:
    """A condition. Its words have "[is|is not]" where its opposite differs."""

    source: str
    opposite: str
    phrase: str
    cost: float = field(compare=False)
    # A hidden variable that it reads, and that the draft may not have yet.
    needs: "Variable | None" = field(default=None, compare=False)

    @property
    def words(self) -> str:
        return _EITHER.sub(r"\1", self.phrase)

    def needing(self, variable: "Variable") -> "Test":
        return Test(self.source, self.opposite, self.phrase, self.cost, variable)

    def __invert__(self) -> "Test":
        return Test(self.opposite, self.source, _opposite(self.phrase), self.cost, self.needs)


# Tests, each with the rows on which it holds.
Offers = Iterator[tuple[Test, Pixels]]


def condition(tests: Iterable[Test]) -> str:
    return " and ".join(test.source for test in tests)


@dataclass(frozen=True)
class Effect:
    """A new value. The words follow "it"."""

    source: str
    words: str
    cost: float


@dataclass(frozen=True)
class Branch:
    tests: tuple[Test, ...]
    effect: Effect


@dataclass(frozen=True)
class Choice:
    """The effect of the first branch whose tests all hold. The last branch has none."""

    branches: tuple[Branch, ...]
    # Its length, and what the moves that it gets wrong would take to list.
    cost: float = 0.0
    errors: int = 0

    @property
    def source(self) -> str:
        *others, last = self.branches
        tried = (f"({one.effect.source}) if {condition(one.tests)} else " for one in others)
        return f"{''.join(tried)}({last.effect.source})"


@dataclass(frozen=True)
class Edit:
    """A change to the board, from one colour to another in some cells, or as a whole."""

    effect: Effect
    site: Effect | None = None
    changes: dict[int, int] = field(default_factory=dict)
    tests: tuple[Test, ...] = ()


@dataclass(frozen=True)
class Variable:
    """A field of the world. One with a `start` of its own is not on the screen."""

    name: str
    change: Choice | tuple[Edit, ...]
    start: str | None = None
    kind: str = "int"
    about: str = ""
    # For a hidden one: whether `render` reads it.
    is_drawn: bool = False

    @property
    def source(self) -> str:
        """One expression for its next value."""
        if isinstance(self.change, Choice):
            return self.change.source
        steps = (
            f"(board := {one.effect.source}) if {condition(one.tests) or True} else None"
            for one in self.change
        )
        return f"({', '.join(['(board := w.board)', *steps, 'board'])})[-1]"

    @property
    def sources(self) -> list[str]:
        parts = self.change.branches if isinstance(self.change, Choice) else self.change
        return [part.effect.source for part in parts] + [t.source for p in parts for t in p.tests]


class Quantity(NamedTuple):
    """An expression that was asked about, with its value in each row."""

    source: str
    words: str
    cost: float
    kind: Kind
    values: list[Any]

    @property
    def is_new(self) -> bool:
        return "nw." in self.source


def _size(number: int) -> float:
    """What a constant costs."""
    return 0.8 * float(np.log2(max(1, abs(number))))


def at_least(source: str, words: str, least: int, cost: float) -> Test:
    phrase = f"{words} is [at least|under] {least}"
    return Test(f"{source} >= {least}", f"{source} < {least}", phrase, cost)


def flag(source: str, phrase: str, cost: float) -> Test:
    for sign, other in ((" == ", " != "), (" != ", " == "), (" in ", " not in ")):
        if sign in source:
            return Test(source, source.replace(sign, other), phrase, cost)
    return Test(source, f"not {source}", phrase, cost)


def packed(rows: Pixels) -> Pixels:
    """64 rows to a number."""
    bits = np.packbits(rows, axis=-1, bitorder="little")
    whole = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 8) * 8), np.uint8)
    whole[..., : bits.shape[-1]] = bits
    return whole.view(np.uint64)


@dataclass
class Effort:
    """Work is counted, and not time, so that a draft is the same on any machine."""

    # In words of 64 rows that the search for guards has looked at.
    spent: int = 0
    allowed: float = 0

    @property
    def is_left(self) -> bool:
        return self.spent < self.allowed


class Table:
    def __init__(
        self, footage: Footage, program: Program, layouts: dict[int, Any], effort: Effort
    ) -> None:
        self.footage, self.program, self.effort = footage, program, effort
        self.worlds = [SimpleNamespace() for _ in footage.screens]
        self.rows: list[dict[str, Any]] = [
            {
                "layout": layouts[footage.levels[turn.before]],
                "w": self.worlds[turn.before],
                "action": turn.action,
                "nw": SimpleNamespace() if turn.outcome else self.worlds[turn.before + 1],
            }
            for turn in footage.turns
        ]
        self.befores = np.array([turn.before for turn in footage.turns], int)
        self.levels = footage.levels[self.befores]
        self.goes_on = np.array([turn.outcome is None for turn in footage.turns], bool)
        # By row, the first row of its attempt.
        is_later = footage.follows[self.befores]
        self.openings = np.maximum.accumulate(np.where(is_later, 0, np.arange(len(self.rows))))
        self.quantities: dict[str, Quantity] = {}
        # Places that may be special: by their expression, the words and the value in each row.
        self.spots: dict[str, tuple[str, list[Any]]] = {}
        # Events of the piece that is being learnt, which only later moves may depend on.
        self.coming: list[tuple[Test, Pixels]] = []
        # The hidden variables that chosen tests have needed.
        self.adopted: dict[str, Variable] = {}
        self._names: dict[Hashable, str] = {}
        # Local names that the sources may use, with what each stands for.
        self.shorthands: dict[str, str] = {}
        self._seen: dict[str, Sequence[Any]] = {}
        self._doubts: dict[str, Collection[int]] = {}
        self._tests: dict[bytes, tuple[Test, Pixels]] = {}
        self._matrix: tuple[list[Test], Pixels, Pixels] | None = None
        self._words: tuple[Pixels, Pixels] | None = None

    def has(self, name: str) -> bool:
        return hasattr(self.worlds[0], name)

    def name_for(self, thing: Hashable, wish: str) -> str:
        if thing not in self._names:
            self._names[thing] = fresh(wish, self._names.values())
        return self._names[thing]

    def compiled(self, source: str) -> Callable[[dict[str, Any]], Any]:
        # A function, since a comprehension would see no local names of `eval`.
        function = eval(f"lambda {', '.join(self.rows[0])}: {source}", self.program.names)
        return lambda row: function(*row.values())

    def values(self, source: str) -> list[Any]:
        return list(map(self.compiled(source), self.rows))

    def holds(self, *tests: Test) -> Pixels:
        return np.array(self.values(condition(tests) or "True"), bool)

    def abbreviate(self, name: str, source: str) -> None:
        self.shorthands[name] = source
        for row, value in zip(self.rows, self.values(source), strict=True):
            row[name] = value

    def show(self, name: str, values: Sequence[Any], doubts: Collection[int] = ()) -> None:
        """Enter what the screens show, by frame. Until it is learnt, None is as the last value.

        Nothing is learnt about it from the frames of `doubts`.
        """
        self._seen[name], self._doubts[name] = values, doubts
        last = next((value for value in values if value is not None), 0)
        for world, value in zip(self.worlds, values, strict=True):
            last = last if value is None else value
            setattr(world, name, last)

    def seen(self, name: str) -> tuple[list[Any], list[Any], Pixels]:
        """By row: the value before, the value after, and whether both are known."""
        values = self._seen[name]
        old = [values[frame] for frame in self.befores]
        new = [
            values[f + 1] if on else None for f, on in zip(self.befores, self.goes_on, strict=True)
        ]
        known = [a is not None and b is not None for a, b in zip(old, new, strict=True)]
        return old, new, np.array(known, bool) & ~np.isin(self.befores, list(self._doubts[name]))

    def run(self, name: str, source: str, start: str | None = None) -> None:
        """Work out the values that no screen shows."""
        code = self.compiled(source)
        new = [None] * len(self.rows) if start else self.seen(name)[1]
        first = self.compiled(start or f"layout.first.{name}")
        for row, frame, value in zip(self.rows, self.befores, new, strict=True):
            if not self.footage.follows[frame] and (start or self._seen[name][frame] is None):
                setattr(row["w"], name, first(row))
            if value is None:
                setattr(row["nw"], name, code(row))

    def add(self, test: Test, holds: Pixels | None = None, against: float = 0) -> None:
        """Offer a test and its opposite. Of those that agree on every row, the cheapest is kept."""
        holds = self.holds(test) if holds is None else holds
        # There are few plain tests and many odd ones, of which some fit by chance.
        cost = test.cost + max(0.0, test.cost - 4) + _HIDDEN * (test.needs is not None)
        if not 0 < np.count_nonzero(holds) < len(holds):
            return
        test = Test(test.source, test.opposite, test.phrase, cost, test.needs)
        # Of two tests that fit the record, "is" is the likelier, the more values there are.
        phrase = _opposite(test.phrase)
        opposite = Test(test.opposite, test.source, phrase, cost + 0.3 + against, test.needs)
        self._offer(test, holds)
        self._offer(opposite, ~holds)

    def _offer(self, test: Test, holds: Pixels) -> None:
        key = holds.tobytes()
        if key not in self._tests or test.cost < self._tests[key][0].cost:
            self._tests[key] = test, holds
            self._matrix = None

    @contextmanager
    def offering(self, tests: Iterable[tuple[Test, Pixels]]) -> Iterator[None]:
        """These tests too, for a while."""
        before, offered = (dict(self._tests), self.tests), list(tests)
        for test, holds in offered:
            self.add(test, holds)
        yield
        self._tests, self._matrix = before

    def adopt(self, tests: Iterable[Test]) -> None:
        """These tests are now in the draft. Things in one game often have one cause."""
        for test in tests:
            if (one := test.needs) and one.name not in self.adopted:
                self.run(one.name, one.source, one.start)
                self.adopted[one.name] = one
            holds = self.holds(test)
            for one_way, rows in ((test, holds), (~test, ~holds)):
                cost = min(test.cost, max(3.5, _REUSED * test.cost))
                self._offer(replace(one_way, cost=cost + 0.1 * (one_way is not test)), rows)

    def constant(self, name: str, texts: Mapping[int, str], about: str = "") -> str:
        """Define one that may differ by level. Gives the expression for the layout's value."""
        constant, source = by_level(name, texts, "layout.level")
        self.program.define("world", f"# {about}\n{constant}" if about else constant)
        return source

    def spot(self, source: str, words: str) -> None:
        self.spots[source] = words, self.values(source)

    def ask(self, source: str, words: str, cost: float, kind: Kind) -> None:
        """Offer the tests that compare an expression with the values that it has."""
        values = self.values(source)
        self.quantities[source] = Quantity(source, words, cost, kind, values)
        codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
        coded = np.array([codes[value] for value in values])
        dearer = cost + max(0.0, float(np.log2(len(codes) or 1)) - 2) * 0.7
        for value, _ in Counter(values).most_common(None if kind == "number" else _MOST_VALUES):
            text = said = literal(value, kind == "colour")
            if kind == "colour":
                said = COLOURS[value] if value >= 0 else "off the board"
            price = cost if kind == "colour" or value == 0 else dearer
            price = max(price, cost + _size(value)) if kind == "number" else price
            price -= 0.4 * (text == "OUTSIDE")
            test = flag(f"{source} == {text}", f"{words} [is|is not] {said}", price)
            self.add(test, coded == codes[value], 4 * (price - cost) if price > cost else 0)
        if kind == "number" and len(codes) > 2:
            array = np.array(values)
            for value in sorted(codes)[1:]:
                price = max(dearer, cost + _size(value) / 2)
                self.add(at_least(source, words, value, price - 0.1), array >= value)

    @property
    def tests(self) -> tuple[list[Test], Pixels, Pixels]:
        """The tests, the packed rows of each, and their costs."""
        if self._matrix is None:
            tests = [test for test, _ in self._tests.values()]
            rows = np.array([rows for _, rows in self._tests.values()], bool)
            bits = packed(rows.reshape(len(tests), len(self.rows)))
            self._matrix = tests, bits, np.array([test.cost for test in tests])
        return self._matrix

    @property
    def words(self) -> Pixels:
        """The packed rows of the tests, with a column for each."""
        bits = self.tests[1]
        if self._words is None or self._words[0] is not bits:
            self._words = bits, np.ascontiguousarray(bits.T)
        return self._words[1]

    def unpacked(self, bits: Pixels) -> Pixels:
        rows = np.unpackbits(bits.view(np.uint8), axis=-1, bitorder="little")
        return rows[..., : len(self.rows)].astype(bool)

    def explains(self, effects: Iterable[Effect], new: list[Any]) -> dict[Effect, Pixels]:
        """The rows in which each effect gives the new value."""
        return {
            one: np.array([a == b for a, b in zip(self.values(one.source), new, strict=True)], bool)
            for one in effects
        }
