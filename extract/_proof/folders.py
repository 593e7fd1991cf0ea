"""Putting a generated project on disk, without touching what the user wrote."""

from pathlib import Path

from .._errors import Place, refused
from .._lean.files import Files, differing, write_files
from .._lean.runtime import runtime_folder
from .theorems import GENERATED, LeanProject


def aside(root: Path, purpose: str) -> Path:
    """A folder in which to build without changing the project's `lean/`."""
    return root / ".extract" / "builds" / purpose


def stale_files(folder: Path, project: LeanProject) -> list[str]:
    """What `write_project` would change."""
    return differing(folder, *_placed(folder, project))


def write_project(folder: Path, project: LeanProject) -> list[str]:
    """Returns the files that were written or removed."""
    if not _is_aside(folder):
        _refuse_foreign(folder)
    return write_files(folder, *_placed(folder, project))


def _is_aside(folder: Path) -> bool:
    return folder.parent.parts[-2:] == (".extract", "builds")


def _placed(folder: Path, project: LeanProject) -> tuple[Files, list[str]]:
    """The files that are ours to write here, and the folders that hold nothing else."""
    if _is_aside(folder):
        return project.files, ["lean"]
    kept = ["lean/Proofs/"]
    if (folder / "lean" / "Extract").resolve() == runtime_folder().resolve():
        kept.append("lean/Extract/")
    # The user may have moved on to a later Lean, which writes its own manifest.
    kept += [name for name in ("lean-toolchain", "lake-manifest.json") if (folder / name).exists()]
    files = {name: text for name, text in project.files.items() if not name.startswith(tuple(kept))}
    return files, ["lean/Game"]


def _refuse_foreign(folder: Path) -> None:
    patterns = ("lakefile.lean", "lakefile.toml", "lean/Game.lean", "lean/Game/**/*.lean")
    for path in (path for pattern in patterns for path in sorted(folder.glob(pattern))):
        if (text := path.read_bytes()).strip() and GENERATED.encode() not in text:
            cause = "the toolkit did not write this file, and will not replace it"
            hint = "move it away; your own Lean belongs in lean/Proofs/"
            raise refused(cause, Place(path), hint, "foreign-file")
