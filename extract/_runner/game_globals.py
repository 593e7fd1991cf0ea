"""The globals of a game that play reads. Lean has one value for each, so none may change."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from inspect import isdatadescriptor, isroutine
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from .._errors import Place, Problem
from .._games.constants import is_table, module_text, written
from .._games.reach import Reach
from .values import by_fields


def tables_of(modules: Mapping[Path, ModuleType]) -> set[str]:
    return {name for m in modules.values() for name, value in vars(m).items() if is_table(value)}


class Globals:
    def __init__(self, root: Path, modules: Mapping[Path, ModuleType], reach: Reach) -> None:
        self._root, self._modules, self._reach = root, modules, reach
        self._tables = tables_of(modules)
        # Each, with all the forms in which it was seen. A table counts once the game is made.
        self._forms = defaultdict[tuple[Path, str], set[Hashable]](set)
        self._note(with_tables=False)
        held = (one for module in modules.values() for one in vars(module).values())
        self._generators = [(one, one.getstate()) for one in held if type(one) is Random]

    def rewind(self) -> None:
        """For a new game, for which arc-agi would run the module afresh."""
        for generator, state in self._generators:
            generator.setstate(state)

    def note(self) -> None:
        """To be called whenever code that is not translated has run."""
        self._note(with_tables=True)

    def _note(self, *, with_tables: bool) -> None:
        for path, module in self._modules.items():
            for name, value in self._data(module):
                if name not in self._tables:
                    self._forms[path, name].add(by_fields(value))
                elif with_tables:
                    self._forms[path, name].add(written(name, value, self._reach))

    def _data(self, module: ModuleType) -> Iterator[tuple[str, Any]]:
        for name, value in vars(module).items():
            if isinstance(value, type) and value.__module__ == module.__name__:
                for own, held in self._reach.attributes(vars(value)).items():
                    if not (isroutine(held) or isdatadescriptor(held) or own.endswith("__")):
                        yield f"{name}.{own}", held
            elif self._reach.uses(name) and not (callable(value) or isinstance(value, ModuleType)):
                yield name, value

    def tables(self) -> dict[str, str]:
        """For `Shapes`."""
        self.note()
        texts = defaultdict[str, list[str]](list)
        for (path, name), forms in self._forms.items():
            if name in self._tables and (text := min(map(str, filter(None, forms)), default="")):
                texts[path.relative_to(self._root).as_posix()].append(text)
        return {path: module_text(own) for path, own in texts.items()}

    def problems(self) -> Iterator[Problem]:
        for (path, name), forms in self._forms.items():
            if len(forms) > 1:
                cause = (
                    f"`{name}` changes while the game runs, but play is translated with one value"
                )
                hint = (
                    "keep what changes in an attribute of the game; clone a sprite before moving it"
                )
                yield Problem(cause, Place(path), hint, "rebound")
