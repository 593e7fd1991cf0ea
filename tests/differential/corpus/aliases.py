"""Changes that a second name for the same object sees."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Holder:
    items: list[int]


def _same(xs):
    return xs


def _twins(n):
    row = [n]
    return [row, row]


def _both(n):
    row = [n]
    return row, row


def _wrapped(xs):
    return [xs]


def second_name(n: int) -> list[int]:
    a = [n]
    b = a
    b.append(1)
    return a


def first_name(n: int) -> list[int]:
    a = [n]
    b = a
    a.append(1)
    return b


def chained_assignment(n: int) -> list[int]:
    a = b = []
    a.append(n)
    return b


def unpacked(n: int) -> list[int]:
    a = [n]
    b, c = a, 0
    b[0] = c
    return a


def augmented(n: int) -> list[int]:
    a = [n]
    b = a
    b += [1]
    return a


def augmented_set(n: int) -> set[int]:
    a = {n}
    b = a
    b |= {1}
    return a


def repeated_rows(n: int) -> list[list[int]]:
    grid = [[0] * 2] * 2
    grid[0][0] = n
    return grid


def one_row_in_a_comprehension(n: int) -> list[list[int]]:
    row = [0]
    grid = [row for _ in range(2)]
    grid[0][0] = n
    return grid


def one_row_appended_twice(n: int) -> list[list[int]]:
    row, grid = [0], []
    for _ in range(2):
        grid.append(row)
    grid[0][0] = n
    return grid


def shallow_copy(n: int) -> list[list[int]]:
    a = [[0], [1]]
    b = a[:]
    b[0][0] = n
    return a


def concatenated_with_itself(n: int) -> list[list[int]]:
    a = [[0]]
    a = a + a
    a[0][0] = n
    return a


def extended_with_itself(n: int) -> list[list[int]]:
    a = [[0]]
    a += a
    a[0][0] = n
    return a


def row_copied_within_the_grid(n: int) -> list[list[int]]:
    grid = [[0], [1]]
    grid[1] = grid[0]
    grid[0][0] = n
    return grid


def row_taken_out(n: int) -> list[list[int]]:
    grid = [[0], [1]]
    row = grid[0]
    row[0] = n
    return grid


def row_taken_out_and_grid_changed(n: int) -> list[int]:
    grid = [[0], [1]]
    row = grid[0]
    grid[0][0] = n
    return row


def row_of_a_loop(n: int) -> list[list[int]]:
    grid = [[0], [1]]
    for row in grid:
        row.append(n)
    return grid


def row_chosen_by_max(n: int) -> list[list[int]]:
    grid = [[0], [1]]
    best = max(grid)
    best.append(n)
    return grid


def row_captured_by_match(n: int) -> list[list[int]]:
    grid = [[0], [1]]
    match grid:
        case [first, _]:
            first.append(n)
    return grid


def stored_then_changed(xs: list[int]) -> list[list[int]]:
    out, current = [], []
    for x in xs:
        current.append(x)
        out.append(current)
    return out


def stored_then_cleared(n: int) -> list[list[int]]:
    current = [n]
    out = [current]
    current.clear()
    return out


def stored_in_a_tuple(n: int) -> tuple[list[int], int]:
    a = [0]
    pair = (a, 1)
    a.append(n)
    return pair


def stored_in_a_dict(n: int) -> dict[int, list[int]]:
    a = [0]
    table = {0: a}
    a.append(n)
    return table


def stored_in_a_record(n: int) -> Holder:
    a = [0]
    holder = Holder(a)
    a.append(n)
    return holder


def one_value_for_all_keys(n: int) -> dict[int, list[int]]:
    table = dict.fromkeys([0, 1], [0])
    table[0].append(n)
    return table


def value_from_get(n: int) -> dict[int, list[int]]:
    table = {0: [0]}
    found = table.get(0, [])
    found.append(n)
    return table


def chosen_by_condition(n: int) -> list[int]:
    a, b = [0], [1]
    c = a if n else b
    c.append(n)
    return a


def chosen_by_or(n: int) -> list[int]:
    a = [0]
    c = a or [1]
    c.append(n)
    return a


def aliased_in_one_branch(n: int) -> list[int]:
    a, b = [0], [1]
    if n:
        b = a
    b.append(n)
    return a


def aliased_in_the_round_before(n: int) -> list[int]:
    a, b = [0], [1]
    for _ in range(2):
        b.append(n)
        b = a
    return a


def named_by_walrus(n: int) -> list[int]:
    a = [0]
    if b := a:
        b.append(n)
    return a


def returned_by_a_helper(n: int) -> list[int]:
    a = [0]
    b = _same(a)
    b.append(n)
    return a


def wrapped_by_a_helper(n: int) -> list[list[int]]:
    a = [0]
    b = _wrapped(a)
    a.append(n)
    return b


def twins_from_a_helper(n: int) -> list[list[int]]:
    grid = _twins(0)
    grid[0][0] = n
    return grid


def pair_from_a_helper(n: int) -> list[int]:
    a, b = _both(0)
    a.append(n)
    return b


def returned_by_a_closure(n: int) -> list[int]:
    a = [0]

    def get():
        return a

    b = get()
    b.append(n)
    return a


def held_by_an_earlier_operand(n: int) -> tuple[list[int], int]:
    a = [0, n]
    return a, a.pop()
