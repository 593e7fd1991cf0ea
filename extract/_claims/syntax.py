"""A claim, as it is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .._errors import Place

Kind = Literal[
    "winnable",
    "unwinnable",
    "needs",
    "always",
    "never",
    "reachable",
    "rule",
    "stays_winnable",
    "stays_reachable",
    "leads",
]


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
    # Of a claim over time: the goal stays reachable, or follows the premise `within` some actions.
    goal: Condition | None = None
    premise: Condition | None = None
    within: int = 0

    @property
    def is_about_some_run(self) -> bool:
        return self.kind in ("winnable", "reachable")

    @property
    def is_about_dead_ends(self) -> bool:
        return self.kind in ("stays_winnable", "stays_reachable")

    @property
    def is_over_time(self) -> bool:
        return self.is_about_dead_ends or self.kind == "leads"

    @property
    def conditions(self) -> list[Condition]:
        every = (self.condition, self.banned, self.helper, self.premise, self.goal)
        return [one for one in every if one]


def names_in(condition: Condition | None) -> Iterator[Name]:
    match condition:
        case Name():
            yield condition
        case Not(operand):
            yield from names_in(operand)
        case Joined(_, left, right):
            yield from names_in(left)
            yield from names_in(right)


def written(condition: Condition, within: str | None = None) -> str:
    match condition:
        case Name(text):
            return text
        case Not(operand):
            return f"not {written(operand, 'not')}"
        case Joined(operator, left, right):
            text = f"{written(left, operator)} {operator} {written(right, operator)}"
            return text if within in (None, operator) else f"({text})"
