"""A value is read, and changes before Python uses it."""


def loop_over_one_of_two(n: int) -> int:
    a, t = [1, 2], 0
    for x in a if n % 2 else (1, 2):
        a[1] = 9  # refused: while an iterator or a loop is reading it
        t += x
    return t


def set_loop_reads_through_a_closure(s: set[int]) -> int:
    t = 0

    def f(x):
        return x if t == 0 else 0

    for x in {8, 1}:  # refused: order
        t += f(x)
    return t
