"""A growing set of Python definitions, which can be run at once, and later written as files."""

import ast
import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from .._screens.pictures import Screen
from .._vocabulary import actions, outcomes
from .library import editing, looking, mechanics
from .library.mechanics import Place

WIDTH = 100
_LIBRARY = {"mechanics": mechanics, "editing": editing, "looking": looking}
_SLOW = (
    *("cells_in", "count", "drift", "find", "overlap", "repaint_all", "restore"),
    *("spread", "stands_on"),
)
# In groups, as they are written.
_FOREIGN = (
    {
        "collections.abc": ("Callable", "Sequence"),
        "dataclasses": ("dataclass", "replace"),
        "typing": ("Any", "NamedTuple"),
    },
    {"numpy": ("np",), "numpy.typing": ("NDArray",)},
    {
        "extract": (
            *("LOST", "OFF_GRID", "RESET", "WON", "Action", "Click", "Key", "Move", "Outcome"),
            *("Screen", "Sprite", "Unreadable", "components", "to_numpy"),
        )
    },
)


@dataclass(frozen=True)
class _Definition:
    module: str
    text: str
    uses: frozenset[str]


def names_in(source: str) -> frozenset[str]:
    """The names that this code takes from outside."""
    free: set[str] = set()
    for statement in ast.parse(source).body:
        nodes = list(ast.walk(statement))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
        if isinstance(statement, ast.FunctionDef):
            bound |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        free |= {name.id for name in names if isinstance(name.ctx, ast.Load)} - bound
    return frozenset(free)


def _definitions(module: str, source: str) -> Iterator[tuple[str, _Definition]]:
    lines, end = source.splitlines(), 0
    for node in ast.parse(source).body:
        # The lines since the last statement, so that comments and decorators come along.
        text, end = "\n".join(lines[end : node.end_lineno]).strip("\n"), node.end_lineno or 0
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                yield name, _Definition(module, text, names_in(text))


@cache
def _library() -> dict[str, _Definition]:
    sources = ((name, inspect.getsource(module)) for name, module in _LIBRARY.items())
    return dict(pair for name, source in sources for pair in _definitions(name, source))


def bracketed(opening: str, items: Iterable[str], closing: str, indent: int = 0) -> str:
    """Items between brackets: on one line if they fit, and otherwise on one each."""
    listed = list(items)
    comma = "," * (len(listed) == 1 and opening.rpartition(" ")[2].rpartition("=")[2] == "(")
    line = f"{opening}{', '.join(listed)}{comma}{closing}"
    if indent + len(line) <= WIDTH and "\n" not in line:
        return line
    body = "".join(textwrap.indent(item, "    ") + ",\n" for item in listed)
    return f"{opening}\n{body}{closing}"


def docstring(text: str, indent: int = 0) -> str:
    """Each line of the text is wrapped by itself."""
    width = WIDTH - indent - 3
    lines = [
        part
        for line in text.splitlines()
        for part in textwrap.wrap(line, width, subsequent_indent="  " * line.startswith("- "))
        or [""]
    ]
    if len(lines) == 1 and len(lines[0]) + 3 <= width:
        return f'"""{lines[0]}"""'
    return '"""' + "\n".join(lines) + '\n"""'


def function(header: str, about: str, body: Iterable[str]) -> str:
    lines = [docstring(about, 4)] * bool(about) + list(body)
    return f"def {header}:\n" + textwrap.indent("\n".join(lines), "    ")


def _area_at(
    known: dict[Screen, dict[Place, list[Place]]], board: Screen, at: Place
) -> list[Place]:
    """One search serves for all the cells of an area."""
    if at not in (own := known.setdefault(board, {})):
        area = editing.area_at(board, at)
        own |= dict.fromkeys([at, *area], area)
    return own[at]


class Program:
    def __init__(self) -> None:
        self._definitions = dict(_library())
        self.names: dict[str, Any] = {"dataclass": dataclass, "replace": replace}
        for module in (actions, outcomes, *_LIBRARY.values()):
            self.names |= {k: v for k, v in vars(module).items() if not k.startswith("_")}
        # The search asks these about the same few boards again and again.
        self.names |= {name: cache(self.names[name]) for name in _SLOW}
        self.names["area_at"] = partial(_area_at, {})

    def define(self, module: str, source: str) -> None:
        """The source is ours alone: only numbers and pictures of the record get into it."""
        for name, definition in _definitions(module, source):
            self._definitions.pop(name, None)
            self._definitions[name] = definition
        exec(source, self.names)

    def modules(self, roots: Iterable[str], abouts: Mapping[str, str]) -> dict[str, str]:
        """The text of each module, with just what these names need."""
        needed, waiting = set[str](), list(roots)
        while waiting:
            if (name := waiting.pop()) in self._definitions and name not in needed:
                needed.add(name)
                waiting += self._definitions[name].uses
        texts = defaultdict[str, list[str]](list)
        for name, definition in self._definitions.items():
            if name in needed:
                texts[definition.module].append(definition.text)
        abouts = {name: module.__doc__ or "" for name, module in _LIBRARY.items()} | dict(abouts)
        return {name: self.module(abouts[name], parts, name) for name, parts in texts.items()}

    def module(self, about: str, parts: list[str], name: str = "", dots: str = ".") -> str:
        """A file of these definitions, with the imports that they need."""
        used = names_in("\n".join(parts))
        ours = defaultdict[str, list[str]](list)
        for one in used & self._definitions.keys():
            if (home := self._definitions[one].module) != name:
                ours[dots + home].append(one)
        groups = [
            "\n".join(
                _import(home, used.intersection(names))
                for home, names in sorted(group.items())
                if used.intersection(names)
            )
            for group in (*_FOREIGN, ours)
        ]
        text = "\n\n".join([docstring(about), *filter(None, groups)])
        for before, part in zip(["\n", *parts], parts, strict=False):
            is_block = any(one.startswith(("def ", "class ", "@")) for one in (before, part))
            text += "\n" * (3 if is_block else 2 if "\n" in before + part else 1) + part
        return text + "\n"


def _import(home: str, names: Iterable[str]) -> str:
    if home == "numpy":
        return "import numpy as np"
    ordered = sorted(names, key=lambda name: (not name.isupper(), name))
    line = f"from {home} import {', '.join(ordered)}"
    if len(line) <= WIDTH:
        return line
    return f"from {home} import (\n" + "".join(f"    {name},\n" for name in ordered) + ")"
