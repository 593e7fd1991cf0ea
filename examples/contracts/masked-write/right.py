"""The mask chooses, bit by bit, between the new byte and the old."""


def solve(old, new, mask):
    return (old & ~mask) | (new & mask)
