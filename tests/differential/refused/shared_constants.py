"""Module constants that are changed under another name, and names that are bound too late."""

import heapq
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar


HEAP = [3, 1, 2]
heapq.heapify(HEAP)  # refused: changes `HEAP`

INNER = [0]
_OUTER = [INNER]
_OUTER[0].append(1)  # refused: changes `INNER`

EXTENDED = [0]
_OTHER = EXTENDED
_OTHER += [1]  # refused: changes `EXTENDED`

FIRST = _SECOND = [0]
_SECOND.append(1)  # refused: changes `FIRST`

QUEUE = deque([1, 2])
deque.rotate(QUEUE, 1)  # refused: `QUEUE`

EARLY = max(1, 2)  # refused: `max` is first the builtin
max = lambda a, b: a

if TYPE_CHECKING:
    abs = lambda n: 0

SIZE = 1


@dataclass(frozen=True)
class Sized:
    SIZE: ClassVar[int] = 2

    def size(self, size: int = SIZE) -> int:  # refused: a default that reads the class's own `SIZE`
        return size


def by_a_library() -> int:
    return HEAP[0]


def through_a_holder() -> int:
    return len(INNER)


def through_an_augmented_alias() -> int:
    return len(EXTENDED)


def through_a_chained_name() -> int:
    return len(FIRST)


def builtin_replaced_later() -> int:
    return EARLY


def defined_only_for_type_checkers() -> int:
    return abs(-1)


def default_from_the_class() -> int:
    return Sized().size()


def rotated() -> int:
    return QUEUE[0]


_BY_DEFAULT = [0]
_PASSED_ON = [0]


def _grow(items=_BY_DEFAULT):
    items.append(1)  # refused: this changes
    return len(items)


_SIZE = _grow(_PASSED_ON) + _grow()


def changed_by_a_function() -> list[int]:
    return _BY_DEFAULT + _PASSED_ON
