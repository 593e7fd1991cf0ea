"""Exact fractions."""

import math
from fractions import Fraction

HALF = Fraction(1, 2)


def make(n: int, d: int) -> Fraction:
    return Fraction(n, d)


def arithmetic(p: Fraction, q: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    return p + q, p - q, p * q


def divide(p: Fraction, q: Fraction) -> Fraction:
    return p / q


def with_integers(p: Fraction, n: int) -> Fraction:
    return (1 - p) * n + Fraction(n) / 3


def integer_over_fraction(n: int, p: Fraction) -> Fraction:
    return n / p


def floor_divide(p: Fraction, q: Fraction) -> tuple[int, Fraction]:
    return p // q, p % q


def parts(p: Fraction) -> tuple[int, int]:
    return p.numerator, p.denominator


def to_integers(p: Fraction) -> tuple[int, int, int, int]:
    return int(p), round(p), math.floor(p), math.ceil(p)


def round_halves(n: int) -> int:
    return round(n * HALF)


def to_float(p: Fraction) -> float:
    return float(p)


def comparisons(p: Fraction, q: Fraction, n: int) -> list[bool]:
    return [p < q, p == q, p >= n, n == q, bool(p)]


def magnitudes(p: Fraction, q: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    return abs(p), -q, max(p, q, HALF)


def squared(p: Fraction) -> Fraction:
    return p**2


def total(ps: list[Fraction]) -> Fraction:
    return sum(ps, Fraction(0))


def ordered(ps: list[Fraction]) -> list[Fraction]:
    return sorted(ps)


def harmonic(n: int) -> Fraction:
    result = Fraction(0)
    for k in range(1, n % 8 + 1):
        result += Fraction(1, k)
    return result
