"""Mutation of what belongs to a caller, to the module, or to a running loop."""

from dataclasses import dataclass

SEEN = [0]


@dataclass(frozen=True)
class Bag:
    items: list[int]


def _remember(x, memory=[0]):
    memory.append(x)  # refused: changes a default
    return len(memory)


def parameter(xs: list[int]) -> int:
    xs.append(1)  # refused: its caller would see that
    return len(xs)


def parameter_item(xs: list[int]) -> int:
    xs[0] = 1  # refused: its caller would see that
    return len(xs)


def parameter_augmented(xs: list[int]) -> list[int]:
    xs += [1]  # refused: its caller would see that
    return xs


def parameter_sorted(xs: list[int]) -> list[int]:
    xs.sort()  # refused: its caller would see that
    return xs


def parameter_key_deleted(d: dict[int, int]) -> int:
    del d[0]  # refused: its caller would see that
    return len(d)


def row_of_a_parameter(grid: list[list[int]]) -> list[list[int]]:
    out = list(grid)
    out[0][0] = 1  # refused: something else may refer to it
    return out


def parameter_copied_in_one_branch(xs: list[int]) -> list[int]:
    if len(xs) > 1:
        xs = list(xs)
    xs.append(1)  # refused: its caller would see that
    return xs


def field_of_a_parameter(bag: Bag) -> Bag:
    bag.items.append(1)  # refused: `append` on something other than a local variable
    return bag


def field_assigned(n: int) -> Bag:
    bag = Bag([n])
    bag.items = []  # refused: assigning to an attribute
    return bag


def mutable_default(x: int) -> int:
    return _remember(x)


def module_constant(x: int) -> int:
    SEEN.append(x)  # refused: changes `SEEN`
    return x


def list_being_iterated(xs: list[int]) -> list[int]:
    out = list(xs)
    for x in out:
        out.remove(x)  # refused: a loop over it
    return out


def item_ahead_of_the_loop(xs: list[int]) -> int:
    out, total = list(xs), 0
    for i, x in enumerate(out):
        out[-1] = i  # refused: a loop over it
        total += x
    return total


def list_being_zipped(xs: list[int]) -> list[int]:
    out = list(xs)
    for x, y in zip(xs, reversed(out)):
        out[0] = x + y  # refused: a loop over it
    return out


def row_being_iterated(n: int) -> list[list[int]]:
    grid = [[n, 1, 2]]
    for x in grid[0]:
        grid[0][2] = x + 1  # refused: a loop over it
    return grid


def dict_being_iterated(d: dict[int, int]) -> dict[int, int]:
    out = dict(d)
    for key, value in out.items():
        out[key + 1] = value  # refused: a loop over it
    return out


def generator_reads_what_it_extends(xs: list[int]) -> list[int]:
    out = [0]
    out.extend(x for x in xs if x not in out)  # refused: changing `out` from an iterator that reads it
    return out


def generator_reads_what_the_loop_changes(xs: list[int]) -> int:
    limit = 0
    for x in (x for x in xs if x > limit):  # refused: an iterator that reads `limit`
        limit = x + 1
    return limit


def key_reads_the_list_being_sorted(xs: list[int]) -> list[int]:
    out = list(xs)
    out.sort(key=lambda x: x * len(out))  # refused: a key that reads `out` while it is sorted
    return out


def inside_a_comprehension(xs: list[int]) -> list[int]:
    stack = list(xs)
    return [stack.pop() for _ in xs]  # refused: changing `stack` inside a comprehension or a lambda


def tuple_item(p: tuple[int, ...]) -> tuple[int, ...]:
    q = tuple(list(p))
    q[0] = 1  # refused: tuple[int, ...] cannot be changed like this
    return q
