"""`copied` gives what `copy.deepcopy` does."""

import pickle
import random
from collections import Counter, defaultdict, deque, namedtuple
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pytest

from extract import Screen
from extract._runner.copies import copied
from extract._runner.values import by_fields, contents, is_settled

Pair = namedtuple("Pair", "left right")
Side = Enum("Side", "LEFT RIGHT")


class Plain:
    def __init__(self, held):
        self.held = held

    def method(self):
        return self.held


@dataclass(slots=True)
class Slotted:
    held: object


class Both(Slotted):
    pass


@dataclass(frozen=True)
class Frozen:
    held: object


class Items(list):
    pass


WRAPPERS = [
    *(Plain, Slotted, Both, Frozen, lambda x: Pair(x, 1)),
    *(lambda x: [x, 2], lambda x: (x, "a"), lambda x: {(1, 2): x}, lambda x: deque([x], 3)),
    *(lambda x: defaultdict(list, a=x), lambda x: Items([x])),
]


def world(chance):
    made = [[], {}, {1, 2}, Side.LEFT, Counter("aab"), np.eye(2, dtype="int8"), random.Random(1)]
    made += [Screen.blank(2, 2, 1), 0.5, None]
    for _ in range(25):
        made.append(chance.choice(WRAPPERS)(chance.choice(made)))
    return made


def changeable(value, found):
    if id(value) not in found and not is_settled(value):
        found |= {} if isinstance(value, tuple) else {id(value): value}
        for part in () if isinstance(value, np.ndarray) else contents(value) or ():
            changeable(part, found)
    return found


@pytest.mark.parametrize("seed", range(20))
def test_a_copy_is_equal_and_shares_only_within_itself(seed):
    original = world(random.Random(seed))
    ours, theirs = copied(original), deepcopy(original)
    assert by_fields(ours) == by_fields(theirs)
    assert list(map(type, ours)) == list(map(type, theirs))
    assert len(changeable(ours, {})) == len(changeable(theirs, {}))
    assert not changeable(ours, {}).keys() & changeable(original, {}).keys()


def test_circles_keys_and_methods_lead_to_the_copy():
    node = Plain(None)
    node.held = (node, {node: 1}, {node}, frozenset([node]), node.method)
    twin = copied(node.held)
    assert twin[0] is not node and twin[0].held is twin and twin[4].__self__ is twin[0]
    assert [next(iter(one)) for one in twin[1:4]] == [twin[0]] * 3


def test_a_class_keeps_its_own_way_of_being_copied():
    class Shared(Plain):
        def __deepcopy__(self, _):
            return self

    class Forgetful(Plain):
        def __getstate__(self):
            return {"held": None}

    shared, forgetful = copied(both := [Shared([]), Forgetful([])])
    assert shared is both[0] and forgetful.held is None


def test_an_array_keeps_its_order_and_its_objects_are_copied():
    columns, boxes = np.ones((2, 3), order="F"), np.empty(1, object)
    boxes[0] = []
    twins = copied([columns, boxes])
    assert pickle.dumps(twins[0]) == pickle.dumps(columns) and twins[1][0] is not boxes[0]
