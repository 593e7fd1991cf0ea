"""Finding a game in a folder of them, by the `metadata.json` that arc-agi gives each.

arc-agi itself is not imported. That takes half a second, and its `Arcade` goes online when the
environment says OPERATION_MODE=competition, whatever mode the caller asks for.
"""

import sys
from collections.abc import Collection
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import msgspec

from .._errors import Place, refused


class _Metadata(msgspec.Struct):
    game_id: str
    class_name: str | None = None


@dataclass(frozen=True)
class Description:
    game_id: str
    class_name: str
    folder: Path


def find_game(
    folder: Path, wanted: Collection[str] | None, is_one_game: bool = False
) -> Description:
    """The one game that has a wanted id, with or without its version.

    The user named a folder of games, or with `is_one_game` the folder of one.
    """
    _require_engine()
    games = {}
    for path in sorted(folder.rglob("metadata.json")):
        try:
            read = msgspec.json.decode(path.read_bytes(), type=_Metadata)
        except (OSError, ValueError, msgspec.DecodeError):
            continue
        usual = read.game_id[:1].upper() + read.game_id[1:4]
        games[read.game_id] = Description(read.game_id, read.class_name or usual, path.parent)
    if not games:
        hint = "give --environments the folder that holds <game>/<version>/metadata.json"
        if is_one_game:
            hint = "give a game's folder, which holds <version>/metadata.json"
        raise refused("no game is here", Place(folder), hint, "engine")
    found = [g for g in games if wanted is None or g in wanted or g.partition("-")[0] in wanted]
    if len(found) == 1:
        return games[found[0]]
    cause = "several games are here" if found else f"{' or '.join(wanted or ())} is not here"
    how = "give the folder of one" if is_one_game else "choose with --game"
    raise refused(cause, Place(folder), f"{how}: {', '.join(found or games)}", "engine")


def _require_engine() -> None:
    if not (find_spec("arc_agi") and find_spec("arcengine")):
        hint = "install extract with its extra `arc`, as in `pip install '.[arc]'`"
        if sys.version_info < (3, 12):
            hint += ", under Python 3.12 or later"
        raise refused("playing a game needs the package arc-agi", hint=hint, code="engine")
