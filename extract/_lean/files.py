"""Writing generated files: whole or not at all, and only when they change."""

import hashlib
import os
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path

from .._errors import trying_to

# A path relative to the project, with forward slashes, and the file's text.
Files = Mapping[str, str]


def digest(files: Files) -> str:
    """A SHA-256 of the names and the contents."""
    total = hashlib.sha256()
    for name in sorted(files):
        for part in (name, files[name]):
            total.update(hashlib.sha256(part.encode()).digest())
    return total.hexdigest()


def differing(folder: Path, files: Files, owned: Iterable[str] = ()) -> list[str]:
    """The files that are missing or differ, then the left-over Lean in the `owned` folders."""
    changed = [name for name, text in files.items() if not _holds(folder / name, text)]
    present = (path for name in owned for path in sorted((folder / name).rglob("*.lean")))
    names = (path.relative_to(folder).as_posix() for path in present)
    return changed + [name for name in names if name not in files]


def write_files(folder: Path, files: Files, owned: Iterable[str] = ()) -> list[str]:
    """Make the folder agree with `files`. Returns the names that were written or removed."""
    names = differing(folder, files, owned)
    for name in names:
        with trying_to("write this file", folder / name, "not-writable"):
            if name in files:
                write_whole(folder / name, files[name].encode())
            else:
                (folder / name).unlink()
    return names


def _holds(path: Path, text: str) -> bool:
    try:
        return path.read_bytes() == text.encode()
    except OSError:
        return False


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".extract.{os.getpid()}.{threading.get_ident()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
