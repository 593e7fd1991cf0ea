"""Choosing actions. A player is a generator, and looks at the game again after each action."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from .._errors import Place, Problem, refused
from .._recordings.actions import BY_ID, CLICK_ID, click_at, parse_action
from .._recordings.episodes import Frame, Transition
from .._runner.crashes import USER_ERRORS, Crash, place_of
from .._runner.mistakes import wrong_result
from .._runner.model import Function, Model
from .._screens.pictures import Screen
from .._vocabulary.actions import OFF_GRID, RESET, Action, Click, Key, Move
from .game import Game
from .watcher import Watcher

# The moves that should win a level, or None.
Planner = Callable[[int], list[Action] | None]
_RESET_CHANCE = 0.01
_STRAY_CHANCE = 0.03
_SUGGESTED_CHANCE = 0.85


class PlanFailed(Exception):
    """The plan was played to its end, and the level is not won."""


def parsed_actions(texts: Iterable[str], place: Place | None = None) -> list[Action]:
    try:
        return [parse_action(text) for text in texts]
    except ValueError as error:
        raise refused(str(error), place, code="bad-action") from None


def saved_planner(path: Path) -> Planner:
    """The plans in the output of `extract solve --json`."""
    try:
        levels = json.loads(path.read_bytes())["levels"]
        plans = {
            int(level): parsed_actions(answer["plan"], Place(path))
            for level, answer in levels.items()
            if answer.get("plan") is not None
        }
    except OSError as error:
        raise refused(f"cannot read the plan: {error.strerror}", Place(path)) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = 'expected {"levels": {"0": {"plan": ["up", ...]}, ...}}'
        hint = "`extract solve --json` prints such an object"
        raise refused(cause, Place(path), hint, "bad-plan") from None
    return plans.get


def model_planner(plan: Function, watcher: Watcher) -> Planner:
    return lambda _: _moves(plan, "plan", watcher.layout)


def _moves(function: Function, name: str, *arguments: Any) -> list[Action] | None:
    try:
        result = function(*arguments)
        moves = list(result) if isinstance(result, Iterable) else result
    except USER_ERRORS as error:
        raise Crash.of(error).refusal(f"{name} raised", place_of(function)) from None
    if moves is None or (isinstance(moves, list) and all(isinstance(m, Move) for m in moves)):
        return moves
    raise wrong_result(function, name, moves, "keys and clicks")


def _is_at_start(frames: list[Frame]) -> bool:
    return len(frames) == 1 or Transition(frames[-2], frames[-1], 0).begins_attempt


def follow_plans(
    game: Game, planner: Planner, goal: int | None, warnings: list[Problem]
) -> Iterator[Action]:
    """Win level after level, until the game is won or `goal` begins."""
    while game.frames[-1].state != "WIN" and (goal is None or game.frames[-1].level < goal):
        if not _is_at_start(game.frames):
            yield RESET
        level = game.frames[-1].level
        if (plan := planner(level)) is None:
            warnings.append(Problem(f"there is no plan for level {level}"))
            return
        for action in plan:
            yield action
            if game.frames[-1].level != level or game.frames[-1].ends_game:
                break
        if game.frames[-1].level <= level and game.frames[-1].state != "WIN":
            raise PlanFailed(f"the plan for level {level} does not win it")


def explore(
    game: Game, count: int, seed: int, model: Model | None, watcher: Watcher | None
) -> Iterator[Action]:
    """Mostly the model's `actions`; but some that it does not suggest, where surprises lie."""
    random = Random(seed)
    for _ in range(count):
        frame = game.frames[-1]
        # A RESET at a level's start would go back to the first level.
        if frame.ends_game or (random.random() < _RESET_CHANCE and not _is_at_start(game.frames)):
            yield RESET
            continue
        suggested = None
        if model and model.actions and watcher and watcher.world is not None:
            suggested = _moves(model.actions, "actions", watcher.layout, watcher.world)
        if suggested and random.random() < _SUGGESTED_CHANCE:
            # A set has no fixed order, and a seed must give one run.
            yield random.choice(sorted(suggested, key=repr))
        else:
            yield _blind_move(random, frame, game.available)


def _blind_move(random: Random, frame: Frame, available: list[int]) -> Action:
    offered = [number for number in available if number]
    if not offered or random.random() < _STRAY_CHANCE:
        strays: list[Action] = [*Key, OFF_GRID, Click(random.randrange(64), random.randrange(64))]
        return random.choice(strays)
    if (number := random.choice(offered)) != CLICK_ID:
        return BY_ID[number]
    # The colour is drawn first, so that small objects are clicked as often as the background.
    assert isinstance(frame.shown, Screen)
    cells = frame.shown._cells
    colour = bytes([random.choice([colour for colour in range(16) if colour in cells])])
    *_, beyond = cells.split(colour, random.randrange(cells.count(colour)) + 1)
    position = len(cells) - len(beyond) - 1
    return click_at(position % frame.shown.width, position // frame.shown.width)
