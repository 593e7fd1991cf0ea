"""Three bytes make 16,777,216 inputs, so these are proved bit by bit."""

from typing import Annotated

from extract import Between

Byte = Annotated[int, Between(0, 255)]


def protected_bits_survive(solve, old: Byte, new: Byte, mask: Byte) -> bool:
    """Outside the mask, the result is the old byte."""
    return solve(old, new, mask) & ~mask == old & ~mask


def masked_bits_are_written(solve, old: Byte, new: Byte, mask: Byte) -> bool:
    """Inside the mask, the result is the new byte."""
    return solve(old, new, mask) & mask == new & mask


def result_is_a_byte(solve, old: Byte, new: Byte, mask: Byte) -> bool:
    return 0 <= solve(old, new, mask) <= 255
