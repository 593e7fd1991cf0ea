"""Asking Lean which of some proofs it accepts. Only the final build counts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from .._errors import Place, refused
from .._lean.audit import audit, print_axioms
from .._lean.cache import locked
from .._lean.checker import build_project, check_text
from .._lean.files import Files
from .._lean.messages import Run
from .._lean.runtime import imported, module_path, seed
from .._proof.evidence import Evidence
from .._proof.folders import aside, write_project
from .._proof.generator import Job
from .._proof.runaways import placing_stops
from .._recordings.episodes import Record
from .additions import claims_additions
from .findings import Finding, Findings
from .induction import skeleton
from .library import CLAIMED
from .predicates import Claims
from .statements import STATEMENTS, Stated

BETWEEN_ERRORS: Final = "\n\f\n"


class Trials:
    def __init__(
        self, claims: Claims, evidence: Evidence, proofs: Mapping[str, str], jobs: int | None
    ) -> None:
        self._claims, self._evidence, self._proofs, self._jobs = claims, evidence, proofs, jobs
        self._folder = aside(claims.source.root, "claims")
        self._has_built = False

    def rejections(self, candidates: Mapping[str, Finding]) -> dict[str, str]:
        """What Lean has against each candidate that it does not accept."""
        modules = _modules(candidates)
        with locked(self._folder / ".lake" / "generate.lock"):
            run, files = self._build(candidates)
            failed, rejected = run.failed_modules, {}
            for name, module in modules.items():
                if faulty := [one for one in imported([module], files) if one in failed]:
                    errors = _errors(run, faulty[0])
                    is_stepped = candidates[name].loops is not None
                    rejected[name] = BETWEEN_ERRORS.join(errors) if is_stepped else errors[0]
            own = [
                module
                for name, module in modules.items()
                if candidates[name].method == "own-proof" and name not in rejected
            ]
            if own:
                text = "".join(f"import {module}\n" for module in own) + print_axioms(own)
                faults = audit(own, check_text(text, project=self._folder).messages).faults
                rejected |= {name: faults[m] for name, m in modules.items() if m in faults}
        return rejected

    def goal(self, stated: Stated) -> str:
        """What the first tactics leave to prove."""
        with locked(self._folder / ".lake" / "generate.lock"):
            self._build({}, CLAIMED)
            errors = check_text(skeleton(stated, inductive=True), project=self._folder).errors
        left = [error.text for error in errors if error.text.startswith("unsolved goals\n")]
        return left[0].partition("\n")[2] if left else stated.goal

    def lend(self, folder: Path) -> None:
        """Spare a later build the modules that were checked here. Lake sees which still hold."""
        if self._has_built:
            here = self._folder / ".lake" / "generate.lock"
            with locked(here), locked(folder / ".lake" / "extract.lock"):
                seed(folder, self._folder)

    def _build(self, candidates: Mapping[str, Finding], *more: str) -> tuple[Run, Files]:
        claims, findings = self._claims, Findings.of(dict(candidates))
        added = claims_additions(claims, self._evidence, findings, self._proofs, only_proved=True)
        job = Job(claims.source, self._evidence, Record(), added)
        write_project(self._folder, project := job.generate())
        targets = [f"+{module}" for module in (STATEMENTS, *more, *_modules(candidates).values())]
        with placing_stops(job, self._folder):
            run = build_project(self._folder, targets, jobs=self._jobs, label="Trying the claims")
        self._has_built = True
        if set(imported([CLAIMED], project.files)) & set(run.failed_modules):
            said = "\n".join(map(str, run.errors[:3]))
            cause = f"Lean stopped before it could judge the claims\n{said}"
            raise refused(cause, Place(self._folder), code="lean-stopped")
        return run, project.files


def _errors(run: Run, module: str) -> list[str]:
    own = (error for error in run.errors if error.path == module_path(module))
    is_own = module.startswith("Proofs.")
    return [f"{one.path}:{one.line}: {one.text}" if is_own else one.text for one in own]


def _modules(candidates: Mapping[str, Finding]) -> dict[str, str]:
    return {
        name: f"Game.{'Refuted' if one.status == 'refuted' else 'Claims'}.{name}"
        for name, one in candidates.items()
    }
