"""NumPy's arrays of integers and booleans.

The data of one is `[dtype, shape, cells]`. The cells are in reading order: two hex digits each if
all fit in a signed byte, and otherwise a list.
"""

import array
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any, Final

from .base import Argument, Basic, Constants, Data, FindClass, Leeway, Type, ValueMismatch
from .draws import Draws, Strategy, st
from .dtypes import DTYPES, USUAL, Names, dtype_of, in_order, limits, values_of
from .expectations import Expectations
from .numbers import unboxed
from .rows import Rows, literal, picked
from .spelling import Spelling, integer, listed
from .tables import Tables

Ranks = frozenset[int]
RANKS: Final = frozenset({1, 2, 3})
# As `Np.bounded` in Lean.
_MOST_CELLS, _MOST_ROWS = 1 << 20, 1 << 16


def packed(cells: list[int]) -> tuple[int, int]:
    """The lane that they need, and the number that has them side by side."""
    size = 1 if all(-128 <= cell <= 127 for cell in cells) else 9
    lanes = b"".join(cell.to_bytes(size, "little", signed=True) for cell in cells)
    return 8 * size, int.from_bytes(lanes, "little")


def _data(dtype: str, shape: list[int], cells: list[int]) -> Data:
    with suppress(OverflowError):
        return [dtype, shape, array.array("b", cells).tobytes().hex()]
    return [dtype, shape, cells]


def _cells(data: Data) -> list[int]:
    held = data[2]
    return array.array("b", bytes.fromhex(held)).tolist() if isinstance(held, str) else held


def _rows(data: Data) -> tuple[int, list[int]]:
    """The lane, and each row as a number."""
    (lane, dense), shape = packed(_cells(data)), data[1]
    size = lane // 8 * (shape or [1])[-1]
    lanes = dense.to_bytes(size * math.prod(shape[:-1]), "little")
    starts = range(0, len(lanes), size or 1)
    return lane, [int.from_bytes(lanes[start : start + size], "little") for start in starts]


def _header(data: Data, lane: int) -> str:
    return f"Np.ofRows Np.{data[0]} [{', '.join(f'nat_lit {n}' for n in data[1])}] {literal(lane)}"


@dataclass(frozen=True)
class Array(Type):
    """An array with one of these numbers of axes, and one of these dtypes.

    In Lean all are one type, which carries both. Rank 0 means that it may be a scalar: `a[i]` is
    one if `a` has one axis. A *blank* one comes from `np.empty`, and may have cells never written.
    """

    ranks: Ranks = RANKS
    dtypes: Names = USUAL
    is_blank: bool = False

    python = "ndarray"
    case_name = "array"

    def __str__(self) -> str:
        known = [f"{min(self.ranks)}-D"] * (len(self.ranks) == 1)
        known += [*self.dtypes] * (len(self.dtypes) == 1)
        return f"ndarray[{', '.join(known)}]" if known else "ndarray"

    @property
    def is_mutable(self) -> bool:
        return True

    def merged(self, other: "Array") -> "Array":
        is_blank = self.is_blank or other.is_blank
        return Array(self.ranks | other.ranks, self.dtypes | other.dtypes, is_blank)

    def lean_type(self, spelling: Spelling) -> str:
        spelling.has_arrays = True
        return "NDArray"

    def term(self, data: Data, spelling: Spelling, _argument: Argument) -> str:
        spelling.has_arrays = True
        lane, rows = _rows(data)
        return f"{_header(data, lane)} ({listed([*map(literal, rows)], 'List.nil')})"

    def equality(self, expected: Any, tests: Expectations) -> str:
        """Of the shape and the cells, as by `np.array_equal`."""
        try:
            data = Array(self.ranks, frozenset(DTYPES)).encode(expected, Leeway.JSON)
        except ValueMismatch:
            return "false"
        return f"Np.equal x' {tests.spelling.argument(data, self)}"

    def encode(self, value: Any, leeway: Leeway) -> Data:
        if leeway and isinstance(value, list):
            with suppress(ValueError):
                value = import_module("numpy").array(value)
                if len(self.dtypes) == 1 and (value == value.astype(*self.dtypes)).all():
                    value = value.astype(*self.dtypes)
        if (dtype := dtype_of(value)) is None:
            raise self.mismatch(value)
        if dtype not in self.dtypes or value.ndim not in self.ranks:
            wanted = "of integers or booleans, with 1 to 3 axes" if self == ARRAY else str(self)
            found = f"one of {dtype}, with the shape {value.shape}"
            raise ValueMismatch("", f"expected an array {wanted}, found {found}")
        self._require_bounded(value.shape)
        return _data(dtype, list(value.shape), [*map(int, value.ravel().tolist())])

    def _require_bounded(self, shape: Any) -> None:
        if math.prod(n or 1 for n in shape) > _MOST_CELLS or math.prod(shape[:-1]) > _MOST_ROWS:
            most = f"{_MOST_CELLS:,} cells, in {_MOST_ROWS:,} rows"
            raise ValueMismatch("", f"an array may have {most}, and this has the shape {shape}")

    def validate(self, data: Data) -> Data:
        with suppress(TypeError, ValueError):
            dtype, shape, _ = data
            cells = list(_cells(data))
            is_shaped = len(shape) in self.ranks and all(type(n) is int and n >= 0 for n in shape)
            if dtype in self.dtypes and is_shaped and len(cells) == math.prod(shape):
                self._require_bounded(shape)
                low, high = limits(dtype)
                if all(type(cell) is int and low <= cell <= high for cell in cells):
                    return _data(dtype, list(shape), cells)
        raise self.mismatch(data)

    def rebuild(self, data: Data, _find_class: FindClass) -> Any:
        return import_module("numpy").array(_cells(data), data[0]).reshape(data[1]).copy()

    def code(self, data: Data, tables: Tables) -> int:
        """Most arrays of a run differ in few rows, so each distinct row is stored once."""
        (lane, rows), own = _rows(data), tables[self]
        if (key := (self, *rows)) not in (starts := tables[_ROW].choices):
            starts[key] = len(own.items)
            for row in rows:
                own.items.append(tables[_ROW].rows.number(row))
        return own.rows.number(own.choice(_header(data, lane)), starts[key], len(rows))

    def unpacker(self, name: str, tables: Tables) -> str:
        own = tables[self]
        headers = picked([f"({header})" for header in own.choices], "i")
        rows, items = tables[_ROW].rows or Rows([(0,)]), own.items or Rows([(0,)])
        listing = f"(Py.map (Np.upTo {{}}) fun k => {name}Item (Nat.add {{}} k))"
        return "\n".join([
            rows.definitions(f"{name}Cells", "Nat", str),
            items.definitions(f"{name}Item", "Nat", f"{name}Cells {{}}".format),
            f"noncomputable def {name}Kind (i : Nat) : List Nat → NDArray :=\n  {headers}",
            own.rows.definitions(
                name, "NDArray", lambda kind, at, n: f"{name}Kind {kind} {listing.format(n, at)}"
            ),
        ])  # fmt: skip

    def near(self, _constants: Constants) -> list[Data]:
        return [_data(in_order(self.dtypes)[-1], [1] * max(self.ranks & {2} or self.ranks), [0])]

    def varied(self, data: Data, numbers: Sequence[int], chance: Random) -> Data:
        """With a cell, a run of cells or all cells set alike; or seldom with another shape."""
        (dtype, shape, _), cells, roll = data, list(_cells(data)), chance.random()
        low, high = limits(dtype)
        near = chance.choice(cells or [0]) + chance.choice((0, 0, 1, -1))
        value = min(max(chance.choice((near, near, 0, *chance.choices(numbers or [1]))), low), high)
        if roll < 0.1 or not cells:
            shape, axis = list(shape), chance.randrange(len(shape))
            shape[axis] = max(shape[axis] + chance.choice((1, -1)), 0)
            cells = (cells + [value] * math.prod(shape))[: math.prod(shape)]
        elif roll < 0.13 and len(self.dtypes) > 1:
            low, high = limits(dtype := chance.choice(in_order(self.dtypes)))
            cells = [min(max(cell, low), high) for cell in cells]
        else:
            count = 1 if roll < 0.75 else chance.choice((2, shape[-1], len(cells)))
            first = chance.randint(0, max(len(cells) - count, 0))
            cells[first : first + count] = [value] * min(count, len(cells))
        return _data(dtype, shape, cells)

    def strategy(self, draws: Draws) -> Strategy:
        """Where the type leaves them open, it is a matrix, and mostly of int64."""
        side = draws.mostly(st.integers(2, max(draws.size, 2)), st.integers(0, 1))
        shape = st.tuples(*[side] * max(self.ranks & {2} or self.ranks))
        dtypes = in_order(self.dtypes)[::-1]
        dtype = st.just(dtypes[0]) | st.sampled_from(dtypes)
        return st.tuples(dtype, shape).flatmap(
            lambda kind: _filled(kind[0], list(kind[1]), values_of(kind[0], draws))
        )

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        """A sample, with a few cells set to other values of the samples."""

        def changed(sample: Data, changes: dict[int, int]) -> Data:
            cells, (low, high) = list(_cells(sample)), limits(sample[0])
            for position, value in changes.items() if cells else ():
                cells[position % len(cells)] = min(max(value, low), high)
            return _data(sample[0], sample[1], cells)

        seen = sorted({cell for sample in samples for cell in _cells(sample)} | {0})
        most = max(math.prod(sample[1]) for sample in samples)
        changes = st.dictionaries(st.integers(0, most), st.sampled_from(seen), max_size=draws.size)
        return st.builds(changed, draws.one_of(samples), changes)


def _filled(dtype: str, shape: list[int], value: Strategy) -> Strategy:
    count = math.prod(shape)
    small = st.integers(0, min(3, limits(dtype)[1]))
    lists = (st.lists(one, min_size=count, max_size=count) for one in (small, value))
    return st.one_of(*lists).map(lambda cells: _data(dtype, shape, cells))


@dataclass(frozen=True)
class Piece(Basic):
    """A value of the array runtime that is never data, such as one item of a key."""

    def lean_type(self, spelling: Spelling) -> str:
        spelling.has_arrays = True
        return self.lean


class _Slice(Piece):
    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        ends = ("none" if end is None else f"(some ({integer(end)}))" for end in data)
        return f"Np.slice {' '.join(ends)}"

    def encode(self, value: Any, _leeway: Leeway) -> Data:
        if type(value) is not slice:
            raise self.mismatch(value)
        return self.validate([*map(unboxed, (value.start, value.stop, value.step))])

    def validate(self, data: Data) -> Data:
        if type(data) is not list or len(data) != 3 or {*map(type, data)} - {int, type(None)}:
            raise self.mismatch(data)
        return data

    def rebuild(self, data: Data, _find_class: FindClass) -> Any:
        return slice(*data)

    def strategy(self, draws: Draws) -> Strategy:
        return draws.product(*[st.none() | st.integers(-draws.size, draws.size)] * 3)


ARRAY: Final = Array()
# Its table has the distinct rows of all arrays.
_ROW = Basic("row", "Nat")
SLICE: Basic = _Slice("slice", "Np.Slice")
ELLIPSIS: Final = Basic("ellipsis", "Unit")
