"""The verdict on a certificate."""

from typing import Any, Literal

import msgspec

from .._proof.proofs import CheckedTheorem


class Verification(msgspec.Struct, frozen=True, kw_only=True):
    """What `extract verify --json` prints. `theorems` is empty unless `ok`."""

    version: Literal[1] = 1
    ok: bool
    # Why the certificate is refused.
    failures: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    theorems: dict[str, CheckedTheorem] = {}
    guard_hits: dict[str, int] = {}
    python_only: tuple[str, ...] = ()
    # What a pass leaves open, in words.
    not_established: tuple[str, ...] = ()
    # Whether the Lean in the archive is, byte for byte, the Lean that was checked.
    # False for an earlier release, whose page is not checked either.
    sealed_lean_checked: bool = False
    # The release that the manifest names.
    toolkit: str | None = None
    # The Python whose meaning the source has.
    python: str | None = None
    # Of the Lean that was checked.
    sha256: str | None = None
    lean_version: str | None = None
    # Whether kernels other than Lean's own accepted the proof too.
    independent_kernels: bool = False
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_bytes: int = 0

    def as_json(self) -> Any:
        return msgspec.to_builtins(self)

    def __bool__(self) -> bool:
        return self.ok
