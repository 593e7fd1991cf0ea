"""Small random changes to data, towards the values that stand beside it.

A program compares its values with each other and with its constants. So a number becomes another
number of the same world, or a constant, or a neighbour of either.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Final

from .. import _types as t
from .._types.base import Data, ValueMismatch
from .._types.landmarks import Landmarks
from .._types.products import Product
from .._types.unions import Sum

Typed = tuple[Data, t.Type]
_NEARBY: Final = (0, 0, 0, 1, -1)
_JUMPS: Final = (1, -1, 1, -1, 1, -1, 2, -2, 100, -100)
_SMALL: Final = (0, 1, 1, 2, 2, 3, 4, -1)
_TEXTS: Final = "aabbcdefgh"
_DEEPEST: Final = 6
# A step may count up to a number that it is given.
_LARGEST: Final = 5000
_LONGEST: Final = 24
_FEW: Final = 5


class Mutator:
    """`beside` holds the values from which parts may be taken."""

    def __init__(self, constants: Landmarks) -> None:
        integers = tuple(n for n in constants.integers if abs(n) <= _LARGEST)
        texts = tuple(text for text in constants.texts if len(text) <= _LONGEST)
        direct = [n for n in constants.integers[: constants.direct] if abs(n) <= _LARGEST]
        constants = replace(constants, integers=(*direct * 4, *integers), texts=texts)
        self._near = cache(lambda type_: type_.near(constants))
        short = (text for text in texts if len(text) < _LONGEST // 2)
        self._letters = sorted({*"ab ", *"".join(short)})
        self._holds = cache(_holds)
        self._weights = cache(lambda type_: [len(t.within(part)) ** 0.5 for part in type_.parts])

    def changed(self, data: Data, type_: t.Type, beside: Sequence[Typed], chance: Random) -> Data:
        """As `varied`, but the result is always of the type: if need be, it is the same."""
        with suppress(ValueMismatch):
            return type_.validate(self.varied(data, type_, beside, chance))
        return data

    def varied(self, data: Data, type_: t.Type, beside: Sequence[Typed], chance: Random) -> Data:
        """With one part changed. The result shares the other parts."""
        if type_ == t.INT and chance.random() < 0.4:
            return data + chance.choice(_JUMPS)
        if isinstance(type_, t.Array):
            return type_.varied(data, self._near(t.INT), chance)
        if type_ == t.BOOL:
            return not data
        # One letter is mostly a name, which is only compared.
        if type_ == t.STR and chance.random() < (0.2 if len(data) == 1 else 0.7):
            at, letter = chance.randint(0, len(data)), chance.choice([*self._letters, *data])
            return data[:at] + letter * (chance.random() < 0.75) + data[at + chance.randint(0, 1) :]
        if isinstance(type_, Product) and data and chance.random() < 0.85:
            (at,) = chance.choices(range(len(data)), self._weights(type_))
            return [
                *data[:at],
                self.varied(data[at], type_.parts[at], beside, chance),
                *data[at + 1 :],
            ]
        if isinstance(type_, Sum) and chance.random() < 0.6:
            case, held = type_.untagged(data)
            return type_.tagged(case, self.varied(held, type_.cases[case], beside, chance))
        if isinstance(type_, t.Container) and chance.random() < 0.9:
            return self._rearranged(data, type_, [*beside, (data, type_)], chance)
        return self.made(type_, beside, chance, data)

    def shifted(self, data: Data, type_: t.Type, chance: Random) -> Data:
        """With most numbers on one side of some number moved alike, which keeps their relations."""
        pivot = (self._taken(t.INT, [(data, type_)], chance) or [0])[0]
        moves = chance.choice((operator.eq, operator.le, operator.ge))
        by = chance.choice((1, -1, -1, -pivot, -pivot - 1, 1 - pivot))

        def moved(part: Data, kind: t.Type) -> Data:
            if kind == t.INT:
                return part + by if moves(part, pivot) and chance.random() < 0.8 else part
            if isinstance(kind, Product):
                return list(map(moved, part, kind.parts))
            if isinstance(kind, Sum):
                case, held = kind.untagged(part)
                return kind.tagged(case, moved(held, kind.cases[case]))
            if isinstance(kind, t.Container):
                return _canonical([moved(item, kind.entry) for item in part], kind, part)
            return part

        return moved(data, type_)

    def _rearranged(
        self, data: Data, type_: t.Container, beside: Sequence[Typed], chance: Random
    ) -> Data:
        items = list(data)
        at, roll = chance.randrange(len(items) or 1), chance.random()
        if not items or roll < (0.3 if len(items) < _FEW else 0.15):
            items.insert(chance.choice((0, at, len(items))), self.made(type_.entry, beside, chance))
        elif roll < 0.4:
            del items[at]
        elif roll < 0.46:
            del items[at:]
        elif roll < 0.52:
            other = chance.randrange(len(items))
            items[at], items[other] = items[other], items[at]
        elif roll < 0.74 and len(items) <= _LONGEST * 3:
            # One odd item among many is seldom looked at, so all change in the same way.
            seed = chance.random()
            items = [self.varied(item, type_.entry, beside, Random(seed)) for item in items]
        else:
            items[at] = self.varied(items[at], type_.entry, beside, chance)
        return _canonical(items, type_, data)

    def made(
        self, type_: t.Type, beside: Sequence[Typed], chance: Random, otherwise: Data = None
    ) -> Data:
        """Raises `ValueMismatch` if no value is known, and there is no `otherwise`."""
        try:
            return self._made(type_, beside, chance, _DEEPEST)
        except ValueMismatch:
            if otherwise is None:
                raise
            return otherwise

    def _made(self, type_: t.Type, beside: Sequence[Typed], chance: Random, depth: int) -> Data:
        if not depth:
            raise type_.mismatch(None)
        is_leaf = not isinstance(type_, Product | Sum | t.Container)
        if chance.random() < (0.6 if is_leaf else 0.4) and (
            found := self._taken(type_, beside, chance)
        ):
            return found[0] + chance.choice(_NEARBY) if type_ == t.INT else found[0]
        if isinstance(type_, Product):
            return [self._made(part, beside, chance, depth - 1) for part in type_.parts]
        if isinstance(type_, Sum):
            case = chance.randrange(len(type_.cases))
            return type_.tagged(case, self._made(type_.cases[case], beside, chance, depth - 1))
        if isinstance(type_, t.Container):
            count = chance.choice((0, 1, 1, 2, 3)) if depth > 2 else 0
            items = [self._made(type_.entry, beside, chance, depth - 1) for _ in range(count)]
            return _canonical(items, type_, [])
        if isinstance(type_, t.Bounded) and chance.random() < 0.7:
            return chance.randint(type_.low, type_.high)
        if type_ in (t.INT, t.STR) and chance.random() < 0.7:
            return chance.choice(_SMALL if type_ == t.INT else _TEXTS)
        if known := self._near(type_) or self._taken(type_, beside, chance):
            return chance.choice(known)
        raise type_.mismatch(None)

    def _taken(self, wanted: t.Type, beside: Sequence[Typed], chance: Random) -> list[Data]:
        """A part of that type, if the way that is taken at random leads to one."""
        while beside := [one for one in beside if self._holds(one[1], wanted)]:
            data, type_ = chance.choice(beside)
            if type_ == wanted:
                return [data] * _is_modest(data)
            if isinstance(type_, Product):
                beside = list(zip(data, type_.parts, strict=True))
            elif isinstance(type_, Sum):
                case, held = type_.untagged(data)
                beside = [(held, type_.cases[case])]
            elif isinstance(type_, t.Container):
                items = chance.choices(data, k=2) if data else []
                beside = [(len(data), t.INT), *((item, type_.entry) for item in items)]
            else:
                return [data] if isinstance(type_, t.Bounded) else []
        return []


def extremes(type_: t.Type, depth: int = _DEEPEST) -> Iterator[Callable[[Data], Data]]:
    """For each place in the type, the changes that most often make a program fail there.

    In a collection, every item is changed.
    """
    if type_ == t.INT:
        yield from (partial(operator.add, by) for by in (-100, 100))
        yield from (partial(_instead, number) for number in (0, -1))
    elif isinstance(type_, t.Container):
        yield from (operator.itemgetter(slice(end)) for end in (0, -1))
        for change in extremes(type_.entry, depth - 1) if depth else ():
            yield partial(_in_each, change, type_)
    elif isinstance(type_, Product) and depth:
        for at, part in enumerate(type_.parts):
            yield from (partial(_in_part, change, at) for change in extremes(part, depth - 1))


def emptyings(type_: t.Type, depth: int = _DEEPEST) -> Iterator[Callable[[Data], Data]]:
    """For each collection or text in the type, the change that empties it in every item."""
    if type_ == t.STR or isinstance(type_, t.Container):
        yield operator.itemgetter(slice(0))
    if isinstance(type_, t.Container) and depth:
        yield from (partial(_in_each, one, type_) for one in emptyings(type_.entry, depth - 1))
    elif isinstance(type_, Product) and depth:
        for at, part in enumerate(type_.parts):
            yield from (partial(_in_part, one, at) for one in emptyings(part, depth - 1))


def _instead(number: int, _data: Data) -> Data:
    return number


def _in_each(change: Callable[[Data], Data], type_: t.Container, data: Data) -> Data:
    return _canonical(list(map(change, data)), type_, data)


def _in_part(change: Callable[[Data], Data], at: int, data: Data) -> Data:
    return [*data[:at], change(data[at]), *data[at + 1 :]]


def _is_modest(data: Data) -> bool:
    """A run that adds a value to itself doubles it at each step."""
    if isinstance(data, list | str):
        return len(data) <= _LONGEST and (type(data) is str or all(map(_is_modest, data)))
    return type(data) is not int or abs(data) <= _LARGEST


def _holds(whole: t.Type, wanted: t.Type) -> bool:
    return any(
        one == wanted or (wanted == t.INT and isinstance(one, t.Container | t.Bounded))
        for one in t.within(whole)
    )


def _canonical(items: Data, type_: t.Container, otherwise: Data) -> Data:
    """Two members of a set, or two keys, may have become one."""
    if isinstance(type_, t.Sequence):
        return otherwise if type_.kind == "range" else items[: type_.maxlen]
    with suppress(ValueMismatch):
        return type_.validate(items)
    return otherwise
