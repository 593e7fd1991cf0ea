"""The lower layer shows through what the upper one leaves open."""


def solve(source, destination):
    return source + destination * (1 - source)
