"""Installing a package of conda-forge's, through the mirror that the user has set up."""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import msgspec
import rattler
from rattler.exceptions import SolverError

from .._errors import Place, refused
from .cache import staged

_CHANNEL: Final = "conda-forge"
# The files of conda and mamba, from the weakest to the strongest.
_SETTINGS: Final = (
    "/etc/conda/.condarc",
    "/etc/conda/condarc",
    "$CONDA_ROOT/.condarc",
    "$MAMBA_ROOT_PREFIX/.condarc",
    "$MAMBA_ROOT_PREFIX/.mambarc",
    "$XDG_CONFIG_HOME/conda/.condarc",
    "$XDG_CONFIG_HOME/conda/condarc",
    "~/.config/conda/.condarc",
    "~/.config/conda/condarc",
    "~/.conda/.condarc",
    "~/.conda/condarc",
    "~/.condarc",
    "~/.mambarc",
    "$CONDA_PREFIX/.condarc",
    "$CONDARC",
    "$MAMBARC",
)


class NotPackaged(Exception):
    """The channel has no such package for this platform."""


class _Settings(msgspec.Struct):
    """What conda's settings can say about where a channel is."""

    mirrored_channels: dict[str, list[str]] | None = None
    custom_multichannels: dict[str, list[str]] | None = None
    custom_channels: dict[str, str] | None = None
    channels: list[str] | None = None
    channel_alias: str | None = None


def install(package: str, home: Path) -> None:
    """Make `home` an environment with the package, whole or not at all. The caller holds a lock."""
    # The downloads lie beside it, so that its files are hard links which outlast them.
    with staged(home) as stage, TemporaryDirectory(prefix=".downloads-", dir=stage) as downloads:
        asyncio.run(_install(package, stage, home, Path(downloads)))


async def _install(package: str, stage: Path, home: Path, downloads: Path) -> None:
    # These are the settings of every tool that is built on rattler, with pixi's own on top.
    config = rattler.Config.load_from_default_locations("pixi")
    # Few mirrors have the sharded index.
    config.set("repodata-config.disable-sharded", "true")
    try:
        records = await rattler.solve(
            [channel()],
            [package],
            gateway=rattler.Gateway.from_config(config, cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
    except SolverError:
        raise NotPackaged(f"{_CHANNEL} has no {package} for {rattler.Subdir.current()}") from None
    await rattler.install(
        records,
        stage,
        cache_dir=downloads / "packages",
        config=config,
        alternative_target_prefix=home,
        show_progress=sys.stderr.isatty(),
    )


def channel() -> str:
    """The address that conda's settings give to conda-forge, or else its name."""
    found = _settings()
    addresses = [
        *(found.mirrored_channels or {}).get(_CHANNEL, ()),
        *(found.custom_multichannels or {}).get(_CHANNEL, ()),
        *(one for one in found.channels or () if one.rstrip("/").endswith(f"/{_CHANNEL}")),
    ]
    servers = [
        (found.custom_channels or {}).get(_CHANNEL),
        os.environ.get("CONDA_CHANNEL_ALIAS") or os.environ.get("MAMBA_CHANNEL_ALIAS"),
        found.channel_alias,
    ]
    addresses += [f"{server.rstrip('/')}/{_CHANNEL}" for server in servers if server]
    return os.path.expandvars(addresses[0]) if addresses else _CHANNEL


def _settings() -> _Settings:
    merged: dict[str, Any] = {}
    for path in (Path(os.path.expandvars(name)).expanduser() for name in _SETTINGS):
        if not os.path.isfile(path):  # noqa: PTH113 (no error if the folder is closed to us)
            continue
        try:
            own = msgspec.yaml.decode(path.read_bytes(), type=_Settings | None)
        except (OSError, msgspec.DecodeError) as error:
            cause = f"cannot read conda's settings: {error}"
            raise refused(cause, Place(path), code="no-lean") from None
        for key, value in msgspec.structs.asdict(own or _Settings()).items():
            if isinstance(value, dict):
                merged[key] = merged.get(key, {}) | value
            elif isinstance(value, list):
                merged[key] = value + merged.get(key, [])
            elif value:
                merged[key] = value
    return _Settings(**merged)
