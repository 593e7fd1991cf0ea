"""Hypothesis strategies for the canonical data of a type. `rebuilding.py` turns data into values.

Most draws are small, so that indices hit and keys collide. The rest are the edges at which
programs, and translations of them, go wrong.
"""

import math
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from . import types as t
from .values import validated

Strategy = st.SearchStrategy[Any]

_EDGE_INTEGERS = tuple(
    sign * (2**bits + step)
    for bits in (7, 8, 31, 32, 53, 63, 64, 100)
    for step in (-1, 0, 1)
    for sign in (1, -1)
)
_EDGE_FLOATS = (
    *(0.0, -0.0, 1.0, 0.1, 0.49999999999999994, 2.675, 2.0**52 + 0.5, 2.0**53, -(2.0**63), 1e22),
    *(5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, math.inf, -math.inf, math.nan),
)
_PLAIN_CHARACTERS = "abAX01 ,.-#"
# Cases that change length, digits and spaces beyond ASCII, a combining mark, an astral character.
_EDGE_CHARACTERS = "_+=()[]\"'\\\n\r\t\x00\x0b\x1c\x85\xa0\u2028éßİΣ²٣中\u0301😀"
_EDGE_TEXTS = ("", "a", "b", "aa", "aba", " ", "0", "-12", "+7", " 1_0 ", "1__0", "1.5", "a\r\nb")
# How often a record may hold one of its own kind.
_NESTING = 2


def data_of(type_: t.Type, *, size: int = 4, largest: int | None = None) -> Strategy:
    """Canonical data of `type_`. `size` bounds every length, and scales the small integers.

    `largest` bounds the integers with no declared range, for code that may count up to them.
    """
    return _Strategies(size, largest).of(type_).map(lambda data: validated(data, type_))


def _mostly(usual: Strategy, rare: Strategy) -> Strategy:
    # `one_of` would drop a repeated branch, so it cannot carry weights.
    return st.integers(0, 4).flatmap(lambda roll: rare if roll == 4 else usual)


def _key(data: Any, type_: t.Type) -> str:
    """Equal where Python would find the same key."""
    return repr(validated(data, type_)).replace("-0x0.0p+0", "0x0.0p+0")


class _Strategies:
    def __init__(self, size: int, largest: int | None) -> None:
        self.size, self.largest = size, largest
        self.open_records: list[t.Record] = []

    def of(self, type_: t.Type) -> Strategy:
        match type_:
            case t.Basic():
                return self.basic(type_)
            case t.Bounded(low, high):
                return _mostly(st.integers(low, high), st.sampled_from([low, high]))
            case t.Sequence(_, "range"):
                return self.ranges()
            case t.Sequence(item):
                return self.lists(self.of(item))
            case t.Set(item):
                members = self.lists(self.of(item))
                return members.map(lambda xs: [*{_key(x, item): x for x in xs}.values()])
            case t.Dict(key, value):
                pairs = self.lists(self.product(self.of(key), self.of(value)))
                return pairs.map(lambda ps: [*{_key(p[0], key): p for p in ps}.values()])
            case t.Tuple(items):
                return self.product(*map(self.of, items))
            case t.Optional(value):
                return st.none() | self.product(self.of(value))
            case t.Record():
                return self.records(type_)
            case t.Enum(members=names) | t.Choice(names):
                return st.sampled_from(names) if names else st.nothing()
            case t.Union(members):
                return st.one_of(
                    [self.product(st.just(i), self.of(member)) for i, member in enumerate(members)]
                )
        raise TypeError(f"no strategy for {type_}")

    def basic(self, type_: t.Basic) -> Strategy:
        match type_:
            case t.INT:
                return self.integers()
            case t.BOOL:
                return st.booleans()
            case t.FLOAT:
                return self.floats()
            case t.NUMBER:
                return self.integers() | self.floats()
            case t.FRACTION:
                denominators = _mostly(st.integers(1, 6), st.integers(1, 2**70))
                fractions = st.builds(Fraction, self.integers(), denominators)
                return fractions.map(lambda q: [q.numerator, q.denominator])
            case t.STR:
                return self.texts()
            case t.NONE:
                return st.none()
            case t.SCREEN:
                return self.pictures("0123456789abcdef")
            case t.SPRITE:
                return self.pictures("....0123456789abcdef")
        return st.nothing()

    def integers(self) -> Strategy:
        small = st.integers(0, self.size) | st.integers(-self.size - 1, 2 * self.size)
        if self.largest is not None:
            return _mostly(small, st.integers(-self.largest, self.largest))
        return _mostly(small, st.sampled_from(_EDGE_INTEGERS) | st.integers())

    def floats(self) -> Strategy:
        halves = st.integers(-2 * self.size - 1, 2 * self.size + 1).map(lambda n: n / 2)
        floats = st.one_of(halves, st.sampled_from(_EDGE_FLOATS), st.floats(0, 1), st.floats())
        return floats.map(float.hex)

    def texts(self) -> Strategy:
        plain = st.text(_PLAIN_CHARACTERS, max_size=self.size + 2)
        strange = st.text(_PLAIN_CHARACTERS + _EDGE_CHARACTERS, max_size=self.size + 2)
        return st.one_of(plain, st.sampled_from(_EDGE_TEXTS), strange)

    def ranges(self) -> Strategy:
        return st.builds(
            lambda start, count, step: list(range(start, start + count * step, step)),
            self.integers(),
            st.integers(0, self.size),
            st.sampled_from([1, -1, 2, -3]),
        )

    def pictures(self, digits: str) -> Strategy:
        def of_size(size: tuple[int, int]) -> Strategy:
            area = size[0] * size[1]
            return st.text(digits, min_size=area, max_size=area).map(lambda text: [*size, text])

        side = _mostly(st.integers(1, max(self.size, 1)), st.integers(0, 1))
        return st.tuples(side, side).flatmap(of_size)

    def records(self, record: t.Record) -> Strategy:
        if self.open_records.count(record) > _NESTING:
            return st.nothing()
        self.open_records.append(record)
        fields = [self.of(field) for field in record.fields.values()]
        self.open_records.pop()
        return self.product(*fields)

    def lists(self, items: Strategy) -> Strategy:
        return st.builds(list) if items.is_empty else st.lists(items, max_size=self.size)

    @staticmethod
    def product(*parts: Strategy) -> Strategy:
        return st.tuples(*parts).map(list)
