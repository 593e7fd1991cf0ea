"""Python values as data: one form for each value, and nothing else gets in."""

from fractions import Fraction

import numpy as np
import pytest

from extract import Sprite
from extract import _types as t
from extract._types.base import ValueMismatch, to_data

PAIR = t.Tuple((t.INT, t.STR))


@pytest.mark.parametrize(
    ("value", "type_", "data"),
    [
        ({(2, "a"), (-1, "b")}, t.Set(PAIR), [[-1, "b"], [2, "a"]]),
        ({"b": None, "a": 1}, t.Dict(t.STR, t.Optional(t.INT)), [["b", None], ["a", [1]]]),
        (-0.0, t.FLOAT, "-0x0.0p+0"),
        (Fraction(2, -4), t.NUMBER, [-1, 2]),
        (np.int8(3), t.Bounded(0, 3), 3),
        (True, t.Union((t.BOOL, t.INT)), [0, True]),
        (Sprite.parse("1. .f"), t.SPRITE, [2, 2, "1..f"]),
    ],
)
def test_data_is_canonical(value, type_, data):
    assert to_data(value, type_) == data == type_.validate(data)


@pytest.mark.parametrize(
    ("value", "type_", "message"),
    [
        (True, t.INT, "expected int, found bool"),
        (1, t.FLOAT, "expected float, found int"),
        ([1], t.Sequence(t.INT, "tuple"), "found list"),
        ([(1, "a"), (2, 3)], t.Sequence(PAIR), r"\[1\]\[1\]: expected str"),
        (4, t.Bounded(0, 3), "Between"),
        ("c", t.Choice(("a", "b")), "Literal"),
    ],
)
def test_a_value_of_another_type_is_named_by_its_path(value, type_, message):
    with pytest.raises(ValueMismatch, match=message):
        to_data(value, type_)


@pytest.mark.parametrize(
    ("data", "type_"),
    [
        ("1 := sorry", t.INT),
        ("0x1p+99999", t.FLOAT),
        ([1, 0], t.FRACTION),
        ([1, 1], t.Set(t.INT)),
        ([[1, 2], [1, 3]], t.Dict(t.INT, t.INT)),
        ([2, 1], t.Union((t.INT, t.STR))),
        ([2, 1, "0"], t.SCREEN),
        ([1, 1, "."], t.SCREEN),
    ],
)
def test_stored_data_is_checked(data, type_):
    with pytest.raises(ValueMismatch):
        type_.validate(data)
