"""Driving a real system with runs of the model, and comparing their states after each step.

Where the model chooses and the system is not told what, every world that fits so far is kept.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Final

from .._check.verdicts import Difference
from .._errors import ExtractError, refused
from .._recordings.actions import format_action
from .._recordings.episodes import UNNAMED, Attempt
from .._runner.driver import Raised, WrongResult
from .._runner.project import Project
from .._runner.values import by_fields
from .._screens.pictures import Screen
from .._vocabulary.chance import Chosen, Dice, bare
from .._vocabulary.outcomes import Outcome
from .implementation import Comparer, Implementation, takes_choices
from .simulation import MOST_BRANCHES, Simulator

_RUNS_TO_SHRINK: Final = 300
# Gives the next move, from a world that the system may be in; or None.
_Script = Callable[[Any], Any]


@dataclass
class Divergence:
    """The system parts from the model at the last move. With none, it begins otherwise."""

    level: int
    moves: list[Any]
    differences: tuple[Difference, ...] = ()
    error: Exception | None = None
    # How many results the model allows there. The differences are from the nearest.
    allowed: int = 1
    source: str = ""


@dataclass
class Coverage:
    # The steps that changed the state or ended the run, by kind of action.
    effective: Counter[str] = field(default_factory=Counter)

    def note(self, move: Any, before: Any, after: Any) -> None:
        action = bare(move)
        name = format_action(action).partition("(")[0].partition(":")[0]
        self.effective[name] += by_fields(before) != by_fields(after)


class Driving:
    def __init__(self, system: Callable[..., Any], comparer: Comparer) -> None:
        self._system, self._comparer = system, comparer
        self.coverage = Coverage()

    def at_random(self, simulator: Simulator, runs: int, steps: int) -> Divergence | None:
        levels = sorted(simulator.layouts)
        for number in range(runs):
            level, left = levels[number % len(levels)], iter(range(steps))

            def script(world: Any, level: int = level, left: Iterator[int] = left) -> Any:
                return None if next(left, None) is None else simulator.some_action(level, world)

            if found := self._run(simulator, level, None, script):
                return self._shrunk(simulator, found)
        return None

    def along(self, project: Project) -> Divergence | None:
        """The runs of the project's record, with the steps and choices that were inferred."""
        simulator = Simulator(project) if project.model.step else None
        readings = project.readings
        for attempt in project.record.attempts:
            frames = [attempt.first, *(move.after for move in attempt.moves)]
            if stray := next((frame for frame in frames if frame in readings.unexplained), None):
                hint = "`extract check` on this file shows how they differ"
                raise refused("the trace is no run of the model", stray.place, hint, "bad-line")
            moves = list(map(readings.move, attempt.moves))
            if not attempt.from_start or UNNAMED in moves:
                cause = "this run does not name every action from its start, so it cannot be driven"
                raise refused(cause, attempt.first.place, code="bad-line")
            if simulator:
                opening = readings.openings.get(attempt.first)
                found = self._run(simulator, attempt.level, opening, _following(moves))
            else:
                found = self._as_recorded(project, attempt)
            if found:
                found.source = str(frames[sum(bare(m) is not None for m in found.moves)].place)
                return found
        return None

    def _as_recorded(self, project: Project, attempt: Attempt) -> Divergence | None:
        """For a model with no `step`, the trace itself says what is right."""
        readings, found = project.readings, Divergence(attempt.level, [])
        expected = readings.reading(attempt.first)
        with _blaming(found), closing(self._begun(readings.layouts[attempt.level])) as real:
            found.differences = self._comparer.differences(expected, real.state())
            for move in attempt.moves:
                if found.differences:
                    break
                found.moves.append(action := readings.action(move))
                before, expected = expected, move.outcome or readings.reading(move.after)
                found.differences = self._comparer.differences(expected, real.step(action))
                self.coverage.note(action, before, expected)
        return found if found.differences or found.error else None

    def _begun(self, layout: Any, opening: Any = None) -> Implementation:
        return Implementation(self._system, layout, opening)

    def _run(
        self, simulator: Simulator, level: int, opening: Any, script: _Script
    ) -> Divergence | None:
        driver, layout, found = simulator.driver, simulator.layouts[level], Divergence(level, [])
        try:
            if takes_choices(self._system):
                allowed = [driver.start(layout, dice := _dice(simulator, opening))]
                found.moves += [opening := dice.with_choices(None)] * bool(dice.choices)
            else:
                allowed = _results(driver.starts(layout))
            with _blaming(found), closing(self._begun(layout, opening)) as real:
                worlds = self._fitting(simulator, found, allowed, real.state())
                while worlds and not isinstance(world := worlds[0], Outcome):
                    if (move := script(world)) is None:
                        break
                    found.moves.append(action := bare(move))
                    if real.is_told_choices:
                        dice = _dice(simulator, move)
                        allowed = [driver.step(layout, world, action, dice)]
                        found.moves[-1] = move = dice.with_choices(action)
                        # There are other worlds where the system was not told how to begin.
                        allowed += (driver.step(layout, other, move) for other in worlds[1:])
                    else:
                        branches = (b for w in worlds for b in driver.branches(layout, w, action))
                        allowed = _results(branches)
                    worlds = self._fitting(simulator, found, allowed, real.step(found.moves[-1]))
                    self.coverage.note(action, world, worlds[0] if worlds else world)
        except (Raised, WrongResult) as error:
            raise simulator.failure(error, found.moves) from None
        return found if found.differences or found.error else None

    def _fitting(
        self, simulator: Simulator, found: Divergence, allowed: list[Any], actual: Any
    ) -> list[Any]:
        """Those of the model's results that the system shows. If none, `found` gets the nearest."""
        driver, layout = simulator.driver, simulator.layouts[found.level]
        is_drawn = isinstance(actual, Screen) and simulator.model.render
        view = driver.render if is_drawn else driver.observe
        views = (one if isinstance(one, Outcome) else view(layout, one) for one in allowed)
        compared = [self._comparer.differences(one, actual) for one in views]
        if all(compared):
            found.differences, found.allowed = min(compared, key=len), len(allowed)
        return [one for one, unlike in zip(allowed, compared, strict=True) if not unlike]

    def _shrunk(self, simulator: Simulator, found: Divergence) -> Divergence:
        """Leaves out ever smaller stretches of moves, while the system still fails so."""
        size, budget = max(len(found.moves) // 2, 1), _RUNS_TO_SHRINK
        while size and budget:
            length, at = len(found.moves), 0
            while at < len(found.moves) - 1 and budget:
                budget -= 1
                moves = found.moves[:at] + found.moves[min(at + size, len(found.moves) - 1) :]
                again = self._again(simulator, found.level, moves)
                is_alike = again is not None and type(again.error) is type(found.error)
                if again and is_alike and len(again.moves) < len(found.moves):
                    found = again
                else:
                    at += size
            size = size if size == 1 and len(found.moves) < length else size // 2
        return found

    def _again(self, simulator: Simulator, level: int, moves: list[Any]) -> Divergence | None:
        """None too where the model would not take these moves."""
        opening = moves[0] if bare(moves[0]) is None else None
        following = _following(moves[opening is not None :])

        def script(world: Any) -> Any:
            move = following(world)
            if simulator.model.actions is None:
                return move
            offered = simulator.driver.actions(simulator.layouts[level], world)
            return move if bare(move) in offered else None

        try:
            return self._run(simulator, level, opening, script)
        except ExtractError:
            return None


@contextmanager
def _blaming(found: Divergence) -> Iterator[None]:
    """What the system raises is its failure."""
    try:
        yield
    except (ExtractError, Raised, WrongResult):
        raise
    except Exception as error:
        found.error = error


def _following(moves: Iterable[Any]) -> _Script:
    waiting = iter(moves)
    return lambda _: next(waiting, None)


def _dice(simulator: Simulator, move: Any) -> Dice:
    return Dice(move.choices) if isinstance(move, Chosen) else simulator.dice()


def _results(branches: Iterable[tuple[Any, Any]]) -> list[Any]:
    """The distinct ones."""
    results = [result for _, result in islice(branches, MOST_BRANCHES + 1)]
    if len(results) > MOST_BRANCHES:
        cause = f"the model can go more than {MOST_BRANCHES:,} ways here, so there is no verdict"
        hint = "give the system a parameter `choices`, and have it take the options that it is told"
        raise refused(cause, hint=hint, code="limit")
    for raised in (result for result in results if isinstance(result, Raised)):
        raise raised
    return list({by_fields(result): result for result in results}.values())
