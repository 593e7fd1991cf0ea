"""Finding a Lean that fits, or installing one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from .._errors import ExtractError, Place, Problem, refused
from .cache import cache_folder, locked

LEAN_VERSION: Final = "4.33.0"
_VERSION_LINE = re.compile(r"Lean \(version (\d+\.\d+\.\d+[^,)]*)")
# These would make Lean load other code than its own library and the project's.
_FOREIGN_SETTINGS = ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LEAN", "LAKE", "LAKE_HOME")
# Lake's shared cache keeps no messages, so a module from it lists no axioms. And whoever can write
# to that cache could put another definition in a built module.
_NO_SHARED_CACHE = {"LAKE_ARTIFACT_CACHE": "false", "LAKE_CACHE_DIR": ""}
# conda-forge's Lean has glibc's allocator, which by default keeps only 7 freed blocks of a size at
# hand, and merges the others late. If it kept all, a theorem would get the last one's, scattered.
_ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=256:glibc.malloc.mxfast=0"}
_NAMED = re.compile(r"(?:leanprover/lean4:)?v?(\d+\.\d+\.\d+(?:-rc\d+)?)")
# The known ways for a crafted proof to prove `False`, by the release that closes them.
_KERNEL_BUGS: Final = {
    "4.33.1": "hand-made declarations and an overflowing reference count",
    "4.34.1": "terms with billions of references",
}
_WITH_ELAN: Final = (
    "install elan, Lean's own installer (https://github.com/leanprover/elan), and run "
    f"`elan toolchain install leanprover/lean4:v{LEAN_VERSION}`"
)


@dataclass(frozen=True)
class Toolchain:
    bin: Path
    version: str

    def is_at_least(self, version: str) -> bool:
        return _release(self.version) >= _release(version)

    @property
    def kernel_bugs(self) -> dict[str, str]:
        """Those that it is known to have, by the release that fixes them."""
        return {fix: bug for fix, bug in _KERNEL_BUGS.items() if not self.is_at_least(fix)}

    @property
    def has_independent_kernels(self) -> bool:
        """Official toolchains have them from 4.35 on, for `lake check --paranoid`."""
        return all((self.bin / name).is_file() for name in ("leanexport", "nanoda_bin"))

    def environment(self, jobs: int | None = None) -> dict[str, str]:
        """The environment for Lean's programs. Lake runs one Lean process on each thread."""
        settings = {k: v for k, v in os.environ.items() if k not in _FOREIGN_SETTINGS}
        settings["PATH"] = os.pathsep.join([str(self.bin), os.environ.get("PATH", os.defpath)])
        if jobs is not None:
            settings["LEAN_NUM_THREADS"] = str(jobs)
        return _ALLOCATOR | settings | _NO_SHARED_CACHE


def toolchain(project: Path | None = None) -> Toolchain:
    """The Lean that the project names, if it is here. Otherwise the one that we test with."""
    if chosen := os.environ.get("EXTRACT_LEAN_BIN"):
        return _chosen(Path(chosen).absolute())
    home = cache_folder() / f"lean-{LEAN_VERSION}"
    for version in dict.fromkeys([_named(project), LEAN_VERSION]):
        for found in _installed(version, home):
            if found.version == version:
                return found
    try:
        with locked(cache_folder() / "install.lock"):
            if _inspect(home / "bin") is None:
                _install(home)
    except ExtractError as error:
        if not (
            later := min(
                _installed("*", home), key=lambda lean: _release(lean.version), default=None
            )
        ):
            raise
        note = f"Using Lean {later.version}, which extract is not tested with."
        print(f"warning: {error.problems[0].cause}\n{note}", file=sys.stderr)
        return later
    return _chosen(home / "bin")


def _named(project: Path | None) -> str:
    """The version in `lean-toolchain`. The builds under a project's `.extract` go by its file."""
    if project is not None:
        project = next((p.parent for p in project.parents if p.name == ".extract"), project)
        with suppress(OSError, ValueError):
            if match := _NAMED.fullmatch((project / "lean-toolchain").read_text("utf-8").strip()):
                return match[1]
    return LEAN_VERSION


def _release(version: str) -> tuple[int, ...]:
    """A release candidate sorts before its release."""
    numbers, _, suffix = version.partition("-")
    return (*map(int, numbers.split(".")), 0 if suffix else 1)


def _installed(pattern: str, home: Path) -> Iterator[Toolchain]:
    """The Leans that are new enough. Of elan's, only those whose version matches are started."""
    # elan's own `lean` is only a proxy, which may start a download: go to its toolchains.
    elan = Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")
    folders = sorted(elan.glob(f"toolchains/leanprover--lean4---v{pattern}/bin"))
    if (lean := shutil.which("lean")) and not Path(lean).with_name("elan").exists():
        folders.append(Path(lean).resolve().parent)
    for folder in [*folders, home / "bin"]:
        if (found := _inspect(folder)) and found.is_at_least(LEAN_VERSION):
            yield found


def _inspect(folder: Path) -> Toolchain | None:
    is_whole = (folder / "lake").is_file() and (folder / "lean").is_file()
    return _started(folder, (folder / "lean").stat().st_mtime_ns) if is_whole else None


@cache
def _started(folder: Path, _changed: int) -> Toolchain | None:
    try:
        answer = subprocess.run(
            [folder / "lean", "--version"], capture_output=True, text=True, timeout=60, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    match = _VERSION_LINE.search(answer.stdout)
    return Toolchain(folder, match[1]) if match else None


def _chosen(folder: Path) -> Toolchain:
    found = _inspect(folder)
    if found and found.is_at_least(LEAN_VERSION):
        return found
    cause = f"this is Lean {found.version}" if found else "no working `lean` and `lake` are here"
    hint = f"set EXTRACT_LEAN_BIN to the bin folder of Lean {LEAN_VERSION} or later, or unset it"
    raise refused(cause, Place(folder), hint, "no-lean")


def _install(home: Path) -> None:
    from . import conda  # It takes longer to import than most commands take to run.

    print(
        f"Installing Lean {LEAN_VERSION} from conda-forge into {home}.\n"
        "This happens once: it downloads 780 MB, and takes 3.7 GB on disk.",
        file=sys.stderr,
    )
    try:
        conda.install(f"lean4=={LEAN_VERSION}", home)
    except ExtractError:
        raise
    except conda.NotPackaged as error:
        raise refused(str(error), hint=_WITH_ELAN, code="no-lean") from None
    except Exception as error:  # The installer's errors have no common base.
        hint = f"check the network, your conda mirror and the disk; or {_WITH_ELAN}"
        problem = Problem(f"could not install Lean: {error}", Place(home), hint, "no-lean")
        raise ExtractError(problem) from None
