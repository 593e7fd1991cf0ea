"""Importing a project's Python under a package name of its own.

The model's modules get their own `__import__`, which sends `model.derive.x`, `derive.x` and
relative imports to one module. So projects can share a process, a model's `random.py` hides
nothing from other packages, and each load compiles the source as it is now.
"""

import builtins
import importlib
import itertools
import linecache
import re
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

PREFIX = "_extract_project_"
_PREFIXED = re.compile(rf"{PREFIX}\d+\.")
_numbers = itertools.count()


def without_prefix(text: str) -> str:
    return _PREFIXED.sub("", text)


class Importer:
    """The modules of one load of one project."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._package = f"{PREFIX}{next(_numbers)}"
        self._homes: dict[str, str | None] = {"extract": None, "__future__": None}
        spec = ModuleSpec(self._package, None, is_package=True)
        spec.submodule_search_locations = [str(root)]
        top = module_from_spec(spec)
        vars(top)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        self._released = {self._package: top}
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        importlib.invalidate_caches()

    def module(self, name: str) -> ModuleType:
        """Import a module by its name from the project's folder, such as `model.rules.pays`."""
        self._restore()
        return importlib.import_module(f"{self._package}.{name}")

    def release(self) -> None:
        """Let the modules be collected. If their code lives on and imports, they come back."""
        for name in list(sys.modules):
            if name.partition(".")[0] == self._package:
                self._released[name] = sys.modules.pop(name)

    def _restore(self) -> None:
        sys.modules.update(self._released)
        self._released.clear()

    def _home(self, first: str) -> str | None:
        """The package that holds a top-level name, or None if the project does not."""
        if first not in self._homes:
            beside, inside = self._root / first, self._root / "model" / first
            if first == "model" or _is_module(beside):
                self._homes[first] = self._package
            elif _is_module(inside) or any(inside.glob("**/*.py")):
                self._homes[first] = f"{self._package}.model"
            else:
                self._homes[first] = None
        return self._homes[first]

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        self._restore()
        first = name.partition(".")[0]
        if level or (home := self._home(first)) is None:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = builtins.__import__(f"{home}.{name}", globals, locals, fromlist or ())
        return module if fromlist else sys.modules[f"{home}.{first}"]


def _is_module(stem: Path) -> bool:
    return stem.with_name(f"{stem.name}.py").is_file() or (stem / "__init__.py").is_file()


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(PREFIX):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """Run the source itself: cached bytecode misses an edit made within the same second."""
        source = self.get_data(self.path)
        code = compile(source, self.path, "exec", dont_inherit=True)
        lines = [f"{line}\n" for line in decode_source(source).split("\n")]
        linecache.cache[self.path] = (len(source), None, lines, self.path)
        top = sys.modules[self.name.partition(".")[0]]
        vars(module)["__builtins__"] = vars(top)["__builtins__"]
        exec(code, vars(module))
