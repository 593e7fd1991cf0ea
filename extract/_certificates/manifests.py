"""What a certificate holds, and the manifest that lists it. Nothing in one is believed."""

import hashlib
from collections.abc import Mapping
from importlib.metadata import version
from typing import Annotated, Final, Literal

import msgspec

from .._compiler.versions import PythonVersion
from .._errors import Place, refused
from .._lean.files import digest
from .._proof.proofs import CheckedTheorem
from .._proof.theorems import LeanProject

# A path in the archive, and the file's content.
Entries = Mapping[str, bytes]

MANIFEST: Final = "manifest.json"
STANDALONE: Final = "Game.lean"
PAGE: Final = "report.html"
EVIDENCE: Final = "data/evidence.json"
FINDINGS: Final = "data/findings.json"
RECORDINGS: Final = "recordings/"
OWN_LEAN: Final = "lean/Proofs/"
_LAKE_FILES = ("lakefile.toml", "lake-manifest.json", "lean-toolchain")
# Every release, and the version of the format that it writes.
RELEASES: Final = {"0.1.0": 1, "0.2.0": 2}
FORMAT: Final = 2


class Refused(Exception):
    """The certificate can be read, but does not hold."""

    def __init__(self, *causes: str) -> None:
        super().__init__(*causes)
        self.causes = causes


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    version: Literal[2]
    # The release that sealed it.
    toolkit: str
    # The Python whose meaning the source has. From version 2 on.
    python: Annotated[str, msgspec.Meta(pattern=r"\A3\.(1[1-9]|[2-9][0-9])\Z")]
    lean_version: str
    # Of the Lean source, the runtime included.
    sha256: str
    # The model's `GAME`. None accepts any game.
    games: tuple[str, ...] | None
    # Their names under `recordings/`, in the order of the proof.
    recordings: tuple[str, ...]
    theorems: dict[str, CheckedTheorem]
    guard_hits: dict[str, int]
    # The rules that are not in Lean.
    python_only: tuple[str, ...]
    # The SHA-256 of every other file.
    files: dict[str, str]
    # Where the logs keep their keys: the model's `LOG_FIELDS`, and `--field` over them.
    log_fields: dict[str, str] = {}

    @property
    def python_version(self) -> PythonVersion:
        return 3, int(self.python.removeprefix("3."))

    def as_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


class _Versioned(msgspec.Struct):
    version: int


def toolkit_version() -> str:
    return version("extract-lean")


def load_manifest(entries: Entries, place: Place) -> Manifest:
    """In the latest format. Raises `Refused` if no release can have written it."""
    hint = None
    try:
        sealed = msgspec.json.decode(entries[MANIFEST], type=_Versioned)
        if sealed.version in RELEASES.values():
            fields = msgspec.json.decode(entries[MANIFEST], type=dict[str, object])
            manifest = msgspec.convert(_migrated(fields, entries), Manifest)
            _require_release(manifest.toolkit, sealed.version)
            return manifest
        cause = (
            f"the certificate has format version {sealed.version}, and this toolkit reads "
            f"versions up to {FORMAT}"
        )
        hint = "a later toolkit may read it"
    except KeyError:
        cause, hint = f"the archive has no {MANIFEST}", "`extract pack` makes a certificate"
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        cause = f"{MANIFEST} cannot be read: {error}"
    raise refused(cause, place, hint, "not-a-certificate")


def _migrated(fields: dict[str, object], entries: Entries) -> dict[str, object]:
    if fields["version"] != 1:
        return fields
    if "python" in fields:
        raise ValueError("format version 1 has no `python`")
    # Release 0.1.0 knew two ways to sum floats, and the Lean that it sealed shows which it took.
    compensates = b"Number.compensatedSum" in entries.get("lean/Game/Model.lean", b"")
    return fields | {"version": 2, "python": "3.12" if compensates else "3.11"}


def _require_release(toolkit: str, format_: int) -> None:
    said = f"the manifest says that extract {toolkit[:40]!r} sealed it"
    if toolkit not in RELEASES:
        raise Refused(
            f"{said}, which is none of the releases {', '.join(RELEASES)}. "
            "If it is a later one, upgrade extract-lean"
        )
    if RELEASES[toolkit] != format_:
        raise Refused(f"{said}, but that release does not write format version {format_}")


def hashes(entries: Entries) -> dict[str, str]:
    names = sorted(entries.keys() - {MANIFEST})
    return {name: hashlib.sha256(entries[name]).hexdigest() for name in names}


def is_lean(name: str) -> bool:
    return name in (STANDALONE, *_LAKE_FILES) or (
        name.startswith("lean/") and name.endswith(".lean")
    )


def is_source(name: str) -> bool:
    return name.startswith("model/") or (name.endswith(".py") and not name.startswith(RECORDINGS))


def lean_entries(generated: LeanProject, entries: Entries) -> dict[str, bytes]:
    """The Lake project, and the same in one file, which names the entries that it goes with."""
    others = {name: found for name, found in hashes(entries).items() if not is_lean(name)}
    heading = (
        "-- A whole proof in one file. `lean Game.lean` checks it, and prints the axioms.\n"
        "-- The theorems are at the end.\n"
        f"-- Sealed with the model, data, recordings and page {digest(others)}\n"
    )
    texts = {**generated.files, STANDALONE: heading + generated.standalone()}
    return {name: text.encode() for name, text in texts.items()}
