"""The files of a new project, and writing them without touching what is there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from keyword import iskeyword
from pathlib import Path
from shutil import copyfileobj

from .._errors import Place, refused
from .._recordings.episodes import Logged
from .._recordings.folders import is_recording_name, load_chosen, load_record, require_transitions
from .logs import files_for_log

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


def files_for(source: Path, game: str | None, is_best_guess: bool = False) -> tuple[Files, str]:
    """A model of what these recordings show, and a few words on how far it goes."""
    record = load_record([source], [game] if game else None, with_layers=True)
    if game and not record.recordings:
        # It may be named without its version. That takes reading every game's recordings.
        record = load_chosen([source], game, with_layers=True, fields=None)
    require_transitions(record, [source])
    games = sorted({e.game for r in record.recordings for e in r.episodes if e.game})
    if len(games) > 1:
        hint = f"choose with --game: {', '.join(games)}"
        raise refused("the recordings are of several games", Place(source), hint)
    files: dict[str, str | Path] = {".gitignore": _TEMPLATES / "gitignore"}
    if any(isinstance(frame.shown, Logged) for frame in record.frames):
        written, summary = files_for_log(record), ""
    else:
        from .drafts import drafted  # Here, since it needs NumPy.

        written, summary = drafted(record, games[0] if games else None, is_best_guess)
    for recording in record.recordings:
        name = recording.name.lstrip(".")
        files[f"recordings/{name}{'' if is_recording_name(name) else '.jsonl'}"] = recording.path
    return files | written, summary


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
