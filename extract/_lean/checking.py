"""Having Lean check a project, or a single text."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from .cache import locked
from .lake import LIBRARY, lake_build
from .messages import Run, lean_messages
from .process import run
from .runtime import built_runtime, seed, split_imports
from .toolchain import Toolchain, toolchain


def build_project(
    folder: Path,
    targets: Sequence[str] = (),
    *,
    lean: Toolchain | None = None,
    jobs: int | None = None,
    label: str | None = "Checking with Lean",
) -> Run:
    """`lake build` in a generated project, with the runtime's build taken from the cache."""
    lean = lean or toolchain(folder)
    generated = [*folder.glob("lean/Game.lean"), *folder.glob("lean/Game/**/*.lean")]
    imports = {name for path in generated for name in split_imports(path.read_text("utf-8"))[0]}
    runtime = built_runtime(lean, sorted(imports), jobs=jobs)
    with locked(folder / ".lake" / "extract.lock"):
        seed(folder, runtime)
        return lake_build(lean, folder, targets, jobs=jobs, label=label)


def check_text(
    text: str,
    *,
    lean: Toolchain | None = None,
    project: Path | None = None,
    most_megabytes: int | None = None,
) -> Run:
    """Run Lean on one file. Its first lines may import the runtime, or a built `project`."""
    lean = lean or toolchain(project)
    library = (project or built_runtime(lean, split_imports(text)[0])).absolute() / LIBRARY
    with tempfile.TemporaryDirectory(prefix="extract-") as name:
        folder = Path(name)
        (folder / "Main.lean").write_text(text, encoding="utf-8")
        environment = lean.environment() | {"LEAN_PATH": str(library)}
        limit = [f"--memory={most_megabytes}"] if most_megabytes else []
        finished = run([lean.bin / "lean", "--json", *limit, "Main.lean"], folder, environment)
    return Run(
        finished.status == 0, lean_messages(finished.output), finished.output, finished.usage
    )
