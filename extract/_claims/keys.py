"""What a finding depends on, and so for how long it may be remembered."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from .._lean.files import digest
from .._lean.runtime import runtime_files
from .._proof.generator import Job
from .._proof.interface import interface_module, model_module
from .findings import Finding, Memory
from .induction import Induction
from .own_proofs import modules_proving
from .statements import Stated


class Keys:
    """A proof depends only on the Lean. A failure depends on all that was searched and tried."""

    def __init__(self, job: Job, proofs: Mapping[str, str], *, is_partial: bool) -> None:
        self._job, self._proofs, self._is_partial = job, proofs, is_partial

    @cached_property
    def _lean(self) -> str:
        source, evidence = self._job.source, self._job.evidence
        return digest({"model": model_module(source), "with": interface_module(source, evidence)})

    @cached_property
    def _everything(self) -> str:
        folders = {"model": self._job.source.path.parent, "toolkit": Path(__file__).parents[1]}
        code = {
            f"{owner}/{path.relative_to(folder)}": path.read_text("latin-1")
            for owner, folder in folders.items()
            for path in folder.rglob("*.py")
            if path.is_file()
        }
        record = f"{self._is_partial} {self._job.evidence.as_json().decode()}"
        return digest(code | runtime_files() | {"record": record})

    def own(self, stated: Stated) -> dict[str, str]:
        return modules_proving(stated.name, self._proofs, self._job.source.root)

    def _key(self, stated: Stated, more: Mapping[str, str]) -> str:
        tactics = "" if stated.claim.is_about_some_run else Induction(stated).proof
        return digest({"lean": self._lean, "claim": stated.theorem.declared(tactics), **more})[:32]

    def of(self, stated: Stated) -> Iterator[str]:
        """Those of an automatic proof, of the user's, and of a failure."""
        yield self._key(stated, {})
        yield self._key(stated, self.own(stated))
        yield self._key(stated, {"all": self._everything})

    def of_review(self, proof: Finding, files: Iterable[Path]) -> str:
        """A review depends on what Python runs, which may change while the Lean stays the same."""
        code = {str(path): path.read_text("latin-1") for path in files}
        more = {"all": self._everything, "python": sys.version, "proof": repr(proof)}
        return digest(code | more)[:32]

    def kept(self, memory: Memory, stated: Stated, finding: Finding) -> Finding:
        if finding.status != "proved":
            more = {"all": self._everything}
        else:
            more = self.own(stated) if finding.method == "own-proof" else {}
        memory.keep(stated.name, finding := replace(finding, key=self._key(stated, more)))
        return finding
