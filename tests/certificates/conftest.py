"""One sealed maze, and the means to tamper with it."""

import shutil
import subprocess
import sys

import pytest

from extract._certificates import recheck
from extract._certificates.archives import read_archive
from extract._lean.lake import LIBRARY
from extract._lean.runtime import built_runtime, seed, split_imports
from extract._starter.projects import example_files, write_project
from tests.certificates.forgery import Forgery


@pytest.fixture(scope="session")
def sealed(tmp_path_factory):
    """The certificate of the maze with one claim. The project is beside it, in `maze`."""
    root = tmp_path_factory.mktemp("sealed") / "maze"
    root.mkdir()
    write_project(root, example_files())
    (root / "model" / "claims.txt").write_text("first: level 0 is winnable\n")
    path = root.with_suffix(".zip")
    subprocess.run([sys.executable, "-m", "extract", "pack", "-C", root, "-o", path], check=True)
    return path


@pytest.fixture
def forgery(sealed, tmp_path):
    return Forgery(read_archive(sealed), tmp_path / "forged.zip")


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


@pytest.fixture
def refusal(cli):
    """Verify a certificate that does not hold, and give the reasons."""

    def run(path, *options):
        result = cli("verify", path, "--json", *options)
        assert (result.status, result.json["ok"]) == (1, False), result.out
        assert result.json["theorems"] == {}
        return "\n".join(result.json["failures"])

    return run
