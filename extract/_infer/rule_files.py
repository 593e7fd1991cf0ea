"""A clause as a file of `model/rules/`, as a live rule, and as the compiler judges it."""

import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from .. import _types as t
from .._errors import ExtractError, Problem, trying_to
from .._imports.parser import compiled
from .._proof.source import ModelSource
from .._runner.importer import without_prefix
from .._runner.model import Model, Rule
from .._runner.project import Project
from .._text import printable
from .._vocabulary.actions import OFF_GRID, RESET
from .clauses import Clause, conjunction, negation

_WIDTH: Final = 100
_PARAMETERS: Final = "(w, action, nw, ctx)"
_SAME_LEVEL: Final = 'ctx["level_next"] == ctx["level"]'
_PLAYING: Final = 'ctx["state_next"] == "NOT_FINISHED"'


class RuleWriter:
    """`has_attempts` is False for a system that is never reset, and has no level and no end."""

    def __init__(self, model: Model, names: Mapping[str, Any], *, has_attempts: bool) -> None:
        self._model, self._names, self._has_attempts = model, names, has_attempts

    def scope(self, clause: Clause) -> list[tuple[str, str]]:
        """Each condition, and the reason that is given where it is false."""
        found = []
        if self._has_attempts:
            found.append((_PLAYING, "the game ends"))
            goes_on = (
                _SAME_LEVEL if self._model.action_type else f"action != RESET and {_SAME_LEVEL}"
            )
            if clause.moment == "move":
                found.append((goes_on, "a new attempt begins"))
            elif clause.moment == "start":
                found.append((negation(goes_on), "the attempt goes on"))
        if clause.action_test:
            found.append((clause.action_test, "another action"))
        return found + [(code, negation(code)) for code in clause.when]

    def source(self, clause: Clause) -> str:
        codes = list(dict.fromkeys(one.code for one in clause.then))
        if clause.action_test and any("action" in _names(code) for code in codes):
            # The translation must know the action's class here too.
            codes.insert(0, clause.action_test)
        scope = [
            line
            for code, reason in self.scope(clause)
            for line in (*_statement("if", negation(code), ":"), f"    return {reason!r}")
        ]
        layout = "layout" if clause.moment == "move" else "layout_next"
        functions = [
            _function("scope_", [*scope, "return None"], layout),
            _function("assert_", _statement("return", conjunction(codes)), layout),
        ]
        text = printable(clause.description).replace("\\", "\\\\").replace('"', '\\"')
        lines = textwrap.wrap(f'"""{text}', _WIDTH - 3, break_long_words=False)
        head = ["\n".join(lines) + '"""', *self._imports(_names("\n".join(functions)))]
        head += ['NEEDS = ("nw",)'] if clause.moment != "move" else []
        return "\n\n\n".join(["\n\n".join(head), *functions]) + "\n"

    def _imports(self, used: set[str]) -> Iterator[str]:
        modules = defaultdict[str, list[str]](list)
        for name, value in sorted({**self._names, "RESET": RESET, "OFF_GRID": OFF_GRID}.items()):
            if name in used:
                module = without_prefix(value.__module__)
                modules["extract" if module.startswith("extract.") else module].append(name)
        lines = [f"from {one} import {', '.join(names)}" for one, names in sorted(modules.items())]
        yield from ["\n".join(lines)] if lines else ()

    def rule(self, name: str, clause: Clause) -> Rule:
        """It runs the very text that would be written."""
        path = path_of(self._model, name)
        names: dict[str, Any] = {"__builtins__": self._model.importer.builtins}
        exec(compiled(self.source(clause), path), names)
        needs = names.get("NEEDS", ("w", "nw"))
        return Rule(name, path, clause.description, needs, None, names["scope_"], names["assert_"])


def _names(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def _statement(keyword: str, code: str, end: str = "") -> list[str]:
    node = ast.parse(code, mode="eval").body
    if len(line := f"{keyword} {code}{end}") <= _WIDTH - 4 or not isinstance(node, ast.BoolOp):
        return [line]
    word = "and" if isinstance(node.op, ast.And) else "or"
    first, *others = (conjunction([ast.unparse(one)]) for one in node.values)
    nested = [isinstance(one, ast.BoolOp | ast.IfExp) for one in node.values]
    parts = [
        f"({one})" if is_nested else one
        for one, is_nested in zip([first, *others], nested, strict=True)
    ]
    return [
        f"{keyword} (",
        f"    {parts[0]}",
        *(f"    {word} {one}" for one in parts[1:]),
        f"){end}",
    ]


def _function(name: str, lines: list[str], layout: str) -> str:
    def text(body: Sequence[str]) -> str:
        return "\n    ".join([f"def {name}{_PARAMETERS}:", *map(_with_double_quotes, body)])

    return text([f'layout = ctx["{layout}"]', *lines] if "layout" in _names(text(lines)) else lines)


def _with_double_quotes(line: str) -> str:
    """As formatters have it. Only plain strings are touched."""
    strings = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
    return re.sub(strings, lambda s: s[0] if re.search(r'["\\]', s[0]) else f'"{s[0][1:-1]}"', line)


def path_of(model: Model, name: str) -> Path:
    return model.root / "model" / "rules" / f"{name}.py"


def write_new(path: Path, source: str) -> bool:
    """False if something has that name already."""
    with trying_to("write this file", path, "not-writable"):
        path.parent.mkdir(exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(source)
        except FileExistsError:
            return False
    return True


def refusals(project: Project, sources: Mapping[str, str]) -> tuple[dict[str, str], list[Problem]]:
    """Why the compiler refuses a rule, by its name; or a warning that it refuses the model."""
    with TemporaryDirectory(prefix="extract-infer-") as folder:
        paths = {name: Path(folder).resolve() / f"{name}.py" for name in sources}
        for name, path in paths.items():
            path.write_text(sources[name], "utf-8")
        problems = _problems(project, list(paths.values()))
        if problems and (own := _problems(project, [])):
            cause = f"the compiler refuses the model, so no proposal was translated: {own[0].cause}"
            return {}, [Problem(cause, own[0].place, "`extract check` lists the refusals")]
        found: dict[str, str] = {}
        while problems:
            blamed = {
                p.place.path.stem: p for p in problems if p.place and p.place.path in paths.values()
            }
            # A function of the model's that only a proposal calls is refused in its own file.
            alone = ((name, _problems(project, [path])) for name, path in paths.items())
            blamed = blamed or {name: some[0] for name, some in alone if some}
            found |= {name: problem.cause for name, problem in blamed.items()}
            paths = {name: path for name, path in paths.items() if name not in blamed}
            problems = _problems(project, list(paths.values())) if blamed else ()
        return found, []


def _problems(project: Project, paths: Sequence[Path]) -> Sequence[Problem]:
    try:
        source = ModelSource(project.model.root, shapes=project.shapes)
        parameters = [source.reading, source.action, source.reading, source.context]
        for number, path in enumerate(paths):
            for name, result in (("scope_", t.Optional(t.STR)), ("assert_", t.BOOL)):
                lean = f"proposal{number}.{name}"
                source.compiler.function(path, name, parameters, result=result, name=lean)
        source.translation  # noqa: B018
    except ExtractError as error:
        return error.problems
    return ()
