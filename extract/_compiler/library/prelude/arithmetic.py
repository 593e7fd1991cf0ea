# type: ignore
"""`math`."""

import math
import operator

import intrinsic


@intrinsic.function("math.radians")
def radians(x, /):
    return intrinsic.real(x) * (math.pi / 180.0)


@intrinsic.function("math.degrees")
def degrees(x, /):
    return intrinsic.real(x) * (180.0 / math.pi)


@intrinsic.function("math.dist")
def distance(p, q, /):
    return math.hypot(*[intrinsic.real(a) - intrinsic.real(b) for a, b in zip(p, q, strict=True)])


@intrinsic.function("math.isclose")
def is_close(a, b, *, rel_tol=1e-09, abs_tol=0.0):
    x, y = intrinsic.real(a), intrinsic.real(b)
    relative, absolute = intrinsic.real(rel_tol), intrinsic.real(abs_tol)
    if relative < 0.0 or absolute < 0.0:
        raise ValueError
    if x == y or math.isinf(x) or math.isinf(y):
        return x == y
    gap = abs(y - x)
    return gap <= abs(relative * y) or gap <= abs(relative * x) or gap <= absolute


@intrinsic.function("math.perm")
def arrangement_count(n, k=None, /):
    chosen = operator.index(n if k is None else k)
    return math.comb(n, chosen) * math.factorial(chosen) if not 0 <= n < chosen else 0


@intrinsic.function("math.modf")
def fraction_and_whole(x, /):
    value = intrinsic.real(x)
    if not math.isfinite(value):
        return value if math.isnan(value) else math.copysign(0.0, value), value
    whole = math.copysign(math.trunc(value), value)
    return math.copysign(value - whole, value), whole


def rounded_up(value):
    intrinsic.known_if(math.isfinite(value))
    return float(math.ceil(value)) or value * 0.0


def rounded_down(value):
    intrinsic.known_if(math.isfinite(value))
    return float(math.floor(value)) or value * 0.0
