"""Mutation of what belongs to a caller, to the module, or to a running loop."""

from dataclasses import dataclass

SEEN = [0]


@dataclass(frozen=True)
class Bag:
    items: list[int]


def _remember(x, memory=[0]):
    memory.append(x)  # refused: ?
    return len(memory)


def parameter(xs: list[int]) -> int:
    xs.append(1)  # refused: ?
    return len(xs)


def parameter_item(xs: list[int]) -> int:
    xs[0] = 1  # refused: ?
    return len(xs)


def parameter_augmented(xs: list[int]) -> list[int]:
    xs += [1]  # refused: ?
    return xs


def parameter_sorted(xs: list[int]) -> list[int]:
    xs.sort()  # refused: ?
    return xs


def parameter_key_deleted(d: dict[int, int]) -> int:
    del d[0]  # refused: ?
    return len(d)


def row_of_a_parameter(grid: list[list[int]]) -> list[list[int]]:
    out = list(grid)
    out[0][0] = 1  # refused: ?
    return out


def parameter_copied_in_one_branch(xs: list[int]) -> list[int]:
    if len(xs) > 1:
        xs = list(xs)
    xs.append(1)  # refused: ?
    return xs


def field_of_a_parameter(bag: Bag) -> Bag:
    bag.items.append(1)  # refused: ?
    return bag


def field_assigned(n: int) -> Bag:
    bag = Bag([n])
    bag.items = []  # refused: ?
    return bag


def mutable_default(x: int) -> int:
    return _remember(x)


def module_constant(x: int) -> int:
    SEEN.append(x)  # refused: ?
    return x


def list_being_iterated(xs: list[int]) -> list[int]:
    out = list(xs)
    for x in out:
        out.remove(x)  # refused: ?
    return out


def item_ahead_of_the_loop(xs: list[int]) -> int:
    out, total = list(xs), 0
    for i, x in enumerate(out):
        out[-1] = i  # refused: ?
        total += x
    return total


def list_being_zipped(xs: list[int]) -> list[int]:
    out = list(xs)
    for x, y in zip(xs, reversed(out)):
        out[0] = x + y  # refused: ?
    return out


def row_being_iterated(n: int) -> list[list[int]]:
    grid = [[n, 1, 2]]
    for x in grid[0]:
        grid[0][2] = x + 1  # refused: ?
    return grid


def dict_being_iterated(d: dict[int, int]) -> dict[int, int]:
    out = dict(d)
    for key, value in out.items():
        out[key + 1] = value  # refused: ?
    return out


def generator_reads_what_it_extends(xs: list[int]) -> list[int]:
    out = [0]
    out.extend(x for x in xs if x not in out)  # refused: ?
    return out


def generator_reads_what_the_loop_changes(xs: list[int]) -> int:
    limit = 0
    for x in (x for x in xs if x > limit):  # refused: ?
        limit = x + 1
    return limit


def key_reads_the_list_being_sorted(xs: list[int]) -> list[int]:
    out = list(xs)
    out.sort(key=lambda x: x * len(out))  # refused: ?
    return out


def inside_a_comprehension(xs: list[int]) -> list[int]:
    stack = list(xs)
    return [stack.pop() for _ in xs]  # refused: ?


def inside_a_closure(n: int) -> list[int]:
    out = [0]

    def add(x):
        out.append(x)  # refused: ?

    add(n)
    return out


def tuple_item(p: tuple[int, ...]) -> tuple[int, ...]:
    q = tuple(list(p))
    q[0] = 1  # refused: ?
    return q


def read_before_pop(xs: list[int]) -> tuple[int, int, int]:
    stack = list(xs)
    return len(stack), stack.pop(), len(stack)  # refused: ?
