"""Comprehensions, generator arguments and the builtins that consume them."""

import itertools
from functools import reduce


def squares(xs: list[int]) -> list[int]:
    return [x * x for x in xs if x % 2 == 0]


def two_filters(xs: list[int]) -> list[int]:
    return [12 // x for x in xs if x != 0 if 12 % x == 0]


def flatten(rows: list[list[int]]) -> list[int]:
    return [x for row in rows for x in row]


def dependent_loops(n: int) -> list[tuple[int, int]]:
    return [(i, j) for i in range(n % 5) if i != 2 for j in range(i) if (i + j) % 2]


def nested_comprehension(rows: list[list[int]]) -> list[list[int]]:
    return [[x + y for x in row] for y, row in enumerate(rows)]


def comprehension_keeps_outer_name(xs: list[int], x: int) -> tuple[list[int], int]:
    ys = [x + 1 for x in xs]
    return ys, x


def comprehension_over_its_own_name(x: list[int]) -> list[int]:
    return [x * 2 for x in x]


def failing_element(xs: list[int]) -> list[int]:
    return [100 // x for x in xs]


def numbered(xs: list[str], start: int) -> list[tuple[int, str]]:
    return list(enumerate(xs, start))


def numbered_by_keyword(xs: list[int]) -> int:
    return sum(i * x for i, x in enumerate(xs, start=1))


def dot(xs: list[int], ys: list[int]) -> int:
    return sum(x * y for x, y in zip(xs, ys))


def zip_three(xs: list[int], s: str, ps: list[bool]) -> list[tuple[int, str, bool]]:
    return list(zip(xs, s, ps))


def zip_strictly(xs: list[int], ys: list[int]) -> list[int]:
    return [x - y for x, y in zip(xs, ys, strict=True)]


def zip_strictly_but_leave_early(xs: list[int], ys: list[int]) -> bool:
    return any(x <= y for x, y in zip(xs, ys, strict=True))


def differences(xs: list[int]) -> list[int]:
    return [b - a for a, b in zip(xs, xs[1:])]


def transpose(rows: list[list[int]]) -> list[list[int]]:
    return [list(column) for column in zip(*rows)]


def turn_clockwise(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows[::-1])]


def unzip(points: list[tuple[int, int]]) -> tuple[int, int]:
    xs, ys = zip(*points)
    return min(xs), max(ys)


def backwards(xs: list[int]) -> list[tuple[int, int]]:
    return list(enumerate(reversed(xs))) + list(reversed(list(enumerate(xs))))


def ascending(xs: list[int]) -> list[int]:
    return sorted(xs)


def descending(xs: list[str]) -> list[str]:
    return sorted(xs, reverse=True)


def stable_by_key(xs: list[int]) -> list[int]:
    return sorted(xs, key=lambda x: x % 2)


def stable_in_reverse(xs: list[int], flip: bool) -> list[int]:
    return sorted(xs, key=lambda x: x % 2, reverse=flip)


def by_two_keys(words: list[str]) -> list[str]:
    return sorted(words, key=lambda w: (-len(w), w))


def by_builtin_key(words: list[str]) -> list[str]:
    return sorted(words, key=len)


def by_failing_key(xs: list[int]) -> list[int]:
    return sorted(xs, key=lambda x: 6 // x)


def sorted_pairs(ps: list[tuple[int, bool]]) -> list[tuple[int, bool]]:
    return sorted(ps)


def sorted_rows(rows: list[list[int]]) -> list[list[int]]:
    return sorted(rows)


def spread(xs: list[int]) -> int:
    return max(xs) - min(xs)


def first_extreme_wins(xs: list[int]) -> tuple[int, int]:
    return min(xs, key=lambda x: x % 2), max(xs, key=lambda x: x % 2)


def first_argument_wins(a: int, b: int) -> tuple[int, int]:
    return min(a, b, key=lambda x: x % 2), max(a, -a, key=abs)


def extreme_with_default(xs: list[int]) -> tuple[int, int | None]:
    return max((x for x in xs if x < 3), default=-1), min(xs, default=None)


def key_runs_on_a_single_item(x: int) -> int:
    return max([x], key=lambda v: 1 // v)


def index_of_largest(xs: list[int]) -> int:
    return max(range(len(xs)), key=lambda i: xs[i])


def sums(xs: list[int]) -> tuple[int, int, int]:
    return sum(xs), sum(xs, 10), sum(x > 0 for x in xs)


def sum_of_lists(rows: list[list[int]]) -> list[int]:
    return sum(rows, [])


def any_and_all(xs: list[int]) -> tuple[bool, bool, bool, bool]:
    return any(xs), all(xs), any(x < 0 for x in xs), all(x < 3 for x in xs)


def any_stops_before_failure(xs: list[int]) -> bool:
    return any(6 // x > 0 for x in xs + [0])


def all_stops_before_failure(xs: list[int]) -> bool:
    return all(xs[i] <= xs[i + 1] for i in range(len(xs)))


def any_of_list_does_not_stop(xs: list[int]) -> bool:
    return any([6 // x > 0 for x in xs])


def any_over_two_loops(rows: list[list[int]]) -> bool:
    return any(row[i] > 0 for row in rows for i in range(2))


def membership_stops_before_failure(xs: list[int]) -> bool:
    return 0 in (1 // x for x in xs)


def first_match(xs: list[int]) -> int:
    return next(x for x in xs if x > 1)


def first_match_or_none(xs: list[int]) -> int | None:
    return next((i for i, x in enumerate(xs) if x < 0), None)


def next_stops_before_failure(xs: list[int]) -> int:
    return next((6 // x for x in xs + [0] if 6 % x == 0), -1)


def first_item(xs: list[int]) -> int:
    return next(iter(xs), 9)


def mapped(xs: list[int]) -> tuple[list[int], list[str]]:
    return list(map(abs, xs)), list(map(str, xs))


def filtered(xs: list[int]) -> tuple[list[int], list[int]]:
    return list(filter(lambda x: x > 0, xs)), list(filter(None, xs))


def map_is_lazy(xs: list[int]) -> bool:
    return any(map(lambda x: 6 // x, xs))


def zip_is_lazy(xs: list[int]) -> list[tuple[int, int]]:
    return list(zip(range(1), (6 // x for x in xs)))


def loop_over_generator_is_lazy(xs: list[int]) -> int:
    for y in (6 // x for x in xs):
        if y > 0:
            return y
    return -1


def widest(rows: list[str]) -> int:
    return max(map(len, rows), default=0)


def grid_points(w: int, h: int) -> list[tuple[int, int]]:
    return list(itertools.product(range(w % 3), range(h % 4)))


def neighbouring_pairs(xs: list[int]) -> list[tuple[int, int]]:
    return list(itertools.pairwise(xs))


def closest_pair(xs: list[int]) -> int:
    return min(abs(a - b) for a, b in itertools.combinations(xs, 2))


def folded(xs: list[int]) -> int:
    return reduce(lambda total, x: total * 2 - x, xs, 1)


def iterator_is_always_true(xs: list[int]) -> bool:
    return bool(reversed(xs))
