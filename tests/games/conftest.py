"""These tests need the real ARC engine, as those of `record` do."""

import shutil
from pathlib import Path

import pytest

from extract._engine.players import parsed_actions
from extract._engine.session import Script, record_run
from extract._engine.sources import find_source
from extract._recordings.episodes import Record
from extract._starter.projects import files_of_game, write_project

GAME = Path(__file__).with_name("lamps")
RECORDING = "recordings/first-run.jsonl.gz"
# A win, a fall, and a second win from a first state that remembers the fall.
RUN = "click:40,20 right click:40,20 left reset up click:20,20 right right off-grid click:50,20"


@pytest.fixture
def game_folder():
    return GAME


@pytest.fixture
def unplayed(folder):
    source = find_source(GAME)
    write_project(folder.root, files_of_game(source.id, source.class_name, source.path))
    return folder


def _record(folder, path, actions):
    script = Script(parsed_actions(actions.split()))
    record_run(find_source(folder).description, script, path, None, Record())
    return path


@pytest.fixture
def play(unplayed):
    """Records the game as it is now."""
    return lambda actions: _record(unplayed.root / "model", unplayed.root / RECORDING, actions)


@pytest.fixture(scope="session")
def recording(tmp_path_factory):
    return _record(GAME, tmp_path_factory.mktemp("lamps") / "run.jsonl.gz", RUN)


@pytest.fixture
def lamps(unplayed, recording):
    (unplayed.root / "recordings").mkdir()
    shutil.copy(recording, unplayed.root / RECORDING)
    return unplayed
