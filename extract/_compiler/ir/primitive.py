"""What the compiler knows of a function of the runtime.

The signature is in Lean's notation, and a test has Lean confirm it. Much follows from it: whether
the function can fail, the type of its result, and which objects the result may hold. A function
that is generic in `a` cannot make an `a`, so each one in its result came from an argument.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from .paths import ITEM, Path

# A type's name, or a constructor and its arguments, such as ("List", "a").
Shape = str | tuple["Shape", ...]

ALL: list["Primitive"] = []


@dataclass(frozen=True)
class Lens:
    """For a primitive that gives a part of its first argument, found by its second.

    Both take the whole, the key and a part. `put` stores the part; `get` reads it again, and gives
    the part that it was handed where the key leads nowhere.
    """

    put: "Primitive"
    get: "Primitive"


@dataclass(frozen=True, eq=False)
class Primitive:
    # Empty for a change of Python's type alone: in Lean it is the first argument.
    lean: str
    signature: str
    # What Python raises where Lean gives `raised`.
    raises: tuple[type[BaseException], ...] = ()
    # Whether the result shows the order of a list that it is given, keeps it, or ignores it.
    order: Literal["shows", "keeps", "ignores"] = "shows"
    # Steps of one such kind on the first argument give the same in any order.
    commutes: str | None = None
    # One item of an argument may stand in the result several times.
    repeats: bool = False
    # As a change in place, it takes no entry away.
    only_stores: bool = False
    # It fails only where Lean cannot be sure of the result, so it is dropped if that is not used.
    only_doubts: bool = False
    lens: Lens | None = field(default=None, repr=False)
    # What a dump calls one that has no Lean name.
    purpose: str = ""
    # The file of the runtime that has it, such as `Py.Regex`, unless its types bring that in.
    module: str = ""

    def __post_init__(self) -> None:
        ALL.append(self)

    @cached_property
    def _shapes(self) -> list[Shape]:
        return [parsed(text) for text in self.signature.rpartition("]")[2].split("→")]

    @property
    def parameters(self) -> list[Shape]:
        return self._shapes[:-1]

    @cached_property
    def fails(self) -> bool:
        return self._shapes[-1][0] == "Res" and not isinstance(self._shapes[-1], str)

    @property
    def result(self) -> Shape:
        return self._shapes[-1][1] if self.fails else self._shapes[-1]

    @cached_property
    def compared(self) -> set[str]:
        """The variables whose values it compares."""
        return set(re.findall(r"\[\w+ (\w)\]", self.signature))

    @cached_property
    def flows(self) -> list[tuple[Path, int, Path]]:
        """Each place of the result, with an argument and a place in it that may fill it."""
        return [
            (target, position, source)
            for variable, target in variables(self.result)
            for position, parameter in enumerate(self.parameters)
            for other, source in variables(parameter)
            if other == variable
        ]


def is_variable(shape: Shape) -> bool:
    return isinstance(shape, str) and len(shape) == 1 and shape.islower()


def variables(shape: Shape, path: Path = ()) -> Iterator[tuple[Shape, Path]]:
    match shape:
        case ("List" | "Py.Store", item):
            yield from variables(item, (*path, ITEM))
        case ("×", first, second):
            yield from variables(first, (*path, 0))
            yield from variables(second, (*path, 1))
        case (_, *arguments):
            for argument in arguments:
                yield from variables(argument, path)
        case _ if is_variable(shape):
            yield shape, path


def parsed(text: str) -> Shape:
    tokens = re.findall(r"[()×]|«[^»]*»|[\w.']+", text)[::-1]

    def product() -> Shape:
        words: list[Shape] = []
        while tokens and tokens[-1] not in ")×":
            token = tokens.pop()
            words.append(product() if token == "(" else token)
        first = words[0] if len(words) == 1 else tuple(words)
        return ("×", first, product()) if tokens and tokens.pop() == "×" else first

    return product()
