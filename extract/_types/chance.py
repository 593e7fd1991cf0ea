"""Generators of random numbers, and the choices of a model with chance."""

import random
import re
import struct
from dataclasses import dataclass
from typing import Any

from .._vocabulary.chance import Chosen, bare
from .._vocabulary.unseeded import Unseeded
from .base import EXACT, Argument, Data, FindClass, Leeway, Type
from .containers import Sequence
from .draws import Draws, Strategy, st
from .numbers import INT
from .products import Product, Tuple
from .spelling import Spelling

_COUNT = 624
_WORDS = struct.Struct(f"<{_COUNT}I")


@dataclass(frozen=True)
class _Random(Type):
    """With a seed. Its data is the hex text of the number that `Py/Random.lean` describes."""

    python = "Random"
    lean = "Nat"
    is_mutable = True

    def __str__(self) -> str:
        return self.python

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return f"nat_lit 0x{data}"

    def encode(self, value: Any, _leeway: Leeway) -> Data:
        # `gauss` keeps a value of its own between calls.
        if type(value) is not random.Random or value.getstate()[2] is not None:
            raise self.mismatch(value)
        *words, used = value.getstate()[1]
        return f"{int.from_bytes(_WORDS.pack(*words), 'little') << 10 | used:x}"

    def validate(self, data: Data) -> Data:
        number = int(data, 16) if isinstance(data, str) and re.fullmatch("[0-9a-f]+", data) else -1
        if number >> 10 + 32 * _COUNT or number % 1024 > _COUNT:
            raise self.mismatch(data)
        return f"{number:x}"

    def rebuild(self, data: Data, _find_class: FindClass) -> Any:
        words, used = divmod(int(data, 16), 1024)
        made = random.Random(0)
        made.setstate((3, (*_WORDS.unpack(words.to_bytes(_WORDS.size, "little")), used), None))
        return made

    def strategy(self, draws: Draws) -> Strategy:
        def started(seed: int, used: int) -> Data:
            (made := random.Random(seed)).getrandbits(32 * used)
            return self.encode(made, EXACT)

        return st.builds(started, st.integers(0, 99), st.sampled_from([0, 1, _COUNT - 1]))


@dataclass(frozen=True)
class _Unseeded(Product):
    """With no seed it holds nothing, and draws from the dice."""

    python = "Random"

    def __str__(self) -> str:
        return "Random with no seed"

    def term(self, _data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return "()"

    def encode(self, value: Any, _leeway: Leeway) -> Data:
        if type(value) is not Unseeded:
            raise self.mismatch(value)
        return []

    def rebuild(self, _data: Data, _find_class: FindClass) -> Any:
        return Unseeded()


@dataclass(frozen=True)
class WithChoices(Tuple):
    """A `Chosen`, or an action that made no choice."""

    @classmethod
    def of(cls, action: Type) -> "WithChoices":
        return cls((action, CHOICES))

    def encode(self, value: Any, leeway: Leeway) -> Data:
        choices = value.choices if type(value) is Chosen else ()
        return super().encode((bare(value), choices), leeway)

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        action, choices = super().rebuild(data, find_class)
        return Chosen(action, choices) if choices else action


RANDOM: Type = _Random()
UNSEEDED: Type = _Unseeded()
CHOICES: Type = Sequence(INT, "tuple")
