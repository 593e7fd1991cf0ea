"""A model together with a record and its readings: what most commands begin with."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._recordings.episodes import Record
from .._recordings.folders import load_record, require_transitions
from .loading import load_model
from .model import Model
from .reading import read_record
from .readings import Readings


@dataclass(frozen=True)
class Project:
    model: Model
    record: Record
    readings: Readings


def open_project(
    root: Path, paths: Sequence[Path] | None = None, *, need_record: bool = True
) -> Project:
    """Load the model in `root`, and read the recordings: by default, its `recordings/`."""
    return project_of(load_model(root), paths, need_record=need_record)


def project_of(
    model: Model, paths: Sequence[Path] | None = None, *, need_record: bool = True
) -> Project:
    if not paths:
        default = model.root / "recordings"
        paths = [default] if need_record or default.exists() else []
    record = load_record(paths, model.games)
    if need_record:
        require_transitions(record, paths)
    return Project(model, record, read_record(model, record))
