"""Rules that a draft's mechanics suggest. Whether they hold is for a check to say."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..._vocabulary.actions import Click, Key
from ..learning.dynamics import Dynamics, fields_in
from ..learning.table import Choice, Test, flag
from ..library.mechanics import Bar
from ..program import Program, function, names_in
from ..seeing.scenes import Scene
from ..spelling import fresh, listing, slug, spoken
from .playing import guarded, when, with_shorthands, wrapped

_PARAMETERS = "(w, action, nw, ctx)"
_SCOPES = '''def no_move(action, ctx):
    """None for a move after which the level goes on; otherwise what happened instead."""
    if action == RESET:
        return "a reset"
    if ctx["level_next"] != ctx["level"]:
        return "the level was won"
    return None if ctx["state_next"] == "NOT_FINISHED" else "the game ended"'''
_MOVE = ["if (reason := no_move(action, ctx)) is not None:\n    return reason"]


@dataclass(frozen=True)
class Rule:
    name: str
    about: str
    scope: list[str]
    holds: str
    # The field that it speaks of. A weak rule is kept only where no other speaks of that.
    subject: str = ""
    is_weak: bool = False


def _short(words: str) -> str:
    return textwrap.shorten(words, 80, placeholder=" …")


def _unless(tests: Sequence[Test]) -> list[str]:
    return [guarded([[~test]], f'return "{_short((~test).words)}"') for test in tests]


def _seen(scene: Scene, sources: list[str]) -> list[str]:
    """A covered piece is read as NOWHERE."""
    return [
        guarded([[flag(f"NOWHERE in (w.{name}, nw.{name})", "", 0)]], f'return "{words}"')
        for mover in scene.movers
        if mover.may_vanish and (name := mover.name) in fields_in(sources)
        if (words := f"{spoken(name)} is covered")
    ]


def _of_choice(scene: Scene, name: str, choice: Choice, dynamics: Dynamics) -> Iterator[Rule]:
    hidden, rivals = {one.name for one in dynamics.variables if one.start}, dynamics.rivals
    for number, branch in enumerate(choice.branches):
        earlier = [one.tests for one in choice.branches[:number] if (one, branch) in rivals]
        sources = [test.source for tests in (*earlier, branch.tests) for test in tests]
        sources += [branch.effect.source, f"w.{name}"]
        if fields_in(sources, dynamics.shorthands) & hidden or branch.effect.source == "ABSENT":
            continue
        scope = [guarded([tests], f'return "{_short(when(tests))}"') for tests in earlier]
        scope = [*_MOVE, *_seen(scene, sources), *scope, *_unless(branch.tests)]
        told = f"{spoken(name)} {branch.effect.words}"
        about = f"If {when(branch.tests)}, {told}" if branch.tests else told.capitalize()
        if unless := [when(tests) for tests in earlier if "ABSENT" not in tests[0].source]:
            about += f", unless {listing(unless, 'or')}"
        holds = f"nw.{name} == {branch.effect.source}"
        yield Rule(f"{name}_{slug(branch.effect.words)}", f"{about}.", scope, holds, name)


def _idle(scene: Scene, name: str, values: Sequence[object]) -> Iterator[Rule]:
    """The actions that have never changed it."""
    steps = zip(scene.footage.actions[1:], values, values[1:], strict=False)
    used = {a if isinstance(a, Key) else type(a) for a, old, new in steps if a and old != new}
    keys = [key for key in Key if key in used]
    tests = [
        flag(f"action == Key.{key.name}", f"the key [is|is not] {key.name.lower()}", 0)
        for key in keys
    ]
    causes = [key.name.lower() for key in keys] + ["a click"] * (Click in used)
    scope = [guarded([[test] for test in tests], 'return "that key may change it"')] if keys else []
    scope += ['if isinstance(action, Click):\n    return "a click may change it"'] * (Click in used)
    if causes:
        about = f"Only {listing(causes, 'or')} changes {spoken(name)}."
        holds = f"nw.{name} == w.{name}"
        yield Rule(f"{name}_is_left_alone", about, [*_MOVE, *scope], holds, name, is_weak=True)


def rules_of(scene: Scene, dynamics: Dynamics) -> Iterator[Rule]:
    """The better ones come first. The last holds on nearly any record, and says next to nothing."""
    for one in dynamics.variables:
        if isinstance(one.change, Choice) and not one.start:
            yield from _of_choice(scene, one.name, one.change, dynamics)
    about = "After a reset, the screen shows what the level's first screen does."
    scope = ['if action != RESET:\n    return "not a reset"']
    yield Rule("reset_restarts", about, scope, 'nw == ctx["layout_next"].first', "reset")
    for mover in scene.movers:
        yield from _idle(scene, mover.name, mover.places)
    yield from _idle(scene, "board", scene.boards)
    for gauge in scene.gauges:
        name = gauge.name
        for verb, sign in (("grows", "<="), ("shrinks", ">=")) * isinstance(gauge.shape, Bar):
            about, holds = f"No move {verb} {spoken(name)}.", f"nw.{name} {sign} w.{name}"
            yield Rule(f"{name}_never_{verb}", about, _MOVE, holds, name, is_weak=True)
        yield from _idle(scene, name, gauge.values)
    jumps = scene.footage.most_levels_won
    about = f"No action wins more than {'one level' if jumps == 1 else f'{jumps} levels'}."
    holds = f'ctx["level_next"] <= ctx["level"] + {jumps}'
    yield Rule("levels_come_in_turn", about, [], holds, is_weak=True)


def named(rules: Iterator[Rule]) -> dict[str, Rule]:
    found: dict[str, Rule] = {}
    for rule in rules:
        found[fresh(rule.name, found)] = rule
    return found


def _function(name: str, lines: list[str], dynamics: Dynamics) -> str:
    own = lines[: len(_MOVE)] if lines[: len(_MOVE)] == _MOVE else []
    body = with_shorthands(lines[len(own) :], dynamics.shorthands)
    if "layout" in names_in(function("f()", "", body)):
        body.insert(0, 'layout = ctx["layout"]')
    return function(f"{name}{_PARAMETERS}", "", own + body)


def rule_parts(rule: Rule, dynamics: Dynamics, program: Program) -> list[str]:
    program.define("scopes", _SCOPES)
    scope = _function("scope_", [*rule.scope, "return None"], dynamics)
    parts = [scope, _function("assert_", [wrapped(f"return {rule.holds}", 4)], dynamics)]
    return parts if rule.subject else ["NEEDS = ()", *parts]
