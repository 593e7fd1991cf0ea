"""Faulty: the bits outside the mask are cleared."""


def solve(old, new, mask):
    return new & mask
