"""A Python that can run the ARC engine, which needs 3.12 and the extra `arc`."""

import asyncio
import hashlib
import os
import subprocess
import sys
import tomllib
from importlib.util import find_spec

import pytest

from extract._lean.cache import cache_folder, locked


async def install_python(home):
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        ["python=3.12", "pip"],
        gateway=rattler.Gateway(default_config=rattler.SourceConfig(sharded_enabled=False)),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, home, show_progress=False)


@pytest.fixture(scope="session")
def arc_python(repository):
    """This Python if it has the engine; otherwise one that is set up once, in the user's cache."""
    if find_spec("arc_agi"):
        return sys.executable
    project = tomllib.loads((repository / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["arc"]]
    home = cache_folder() / f"test-python-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:12]}"
    python, ready = home / "bin" / "python", home / "ready"
    with locked(cache_folder() / "test-python.lock"):
        if not ready.exists():
            if sys.version_info >= (3, 12):
                subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            else:
                asyncio.run(install_python(home))
            subprocess.run([python, "-m", "pip", "install", "-q", *wanted], check=True)
            ready.touch()
    return python


@pytest.fixture
def record(arc_python, repository, maze):
    """Run `extract record` in the maze project."""

    def run(*arguments, **settings):
        inherited = {k: v for k, v in os.environ.items() if k != "ENVIRONMENTS_DIR"}
        return subprocess.run(
            [arc_python, "-m", "extract", "record", *map(str, arguments)],
            cwd=maze.root,
            env=inherited | {"PYTHONPATH": str(repository)} | settings,
            capture_output=True,
            text=True,
            check=False,
        )

    return run
