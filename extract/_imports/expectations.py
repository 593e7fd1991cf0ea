"""What a translation takes the running modules to hold, and whether they do.

This is independent of the compiler's argument from the source: it looks at the live objects.
"""

import ast
import enum
import importlib
import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .._errors import Place, Problem
from .orders import IN_ORDER, with_sets_in_order
from .parser import compiled

_ABSENT = object()
Loader = Callable[[Path], ModuleType]


@dataclass(frozen=True)
class Link:
    """A global that is a name for something else. With no `home` or `outside`, it is unbound."""

    path: Path
    name: str
    line: int | None = None
    # A module of the project, and a name in it unless the module itself is meant.
    home: tuple[Path, str | None] | None = None
    outside: str | None = None


@dataclass(frozen=True)
class Definition:
    """A global, and the statements that give it its translated value."""

    path: Path
    name: str
    line: int
    statements: tuple[ast.stmt, ...]


Expectation = Link | Definition


def unmet(expectations: Iterable[Expectation], load: Loader) -> Iterator[Problem]:
    for one in expectations:
        try:
            fault = _link_fault(one, load) if isinstance(one, Link) else _fault(one, load)
        except Exception as error:
            fault = f"cannot be compared with its translation ({type(error).__name__}: {error})"
        if fault:
            cause = f"once the code is imported, `{one.name}` {fault}"
            hint = "define it once, and let no other code change it"
            yield Problem(cause, Place(one.path, one.line), hint, "rebound")


def _link_fault(link: Link, load: Loader) -> str | None:
    module = load(link.path)
    if link.home is None and link.outside is None:
        # Importing a submodule binds its name, which no source shows.
        live = vars(module).get(link.name, _ABSENT)
        if live is not _ABSENT and not isinstance(live, ModuleType):
            return "is defined, though not by the source"
        builtin = vars(module)["__builtins__"].get(link.name)
        is_replaced = isinstance(builtin, FunctionType) and not builtin.__module__.startswith(
            "extract."
        )
        return "is not the builtin" if is_replaced else None
    if (live := vars(module).get(link.name, _ABSENT)) is _ABSENT:
        return "does not exist"
    if link.home:
        home, name = load(link.home[0]), link.home[1]
        expected = vars(home).get(name, _ABSENT) if name else home
    else:
        expected = _outside(str(link.outside), module)
    return None if live is expected or live == expected else "is not what its import names"


def _outside(dotted: str, importer: ModuleType) -> object:
    first, *rest = dotted.split(".")
    found = importlib.import_module(first)
    if first == "random":
        # A model gets one that makes choices.
        given = vars(importer)["__builtins__"]["__import__"](first)
        found = given if given.__name__ == first else found
    for count, name in enumerate(rest, 1):
        inner = getattr(found, name, None)
        found = inner or importlib.import_module(".".join([first, *rest[:count]]))
    return found


def _fault(definition: Definition, load: Loader) -> str | None:
    module, name = load(definition.path), definition.name
    if (live := vars(module).get(name, _ABSENT)) is _ABSENT:
        return "does not exist"
    # The other globals that these statements read have expectations of their own.
    names = dict(vars(module))
    tree = ast.Module(list(definition.statements), [])
    if IN_ORDER in names["__builtins__"]:
        tree = with_sets_in_order(deepcopy(tree))
    flags = next((v.compiler_flag for v in names.values() if type(v).__name__ == "_Feature"), 0)
    exec(compiled(tree, str(module.__file__), flags), names)
    if isinstance(live, type) and isinstance(definition.statements[-1], ast.ClassDef):
        return _class_fault(live, names[name])
    return None if _same(live, names[name]) else "is not as it is translated"


def _class_fault(live: type, fresh: type) -> str | None:
    for name in sorted({*vars(live), *vars(fresh)}):
        mine, theirs = (vars(one).get(name, _ABSENT) for one in (live, fresh))
        is_written = not name.startswith("_") or any(
            isinstance(value, FunctionType) for value in (mine, theirs)
        )
        if isinstance(live, enum.EnumType) and name in live.__members__:
            mine, theirs = live[name], getattr(fresh, name, _ABSENT)
        if is_written and not _same(mine, theirs):
            return f"has another `{name}` than is translated"
    return None


def _same(one: Any, other: Any, met: set[tuple[int, int]] | None = None) -> bool:
    """`met` has the pairs of instances that have been entered, since those may form a circle."""
    if one is other or (id(one), id(other)) in (met := met or set()):
        return True
    if type(one).__qualname__ != type(other).__qualname__:
        return False
    mine, theirs = _parts(one), _parts(other)
    if mine is None or theirs is None:
        return bool(one == other and isinstance(one, set | frozenset)) or repr(one) == repr(other)
    met.update([(id(one), id(other))] * (type(one).__module__ != "builtins"))
    return len(mine) == len(theirs) and all(map(partial(_same, met=met), mine, theirs))


def _parts(value: Any) -> list[Any] | None:
    match value:
        case enum.Enum():
            return [value.name, value.value]
        case list() | tuple() | deque():
            return list(value)
        case dict():
            return list(value.items())
        case FunctionType():
            return [value.__code__, value.__defaults__, value.__kwdefaults__]
        case CodeType():
            # Bytecode is left out, since it depends on the rest of the module.
            return [value.co_filename, value.co_firstlineno, value.co_names, value.co_consts]
        case property():
            return [value.fget, value.fset]
        case int() if type(value) is int:
            return [hex(value)]
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 0) > 0:
        return [str(value.dtype), value.shape, repr(value.tolist())]
    if is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name, _ABSENT) for field in fields(value)]
    if inner := getattr(value, "__wrapped__", None) or getattr(value, "func", None):
        return [inner]
    if inspect.isdatadescriptor(value):
        return []
    has_attributes = hasattr(value, "__dict__") or hasattr(value, "__slots__")
    is_users = type(value).__module__.partition(".")[0] not in {*sys.stdlib_module_names, "extract"}
    return [object.__getstate__(value)] if has_attributes and is_users else None
