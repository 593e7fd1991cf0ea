"""The runs that once failed. They are tried first, whatever the seed."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from .._errors import ExtractError, Place, Problem
from .._lean.files import write_files

_FILE = ".extract/fuzz.json"
_MOST = 50


class Remembered(msgspec.Struct, omit_defaults=True):
    """A run: the arguments of `extract.testing.play`."""

    level: int
    actions: list[Any]
    start: str | None = None


class Memory(msgspec.Struct):
    """The runs that `extract fuzz` tries first, the latest failure first."""

    version: Literal[1]
    runs: list[Remembered]


def recall(root: Path) -> tuple[list[Remembered], list[Problem]]:
    """The runs, and a warning if the file is of no use."""
    try:
        return msgspec.json.decode((root / _FILE).read_bytes(), type=Memory).runs, []
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        return [], [Problem(f"earlier failures cannot be read: {error}", Place(root / _FILE))]


def remember(root: Path, failing: Sequence[Remembered]) -> list[Problem]:
    """Add to the file. Gives a warning if it cannot be written."""
    earlier, _ = recall(root)
    distinct = {repr(run): run for run in (*failing, *earlier)}
    memory = Memory(1, list(distinct.values())[:_MOST])
    try:
        write_files(root, {_FILE: json.dumps(msgspec.to_builtins(memory), indent=1) + "\n"})
    except ExtractError as error:
        return list(error.problems)
    return []
