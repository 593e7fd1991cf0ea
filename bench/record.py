"""What `extract record` costs, as a multiple of the engine's own steps.

`python bench/record.py GAME [ACTIONS]`, where GAME is a game's folder, such as that of bp35. The
whole command is timed, start-up included. The same actions are then given to the bare engine.
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from arcengine import ActionInput, GameAction

from extract._engine.sources import find_source


def _recording_seconds(game: Path, count: int, path: Path) -> float:
    options = ["--no-model", "--environments", game, "--explore", count, "--output", path]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "extract", "record", *map(str, options)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _engine_seconds(folder: Path, path: Path) -> float:
    with gzip.open(path) as lines:
        taken = [json.loads(line)["data"]["action_input"] for line in lines]
    actions = [ActionInput(id=GameAction[one["id"]], data=one["data"]) for one in taken]
    game = find_source(folder).new_game()
    start = time.process_time()
    for action in actions:
        game.perform_action(action, raw=True)
    return time.process_time() - start


def _seconds(game: Path, count: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "run.jsonl.gz"
        return _recording_seconds(game, count, path), _engine_seconds(game, path)


def main(game: Path, count: int) -> None:
    (start_up, first), (ours, engine) = _seconds(game, 1), _seconds(game, count)
    print(f"{count:,} actions: record {ours:.2f} s, the engine {engine:.2f} s")
    print(f"The whole command: {ours / engine:.2f} times; its start-up is {start_up:.2f} s")
    print(f"Each further action: {(ours - start_up) / (engine - first):.2f} times")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000)
