"""The states a second of `extract solve`'s search: see docs/solve.md.

    python bench/search.py [GAME ...] [--states N]

Each GAME is the folder of an arcengine game, which stays outside the checkout. Its first level is
searched with the actions that it offers. The same steps are then taken in two obvious ways:

- on the game: `deepcopy` and `perform_action`, with no time spent on recognising a state;
- on the world, which leaves out the other levels: `deepcopy`, `step`, and its data as the key.

It exits with 1 unless the search is five times as fast as the first, in the median.
"""

import argparse
import gc
import statistics
import sys
import tempfile
import time
from copy import deepcopy
from pathlib import Path

from extract._engine.sources import find_source
from extract._errors import ExtractError
from extract._proof.source import ModelSource
from extract._runner.project import open_project
from extract._solve.budget import STATES, Budget
from extract._solve.levels import Level, levels_of
from extract._solve.search import Exploration, explore
from extract._starter.projects import files_of_game, write_project
from extract._vocabulary.outcomes import Outcome

SOKOBAN = Path(__file__).parents[1] / "examples" / "sokoban"
SECONDS = 0.4
TARGET = 5


def levels(root: Path, states: int) -> dict[int, Level]:
    project = open_project(root, need_record=False)
    return levels_of(project, ModelSource.of(project), Budget(states=states, seconds=2))


def searched(level: Level) -> tuple[Exploration, float]:
    """A win does not end it."""
    gc.collect()
    began = time.process_time()
    found = explore(level, level.suggested, goal=lambda _: False)
    return found, time.process_time() - began


def obvious_step(level: Level, found: Exploration) -> float:
    """The seconds for one of the search's first steps, on the whole game."""
    from extract._games.playing import action_input

    games, hints, steps = [level.game.model.game.new_run()._game], iter(found.hints), 0
    actions, began = level.suggested(level.start), time.process_time()
    for game in games:
        for action, hint in zip(actions, hints, strict=False):
            after, steps = deepcopy(game), steps + 1
            after.perform_action(action_input(action), raw=True)
            games += [after] * (hint == len(games))
        if time.process_time() > began + SECONDS:
            break
    return (time.process_time() - began) / steps


def plain_step(level: Level, found: Exploration) -> float:
    """The same on a world. Each step must lead to the world that the search found."""
    game, actions = level.game, level.suggested(level.start)
    worlds, numbers = [level.start], {repr(game.world_data(level.start)): 0}
    hints, steps, began = iter(found.hints), 0, time.process_time()
    for world in worlds:
        for action, hint in zip(actions, hints, strict=False):
            after, number = game.model.step(level.layout, deepcopy(world), action), 0
            if not isinstance(after, Outcome):
                number = numbers.setdefault(repr(game.world_data(after)), len(numbers))
                worlds += [after] * (number == len(worlds))
            assert number == hint
            steps += 1
        if time.process_time() > began + SECONDS:
            break
    seconds = time.process_time() - began
    assert list(numbers) == [repr(game.world_data(w)) for w in found.worlds[: len(numbers)]]
    return seconds / steps


def compared(game: Path, states: int) -> float | None:
    source = find_source(game)
    with tempfile.TemporaryDirectory() as folder:
        write_project(Path(folder), files_of_game(source.id, source.class_name, source.path))
        level = levels(Path(folder), states)[0]
        if level.game.has_chance:
            print(f"{game.name:<10}draws at random, so the engine would take other steps")
            return None
        found, seconds = searched(level)
        step = seconds / len(found.hints)
        whole, plain = obvious_step(level, found) / step, plain_step(level, found) / step
    print(f"{row(game.name, [found], seconds)}{whole:>12.1f}{plain:>12.1f}")
    return whole


def row(name: str, found: list[Exploration], seconds: float) -> str:
    states, steps = (sum(len(getattr(one, part)) for one in found) for part in ("worlds", "hints"))
    return f"{name:<10}{states:>10,}{states / seconds:>10,.0f}{steps / seconds:>10,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("games", nargs="*", type=Path)
    parser.add_argument("--states", type=int, default=500)
    options = parser.parse_args()
    # As the command does.
    gc.set_threshold(50_000)
    print(f"{'States':>20}{'States/s':>10}{'Steps/s':>10}{'Over game':>12}{'Over world':>12}")
    each = [searched(level) for level in levels(SOKOBAN, STATES).values()]
    print(row("Sokoban", [found for found, _ in each], sum(seconds for _, seconds in each)))
    ratios: list[float] = []
    for game in options.games:
        try:
            ratios += filter(None, [compared(game, options.states)])
        except ExtractError as error:
            print(f"{game.name:<10}refused: {error.problems[0].cause}")
    if ratios:
        print(f"The median is {statistics.median(ratios):.1f} times `deepcopy` of the game.")
        sys.exit(statistics.median(ratios) < TARGET)


if __name__ == "__main__":
    main()
