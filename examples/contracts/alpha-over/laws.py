"""The algebra of layers is exact on fractions. Floats round, and lose associativity."""

from fractions import Fraction

KNOWN_FALSE = ("associative_on_floats",)


def commutative(solve, a: Fraction, b: Fraction) -> bool:
    """The opacity of two layers does not depend on which is on top."""
    return solve(a, b) == solve(b, a)


def associative(solve, a: Fraction, b: Fraction, c: Fraction) -> bool:
    """Neighbouring layers may be merged in any order."""
    return solve(solve(a, b), c) == solve(a, solve(b, c))


def associative_on_floats(solve, a: float, b: float, c: float) -> bool:
    """The same, on opacities from 0 to 1 as floats."""
    if not all(0 <= opacity <= 1 for opacity in (a, b, c)):
        return True
    return solve(solve(a, b), c) == solve(a, solve(b, c))
