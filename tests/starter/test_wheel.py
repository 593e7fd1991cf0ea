"""The package as a user gets it: built, and installed outside the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path


def test_an_installed_wheel_starts_a_project_and_proves_it(repository, tmp_path):
    settings = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=settings, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    home = tmp_path / "venv"
    python, extract = home / "bin/python", home / "bin/extract"
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, repository)
    run(sys.executable, "-m", "venv", "--without-pip", home)
    (wheel,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel)
    # This lends the dependencies. The checkout stays out: it is installed through a .pth file of
    # its own, and those are read only in a Python's own folder of packages.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    package = Path(run(python, "-c", "import extract; print(extract.__path__[0])").strip())
    assert package.resolve() == (packages / "extract").resolve()
    assert (package / "py.typed").is_file()
    assert (package / "_schemas/recording-line.schema.json").is_file()

    run(extract, "init", "my maze")
    found = json.loads(run(extract, "prove", "-C", "my maze", "--json"))
    levels = {"Game.Levels.L0_winnable", "Game.Levels.L1_winnable"}
    assert {"consistent", "guard_hits", "faithful", "pixel_faithful", *levels} <= {
        *found["theorems"]
    }
    assert found["guard_hits"] == {"arrows_move_one_cell": 27, "walls_block": 8}
