"""Finding the recordings under some paths, and reading them all."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .._errors import ExtractError, Place, Problem, refused, trying_to
from .._screens.pictures import Screen
from . import tables
from .dialects import Skip
from .episodes import Logged, Record, Recording
from .fields import Fields, in_force
from .files import Manner, read_file
from .runs import Contents
from .screens import ScreenDecoder
from .streams import suffix_of

_SUFFIXES = (".jsonl", ".ndjson", ".json", *tables.SUFFIXES)
_STRAY = "files that are not recordings"


@dataclass(frozen=True)
class _File:
    path: Path
    name: str
    # Whether the user gave this very file, and not a folder that holds it.
    is_named: bool

    @property
    def suffix(self) -> str:
        return suffix_of(self.path.name)

    @property
    def is_found_table(self) -> bool:
        return not self.is_named and self.suffix in tables.SUFFIXES


def is_recording_name(name: str) -> bool:
    """Whether a file of this name is read where it is found in a folder."""
    return suffix_of(name) in _SUFFIXES


def load_record(
    paths: Sequence[Path],
    games: Collection[str] | None = None,
    *,
    with_layers: bool = False,
    fields: Fields | None = None,
    is_partial: bool = False,
    is_action: Callable[[Logged], bool] | None = None,
) -> Record:
    """Read the recordings of these games; of any game for None. The record may be empty.

    `fields` and `is_partial` are a model's `LOG_FIELDS` and `PARTIAL_LOG`, and `is_action` knows
    the actions that its `step` takes.
    """
    screens = ScreenDecoder(with_layers=with_layers)
    manner = Manner(games, screens, in_force(fields or {}), is_partial, is_action)
    recordings: list[Recording] = []
    warnings: list[Problem] = []
    problems: list[Problem] = []
    skipped, other_games = Counter[str](), Counter[str]()
    files = list(_files(paths))
    for file in sorted(files, key=lambda file: file.is_found_table):
        try:
            # Beside a game's recordings, a table is a harness's list of scores.
            is_stray = file.is_found_table and any(map(_has_screens, recordings))
            contents = None if is_stray else _contents(file, manner)
        except ExtractError as error:
            problems.extend(error.problems)
            continue
        if contents is None or any(warning.code == "no-frames" for warning in contents.warnings):
            skipped[_STRAY] += 1
        if contents is None:
            continue
        if contents.episodes:
            recordings.append(Recording(file.path, file.name, tuple(contents.episodes)))
            skipped.update({reason.value: count for reason, count in contents.skipped.items()})
        warnings.extend(contents.warnings)
        other_games.update(contents.other_games.keys())
        for game, count in contents.other_games.items():
            skipped[f"lines of {game}, which GAME does not name"] += count
    if problems:
        raise ExtractError(*problems)
    for game, count in sorted(other_games.items()):
        cause = f"skipped {count} recording{'s' * (count != 1)} of {game}, which GAME does not name"
        hint = f"if the model is for this game too, add {game!r} to GAME in model/__init__.py"
        warnings.append(Problem(cause, hint=hint, code="other-game"))
    order = {file.name: position for position, file in enumerate(files)}
    recordings.sort(key=lambda recording: order[recording.name])
    return Record(tuple(recordings), tuple(warnings), tuple(skipped.items()), manner.fields)


def load_chosen(
    paths: Sequence[Path], game: str | None, *, with_layers: bool, fields: Fields | None
) -> Record:
    """For looking at, with no model. `game` may lack its version. Refuses an empty record."""
    record = load_record(paths, with_layers=with_layers, fields=fields)
    if not record.recordings:
        require_transitions(record, paths)
    if game is None:
        return record
    games = sorted({e.game for one in record.recordings for e in one.episodes if e.game})
    if not (wanted := [one for one in games if game in (one, one.partition("-")[0])]):
        hint = f"choose among {', '.join(games)}" if games else "they name no game"
        raise refused(f"no recording is of {game}", Place(paths[0]), hint, "no-transition")
    kept = (
        replace(one, episodes=tuple(e for e in one.episodes if e.game in wanted))
        for one in record.recordings
    )
    return replace(record, recordings=tuple(one for one in kept if one.episodes))


def _has_screens(recording: Recording) -> bool:
    return isinstance(recording.episodes[0].frames[0].shown, Screen)


def require_transitions(record: Record, paths: Sequence[Path]) -> None:
    """Refuse a record about which there is nothing to say."""
    if any(record.transitions):
        return
    if record.recordings:
        cause, hint = "no transition: each run has just one frame", "record at least one action"
    elif any(warning.code == "other-game" for warning in record.warnings):
        cause, hint = "no transition: every recording is of another game", None
    else:
        cause = "no recordings here, so no transition to check"
        hint = "recordings are named *.jsonl, *.ndjson, *.json or *.csv, and may be gzipped (*.gz)"
    problem = Problem(cause, Place(paths[0]) if paths else None, hint, "no-transition")
    raise ExtractError(problem, *record.warnings)


def _contents(file: _File, manner: Manner) -> Contents | None:
    """None for a stray file."""
    if not file.is_named and (file.suffix not in _SUFFIXES or not file.path.is_file()):
        return None
    is_trace = ".itf." in file.path.name.lower()
    may_be_stray = not file.is_named and file.suffix == ".json" and not is_trace
    try:
        contents = read_file(file.path, file.name, manner)
    except ExtractError as error:
        first = error.problems[0]
        if may_be_stray and first.code == "not-a-recording":
            return Contents(warnings=[Problem("skipped: it is not a recording", Place(file.path))])
        if (may_be_stray or file.is_found_table) and first.code == "no-field":
            warning = replace(first, cause=f"skipped: {first.cause}", code="no-frames")
            return Contents(warnings=[warning])
        raise
    if may_be_stray and not contents.other_games:
        return contents if any(len(e.frames) > 1 for e in contents.episodes) else None
    if contents.episodes or contents.other_games:
        return contents
    if contents.skipped[Skip.ACTION_ONLY] and not contents.hint:
        cause = "the file holds no frames, only actions"
        hint = (
            "record with include_frame_data=True, or play them again with `extract record FILE`; "
            'in a log, each line needs a "state" that is a JSON object'
        )
        raise refused(cause, Place(file.path), hint, "no-frames")
    cause = "the file holds no frames" if contents.skipped else "the file is empty"
    hint = 'a line needs "frame" or "board" for a screen, or a "state" that is a JSON object'
    if file.is_named or (contents.skipped[Skip.ACTION_ONLY] and not file.is_found_table):
        raise refused(cause, Place(file.path), contents.hint or hint, "no-frames")
    advice = contents.hint or (hint if contents.skipped else None)
    warning = Problem(f"skipped: {cause}", Place(file.path, 1), advice, "no-frames")
    return Contents(warnings=[*contents.warnings, warning])


def _files(paths: Sequence[Path]) -> Iterator[_File]:
    """Each file once, under a name of its own."""
    seen, names = set[str](), set[str]()
    for given in paths:
        if not os.path.exists(given):  # noqa: PTH110 (`Path.exists` raises on an overlong name)
            raise refused("no such file or folder", Place(given), code="no-file")
        is_folder = given.is_dir()
        for path in _walk(given, seen) if is_folder else [given]:
            if (real := os.path.realpath(path)) in seen:
                continue
            seen.add(real)
            name = plain = path.relative_to(given).as_posix() if is_folder else path.name
            copies = 1
            while name in names:
                name = f"{(copies := copies + 1)}/{plain}"
            names.add(name)
            yield _File(path.absolute(), name, is_named=not is_folder)


def _walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    with trying_to("read the folder", folder, "bad-file"):
        children = sorted(folder.iterdir(), key=lambda child: child.name)
    for child in children:
        if not child.name.startswith("."):
            yield from _walk(child, seen) if child.is_dir() else [child]
