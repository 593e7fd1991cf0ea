"""Small random changes to the data of a type."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Final

from .._types import BOOL, INT, STR, Array, Bounded, Container, Type
from .._types.base import Constants, Data, Infinite, ValueMismatch
from .._types.products import Product
from .._types.unions import Sum

_MOST_ITEMS: Final = 7
_DEEPEST: Final = 5


class Mutator:
    """New parts are mostly like those of the data that it has `met`, so that values collide."""

    def __init__(self, constants: Constants, chance: Random) -> None:
        self._constants, self._chance = constants, chance
        self._letters = sorted(
            {*"ab ", *(c for text in constants.texts if len(text) < 12 for c in text)}
        )
        self._met: dict[Type, list[Data]] = {}

    def meet(self, data: Data, type_: Type) -> None:
        """Forgets what it met before."""
        self._met = {}
        for part, kind in _parts(data, type_):
            self._met.setdefault(kind, []).append(part)

    def changed(self, data: Data, type_: Type) -> Data:
        with suppress(ValueMismatch):
            return type_.validate(self._changed(data, type_, _DEEPEST))
        return data

    def _changed(self, data: Data, type_: Type, depth: int) -> Data:
        chance = self._chance
        if type_ == INT and chance.random() < 0.5:
            return data + chance.choice((-2, -1, -1, 1, 1, 2))
        if type_ == STR and chance.random() < 0.8:
            at, letter = chance.randint(0, len(data)), chance.choice([*self._letters, *data])
            return data[:at] + letter * (chance.random() < 0.75) + data[at + chance.randint(0, 1) :]
        if isinstance(type_, Array):
            return type_.varied(data, self._constants.integers, chance)
        if isinstance(type_, Container):
            return self._resized(list(data), type_.entry, depth - 1)
        if isinstance(type_, Product) and data:
            at = chance.randrange(len(data))
            return [
                *data[:at],
                self._changed(data[at], type_.parts[at], depth - 1),
                *data[at + 1 :],
            ]
        if isinstance(type_, Sum) and chance.random() < 0.6:
            case, held = type_.untagged(data)
            return type_.tagged(case, self._changed(held, type_.cases[case], depth - 1))
        return not data if type_ == BOOL else self._fresh(type_, depth)

    def _resized(self, items: list[Data], entry: Type, depth: int) -> list[Data]:
        chance, roll = self._chance, self._chance.random()
        at = chance.choice((0, len(items), chance.randint(0, len(items))))
        inside = min(at, len(items) - 1)
        if not items or (roll < 0.4 and len(items) < _MOST_ITEMS):
            like = self._changed(items[inside], entry, depth) if items and roll < 0.15 else None
            items.insert(at, self._fresh(entry, depth) if like is None else like)
        elif roll < 0.55:
            del items[inside]
        elif roll < 0.65:
            other = chance.randrange(len(items))
            items[inside], items[other] = items[other], items[inside]
        elif roll < 0.68:
            items.clear()
        else:
            items[inside] = self._changed(items[inside], entry, depth)
        return items

    def _fresh(self, type_: Type, depth: int) -> Data:
        chance = self._chance
        if depth < 0:
            raise ValueMismatch("", "too deep")
        if type_ in self._met and chance.random() < 0.5:
            return chance.choice(self._met[type_])
        if type_ == INT:
            return (
                chance.randint(-4, 9)
                if chance.random() < 0.7
                else chance.choice(self._constants.integers)
            )
        if isinstance(type_, Bounded):
            return chance.randint(type_.low, min(type_.high, type_.low + 20))
        if type_ == STR:
            return "".join(chance.choices(self._letters, k=chance.randint(0, 3)))
        if isinstance(type_, Container):
            return [self._fresh(type_.entry, depth - 1) for _ in range(chance.randint(0, 2))]
        if isinstance(type_, Product):
            return [self._fresh(part, depth - 1) for part in type_.parts]
        if isinstance(type_, Sum):
            case = chance.randrange(len(type_.cases))
            return type_.tagged(case, self._fresh(type_.cases[case], depth - 1))
        if near := type_.near(self._constants):
            return chance.choice(near)
        with suppress(Infinite):
            return chance.choice(list(type_.values(True)))
        raise ValueMismatch("", "no value is known")


def _parts(data: Data, type_: Type) -> Iterator[tuple[Data, Type]]:
    yield data, type_
    if isinstance(type_, Container):
        yield from (part for item in data for part in _parts(item, type_.entry))
    elif isinstance(type_, Product):
        yield from (part for pair in zip(data, type_.parts, strict=True) for part in _parts(*pair))
    elif isinstance(type_, Sum):
        case, held = type_.untagged(data)
        yield from _parts(held, type_.cases[case])
