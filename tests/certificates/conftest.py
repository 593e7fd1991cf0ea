"""One sealed maze, and the means to tamper with it."""

import subprocess
import sys

import pytest

from extract._certificates.archives import read_archive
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
def refusal(cli):
    """Verify a certificate that does not hold, and give the reasons."""

    def run(path, *options):
        result = cli("verify", path, "--json", *options)
        assert (result.status, result.json["ok"]) == (1, False), result.out
        assert result.json["theorems"] == {}
        return "\n".join(result.json["failures"])

    return run
