"""A model together with a record and its readings: what most commands begin with."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .._errors import Place, refused
from .._recordings.episodes import Record
from .._recordings.folders import load_record, require_transitions
from .inference.completion import completed
from .loader import load_model
from .model import Model
from .reader import read_record
from .readings import Readings
from .typed_json import is_action

if TYPE_CHECKING:
    from .._types.shapes import Shapes


@dataclass(frozen=True)
class Project:
    model: Model
    record: Record
    readings: Readings

    @cached_property
    def shapes(self) -> "Shapes":
        from .._types.shapes import shapes_of  # Slow to import, and `check` needs no types.

        found = self.readings
        values = {"layouts": found.layouts.values(), "readings": found.values}
        shapes = shapes_of(values, cache(self.model.class_name))
        return (
            replace(shapes, tables=self.model.game.globals.tables()) if self.model.game else shapes
        )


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
    for path in paths:
        if not os.path.lexists(path):
            raise refused("no such file or folder", Place(path), _hint(model, path), "no-file")
    record = load_record(
        paths,
        model.games,
        fields=model.log_fields,
        is_partial=model.partial_log,
        is_action=partial(is_action, model.action_type) if model.step else None,
        with_layers=model.animate is not None,
    )
    if need_record:
        require_transitions(record, paths)
    return Project(model, *completed(model, record, read_record(model, record)))


def _hint(model: Model, missing: Path) -> str | None:
    if missing == model.root / "recordings":
        solving = "; `extract solve` needs none" if model.layouts and model.step else ""
        return f"put recordings there, or name them on the command line{solving}"
    if os.path.lexists(inside := model.root / missing):
        return f"a path is taken from the current folder, not from -C: write {Place(inside)}"
    return None
