"""Finding a Lean that fits, or installing one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from .._errors import ExtractError, Place, Problem
from .cache import cache_folder, locked, staged

LEAN_VERSION: Final = "4.33.0"
_VERSION_LINE = re.compile(r"Lean \(version (\d+\.\d+\.\d+[^,)]*)")
# These would make Lean load other code than its own library and the project's.
_FOREIGN_SETTINGS = ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LEAN", "LAKE", "LAKE_HOME")


@dataclass(frozen=True)
class Toolchain:
    bin: Path
    version: str

    def is_at_least(self, version: str) -> bool:
        return _release(self.version) >= _release(version)

    def environment(self, jobs: int | None = None) -> dict[str, str]:
        """The environment for Lean's programs. Lake runs one Lean process on each thread."""
        settings = {k: v for k, v in os.environ.items() if k not in _FOREIGN_SETTINGS}
        settings["PATH"] = os.pathsep.join([str(self.bin), os.environ.get("PATH", os.defpath)])
        if jobs is not None:
            settings["LEAN_NUM_THREADS"] = str(jobs)
        return settings


def toolchain() -> Toolchain:
    """The user's own Lean if it fits; otherwise ours, which is installed when first needed."""
    if chosen := os.environ.get("EXTRACT_LEAN_BIN"):
        return _chosen(Path(chosen).absolute())
    home = cache_folder() / f"lean-{LEAN_VERSION}"
    for folder in _candidates(home):
        found = _inspect(folder)
        if found and found.is_at_least(LEAN_VERSION):
            return found
    with locked(cache_folder() / "install.lock"):
        if _inspect(home / "bin") is None:
            _install(home)
    return _chosen(home / "bin")


def _release(version: str) -> tuple[int, ...]:
    """A release candidate sorts before its release."""
    numbers, _, suffix = version.partition("-")
    return (*map(int, numbers.split(".")), 0 if suffix else 1)


def _candidates(home: Path) -> Iterator[Path]:
    # elan's own `lean` is only a proxy, which may start a download: go to its toolchains.
    elan = Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")
    yield elan / "toolchains" / f"leanprover--lean4---v{LEAN_VERSION}" / "bin"
    yield from sorted(elan.glob("toolchains/leanprover--lean4---v*/bin"))
    if (lean := shutil.which("lean")) and not Path(lean).with_name("elan").exists():
        yield Path(lean).resolve().parent
    yield home / "bin"


def _inspect(folder: Path) -> Toolchain | None:
    if not (folder / "lake").is_file():
        return None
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
    raise ExtractError(Problem(cause, Place(folder), hint, "no-lean"))


def _install(home: Path) -> None:
    print(
        f"Installing Lean {LEAN_VERSION} from conda-forge into {home}.\n"
        "This happens once: it downloads 780 MB, and takes 3.7 GB on disk.",
        file=sys.stderr,
    )
    try:
        with staged(home) as stage:
            _download(stage, home)
    except Exception as error:  # The installer's errors have no common base.
        hint = "check the network and the disk, or set EXTRACT_LEAN_BIN to a Lean of your own"
        problem = Problem(f"could not install Lean: {error}", Place(home), hint, "no-lean")
        raise ExtractError(problem) from None


def _download(stage: Path, home: Path) -> None:
    import asyncio  # These two take longer to import than most commands take to run.

    import rattler

    async def download() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"lean4=={LEAN_VERSION}"],
            gateway=rattler.Gateway(default_config=rattler.SourceConfig(sharded_enabled=False)),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, stage, alternative_target_prefix=home)

    asyncio.run(download())
