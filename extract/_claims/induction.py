"""The tactic script that tries to prove a claim by induction over the actions.

Unfolding all of a model at once gives a formula that is too large to decide. So the script opens
the small definitions and `step`, tries to finish, and only then goes one call deeper.
"""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Final

from .. import _types as t
from .._compiler.ir.runtime.loops import FOLD
from .._compiler.program import Declaration
from .._proof.dtypes import observer
from .findings import Finding
from .formulas import formulas_of
from .statements import CLAIMED, Stated, induction_rule
from .syntax import names_in

# In thousands of Lean's small allocations, so that the limit is the same on every machine.
HEARTBEATS: Final = 200_000
# In terms, with all that the definition calls.
_SMALL: Final = 130
# Heartbeats do not stop a runaway recursion soon enough, and generated modules allow a deep one.
_MOST_NESTING: Final = 1000
_DEEPEST: Final = 10
_MOST_FACTS: Final = 60


class Induction:
    """With `layouts`, the goals also know the bounds of the numbers in them.

    Raises `Untranslatable`.
    """

    def __init__(
        self, stated: Stated, finding: Finding | None = None, layouts: Sequence[Any] = ()
    ) -> None:
        self._stated, self._layouts = stated, layouts
        finding = finding or Finding("proved")
        owner = "Opposite" if finding.status == "refuted" else "Found"
        self._formulas = formulas_of(stated, finding, f"{owner}.{stated.name}")
        # The rule for a claim as it stands is in `CLAIMED`, where a proof by hand can use it.
        self._is_plain = owner == "Found" and stated.is_total and not self._formulas.roots
        self._is_plain &= not stated.claim.is_about_dead_ends
        self._name = f"{'Claimed' if self._is_plain else owner}.{stated.name}"
        declarations = stated.claims.source.translation.declarations + self._formulas.declarations
        self._declared = {one.name: one for one in declarations}

    @property
    def imports(self) -> tuple[str, ...]:
        return self._formulas.imports

    @property
    def paragraphs(self) -> list[str]:
        """What must stand before the proof."""
        if self._is_plain:
            return []
        stated, found = self._stated, self._formulas
        said = stated.theorem.statement.replace("\n", "\n    ")
        rule = induction_rule(stated, self._name, said, found.facts, found.moves, found.measures)
        return [found.lean, *rule]

    @property
    def proof(self) -> str:
        first, *deeper = self._tiers
        tactics = self._opening()
        for tier in (first, *deeper):
            tactics += [] if tier is first else [_open(tier)]
            if any(_folds(self._declared, name.removeprefix("Model.")) for name in tier):
                tactics += self._loops()
            # A `grind` that fails is slow, and in the tiers between these it mostly does.
            if tier is first or tier is deeper[-1]:
                tactics.append("close_goals")
        tactics.append("open Game.ByFields in close_parts")
        return self._by(tactics, [f"set_option maxRecDepth {_MOST_NESTING} in"])

    @property
    def beginning(self) -> str:
        """Of a proof by hand."""
        return self._by([*self._opening(), "close_goals", "split_goals", _open([]), "close_goals"])

    def _by(self, tactics: list[str], limits: Sequence[str] = ()) -> str:
        body = textwrap.indent("\n".join([*limits, "classical", *tactics]), "    ")
        return f"{self._name}.by_induction <| by\n{body}"

    def _opening(self) -> list[str]:
        """The first tactics, which leave a goal for each kind of action."""
        stated, claim = self._stated, self._stated.claim
        source, tactics = stated.claims.source, ["intro level listed layout laidOut"]
        spelling, layouts = source.translation.spelling, list(self._layouts)
        if layouts and (facts := list(source.layout.facts("layout", layouts, spelling))):
            known = " ∧\n  ".join(facts[:_MOST_FACTS])
            tactics += [
                f"have known : {stated.each_level}\n  {known} := by\n"
                "  set_option synthInstance.maxSize 4096 in decide +kernel",
                "replace known := known level listed",
                "rw [← laidOut] at known",
            ]
        tactics.append("clear laidOut")
        if claim.is_about_dead_ends:
            tactics += ["intro k w holds", "refine ⟨fun a => ?_, ?_⟩"]
        else:
            tactics.append("intro k w a holds")
        tactics += ["cases a"] * isinstance(source.act, t.Union | t.Enum)
        own = [f"{self._name}.Invariant", "Game.step", *["Claim.Waits"] * bool(claim.within)]
        if claim.rule:
            own += ["transitionOf", f"Game.{observer(source)}", stated.rule]
        return [*tactics, _open([*own, *self._tiers[0]])]

    def _roots(self) -> list[str]:
        claims, claim = self._stated.claims, self._stated.claim
        functions = [claims.source.step]
        for condition in claim.conditions:
            functions += [claims.predicates[name.text].function for name in names_in(condition)]
        if claim.rule:
            rule = claims.rule(claim.rule)
            functions += [claims.source.observe, rule.scope, rule.holds]
        return [*(function.name for function in functions if function), *self._formulas.roots]

    @cached_property
    def _tiers(self) -> list[list[str]]:
        """What to open together: the definitions at one depth of calls, and small ones below."""
        declared = self._declared
        small = _small(declared)
        tiers: list[list[str]] = []
        due = self._roots()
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

    def _loops(self) -> Iterator[str]:
        """Guess that a loop over the world, or over one of its fields, keeps the invariant too."""
        source = self._stated.claims.source
        spelling, invariant = source.translation.spelling, f"{self._name}.Invariant layout k"
        worlds = {source.world: "s"}
        if isinstance(source.world, t.Record):
            types = list(source.world.fields.values())
            for field, type_ in source.world.fields.items():
                if types.count(type_) == 1:
                    worlds[type_] = f"{{ w with {spelling.field(source.world, field)} := s }}"
        for type_, world in worlds.items():
            yield f"through_loop ({spelling.type(type_)}) with fun s => {invariant} {world}"
        yield _open([f"{self._name}.Invariant", *self._tiers[0]])


def skeleton(stated: Stated, *, inductive: bool) -> str:
    """A file for `lean/Proofs/`, up to where the user takes over."""
    proof = Induction(stated).beginning if inductive else f"by\n    unfold Claimed.{stated.name}"
    return (
        f"import {CLAIMED}\nopen Extract Game\n\n"
        f"theorem Proofs.{stated.name} : Claimed.{stated.name} :=\n  {proof}\n"
    )


def _open(names: list[str]) -> str:
    return "\n  ".join(textwrap.wrap(f"open_up [{', '.join(names)}]", 92, break_long_words=False))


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
