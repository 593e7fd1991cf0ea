"""Looking for runs that fail: breadth first, then along the recordings, then at random."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any

from hypothesis import strategies as st

from .._progress import note_progress
from .._recordings.episodes import UNNAMED
from .._runner.branches import every_branch
from .._runner.project import Project
from .._runner.series import attempts_of
from .._runner.timer import Overrun
from .._runner.values import by_fields, named_parts, snapshot
from .._types.samples import examples
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Dice
from .declared import Declared
from .judge import Judge, state_of, timeout
from .machine import Fault, Run, State, Step, Subject
from .options import patience

_BREADTH_SHARE = 0.25
_MOVES_OF_A_KIND = 8
# Of the ways to choose, so many are tried breadth first. Walks roll the dice.
_FIRST_WORLDS, _WAYS_OF_A_STEP = 64, 8
# A walk that ends the level, or fails, goes on from just before, until it has done so this often.
_ENDINGS = 3
_TRIES_FOR_NOVELTY = 4
# Drawing costs more than all else, so after the first states only some are drawn.
_ALWAYS_DRAWN, _DRAWN_EVERY = 1000, 8


@dataclass(frozen=True)
class _Style:
    """How one walk goes. Walks of one habit reach what an even mixture would not."""

    length: int
    # How often to take one of the model's `actions`, a recorded action, and any of the type.
    weights: tuple[int, int, int]
    # In tenths, the chance of repeating the last action.
    persistence: int
    # How many of the model's `actions` the walk keeps to. 0 is all.
    favourites: int


_styles = st.builds(
    _Style,
    length=st.sampled_from([10, 30, 30, 100, 300]),
    weights=st.tuples(st.integers(1, 12), st.integers(0, 3), st.integers(0, 3)),
    persistence=st.sampled_from([0, 0, 3, 6, 9]),
    favourites=st.sampled_from([0, 0, 2, 3, 6]),
)


@dataclass
class Walked:
    """`hits` holds the steps, or first states, to which each check applied."""

    steps: list[Step] = field(default_factory=list)
    # Those of the steps that replay a recording.
    recorded: list[Step] = field(default_factory=list)
    states: int = 0
    hits: dict[Subject, list[State | Step]] = field(default_factory=lambda: defaultdict(list))
    faults: dict[Hashable, tuple[Fault, Run]] = field(default_factory=dict)
    # False where the model hung, and the walks had to stop.
    is_complete: bool = True


def walk(
    project: Project, judge: Judge, declared: Declared, known: Sequence[Run], steps: int, seed: int
) -> Walked:
    """Try the `known` runs and the recorded ones, and take about `steps` more steps."""
    typed_moves = declared.some(declared.move, _examples_for(steps), seed)
    walker = _Walker(project, judge, typed_moves, seed)
    note_progress(lambda: f"{len(walker.walked.steps):,} steps")
    with suppress(_Hung):
        for run in known:
            for fault, failing in judge.faults(run):
                walker.note(fault, failing)
        spent = walker.spread(int(steps * _BREADTH_SHARE))
        walker.follow_recordings()
        walker.wander(steps - spent)
    return walker.walked


def _examples_for(steps: int) -> int:
    return min(60 + steps // 100, 2000)


class _Hung(Exception):
    pass


class _Walker:
    def __init__(self, project: Project, judge: Judge, typed_moves: list[Any], seed: int) -> None:
        self.walked = Walked()
        self._project, self._judge, self._machine, self._seed = project, judge, judge.machine, seed
        self._chance = Random(seed)
        self._seen: set[Hashable] = set()
        self._tried = defaultdict[Hashable, set[Hashable]](set)
        self._firsts: dict[tuple[int, tuple[int, ...]], State | None] = {}
        # By level: the recorded states, and the states that were new when they were reached.
        self._recorded = defaultdict[int, list[State]](list)
        self._reached = defaultdict[int, list[State]](list)
        # By level, field and value: the states in which the world's field has that value.
        self._having = defaultdict[tuple[int, str], dict[Hashable, list[State]]](dict)
        # By class, or else an action with a number in it would crowd out those with none.
        kinds = defaultdict[type, list[Any]](list)
        for move in typed_moves:
            kinds[type(move)] += [move] * (move not in kinds[type(move)])
        self._kinds = list(kinds.values())
        self._some_moves = [move for kind in self._kinds for move in kind[:_MOVES_OF_A_KIND]]
        moves = defaultdict[int, dict[Hashable, Any]](dict)
        for transition in project.record.transitions:
            if (action := project.readings.action(transition)) != UNNAMED:
                moves[transition.before.shown_level][by_fields(action)] = action
        self._recorded_moves = {level: list(found.values()) for level, found in moves.items()}

    def note(self, fault: Fault, run: Run) -> None:
        known = self.walked.faults.get(fault.identity)
        if known is None or len(run.actions) < len(known[1].actions):
            self.walked.faults[fault.identity] = fault, run
        if fault.subject.kind == "timeout":
            self.walked.is_complete = False
            raise _Hung

    @contextmanager
    def _watched(
        self, state: State, action: Any = None, dice: Dice | None = None
    ) -> Iterator[None]:
        def run() -> Run:
            move = dice.with_choices(action) if dice else action
            return state.run(*[move] * (move is not None))

        try:
            with patience():
                yield
        except Fault as fault:
            self.note(fault, run())
        except Overrun as error:
            self.note(timeout(error), run())

    def _visit(self, moment: State | Step) -> None:
        for subject, failure in self._judge.verdicts(moment):
            self.walked.hits[subject].append(moment)
            if failure:
                self.note(Fault(subject, failure), moment.run())
        state = state_of(moment)
        if state and (key := (state.level, snapshot(state.world))) not in self._seen:
            self._seen.add(key)
            self._reached[state.level].append(state)
            for name, value in (named_parts(state.world) or {}).items():
                self._having[state.level, name].setdefault(snapshot(value), []).append(state)
            self.walked.states = count = len(self._seen)
            if count <= _ALWAYS_DRAWN or count % _DRAWN_EVERY == 0:
                self._judge.draw(state)

    def _first(self, level: int, dice: Dice) -> State | None:
        state = None
        with self._watched(State(level, None, None), None, dice):
            state = self._machine.first(level, dice)
            self._visit(state)
        return state

    def _opening(self, level: int, choices: tuple[int, ...]) -> State | None:
        if (level, choices) not in self._firsts:
            self._firsts[level, choices] = self._first(level, Dice(choices))
        return self._firsts[level, choices]

    def _take(self, state: State, action: Any, dice: Dice) -> Step | None:
        step = None
        with self._watched(state, action, dice):
            step = self._machine.take(state, action, dice)
            self.walked.steps.append(step)
            self._visit(step)
        return step

    def _some_ways(self, call: Callable[[Dice], object], most: int) -> int:
        """Gives the number of calls: one, unless it chooses."""
        return len(list(islice(every_branch(call), most)))

    def _suggestions(self, state: State) -> list[Any]:
        with self._watched(state):
            return self._machine.suggestions(state)
        return []

    def spread(self, steps: int) -> int:
        """Breadth first from each level's start, which finds the shortest failures first."""
        spent = 0
        for number, level in enumerate(self._machine.layouts):
            limit = spent + (steps - spent) // (len(self._machine.layouts) - number)
            first = self._opening(level, ())
            if first is None or first.action:
                spent += self._some_ways(partial(self._first, level), _FIRST_WORLDS)
            waiting = deque(self._reached[level])
            while waiting and spent < limit:
                state, known = waiting.popleft(), len(self._reached[level])
                for action in (self._suggestions(state) or self._some_moves)[: limit - spent]:
                    spent += self._some_ways(partial(self._take, state, action), _WAYS_OF_A_STEP)
                waiting.extend(self._reached[level][known:])
        return spent

    def follow_recordings(self) -> None:
        readings = self._project.readings
        restarts = bool(self._machine.model.restart)
        for attempt in attempts_of(*self._project.record.recordings, restarts=restarts):
            choices = readings.opening(attempt.first)
            state = self._opening(attempt.level, choices) if attempt.from_start else None
            for move in attempt.moves:
                reading = readings.reading(move.before)
                # Where `step` cannot reach a recorded state, the reading may stand for it.
                is_astray = state is None or snapshot(state.reading) != snapshot(reading)
                is_astray = is_astray and not move.before.ends_game
                if is_astray and reading is not None and not self._machine.model.observe:
                    state = self._machine.recorded(move)
                    with self._watched(state):
                        self._visit(state)
                if state is not None and readings.action(move) != UNNAMED:
                    self._recorded[state.level].append(state)
                    dice = Dice(getattr(readings.moves.get(move.after), "choices", ()))
                    step = self._take(state, readings.action(move), dice)
                    self.walked.recorded += [step] if step else []
                    # A RESET may follow a loss, and keep something of the world before it.
                    state = (step.after or state) if step else None

    def wander(self, steps: int) -> None:
        levels = [level for level in self._machine.layouts if self._reached[level]]
        styles = cycle(examples(_styles, _examples_for(steps), f"{self._seed} styles"))
        # No level gets all of a small budget.
        longest = max(1, steps // (4 * len(levels) or 1))
        for level in cycle(levels):
            if steps <= 0:
                return
            style = next(styles)
            length = min(style.length, longest, steps)
            steps -= self._wander_from(self._origin(level), style, length)

    def _origin(self, level: int) -> State:
        chance, reached = self._chance, self._reached[level]
        fresh = self._first(level, Dice(roll=chance.randrange)) if reached[0].action else None
        pools = [[fresh or reached[0]], self._recorded[level], reached[-8:]]
        # Each value of a field gets the same chance, however few states have it.
        if names := list(named_parts(reached[0].world) or ()):
            for name in chance.choices(names, k=3):
                pools.append(chance.choice(list(self._having[level, name].values())))
        return chance.choice(chance.choice([pool for pool in pools if pool]))

    def _wander_from(self, state: State, style: _Style, length: int) -> int:
        """Gives the number of steps that it spent."""
        chance, action, endings = self._chance, None, 0
        favourites = [chance.random() for _ in range(style.favourites)]
        for spent in range(1, length + 1):
            if action is None or chance.randrange(10) >= style.persistence:
                action = self._fresh_choice(state, style, favourites)
            if action is None or (action == RESET and state.k == 0):
                action = None
                continue
            step = self._take(state, action, Dice(roll=chance.randrange))
            if step and step.after:
                state, action = step.after, None if step.after.world is state.world else action
            elif (endings := endings + 1) < _ENDINGS:
                action = None
            else:
                return spent
        return length

    def _fresh_choice(self, state: State, style: _Style, favourites: list[float]) -> Any:
        """If possible, an action that no walk has yet taken in this world."""
        tried = self._tried[state.level, snapshot(state.world)]
        for _ in range(_TRIES_FOR_NOVELTY):
            action = self._choose(state, style, favourites)
            if (key := by_fields(action)) not in tried:
                tried.add(key)
                break
        return action

    def _choose(self, state: State, style: _Style, favourites: list[float]) -> Any:
        chance, recorded = self._chance, self._recorded_moves.get(state.level, [])
        typed = chance.choice(self._kinds or [[]])
        moves = chance.choices((None, recorded, typed), style.weights)[0]
        if not moves:
            moves = self._suggestions(state) or typed or recorded
            if favourites and moves:
                return moves[int(chance.choice(favourites) * len(moves))]
        return chance.choice(moves) if moves else None
