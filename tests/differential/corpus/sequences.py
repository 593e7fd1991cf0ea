"""Lists and tuples: indices, slices, operators and unpacking."""


def item(xs: list[int], i: int) -> int:
    return xs[i]


def ends(xs: list[int]) -> tuple[int, int]:
    return xs[0], xs[-1]


def second_last(xs: tuple[int, ...]) -> int:
    return xs[-2]


def cell(grid: list[list[int]], x: int, y: int) -> int:
    return grid[y][x]


def wrapped_item(xs: list[str], i: int) -> str:
    return xs[i % len(xs)]


def between(xs: list[int], i: int, j: int) -> list[int]:
    return xs[i:j]


def split_at(xs: list[int], i: int) -> tuple[list[int], list[int]]:
    return xs[:i], xs[i:]


def last_few(xs: list[int], n: int) -> list[int]:
    return xs[-n:]


def constant_slices(xs: list[int]) -> list[list[int]]:
    return [xs[1:], xs[:-1], xs[::2], xs[1::2], xs[::-1], xs[-2::-2], xs[:0:-1], xs[:]]


def stepped(xs: list[int], i: int, j: int, step: int) -> list[int]:
    return xs[i:j:step]


def every(xs: list[int], step: int) -> list[int]:
    return xs[::step]


def backwards_between(xs: list[int], i: int, j: int) -> list[int]:
    return xs[i:j:-1]


def optional_bounds(xs: list[int], i: int | None, j: int | None) -> list[int]:
    return xs[i:j]


def rotate(xs: tuple[int, ...], k: int) -> tuple[int, ...]:
    k %= len(xs)
    return xs[k:] + xs[:k]


def replace_item(xs: tuple[int, ...], i: int, value: int) -> tuple[int, ...]:
    return xs[:i] + (value,) + xs[i + 1 :]


def concatenate(xs: list[int], ys: list[int]) -> list[int]:
    return xs + [0] + ys


def repeat(xs: list[int], n: int) -> list[int]:
    return xs * max(-2, min(n, 3))


def repeat_on_the_left(n: int) -> tuple[int, ...]:
    return (n % 4) * (1, 2)


def starred_display(xs: list[int], ys: tuple[int, ...]) -> list[int]:
    return [*xs, 1, *ys, *range(2)]


def starred_tuple(xs: tuple[int, ...], x: int) -> tuple[int, ...]:
    return (x, *xs)


def membership(xs: list[int], x: int) -> tuple[bool, bool]:
    return x in xs, x + 1 not in xs


def membership_in_literal(x: int, y: int) -> bool:
    return x in (1, 2, y) or (x, y) in [(0, 0), (-1, 1)]


def position(xs: list[int], x: int) -> int:
    return xs.index(x)


def occurrences(xs: tuple[int, ...], x: int) -> int:
    return xs.count(x)


def lexicographic(xs: list[int], ys: list[int]) -> list[bool]:
    return [xs < ys, xs <= ys, xs == ys, xs > ys]


def pair_order(a: tuple[int, str], b: tuple[int, str]) -> tuple[bool, bool, bool]:
    return a < b, a >= b, a != b


def nested_equality(a: list[list[int]], b: list[list[int]]) -> bool:
    return a == b


def is_palindrome(xs: list[int]) -> bool:
    return xs == xs[::-1]


def emptiness(xs: list[int], ys: tuple[int, ...]) -> tuple[bool, bool, bool, bool]:
    return not xs, bool(ys), xs == [], ys != ()


def or_default(xs: list[int]) -> list[int]:
    return xs or [0]


def conversions(xs: list[int]) -> tuple[tuple[int, ...], list[int]]:
    return tuple(xs), list(tuple(xs))


def pair_items(p: tuple[int, str, bool]) -> tuple[bool, str, int, int]:
    return p[-1], p[1], p[0], len(p)


def pair_by_variable_index(p: tuple[int, int], i: int) -> int:
    return p[i]


def pair_as_sequence(p: tuple[int, int, int]) -> tuple[int, int, list[int], bool]:
    return sum(p), max(p), sorted(p), 0 in p


def pair_slices(p: tuple[int, str, int]) -> tuple[int, str]:
    return p[:2]


def pair_reversed(p: tuple[int, int]) -> tuple[int, int]:
    return p[::-1]


def pairs_joined(p: tuple[int, int], s: str) -> tuple[int, int, str]:
    return p + (s,)


def single(x: int) -> tuple[int]:
    return (x,)


def swap(a: int, b: int) -> tuple[int, int]:
    a, b = b, a + b
    return a, b


def unpack_exactly(xs: list[int]) -> int:
    a, b = xs
    return a - b


def unpack_one(xs: list[int]) -> int:
    (only,) = xs
    return only


def unpack_head(xs: list[int]) -> tuple[int, list[int]]:
    head, *rest = xs
    return head, rest


def unpack_middle(xs: tuple[int, ...]) -> tuple[int, list[int], int]:
    first, *middle, last = xs
    return first, middle, last


def unpack_nested(p: tuple[tuple[int, int], tuple[int, int]]) -> int:
    (x0, y0), [x1, y1] = p
    return abs(x1 - x0) + abs(y1 - y0)


def unpack_same_name(p: tuple[int, int]) -> int:
    a, a = p
    return a


def unpack_generator(p: tuple[int, int]) -> int:
    x, y = (v * 2 for v in p)
    return x - y


def chained_assignment(n: int) -> tuple[int, int]:
    a = b = n + 1
    a += 1
    return a, b


def mixed_list(grid: list[list[int]], n: int) -> int:
    result = [grid, n > 0]
    return len(result[0]) if result[1] else -1


def chunks(xs: list[int], n: int) -> list[list[int]]:
    return [xs[i : i + n] for i in range(0, len(xs), n)]


def windows(xs: list[int]) -> list[tuple[int, ...]]:
    return [tuple(xs[i : i + 3]) for i in range(len(xs) - 2)]


def range_values(a: int, b: int, step: int) -> list[int]:
    return list(range(a % 13 - 6, b % 13 - 6, step))


def range_item(n: int, i: int) -> int:
    return range(2, n % 20, 3)[i]


def countdown(n: int) -> list[int]:
    return list(range(n % 6, -1, -1)) + list(reversed(range(n % 4)))
