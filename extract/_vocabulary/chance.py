"""`choose`, and the dice from which it draws while the toolkit calls `start` or `step`."""

import random
from collections.abc import Callable, Sequence, Set
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar

Item = TypeVar("Item")
# A loop that draws until it is content never ends, if every choice is the first.
MOST_CHOICES: Final = 10_000


@dataclass(frozen=True, slots=True)
class Chosen:
    """An action, with the position of the option taken at each choice. None stands for `start`."""

    action: Any
    choices: tuple[int, ...]
    # Those options, to show.
    taken: tuple[Any, ...] = field(default=(), compare=False)


def bare(move: Any) -> Any:
    """The action, without its choices."""
    return move.action if type(move) is Chosen else move


class EndlessChoices(Exception):
    pass


class Dice:
    """The choices of one call: first those that are `given`, then by `roll`, or else the first."""

    __slots__ = ("choices", "given", "is_seeded", "offers", "roll")

    def __init__(self, given: Sequence[int] = (), roll: Callable[[int], int] | None = None) -> None:
        self.given, self.roll = given, roll
        self.choices: list[int] = []
        # For each choice: how many options it had, and what they were.
        self.offers: list[tuple[int, Sequence[Any]]] = []
        # The call has seeded `random`, so that is no chance any more.
        self.is_seeded = False

    def pick(self, count: int, options: Sequence[Any] | None = None) -> int:
        if (made := len(self.choices)) < len(self.given):
            position = self.given[made] % count
        elif made < MOST_CHOICES:
            position = self.roll(count) if self.roll else 0
        else:
            raise EndlessChoices(f"one call makes more than {MOST_CHOICES:,} choices")
        self.choices.append(position)
        self.offers.append((count, range(count) if options is None else options))
        return position

    def with_choices(self, action: Any) -> Any:
        """The action as it was taken. Where nothing was chosen, that is the action itself."""
        if not self.choices:
            return action
        taken = (options[n] for n, (_, options) in zip(self.choices, self.offers, strict=True))
        return Chosen(action, tuple(self.choices), tuple(taken))


DICE: Final = ContextVar[Dice | None]("dice", default=None)


class drawing_from:
    """Meanwhile, choices come from these dice. With None they are left to chance."""

    # A class, since this wraps every call of `step`.
    __slots__ = ("_token",)

    def __init__(self, dice: Dice | None) -> None:
        self._token = DICE.set(dice)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        DICE.reset(self._token)


def choose(options: Sequence[Item]) -> Item:
    """Any one of the options. In `start` and `step` the toolkit chooses; elsewhere, chance does."""
    if isinstance(options, Set):
        raise TypeError("choose takes a sequence, and a set has no order: write sorted(...)")
    if not (count := len(options)):
        raise IndexError("choose has no option")
    if (dice := DICE.get()) is None:
        return options[random.randrange(count)]
    # The model may change its list afterwards.
    return options[dice.pick(count, options[:] if type(options) is list else options)]


def opened(run: Sequence[Any]) -> tuple[tuple[int, ...], tuple[Any, ...]]:
    """The choices of `start`, with which a run may begin, and its moves."""
    is_opened = run and type(run[0]) is Chosen and run[0].action is None
    return (run[0].choices, tuple(run[1:])) if is_opened else ((), tuple(run))
