from dataclasses import dataclass

import numpy
import pytest

from extract import Key, Sprite
from extract._check.differences import differences, shown
from extract._runner.values import Size, by_fields, size_of, snapshot


@dataclass(frozen=True)
class Box:
    inside: object


class Loose:
    def __init__(self, **attributes):
        vars(self).update(attributes)


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        (1, 1, []),
        ((Box(1), Box(2)), (Box(1), Box(3)), [("inside[1].inside", "2", "3")]),
        ((1, 2), (1, 3), [("inside", "(1, 2)", "(1, 3)")]),
        ([1], (1,), [("inside", "[1]", "(1,)")]),
        (Key.UP, Key.DOWN, [("inside", "Key.UP", "Key.DOWN")]),
        ({1, 2}, {2, 3}, [("inside (not shared)", "{1}", "{3}")]),
        ({"a": 1}, {}, [("inside['a']", "1", "(absent)")]),
        (Loose(a=1), Loose(), [("inside.a", "1", "(absent)")]),
        (Sprite.parse("1234"), Sprite.parse("12.4"), [("inside.rows()[0][2]", "3", "-1")]),
        (numpy.eye(30, dtype=int), numpy.diag([1] * 29 + [7]), [("inside[29, 29]", "1", "7")]),
        (
            numpy.eye(2, dtype=int),
            numpy.arange(1),
            [("inside", "array([[1, 0], [0, 1]])", "array([0])")],
        ),
    ],
)
def test_the_smallest_parts_that_differ_are_named(left, right, expected):
    assert [(d.field, d.left, d.right) for d in differences(Box(left), Box(right))] == expected


def test_a_long_list_of_differences_is_cut_and_says_so():
    found = differences(list(range(99)), list(range(1, 100)))
    assert (len(found), found[-1].field) == (13, "(and more)")


def test_a_set_is_shown_in_one_order_at_any_depth():
    box = Box({"guests": frozenset("dbca"), "doors": (1,)})
    assert shown([box]) == "[Box(inside={'guests': {'a', 'b', 'c', 'd'}, 'doors': (1,)})]"


@pytest.mark.parametrize("key_of", [snapshot, by_fields])
def test_a_key_outlasts_a_change_to_its_value(key_of):
    grid = numpy.zeros((2, 3), int)
    box = Box({"grid": grid, "rows": [bytearray(1)], "one": numpy.array(1)})
    before = key_of(box)
    assert (key_of(box), size_of(box)) == (before, Size(values=11))
    grid[1, 2] = 1
    assert hash(key_of(box)) != hash(before)
