"""Breadth-first search in Python, and the use of a model's own planner."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._progress import showing_progress
from .._recordings.actions import format_action
from .._runner.crashes import USER_ERRORS, Crash, prints_aside
from .._runner.driver import Raised
from .._runner.mistakes import described, wrong_result
from .._runner.timer import Overrun, time_limit
from .._text import counted
from .._vocabulary.chance import opened
from .._vocabulary.outcomes import LOST, WON
from .levels import Level
from .regions import Region

Run = tuple[Any, ...]
Goal = Callable[[Any], object]
# What a search for a counterexample may spend where no certificate is in reach.
_STEPS_IN_A_GLANCE = 20_000
_FEW_ACTIONS = 100
_WORLDS_FOR_A_PLAN = 200


@dataclass(frozen=True)
class Fault:
    """`step`, or a condition, raises at the end of the run."""

    run: Run
    crash: Crash


@dataclass
class Exploration:
    """The worlds are in the order in which they were reached, so none is nearer than an earlier."""

    worlds: list[Any] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    # For each step taken, in order, the number of the next world, or 0 if it has none.
    hints: "array[int]" = field(default_factory=lambda: array("I"))
    # A shortest run to the goal, of the actions that were tried.
    found: Run | None = None
    fault: Fault | None = None
    has_win: bool = False
    # Why the search gave up.
    stopped: str | None = None
    # Those in each of which one click was tried.
    regions: Sequence[Region] | None = None

    @property
    def is_complete(self) -> bool:
        return self.found is None and self.fault is None and self.stopped is None


class _Search:
    def __init__(self, level: Level, goal: Goal | None) -> None:
        self.level, self.goal, self.result = level, goal, Exploration()
        self._origins: list[tuple[int, Any]] = []

    @property
    def extent(self) -> str:
        depths = self.result.depths
        return f"{counted(len(depths), 'state')}, to depth {depths[-1]:,}" if depths else ""

    def run_to(self, number: int, *more: Any) -> Run:
        actions = []
        while number >= 0:
            number, action = self._origins[number]
            actions += [] if action is None and number < 0 else [action]
        run, game = (*reversed(actions), *more), self.level.game
        for action in opened(run)[1]:
            if not game.is_action(action):
                assert game.model.actions is not None
                wanted = f"only actions that step takes ({game.source.act})"
                raise wrong_result(game.model.actions, "actions", action, wanted)
        return run

    def note_fault(self, error: BaseException, number: int, *more: Any) -> None:
        if self.result.fault is None:
            self.result.fault = Fault(self.run_to(number, *more), Crash.of(error))

    def add(self, w: Any, depth: int, origin: int, action: Any) -> bool:
        """Whether the new world is the goal."""
        number = len(self._origins)
        self._origins.append((origin, action))
        self.result.worlds.append(w)
        self.result.depths.append(depth)
        try:
            is_goal = self.goal is not None and bool(self.goal(w))
        except USER_ERRORS as error:
            self.note_fault(error, number)
            return False
        if is_goal:
            self.result.found = self.run_to(number)
        return is_goal


def explore(
    level: Level,
    choices: Callable[[Any], Iterable[Any]],
    *,
    goal: Goal | None = None,
    longest: int | None = None,
    steps: int | None = None,
) -> Exploration:
    """Look for a world that is a `goal`; or, with no goal, for a win in at most `longest`."""
    search, seconds = _Search(level, goal), level.game.budget.seconds
    try:
        with (
            showing_progress("searching", lambda: search.extent),
            prints_aside(),
            time_limit(seconds),
        ):
            while True:
                tried = len(level.actions) if choices == level.every else None
                search.result.stopped = _expand(search, choices, longest, steps)
                if search.result.is_complete:
                    search.result.stopped = level.branching.left_out
                if not (tried and search.result.is_complete):
                    break
                level.learn(search.result.worlds)
                if len(level.actions) == tried:
                    search.result.regions = level.regions
                    break
                search = _Search(level, goal)
    except Overrun as overrun:
        stuck = f", in one call of {overrun.culprit}" if overrun.culprit else ""
        states = f"{len(search.result.worlds):,} states"
        search.result.stopped = (
            f"the search stopped after {seconds:g} s and {states}{stuck}: raise --max-seconds"
        )
    return search.result


def _expand(
    search: _Search, choices: Callable[[Any], Iterable[Any]], longest: int | None, steps: int | None
) -> str | None:
    level, result = search.level, search.result
    step, key, most_states = level.step, level.key, level.game.budget.states
    hints, numbers = result.hints, dict[Hashable, int]()
    for opening, first in level.starts:
        if isinstance(first, Raised):
            search.note_fault(first.error, -1, *[opening] * bool(opening))
        elif numbers.setdefault(key(first), len(numbers)) < len(result.worlds):
            continue
        elif search.add(first, 0, -1, opening):
            return None
    for number, w in enumerate(result.worlds):
        depth = result.depths[number] + 1
        for action in choices(w):
            try:
                after = step(w, action)
            except USER_ERRORS as error:
                search.note_fault(error, number, action)
                continue
            if after is WON:
                result.has_win = True
                if search.goal is None:
                    result.found = search.run_to(number, action)
                    return None
            if after is WON or after is LOST or depth == longest:
                hints.append(0)
                continue
            hints.append(hint := numbers.setdefault(key(after), len(numbers)))
            if hint == len(result.worlds):
                if search.add(after, depth, number, action):
                    return None
                if hint >= most_states:
                    return f"the search stopped at {most_states:,} states: raise --max-states"
        if steps is not None and len(hints) > steps:
            return f"the search stopped after {steps:,} steps"
    return None


def beyond_budget(level: Level, states: int, *, exactly: bool) -> str | None:
    """Why a certificate of this many states, or of more, cannot be afforded."""
    actions = len(level.actions)
    if states * actions <= (most := level.most_steps):
        return None
    if exactly:
        return (
            f"a certificate takes {states * actions:,} steps ({states:,} states, {actions:,} "
            f"actions in each), and the limit is {most:,}: raise --max-steps"
        )
    return f"a certificate takes over {most:,} steps, {actions:,} in each state: raise --max-steps"


def exhaust(level: Level, *, goal: Goal | None = None, longest: int | None = None) -> Exploration:
    """Try every action, as far as a certificate could. A complete result is one."""
    game, glance = level.game, Exploration()
    if game.unlisted or len(level.actions) > _FEW_ACTIONS:
        # A few good actions find a counterexample, or too many states, much sooner than all do.
        glance = explore(
            level, level.suggested, goal=goal, longest=longest, steps=_STEPS_IN_A_GLANCE
        )
        glance.stopped = game.unlisted or beyond_budget(level, len(glance.worlds), exactly=False)
        if glance.stopped:
            return glance
    most = level.most_steps
    result = explore(level, level.every, goal=goal, longest=longest, steps=most)
    if len(result.hints) > most:
        result.stopped = beyond_budget(level, len(result.worlds), exactly=False)
    result.fault = result.fault or glance.fault
    if result.found is None:
        result.found = glance.found
    return result


def shorter_than(level: Level, least: int) -> Exploration:
    """All the runs of fewer than `least` actions."""
    return exhaust(level, longest=least - 1) if least > 1 else Exploration()


def planned(level: Level) -> tuple[Run | None, str | None]:
    """The model's own plan up to its win, or else what is wrong with it."""
    game = level.game
    if game.model.plan is None:
        return None, None
    try:
        with showing_progress("planning"), prints_aside(), time_limit(game.budget.seconds):
            if (plan := game.model.plan(level.layout)) is None:
                return None, None
            if not isinstance(plan, Iterable):
                return None, f"the model's plan is {described(plan)}, and no list of actions"
            # With chance, some of the worlds to which it may have led, each with its run.
            reached: list[tuple[Any, Run]] = [
                (w, (one,) if one else ()) for one, w in level.starts if not isinstance(w, Raised)
            ]
            for count, action in enumerate(plan, 1):
                if not game.is_action(action):
                    return None, f"the model's plan holds {described(action)}, which is no action"
                later: dict[Hashable, tuple[Any, Run]] = {}
                for w, run in reached[:_WORLDS_FOR_A_PLAN]:
                    for move in level.ways(w, action):
                        if (after := level.step(w, move)) is WON:
                            return (*run, move), None
                        if after is not LOST:
                            key = level.key(after) if game.has_chance else 0
                            later.setdefault(key, (after, (*run, move)))
                if not (reached := list(later.values())):
                    last = format_action(action)
                    return None, f"the model's plan loses at action {count:,}, {last}"
    except USER_ERRORS as error:
        crash = Crash.of(error)
        where = f" at {crash.trace[-1]}" if crash.trace else ""
        return None, f"the model's plan could not be followed: {crash.error}{where}"
    except Overrun:
        return None, f"the model's plan took more than {game.budget.seconds:g} s"
    return None, "the model's plan ends without a win"


def wander(level: Level, goal: Goal | None = None) -> Exploration:
    """Search as far as the budget allows. A complete result is a certificate."""
    game = level.game
    if game.model.actions is not None or game.unlisted:
        result = explore(level, level.suggested, goal=goal)
        if result.found is not None or result.stopped:
            return result
        if game.unlisted:
            tried = "the model has no `actions` to try"
            if game.model.actions is not None:
                tried = f"the model's `actions` lead to only {len(result.worlds):,} states"
            result.stopped = f"{tried}; {game.unlisted}"
            return result
    result = explore(level, level.every, goal=goal)
    if result.is_complete and (why := beyond_budget(level, len(result.worlds), exactly=True)):
        result.stopped = f"Python tried every action in every state without success, but {why}"
    return result
