"""Choosing the runs to play in a level. Any of them may end the hunt, by raising `Differs`.

Three ways take turns: trying every action in a state, first where a new branch was taken or a win
is near; long walks, for clocks and hidden counters; and the runs that the model alone suggests.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import cast

from .._recordings.actions import CLICK_ID
from .._screens.pictures import Screen
from .._vocabulary.actions import OFF_GRID, RESET, Action, Click, Key
from .._vocabulary.outcomes import WON
from .arena import Arena, Pair, Run
from .branches import Branches
from .clicks import Clicks
from .lookahead import Lookahead, Position

# The model alone may take so many steps for each action of the game, in each of its two searches.
_STEPS_FOR_AN_ACTION = 3
_WINS_TO_TRY = 10
_CLICKS_IN_A_STATE = 40
_STATES_NEAR_A_WIN = 4
_LONGEST_WALK = 400
_RESET_CHANCE = 0.02
_STRAY_CHANCE = 0.1
# With every state tried, the walks go on for so many actions.
_LAST_WALKS = 1000


def recorded_runs(arena: Arena) -> list[Run]:
    """The record's attempts at the level: the wins first, and the shortest of them."""
    attempts = [a for a in arena.project.record.attempts if a.level == arena.number and a.moves]
    attempts.sort(key=lambda a: (a.moves[-1].outcome is not WON, len(a.moves)))
    runs = (tuple(move.after.action for move in a.moves) for a in attempts if a.from_start)
    return cast(list[Run], list(dict.fromkeys(runs)))


class Hunt:
    def __init__(self, arena: Arena, branches: Branches, random: Random, most: int) -> None:
        self._arena, self._branches, self._random, self._most = arena, branches, random, most
        self.positions: set[Position] = set()
        # The runs to the positions in which not every action has been tried.
        self._urgent, self._waiting = deque[Run](), deque[Run]()
        self._reached: list[Run] = [()]
        self._clicks = Clicks(random)

    @property
    def is_exhaustive(self) -> bool:
        return bool(self.positions) and not (self._urgent or self._waiting)

    def run(self, on_turn: Callable[[], None]) -> None:
        arena = self._arena
        first = Pair(arena)
        self._ahead = Lookahead(arena.model, arena.layout, arena.first.offered, self._random)
        self._note(first, is_urgent=True)
        for run in recorded_runs(arena):
            if arena.actions < self._most // 5:
                self._follow(run)
        guided, last = self._guided(), self._most
        ways = (self._expand, self._walk, lambda: self._follow(next(guided, ())))
        spent: dict[Callable[[], None], int] = dict.fromkeys(ways, 0)
        while arena.actions < last:
            way, before = min(spent, key=spent.__getitem__), arena.actions
            way()
            # One that has nothing to do waits for a while.
            spent[way] += arena.actions - before or _LONGEST_WALK
            last = min(last, arena.actions + _LAST_WALKS) if self.is_exhaustive else self._most
            on_turn()

    def _play(self, pair: Pair, action: Action) -> Position | None:
        known = self._branches.count
        pair.play(action)
        if pair.outcome is WON and pair.run == self._arena.win:
            run = pair.run
            self._urgent.extend(run[:-n] for n in range(1, _STATES_NEAR_A_WIN + 1) if n < len(run))
        return self._note(pair, is_urgent=self._branches.count > known)

    def _note(self, pair: Pair, *, is_urgent: bool) -> Position | None:
        if pair.world is None:
            return None
        position = self._ahead.position(pair.world)
        if is_urgent or position not in self.positions:
            self.positions.add(position)
            self._reached.append(run := pair.run)
            (self._urgent if is_urgent else self._waiting).append(run)
        return position

    def _follow(self, run: Iterable[Action]) -> None:
        pair = Pair(self._arena)
        for action in run:
            if pair.allows(action):
                self._play(pair, action)

    def _actions(self, pair: Pair) -> list[Action]:
        """With those that the game does not offer: a recording may hold them all the same."""
        regions, screen = self._ahead.regions(pair.world), pair.frames[-1].shown
        assert isinstance(screen, Screen)
        clicks = [Click(self._random.randrange(64), self._random.randrange(64))]
        if CLICK_ID in self._arena.first.offered or len(regions) != 1:
            clicks = self._clicks.chosen(screen, regions, _CLICKS_IN_A_STATE)
        return list(dict.fromkeys([*self._ahead.moves(pair.world), *Key, OFF_GRID, *clicks]))

    def _expand(self) -> None:
        if not (queue := self._urgent or self._waiting):
            return
        if queue is self._waiting and self._random.random() < 0.5:
            # Breadth alone would never leave the start.
            queue.rotate(-(turn := self._random.randrange(len(queue))))
            run = queue.popleft()
            queue.rotate(turn)
        else:
            run = queue.popleft()
        if (origin := self._arena.played(run)).world is None:
            return
        here, pair = self._ahead.position(origin.world), origin.copy()
        for action in self._actions(origin):
            # After an action that only passes time, a copy of the game is spared.
            if self._play(pair, action) != here:
                pair = origin.copy()

    def _walk(self) -> None:
        random = self._random
        pair = self._arena.played(random.choice(self._reached) if random.random() < 0.5 else ())
        if pair.world is None:
            return
        strays = self._actions(pair)
        # One action over and over runs a clock down; a few keep a walk alive.
        few = random.sample(strays, random.randint(1, 2)) if random.random() < 0.3 else []
        for _ in range(random.choice((_LONGEST_WALK // 10, _LONGEST_WALK // 4, _LONGEST_WALK))):
            if pair.world is None or (not few and random.random() < _RESET_CHANCE):
                if not pair.allows(RESET):
                    return
                self._play(pair, RESET)
                if few or pair.world is None:
                    return
            moves = strays if random.random() < _STRAY_CHANCE else self._ahead.moves(pair.world)
            self._play(pair, random.choice(few or moves))

    def _guided(self) -> Iterator[Run]:
        ahead, arena, steps = self._ahead, self._arena, self._most * _STEPS_FOR_AN_ACTION
        yield ahead.plan()
        known, ends = self._branches.count, 0
        for _, run, result, _ in ahead.outward(steps // (6 if arena.win else 1)):
            if self._branches.count > known or result is None or (result is WON and not ends):
                ends += result is WON
                yield run
                self._urgent.append(run)
                known = self._branches.count
        while not arena.win:
            yield ()
        win = since_reset(arena.win)
        yield from ahead.last_minute(win)
        yield from ahead.near_misses(win, steps)


def since_reset(run: Run) -> Run:
    return run[max((n + 1 for n, action in enumerate(run) if action == RESET), default=0) :]


def suggested_wins(arena: Arena, random: Random, most: int) -> Iterator[Run]:
    """For a level whose hunt has not won it."""
    yield from recorded_runs(arena)[:1]
    ahead = Lookahead(arena.model, arena.layout, arena.first.offered, random)
    yield ahead.plan()
    edges = ahead.outward(most * _STEPS_FOR_AN_ACTION)
    yield from islice((edge.run for edge in edges if edge.result is WON), _WINS_TO_TRY)
