"""The Lake project around the generated files, and building it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from .messages import Run, lake_messages
from .process import run
from .progress import showing_progress
from .toolchain import LEAN_VERSION, Toolchain

# Lake's traces include the package's name and options. They are the same in every project, so
# that one build of the runtime serves them all.
PROJECT_FILES: Final = {
    "lakefile.toml": """\
name = "game"
srcDir = "lean"
defaultTargets = ["Game"]

[[lean_lib]]
name = "Extract"
globs = ["Extract.+"]

[[lean_lib]]
name = "Game"

[[lean_lib]]
name = "Proofs"
globs = ["Proofs.+"]
""",
    "lake-manifest.json": """\
{"version": "1.2.0",
 "packagesDir": ".lake/packages",
 "packages": [],
 "name": "game",
 "lakeDir": ".lake",
 "fixedToolchain": false}
""",
    "lean-toolchain": f"leanprover/lean4:v{LEAN_VERSION}\n",
}
LIBRARY: Final = ".lake/build/lib/lean"


def lake_build(
    lean: Toolchain,
    folder: Path,
    targets: Sequence[str] = (),
    *,
    jobs: int | None = None,
    label: str | None = None,
) -> Run:
    """`lake build`. Progress is shown under `label`, if there is one."""
    command = [str(lean.bin / "lake"), "build", "--no-ansi", "--no-cache", *targets]
    with showing_progress(label) as on_line:
        finished = run(command, folder, lean.environment(jobs), on_line)
    messages = lake_messages(finished.output)
    return Run(finished.status == 0, messages, finished.output, finished.usage)
