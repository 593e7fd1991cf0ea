"""A failed repair: the mask's roles are swapped."""


def solve(old, new, mask):
    return (old & mask) | (new & ~mask)
