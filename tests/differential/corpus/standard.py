"""`heapq`, `bisect`, `operator` and `itertools`."""

import bisect
import heapq
import itertools
import operator
from functools import reduce


def heap_after_pushes(xs: list[int]) -> list[int]:
    heap = []
    for x in xs:
        heapq.heappush(heap, x)
    return heap


def heap_after_each_pop(xs: list[int]) -> list[list[int]]:
    heap = [*xs[:4], 3, 1, 3, 0, 2]
    heapq.heapify(heap)
    seen = [list(heap)]
    while heap:
        seen.append([heapq.heappop(heap), *heap])
    return seen


def a_list_that_is_no_heap(xs: list[int], x: int) -> tuple[int, int, list[int]]:
    return heapq.heappushpop(xs, x), heapq.heapreplace(xs, x), xs


def pop_of_an_empty_heap(xs: list[int]) -> int:
    return heapq.heappop(xs)


def cheapest_paths(costs: list[int]) -> dict[int, list[int]]:
    queue, paths = [(0, 0, [0])], {}
    while queue:
        cost, at, path = heapq.heappop(queue)
        if at in paths or at >= len(costs[:4]):
            continue
        paths[at] = path
        for step in (1, 2):
            heapq.heappush(queue, (cost + abs(costs[at]) * step, at + step, [*path, at + step]))
    return paths


def largest_and_smallest(n: int, xs: list[int]) -> tuple[list[int], list[int]]:
    return heapq.nlargest(n % 5 - 1, xs, key=lambda x: x % 3), heapq.nsmallest(n % 5 - 1, set(xs))


def insertion_points(xs: list[int], x: int) -> tuple[int, int, int]:
    ys = sorted([*xs, x, x])
    return bisect.bisect_left(ys, x), bisect.bisect(ys, x), bisect.bisect_right(xs, x, key=abs)


def insertion_point_between(xs: list[int], x: int, lo: int, hi: int) -> int:
    return bisect.bisect_left(xs, x, lo % 4 - 1, hi=hi % 7 - 2)


def inserted_in_order(xs: list[int]) -> tuple[list[int], list[int]]:
    left, right = [], []
    for x in xs:
        bisect.insort_left(left, x, key=lambda y: y % 3)
        bisect.insort(right, x, key=lambda y: y % 3)
    return left, right


def counted_until(n: int) -> int:
    for i in itertools.count(2, 3):
        if i * i > n % 200:
            return i
    return -1


def slices(xs: list[int], a: int, b: int) -> tuple[list[int], list[int], list[int]]:
    ys = [*xs[:3], 1, 2, 3]
    return (
        list(itertools.islice(ys, a % 5)),
        list(itertools.islice(ys, a % 5, None)),
        list(itertools.islice(itertools.count(), a % 5, b % 8 - 1, 2)),
    )


def what_a_slice_leaves(a: int, b: int) -> tuple[list[int], list[int]]:
    items = iter([1, 2, 3, 4, 5, 6])
    return list(itertools.islice(items, a % 4, b % 6, 2)), list(items)


def taken_and_dropped(xs: list[int]) -> list[list[int]]:
    return [
        list(itertools.takewhile(lambda x: x % 3, xs)),
        list(itertools.dropwhile(lambda x: x % 3, xs)),
        list(itertools.filterfalse(lambda x: x % 3, xs)),
        list(itertools.compress(xs, xs[1:])),
    ]


def repeated(x: int, n: int) -> tuple[list[int], list[int]]:
    endless = itertools.repeat(x)
    return list(itertools.repeat(x, n % 4 - 1)), list(itertools.islice(endless, 2))


def permuted(xs: list[int], r: int) -> list[tuple[int, ...]]:
    return [*itertools.permutations(xs[:3]), *itertools.permutations([*xs[:2], 7], r % 6 - 1)]


def pairs_in_both_orders(text: str) -> list[str]:
    return [b + a for a, b in itertools.permutations(text[:3], 2)]


def with_replacement(xs: list[int], r: int) -> list[tuple[int, ...]]:
    return list(itertools.combinations_with_replacement(xs[:3], r % 5 - 1))


def operators(xs: list[int]) -> tuple[int, int, list[bool], list[int]]:
    pairs = list(zip(xs, xs[1:]))
    return (
        reduce(operator.sub, xs, 0),
        reduce(operator.or_, xs, 0),
        list(map(operator.le, xs, xs[1:])),
        list(itertools.starmap(operator.floordiv, pairs)),
    )


def zipped_with_an_endless_one(xs: list[int]) -> tuple[list[tuple[int, int, int]], list[int]]:
    numbered = list(zip(xs, itertools.count(1), xs[1:]))
    return numbered, list(map(operator.mul, xs, itertools.repeat(2)))


def zip_asks_in_order(xs: list[int], ys: list[int]) -> tuple[list[tuple[int, int]], list[int]]:
    asked = []

    def noted():
        for y in ys:
            asked.append(y)
            yield 6 // y

    return list(zip(xs, noted())), asked
