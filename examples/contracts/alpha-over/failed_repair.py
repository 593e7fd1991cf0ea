"""A failed repair: the larger stays below 1, but the other layer is lost."""


def solve(source, destination):
    return max(source, destination)
