"""The tactic script that tries to prove a claim by induction over the actions.

Unfolding all of a model at once gives a formula that is too large to decide. So the script opens
the small definitions and `step`, tries to finish, and only then goes one call deeper.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, cached_property
from typing import Any, Final

from .. import _types as t
from .._compiler.ir.runtime.loops import ANY, FOLD
from .._compiler.program import Declaration
from .._induction.proofs import Stepper, lemma_modules
from .._induction.soundness import soundness
from .._proof.interface import drawing
from .._proof.theorems import Theorem
from .crossings import Crossings
from .findings import Finding
from .formulas import formulas_of
from .library import CLAIMED, LIBRARY
from .principles import induction_rule, invariant_parts, lands, rule_imports
from .statements import Stated
from .stepping import Stepping, with_enough_fuel
from .syntax import names_in

# In thousands of Lean's small allocations, so that the limit is the same on every machine.
HEARTBEATS: Final = 200_000
# In terms, with all that the definition calls.
_SMALL: Final = 130
# Heartbeats do not stop a runaway recursion soon enough, and generated modules allow a deep one.
_MOST_NESTING: Final = 1000
_DEEPEST: Final = 10
_MOST_FACTS: Final = 60
_MOST_CASES: Final = 8
_SCALARS: Final = {"Between", "Bool", "Int", "Nat", "Option", "Ordered", "Res", "Same", "Unit"}


class Induction:
    """With `layouts`, the goals also know the bounds of the numbers in them.

    Raises `Untranslatable`.
    """

    def __init__(
        self, stated: Stated, finding: Finding | None = None, layouts: Sequence[Any] = ()
    ) -> None:
        self._stated, self._layouts = stated, layouts
        # Whether its tactics are those for a RESET, and not for a step.
        self._of_restart = False
        # With no finding, it has the rule in `CLAIMED`, which a proof by hand can use.
        owner = "Opposite" if finding and finding.status == "refuted" else "Found"
        self._name = f"{owner if finding else 'Claimed'}.{stated.name}"
        finding = finding or Finding("proved")
        self._crosses_loops, self._is_bare = finding.crosses_loops, finding.is_bare
        self._formulas = formulas_of(stated, finding, self._name)
        declarations = stated.claims.source.translation.declarations + self._formulas.declarations
        self._declared = {one.name: one for one in declarations}

    @property
    def imports(self) -> tuple[str, ...]:
        tactics = ["Extract.Claims.Tactics" if self._is_bare else LIBRARY]
        tactics += ["Extract.Claims.Crossings"] * self._crosses_loops
        tactics += ["Extract.Claims.Loops"] * bool(self._formulas.looped)
        tactics += () if self._is_bare else lemma_modules(self._reached(self._roots()))
        return (*tactics, *rule_imports(self._stated), *self._formulas.imports)

    def _reached(self, names: Sequence[str]) -> list[Declaration]:
        due = list(dict.fromkeys(names))
        for name in due:
            due += (used for used in self._declared[name].uses if used not in due)
        return [self._declared[name] for name in due]

    @cached_property
    def crossings(self) -> Crossings:
        return Crossings(self._stated, self._reached(self._roots()))

    @property
    def meets_arrays(self) -> bool:
        reached = self._reached(self._roots())
        return any(x.lean.startswith("Np.") for one in reached for x in one.primitives)

    @property
    def may_be_bare(self) -> bool:
        """Whether no collection is in the invariant, and none can make a step fail."""
        claims, claim = self._stated.claims, self._stated.claim
        names = [*names_in(claim.condition), *names_in(claim.helper)]
        kept = [claims.predicates[name.text].function.name for name in names]
        said = (x for one in self._reached([*kept, *self._formulas.roots]) for x in one.primitives)
        failing = (x for one in self._reached(self._roots()) for x in one.primitives if x.fails)
        signatures = " ".join(one.signature for one in (*said, *failing))
        return _SCALARS.issuperset(re.findall(r"[A-Z]\w*", signatures))

    @property
    def paragraphs(self) -> list[str]:
        """What must stand before the proof."""
        stepping = [self._stepping.lean] if self._stepping else []
        return [self._formulas.lean, *self._rule(self._stated, self._name), *stepping]

    def _rule(self, stated: Stated, name: str) -> Iterator[str]:
        found, said = self._formulas, stated.theorem.statement.replace("\n", "\n    ")
        source, sound = stated.claims.source, list[str]()
        for held, kind in (("layout", source.layout), ("w", source.world)) if found.looped else ():
            sound += soundness(kind, held, source.translation.spelling)
        return induction_rule(stated, name, said, found.facts, found.moves, found.measures, sound)

    @cached_property
    def _stepping(self) -> Stepping | None:
        if not (looped := self._formulas.looped):
            return None
        opened = [name for name in self._own if name != "Game.step"]
        return Stepping(self._stated, self._name, Stepper(*looped), self._laid_out(), opened)

    @property
    def termination(self) -> tuple[Theorem, list[str]] | None:
        """If there are variants: the theorem that the steps end, and its Lean."""
        if not (stepping := self._stepping) or not stepping.ends:
            return None
        copied, theorem = with_enough_fuel(self._stated, self._name)
        names = ["step", *["restart"] * copied.restarts]
        rule = f"{self._name}.Fuelled"
        kept = "".join(f"\n    {stepping.proof(name, of_copy=True)}" for name in names)
        same = "".join(f"Model.{self._name}.Proved.{name}_same, " for name in names)
        proof = f"⟨{same}{rule}.by_induction{kept}⟩"
        return theorem, [*self._rule(copied, rule), theorem.declared(proof, "Game")]

    @property
    def proof(self) -> str:
        return self._by_induction(Induction._automatic)

    def _by_induction(self, script: Callable[["Induction"], str]) -> str:
        again = ""
        if self._stated.restarts:
            (other := copy(self))._of_restart = True
            again = f" (again := {script(other)})"
        return f"{self._name}.by_induction{again} <| {script(self)}"

    def _automatic(self) -> str:
        if self._stepping and (self._of_restart or not self._stated.claim.is_about_dead_ends):
            return self._stepping.proof("restart" if self._of_restart else "step")
        tactics = self._across_loops() if self._crosses_loops else self._by_tiers()
        limits = [f"set_option maxRecDepth {_MOST_NESTING} in"]
        limits += ["open Claim.Bare in"] * self._is_bare
        return _by([*limits, "classical", *self._assumed(), *tactics])

    def _by_tiers(self) -> Iterator[str]:
        first, *deeper = self._tiers
        yield from (*self._by_action(), _open([*self._own, *first]))
        for tier in (first, *deeper):
            yield from [] if tier is first else [_open(tier)]
            if any(_folds(self._declared, name.removeprefix("Model.")) for name in tier):
                yield from self._through_folds()
            # A `grind` that fails is slow, and in the tiers between these it mostly does.
            if tier is first or tier is deeper[-1]:
                yield "close_goals"
        yield from [] if self._is_bare else ["open Game.ByFields in all_goals try finish_goal"]

    def _through_folds(self) -> Iterator[str]:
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

    def _across_loops(self) -> Iterator[str]:
        """Attempts that look into more and more of what `step` calls."""
        stated, crossings, source = self._stated, self.crossings, self._stated.claims.source
        step, *others = self._roots()
        asked = self._called(others)
        names = _listed([f"{self._name}.Invariant", *_in_lean(asked)])
        yield f"try simp {names} at holds"
        every = self._called([step, *others])
        aside = [
            one
            for name, one in self._declared.items()
            if name in every and name not in (step, *asked) and one.kind == "function"
            if one.definition and source.world not in t.within(one.definition.result)
        ]
        plain = {one.name for one in aside if one.definition and not one.definition.fails}
        rules = {name: f"Model.{name}" for name in every}
        for n, one in enumerate(x for x in aside if x.name not in plain):
            inside = (name for name in self._called([one.name]) if name not in plain)
            opening = _listed([rules[name] for name in inside], 6)
            rules[one.name] = f"opens{n}"
            yield crossings.summary(one, rules[one.name], opening)
        yield from self._by_action()
        invariant = invariant_parts(stated, self._formulas.facts)
        attempts: dict[str, None] = {}
        summaries = [rule for rule in rules.values() if rule.startswith("opens")]
        cleared = f"clear {' '.join(summaries)}\n" * bool(summaries)
        shut = [rule for name, rule in rules.items() if name not in plain]
        rough = "open Claim.Rough in\n" * source.translation.uses(ANY.failing)
        plans = [
            (rough, shut, []),
            (rough, [*rules.values()], invariant),
            ("", _in_lean(every), invariant),
        ]
        for lemmas, opened, kept in plans:
            simplified = f"(try simp {_listed([*self._own, *opened])})"
            crossed = crossings.tactic(kept, names[1:-1])
            attempts[f"{lemmas}{simplified}\n{cleared}{crossed}\nall_goals finish_goal"] = None
        ways = "".join(f"\n  | ({textwrap.indent(one, '     ').lstrip()})" for one in attempts)
        yield f"open Game.ByFields in all_goals try first{ways}"

    @property
    def beginning(self) -> str:
        """Of a proof by hand."""
        return self._by_induction(Induction._by_hand)

    def _by_hand(self) -> str:
        opening = [*self._assumed(), *self._by_action(), _open([*self._own, *self._tiers[0]])]
        tactics = ["classical", *opening, "close_goals", "split_goals", _open([]), "close_goals"]
        return _by(tactics + ["all_goals sorry"] * self._of_restart)

    def _assumed(self) -> list[str]:
        action = "" if self._stated.claim.is_about_dead_ends or self._of_restart else "a "
        *tactics, cleared = self._laid_out()
        if self._stepping:
            kept = f"∀ k w a, {self._name}.Invariant layout k w → {lands(self._stated, self._name)}"
            each = f"∀ level ∈ {self._stated.levels}, ∀ layout, layout = Replay.levelLayout level →"
            tactics.append(f"have stepped : {each}\n  {kept} :=\n  {self._stepping.proof('step')}")
            tactics.append("replace stepped := stepped level listed layout laidOut")
        return [*tactics, cleared, f"intro k w {action}holds"]

    def _laid_out(self) -> list[str]:
        stated = self._stated
        source, tactics = stated.claims.source, ["intro level listed layout laidOut"]
        spelling, layouts = source.translation.spelling, list(self._layouts)
        if layouts and (facts := list(source.layout.facts("layout", layouts, spelling))):
            known = " ∧\n  ".join([*facts[:_MOST_FACTS], *self._numbers()])
            tactics += [
                f"have known : {stated.each_level}\n  {known} := by\n"
                "  set_option synthInstance.maxSize 4096 in decide +kernel",
                "replace known := known level listed",
                "rw [← laidOut] at known",
            ]
        return [*tactics, "clear laidOut"]

    def _by_action(self) -> list[str]:
        """These leave a goal for each kind of action."""
        source = self._stated.claims.source
        if self._of_restart:
            return []
        if self._stepping:
            return ["refine ⟨fun a => stepped k w a holds, ?_⟩", "clear stepped"]
        tactics = ["refine ⟨fun a => ?_, ?_⟩"] * self._stated.claim.is_about_dead_ends
        if source.step and source.step_draws:
            call = drawing(source.step, "layout w a")
            tactics += [
                "obtain ⟨a, choices⟩ := a",
                f"obtain ⟨dice, rolled⟩ := Claim.rolled {call} choices",
                "simp only [Claim.gives_iff, Claim.only_eq, Game.step, rolled]",
                "clear rolled",
            ]
        return tactics + ["cases a"] * isinstance(source.act, t.Union | t.Enum)

    @property
    def _own(self) -> list[str]:
        """The definitions around the model's."""
        stated = self._stated
        own = [
            f"{self._name}.Invariant",
            "Game.restart" if self._of_restart else "Game.step",
            *["Claim.Waits"] * bool(stated.claim.within),
        ]
        if stated.claim.rule:
            own += ["transitionOf", "Game.observe", stated.rule]
        return own

    def _numbers(self) -> list[str]:
        """Which of the layouts' numbers go together. A product with one of them is then linear."""
        source = self._stated.claims.source
        if not isinstance(kind := source.layout, t.Record):
            return []
        places = kind.places("layout", source.translation.spelling)
        own = [at for at, part in enumerate(kind.parts) if part == t.INT]
        each = {" ∧ ".join(f"{places[at]} = {one[at]}" for at in own): 0 for one in self._layouts}
        return ["(" + " ∨\n  ".join(each) + ")"] if own and len(each) <= _MOST_CASES else []

    def _called(self, names: Sequence[str]) -> list[str]:
        """These, and all that they call."""
        due = list(dict.fromkeys(names))
        for name in due:
            due += (used for used in _calls(self._declared, name) if used not in due)
        return due

    def _roots(self) -> list[str]:
        claims, claim = self._stated.claims, self._stated.claim
        functions = [claims.source.restart if self._of_restart else claims.source.step]
        for condition in claim.conditions:
            functions += [claims.predicates[name.text].function for name in names_in(condition)]
        functions += [claims.source.restart] * self._stated.restarts
        if claim.rule:
            rule = claims.rule(claim.rule)
            functions += [claims.source.observe, rule.scope, rule.holds]
        return [*(function.name for function in functions if function), *self._formulas.roots]

    @property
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


def skeleton(stated: Stated, *, inductive: bool) -> str:
    """A file for `lean/Proofs/`, up to where the user takes over."""
    proof = Induction(stated).beginning if inductive else f"by\n    unfold Claimed.{stated.name}"
    return (
        f"import {CLAIMED}\nopen Extract Game\n\n"
        f"theorem Proofs.{stated.name} : Claimed.{stated.name} :=\n  {proof}\n"
    )


def _by(tactics: list[str]) -> str:
    return "by\n" + textwrap.indent("\n".join(tactics), "    ")


def _in_lean(names: Sequence[str]) -> list[str]:
    return [f"Model.{name}" for name in names]


def _listed(names: Sequence[str], indent: int = 2) -> str:
    lines = textwrap.wrap(f"[{', '.join(names)}]", 84, break_long_words=False)
    return f"\n{' ' * indent}".join(lines)


def _open(names: list[str]) -> str:
    return f"open_up {_listed(names)}"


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
