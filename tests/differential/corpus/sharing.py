"""Sharing that is easy to lose: through calls, loops, closures, copies and failures."""

import copy
from collections import deque
from dataclasses import dataclass


def _both(a, b, x):
    a.append(x)
    b.append(len(a))
    return len(a) + len(b)


def two_rows_that_may_be_one(i: int, j: int) -> list[list[int]]:
    grid = [[0], [1], [2]]
    grid.append([_both(grid[i % 3], grid[j % 3], 7)])
    return grid


def two_loans_that_may_be_one(i: int, j: int) -> list[list[int]]:
    grid = [[0], [1]]
    a, b = grid[i % 2], grid[j % 2 - 2]
    a.append(5)
    b.append(6)
    a.append(len(b))
    return [*grid, list(a), list(b)]


def a_loan_outlives_a_swap(i: int) -> list[list[int]]:
    grid = [[0], [1]]
    row = grid[i % 2]
    grid[0], grid[1] = grid[1], grid[0]
    row.append(9)
    return grid


def a_loan_outlives_a_sort(xs: list[int]) -> list[list[int]]:
    grid = [[x] for x in xs[:4]] + [[0]]
    row = grid[-1]
    grid.sort()
    row.append(9)
    return grid


def its_key_changes_after_the_loan(i: int) -> list[list[int]]:
    grid = [[0], [1]]
    i %= 2
    row = grid[i]
    i = 1 - i
    row.append(9)
    return grid


def a_negative_index_and_a_longer_list(x: int) -> list[list[int]]:
    grid = [[0]]
    row = grid[-1]
    grid.append([1])
    row.append(x)
    return grid


def _pick(a, b, first):
    return a if first else b


def through_a_result(first: bool) -> tuple[list[int], list[int]]:
    a, b = [0], [1]
    _pick(a, b, first).append(2)
    return a, b


def the_chosen_maximum(xs: list[int]) -> list[list[int]]:
    grid = [[x] for x in xs[:4]] + [[0]]
    max(grid).append(1)
    min(grid, key=len).append(2)
    return grid


def _hang(holder, item):
    holder.append(item)


def kept_by_a_helper(x: int) -> list[list[int]]:
    holder, row = [[0]], [1]
    _hang(holder, row)
    row.append(x)
    _hang(holder, row)
    holder[1].append(2)
    return holder


def one_row_for_each_round(n: int) -> list[list[int]]:
    grid, row = [], []
    for i in range(n % 6):
        row.append(i)
        grid.append(row)
        if i % 2:
            row = []
    return grid


def one_value_for_every_key(x: int) -> dict[int, list[int]]:
    table = dict.fromkeys([1, 2], [0])
    table[1].append(x)
    return table


def a_shallow_copy_shares_its_rows(x: int) -> list[list[int]]:
    grid = [[0], [1]]
    other = grid[::-1]
    other[0].append(x)
    other.append([3])
    return grid + other


def a_deep_copy_of_rows_that_differ(x: int) -> list[list[int]]:
    grid = [[0], [1]]
    other = copy.deepcopy(grid)
    other[0].append(x)
    return grid + other


def augmented_in_a_tuple(x: int) -> tuple[list[int], list[int]]:
    row = [0]
    pair = (row, 1)
    row += [x]
    row = row + [1]
    return pair[0], row


def an_operand_changes_before_it_is_used(x: int) -> list[int]:
    xs = [x, 1, 2]
    return xs + [xs.pop()] + xs


def an_argument_changes_before_the_call(x: int) -> int:
    xs = [x, 1, 2]
    return _both(xs, [xs.pop()], len(xs))


def through_zip(x: int) -> list[list[int]]:
    grid = [[0], [1], [2]]
    for a, b in zip(grid, grid[1:]):
        b.append(a[-1] + x)
    return grid


def through_items(x: int) -> dict[int, list[int]]:
    table = {0: [0], 1: [1]}
    for key, row in table.items():
        row.append(x + len(table[1 - key]))
    return table


def through_sorted_and_enumerate(x: int) -> list[list[int]]:
    grid = [[x], [1], [0]]
    for i, row in enumerate(sorted(grid)):
        row.append(i)
    return grid


def popped_and_put_back(x: int) -> list[list[int]]:
    queue = deque([[0], [1]])
    row = queue.popleft()
    queue.append(row)
    row.append(x)
    return list(queue)


def _paths(path, depth, out):
    if depth == 0:
        out.append(path)
        return
    for step in (0, 1):
        path.append(step)
        _paths(path, depth - 1, out)
        path.pop()


def backtracking_that_forgets_to_copy(n: int) -> list[list[int]]:
    out, path = [], [7]
    _paths(path, n % 3, out)
    path.append(8)
    return out


def a_closure_sees_a_later_row(x: int) -> list[list[int]]:
    row = first = [0]

    def add():
        row.append(x)

    add()
    row = [1]
    add()
    return [first, row]


def a_loan_when_a_helper_fails(x: int) -> list[list[int]]:
    grid = [[0], [1]]

    def fill(row):
        row.append(1)
        row.append(6 // x)

    try:
        fill(grid[1])
    except ZeroDivisionError:
        grid[0].append(len(grid[1]))
    return grid


def extended_by_itself(xs: list[int]) -> list[int]:
    ys = xs[:3]
    ys.extend(ys)
    ys += ys
    ys[1:2] = ys
    return ys


def _rows(x):
    row = []
    for i in range(3):
        row.append(i + x)
        yield row


def a_generator_yields_one_row(x: int) -> tuple[list[list[int]], list[int]]:
    return list(_rows(x)), [len(row) for row in _rows(x)]


def either_of_two(xs: list[int]) -> tuple[list[int], list[int]]:
    a, b = xs[:1], [5]
    (a or b).append(1)
    return a, b


def summed_rows_are_the_same_rows(x: int) -> list[list[int]]:
    row = [0]
    flat = sum([[row], [row]], [])
    flat[0].append(x)
    return flat


def a_default_of_get(key: int) -> tuple[dict[int, list[int]], list[int]]:
    table, spare = {0: [0]}, [1]
    table.get(key % 2, spare).append(2)
    table.setdefault(key % 3, spare).append(3)
    return table, spare


@dataclass(frozen=True)
class _Bag:
    items: list[int]


def through_a_field(x: int) -> list[int]:
    bag = _Bag([0])
    items = bag.items
    bag.items.append(x)
    items.append(1)
    return bag.items


def removed_under_its_loop(xs: list[int]) -> list[int]:
    ys = xs[:6]
    for y in ys:
        if y % 2:
            ys.remove(y)
    return ys
