"""A loaded model. What the model does not define is None."""

import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from .._errors import Problem
from .._games.engine import NAME
from .importer import Importer
from .source_game import SourceGame

Function = Callable[..., Any]
# x, y, width, height
Region = tuple[int, int, int, int]


@dataclass(frozen=True)
class Rule:
    """One file in `model/rules/`."""

    name: str
    path: Path
    description: str
    needs: tuple[str, ...]
    # The reason for keeping the rule out of Lean.
    python_only: str | None
    scope: Function
    holds: Function


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A project's model. Only `root` and `module`, the package itself, are public."""

    root: Path
    module: ModuleType
    importer: Importer
    description: str
    # None accepts any game.
    games: tuple[str, ...] | None
    rules: tuple[Rule, ...]
    layout_type: type | None
    world_type: type
    # What `observe` returns, else `World`. It may be any annotation, or None if there is none.
    reading_type: Any
    # The system's own `Action`. None stands for ARC's actions.
    action_type: Any
    layouts: Mapping[int, Any]
    undrawn: tuple[Region, ...]
    allow_unreadable: bool
    # Where a log keeps each of its keys.
    log_fields: Mapping[str, str]
    partial_log: bool
    # The classes of action, or single actions, that may happen without a line.
    unlogged: tuple[Any, ...]
    # Whether its source names `choose` or imports `random`.
    may_draw: bool
    warnings: tuple[Problem, ...]
    read_layout: Function | None
    read: Function | None
    start: Function | None
    step: Function | None
    observe: Function | None
    render: Function | None
    restart: Function | None
    animate: Function | None
    render_end: Function | None
    actions: Function | None
    plan: Function | None
    # With FROM_SOURCE.
    game: SourceGame | None

    def is_unlogged(self, action: Any) -> bool:
        return any(
            isinstance(action, one) if isinstance(one, type) else action == one
            for one in self.unlogged
        )

    def default_layouts(self) -> dict[int, Any]:
        """The one level of a system that needs no layout, or whose `Layout` needs no argument."""
        if self.layout_type is None:
            return {0: None}
        try:
            inspect.signature(self.layout_type).bind()
        except TypeError:
            return {}
        return {0: self.layout_type()}

    def find_class(self, path: str, name: str) -> Any:
        return getattr(self.module_at(self.root / path), name)

    def module_at(self, path: Path) -> ModuleType:
        """Of the project, or of the engine: by its path, or the one that the compiler shows."""
        if self.game and path.parent in (self.game.engine.folder, self.root / NAME):
            return import_module(f"{NAME}.{path.stem}".removesuffix(".__init__"))
        return self.importer.module_at(path)

    def class_name(self, kind: type) -> str:
        """With its file, as the compiler shows that."""
        file = Path(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")
        if self.game and kind.__module__.partition(".")[0] == NAME:
            file = self.root / NAME / file.name
        path = (
            file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else file.name
        )
        return f"{path}:{kind.__name__}"

    def __repr__(self) -> str:
        return f"<Model of {self.root}>"
