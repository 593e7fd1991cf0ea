"""Faulty: the opacities are added, and can exceed 1."""


def solve(source, destination):
    return source + destination
