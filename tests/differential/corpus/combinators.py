import heapq
import operator
from functools import cache
from itertools import accumulate, batched, chain, cycle, groupby, islice, product, tee, zip_longest
from typing import NamedTuple


def runs(items: list[bool]):
    return [(key, len(list(group))) for key, group in groupby(items)]


def runs_by_key(items: list[int]):
    return {key: list(group) for key, group in groupby(items, key=lambda n: n % 2)}


def groups_read_too_late(items: list[bool]):
    return [list(group) for _, group in list(groupby(items))]


def first_run(items: list[bool]):
    _, group = next(groupby(items))
    return next(group), list(group)


def round_and_round(items: list[int], text: str):
    return list(islice(cycle(items), 7)), list(zip(text, cycle(items)))


def longest(items: list[int], text: str, rows: list[list[int]]):
    return list(zip_longest(items, text)), list(zip_longest(*rows, fillvalue=0))


def in_pairs(items: list[int]):
    one = iter(items)
    return list(zip_longest(one, one, fillvalue=-1))


def two_readers(items: list[int]):
    first, second = tee(x + 1 for x in items)
    next(second, None)
    return list(zip(first, second))


def batches(items: list[int], size: int):
    return list(batched(items, size % 4))


def products(rows: list[list[int]], times: int):
    return list(product("ab", repeat=times % 5 - 1)), list(product(*rows[:2]))


def running(items: list[int], first: int | None):
    return list(accumulate(items, max)), list(accumulate(items, operator.sub, initial=first))


def spread_out(rows: list[list[int]]):
    seen = {7}
    seen.update(*rows)
    return list(chain(*rows)), set().union(*rows), seen.difference(*rows[1:]), max(*seen, 0, 1)


def common_to_all(parts: list[set[int]]):
    return set.intersection(*parts), set.union({1}, *parts)


def merged(a: list[int], b: list[int], rows: list[list[int]], down: bool):
    return list(heapq.merge(a, b)), list(heapq.merge(*rows, key=lambda n: n % 3, reverse=down))


def getters(pairs: list[tuple[int, str]]):
    return sorted(pairs, key=operator.itemgetter(1)), list(map(operator.itemgetter(1, 0), pairs))


class Piece(NamedTuple):
    rank: int
    name: str


def by_attribute(pieces: list[Piece]):
    return sorted(pieces, key=operator.attrgetter("name", "rank"))


def until_a_sentinel(items: list[int]):
    return list(iter(items.pop, 0))


def position_between(items: list[bool], start: int, stop: int):
    return items.index(True, start % 9 - 4), items.index(False, -3, stop % 9)


def defined_in_branches(n: int):
    if n > 2:

        def change(x):
            return x + n

    elif n > 0:

        def change(x):
            return x * n

    n += 1
    return change(3)


def recursion_inside_a_branch(n: int):
    total = 0
    if 0 < n < 9:

        def down(k):
            return k + down(k - 1) if k else 0

        total = down(n)
    return total


def cached_with_steady_variables(text: str, flag: bool):
    @cache
    def count(at, odd):
        return 0 if at >= len(text) else odd + count(at + 1, not odd)

    return count(0, flag)
