from dataclasses import dataclass

import pytest

from extract import Key, Sprite
from extract._check.differences import differences


@dataclass(frozen=True)
class Box:
    inside: object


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
        (Sprite.parse("1234"), Sprite.parse("12.4"), [("inside.rows()[0][2]", "3", "-1")]),
    ],
)
def test_the_smallest_parts_that_differ_are_named(left, right, expected):
    assert [(d.field, d.left, d.right) for d in differences(Box(left), Box(right))] == expected


def test_a_long_list_of_differences_is_cut_and_says_so():
    found = differences(list(range(99)), list(range(1, 100)))
    assert (len(found), found[-1].field) == (13, "(and more)")
