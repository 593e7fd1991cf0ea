"""Going through the game's levels, hunting in each, and saving what differs."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Final

from .._engine.session import Script, fresh_path, record_run
from .._engine.sources import GameSource
from .._errors import ExtractError, refused
from .._fuzz import machine
from .._fuzz.shrinker import shortened
from .._progress import announce, note_progress
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Record
from .._runner.driver import Raised, WrongResult
from .._runner.project import Project
from .._runner.timer import Overrun, time_limit
from .._text import counted
from .._vocabulary.actions import Key
from .arena import Arena, Differs, Run
from .branches import Branches
from .findings import Covered, Finding
from .hunt import Hunt, suggested_wins
from .real import GameRaised, RealGame
from .routes import blind_win, winning_part

ACTIONS: Final = 6000
SECONDS: Final = 60.0
_ACTIONS_TO_SHORTEN = 3000


@dataclass(frozen=True)
class Effort:
    """For one level: the actions of the game, and the CPU seconds."""

    actions: int = ACTIONS
    seconds: float = SECONDS
    seed: int = 0


class Tour:
    def __init__(self, project: Project, source: GameSource, effort: Effort) -> None:
        self.project, self.source, self._effort = project, source, effort
        self.arenas: dict[int, Arena] = {}
        # The run from the game's start to each level, or else why there is none.
        self.routes: dict[int, Run | str] = {0: ()}

    def findings(self, wanted: Collection[int]) -> dict[int, Finding]:
        game: RealGame | None = self._opened()
        assert game is not None
        levels, found = game.levels, {}
        if missing := sorted(set(wanted) - set(levels)):
            hint = f"the game's levels are 0 to {levels[-1]}"
            raise refused(f"there is no level {missing[0]}", hint=hint, code="no-level")
        last = max(wanted or levels)
        for number in range(last + 1):
            try:
                game = game or self._jumped(number)
                self.arenas[number] = arena = Arena(self.project, game)
                if not wanted or number in wanted:
                    found[number] = self._searched(arena)
            except GameRaised as error:
                found[number] = Finding("unknown", reason=f"setting the level up raises {error}")
            except ExtractError as error:
                if number in self.arenas:
                    raise
                reason = f"the model has no layout for it: {error.problems[0].cause}"
                found[number] = Finding("unknown", reason=reason)
            game = self._onward(number, game) if number < last else None
        return {n: one for n, one in found.items() if not wanted or n in wanted}

    def _opened(self) -> RealGame:
        return RealGame.opened(self.source, with_layers=self.project.model.animate is not None)

    def _jumped(self, number: int) -> RealGame:
        game = self._opened()
        game.jump(number)
        return game

    def _onward(self, number: int, first: RealGame | None) -> RealGame | None:
        """The game at the start of the next level, if it can be won to there."""
        route = self.routes[number]
        self.routes[number + 1] = (
            route if isinstance(route, str) else f"no win of level {number} was found"
        )
        if first is None or isinstance(route, str) or (win := self._win(number, first)) is None:
            return None
        # A game of its own: copies share their other levels.
        game = self._opened()
        with suppress(GameRaised):
            for action in (*route, *win):
                game.play(action)
            if game.frame.level == number + 1 and not game.frame.ends_game:
                self.routes[number + 1] = (*route, *win)
                return game
        return None

    def _win(self, number: int, first: RealGame) -> Run | None:
        arena, effort, random = self.arenas.get(number), self._effort, Random(self._effort.seed)
        if arena and arena.win:
            return arena.win
        note_progress(f"Level {number}: looking for a win, to get to the next")
        with suppress(Overrun, Raised, WrongResult), time_limit(effort.seconds):
            if arena and (
                win := winning_part(first, suggested_wins(arena, random, effort.actions))
            ):
                return win
        with suppress(Overrun), time_limit(effort.seconds):
            return blind_win(first, random, effort.actions)
        return None

    def _searched(self, arena: Arena) -> Finding:
        effort, found, warnings = self._effort, None, []
        branches = Branches(self.source.path, self.project.model.root)
        random = Random(effort.seed)
        hunt = Hunt(arena, branches, random, effort.actions)

        def report() -> None:
            counts = f"{counted(arena.actions, 'action')}, {counted(len(hunt.positions), 'state')}"
            note_progress(f"Level {arena.number}: {counts}, {branches.count:,} branches")

        try:
            with time_limit(effort.seconds), branches.watched():
                while arena.actions < effort.actions:
                    try:
                        hunt.run(report)
                        break
                    except Differs as difference:
                        if found := arena.with_hindsight(difference):
                            break
                        arena.learn_from(difference.frames)
                        arena.actions += 1
                        hunt = Hunt(arena, branches, random, effort.actions)
        except Overrun as overrun:
            stuck = f", in one call of {overrun.culprit}" if overrun.culprit else ""
            warnings.append(f"the search stopped after {effort.seconds:g} s{stuck}")
        taken = (branches.taken(in_game=side) for side in (True, False))
        covered = Covered(arena.actions, len(hunt.positions), arena.win is not None, *taken)
        if arena.crash:
            run, error = arena.crash
            warnings.append(f"the game raises {error} after: {' '.join(map(format_action, run))}")
        if arena.revealing:
            warnings.append("the layout was read again, from screens that no recording has")
        outcome = "a difference" if found else "no difference"
        announce(f"Level {arena.number}: {outcome} in {counted(arena.actions, 'action')}")
        finding = Finding("unknown", covered, warnings=tuple(warnings))
        return self.differing(arena, found, finding) if found else finding

    def differing(self, arena: Arena, found: Differs, finding: Finding) -> Finding:
        found = self._shortened(arena, found)
        finding = replace(finding, verdict="differs", run=found.run, mismatch=found.mismatch)
        if isinstance(route := self.routes[arena.number], str):
            reason = f"no recording is saved, since the search had to jump to the level: {route}"
            return replace(finding, reason=reason)
        path, frames = self._recorded(arena.number, (*route, *found.run))
        frame = frames[min(len(route) + len(found.run), len(frames) - 1)]
        seen = found.mismatch.frame
        if (frame.shown, frame.state) != (seen.shown, seen.state):
            reason = (
                "a new game does not show the difference that the search saw: the game has chance, "
                "or keeps what a copy loses, such as an id or a function that holds `self`"
            )
            return Finding("unknown", finding.covered, warnings=(*finding.warnings, reason))
        return replace(finding, recording=path, mismatch=replace(found.mismatch, frame=frame))

    def _shortened(self, arena: Arena, found: Differs) -> Differs:
        best = [found]

        def trial(run: machine.Run) -> machine.Run | None:
            shown = arena.difference(run.actions)
            if not (shown := shown and arena.with_hindsight(shown)):
                return None
            best.append(shown)
            return replace(run, actions=shown.run)

        with suppress(Overrun), time_limit(self._effort.seconds):
            shortened(machine.Run(arena.number, found.run), trial, _ACTIONS_TO_SHORTEN)
        return best[-1]

    def _recorded(self, number: int, run: Run) -> tuple[Path, list[Frame]]:
        # A recording needs a transition, even if the very first screen differs.
        run = run or (Key.UP,)
        for recording in self.project.record.recordings:
            frames = list(recording.frames)
            if tuple(frame.action for frame in frames[1:]) == run:
                return recording.path, frames
        folder = self.project.model.root / "recordings"
        path = fresh_path(folder, f"{self.source.id}-differs-in-level-{number}")
        return path, record_run(self.source.description, Script(run), path, None, Record()).frames
