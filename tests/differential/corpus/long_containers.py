"""Containers that are long enough for the runtime to merge, to hash, or to sort before it inserts."""

import math
from typing import NamedTuple

TABLE = {(n % 5 - 2, n // 5): n for n in range(30)}


def _scattered(seed: int, count: int, spread: int) -> list[int]:
    return [(seed % 97 + 37 * n * n) % spread - 7 for n in range(count)]


def merged_sort(seed: int, count: int) -> list[int]:
    return sorted(_scattered(seed, 5 + count % 16, 23))


def ties_keep_their_order(seed: int, descending: bool) -> list[int]:
    return sorted(_scattered(seed, 19, 101), key=lambda n: n % 3, reverse=descending)


def set_out_of_order(seed: int) -> set[int]:
    return set(_scattered(seed, 42, 53))


def dict_with_or_without_repeats(repeats: bool) -> dict[int, int]:
    return {256 * (n % 25 if repeats else n) % 1000: n for n in range(26)}


def keys_of_one_bucket(key: int) -> list[bool]:
    keys = [n * 256 for n in range(-2, 3)] + [key]
    return [probe in keys for probe in (key, key + 256, -256, 255, -1, 768)]


def constant_table(x: int, y: int) -> tuple[bool, int | None, int]:
    cell = (x % 6 - 2, y % 6)
    return cell in TABLE, TABLE.get((y, x)), TABLE[cell]


def carried_unchanged(xs: list[int]) -> tuple[int, list[int]]:
    best, records = 0, [0]
    for x in xs:
        if x > best + len(records):
            best = x
        elif x < 0:
            records.append(best)
    return best, records


def whole_quotients(a: int, b: int) -> tuple[int, int, int, int]:
    return round(a / b), math.floor(a / b), math.ceil(a / b), int(a / b)


def halves_round_to_even(a: int) -> list[int]:
    return [round((a % 50 + n) / 2) + math.ceil(n / 3) for n in range(4)]


def far_indices(index: int, far: bool) -> int:
    xs = list(range(260))
    xs[255 + index % 7 + 10**9 * (far and index % 2)] = -1
    return xs[257] + xs[-259]


class _Spot(NamedTuple):
    name: str
    number: int


def records_by_their_hash(numbers: list[int]) -> list[bool]:
    spots = {_Spot("ab"[n % 2], n % 300) for n in numbers}
    return [_Spot("a", n) in spots for n in [*numbers, 256]]
