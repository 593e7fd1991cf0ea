"""Unbounded integers and Booleans."""

import math


def add_and_scale(a: int, b: int) -> int:
    return (a + b) * 3 - a * b


def floor_divide(a: int, b: int) -> int:
    return a // b


def remainder(a: int, b: int) -> int:
    return a % b


def quotient_and_remainder(a: int, b: int) -> tuple[int, int]:
    return divmod(a, b)


def divide_by_constants(a: int) -> tuple[int, int, int, int]:
    return a // 2, a % 7, a // -3, a % -5


def literal_floor_division() -> tuple[int, int, int, int]:
    return (0 - 7) // 2, -7 % 2, 7 // -2, 7 % -2


def literal_zero_divisor(a: int) -> int:
    return a % 0 if a > 1 else a


def ceiling_divide(a: int, b: int) -> int:
    return -(-a // b)


def truncating_divide(a: int, b: int) -> int:
    q = abs(a) // abs(b)
    return q if (a < 0) == (b < 0) else -q


def subtraction_associates_left(a: int, b: int, c: int) -> tuple[int, int, int]:
    return a - b - c, a - (b - c), a * b // 3 * c


def shift_left(a: int, n: int) -> int:
    return a << min(n, 130)


def shift_right(a: int, n: int) -> int:
    return a >> min(n, 130)


def shift_by_constants(a: int) -> tuple[int, int, int]:
    return a << 3, a >> 1, a >> 64


def bit_operations(a: int, b: int) -> tuple[int, int, int, int]:
    return a & b, a | b, a ^ b, ~a


def bit_precedence(a: int, b: int) -> int:
    return a + 1 << 2 & b | a ^ 5


def masked_write(old: int, new: int, mask: int) -> int:
    return (old & ~mask | new & mask) & 0xFF


def lowest_set_bit(a: int) -> int:
    return a & -a


def is_power_of_two(n: int) -> bool:
    return n > 0 and n & (n - 1) == 0


def sign_extend(value: int, bits: int) -> int:
    sign = 1 << (bits % 33 - 1)
    return (value & (sign - 1)) - (value & sign)


def rotate_byte(value: int, by: int) -> int:
    by %= 8
    value &= 0b1111_1111
    return (value << by | value >> (8 - by)) & 255


def bit_measures(a: int) -> tuple[int, int]:
    return a.bit_length(), a.bit_count()


def square_and_cube(a: int) -> tuple[int, int, int]:
    return a**2, a**3, a**0


def power(a: int, n: int) -> int:
    return a ** (n % 6)


def power_precedence(a: int) -> tuple[int, int, int]:
    return -(a**2), (-a) ** 2, 2**3**2


def power_of_two(n: int) -> int:
    return 2 ** max(0, min(n, 70))


def modular_power(a: int, n: int, m: int) -> int:
    return pow(a, n % 20, m)


def unary_operators(a: int) -> tuple[int, int, int, bool]:
    return -a, +a, abs(a), not a


def sign(a: int) -> int:
    return (a > 0) - (a < 0)


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


def extremes_of_three(a: int, b: int, c: int) -> tuple[int, int]:
    return min(a, b, c), max(a, b, c)


def comparisons(a: int, b: int) -> list[bool]:
    return [a < b, a <= b, a == b, a != b, a >= b, a > b]


def chained_comparison(a: int, b: int, c: int) -> bool:
    return a <= b < c != 3


def augmented_assignments(a: int, b: int) -> int:
    a += b
    a *= 3
    a -= 1
    a //= 2
    a ^= b
    a <<= 2
    a |= 1
    a >>= 1
    a &= ~4
    a **= 2
    a %= b
    return a


def booleans_add_up(p: bool, q: bool, n: int) -> int:
    return p + q + p * n - q


def boolean_bit_operations(p: bool, q: bool) -> tuple[bool, bool, bool]:
    return p & q, p | q, p ^ q


def boolean_negated(p: bool) -> tuple[int, int, int]:
    return -p, int(p), abs(p)


def boolean_equals_integer(p: bool, n: int) -> tuple[bool, bool]:
    return p == n, p < n


def boolean_order(p: bool, q: bool) -> tuple[bool, bool, bool]:
    return p < q, p >= q, max(p, q)


def boolean_as_index(p: bool, a: int, b: int) -> int:
    return [a, b][p]


def boolean_masks_integer(p: bool, n: int) -> int:
    return (p & n) + (p << 2)


def or_gives_operand(a: int, b: int) -> int:
    return a or b or 7


def and_gives_operand(a: int, b: int) -> int:
    return a and b


def round_to_tens(a: int) -> tuple[int, int, int]:
    return round(a), round(a, -1), round(a * 5, -1)


def common_divisor(a: int, b: int) -> tuple[int, int]:
    return math.gcd(a, b), math.lcm(a, b)


def integer_root(a: int) -> int:
    return math.isqrt(a)


def product(xs: list[int]) -> int:
    return math.prod(xs)


def huge_literal(a: int) -> int:
    return (a + 340282366920938463463374607431768211456) % 18446744073709551629


def is_leap_year(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def clock(seconds: int) -> tuple[int, int, int]:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return hours % 24, minutes, seconds


def zigzag(n: int) -> int:
    return (n << 1) ^ (n >> 63)


def in_stepped_range(n: int, start: int, step: int) -> bool:
    return n in range(start % 7, 20, step)


def in_huge_range(n: int, stop: int) -> bool:
    return n in range(stop)


def range_length(a: int, b: int, step: int) -> int:
    return len(range(a % 15 - 7, b % 15 - 7, step))
