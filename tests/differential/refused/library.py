"""What the standard library does that is not translated."""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass

GROUPS = defaultdict(list)  # refused: a defaultdict as a constant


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
