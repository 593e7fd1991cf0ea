"""The usual forms of invariants and variants, which neither a law nor a loop need suggest."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, count, permutations, product
from typing import Final

from .._types import INT, STR
from .sites import OLD
from .states import States, has_length, holding, is_sliced, item_type

_MOST_BOUNDS: Final = 6
_ORDERS: Final = ("<", "<=", ">", ">=", "!=", "==")


def bounds(states: States, source: str) -> Iterator[list[str]]:
    """For each integer of the state, and each end, the tighter first. `source` is the loop's."""
    cursor = states.site.cursor
    indexed = [n for n in states.variables if f"{n}[" in source and n not in states.moving]
    limits = [cursor] if cursor in states.counters else [f"len({name})" for name in indexed]
    for name in (name for name in states.counters if name != cursor):
        yield [f"0 < {name}", f"0 <= {name}"]
        if f"[{name}]" in source:
            yield from ([f"{name} < {one}", f"{name} <= {one}"] for one in limits)
    # Rows of characters are joined again, and a run seldom shows that each must be just one.
    a, b = (_unused(name, states) for name in "ab")
    for name in (name for name in states.moving if has_length(type_ := states.variables[name])):
        if (row := item_type(type_)) != STR and has_length(row) and item_type(row) == STR:
            yield [f"all(len({b}) == 1 for {a} in {name} for {b} in {a})"]
    # A cell that is counted up or down must be known not to wrap.
    counts = [
        *states.counters,
        *(f"len({n})" for n in states.moving if has_length(states.variables[n])),
    ]
    for name in states.arrays:
        if re.search(rf"\b{re.escape(name)}\[.*\] [-+]= ", source):
            yield [f"({name} >= 0).all()"]
            yield [f"({name} <= {one}).all()" for one in counts]


def about_collections(states: States) -> Iterator[str]:
    a, b, j = (_unused(name, states) for name in "abj")
    for (one, type_), (other, same) in permutations(states.collections.items(), 2):
        if (item := item_type(type_)) == item_type(same):
            yield f"all({a} in {other} for {a} in {one})"
            for name in holding(states.variables, item):
                yield f"all({a} in {other} or {a} == {name} for {a} in {one})"
            if type_ == same and is_sliced(type_):
                yield from (f"{one} == {other}", f"{one} == {other}[::-1]")
            if item == INT:
                yield f"all({a} <= {b} for {a} in {one} for {b} in {other})"
    for text, type_ in states.collections.items():
        for name in holding(states.items, item := item_type(type_)):
            signs = _ORDERS if item == INT else ("!=",)
            yield from (f"all({a} {sign} {name} for {a} in {text})" for sign in signs)
            yield f"{name} in {text}"
        if has_length(item) and text in states.variables:
            yield f"all(len({a}) == len({b}) for {a} in {text} for {b} in {text})"
            yield f"all(len({b}) == 1 for {a} in {text} for {b} in {a})"
            for other, own in states.variables.items():
                if other != text and is_sliced(own):
                    each = f"for {j} in range(len({other}))"
                    yield f"all(len({text}[{j}]) == len({other}[{j}]) {each})"


def frames(states: States) -> Iterator[list[str]]:
    """That an array keeps its shape and its dtype, in several ways of saying so."""
    fixed = [one for one in states.arrays if not states.moves(one)]
    for name in filter(states.moves, states.arrays):
        others = sorted(fixed, key=lambda one: one != OLD + name)
        for field in ("shape", "dtype"):
            yield [f"{name}.{field} == {one}.{field}" for one in others]


def about_arrays(states: States, source: str) -> Iterator[str]:
    """That a part of one is as it was, or has its cells within a bound that the loop names."""
    words = dict.fromkeys(["0", *re.findall(r"\w+", source)])
    fixed = [name for name in holding(states.variables, INT) if name not in states.moving]
    numbers = [word for word in words if word.isdecimal() or word in fixed]
    for name, key in product(filter(states.moves, states.arrays), ("", *states.windows)):
        others = [one + key for one in states.arrays if one != name]
        yield from (f"({name}{key} == {other}).all()" for other in others)
        for sign, bound in product(("==", "<=", ">="), numbers[:_MOST_BOUNDS]):
            yield f"({name}{key} {sign} {bound}).all()"


def variants(states: States, constants: Iterable[int]) -> Iterator[str]:
    """Integers that may fall, the simplest first."""
    numbers = [text for text, type_ in states.held.items() if type_ == INT]
    numbers += (f"len({text})" for text, type_ in states.held.items() if has_length(type_))
    moving, limits = list(filter(states.moves, numbers)), [*numbers, *map(str, constants)]
    yield from moving
    yield from (f"{a} - {b}" for a in limits for b in numbers if a != b and {a, b} & {*moving})
    yield from (f"abs({one})" for one in states.counters)
    yield from (f"{a} + {b}" for a, b in combinations(moving, 2))
    yield from (f"{a} - {b} - {c}" for a in limits for b, c in combinations(moving, 2))
    for (a, b), (c, d) in product(combinations(numbers, 2), combinations(moving, 2)):
        yield f"{a} + {b} - {c} - {d}"


def _unused(name: str, states: States) -> str:
    return next(one for n in count() if (one := name + "_" * n) not in states.site.variables)
