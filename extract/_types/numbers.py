"""Numbers. As data, a float is its hex text, and a Fraction `[numerator, denominator]`."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .._portable import as_compared
from .base import EXACT, Argument, Basic, Constants, Data, FindClass, Leeway, Type
from .draws import Draws, Strategy, st
from .expectations import Expectations
from .rows import Column, literal
from .spelling import Spelling, integer, real
from .tables import Tables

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
_NO_NUMBER = (ValueError, OverflowError, ZeroDivisionError)


def unboxed(value: Any) -> Any:
    """NumPy's scalars count as Python's."""
    return value.item() if type(value).__module__ == "numpy" and value.shape == () else value


def equals_number(term: str, expected: Any, tests: Expectations) -> str:
    """`term` is a Lean `Number`."""
    if not isinstance(value := as_compared(expected), int | float | Fraction):
        return "false"
    return f"Number.eq ({term}) ({tests.spelling.term(NUMBER.encode(+value, EXACT), NUMBER)})"


class _Numeric(Basic):
    is_short = True
    case_name = "number"

    def equality(self, expected: Any, tests: Expectations) -> str:
        term = "x'" if self == NUMBER else f"Number.{self.python.lower()} x'"
        return equals_number(term, expected, tests)


class _Int(_Numeric):
    is_numbered = False

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return integer(data)

    def facts(self, term: str, samples: list[Data], _spelling: Spelling) -> Iterable[str]:
        return [f"{min(samples)} ≤ {term} ∧ {term} ≤ {max(samples)}"]

    def encode(self, value: Any, leeway: Leeway) -> Data:
        return value if type(value := unboxed(value)) is int else super().encode(value, leeway)

    def code(self, data: Data, _tables: Tables) -> int:
        return int(data)

    def unpacked(self, code: Column, _tables: Tables) -> str:
        negative = f"(Py.difference {code} {literal(code.raised)})"
        return negative if code.raised else f"(Int.ofNat {code})"

    def near(self, constants: Constants) -> list[Data]:
        return list(constants.integers)

    def strategy(self, draws: Draws) -> Strategy:
        size, largest = draws.size, draws.largest
        small = st.integers(0, size) | st.integers(-size - 1, 2 * size)
        if largest is not None:
            return draws.mostly(small, st.integers(-largest, largest))
        return draws.mostly(small, st.sampled_from(_EDGE_INTEGERS) | st.integers())

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        return st.integers(min(samples) - 1, max(samples) + 1)


class _Float(_Numeric):
    # Python takes 0.0 for -0.0.
    is_own_key = False

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return real(float.fromhex(data))

    def encode(self, value: Any, leeway: Leeway) -> Data:
        with suppress(OverflowError):
            if leeway is Leeway.WIDENED and type(value) is int and float(value) == value:
                value = float(value)
        value = unboxed(value)
        return value.hex() if type(value) is float else super().encode(value, leeway)

    def validate(self, data: Data) -> Data:
        with suppress(TypeError, *_NO_NUMBER):
            data = float.fromhex(data)
        return self.encode(data, EXACT)

    def rebuild(self, data: Data, _find_class: FindClass) -> Any:
        return float.fromhex(data)

    def near(self, constants: Constants) -> list[Data]:
        return [n.hex() for n in constants.floats]

    def strategy(self, draws: Draws) -> Strategy:
        halves = st.integers(-2 * draws.size - 1, 2 * draws.size + 1).map(lambda n: n / 2)
        floats = st.one_of(halves, st.sampled_from(_EDGE_FLOATS), st.floats(0, 1), st.floats())
        return floats.map(float.hex)

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        if not (finite := list(filter(math.isfinite, map(float.fromhex, samples)))):
            return super().like(samples, draws)
        low, high = min(finite) + 0.0, max(finite) + 0.0
        # Short decimals make a witness that can be read, and checked by hand.
        decimals = st.integers(0, 10).map(lambda n: low * (1 - n / 10) + high * (n / 10))
        return (decimals | st.floats(low, high)).map(float.hex)


class _Fraction(_Numeric):
    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return f"Rat.divInt ({integer(data[0])}) ({integer(data[1])})"

    def encode(self, value: Any, leeway: Leeway) -> Data:
        with suppress(*_NO_NUMBER):
            if leeway and type(value) in (int, float, str):
                value = Fraction(str(value))
        if type(value) is not Fraction:
            raise self.mismatch(value)
        return [value.numerator, value.denominator]

    def validate(self, data: Data) -> Data:
        is_pair = isinstance(data, list) and list(map(type, data)) == [int, int]
        return self.encode(Fraction(*data) if is_pair and data[1] else data, EXACT)

    def rebuild(self, data: Data, _find_class: FindClass) -> Any:
        return Fraction(*data)

    def order(self, data: Data) -> Any:
        return Fraction(*data)

    def near(self, constants: Constants) -> list[Data]:
        ratios = (Fraction(n).limit_denominator() for n in (*constants.integers, *constants.floats))
        return [self.encode(ratio, EXACT) for ratio in dict.fromkeys(ratios)]

    def strategy(self, draws: Draws) -> Strategy:
        denominators = draws.mostly(st.integers(1, 6), st.integers(1, 2**70))
        return draws.product(INT.strategy(draws), denominators).map(self.validate)


class _Number(_Numeric):
    """A number whose kind is known only at run time, such as `max(0, 0.5)`."""

    is_own_key = False

    def term(self, data: Data, spelling: Spelling, _argument: Argument) -> str:
        kind = _BY_DATA[type(data)]
        return f"Number.{kind.python.lower()} ({spelling.term(data, kind)})"

    def encode(self, value: Any, leeway: Leeway) -> Data:
        kind = {int: INT, float: FLOAT, Fraction: FRACTION}.get(type(unboxed(value)))
        return kind.encode(value, leeway) if kind else super().encode(value, leeway)

    def validate(self, data: Data) -> Data:
        return _BY_DATA.get(type(data), super()).validate(data)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        return _BY_DATA[type(data)].rebuild(data, find_class)

    def near(self, constants: Constants) -> list[Data]:
        return INT.near(constants) + FLOAT.near(constants)

    def strategy(self, draws: Draws) -> Strategy:
        return INT.strategy(draws) | FLOAT.strategy(draws)


INT: Basic = _Int("int", "Int")
FLOAT: Basic = _Float("float", "Float")
FRACTION: Basic = _Fraction("Fraction", "Rat")
NUMBER: Basic = _Number("int | float", "Number")
_BY_DATA: dict[type, Any] = {int: INT, str: FLOAT, list: FRACTION}


@dataclass(frozen=True)
class Bounded(Type):
    """`Between low high`: an integer with the proof that it is in range."""

    low: int
    high: int
    is_numbered = False
    case_name = "number"

    def __str__(self) -> str:
        return f"Annotated[int, Between({self.low}, {self.high})]"

    def lean_type(self, _spelling: Spelling) -> str:
        ends = (str(n) if n >= 0 else f"({integer(n)})" for n in (self.low, self.high))
        return " ".join(["Between", *ends])

    def term(self, data: Data, spelling: Spelling, _argument: Argument) -> str:
        ends = spelling.type(self).removeprefix("Between ")
        return f"@Between.mk {ends} ({integer(data)}) (Eq.refl true)"

    def equality(self, expected: Any, tests: Expectations) -> str:
        return f"{tests.test(expected, INT)} x'.val"

    def ranges(self, term: str, _spelling: Spelling) -> Iterable[str]:
        return [f"Between.bounds {term}"]

    def encode(self, value: Any, leeway: Leeway) -> Data:
        number = INT.encode(value, leeway)
        return number if self.low <= number <= self.high else super().encode(value, leeway)

    def code(self, data: Data, _tables: Tables) -> int:
        return int(data)

    def unpacked(self, code: Column, tables: Tables) -> str:
        return f"({tables.function(self)} {INT.unpacked(code, tables)})"

    def unpacker(self, name: str, tables: Tables) -> str:
        lean, other = tables.spelling.type(self), tables.spelling.term(self.low, self)
        return f"noncomputable def {name} : Int → {lean} :=\n  Table.between ({other})"

    def count(self, _name: str = "") -> int:
        return self.high - self.low + 1

    def values(self, simplest_first: bool = False) -> list[Data]:
        numbers = list(range(self.low, self.high + 1))
        return sorted(numbers, key=lambda n: (abs(n), n < 0)) if simplest_first else numbers

    def listing(self, _spelling: Spelling) -> str:
        return f"Search.Listing.between ({integer(self.low)}) ({integer(self.high)}) (by decide)"

    def near(self, constants: Constants) -> list[Data]:
        inside = (n for n in constants.integers if self.low <= n <= self.high)
        return list(dict.fromkeys([self.low, self.high, *inside]))

    def strategy(self, draws: Draws) -> Strategy:
        ends = (self.low, self.high)
        return draws.mostly(st.integers(*ends), st.sampled_from(ends))
