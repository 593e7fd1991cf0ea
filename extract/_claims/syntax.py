"""A claim, as it is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .._errors import Place

Kind = Literal["winnable", "unwinnable", "needs", "always", "never", "reachable", "rule"]


@dataclass(frozen=True)
class Name:
    """A predicate or a rule of the model."""

    text: str
    place: Place


@dataclass(frozen=True)
class Not:
    operand: "Condition"


@dataclass(frozen=True)
class Joined:
    operator: Literal["and", "or"]
    left: "Condition"
    right: "Condition"


Condition = Name | Not | Joined


@dataclass(frozen=True)
class Claim:
    """`levels` is None for all of them. `helper` is what follows `using`."""

    name: str
    text: str
    place: Place
    kind: Kind
    levels: tuple[int, ...] | None = None
    levels_place: Place | None = None
    condition: Condition | None = None
    rule: Name | None = None
    count: int = 0
    banned: Condition | None = None
    helper: Condition | None = None

    @property
    def is_about_some_run(self) -> bool:
        return self.kind in ("winnable", "reachable")


def names_in(condition: Condition | None) -> Iterator[Name]:
    match condition:
        case Name():
            yield condition
        case Not(operand):
            yield from names_in(operand)
        case Joined(_, left, right):
            yield from names_in(left)
            yield from names_in(right)
