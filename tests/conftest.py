"""Fixtures for all stages: the command line, a small project, and recordings made to order."""

import gc
import gzip
import json
import shutil
import signal
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from extract._certificates import recheck
from extract._cli.app import run as run_command
from extract._lean.lake import LIBRARY
from extract._lean.runtime import built_runtime, seed, split_imports
from extract._starter.projects import example_files, write_project


def pytest_addoption(parser):
    parser.addoption("--refresh", action="store_true", help="rewrite the passes' example outputs")


def pytest_configure():
    # As the command does. Here it matters more, since all that the tests import stays.
    gc.set_threshold(50_000)


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capfd):
    """Run `extract` in this process. An exception that would be a traceback fails the test."""

    def run(*arguments):
        capfd.readouterr()
        handler = signal.getsignal(signal.SIGTERM)
        try:
            with pytest.raises(SystemExit) as stop:
                run_command([str(argument) for argument in arguments])
        finally:
            signal.signal(signal.SIGTERM, handler)
        return Result(stop.value.code or 0, *capfd.readouterr())

    return run


@dataclass(frozen=True)
class Folder:
    """A project that a test may change."""

    root: Path

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def append(self, name, text):
        with (self.root / name).open("a", encoding="utf-8") as file:
            file.write("\n" + textwrap.dedent(text) + "\n")

    def replace(self, name, old, new):
        """Change text in a file, and give the number of the line where it began."""
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new), encoding="utf-8")
        return text[: text.index(old)].count("\n") + 1

    def read_lines(self, name="recordings/first-run.jsonl.gz"):
        data = (self.root / name).read_bytes()
        data = gzip.decompress(data) if name.endswith(".gz") else data
        return [json.loads(line) for line in data.splitlines()]

    def write_lines(self, lines, name="recordings/first-run.jsonl.gz"):
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data, 1) if name.endswith(".gz") else data)
        return path


@pytest.fixture
def folder(tmp_path):
    """An empty folder for a project."""
    (tmp_path / "project").mkdir()
    return Folder((tmp_path / "project").resolve())


@pytest.fixture
def maze(folder):
    """The project of `extract init`: two levels, two rules, step, render and 39 transitions."""
    write_project(folder.root, example_files())
    return folder


@pytest.fixture
def built_runtime_lent(monkeypatch, request):
    """Building the runtime is most of the cost, so these tests take it from the cache.

    A forgery also gets the build of the maze. Lake builds again each module that differs.
    """
    build = recheck.lake_build
    maze = request.getfixturevalue("sealed") if "forgery" in request.fixturenames else None

    def seeded(lean, folder, *arguments, **options):
        texts = (path.read_text("utf-8") for path in folder.glob("lean/Game/**/*.lean"))
        imports = sorted({name for text in texts for name in split_imports(text)[0]})
        seed(folder, built_runtime(lean, imports))
        if maze and not (folder / LIBRARY / "Game").exists():
            seed(folder, maze.with_suffix(""))
            # These may come to import the author's own Lean, and must not be there before it.
            shutil.rmtree(folder / LIBRARY / "Game" / "Claims")
            (folder / LIBRARY / "Game.olean").unlink()
        return build(lean, folder, *arguments, **options)

    monkeypatch.setattr(recheck, "lake_build", seeded)


@pytest.fixture
def quickly(built_runtime_lent, monkeypatch):
    """Leave out the replay too. It repeats the build, and has tests of its own."""
    monkeypatch.setattr(recheck.Recheck, "_replay", lambda *_: None)


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def schema(repository):
    """A published schema, by its name."""
    folder = repository / "extract" / "_schemas"
    return lambda name: json.loads((folder / f"{name}.schema.json").read_text())


@pytest.fixture(scope="session")
def arc_line():
    """Make a line as the official recorder does, with a 2 by 2 screen in one colour."""

    def line(action, colour=0, *, level=0, state="NOT_FINISHED", at=None, **others):
        data = {
            "game_id": "test-1",
            "guid": "a",
            "state": state,
            "levels_completed": level,
            "action_input": {"id": action, "data": {"x": at[0], "y": at[1]} if at else {}},
            "frame": [[[colour] * 2] * 2],
        }
        return {"data": data | others}

    return line
