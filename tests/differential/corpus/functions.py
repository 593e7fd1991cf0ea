"""Calls, defaults, closures, recursion, inferred helpers and module constants."""

from collections.abc import Callable, Sequence
from typing import Final

WIDTH = 8
HEIGHT: Final = WIDTH // 2 + 1
LOW, HIGH = -2, 5
PRIMES: Final[tuple[int, ...]] = (2, 3, 5, 7)
SQUARES = [n * n for n in range(WIDTH)]
STEPS = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}
VOWELS = frozenset("aeiou")


def _scale(x: int, factor: int = 2, *, offset: int = LOW) -> int:
    return x * factor + offset


def _double(x):
    return x + x


def _first(xs, default=None):
    return xs[0] if xs else default


def _distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _twice(f: Callable[[int], int], x: int) -> int:
    return f(f(x))


def _ignore(x: int) -> int:
    return 0


def _require_positive(x: int) -> None:
    if x <= 0:
        raise ValueError("not positive")


def _length(xs: Sequence[int]) -> int:
    return len(xs)


def _halve(x: float) -> float:
    return x / 2


def _same(x: float) -> float:
    return x


def _is_even(n: int) -> bool:
    return True if n == 0 else _is_odd(n - 1)


def _is_odd(n: int) -> bool:
    return False if n == 0 else _is_even(n - 1)


def _factorial(n):
    return 1 if n <= 1 else n * _factorial(n - 1)


TRIPLED = _scale(WIDTH, 3)


def defaults(x: int) -> list[int]:
    return [_scale(x), _scale(x, 3), _scale(x, offset=1), _scale(offset=x, factor=4, x=1)]


def helper_at_three_types(n: int, s: str, xs: list[int]) -> tuple[int, str, list[int]]:
    return _double(n), _double(s), _double(xs)


def helper_with_none_default(xs: list[int]) -> tuple[int | None, int]:
    return _first(xs), _first(xs, 4)


def helper_on_pairs(p: tuple[int, int], qs: list[tuple[int, int]]) -> int:
    return min(_distance(p, q) for q in qs)


def helper_as_key(xs: list[int]) -> list[int]:
    return sorted(xs, key=_ignore) + list(map(_double, xs))


def starred_call(p: tuple[int, int]) -> int:
    return _scale(*p)


def function_as_argument(x: int, k: int) -> int:
    return _twice(lambda v: v * k + 1, x)


def failing_function_as_argument(x: int) -> int:
    return _twice(lambda v: 5 // v, x)


def ignored_argument_still_fails(x: int) -> int:
    return _ignore(1 // x)


def procedure_checks(x: int) -> int:
    _require_positive(x)
    return x


def abstract_sequence(xs: list[int], ys: tuple[int, ...]) -> int:
    return _length(xs) + _length(ys)


def integer_passed_as_float(n: int) -> float:
    return _halve(n)


def annotation_does_not_convert(n: int) -> bool:
    return _same(2**53 + n) == 2**53 + n


def local_annotation_does_not_convert(n: int) -> bool:
    x: float = 2**53 + n
    return x == 2**53 + n


def constants(i: int) -> tuple[int, int, bool, int]:
    return WIDTH * HEIGHT + TRIPLED, SQUARES[i], i in PRIMES, HIGH - LOW


def constant_table(path: str) -> tuple[int, int]:
    x = y = 0
    for letter in path:
        dx, dy = STEPS.get(letter, (1, 1))
        x, y = x + dx, y + dy
    return x, y


def constant_set(word: str) -> int:
    return sum(letter in VOWELS for letter in word)


def local_hides_constant(n: int) -> int:
    WIDTH = n + 1
    return WIDTH + HEIGHT


def parameter_hides_builtin(len: int, max: int, list: list[int]) -> int:
    sum = len + max
    return sum + min(list, default=0)


def local_function(xs: list[int], k: int) -> list[int]:
    def shifted(x: int) -> int:
        if x < 0:
            return x - k
        return x + k

    return [shifted(x) for x in xs]


def unannotated_local_function(w: int, h: int) -> list[bool]:
    def inside(x, y):
        return 0 <= x < w and 0 <= y < h

    return [inside(0, 0), inside(1, 2), inside(w - 1, h)]


def local_functions_call_each_other(n: int) -> int:
    def inner(x):
        return x + n

    def outer(n):
        return inner(n) * 2

    return outer(5)


def local_assignment_stays_local(n: int) -> tuple[int, int]:
    def bump(x):
        n = x + 1
        return n

    return bump(10), n


def named_lambda(a: int, b: int) -> int:
    gap = lambda x, y=1: abs(x - y)
    return gap(a, b) + gap(a)


def closure_is_bound_late(n: int) -> int:
    def read():
        return n

    n += 100
    return read()


def closure_sees_loop_variable(xs: list[int]) -> list[int]:
    out = []
    for k in range(3):
        out.append(max(xs, key=lambda x: (x + k) % 3))
    return out


def closure_ignores_comprehension_variable(xs: list[int], k: int) -> list[int]:
    def add(x):
        return x + k

    return [add(k) for k in xs]


def closure_sees_mutation(xs: list[int]) -> list[int]:
    seen = []

    def count():
        return len(seen)

    for x in xs:
        seen.append(x + count())
    return seen


def recursive_factorial(n: int) -> int:
    return _factorial(n % 12)


def mutual_recursion(n: int) -> bool:
    return _is_even(n % 15)


def recursive_sum(xs: list[int]) -> int:
    if not xs:
        return 0
    return xs[0] + recursive_sum(xs[1:])


def quicksort(xs: list[int]) -> list[int]:
    if len(xs) <= 1:
        return list(xs)
    pivot, *rest = xs
    smaller = [x for x in rest if x < pivot]
    return quicksort(smaller) + [pivot] + quicksort([x for x in rest if x >= pivot])


def local_recursion(n: int) -> int:
    def ways(k: int) -> int:
        return 1 if k < 2 else ways(k - 1) + ways(k - 2)

    return ways(n % 7)


def _adder(k):
    return lambda x: x + k


def closure_returned(n: int) -> int:
    add = _adder(1)
    return add(n)
