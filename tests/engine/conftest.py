"""These tests play the real ARC engine, which needs Python 3.12 and the extra `arc`."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def record(maze):
    """Run `extract record` in the maze project."""

    def run(*arguments, **settings):
        inherited = {k: v for k, v in os.environ.items() if k != "ENVIRONMENTS_DIR"}
        return subprocess.run(
            [sys.executable, "-m", "extract", "record", *map(str, arguments)],
            cwd=maze.root,
            env=inherited | settings,
            capture_output=True,
            text=True,
            check=False,
        )

    return run
