"""Importing a project's Python under a package name of its own.

The model's modules get their own `__import__`, which sends `model.derive.x`, `derive.x` and
relative imports to one module. So projects can share a process, a model's `random.py` hides
nothing from other packages, and each load compiles the source as it is now.
"""

import ast
import builtins
import importlib
import itertools
import linecache
import re
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from .._imports.orders import IN_ORDER, with_sets_in_order
from .._imports.parser import compiled
from .._imports.resolver import Resolver, child
from .._vocabulary.unseeded import StandIn

PREFIX = "_extract_project_"
_PREFIXED = re.compile(rf"{PREFIX}\d+\.")
_numbers = itertools.count()


def without_prefix(text: str) -> str:
    return _PREFIXED.sub("", text)


class Importer:
    """The modules of one load of one project."""

    def __init__(self, resolver: Resolver, more_builtins: Mapping[str, Any] | None = None) -> None:
        self.resolver = resolver
        self._package = f"{PREFIX}{next(_numbers)}"
        self._tops: dict[str, str | None] = {}
        self.random = StandIn()
        spec = ModuleSpec(self._package, None, is_package=True)
        spec.submodule_search_locations = [str(resolver.root)]
        top = module_from_spec(spec)
        self.builtins = {**vars(builtins), **(more_builtins or {}), "__import__": self._import}
        vars(top)["__builtins__"] = self.builtins
        self._released = {self._package: top}
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        # Folders may have changed. `invalidate_caches` would import `importlib.metadata` too.
        sys.path_importer_cache.clear()

    def module(self, name: str) -> ModuleType:
        """Import a module by its name from the project's folder, such as `model.rules.pays`."""
        self._restore()
        return importlib.import_module(f"{self._package}.{name}")

    def module_at(self, path: Path) -> ModuleType:
        return self.module(self.resolver.dotted(path))

    def imported(self) -> dict[Path, ModuleType]:
        """The project's modules that have run so far, by their files."""
        # The collector may release another model at any allocation, and `copy` is one step.
        own = (m for name, m in sys.modules.copy().items() if name.startswith(f"{self._package}."))
        return dict(sorted((Path(m.__file__), m) for m in own if getattr(m, "__file__", None)))  # type: ignore[arg-type]

    def adopt(self, module: ModuleType, path: Path) -> None:
        """Makes a module that the caller runs the one that imports of this file get."""
        self._restore()
        sys.modules.setdefault(f"{self._package}.{self.resolver.dotted(path)}", module)

    def release(self) -> None:
        """Let the modules be collected. If their code lives on and imports, they come back."""
        for name in sys.modules.copy():
            if name.partition(".")[0] == self._package:
                self._released[name] = sys.modules.pop(name)

    def _restore(self) -> None:
        sys.modules.update(self._released)
        self._released.clear()

    def _top(self, first: str) -> str | None:
        """The full name of a top-level module, or None if it is not the project's."""
        if first not in self._tops:
            path = self.resolver.top(first)
            self._tops[first] = f"{self._package}.{self.resolver.dotted(path)}" if path else None
        return self._tops[first]

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        self._restore()
        first, dot, rest = name.partition(".")
        if level or (top := self._top(first)) is None:
            if name == "random" and not level:
                return self.random
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = builtins.__import__(f"{top}{dot}{rest}", globals, locals, fromlist or ())
        return module if fromlist else sys.modules[top]


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(PREFIX):
            return None
        found = child(Path(next(iter(path))), name.rpartition(".")[2]) if path else None
        if found is None or found.is_dir():
            return None
        return spec_from_file_location(name, found, loader=_Loader(name, str(found)))


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """Run the source itself: cached bytecode misses an edit made within the same second."""
        source = self.get_data(self.path)
        top = sys.modules[self.name.partition(".")[0]]
        vars(module)["__builtins__"] = own = vars(top)["__builtins__"]
        tree = compiled(source, self.path, ast.PyCF_ONLY_AST) if IN_ORDER in own else None
        code = compiled(with_sets_in_order(tree) if tree else source, self.path)
        lines = [f"{line}\n" for line in decode_source(source).split("\n")]
        linecache.cache[self.path] = (len(source), None, lines, self.path)
        exec(code, vars(module))
