"""Finding a contract's files, and reading `contract.json`."""

import ast
import json
import keyword
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from .._errors import ExtractError, Place, Problem, refused
from .._imports.parser import parsed
from .fixtures import Call, Fixture

CONTRACT_FILE = "contract.json"
LAWS_FILE = "laws.py"
SCRIPT_FUNCTION = "solve"
_EXAMPLE = '{"function": "solve", "fixtures": [{"args": [1, 2], "expected": 3}]}'
_MOST_PROBLEMS = 10
_DEEPEST = 50


class WrittenFixture(msgspec.Struct):
    args: list[Any]
    # Compared by Python's ==. An array also equals a tuple.
    expected: Any
    kwargs: dict[str, Any] = {}
    label: str | None = None


class WrittenContract(msgspec.Struct, rename={"schema": "$schema"}):
    """The fixtures of a function. Other keys are ignored, with a warning."""

    # The name that each implementation defines.
    function: str
    fixtures: Annotated[list[WrittenFixture], msgspec.Meta(min_length=1)]
    version: Literal[1] = 1
    description: str = ""
    # Where the fixtures come from.
    source: str = ""
    schema: str = ""


@dataclass(frozen=True)
class Contract:
    """`fixtures` is None for a script, whose own calls of `check` are its fixtures."""

    function: str
    implementations: tuple[Path, ...]
    fixtures: tuple[Fixture, ...] | None = None
    laws: Path | None = None
    warnings: tuple[str, ...] = ()


_error = partial(refused, code="bad-contract")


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
    document = _document(path)
    written = _validated(path, document)
    for name in [written.function, *(key for entry in written.fixtures for key in entry.kwargs)]:
        if not name.isidentifier() or keyword.iskeyword(name):
            raise _error(f"{name!r} is not a name in Python", Place(path))
    found = (p for p in sorted(path.parent.glob("[!_.]*.py")) if p.name != LAWS_FILE)
    implementations = (only,) if only else tuple(p for p in found if not p.is_dir())
    if not implementations:
        hint = f"add a .py file that defines `{written.function}`"
        raise _error("this contract has no implementation", Place(path.parent), hint)
    laws = path.parent / LAWS_FILE
    warnings = (
        *_unknown_keys([document], WrittenContract, path.name),
        *_unknown_keys(document["fixtures"], WrittenFixture, "a fixture"),
    )
    fixtures = tuple(map(_fixture, written.fixtures))
    return Contract(
        written.function, implementations, fixtures, laws if laws.exists() else None, warnings
    )


def _fixture(entry: WrittenFixture) -> Fixture:
    call = Call((*entry.args, *entry.kwargs.values()), tuple(entry.kwargs))
    return Fixture(entry.label, call, entry.expected)


def _unknown_keys(objects: list[Any], kind: type[msgspec.Struct], where: str) -> Iterator[str]:
    for key in sorted({key for one in objects for key in one} - {*kind.__struct_encode_fields__}):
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


def _validated(path: Path, document: Any) -> WrittenContract:
    """Each fixture is tried by itself, so that one run names all that are wrong."""
    entries = document.get("fixtures") if isinstance(document, dict) else None
    causes = ["fixtures: there are none, so there is nothing to prove"] * (entries == [])
    for number, entry in enumerate(entries if isinstance(entries, list) else (), 1):
        try:
            msgspec.convert(entry, WrittenFixture)
        except msgspec.ValidationError as error:
            causes.append(f"fixture {number}: {error}")
    try:
        return msgspec.convert(document, WrittenContract)
    except msgspec.ValidationError as error:
        hint, causes = f"a contract reads {_EXAMPLE}", causes[:_MOST_PROBLEMS] or [str(error)]
        problems = (Problem(cause, Place(path), hint, "bad-contract") for cause in causes)
        raise ExtractError(*problems) from None
