"""A first model of a log: its types, and rules that the whole record bears out."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill
from typing import Any, Final

from .._errors import refused
from .._recordings.cells import Cell
from .._recordings.episodes import UNNAMED, Logged, Record
from .logs_types import Types

_ABOUT: Final = '''"""A system, as its log shows it.

The types and the rules say what was logged, and no more. Next, write `start(layout)` and
`step(layout, w, action)`, so that every run is replayed. If a line leaves out fields that the
system still has, set `PARTIAL_LOG = True` with them.
"""'''
_README: Final = """# A model of a logged system

`model/__init__.py` has the types of the log in `recordings/`, and `model/rules/` what held on every
step of it. Where a collection was always empty, or a field always null, `int` is a guess.

| Command | Does |
|---|---|
| `extract check` | Checks the model against the log, in Python |
| `extract infer` | Proposes more rules |
| `extract prove` | Has Lean's kernel prove that the model fits |
"""
_RULE: Final = '''"""{about}"""
{imports}

def scope_(w, action, nw, ctx):
    return {scope}


def assert_(w, action, nw, ctx):
    return {holds}
'''


@dataclass(frozen=True)
class _Step:
    before: dict[str, Any]
    # The action's class, where each kind of action has one.
    kind: str | None
    after: dict[str, Any]


def files_for_log(record: Record) -> dict[str, str]:
    """Each file's text, by its path in the project."""
    if screen := next((f for f in record.frames if f.shown and type(f.shown) is not Logged), None):
        cause = "this is a screen, but other recordings here are logs"
        raise refused(cause, screen.place, "give --from the logs or the screens alone")
    types = Types()
    if layouts := [_written(f.logged_layout) for f in record.frames if f.logged_layout]:
        _define_layout(types, layouts)
    states = [_written(f.shown) for f in record.frames if isinstance(f.shown, Logged)]
    types.record("World", states, "The state after a step.")
    moves = [t for t in record.transitions if isinstance(t.after.action, Logged)]
    named = {t: t.after.action for t in moves if t.after.action != UNNAMED}
    kinds: list[str | None] = []
    if named:
        kinds = types.actions([_written(action) for action in named.values()])
    else:
        types.record("Action", [], "The log names no actions: put the system's own here.")
    kind_of = dict(zip(named, kinds, strict=True))
    steps = [
        _Step(t.before.shown.value, kind_of.get(t), t.after.shown.value)
        for t in moves
        if isinstance(t.before.shown, Logged) and isinstance(t.after.shown, Logged)
    ]
    rules = _rules(types.fields["World"], steps)
    files = {f"model/rules/{name}.py": text for name, text in rules}
    return {"README.md": _README, "model/__init__.py": _module(types, record), **files}


def _written(logged: Any) -> Any:
    return logged.value if logged.itf is None else json.loads(logged.itf)


def _define_layout(types: Types, layouts: list[Any]) -> None:
    objects = [one for one in layouts if isinstance(one, dict)]
    if len(objects) == len(layouts):
        types.record("Layout", objects, "What is fixed in a run.")


def _module(types: Types, record: Record) -> str:
    imports = ["from dataclasses import dataclass"]
    imports += ["from enum import Enum"] * any("(Enum):" in one for one in types.definitions)
    games = sorted({e.game for one in record.recordings for e in one.episodes if e.game})
    settings = [f"GAME = {games[0]!r}"] if games else []
    if record.fields:
        pairs = "".join(
            f"    {_quoted(k)}: {_quoted(path)},\n" for k, path in record.fields.items()
        )
        settings.append(f"LOG_FIELDS = {{\n{pairs}}}")
    heading = "\n\n".join([_ABOUT, "\n".join(imports), *settings])
    return "\n\n\n".join([heading, *types.definitions]) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text) if text.isascii() else repr(text)


def _rules(fields: dict[str, str], steps: list[_Step]) -> Iterator[tuple[str, str]]:
    """Each one's name and text."""
    has_some, names = False, set[str]()
    for position, (key, field) in enumerate(fields.items()):
        # A rule's name is a file's, on systems that ignore case too.
        name = field.strip("_").lower()
        name = name if name.isascii() and name not in names else f"field_{position}"
        names.add(name)
        for rule in (_left_alone(name, key, field, steps), _one_way(name, key, field, steps)):
            has_some |= rule is not None
            yield from [rule] if rule else []
    if not has_some and (rule := _any_rule(fields, steps)):
        yield rule


def _rule(about: str, holds: str, classes: list[str] | None = None, scope: str = "None") -> str:
    names = ", ".join(classes or ())
    if len(names) > 80:
        names = "(\n" + "".join(f"    {name},\n" for name in classes or ()) + ")"
    imports = f"\nfrom .. import {names}\n" if names else ""
    return _RULE.format(about=fill(about, 94), imports=imports, scope=scope, holds=holds)


def _left_alone(name: str, key: str, field: str, steps: list[_Step]) -> tuple[str, str] | None:
    changes = defaultdict[str | None, bool](bool)
    for step in steps:
        changes[step.kind] |= step.before.get(key) != step.after.get(key)
    holds = f"nw.{field} == w.{field}"
    if changes and not any(changes.values()):
        return f"{name}_never_changes", _rule(f"No step changes `{field}`.", holds)
    if None in changes or all(changes.values()):
        return None
    movers = sorted(str(kind) for kind, has_changed in changes.items() if has_changed)
    scope = f'"it may change {field}" if isinstance(action, {" | ".join(movers)}) else None'
    about = f"Only {' or '.join(movers)} changes `{field}`."
    return f"{name}_is_left_alone", _rule(about, holds, movers, scope)


def _whole(value: Any) -> int | None:
    if type(value) is Cell and str(value.spelled()) == value:
        value = value.spelled()
    return value if type(value) is int else None


def _numbers(key: str, steps: list[_Step]) -> list[tuple[int, int]]:
    """Before and after each step; none unless all are whole numbers."""
    pairs = [(_whole(step.before.get(key)), _whole(step.after.get(key))) for step in steps]
    found = [(old, new) for old, new in pairs if old is not None and new is not None]
    return found if len(found) == len(pairs) else []


def _one_way(name: str, key: str, field: str, steps: list[_Step]) -> tuple[str, str] | None:
    ways = {new > old for old, new in _numbers(key, steps) if new != old}
    if len(ways) != 1:
        return None
    verb, sign = ("falls", ">=") if ways.pop() else ("rises", "<=")
    return f"{name}_never_{verb}", _rule(f"`{field}` never {verb}.", f"nw.{field} {sign} w.{field}")


def _is_absent(state: dict[str, object], key: str) -> bool:
    return state.get(key, "") == ""


def _any_rule(fields: dict[str, str], steps: list[_Step]) -> tuple[str, str] | None:
    """A model with no `step` needs a rule."""
    for key, field in fields.items():
        if numbers := _numbers(key, steps):
            most = max(abs(new - old) for old, new in numbers)
            about = f"No step changes `{field}` by more than {most}."
            return "steps_are_small", _rule(about, f"abs(nw.{field} - w.{field}) <= {most}")
    if steps and all(step.before != step.after for step in steps):
        return "every_step_changes_something", _rule(
            "No step leaves the state as it is.", "nw != w"
        )
    for key, field in fields.items():
        logged = [_whole(step.after[key]) for step in steps if not _is_absent(step.after, key)]
        if (wholes := [one for one in logged if one is not None]) and wholes == logged:
            about = f"Where `{field}` is logged, it is at least {min(wholes)}."
            scope = f'"it is not logged" if nw.{field} is None else None'
            return "has_a_floor", _rule(about, f"nw.{field} >= {min(wholes)}", scope=scope)
    return None
