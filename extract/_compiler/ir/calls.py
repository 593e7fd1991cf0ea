"""Which definitions call which."""

import sys
from collections.abc import Iterable

from . import terms as ir
from .terms import Definition

# Definitions that call each other, or one alone.
Group = list[Definition]


def is_recursive(group: Group) -> bool:
    return len(group) > 1 or group[0] in ir.called(group[0].body)


def in_dependency_order(roots: Iterable[Definition]) -> list[Group]:
    """What the roots use, with each group after those that it calls."""
    numbers: dict[Definition, int] = {}
    stack: list[Definition] = []
    groups: list[Group] = []

    def visit(definition: Definition) -> int:
        if definition in numbers:
            return numbers[definition] if definition in stack else sys.maxsize
        numbers[definition], depth = len(numbers), len(stack)
        stack.append(definition)
        lowest = min([numbers[definition], *map(visit, ir.called(definition.body))])
        if lowest < numbers[definition]:
            return lowest
        groups.append(stack[depth:])
        del stack[depth:]
        return sys.maxsize

    for root in roots:
        visit(root)
    return groups
