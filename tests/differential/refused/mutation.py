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
    xs.append(1)  # refused: the caller would see that
    return len(xs)


def row_of_a_parameter(grid: list[list[int]]) -> list[list[int]]:
    out = list(grid)
    out[0][0] = 1  # refused: the caller would see that
    return out


def parameter_copied_in_one_branch(xs: list[int]) -> list[int]:
    if len(xs) > 1:
        xs = list(xs)
    xs.append(1)  # refused: the caller would see that
    return xs


def field_of_a_parameter(bag: Bag) -> Bag:
    bag.items.append(1)  # refused: the caller would see that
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


def list_being_zipped(xs: list[int]) -> list[int]:
    out = list(xs)
    for x, y in zip(xs, reversed(out)):
        out[0] = x + y  # refused: while an iterator or a loop is reading it
    return out


def tuple_item(p: tuple[int, ...]) -> tuple[int, ...]:
    q = tuple(list(p))
    q[0] = 1  # refused: tuple[int, ...] cannot be changed like this
    return q
