"""The verdict on a certificate."""

from typing import Literal

import msgspec

from .._proof.proofs import CheckedTheorem


class Verification(msgspec.Struct, frozen=True, kw_only=True):
    """What `extract verify --json` prints. `theorems` is empty unless `ok`."""

    version: Literal[1] = 1
    ok: bool
    failures: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    theorems: dict[str, CheckedTheorem] = {}
    guard_hits: dict[str, int] = {}
    python_only: tuple[str, ...] = ()
    not_established: tuple[str, ...] = ()
    # Whether the Lean in the archive is, byte for byte, the Lean that was checked.
    sealed_lean_checked: bool = False
    # What the manifest says: the release that sealed it, and the Python that the source is for.
    toolkit: str | None = None
    python: str | None = None
    # Of the Lean that was checked.
    sha256: str | None = None
    lean_version: str | None = None
    independent_kernels: bool = False
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_bytes: int = 0

    def __bool__(self) -> bool:
        return self.ok
