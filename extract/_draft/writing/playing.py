"""A draft's `start`, `step` and `observe`."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import combinations, groupby

from ..._vocabulary.actions import Key
from ..learning.dynamics import Dynamics, fields_in
from ..learning.questions import start_of
from ..learning.table import Branch, Choice, Edit, Test, Variable, condition
from ..program import WIDTH, Program, bracketed, function, names_in
from ..seeing.scenes import Scene
from ..spelling import listing, spoken
from .drawing import front_to_back, seen_place
from .world import visible_fields

_PARAMETERS = {"layout": "Layout", "w": "World", "nw": "World", "action": "Move"}
_EQUALS = re.compile(r"(.+) == ([\w.]+)")
_CALL = re.compile(r"(.*?\w\()(.*)\)")


def _arguments(text: str) -> list[str] | None:
    found, depth = [""], 0
    for letter in text:
        depth += (letter in "([{") - (letter in ")]}")
        if depth < 0:
            return None
        if letter == "," and not depth:
            found.append("")
        else:
            found[-1] += letter
    return [one.strip() for one in found]


def wrapped(line: str, indent: int) -> str:
    """A statement that ends in a call, with an argument to a line if it is too long for one."""
    call = _CALL.fullmatch(line) if indent + len(line) > WIDTH else None
    if call and (arguments := _arguments(call[2])):
        return bracketed(call[1], arguments, ")", indent)
    return line


def _term(tests: Sequence[Test]) -> str:
    """One alternative of an `or`."""
    if len(tests) == 1:
        return condition(tests)
    if len(condition(tests)) + 13 <= WIDTH:
        return f"({condition(tests)})"
    return "(\n        " + "\n        and ".join(test.source for test in tests) + "\n    )"


def guarded(any_of: Sequence[Sequence[Test]], statement: str) -> str:
    """An `if` statement, for the body of a function."""
    singles = [_EQUALS.fullmatch(tests[0].source) for tests in any_of if len(tests) == 1]
    subjects = {one[1] if one else None for one in singles}
    if len(singles) == len(any_of) > 1 and len(subjects) == 1 and None not in subjects:
        parts, word = [f"{subjects.pop()} in ({', '.join(one[2] for one in singles if one)})"], ""
    elif len(any_of) == 1:
        parts, word = [test.source for test in any_of[0]], "and"
    else:
        parts = [_term(tests) for tests in any_of]
        word = "or"
    line = f"if {f' {word} '.join(parts)}:"
    if len(line) + 4 > WIDTH or "\n" in line:
        line = "if (\n    " + f"\n    {word} ".join(parts) + "\n):"
    return f"{line}\n" + textwrap.indent(wrapped(statement, 8), "    ")


def with_shorthands(lines: Iterable[str], shorthands: dict[str, str]) -> list[str]:
    body = list(lines)
    used = names_in(function("f()", "", body))
    return [f"{name} = {source}" for name, source in shorthands.items() if name in used] + body


def when(tests: Sequence[Test]) -> str:
    return listing(test.words for test in tests)


def _grouped(choice: Choice) -> list[list[Branch]]:
    return [list(group) for _, group in groupby(choice.branches[:-1], lambda one: one.effect)]


def _sentences(change: Choice | tuple[Edit, ...], subject: str) -> list[str]:
    if not isinstance(change, Choice):
        return [
            f"If {when(edit.tests)}, a move {edit.effect.words}."
            if edit.tests
            else f"A move {edit.effect.words}."
            for edit in change
        ] or ["The board changes, in a way that is not explained."]
    lines = [
        f"If {', or '.join(when(one.tests) for one in group)}, {subject} {group[0].effect.words}."
        for group in _grouped(change)
    ]
    last = change.branches[-1].effect.words
    return [*lines, f"Otherwise it {last}." if lines else f"{subject.capitalize()} {last}."]


def _edit(edit: Edit) -> list[str]:
    """Cells that take long to describe get a line of their own."""
    statements, indent = [f"board = {edit.effect.source}"], 8 if edit.tests else 4
    if edit.site and len(statements[0]) + indent > WIDTH and len(cells := edit.site.source) > 30:
        statements = [_cells(cells, indent), statements[0].replace(cells, "cells", 1)]
    lines = [wrapped(one, indent) for one in statements]
    return [guarded([edit.tests], "\n".join(lines))] if edit.tests else lines


def _cells(source: str, indent: int) -> str:
    if len(line := f"cells = {source}") + indent <= WIDTH or not source.startswith("["):
        return line
    if not source.startswith("[at for"):
        return bracketed("cells = [", _arguments(source[1:-1]) or [], "]", indent)
    return "cells = [\n    " + re.sub(" (for|if|and) ", r"\n    \1 ", source[1:-1]) + "\n]"


def _body(change: Choice | tuple[Edit, ...]) -> list[str]:
    if not isinstance(change, Choice):
        lines = [line for edit in change for line in _edit(edit)]
        return ["board = w.board", *lines, "return board"]
    lines = [
        guarded([one.tests for one in group], f"return {group[0].effect.source}")
        for group in _grouped(change)
    ]
    return [*lines, wrapped(f"return {change.branches[-1].effect.source}", 4)]


def _define(
    program: Program, dynamics: Dynamics, name: str, change: Choice | tuple[Edit, ...], kind: str
) -> str:
    """Define a function with the parameters that it needs, and give the call of it."""
    body = with_shorthands(_body(change), dynamics.shorthands)
    used = names_in(function("f()", "", body))
    parameters = [one for one in _PARAMETERS if one in used]
    typed = [f"{one}: {_PARAMETERS[one]}" for one in parameters]
    header = bracketed(f"{name}(", typed, f") -> {kind}", 5)
    subject = "the level" if name == "ending" else spoken(name.removeprefix("next_"))
    subject = f"the count of {subject[4:]}" if kind == "int" and name[-1] == "s" else subject
    subject = "the count" if name.startswith(("next_times_", "next_since_")) else subject
    subject = "the flag" if name.startswith("next_armed_") else subject
    program.define("playing", function(header, "\n".join(_sentences(change, subject)), body))
    return f"{name}({', '.join(parameters)})"


def _is_plain(variable: Variable) -> bool:
    change = variable.change
    return isinstance(change, Choice) and len(change.branches) == 1 and bool(variable.start)


def _after_reset(variable: Variable, call: str, shorthands: Iterable[str]) -> str:
    """As after a move that does nothing. `call` gives its next value."""
    assert isinstance(variable.change, Choice)
    if not variable.start and "action" not in names_in(call):
        return call
    old, effects = f"w.{variable.name}", [one.effect.source for one in variable.change.branches]
    idle = [one for one in effects if names_in(one).isdisjoint(["action", *shorthands])]
    own = [one for one in idle if fields_in([one]) == {variable.name}]
    return own[-1] if own else old


def define_playing(scene: Scene, dynamics: Dynamics, program: Program, reading: str) -> None:
    visible = visible_fields(scene)
    hidden = [one for one in dynamics.variables if one.start]
    starts = {one.name: f"layout.first.{one.name}" for one in visible}
    starts |= {mover.name: start_of(mover) for mover in scene.movers}
    starts |= {one.name: str(one.start) for one in hidden}
    lines = [bracketed("return World(", (f"{k}={v}" for k, v in starts.items()), ")", 4)]
    body = ["return layout.first"] if reading == "World" else lines
    program.define("playing", function("start(layout: Layout) -> World", "", body))
    kinds = {one.name: one.kind for one in visible} | {one.name: one.kind for one in hidden}
    lines, anew = ["nw = w"], ["nw = start(layout)"]
    for one in dynamics.variables:
        if _is_plain(one):
            call = one.sources[0]
        else:
            call = _define(program, dynamics, f"next_{one.name}", one.change, kinds[one.name])
        if one.name in dynamics.lasting:
            kept = _after_reset(one, call, dynamics.shorthands)
            anew.append(wrapped(f"nw = replace(nw, {one.name}={kept})", 4))
        if len(f"        {one.name}={call},") > WIDTH:
            lines.append(wrapped(f"{one.name} = {call}", 4))
            call = one.name
        lines.append(wrapped(f"nw = replace(nw, {one.name}={call})", 4))
    if len(dynamics.ending.branches) > 1 or dynamics.ending.branches[0].effect.source != "None":
        call = _define(program, dynamics, "ending", dynamics.ending, "Outcome | None")
        lines += [f"outcome = {call}", "return nw if outcome is None else outcome"]
    else:
        lines.append("return nw")
    header = "step(layout: Layout, w: World, action: Move) -> World | Outcome"
    about = "Each thing changes in turn. `nw` has the new values of those that came before it."
    program.define("playing", function(header, about, lines))
    if dynamics.lasting:
        header, about = "restart(layout: Layout, w: World) -> World", "What outlasts a RESET."
        program.define("playing", function(header, about, [*anew, "return nw"]))
    places = {mover.name: seen_place(scene, mover) for mover in scene.movers}
    for front, back in combinations(front_to_back(scene), 2):
        if back.overlaid and back.is_one_cell and front.is_one_cell:
            places[back.name] = f"unless_under({places[back.name]}, w.{front.name})"
    values = [f"{one.name}={places.get(one.name, f'w.{one.name}')}" for one in visible]
    body = [bracketed("return View(", values, ")", 4)]
    if reading == "View":
        program.define("playing", function("observe(layout: Layout, w: World) -> View", "", body))


def define_actions(dynamics: Dynamics, scene: Scene, program: Program) -> None:
    """Only for a game in which clicks do nothing: otherwise any pixel may matter."""
    footage = scene.footage
    used = {
        turn.action
        for turn in footage.turns
        if turn.outcome or footage.screens[turn.before] != footage.screens[turn.before + 1]
    }
    sources = ", ".join(
        [dynamics.ending.source, *(s for v in dynamics.variables for s in v.sources)]
    )
    keys = [f"Key.{key.name}" for key in Key if key in used]
    if keys and not names_in(f"({sources},)") & {"clicked", "Click"}:
        about = "The keys that were seen to do something, for `extract solve`, `fuzz` and `record`."
        header = "actions(layout: Layout, w: World) -> list[Move]"
        program.define("playing", function(header, about, [bracketed("return [", keys, "]", 4)]))


def account(dynamics: Dynamics) -> list[str]:
    """How the game plays, in short."""
    changes = [(one.change, spoken(one.name)) for one in dynamics.variables if not one.start]
    told = [_sentences(change, name) for change, name in [*changes, (dynamics.ending, "the level")]]
    return [" ".join(lines) for lines in told if len(lines) <= 3]
