"""Drawn data is canonical, survives the trip through Python values, and reaches the edges."""

import enum
import math
from dataclasses import dataclass

import pytest

from extract import _types as t
from extract._types.base import to_data
from tests.differential.cases import pool


@dataclass(frozen=True)
class Tree:
    label: int
    children: tuple["Tree", ...]


Suit = enum.Enum("Suit", ["SPADES", "HEARTS"])

HERE = t.Origin("test_strategies.py", 1)
TREE = t.Record("Tree", HERE)
TREE.fields.update(label=t.INT, children=t.Sequence(TREE, "tuple"))
SUIT = t.Enum("Suit", HERE, ("SPADES", "HEARTS"))
TYPES = [
    *(t.INT, t.BOOL, t.FLOAT, t.NUMBER, t.FRACTION, t.STR, t.NONE, t.SCREEN, t.SPRITE),
    t.Bounded(-3, 200),
    t.Sequence(t.NEVER),
    t.Sequence(t.INT, "range"),
    t.Sequence(t.Optional(t.STR), "deque"),
    t.Tuple((t.Sequence(t.INT), t.BOOL), is_list=True),
    t.Set(t.Tuple((SUIT, t.INT)), frozen=True),
    t.Dict(t.STR, t.Set(t.INT)),
    t.Choice(("off", "on")),
    t.Union((SUIT, TREE, t.Tuple((t.Choice(("switch",)), t.INT)))),
]


def values_of(type_, count):
    classes = {"Tree": Tree, "Suit": Suit}
    return [type_.rebuild(data, lambda _, name: classes[name]) for data in pool(type_, count, 0)]


@pytest.mark.parametrize("type_", TYPES, ids=str)
def test_rebuilding_is_the_inverse_of_to_data(type_):
    assert pool(type_, 25, 0)
    assert [to_data(value, type_) for value in values_of(type_, 25)] == pool(type_, 25, 0)


def test_the_edges_are_drawn():
    integers, floats = values_of(t.INT, 200), values_of(t.FLOAT, 200)
    assert min(integers) < -(2**53) and max(integers) > 2**53 and {-1, 0, 1} <= set(integers)
    assert {"-0.0", "0.0", "inf", "-inf", "nan"} <= set(map(repr, floats))
    assert any(math.isfinite(x) and x % 1 == 0.5 for x in floats)
    assert any(not text.isascii() for text in values_of(t.STR, 50))
    grids = values_of(t.Sequence(t.Sequence(t.INT)), 50)
    assert [] in grids and any(len(set(map(len, grid))) > 1 for grid in grids)
    assert max(len(row) for grid in grids for row in grid) == 4
