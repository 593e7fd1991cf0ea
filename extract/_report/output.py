"""Writing the file that `-o` names: whole or not at all, and never over the project's own."""

import os
from pathlib import Path

from .._errors import Place, refused, trying_to
from .._lean.files import write_whole
from .._runner.project import Project

_OWN = ("model", "recordings", "lean", "lakefile.toml", "lake-manifest.json", "lean-toolchain")


def check_output(path: Path, project: Project) -> None:
    """To be called before the work, so that a slip costs no time."""
    target, root = Path(os.path.realpath(path)), project.model.root
    recordings = {recording.path.resolve() for recording in project.record.recordings}
    if target in recordings or any(target.is_relative_to((root / n).resolve()) for n in _OWN):
        cause = "this would be written among the project's own sources"
    elif os.path.exists(target) and not target.is_file():  # noqa: PTH110 (no error if overlong)
        cause = "this is a folder or a device"
    else:
        return
    raise refused(cause, Place(path), "give -o another file", "not-writable")


def write_output(path: Path, content: bytes) -> None:
    with trying_to("write this file", path, "not-writable"):
        write_whole(Path(os.path.realpath(path)), content)
