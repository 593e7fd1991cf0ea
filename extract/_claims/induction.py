"""The tactic script that tries to prove a claim by induction over the actions.

Unfolding all of a model at once gives a formula that is too large to decide. So the script opens
the small definitions and `step`, tries to finish, and only then goes one call deeper.
"""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Final

from .. import _types as t
from .._compiler.ir.runtime.loops import FOLD
from .._compiler.program import Declaration
from .._proof.dtypes import observer
from .statements import CLAIMED, Stated
from .syntax import names_in

# In thousands of Lean's small allocations, so that the limit is the same on every machine.
HEARTBEATS: Final = 200_000
# In terms, with all that the definition calls.
_SMALL: Final = 130
# Heartbeats do not stop a runaway recursion soon enough, and generated modules allow a deep one.
_MOST_NESTING: Final = 1000
_DEEPEST: Final = 10
_MOST_FACTS: Final = 60


def opening(stated: Stated, layouts: Sequence[Any] = ()) -> list[str]:
    """The first tactics, which leave a goal for each kind of action.

    With `layouts`, the goals also know the bounds of the numbers in them.
    """
    source, tactics = stated.claims.source, ["intro level listed layout laidOut"]
    spelling = source.translation.spelling
    if layouts and (facts := list(source.layout.facts("layout", list(layouts), spelling))):
        known = " ∧\n  ".join(facts[:_MOST_FACTS])
        tactics += [
            f"have known : {stated.each_level}\n  {known} := by\n"
            "  set_option synthInstance.maxSize 4096 in decide +kernel",
            "replace known := known level listed",
            "rw [← laidOut] at known",
        ]
    tactics += ["clear laidOut", "intro k w a holds"]
    tactics += ["cases a"] * isinstance(source.act, t.Union | t.Enum)
    own = [f"Claimed.{stated.name}.Invariant", "Game.step"]
    if stated.claim.rule:
        own += ["transitionOf", f"Game.{observer(source)}", stated.rule]
    return [*tactics, _open([*own, *_tiers(stated)[0]])]


def script(stated: Stated, layouts: Sequence[Any] = ()) -> str:
    """A proof term for the claim."""
    declared = _declared(stated)
    first, *deeper = _tiers(stated)
    tactics = opening(stated, layouts)
    for tier in (first, *deeper):
        tactics += [] if tier is first else [_open(tier)]
        if any(_folds(declared, name.removeprefix("Model.")) for name in tier):
            tactics += _loops(stated)
        # A `grind` that fails is slow, and in the tiers between these it mostly does.
        if tier is first or tier is deeper[-1]:
            tactics.append("close_goals")
    return by_induction(stated, tactics, [f"set_option maxRecDepth {_MOST_NESTING} in"])


def by_induction(stated: Stated, tactics: list[str], limits: Sequence[str] = ()) -> str:
    body = textwrap.indent("\n".join([*limits, "classical", *tactics]), "    ")
    return f"Claimed.{stated.name}.by_induction <| by\n{body}"


def skeleton(stated: Stated, *, inductive: bool) -> str:
    """A file for `lean/Proofs/`, up to where the user takes over."""
    proof = (
        by_induction(
            stated, [*opening(stated), "close_goals", "split_goals", _open([]), "close_goals"]
        )
        if inductive
        else f"by\n    unfold Claimed.{stated.name}"
    )
    return (
        f"import {CLAIMED}\nopen Extract Game\n\n"
        f"theorem Proofs.{stated.name} : Claimed.{stated.name} :=\n  {proof}\n"
    )


def _open(names: list[str]) -> str:
    return "\n  ".join(textwrap.wrap(f"open_up [{', '.join(names)}]", 92, break_long_words=False))


def _declared(stated: Stated) -> dict[str, Declaration]:
    return {one.name: one for one in stated.claims.source.translation.declarations}


def _roots(stated: Stated) -> Iterator[str]:
    claims, claim = stated.claims, stated.claim
    functions = [claims.source.step]
    for condition in (claim.condition, claim.banned, claim.helper):
        functions += [claims.predicates[name.text].function for name in names_in(condition)]
    if claim.rule:
        rule = claims.rule(claim.rule)
        functions += [claims.source.observe, rule.scope, rule.holds]
    return (function.name for function in functions if function)


def _tiers(stated: Stated) -> list[list[str]]:
    """The definitions to open together: those at one depth of calls, and the small ones below."""
    declared = _declared(stated)
    small = _small(declared)
    tiers: list[list[str]] = []
    due = list(_roots(stated))
    while due and len(tiers) < _DEEPEST:
        tier: dict[str, None] = {}
        later: list[str] = []
        # The list grows while it is read.
        for name in due:
            if name not in tier:
                tier[name] = None
                for used in _calls(declared, name):
                    (due if used in small else later).append(used)
        tiers.append([f"Model.{name}" for name in tier])
        due = [name for name in later if not declared[name].is_recursive]
    return tiers


def _with_loops(declared: Mapping[str, Declaration], name: str) -> list[Declaration]:
    """A definition, and its loops, which `simp` opens with it."""
    loops = (used for used in declared[name].uses if declared[used].kind == "loop")
    return [declared[name], *(one for loop in loops for one in _with_loops(declared, loop))]


def _calls(declared: Mapping[str, Declaration], name: str) -> list[str]:
    used = (used for one in _with_loops(declared, name) for used in one.uses)
    return [one for one in dict.fromkeys(used) if declared[one].kind != "loop"]


def _folds(declared: Mapping[str, Declaration], name: str) -> bool:
    return any(FOLD.pure in one.primitives for one in _with_loops(declared, name))


def _small(declared: Mapping[str, Declaration]) -> set[str]:
    @cache
    def size(name: str) -> int:
        if _folds(declared, name) or declared[name].is_recursive:
            return _SMALL + 1
        own = sum(one.size for one in _with_loops(declared, name))
        return own + sum(map(size, _calls(declared, name)))

    return {name for name in declared if size(name) <= _SMALL}


def _loops(stated: Stated) -> Iterator[str]:
    """Guess that a loop over the world, or over one of its fields, keeps the invariant too."""
    source = stated.claims.source
    spelling, invariant = source.translation.spelling, f"Claimed.{stated.name}.Invariant layout k"
    worlds = {source.world: "s"}
    if isinstance(source.world, t.Record):
        types = list(source.world.fields.values())
        for field, type_ in source.world.fields.items():
            if types.count(type_) == 1:
                worlds[type_] = f"{{ w with {spelling.field(source.world, field)} := s }}"
    for type_, world in worlds.items():
        yield f"through_loop ({spelling.type(type_)}) with fun s => {invariant} {world}"
    yield _open([f"Claimed.{stated.name}.Invariant", *_tiers(stated)[0]])
