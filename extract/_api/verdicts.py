"""`load`, `check` and `prove`, for programs. Like a command, each only wires stages up."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .._errors import refused
from .._limits import Limits, limited
from .._pipeline.check import check as check_model
from .._runner.loader import load_model
from .._runner.model import Model
from .._runner.worker import NO_FORK, in_worker

PathName = str | os.PathLike[str]


class Result:
    """A verdict. It is true when everything holds, so `assert check(...)` means what it says."""

    def __init__(self, verdict: dict[str, Any]) -> None:
        self._verdict = verdict

    @property
    def ok(self) -> bool:
        return bool(self._verdict["ok"])

    def as_json(self) -> dict[str, Any]:
        """The object that the command of the same name prints under `--json`."""
        return dict(json.loads(json.dumps(self._verdict)))

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"<Result ok={self.ok}; as_json() has the details>"


def load(
    project: PathName = ".", *, timeout: float | None = None, max_memory: float | None = None
) -> Model:
    """Import a project's model as its files are now. `.module` is the `model` package."""
    # An import that does not end could not be stopped in this process, so it is tried in another.
    with limited(Limits(timeout, None, max_memory)):
        in_worker(lambda: load_model(Path(project)).root, is_quiet=True)
    with NO_FORK:
        return load_model(Path(project))


def check(
    project: PathName | Model = ".",
    *,
    recordings: PathName | Iterable[PathName] | None = None,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_inference: int | None = None,
) -> Result:
    """Do what `extract check` does, for a project's folder or for a loaded model."""
    paths = recording_paths(recordings)
    model = project if isinstance(project, Model) else Path(project)
    with limited(Limits(timeout, None, max_memory, max_inference)):
        return Result(in_worker(lambda: check_model(model, paths).as_json()))


def prove(
    project: PathName | Model = ".",
    *,
    recordings: PathName | Iterable[PathName] | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    lean_timeout: float | None = None,
    max_memory: float | None = None,
    max_inference: int | None = None,
) -> Result:
    """Do what `extract prove` does. A model is loaded again: the proof is about its files."""
    if jobs is not None and jobs < 1:
        raise refused(f"jobs must be at least 1, not {jobs}", code="usage")
    paths = recording_paths(recordings)
    root = project.root if isinstance(project, Model) else Path(project)

    def job() -> dict[str, Any]:
        from .._pipeline import prove as pipeline

        return pipeline.prove(*pipeline.checked_project(root, paths), paths, jobs=jobs).as_json()

    with limited(Limits(timeout, lean_timeout, max_memory, max_inference)):
        return Result(in_worker(job))


def model_of(project: PathName | Model) -> Model:
    """With no limit on the import: for a worker, or where the caller's own code runs too."""
    return project if isinstance(project, Model) else load_model(Path(project))


def recording_paths(recordings: PathName | Iterable[PathName] | None) -> list[Path] | None:
    if recordings is None:
        return None
    if isinstance(recordings, str | os.PathLike):
        return [Path(recordings)]
    # A glob that matched nothing must not fall back to the project's own recordings, and pass.
    if not (paths := list(map(Path, recordings))):
        hint = "leave out `recordings` to use the project's own"
        raise refused("`recordings` is empty", hint=hint, code="no-transition")
    return paths
