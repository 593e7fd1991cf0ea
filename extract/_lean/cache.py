"""The user's cache folder, which several runs of the toolkit may use at once."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from .._errors import trying_to
from .._progress import showing_progress


def cache_folder() -> Path:
    return Path(os.environ.get("EXTRACT_CACHE") or user_cache_path("extract")).absolute()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for, and hold, the lock file at `path`. The system frees it if the process dies."""
    with trying_to("write here", path.parent, "not-writable"):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = path.open("a")
    with lock:
        with showing_progress("Waiting for another run of extract", f"it holds {path}"):
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty folder that becomes `folder` if the block succeeds. The caller holds a lock."""
    stage = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir(parents=True)
    try:
        yield stage
        shutil.rmtree(folder, ignore_errors=True)
        stage.rename(folder)
    finally:
        shutil.rmtree(stage, ignore_errors=True)
