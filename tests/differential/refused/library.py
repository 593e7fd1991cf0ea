"""What the standard library does that is not translated."""

import heapq
import random
import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass

GROUPS = defaultdict(list)  # refused: a defaultdict as a constant
DICE = random.Random(0)  # refused: a Random as a constant


def any_reader_changes_it() -> int:
    return len(GROUPS)


def factory_with_a_variable(n: int) -> int:
    return defaultdict(lambda: n)[0]  # refused: factory reads a variable


@dataclass(frozen=True)
class Tally:
    counts: dict[str, int]


def counter_in_a_plain_field(text: str) -> int:
    return Tally(Counter(text)).counts["a"]  # refused: Counter[str], where dict[str, int]


def counter_or_dict_compared(text: str) -> bool:
    one = Counter(text) if text else {"a": 0}
    return [one] == [Counter()]  # refused: cannot be compared


def told_at_the_call(n: int) -> None:
    heapq.heappush([{1: 2}], {n: n})  # refused: have no order


def change_told_at_the_call(heap: list[int]) -> None:
    heapq.heappush(heap, 1)  # refused: changes an argument


def any_draw_changes_it() -> int:
    return DICE.randint(1, 6)


def no_seed() -> float:
    return random.Random().random()  # refused: makes a choice


def draw_changes_an_argument(dice: random.Random) -> int:
    return dice.randint(1, 6)  # refused: changes an argument


def equal_generators(seed: int) -> bool:
    return random.Random(seed) == random.Random(seed)  # refused: equal only to itself


def choice_from_a_set(cells: set[int]) -> int:
    return random.Random(0).choice(list(cells))  # refused: order of a set


def bounded(items: list[int]) -> int:
    return len(deque(items, len(items)))  # refused: `maxlen`


def computed_pattern(text: str) -> list[str]:
    return re.findall(text, text)  # refused: a pattern that is computed


def broken_pattern(text: str) -> list[str]:
    return re.findall("(", text)  # refused: not valid


def empty_rounds(text: str) -> list[str]:
    return re.findall("(a*)+", text)  # refused: can be empty


def possessive(text: str) -> list[str]:
    return re.findall("a*+", text)  # refused: a part of this pattern


def broken_replacement(text: str) -> str:
    return re.sub("a", r"\1", text)  # refused: not valid


def too_few_values(n: int) -> str:
    return "%d %d" % n  # refused: has 2 fields


def numbered_and_not(n: int) -> str:
    return "{} {0}".format(n)  # refused: only some


def extended_by_itself(items: list[int]) -> None:
    ring = deque(items)
    ring.extendleft(ring)  # refused: while an iterator or a loop is reading it
