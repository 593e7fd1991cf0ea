"""The result of a build, and the copy that is kept of each one that succeeded."""

from pathlib import Path
from typing import Literal

import msgspec

from .._lean.files import write_files
from .theorems import LeanProject

_FOLDER = ".extract/proofs"


class CheckedTheorem(msgspec.Struct, frozen=True):
    statement: str
    description: str
    axioms: tuple[str, ...]


class Failure(msgspec.Struct, frozen=True):
    """What Lean did not accept. The place is in a recording where one is at fault."""

    cause: str
    path: str | None = None
    line: int | None = None


class Proof(msgspec.Struct, frozen=True):
    """What the kernel checked. `theorems` is empty unless it accepted everything."""

    version: Literal[1]
    # Of the Lean source, the runtime included.
    sha256: str
    lean_version: str
    theorems: dict[str, CheckedTheorem]
    guard_hits: dict[str, int]
    failures: tuple[Failure, ...]
    # The cost is that of the modules that were built. Lake had the others already.
    modules: int
    modules_built: int
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    @property
    def ok(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        """So that `assert prove(...)` cannot pass by accident."""
        return self.ok


def stored_proof(root: Path, project: LeanProject) -> Proof | None:
    """The earlier success of exactly this Lean, if there was one."""
    sha256 = project.sha256
    try:
        proof = msgspec.json.decode((root / _FOLDER / f"{sha256}.json").read_bytes(), type=Proof)
    except (OSError, msgspec.DecodeError):
        return None
    return proof if proof.ok and proof.sha256 == sha256 else None


def store_proof(root: Path, project: LeanProject, proof: Proof) -> None:
    """Of several successes, keep the one that built most: its cost is nearest the truth."""
    name = f"{_FOLDER}/{proof.sha256}.json"
    if not proof.ok:
        (root / name).unlink(missing_ok=True)
        return
    earlier = stored_proof(root, project)
    if earlier is None or earlier.modules_built < proof.modules_built:
        write_files(root, {name: msgspec.json.format(msgspec.json.encode(proof)).decode() + "\n"})
