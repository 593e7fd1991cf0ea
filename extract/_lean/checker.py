"""Having Lean check a project, or a single text."""

import math
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

from .._errors import Problem
from .._limits import MAX_MEMORY, limited, limits
from .cache import locked
from .lake import LIBRARY, lake_build
from .messages import UNDECIDED, Message, Run, lean_messages
from .process import Stopped, Usage, run
from .runtime import built_runtime, imported, module_path, seed, split_imports
from .toolchain import Toolchain, toolchain

# Builds some targets ahead of the rest, and says whether Lean accepts them.
Prebuild = Callable[[Sequence[str]], bool]
Prelude = Callable[[Prebuild], None]

_BEYOND_ANY_MACHINE = 1e6
_BY_KERNEL = re.compile(r'by_kernel "(?:[^"\\]|\\.)*"')
# Hands the goal to the kernel unseen, so that the error is the kernel's own.
_UNSEEN = (
    "(by run_tac Lean.Elab.Tactic.liftMetaFinishingTactic fun goal => "
    "do goal.assign (← Lean.Meta.mkDecideProof (← Lean.instantiateMVars (← goal.getType))))"
)


def build_project(
    folder: Path,
    targets: Sequence[str] = (),
    *,
    lean: Toolchain | None = None,
    jobs: int | None = None,
    label: str | None = "Checking with Lean",
    prelude: Prelude | None = None,
) -> Run:
    """`lake build` in a generated project, with the runtime's build taken from the cache.

    `prelude` is called just before. What it has built counts as a part of this build.
    """
    lean = lean or toolchain(folder)
    runtime = built_runtime(lean, _imports(folder, targets), jobs=jobs)
    earlier: list[Run] = []

    def prebuild(some: Sequence[str]) -> bool:
        built = lake_build(lean, folder, some, jobs=jobs, label=label)
        earlier.extend([built] * built.ok)
        return built.ok

    with locked(folder / ".lake" / "extract.lock"):
        seed(folder, runtime)
        if prelude:
            prelude(prebuild)
        built = lake_build(lean, folder, targets, jobs=jobs, label=label)
        return explained(reduce(_including, earlier, built), folder, lean)


def _imports(folder: Path, targets: Sequence[str]) -> list[str]:
    """Of the project's own modules that the targets need. Others may be there, and cost nothing."""
    patterns = ("lean/Game.lean", "lean/Game/**/*.lean", "lean/Proofs/**/*.lean")
    paths = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    own = {p.relative_to(folder).as_posix(): p.read_text("utf-8", "replace") for p in paths}
    needed = imported([target.removeprefix("+") for target in targets] or ["Game"], own)
    return sorted({name for one in needed for name in split_imports(own[module_path(one)])[0]})


def _including(built: Run, earlier: Run) -> Run:
    """Lake says again what it said of the earlier modules."""
    own, other = built.usage, earlier.usage
    seconds = own.seconds + other.seconds, own.cpu_seconds + other.cpu_seconds
    usage = Usage(*seconds, max(own.peak_bytes, other.peak_bytes))
    return replace(built, output=earlier.output + built.output, usage=usage)


def is_built(folder: Path, targets: Sequence[str]) -> bool:
    return lake_build(toolchain(folder), folder, ["--no-build", *targets]).ok


def explained(built: Run, folder: Path, lean: Toolchain) -> Run:
    """Raises if a module died, and adds the cause to the first check that was left undecided."""
    paths = {error.path for error in built.errors if error.path}
    silent = [folder / p for p in map(module_path, built.failed_modules) if p not in paths]
    if not built.ok and (silent or not paths):
        raise died(built.output, *silent[:1])
    first = next((error for error in built.errors if error.headline == UNDECIDED), None)
    if first is None or first.path is None:
        return built
    # `by_kernel` cannot see the kernel's error without `import Lean`, which would slow every build.
    lines = enumerate((folder / first.path).read_text("utf-8").split("\n"), 1)
    alone = (_BY_KERNEL.sub(_UNSEEN if n == first.line else "sorry", line) for n, line in lines)
    text = "import Lean\n" + "\n".join(alone).removeprefix("prelude\n")
    errors = check_text(text, lean=lean, project=folder).errors
    said = (re.match(r"\(kernel\) ([^,\n]+)", error.text) for error in errors)
    cause = next((f" ({found[1]})" for found in said if found), "")
    told = replace(first, text=first.text.replace(UNDECIDED, UNDECIDED + cause, 1))
    return replace(built, messages=tuple(told if m is first else m for m in built.messages))


def died(output: str, source: Path | None = None) -> Stopped:
    cause = "stopped before it reached a verdict\n" + output[-2000:].strip()
    hint = "if it ran out of memory, try --jobs 1"
    return Stopped.of(Problem(cause, hint=hint, code="lean-stopped"), source)


def undecided(error: Message, folder: Path) -> Stopped:
    detail = error.headline.removeprefix(UNDECIDED).removeprefix("(kernel)").partition(",")[0]
    cause = f"reached no verdict ({detail.strip(' ()') or 'the kernel gave up'})"
    hint = "nothing is shown to be false; look for very deep recursion, or a huge value"
    stop = Stopped.of(Problem(cause, hint=hint, code="lean-stopped"), folder / (error.path or ""))
    stop.said = error.text
    return stop


def check_text(
    text: str,
    *,
    lean: Toolchain | None = None,
    project: Path | None = None,
    most_megabytes: int | None = None,
    most_seconds: float | None = None,
    on_trace: Callable[[str], None] | None = None,
) -> Run:
    """Run Lean on one file. Its first lines may import the runtime, or a built `project`.

    At `most_megabytes`, or the user's limit, Lean gives up one declaration and goes on to the next.
    `most_seconds` tightens the user's limit on processor time, but not for building the runtime.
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
        if most_seconds:
            chosen = replace(chosen, lean_timeout=min(chosen.lean_seconds, most_seconds))
        with limited(chosen):
            command = [str(lean.bin / "lean"), "--json", *flags, "Main.lean"]
            finished = run(command, folder, environment, on_trace)
    return Run(
        finished.status == 0, lean_messages(finished.output), finished.output, finished.usage
    )
