"""Having Lean check a project, or a single text."""

import math
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from .._limits import MAX_MEMORY, limited, limits
from .cache import locked
from .lake import LIBRARY, lake_build
from .messages import Run, lean_messages
from .process import run
from .runtime import built_runtime, seed, split_imports
from .toolchain import Toolchain, toolchain

_BEYOND_ANY_MACHINE = 1e6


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
    on_trace: Callable[[str], None] | None = None,
) -> Run:
    """Run Lean on one file. Its first lines may import the runtime, or a built `project`.

    At `most_megabytes`, or the user's limit, Lean gives up one declaration and goes on to the next.
    `on_trace` gets what `dbg_trace` prints as it happens. Messages come only at the end.
    """
    lean = lean or toolchain(project)
    library = (project or built_runtime(lean, split_imports(text)[0])).absolute() / LIBRARY
    with tempfile.TemporaryDirectory(prefix="extract-") as name:
        folder = Path(name)
        (folder / "Main.lean").write_text(text, encoding="utf-8")
        environment = lean.environment() | {"LEAN_PATH": str(library)}
        chosen, flags = limits(), ["-DstderrAsMessages=false"] if on_trace else []
        if most_megabytes:
            gigabytes = min(chosen.max_memory or most_megabytes / 1000, _BEYOND_ANY_MACHINE)
            flags += [f"--memory={math.ceil(gigabytes * 1000)}"]
            # Lean is to notice first.
            chosen = replace(chosen, max_memory=max(2 * gigabytes, MAX_MEMORY))
        with limited(chosen):
            command = [str(lean.bin / "lean"), "--json", *flags, "Main.lean"]
            finished = run(command, folder, environment, on_trace)
    return Run(
        finished.status == 0, lean_messages(finished.output), finished.output, finished.usage
    )
