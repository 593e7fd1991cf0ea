"""What the certificate of a game's source holds besides: the engine, and the tables as data."""

import ast
from collections.abc import Iterator
from pathlib import Path

from .._compiler.sources.files import bound_names
from .._games.engine import SEALED, Engine, is_from_source
from .._imports.parser import parsed
from .._proof.source import ModelSource
from .manifests import Refused

_AS_DATA = (ast.Assign, ast.AnnAssign)


def engine_files(source: ModelSource) -> dict[str, Path]:
    """Sealed, so that the certificate outlives the installed version, and needs none."""
    return {f"{SEALED}/{path.name}": path for path in source.engine.files} if source.engine else {}


def sealed_engine(root: Path) -> Engine | None:
    if not is_from_source(root):
        return None
    if not (root / SEALED / "__init__.py").is_file():
        raise Refused(f"the model has FROM_SOURCE, but {SEALED} is missing")
    return Engine(root / SEALED)


def _tables(source: ModelSource) -> Iterator[tuple[str, ast.stmt]]:
    for path, text in source.shapes.tables.items():
        statements = parsed(source.root / path, text).body
        yield from ((path, s) for s in statements if not isinstance(s, ast.Import | ast.ImportFrom))


def table_faults(source: ModelSource) -> Iterator[str]:
    """Data may stand for a constant of the game, but not for code, a rule or the engine."""
    played = {
        path.relative_to(source.root).as_posix(): path for path in source.root.glob("model/**/*.py")
    }
    for path, statement in _tables(source):
        names = bound_names(statement)
        is_games = (
            source.engine
            and path in played
            and not path.startswith(("model/rules/", "model/__init__"))
        )
        own = [s for s in parsed(played[path]).body if names & bound_names(s)] if is_games else []
        if not (own and all(isinstance(one, _AS_DATA) for one in [statement, *own])):
            yield f"the data stands in for more than a table of the game, in {path}"


def gaps(source: ModelSource) -> Iterator[str]:
    if not source.engine:
        return
    names = sorted(name for _, statement in _tables(source) for name in bound_names(statement))
    tables = f", and its constants {', '.join(names)}," * bool(names)
    yield f"that the game's first states{tables} are what its source sets up: they are data"
    if source.translation.unordered:
        yield "that CPython's order of the game's sets gives these states: they are taken as sorted"
    if not source.engine.is_tested:
        yield f"that {SEALED} is the real engine: it is no version that extract knows"
