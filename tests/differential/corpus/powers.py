import math
from fractions import Fraction


def float_power(x: float, y: float):
    return abs(x) ** y, math.pow(x, y)


def whole_power_of_a_float(x: float, n: int):
    return x ** (n % 30 - 15), x**2


def root_of_an_int(n: int):
    return int((n % 10**9) ** 0.5), round((n % 10**9) ** (1 / 3), 2)


def negative_power(n: int):
    return n**-2


def power_of_mixed_kind(n: int, q: Fraction):
    return max(n, 0.5) ** 3, min(q, 1) ** -1


def logarithms(n: int):
    return math.log(n), math.log2(n), math.floor(math.log10(n)), math.log(n, 3)


def growth(x: float):
    return math.exp(x)


def angles(x: float):
    return math.sin(x), math.cos(x), math.tan(x)


def from_sides(x: float, y: float):
    return math.atan2(y, x), math.hypot(x, y), math.dist((x, 0), (0, y))


def from_ratios(x: float):
    return math.asin(x), math.acos(x), math.atan(x)


def exact_sum(items: list[float]):
    return math.fsum(items)


def exact_helpers(x: float, y: float):
    return (
        math.radians(x),
        math.degrees(x),
        math.isclose(x, y, rel_tol=0.5),
        math.modf(x),
        math.fmod(x, y),
    )


def counting(n: int, k: int, items: list[int]):
    return math.gcd(*items, 12), math.perm(n % 9), math.perm(n % 9 - 1, k % 9 - 1)


def optional_arguments(x: float, digits: bool, modulus: int | None):
    return round(number=x, ndigits=1 if digits else None), pow(3, 5, modulus)
