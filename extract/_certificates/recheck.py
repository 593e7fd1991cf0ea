"""Having the kernel judge regenerated Lean, in a folder where nothing has been built before."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .._lean.audit import audit
from .._lean.checker import died, explained, undecided
from .._lean.files import write_files
from .._lean.lake import LIBRARY, lake_build
from .._lean.messages import Run
from .._lean.process import Finished, Usage, run
from .._lean.runtime import imported, module_path
from .._lean.toolchain import Toolchain
from .._limits import Limits, limited, limits
from .._progress import showing_progress
from .._proof.theorems import LeanProject, Theorem, lean_module
from .manifests import OWN_LEAN, Refused

Axioms = dict[str, tuple[str, ...]]
_STATEMENTS = "Game.Certificate"
_INSPECTOR = Path(__file__).with_name("Inspect.lean")
_MOST_ERRORS, _LONGEST = 10, 2000
# The status of `lake check` for a judgement against the proof. It gives 2 if it cannot start.
_REJECTED = 1


class Recheck:
    def __init__(self, lean: Toolchain, folder: Path, jobs: int | None = None) -> None:
        self._lean, self._jobs = lean, jobs
        self._folder = folder
        self.project = folder / "project"
        self.usage = Usage(0.0, 0.0, 0)
        self.independently_checked = False

    def axioms(self, generated: LeanProject) -> Axioms:
        """Each theorem's axioms. Raises `Refused` unless every kernel accepts them all."""
        has_own = any(name.startswith(OWN_LEAN) for name in generated.files)
        axioms = self._with_own_lean(generated) if has_own else self._all_generated(generated)
        if self._lean.has_independent_kernels:
            self._ask_independent_kernels()
        return axioms

    def _all_generated(self, generated: LeanProject) -> Axioms:
        write_files(self.project, generated.files)
        built = self._build([], "Checking with Lean")
        said = [message for message in built.messages if message.path == module_path("Game")]
        audited = audit([theorem.name for theorem in generated.theorems], said)
        if audited.faults:
            raise Refused(*(f"{name}: {fault}" for name, fault in audited.faults.items()))
        self._replay(["Extract", "Game"])
        return audited.axioms

    def _with_own_lean(self, generated: LeanProject) -> Axioms:
        """Definitions and statements are built, and put out of reach, before that Lean runs."""
        own = {name: text for name, text in generated.files.items() if name.startswith(OWN_LEAN)}
        trusted = [
            module
            for module in generated.modules
            if module != "Game"
            and not own.keys() & map(module_path, imported([module], generated.files))
        ]
        definitions = (_statement(n, theorem) for n, theorem in enumerate(generated.theorems))
        about = "What the theorems must prove."
        statements = lean_module(trusted, about, definitions, namespace=None, opens="Extract Game")
        files = {name: text for name, text in generated.files.items() if name not in own}
        write_files(self.project, files | {module_path(_STATEMENTS): statements})
        self._build([f"+{_STATEMENTS}"], "Checking with Lean")
        self._replay(["Extract", "Game"])
        library = self.project / LIBRARY
        kept = {path.relative_to(library): path.read_bytes() for path in library.rglob("*.olean")}
        inspector = _INSPECTOR.read_text(encoding="utf-8")

        write_files(self.project, own)
        self._build([], "Checking the certificate's own Lean")
        built = sorted(path.relative_to(library) for path in library.rglob("*.olean"))
        modules = [
            ".".join(f"«{part}»" for part in path.with_suffix("").parts)
            for path in built
            if path not in kept
        ]
        return self._inspect(generated, kept, inspector, modules)

    def _inspect(
        self, generated: LeanProject, kept: dict[Path, bytes], inspector: str, modules: list[str]
    ) -> Axioms:
        with TemporaryDirectory(dir=self._folder) as name:
            safe = Path(name)
            for path, content in kept.items():
                (safe / path).parent.mkdir(parents=True, exist_ok=True)
                (safe / path).write_bytes(content)
            write_files(safe, {_INSPECTOR.name: inspector})
            names = [theorem.name for theorem in generated.theorems]
            arguments = [str(self.project / LIBRARY), *modules, "--", *names]
            finished = self._run("lean", ["--run", _INSPECTOR.name, *arguments], safe)
        lines = [line.split() for line in finished.output.splitlines()]
        found = [tuple(sorted(words[1:])) for words in lines if words[:1] == ["AXIOMS"]]
        if finished.status or len(found) != len(names):
            cause = finished.output.rpartition("uncaught exception: ")[2].strip()[:_LONGEST]
            raise Refused(f"the certificate's own Lean is rejected: {cause}")
        return dict(zip(names, found, strict=True))

    def _build(self, targets: Sequence[str], label: str) -> Run:
        built = lake_build(self._lean, self.project, targets, jobs=self._jobs, label=label)
        self._count(built.usage)
        if not (built := explained(built, self.project, self._lean)).ok:
            placed = [message for message in built.errors if message.path][:_MOST_ERRORS]
            if placed[0].is_undecided:
                raise undecided(placed[0], self.project)
            raise Refused(*(f"Lean rejects {m.path}:{m.line}: {m.text[:_LONGEST]}" for m in placed))
        return built

    def _replay(self, prefixes: list[str]) -> None:
        with showing_progress("Replaying with leanchecker"):
            finished = self._run("leanchecker", prefixes, self.project / LIBRARY)
        if finished.status < 0:
            raise died(finished.output)
        if finished.status:
            raise Refused(f"leanchecker rejects the proof: {finished.output.strip()[:_LONGEST]}")

    def _ask_independent_kernels(self) -> None:
        """`leanchecker` shares Lean's kernel, and so its bugs. These were written apart from it."""
        # Lake's sandbox guards the build, which is over, and it would need bubblewrap on Linux.
        command = [str(self._lean.bin / "lake"), "check", "--paranoid", "--inadvisably-no-sandbox"]
        with showing_progress("Checking with the independent kernels"):
            finished = self._run_on_all(command, self.project, self._lean.environment(self._jobs))
        self._count(finished.usage)
        if finished.status == _REJECTED:
            said = finished.output.strip()[-_LONGEST:]
            raise Refused(f"an independent kernel rejects the proof: {said}")
        if finished.status:
            raise died(finished.output)
        self.independently_checked = True

    def _run(self, program: str, arguments: list[str], library: Path) -> Finished:
        environment = self._lean.environment(self._jobs) | {"LEAN_PATH": str(library)}
        finished = self._run_on_all([self._lean.bin / program, *arguments], library, environment)
        self._count(finished.usage)
        return finished

    def _run_on_all(
        self, command: Sequence[str | Path], folder: Path, environment: dict[str, str]
    ) -> Finished:
        """The limits are for one module, and this one process checks all, several at a time."""
        modules, one = len(list(self.project.rglob("*.olean"))) or 1, limits()
        at_once = min(modules, self._jobs or os.cpu_count() or 1)
        with limited(Limits(None, one.lean_seconds * modules, one.gigabytes * at_once)):
            return run(command, folder, environment)

    def _count(self, more: Usage) -> None:
        self.usage = Usage(
            self.usage.seconds + more.seconds,
            self.usage.cpu_seconds + more.cpu_seconds,
            max(self.usage.peak_bytes, more.peak_bytes),
        )


def _statement(number: int, theorem: Theorem) -> str:
    text = f"def _root_.Certificate.statement{number} : Prop :=\n  ({theorem.statement})"
    namespace = theorem.name.rpartition(".")[0]
    return f"namespace {namespace}\n{text}\nend {namespace}" if namespace else text
