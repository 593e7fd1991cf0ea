"""Loading and calling the user's functions. All of this runs in the sandbox."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from .._errors import Place, Problem
from .._imports.expectations import Expectation, unmet
from .._imports.parser import compiled
from .._imports.resolver import Resolver
from .._portable import portable, shown
from .._runner.importer import Importer
from .._runner.timer import Overrun, time_limit
from .._types.base import Data, Type
from .fixtures import Call, Outcome, Raised, Returned, Stopped

_loaded: dict[Path, ModuleType] = {}


class NotLoaded(BaseException):
    """A file failed at its top level. That says nothing about its function."""


def outcome_of(error: BaseException) -> Raised | Stopped:
    if isinstance(error, Overrun | NotLoaded):
        return Stopped(str(error))
    if isinstance(error, MemoryError):
        return Stopped("ran out of memory")
    return Raised(shown(error))


@cache
def _importer(folder: Path) -> Importer:
    return Importer(Resolver(folder, (folder,)))


def differences(path: Path, expectations: tuple[Expectation, ...], seconds: float) -> list[Problem]:
    """Where the files, as they are imported, differ from what was translated."""
    importer = _importer(path.parent)
    folder = path.parent.resolve()

    def module(file: Path) -> ModuleType:
        file = path.parent / file.relative_to(folder)
        return _loaded.get(file) or importer.module_at(file)

    with suppress(Overrun), time_limit(seconds):
        return list(unmet((e for e in expectations if e.path.is_relative_to(folder)), module))
    return [Problem("its constants take too long to build", Place(path), code="undecided")]


def new_module(path: Path, name: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["__builtins__"] = _importer(path.parent).builtins
    if name != "__main__":
        _importer(path.parent).adopt(module, path)
    sys.argv = [str(path)]
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    return module


def defined(path: Path, name: str) -> Any:
    """What a file defines under a name. A file may check itself at its end, and exit."""
    if path not in _loaded:
        module = new_module(path, f"_contract_{len(_loaded)}")
        try:
            exec(compiled(path.read_bytes(), path), vars(module))
        except SystemExit:
            pass
        except BaseException as error:
            raise NotLoaded(f"{path.name} {outcome_of(error)} when imported") from None
        _loaded[path] = module
    if not hasattr(_loaded[path], name):
        raise NotLoaded(f"{path.name} does not define `{name}`")
    return getattr(_loaded[path], name)


def load(path: Path, name: str, seconds: float) -> Stopped | None:
    try:
        with time_limit(seconds):
            defined(path, name)
    except (NotLoaded, Overrun) as error:
        return Stopped(str(error))
    return None


def builder(*paths: Path) -> Callable[[Data, Type], Any]:
    """Makes values from data, with the classes of these files and of the modules beside them."""

    def find_class(origin: str, name: str) -> Any:
        path = paths[0].parent / origin
        if path in paths:
            return defined(path, name)
        return getattr(_importer(paths[0].parent).module_at(path), name)

    return lambda data, type_: type_.rebuild(data, find_class)


def call(
    path: Path, name: str, given: Call, types: tuple[Type, ...] | None, seconds: float
) -> tuple[Call, Outcome]:
    """The call as it was made, and its outcome. With `types`, its arguments are data."""
    made = given
    try:
        with time_limit(seconds):
            function = defined(path, name)
            if types is not None:
                values = map(builder(path), given.arguments, types)
                given = Call(tuple(values), given.keywords)
            made = Call(tuple(map(portable, given.arguments)), given.keywords)
            result = function(*given.positional, **given.named)
            is_listed = types is not None and isinstance(result, Iterator)
            return made, Returned(portable(list(result) if is_listed else result))
    except BaseException as error:
        return made, outcome_of(error)
