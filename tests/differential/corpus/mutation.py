"""Local mutation that no alias can observe."""

from collections import deque


def _blank(w: int, h: int) -> list[list[int]]:
    return [[0] * w for _ in range(h)]


def appended(xs: list[int]) -> list[int]:
    out = []
    for x in xs:
        out.append(x)
        if x > 1:
            out.append(len(out))
    return out


def extended(xs: list[int], ys: tuple[int, ...]) -> list[int]:
    out = list(xs)
    out.extend(ys)
    out += ys
    out.extend(x + 1 for x in xs)
    return out


def extended_with_itself(xs: list[int]) -> list[int]:
    out = xs[:]
    out += out
    return out


def assigned(xs: list[int], i: int) -> list[int]:
    out = xs.copy()
    out[i] = 9
    return out


def inserted(xs: list[int], i: int) -> list[int]:
    out = list(xs)
    out.insert(i, 9)
    return out


def popped(xs: list[int], i: int) -> tuple[int, int, list[int]]:
    out = list(xs)
    last = out.pop()
    other = out.pop(i)
    return last, other, out


def pops_run_left_to_right(xs: list[int]) -> list[int]:
    stack = list(xs)
    stack.append(stack.pop() - stack.pop())
    return stack


def value_runs_before_index(xs: list[int]) -> list[int]:
    out = list(xs)
    out[len(out) - 1] = out.pop()
    return out


def removed(xs: list[int], x: int) -> list[int]:
    out = list(xs)
    out.remove(x)
    return out


def deleted(xs: list[int], i: int) -> list[int]:
    out = list(xs)
    del out[i]
    return out


def slice_assigned(xs: list[int], i: int, j: int) -> list[int]:
    out = list(xs)
    out[i:j] = [7, 8]
    return out


def sorted_in_place(xs: list[int]) -> list[int]:
    out = list(xs)
    out.sort(key=lambda x: x % 3, reverse=True)
    out.reverse()
    return out


def cleared(xs: list[int]) -> list[int]:
    out = []
    for x in xs:
        if x < 0:
            out.clear()
        out.append(x)
    return out


def swapped(xs: list[int], i: int, j: int) -> list[int]:
    out = list(xs)
    out[i], out[j] = out[j], out[i]
    return out


def targets_run_left_to_right(xs: list[int]) -> tuple[int, list[int]]:
    out = list(xs)
    i = 0
    i, out[i] = 1, 9
    return i, out


def parameter_rebound_to_copy(xs: list[int]) -> list[int]:
    xs = list(xs)
    xs.append(1)
    return xs


def copy_is_independent(xs: list[int]) -> tuple[list[int], list[int]]:
    a = list(xs)
    b = a[:]
    a.append(1)
    b.append(2)
    return a, b


def tuple_augmented_is_a_new_value(xs: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    ys = xs
    ys += (1,)
    return xs, ys


def grid_cell(grid: list[list[int]], x: int, y: int) -> list[list[int]]:
    out = [row[:] for row in grid]
    out[y][x] = 5
    out[0][0] += 1
    return out


def grid_from_helper(x: int, y: int) -> list[list[int]]:
    grid = _blank(3, 2)
    grid[y][x] = 1
    return grid


def row_replaced_in_shallow_copy(grid: list[list[int]], y: int) -> list[list[int]]:
    out = list(grid)
    out[y] = [0]
    return out


def buckets(xs: list[int]) -> list[list[int]]:
    out = [[] for _ in range(3)]
    for x in xs:
        out[x % 3].append(x)
    return out


def rows_built_one_by_one(n: int) -> list[list[int]]:
    rows = []
    for y in range(n % 4):
        row = []
        for x in range(y + 1):
            row.append(x * y)
        rows.append(row)
    return rows


def runs(xs: list[int]) -> list[list[int]]:
    out, current = [], []
    for x in xs:
        if current and x < current[-1]:
            out.append(current)
            current = []
        current.append(x)
    if current:
        out.append(current)
    return out


def snapshots(xs: list[int]) -> list[tuple[int, ...]]:
    history, stack = [], []
    for x in xs:
        stack.append(x)
        history.append(tuple(stack))
    return history


def loop_over_copy(xs: list[int]) -> list[int]:
    out = list(xs)
    for x in out[:]:
        if x < 1:
            out.remove(x)
    return out


def prefix_sums(xs: list[int]) -> list[int]:
    out = list(xs)
    for i in range(1, len(out)):
        out[i] += out[i - 1]
    return out


def bubble_sort(xs: list[int]) -> list[int]:
    a = list(xs)
    for end in range(len(a) - 1, 0, -1):
        for i in range(end):
            if a[i] > a[i + 1]:
                a[i], a[i + 1] = a[i + 1], a[i]
    return a


def sieve(n: int) -> list[int]:
    n %= 20
    prime = [True] * (n + 1)
    for p in range(2, n + 1):
        if prime[p]:
            for multiple in range(p * p, n + 1, p):
                prime[multiple] = False
    return [p for p in range(2, n + 1) if prime[p]]


def queue(xs: list[int]) -> list[int]:
    waiting = deque(xs)
    waiting.appendleft(0)
    out = []
    while waiting:
        x = waiting.popleft()
        if 0 < x < 4:
            waiting.append(x - 2)
        out.append(x)
    return out


def edit_distance(a: str, b: str) -> int:
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        current = [i]
        for j, y in enumerate(b, 1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


def read_before_pop(xs: list[int]) -> tuple[int, int, int]:
    stack = list(xs)
    return len(stack), stack.pop(), len(stack)
