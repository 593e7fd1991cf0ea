"""`random` as a model imports it: what has no seed draws from the dice, as `choose` does.

The compiler's `library/prelude/chance.py` makes the same choices in the same order.
"""

import random
from bisect import bisect, insort
from collections.abc import Sequence
from itertools import accumulate, pairwise
from types import MethodType, ModuleType
from typing import Any

from .chance import DICE, Dice, choose


def _dice() -> Dice | None:
    return dice if (dice := DICE.get()) and not dice.is_seeded else None


class Unseeded(random.Random):
    """While there are no dice, it gives just what `random`'s own functions would."""

    def __init__(self) -> None:
        self.gauss_next = None

    def __repr__(self) -> str:
        return "Random()"

    def __reduce__(self) -> tuple[Any, ...]:
        return Unseeded, ()

    def seed(self, a: Any = None, version: int = 2) -> None:
        if a is not None:
            self.__class__ = random.Random  # type: ignore[assignment]
            self.seed(a, version)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.__class__ = random.Random  # type: ignore[assignment]
        self.setstate(state)

    def _randbelow(self, count: int) -> int:
        return dice.pick(count) if (dice := _dice()) else random.randrange(count)

    def getrandbits(self, count: int, /) -> int:
        return dice.pick(1 << count) if (dice := _dice()) else random.getrandbits(count)

    def choice(self, seq: Any) -> Any:
        return choose(seq) if _dice() else random.choice(seq)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        """CPython draws again where it meets an item twice, which could go on for ever."""
        if not _dice() or not isinstance(population, Sequence):
            return random.sample(population, k, counts=counts)
        ends = None if counts is None else list(accumulate(counts))
        size = len(population) if ends is None else ends[-1]
        if not 0 <= k <= size or (ends is not None and len(ends) != len(population)):
            raise ValueError("the sample does not fit the population")
        taken: list[int] = []
        items = []
        for left in range(size, size - k, -1):
            at = self._randbelow(left)
            for earlier in taken:
                at += earlier <= at
            insort(taken, at)
            items.append(population[at if ends is None else bisect(ends, at)])
        return items

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        """Any item that has some weight."""
        if not _dice() or not (weights is None or cum_weights is None):
            return random.choices(population, weights, cum_weights=cum_weights, k=k)
        ends = cum_weights if weights is None else list(accumulate(weights))
        if ends is not None:
            if len(ends) != len(population) or ends[-1] <= 0:
                raise ValueError("the weights do not fit the population")
            spans = zip(population, pairwise([0, *ends]), strict=True)
            population = [item for item, (low, high) in spans if low < high]
        return [choose(population) for _ in range(k)]

    def random(self) -> float:
        return dice.pick(2**53) / 2**53 if (dice := _dice()) else random.random()


class _AnyGenerator(type):
    def __instancecheck__(cls, value: object) -> bool:
        is_stand_in = cls is Random
        return isinstance(value, random.Random) if is_stand_in else super().__instancecheck__(value)


class Random(random.Random, metaclass=_AnyGenerator):
    def __new__(cls, *given: Any, **named: Any) -> Any:
        if cls is not Random:
            return super().__new__(cls)
        has_seed = any(seed is not None for seed in (*given, *named.values()))
        return random.Random(*given, **named) if has_seed else Unseeded()


class StandIn(ModuleType):
    """The module. `was_seeded` tells whether the model has given it a seed or a state."""

    def __init__(self) -> None:
        super().__init__("random")
        source, own = Unseeded(), vars(self)
        own |= vars(random) | {"Random": Random, "was_seeded": False}
        for name in set(random.__all__) - {"getstate"}:
            if isinstance(getattr(own[name], "__self__", None), random.Random):
                own[name] = getattr(source, name)
        for name in ("seed", "setstate"):
            own[name] = MethodType(_seeding(getattr(random, name)), self)


def _seeding(real: Any) -> Any:
    def seeding(module: StandIn, *given: Any, **named: Any) -> None:
        real(*given, **named)
        if any(seed is not None for seed in (*given[:1], named.get("a"))):
            vars(module)["was_seeded"] = True
            if dice := DICE.get():
                dice.is_seeded = True

    return seeding
