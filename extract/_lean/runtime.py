"""The hand-written Lean that generated code imports, and its builds in the user's cache."""

import re
import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from .._errors import refused
from .cache import cache_folder, locked, staged
from .files import Files, digest, write_files
from .lake import PROJECT_FILES, lake_build
from .toolchain import Toolchain

SPARE: Final = "prelude\n"
_IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)
_SECONDS_KEPT_UNUSED = 14 * 24 * 3600


def runtime_folder() -> Path:
    """`extract/_runtime/Extract` in a wheel, and `lean/Extract` in a checkout."""
    package = Path(__file__).resolve().parents[1]
    shipped = package / "_runtime" / "Extract"
    return shipped if shipped.is_dir() else package.parent / "lean" / "Extract"


def runtime_files() -> dict[str, str]:
    """The runtime's source, by its path in a project."""
    folder = runtime_folder()
    return {
        f"lean/Extract/{path.relative_to(folder).as_posix()}": path.read_text(encoding="utf-8")
        for path in sorted(folder.rglob("*.lean"))
    }


def module_path(module: str) -> str:
    return f"lean/{module.replace('.', '/')}.lean"


def split_imports(text: str) -> tuple[list[str], str]:
    """The modules that a Lean file imports, and the rest of it. Imports come first in ours."""
    imports, position = [], len(SPARE) * text.startswith(SPARE)
    while match := _IMPORT.match(text, position):
        imports.append(match[1])
        position = match.end()
    return imports, text[position:]


def imported(modules: Iterable[str], files: Files) -> list[str]:
    """Those of `modules` that are in `files`, each after everything there that it imports."""
    order: dict[str, None] = {}
    seen = set()

    def visit(module: str) -> None:
        if module not in seen and module_path(module) in files:
            seen.add(module)
            for dependency in split_imports(files[module_path(module)])[0]:
                visit(dependency)
            order[module] = None

    for module in modules:
        visit(module)
    return list(order)


def built_runtime(lean: Toolchain, modules: Iterable[str], *, jobs: int | None = None) -> Path:
    """A Lake project in the cache that holds these runtime modules, built. Treat it as read-only.

    Each state of the source has a folder of its own, so a build in use never changes.
    """
    source = runtime_files()
    needed = imported(modules, source)
    files = PROJECT_FILES | {path: source[path] for path in map(module_path, needed)}
    builds = cache_folder() / "runtime"
    folder = builds / digest(files | {"version": f"{lean.version} {lean.bin}"})[:24]
    if not folder.is_dir():
        with locked(builds / ".lock"):
            if not folder.is_dir():
                _build(lean, files, needed, folder, jobs)
    (folder / "used").touch()
    return folder


def seed(project: Path, runtime: Path) -> None:
    """Give a project the runtime's build. Lake's traces decide whether each file still holds."""
    for source in (runtime / ".lake" / "build").rglob("*"):
        target = project / source.relative_to(runtime)
        if source.is_file() and not _is_copy(target, source):
            target.parent.mkdir(parents=True, exist_ok=True)
            # A running Lean may have the old file mapped, so it is not written in place.
            partial = target.with_name(target.name + ".partial")
            shutil.copy2(source, partial)
            partial.replace(target)


def _is_copy(target: Path, source: Path) -> bool:
    if not target.exists():
        return False
    old, new = target.stat(), source.stat()
    return (old.st_size, old.st_mtime_ns) == (new.st_size, new.st_mtime_ns)


def _build(
    lean: Toolchain, files: Files, needed: list[str], folder: Path, jobs: int | None
) -> None:
    earlier = _prune(folder.parent)
    with staged(folder) as stage:
        write_files(stage, files)
        _reuse(earlier, files, needed, stage)
        if needed:
            targets = [f"+{module}" for module in needed]
            build = lake_build(lean, stage, targets, jobs=jobs, label="Building the Lean runtime")
            if not build.ok:
                errors = "\n".join(map(str, build.errors[:5]))
                cause = f"the toolkit's runtime does not build with Lean {lean.version}\n{errors}"
                hint = "set EXTRACT_LEAN_BIN to the version in lean-toolchain"
                raise refused(cause, hint=hint, code="runtime-broken")
        (stage / "used").touch()


def _prune(builds: Path) -> list[Path]:
    """Remove the builds that nobody uses. Returns the others, the latest first."""
    used = {marker.parent: marker.stat().st_mtime for marker in builds.glob("[!.]*/used")}
    for folder, when in list(used.items()):
        if when < time.time() - _SECONDS_KEPT_UNUSED:
            shutil.rmtree(folder.rename(builds / f".{folder.name}.old"), ignore_errors=True)
            del used[folder]
    return sorted(used, key=used.__getitem__, reverse=True)


def _reuse(earlier: list[Path], files: Files, needed: list[str], stage: Path) -> None:
    """Copy each module's build from an earlier one in which it and its imports were the same."""
    for module in needed:
        paths = [module_path(name) for name in imported([module], files)]
        for folder in earlier:
            sources = ((folder / path, stage / path) for path in paths)
            if all(old.exists() and old.read_bytes() == new.read_bytes() for old, new in sources):
                for built in folder.glob(f".lake/build/**/{module.replace('.', '/')}.*"):
                    target = stage / built.relative_to(folder)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(built, target)
                break
