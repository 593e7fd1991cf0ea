"""More recordings of the root's game, played on its model, for measuring how the proof scales.

Each copy repeats the real attempts after a few stray clicks. That makes its transitions new, and
keeps their mix of levels and actions, and so their cost, close to that of the real ones.
"""

import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extract import LOST, RESET, WON, Click, Key, Move, Screen
from extract._recordings.episodes import Recording
from extract._runner.project import Project

Line = tuple[Any, int, str, Screen]


def write_copy(project: Project, recording: Recording, seed: int, path: Path) -> None:
    with gzip.open(path, "wt", compresslevel=1) as file:
        for action, level, state, screen in _lines(project, recording, seed):
            data = {
                "game_id": recording.episodes[0].game,
                "state": state,
                "levels_completed": level,
                "action_input": _action_input(action),
                "frame": [screen.rows()],
            }
            file.write(json.dumps({"data": data}) + "\n")


def _action_input(action: Any) -> dict[str, Any]:
    if action == RESET or isinstance(action, Key):
        return {"id": 0 if action == RESET else action.value, "data": {}}
    x, y = (action.x, action.y) if isinstance(action, Click) else (-1, -1)
    return {"id": 6, "data": {"x": x, "y": y}}


def _lines(project: Project, recording: Recording, seed: int) -> Iterator[Line]:
    model, rng = project.model.module, random.Random(seed)
    arrival: Any = RESET
    restart: Line | None = None
    for attempt in recording.attempts:
        level, layout = attempt.level, project.readings.layouts[attempt.level]
        if restart and arrival == RESET and level != restart[1]:
            # Only a second RESET in a row goes back to the first level.
            yield restart
        restart = (RESET, level, "NOT_FINISHED", model.render(layout, model.start(layout)))
        strays = [Click(rng.randrange(64), 0) for _ in range(1 + seed % 10)]
        tries: list[list[Move]] = [[*strays, *(move.after.action for move in attempt.moves)]]
        if attempt.moves and attempt.moves[-1].outcome is WON:
            tries.append(model.plan(layout))
        for actions in tries:
            world = model.start(layout)
            yield arrival, *restart[1:]
            arrival = RESET
            for action in actions:
                result = model.step(layout, world, action)
                if result in (WON, LOST):
                    arrival = action if result is WON else RESET
                    break
                world = result
                yield action, level, "NOT_FINISHED", model.render(layout, world)
            if arrival != RESET:
                break
        if arrival != RESET and level + 1 not in project.readings.layouts:
            # The screens that end a game are not modelled, so the copy starts again before one.
            arrival = RESET
