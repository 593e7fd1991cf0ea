"""What an expression may refer to. Numbers, strings and pictures are left out."""

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..sources.modules import External, Module

# A `known` object comes from a library that changes nothing, and an `opaque` one from any other.
Kind = Literal["list", "tuple", "dict", "iterator", "instance", "known", "opaque"]


@dataclass(eq=False)
class Guard:
    """Something translated, whose objects must stay as they are."""

    name: str
    # The statements that build it. They are translated with it, and may change it.
    builders: list[ast.stmt] = field(default_factory=list)
    # The most that any of its arrays has, if that is known.
    axes: int = 0


# For all that hold no mutable container, which only setting an attribute can change.
FROZEN = Guard("a frozen constant")


class Code(NamedTuple):
    """A function or a class."""

    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


class Box(NamedTuple):
    """All the objects that one place in the source makes."""

    kind: Kind
    site: object
    of_class: Code | None = None
    guard: Guard | None = None


class Method(NamedTuple):
    receiver: Box | Code
    name: str


@dataclass(frozen=True)
class Namespace:
    """The attributes of an object, as `vars` gives them."""

    owner: "Box | Code | Module | External"


@dataclass(frozen=True)
class Anything:
    """What reflection gives: any object of the running program."""


Reference = Box | Code | Method | Namespace | Module | External | Anything
References = set[Reference]
ANYTHING = Anything()
# A screen, or a value of the model's own types that was read from a file.
FROM_THE_TOOLKIT = Box("opaque", "the toolkit")


@dataclass
class Arguments:
    positional: list[References] = field(default_factory=list)
    named: dict[str, References] = field(default_factory=dict)
    # What may arrive at any parameter.
    spread: References = field(default_factory=set)

    def at(self, position: int) -> References:
        return set().union(self.spread, *self.positional[position : position + 1])

    def after(self, count: int) -> "Arguments":
        return Arguments(self.positional[count:], self.named, self.spread)

    def behind(self, first: References) -> "Arguments":
        return Arguments([first, *self.positional], self.named, self.spread)

    @property
    def all(self) -> References:
        return set().union(self.spread, *self.positional, *self.named.values())
