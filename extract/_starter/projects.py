"""The files of a new project, and writing them without touching what is there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from keyword import iskeyword
from pathlib import Path
from shutil import copyfileobj

from .._check.checker import check_project
from .._errors import Place, refused
from .._recordings.episodes import Record
from .._recordings.folders import load_record, require_transitions
from .._runner.loader import load_model
from .._runner.project import Project
from .._runner.reader import read_record
from .._runner.readings import cases_of
from .._screens.pictures import Screen

# Each file's path in the project, with its text or the file to copy.
Files = Mapping[str, str | Path]

_TEMPLATES = Path(__file__).with_name("templates")
# A folder's own version of these is as good as ours.
_OPTIONAL = ("README.md", ".gitignore")


def _template(name: str) -> dict[str, str | Path]:
    folder = _TEMPLATES / name
    files = (f for f in sorted(folder.rglob("*")) if f.is_file() and "__pycache__" not in f.parts)
    copies = {file.relative_to(folder).as_posix(): file for file in files}
    return {**copies, ".gitignore": _TEMPLATES / "gitignore"}


def example_files() -> Files:
    return _template("maze")


def files_for(source: Path, game: str | None) -> Files:
    """A model for the game in these recordings, with rules that they bear out."""
    record = load_record([source], [game] if game else None)
    require_transitions(record, [source])
    games = sorted({e.game for r in record.recordings for e in r.episodes if e.game})
    if len(games) > 1:
        hint = f"choose with --game: {', '.join(games)}"
        raise refused("the recordings are of several games", Place(source), hint)
    if not all(isinstance(frame.shown, Screen) for frame in record.frames):
        hint = "write World and Action to match its lines, and they are read with no more code"
        raise refused("this is a log, with no screen to read", Place(source), hint)
    files = {name: file for name, file in _template("recorded").items() if "/rules/" not in name}
    files |= _filled("model/__init__.py", "GAME", games[0] if games else None)
    files |= _filled("model/rules/_scopes.py")
    files |= _rules_that_hold(record, source)
    for recording in record.recordings:
        name = recording.name.lstrip(".")
        is_found = name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson", ".json"))
        files[f"recordings/{name}{'' if is_found else '.jsonl'}"] = recording.path
    return files


def files_of_game(game_id: str, class_name: str, path: Path) -> Files:
    """A project whose model is this file. The engine's wrapper plays the same copy."""
    files = _template("source")
    text = (_TEMPLATES / "source" / "model" / "__init__.py.txt").read_text(encoding="utf-8")
    if not (path.stem.isidentifier() and class_name.isidentifier()) or iskeyword(path.stem):
        cause = "the game's file and class must have names that Python can import"
        raise refused(cause, Place(path), code="engine")
    del files["model/__init__.py.txt"]
    return files | {
        "model/__init__.py": text.format(module=path.stem, name=class_name, game=repr(game_id)),
        f"model/{path.name}": path,
        "model/metadata.json": path.with_name("metadata.json"),
    }


def _filled(name: str, constant: str = "", value: object = None) -> dict[str, str | Path]:
    """A template in which `constant = None` is given its value."""
    text = (_TEMPLATES / "recorded" / name).read_text(encoding="utf-8")
    return {name: text.replace(f"\n{constant} = None", f"\n{constant} = {value!r}")}


def _rules_that_hold(record: Record, source: Path) -> dict[str, str | Path]:
    model = load_model(_TEMPLATES / "recorded")
    rules = {rule.name: rule for rule in model.rules}
    readings = read_record(model, record)
    cases = [case for recording in record.recordings for case in cases_of(recording, readings)]
    in_scope = rules["moves_change_little"].scope
    moves = [c for c in cases if in_scope(c.w, c.action, c.nw, c.ctx) is None]
    found: dict[str, str | Path] = {}
    if moves:
        most = [max(abs(m.nw.areas[c] - m.w.areas[c]) for m in moves) for c in range(16)]
        found |= _filled("model/rules/moves_change_little.py", "MOST_PIXELS", max(most))
        if kept := tuple(c for c in range(16) if not most[c] and any(m.w.areas[c] for m in moves)):
            found |= _filled("model/rules/colours_keep_their_area.py", "COLOURS", kept)
    with_resets = replace(model, rules=(rules["reset_restarts"],))
    has_resets = any(transition.is_reset for transition in record.transitions)
    if has_resets and check_project(Project(with_resets, record, readings)).ok:
        found |= _filled("model/rules/reset_restarts.py")
    if not found:
        cause = "the recording has no move after which a level goes on, so it suggests no rule"
        raise refused(cause, Place(source), "record a longer run")
    return found


def write_project(folder: Path, files: Files) -> list[str]:
    """Write all of the files or none, and say which. No file is ever overwritten."""
    made: list[Path] = []
    try:
        names = [name for name, content in files.items() if _is_wanted(folder, name, content)]
        _refuse_clashes([folder / "model", *(folder / name for name in names)])
        for name in names:
            _write(folder / name, files[name], made)
    except BaseException as error:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        if isinstance(error, OSError):
            raise refused(f"cannot write: {error.strerror}", Place(folder)) from None
        raise
    return names


def _is_wanted(folder: Path, name: str, content: str | Path) -> bool:
    is_in_place = isinstance(content, Path) and content.resolve().is_relative_to(
        (folder / "recordings").resolve()
    )
    return not is_in_place and not (name in _OPTIONAL and (folder / name).exists())


def _refuse_clashes(paths: Sequence[Path]) -> None:
    for path in paths:
        if path.exists() or path.is_symlink():
            hint = "choose a new folder: init never overwrites"
            raise refused("this exists already", Place(path), hint, "exists")


def _write(path: Path, content: str | Path, made: list[Path]) -> None:
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            made.append(parent)
    with path.open("xb") as file:
        made.append(path)
        if isinstance(content, str):
            file.write(content.encode())
        else:
            with content.open("rb") as source:
                copyfileobj(source, file)
