"""Check in Python, while another process finds out what the compiler would refuse."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final

import msgspec

from .._check.checker import check_project
from .._check.verdicts import Verdict
from .._errors import ExtractError, Problem
from .._games.engine import is_from_source
from .._lean.files import digest, write_files
from .._limits import limits
from .._runner.loader import load_model
from .._runner.model import Model
from .._runner.project import open_project, project_of
from .._runner.timer import Overrun, time_limit
from .._runner.worker import meanwhile
from .._text import counted

_FILE: Final = ".extract/refusals.json"


class _Remembered(msgspec.Struct):
    key: str
    # Those that the compiler read. Some may lie outside `model/`.
    files: list[Path]
    refusals: list[Problem]


def check(model: Path | Model, paths: Sequence[Path] | None, *, for_lean: bool = True) -> Verdict:
    """`for_lean` adds the compiler's refusals to the warnings."""

    def checked() -> Verdict:
        loaded = model if isinstance(model, Model) else load_model(model)
        return check_project(project_of(loaded, paths))

    if not for_lean:
        return checked()
    root = model.root if isinstance(model, Model) else model.resolve()
    with meanwhile(lambda: _refusals(root), is_quiet=True) as refusals:
        verdict = checked()
        return replace(verdict, warnings=(*verdict.warnings, *_warnings(refusals)))


def _warnings(refusals: Callable[[], list[Problem]]) -> list[Problem]:
    try:
        found = refusals()
    except Exception as error:  # No trouble of the compiler's may cost the user the verdict.
        return [Problem(f"what `extract prove` would refuse is not known: {error}")]
    cause = f"`extract prove` would refuse the model, in the {counted(len(found), 'place')} above"
    if found and found[-1].code == "assumed":
        return found
    return [*found, Problem(cause, hint="--no-lean leaves these warnings out")] if found else []


def _refusals(root: Path) -> list[Problem]:
    """They are kept until a file changes. Nothing rests on them: `prove` translates again."""
    with suppress(OSError, ValueError):
        text = (root / _FILE).read_bytes()
        kept = msgspec.json.decode(text, type=_Remembered, dec_hook=lambda _, path: Path(path))
        if kept.key == _key(root, kept.files):
            return kept.refusals
    key = _key(root, ())
    try:
        with time_limit(limits().call_seconds):
            files, refusals = _translated(root)
    except Overrun as overrun:
        raise TimeoutError(f"the translation {overrun}") from None
    # A file that was saved meanwhile must not get the refusals of what it was.
    if key == _key(root, ()):
        encoded = msgspec.json.encode(_Remembered(_key(root, files), files, refusals), enc_hook=str)
        with suppress(ExtractError):
            write_files(root, {_FILE: encoded.decode()})
    return refusals


def _translated(root: Path) -> tuple[list[Path], list[Problem]]:
    # Slow to import, and not needed while the refusals are remembered.
    from .._claims.predicates import read_claims
    from .._proof.source import ModelSource

    # The types of a game's attributes come from its states.
    source = (
        ModelSource.of(open_project(root, need_record=False))
        if is_from_source(root)
        else ModelSource(root)
    )
    refusals: list[Problem] = []
    for stage in (lambda: read_claims(source), lambda: source.translation):
        try:
            stage()
        except ExtractError as error:
            refusals += error.problems
    if not refusals and (unordered := source.translation.unordered):
        cause = "play takes those sets in sorted order, so nothing is proved of every run"
        hint = "if a screen differs, the real order shows on it"
        refusals = [*unordered, Problem(cause, hint=hint, code="assumed")]
    return source.compiler.files, refusals


def _key(root: Path, files: Iterable[Path]) -> str:
    """Of the sources, of what an import could find beside them, and of the toolkit."""
    sources = {*files, *root.glob("model/**/*.py"), *root.glob("model/claims.txt")}
    texts = {str(path): path.read_text("latin-1") for path in sources if path.is_file()}
    beside = sorted([*root.glob("*.py"), *root.glob("[!.]*/*.py")])
    toolkit = sorted(path.stat().st_mtime for path in Path(__file__).parents[1].rglob("*.py"))
    return digest(texts | {"others": repr((beside, toolkit, sys.version))})
