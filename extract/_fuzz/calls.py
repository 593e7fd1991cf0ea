"""Calls of the translated functions, and what Python gives for each.

The kernel is far slower than Python. So Python runs many candidates, and the kernel gets those that
differ most: first in the lines that they run, then in their results.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from random import Random
from types import FrameType
from typing import Any

from .. import _types as t
from .._check.differences import shown
from .._compiler.program import Function
from .._proof.source import ModelSource
from .._runner.crashes import USER_ERRORS, Crash
from .._runner.model import Function as Python
from .._runner.model import Rule
from .._runner.readings import Case, context
from .._runner.timer import Overrun
from .._runner.tracer import is_projects, traced
from .._types.base import ValueMismatch, to_data
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Dice, EndlessChoices, drawing_from
from .corrupter import Corrupter
from .declared import Declared
from .machine import Machine, Step
from .options import patience
from .parts import parts_of

Example = Case | Step
Arguments = tuple[Any, ...]

_CANDIDATES_FOR_A_CALL = 6
_VALUES_FROM_A_TYPE = 40
# Beyond this the kernel takes seconds over one call.
_MOST_LINES = 20_000


@dataclass(frozen=True)
class Call:
    """`arguments` and `result` are data. `values` are the arguments as Python had them."""

    name: str
    function: Function
    values: Arguments
    arguments: list[Any]
    raised: bool
    result: Any
    outcome: str
    choices: tuple[int, ...]


class Chooser:
    """A third of the candidates were reached, a third have a part changed, a third are made up."""

    def __init__(self, machine: Machine, declared: Declared, count: int, seed: int) -> None:
        self._machine, self._declared, self._count, self._seed = machine, declared, count, seed
        self._chance = Random(seed)
        self._corrupter = Corrupter(declared, seed)
        self._generated: dict[t.Type, list[Any]] = {}

    def machine_calls(self, source: ModelSource, steps: Sequence[Step]) -> Iterator[Call]:
        layouts = self._machine.layouts
        moves = [
            (layouts[step.before.level], step.before.world, step.action)
            for step in steps
            if step.action != RESET
        ]
        for name, width, share in (
            ("start", 1, 1),
            ("step", 3, 6),
            ("restart", 2, 1),
            ("observe", 2, 1),
            ("render", 2, 1),
        ):
            if function := getattr(source, name):
                python, count = getattr(self._machine.model, name), self._count * share
                reached = [move[:width] for move in self._some(moves, count)]
                yield from self._varied(name, function, python, reached, count)

    def rule_calls(
        self, source: ModelSource, rule: Rule, every: Sequence[Example], hits: Sequence[Example]
    ) -> Iterator[Call]:
        translated = next(each for each in source.rules if each.name == rule.name)
        inside, anywhere = self._some(hits, self._count), self._some(every, self._count)
        for name, function, python, examples in (
            ("scope_", translated.scope, rule.scope, [*inside[: self._count], *anywhere]),
            ("assert_", translated.holds, rule.holds, inside or anywhere),
        ):
            reached = [(e.w, e.action, e.nw, e.ctx) for e in examples]
            yield from self._varied(f"{rule.name}.{name}", function, python, reached, self._count)

    def _some(self, population: Sequence[Any], count: int) -> list[Any]:
        return self._chance.sample(population, min(len(population), count * _CANDIDATES_FOR_A_CALL))

    def _varied(
        self, name: str, function: Function, python: Python, reached: list[Arguments], count: int
    ) -> list[Call]:
        ranked: list[tuple[tuple[bool, ...], Call]] = []
        known_lines: set[Any] = set()
        known_calls, known_outcomes = set[str](), set[str]()
        # An engine's made-up state only raises.
        others = () if self._machine.model.game else (self._corrupted, self._made_up)
        makers = cycle((self._as_reached, *others))
        for make, values in zip(makers, reached * (1 + count // (len(reached) or 1)), strict=False):
            lines: set[Any] = set()
            dice = Dice(roll=self._chance.randrange)
            call = _call(name, function, python, make(values, function.parameters), lines, dice)
            if call and (text := repr((call.arguments, call.choices))) not in known_calls:
                outcome = repr(call.result)
                ranked.append(
                    ((lines <= known_lines, call.raised, outcome in known_outcomes), call)
                )
                known_calls.add(text)
                known_outcomes.add(outcome)
                known_lines |= lines
        return [call for _, call in sorted(ranked, key=lambda pair: pair[0])[:count]]

    def _as_reached(self, values: Arguments, _: Sequence[t.Type]) -> Arguments:
        return values

    def _corrupted(self, values: Arguments, types: Sequence[t.Type]) -> Arguments:
        # The last world among the arguments: a rule's `nw`, and otherwise `w`.
        at = 2 if len(values) == 4 else min(1, len(values) - 1)
        if parts := list(parts_of(values[at], types[at])):
            self._corrupter.learn(parts)
            if wrong := list(self._corrupter.corruptions(self._chance.choice(parts))):
                return (*values[:at], self._chance.choice(wrong)[1], *values[at + 1 :])
        return values

    def _made_up(self, values: Arguments, types: Sequence[t.Type]) -> Arguments:
        """Most calls keep a real layout, without which they would fail at once."""
        return tuple(
            self._context(value)
            if isinstance(type_, t.Record) and type_.is_mapping
            else self._of_type(type_, value, 0.2 if type_ == self._declared.layout else 0.7)
            for value, type_ in zip(values, types, strict=True)
        )

    def _context(self, ctx: Any) -> Any:
        return context(**{**ctx, "k": self._of_type(t.INT, ctx["k"], 0.3)})

    def _of_type(self, type_: t.Type, usual: Any, chance: float) -> Any:
        if self._chance.random() >= chance:
            return usual
        if type_ not in self._generated:
            self._generated[type_] = self._declared.some(type_, _VALUES_FROM_A_TYPE, self._seed)
        return self._chance.choice(self._generated[type_] or [usual])


def _call(
    name: str, function: Function, python: Python, values: Arguments, lines: set[Any], dice: Dice
) -> Call | None:
    """None where a value does not have its declared type, or the call is too costly."""
    with suppress(ValueMismatch, Overrun, MemoryError, RecursionError):
        arguments = [to_data(*pair) for pair in zip(values, function.parameters, strict=True)]
        try:
            with patience(), drawing_from(dice):
                result = _traced(python, values, lines)
        except (MemoryError, RecursionError):
            raise
        except EndlessChoices:
            return None
        except USER_ERRORS as error:
            outcome = f"raises {Crash.of(error).error}"
            return Call(name, function, values, arguments, True, None, outcome, tuple(dice.choices))
        result = bool(result) if function.result == t.BOOL else result
        data = to_data(result, function.result)
        outcome = f"gives {shown(result)}"
        return Call(name, function, values, arguments, False, data, outcome, tuple(dice.choices))
    return None


def _traced(python: Python, values: Arguments, lines: set[Any]) -> Any:
    """Adds to `lines` each pair of lines that run in a row."""
    count, previous = 0, 0

    def on_event(frame: FrameType, event: str) -> None:
        nonlocal count, previous
        if event == "line":
            lines.add((frame.f_code.co_filename, previous, frame.f_lineno))
            count, previous = count + 1, frame.f_lineno
            if count > _MOST_LINES:
                raise Overrun

    with traced(on_event, is_projects):
        return python(*values)
