"""Finding a contract's files, and reading `contract.json`."""

import ast
import json
import keyword
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import jsonschema

from .._errors import ExtractError, Place, Problem, refused
from .._imports.parser import parsed
from .fixtures import Call, Fixture

CONTRACT_FILE = "contract.json"
LAWS_FILE = "laws.py"
SCRIPT_FUNCTION = "solve"
_EXAMPLE = '{"function": "solve", "fixtures": [{"args": [1, 2], "expected": 3}]}'
_MOST_PROBLEMS = 10
_DEEPEST = 50


@dataclass(frozen=True)
class Contract:
    """`fixtures` is None for a script, whose own calls of `check` are its fixtures."""

    function: str
    implementations: tuple[Path, ...]
    fixtures: tuple[Fixture, ...] | None = None
    laws: Path | None = None
    warnings: tuple[str, ...] = ()


def _error(cause: str, place: Place, hint: str | None = None) -> ExtractError:
    return refused(cause, place, hint, "bad-contract")


def open_contract(path: Path) -> Contract:
    """From a folder, its JSON file, one of its implementations, or a self-checking script."""
    path = path.absolute()
    if path.is_dir():
        if not (path / CONTRACT_FILE).exists():
            hint = f"write one, such as {_EXAMPLE}, or name a self-checking script"
            raise _error(f"this folder has no {CONTRACT_FILE}", Place(path), hint)
        return _read(path / CONTRACT_FILE)
    if not path.exists():
        raise _error("there is no such file or folder", Place(path))
    if path.suffix.lower() == ".json":
        return _read(path)
    if (path.parent / CONTRACT_FILE).exists() and not _calls_check(parsed(path)):
        return _read(path.parent / CONTRACT_FILE, None if path.name == LAWS_FILE else path)
    return Contract(SCRIPT_FUNCTION, (path,))


def _calls_check(tree: ast.Module) -> bool:
    """Whether `check` is called outside every function, as only a script does."""
    statements = (s for s in tree.body if not isinstance(s, ast.FunctionDef | ast.ClassDef))
    calls = (node for s in statements for node in ast.walk(s) if isinstance(node, ast.Call))
    return any(getattr(call.func, "id", None) == "check" for call in calls)


def _read(path: Path, only: Path | None = None) -> Contract:
    schema = json.loads((files("extract") / "_schemas/contract.schema.json").read_text("utf-8"))
    document = _document(path)
    errors = list(jsonschema.Draft202012Validator(schema).iter_errors(document))
    if errors:
        raise ExtractError(*(_schema_problem(path, error) for error in errors[:_MOST_PROBLEMS]))
    entries = document["fixtures"]
    for name in [document["function"], *(k for e in entries for k in e.get("kwargs", ()))]:
        if not name.isidentifier() or keyword.iskeyword(name):
            raise _error(f"{name!r} is not a name in Python", Place(path))
    found = (p for p in sorted(path.parent.glob("[!_.]*.py")) if p.name != LAWS_FILE)
    implementations = (only,) if only else tuple(p for p in found if not p.is_dir())
    if not implementations:
        hint = f"add a .py file that defines `{document['function']}`"
        raise _error("this contract has no implementation", Place(path.parent), hint)
    laws = path.parent / LAWS_FILE
    known = schema["properties"]
    warnings = (
        *_unknown_keys([document], known, path.name),
        *_unknown_keys(entries, known["fixtures"]["items"]["properties"], "a fixture"),
    )
    fixtures = tuple(map(_fixture, entries))
    return Contract(
        document["function"], implementations, fixtures, laws if laws.exists() else None, warnings
    )


def _fixture(entry: dict[str, Any]) -> Fixture:
    named = entry.get("kwargs", {})
    call = Call((*entry["args"], *named.values()), tuple(named))
    return Fixture(entry.get("label"), call, entry["expected"])


def _unknown_keys(objects: list[dict[str, Any]], known: Iterable[str], where: str) -> Iterator[str]:
    for key in sorted({key for one in objects for key in one} - set(known)):
        yield f"the key {key!r} in {where} has no meaning here, and is ignored"


def _document(path: Path) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise _error(f"the key {key!r} is repeated in one object", Place(path), "keep one")
        return dict(pairs)

    try:
        document = json.loads(path.read_bytes(), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1].rstrip()
        place = Place(path, error.lineno, error.colno, source=line if len(line) < 200 else None)
        hint = "JSON has double quotes, true, false and null, and no comments or trailing commas"
        raise _error(f"invalid JSON: {error.msg}", place, hint) from None
    except UnicodeDecodeError as error:
        raise _error(f"this is not UTF-8: {error}", Place(path), "save it as UTF-8") from None
    except (OSError, ValueError, RecursionError) as error:
        raise _error(f"cannot read this file: {error}", Place(path)) from None
    level = [document]
    for _ in range(_DEEPEST):
        inner = (part.values() if isinstance(part, dict) else part for part in level)
        level = [item for part in inner if isinstance(part, Iterable) for item in part]
        level = [item for item in level if isinstance(item, list | dict)]
    if level:
        raise _error(f"values are nested more than {_DEEPEST} deep", Place(path))
    return document


def _schema_problem(path: Path, error: jsonschema.ValidationError) -> Problem:
    steps = list(error.absolute_path)
    if steps[:1] == ["fixtures"] and len(steps) > 1:
        steps[:2] = [f"fixture {int(steps[1]) + 1}"]
    cause = error.message
    if error.validator == "minItems":
        cause = "there are none, so there is nothing to prove"
    elif error.validator == "type":
        cause = f"expected a JSON {error.validator_value}, found {json.dumps(error.instance):.60}"
    where = "".join(f"{step}: " for step in steps)
    return Problem(where + cause, Place(path), f"a contract reads {_EXAMPLE}", "bad-contract")
