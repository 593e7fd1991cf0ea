"""What the certificate of a game's source holds besides: the engine, and the tables as data."""

import ast
from collections.abc import Iterator
from pathlib import Path

from .._compiler.sources.files import bound_names
from .._games.engine import SEALED, Engine, is_from_source
from .._imports.parser import parsed
from .._proof.source import ModelSource
from .manifests import Refused

_DATA = (
    *(ast.Constant, ast.UnaryOp, ast.USub, ast.Tuple, ast.List, ast.Dict),
    *(ast.Call, ast.keyword, ast.Name, ast.Attribute, ast.Load),
)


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
    """Data may stand for a table of the game, but not for a number, code, a rule or the engine."""
    files = {p.relative_to(source.root).as_posix(): p for p in source.root.glob("model/**/*.py")}
    for path, statement in _tables(source):
        is_games = path in files and not path.startswith(("model/rules/", "model/__init__"))
        if not (source.engine and is_games and _is_table(statement, parsed(files[path]))):
            yield f"the data stands in for more than a table of the game, in {path}"


def _is_table(statement: ast.stmt, game: ast.Module) -> bool:
    match statement:
        case ast.Assign([ast.Name(name)], value):
            own = [one for one in game.body if name in bound_names(one)]
            is_constant = own and all(map(_may_hold_objects, own))
            # Play may need only the length of a table, or none of its entries.
            items = getattr(value, "elts", getattr(value, "keys", [value]))
            is_blank = all(ast.unparse(item) == "None" for item in items if item)
            has_objects = "intrinsic.instance(" in ast.unparse(value)
            is_data = all(isinstance(node, _DATA) for node in ast.walk(value))
            return bool(is_constant and is_data and (is_blank or has_objects))
    return False


def _may_hold_objects(statement: ast.stmt) -> bool:
    """Not so a definition, or a value that is written out. An empty one may be filled later."""
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return False
    try:
        return ast.literal_eval(statement.value) in ([], {})
    except (ValueError, TypeError):
        return True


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
