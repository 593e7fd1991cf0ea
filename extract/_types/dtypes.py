"""NumPy's dtypes and scalars. `lean/Extract/Arrays/Scalars.lean` has the same rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, Final

from .._portable import is_numpy
from .base import EXACT, Argument, Basic, Constants, Data, FindClass, Leeway, Type
from .draws import Draws, Strategy, st
from .expectations import Expectations
from .numbers import FLOAT, INT, unboxed
from .scalars import BOOL
from .spelling import Spelling, integer

Names = frozenset[str]

_SIZES = (8, 16, 32, 64)
DTYPES: Final = ("bool", *(f"{sign}int{bits}" for bits in _SIZES for sign in ("u", "")))
# Names of the same dtypes, on the 64-bit systems that Lean runs on.
ALIASES: Final = {
    **{name: name for name in DTYPES},
    "int_": "int64",
    "intp": "int64",
    "bool_": "bool",
    "byte": "int8",
    "ubyte": "uint8",
}
# Python's own integers, which take the dtype of the other operand.
WEAK: Final = "int"
# With a signed type, uint64 gives floats. It is had only by naming it, or as a sum.
USUAL: Final = frozenset(DTYPES) - {"uint64"}


def limits(dtype: str) -> tuple[int, int]:
    """Its least and greatest value."""
    if dtype == "bool":
        return 0, 1
    size = 1 << _bits(dtype)
    return (0, size - 1) if dtype[0] == "u" else (-size // 2, size // 2 - 1)


def _bits(dtype: str) -> int:
    return int(dtype.partition("int")[2])


def _promoted(first: str, second: str) -> str:
    if {first, second} == {WEAK, "bool"}:
        return "int64"
    sized = [one for one in (first, second) if one not in (WEAK, "bool")]
    if len({one[0] for one in sized}) < 2:
        return max(sized, key=_bits, default=first)
    signed, unsigned = sorted(sized)
    return f"int{max(_bits(signed), 2 * _bits(unsigned))}"


def promoted(left: Iterable[str], right: Names) -> Names:
    """What an operation on any two of these may give, other than a float."""
    return frozenset(_promoted(a, b) for a in left for b in right) - {"int128"}


def strong(classes: Iterable[str]) -> Names:
    """The dtypes of an array of such values."""
    return frozenset("int64" if one == WEAK else one for one in classes)


def in_order(classes: Names) -> list[str]:
    return [one for one in (WEAK, *DTYPES) if one in classes]


def dtype_of(value: Any) -> str | None:
    return str(value.dtype) if is_numpy(value) else None


@dataclass(frozen=True)
class Scalar(Type):
    """An integer of one of these classes.

    In Lean it is an `Int`, and an operation is known where all the classes agree. A *tagged* one,
    which was read from an array whose dtype only the run shows, carries its class with it.
    """

    classes: Names
    is_tagged: bool = False

    python = "np.integer"
    is_short = True
    case_name = "scalar"

    def __str__(self) -> str:
        names = [one if one == WEAK else f"np.{one}" for one in in_order(self.classes)]
        return " | ".join(names) if len(names) < 3 else self.python

    def merged(self, other: "Scalar") -> "Scalar":
        return Scalar(self.classes | other.classes, self.is_tagged or other.is_tagged)

    def lean_type(self, spelling: Spelling) -> str:
        spelling.has_arrays = True
        return "Np.Scalar" if self.is_tagged else "Int"

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        classes = ", ".join(f"Np.{one}" for one in in_order(self.classes))
        return f"Np.scalar [{classes}] ({integer(data)})" if self.is_tagged else integer(data)

    def equality(self, expected: Any, tests: Expectations) -> str:
        return INT.equality(unboxed(expected), tests)

    def encode(self, value: Any, _leeway: Leeway) -> Data:
        if dtype_of(value) in self.classes and value.shape == ():
            return int(value)
        fits = (one == WEAK or limits(one)[0] <= value <= limits(one)[1] for one in self.classes)
        if type(value) is int and any(fits):
            return value
        raise self.mismatch(value)

    def rebuild(self, data: Data, _find_class: FindClass) -> Any:
        if WEAK in self.classes:
            return data
        return import_module("numpy").dtype(in_order(self.classes)[-1]).type(data)

    def near(self, constants: Constants) -> list[Data]:
        low, high = limits(in_order(strong(self.classes))[-1])
        return [one for one in constants.integers if low <= one <= high]

    def strategy(self, draws: Draws) -> Strategy:
        return values_of(in_order(strong(self.classes))[-1], draws)


def values_of(dtype: str, draws: Draws) -> Strategy:
    low, high = limits(dtype)
    small = st.integers(max(low, -1), min(high, draws.size))
    return draws.mostly(small, st.sampled_from([low, high, high - 1]) | st.integers(low, high))


@dataclass(frozen=True)
class DType(Type):
    """A dtype as a value, which is one of these."""

    dtypes: Names

    python = "np.dtype"
    is_short = True

    def __str__(self) -> str:
        return self.python

    def merged(self, other: "DType") -> "DType":
        return DType(self.dtypes | other.dtypes)

    def lean_type(self, spelling: Spelling) -> str:
        spelling.has_arrays = True
        return "Np.DType"

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return f"Np.{data}"

    def encode(self, value: Any, _leeway: Leeway = EXACT) -> Data:
        if str(value) not in self.dtypes:
            raise self.mismatch(value)
        return str(value)


# A bool, and a float, that may be Python's or NumPy's. The two differ under a few operators.
NP_BOOL: Basic = replace(BOOL, python="np.bool")
NP_FLOAT: Basic = replace(FLOAT, python="np.float64")
