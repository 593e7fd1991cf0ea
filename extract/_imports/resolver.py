"""From the name in an import to a file of the project.

A module is known by the path that leads to it, with its links left as they are. As in Python, a
linked file imports the neighbours of the link, and one file under two names is two modules.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

_NEVER_THE_PROJECTS = ("extract", "__future__")


def child(folder: Path, name: str) -> Path | None:
    """A module's file, or the folder itself for a package without `__init__.py`."""
    for path in (folder / name / "__init__.py", folder / f"{name}.py"):
        if path.is_file():
            return path
    return folder / name if any((folder / name).glob("**/*.py")) else None


def package_folder(module: Path) -> Path | None:
    """Where the submodules are, if the module is a package."""
    return module.parent if module.name == "__init__.py" else module if module.is_dir() else None


@dataclass(frozen=True)
class Resolver:
    root: Path
    # The folders that absolute imports start from, in order.
    search: tuple[Path, ...]
    # Files that go by a name other than their own.
    named: Mapping[str, Path] = field(default_factory=dict)
    # A package outside the root whose relative imports are followed.
    library: Path | None = None

    @classmethod
    def of_model(cls, root: Path) -> Self:
        return cls(root, (root, root / "model"))

    def top(self, name: str) -> Path | None:
        """What `import name` means. None if it is not the project's."""
        if name in self.named or name in _NEVER_THE_PROJECTS:
            return self.named.get(name)
        found = [path for folder in self.search if (path := child(folder, name))]
        # A bare folder in the root may be there for any purpose, so it comes last.
        if found and found[0] == self.root / name:
            return next(iter(found[1:]), None if name in sys.stdlib_module_names else found[0])
        return next(iter(found), None)

    def chain(self, importer: Path, dotted: str, level: int = 0) -> list[Path] | None:
        """The modules along a dotted name. None if one is missing, or is not the project's."""
        names = dotted.split(".") if dotted else []
        if not level:
            path = self.top(names.pop(0))
        elif level <= len(importer.parents) and self.holds(importer.parents[level - 1]):
            path = self.package(importer.parents[level - 1])
        else:
            return None
        chain = []
        while path:
            chain.append(path)
            if not names:
                return chain
            path = self.submodule(path, names.pop(0))
        return None

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self.root) or path == self.library

    def package(self, folder: Path) -> Path:
        """The root's own `__init__.py` is never run."""
        path = folder / "__init__.py"
        return path if folder != self.root and path.is_file() else folder

    def submodule(self, package: Path, name: str) -> Path | None:
        folder = package_folder(package)
        return child(folder, name) if folder else None

    def packages_above(self, module: Path) -> list[Path]:
        """Importing a module runs these first."""
        own = package_folder(module) or module
        return [self.package(f) for f in own.parents if self.holds(f) and f != self.root]

    def dotted(self, module: Path) -> str:
        """The module's name, counted from the root."""
        own = package_folder(module) or module.with_suffix("")
        return ".".join(own.relative_to(self.root).parts)
