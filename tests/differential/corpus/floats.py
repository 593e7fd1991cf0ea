"""IEEE floats, and their mixtures with integers."""

import math

EPSILON = 1e-9


def arithmetic(x: float, y: float) -> tuple[float, float, float]:
    return x + y, x - y, x * y


def divide(x: float, y: float) -> float:
    return x / y


def true_divide_integers(a: int, b: int) -> float:
    return a / b


def true_divide_rounds_once(a: int, b: int) -> float:
    return (a * 9007199254740993 + 1) / (b * 3 + 1)


def true_divide_overflows(a: int) -> float:
    return (a << 1022) / 1


def true_divide_underflows(a: int) -> float:
    return a / (1 << 1075)


def half(a: int) -> float:
    return a / 2


def mixed_arithmetic(a: int, x: float) -> tuple[float, float, float]:
    return a + x, x - a, a * x


def mixed_division(a: int, x: float) -> float:
    return a / x if a % 2 else x / a


def to_float(a: int) -> float:
    return float(a)


def to_float_overflows(a: int) -> float:
    return float(a << 1022)


def to_float_ties(a: int) -> float:
    return float(2**53 + a)


def truncate(x: float) -> int:
    return int(x)


def round_half_even(x: float) -> int:
    return round(x)


def round_halves(a: int) -> int:
    return round(a / 2)


def round_to_digits(x: float) -> tuple[float, float]:
    return round(x, 2), round(x, 0)


def floor_and_ceiling(x: float) -> tuple[int, int, int]:
    return math.floor(x), math.ceil(x), math.trunc(x)


def floor_of_integer(a: int) -> tuple[int, int]:
    return math.floor(a), math.ceil(a)


def float_floor_divide(x: float, y: float) -> float:
    return x // y


def float_remainder(x: float, y: float) -> float:
    return x % y


def wrap_angle(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def negate(x: float) -> tuple[float, float, float]:
    return -x, abs(x), 0 - x


def signed_zero(x: float) -> tuple[float, float, float]:
    return x * 0, x + 0, -0.0 * x


def comparisons(x: float, y: float) -> list[bool]:
    return [x < y, x <= y, x == y, x != y, x >= y, x > y]


def negated_comparison(x: float, y: float) -> tuple[bool, bool]:
    return not x < y, not x >= y


def compare_with_integer(a: int, x: float) -> list[bool]:
    return [a < x, a <= x, a == x, x != a, x < a, x <= a]


def compare_beyond_precision(a: int) -> list[bool]:
    big = 2**53 + a
    return [big == float(big), big < float(big), big > 9007199254740992.0]


def compare_beyond_range(a: int, x: float) -> bool:
    return (a << 1030) < x


def compare_with_big_literal(x: float) -> tuple[bool, bool]:
    return x == 9007199254740993, x < 9007199254740993


def differs_from_itself(x: float) -> bool:
    return x != x


def classify(x: float) -> tuple[bool, bool, bool]:
    return math.isnan(x), math.isinf(x), math.isfinite(x)


def truthiness(x: float) -> int:
    return 1 if x else 0


def or_default(x: float) -> float:
    return x or 1.5


def first_wins(x: float, y: float) -> tuple[float, float]:
    return min(x, y), max(x, y)


def clamp_unit(x: float) -> float:
    return max(0.0, min(1.0, x))


def clamp_with_integer_bounds(x: float) -> float:
    return max(0, min(1, x)) * 1.0


def clamp_then_show_kind(x: float) -> int:
    return round(max(0, min(255, x)))


def total(xs: list[float]) -> float:
    result = 0.0
    for x in xs:
        result += x
    return result


def total_from_integer_zero(xs: list[float]) -> float:
    result = 0
    for x in xs:
        result += x
    return result / 2


def mean(xs: list[int]) -> float:
    return sum(xs) / len(xs)


def largest(xs: list[float]) -> float:
    return max(xs)


def smallest_by_size(xs: list[float]) -> float:
    return min(xs, key=abs)


def sorted_floats(xs: list[float]) -> list[float]:
    return sorted(xs)


def float_in_list(x: float, xs: list[float]) -> bool:
    return x in xs


def float_pairs_equal(x: float, y: float) -> bool:
    return (x, 1) == (y, 1)


def interpolate(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


def alpha_over(source: float, destination: float) -> float:
    return source + destination * (1 - source)


def is_close(x: float, y: float) -> bool:
    return abs(x - y) <= EPSILON * max(abs(x), abs(y), 1.0)


def literals(x: float) -> list[float]:
    return [0.1 + 0.2, 1e308 * 10, 5e-324, 1e22, 2.5e-3 * x, 1.7976931348623157e308]


def infinities(x: float) -> tuple[bool, bool, float]:
    return x < math.inf, x > float("-inf"), x - float("inf")


def best_from_infinity(xs: list[int]) -> int:
    best = float("inf")
    where = -1
    for i, x in enumerate(xs):
        if x < best:
            best, where = x, i
    return where


def square_root(x: float) -> float:
    return math.sqrt(x)


def whole(x: float) -> bool:
    return x.is_integer()


def copy_sign(x: float, a: int) -> float:
    return math.copysign(x, a)


def boolean_times_float(p: bool, x: float) -> float:
    return p * x + float(p)


def percentage(part: int, whole: int) -> int:
    return int(100 * part / whole) if whole else 0


def to_byte(x: float) -> int:
    return min(255, max(0, int(x * 255 + 0.5)))


def builtin_total(xs: list[float]) -> float:
    return sum(xs)


def total_as_text(xs: list[int]) -> str:
    return f"{sum((x / 10 for x in xs), 0.0):.2f}"


def total_of_ints_from_a_float(xs: list[int], start: float) -> float:
    return sum(xs, start)


def total_of_mixed_kinds(xs: list[float], start: int) -> float:
    return sum([max(1, x) for x in xs], start)


def whole_quotients(a: int, b: int) -> tuple[int, int, int]:
    large = 2**60 * b
    return int(a / b), int(abs(a) / (1 + abs(b))) + 1, int((large - 1) / large)


def quotient_that_is_also_kept(a: int, b: int) -> tuple[int, float]:
    share = a / b
    return int(share), share
