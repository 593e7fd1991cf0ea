"""Changes to what belongs to a caller, or to a running loop."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bag:
    items: list[int]


def parameter(xs: list[int]) -> int:
    xs.append(1)
    return len(xs)


def parameter_item(xs: list[int]) -> int:
    xs[0] = 1
    return len(xs)


def parameter_augmented(xs: list[int]) -> list[int]:
    xs += [1]
    return xs


def parameter_sorted(xs: list[int]) -> list[int]:
    xs.sort()
    return xs


def parameter_key_deleted(d: dict[int, int]) -> int:
    del d[0]
    return len(d)


def row_of_a_parameter(grid: list[list[int]]) -> list[list[int]]:
    out = list(grid)
    out[0][0] = 1
    return out


def parameter_copied_in_one_branch(xs: list[int]) -> list[int]:
    if len(xs) > 1:
        xs = list(xs)
    xs.append(1)
    return xs


def field_of_a_parameter(bag: Bag) -> Bag:
    bag.items.append(1)
    return bag


def list_being_iterated(xs: list[int]) -> list[int]:
    out = list(xs)
    for x in out:
        out.remove(x)
    return out


def item_ahead_of_the_loop(xs: list[int]) -> int:
    out, total = list(xs), 0
    for i, x in enumerate(out):
        out[-1] = i
        total += x
    return total


def row_being_iterated(n: int) -> list[list[int]]:
    grid = [[n, 1, 2]]
    for x in grid[0]:
        grid[0][2] = x + 1
    return grid


def dict_being_iterated(d: dict[int, int]) -> dict[int, int]:
    out = dict(d)
    for key, value in out.items():
        out[key + 1] = value
    return out


def generator_reads_what_it_extends(xs: list[int]) -> list[int]:
    out = [0]
    out.extend(x for x in xs if x not in out)
    return out


def generator_reads_what_the_loop_changes(xs: list[int]) -> int:
    limit = 0
    for x in (x for x in xs if x > limit):
        limit = x + 1
    return limit


def key_reads_the_list_being_sorted(xs: list[int]) -> list[int]:
    out = list(xs)
    out.sort(key=lambda x: x * len(out))
    return out


def inside_a_comprehension(xs: list[int]) -> list[int]:
    stack = list(xs)
    return [stack.pop() for _ in xs]
