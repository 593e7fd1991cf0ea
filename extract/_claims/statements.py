"""What each claim says, in Lean. Nothing here depends on how it is proved."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Final

from .. import _types as t
from .._proof.dtypes import observer
from .._proof.interface import rule_name
from .._proof.source import STATE, ModelSource
from .._proof.theorems import Theorem, lean_module
from .._types.names import docstring
from .predicates import Claims, levels_of
from .syntax import Claim, Condition, Joined, Name, Not, names_in

CLAIMED: Final = "Game.Claimed"
_WORDS: Final = {
    "winnable": "Winnable",
    "unwinnable": "Unwinnable",
    "needs": "NeedsAtLeast",
    "always": "Always",
    "never": "Never",
    "reachable": "Reachable",
    "rule": "Obeys",
}
_ARGUMENTS: Final = {None: "layout w", "k": "layout w k", "action": "layout w a"}


@dataclass(frozen=True)
class Stated:
    """A claim on the levels that have a layout. Its terms mention `level` and `layout`."""

    claims: Claims
    claim: Claim
    levels: list[int]

    @property
    def name(self) -> str:
        return self.claim.name

    @property
    def module(self) -> str:
        return f"Game.Claims.{self.name}"

    @property
    def each_level(self) -> str:
        return f"∀ level ∈ {self.levels}, let layout := Replay.levelLayout level;"

    @property
    def step(self) -> str:
        if self.claim.banned is None:
            return "(step layout)"
        return f"(Search.only (fun w a => {self.test(Not(self.claim.banned))}) (step layout))"

    @property
    def rule(self) -> str:
        assert self.claim.rule is not None
        return rule_name(self.claims.rule(self.claim.rule))

    @property
    def theorem(self) -> Theorem:
        claim = self.claim
        said = f"Claim.{_WORDS[claim.kind]} (start layout) {self.step}"
        if claim.condition:
            said += f"\n    (fun k w => {self.test(claim.condition)})"
        elif claim.rule:
            said += f"\n    {self.rule} (transitionOf level layout)"
        elif claim.count:
            said += f" {claim.count}"
        description = f"The claim `{claim.text}`."
        if claim.rule:
            description += " It is about the steps that do not end the level."
        return Theorem(self.module, f"{self.each_level}\n  {said}", description)

    @property
    def goal(self) -> str:
        return f"⊢ {self.theorem.statement}"

    def test(self, condition: Condition) -> str:
        """The condition as a `Res Bool`. It may mention `k`, `w` and `a`."""
        predicates = self.claims.predicates
        if not any(predicates[name.text].function.fails for name in names_in(condition)):
            return f"Res.ok {self._truth(condition)}"
        match condition:
            case Name():
                return self._truth(condition)
            case Not(operand):
                return f"Claim.negated ({self.test(operand)})"
            case Joined(operator, left, right):
                joined = "both" if operator == "and" else "either"
                return f"Claim.{joined} ({self.test(left)}) ({self.test(right)})"

    def _truth(self, condition: Condition) -> str:
        match condition:
            case Name(text):
                predicate = self.claims.predicates[text]
                return f"(Model.{predicate.function.name} {_ARGUMENTS[predicate.extra]})"
            case Not(operand):
                return f"(!{self._truth(operand)})"
            case Joined(operator, left, right):
                symbol = "&&" if operator == "and" else "||"
                return f"({self._truth(left)} {symbol} {self._truth(right)})"


def stated_claims(claims: Claims, laid_out: Collection[int]) -> list[Stated]:
    """A claim none of whose levels has a layout is left out."""
    if claims.all:
        claims.source.require_no_doubt()
    stated = (Stated(claims, claim, levels_of(claim, laid_out)) for claim in claims.all)
    return [one for one in stated if one.levels]


def claims_module(imports: list[str], about: str, paragraphs: list[str]) -> str:
    return lean_module(imports, about, paragraphs, namespace="Game")


def claimed_module(stated: list[Stated]) -> str:
    """The statements have a module of their own, so that no proof can have a say in them."""
    paragraphs = []
    if any(one.claim.rule for one in stated):
        paragraphs.append(_transition(stated[0].claims.source))
    for one in stated:
        statement = one.theorem.statement.replace("\n", "\n  ")
        paragraphs.append(
            f"{docstring(one.claim.text)}\ndef Claimed.{one.name} : Prop :=\n  {statement}"
        )
        paragraphs += () if one.claim.is_about_some_run else _induction(one)
    about = "What model/claims.txt says. `Extract/Claims/Statements.lean` defines the words."
    imports = ["Extract.Claims.Evaluation", "Extract.Claims.Tactics", "Game.Interface"]
    return claims_module(imports, about, paragraphs)


def _transition(source: ModelSource) -> str:
    spelling = source.translation.spelling
    playing, observe = spelling.constructor(STATE, "NOT_FINISHED"), observer(source)
    return f"""\
/-- What a rule gets for the step from `w` to `next`, after `k` actions. -/
noncomputable def transitionOf (level : Nat) (layout : Layout) (k : Nat) (w : World) (a : Act)
    (next : World) : Res Transition :=
  Py.bind ({observe} layout w) fun before => Py.bind ({observe} layout next) fun after => .ok
    {{ w := some before, nw := some after
      action := {_as_action(source)}
      ctx := ⟨level, level, {playing}, {playing}, layout, layout, k⟩ }}"""


def _as_action(source: ModelSource) -> str:
    """`a`, in the type that rules take, which may have more members than that of `step`."""
    constructor = source.translation.spelling.constructor
    if source.act == source.action:
        return "a"
    if not isinstance(source.act, t.Union):
        return f"{constructor(source.action, source.act)} a"
    return "match a with" + "".join(
        f"\n        | {constructor(source.act, member)} a => {constructor(source.action, member)} a"
        for member in source.act.members
    )


def _induction(stated: Stated) -> Iterator[str]:
    claim, name = stated.claim, f"Claimed.{stated.name}"
    parts, moves, ends, implied = [], "fun _ _ _ _ => True", "fun _ _ => True", ""
    if claim.condition:
        parts.append(f"{stated.test(claim.condition)} = .ok {str(claim.kind == 'always').lower()}")
        implied = f" fun _ _ holds => holds{'.1' if claim.helper else ''}"
    elif claim.rule:
        moves = (
            "fun k w a next =>\n"
            f"        Claim.Gives (transitionOf level layout k w a next) {stated.rule}.Accepts"
        )
    elif claim.count:
        ends = f"fun k outcome => outcome = .WON → {claim.count} ≤ k + 1"
    else:
        ends = "fun _ outcome => outcome = .LOST"
    if claim.helper:
        parts.append(f"{stated.test(claim.helper)} = .ok true")
    invariant = " ∧\n  ".join(parts) or "True"
    word = _WORDS[claim.kind]
    yield f"""\
abbrev {name}.Invariant (layout : Layout) (k : Nat) (w : World) : Prop :=
  {invariant}"""
    yield f"""\
theorem {name}.by_induction
    (kept : ∀ level ∈ {stated.levels}, ∀ layout, layout = Replay.levelLayout level →
      Claim.Keeps {stated.step} ({name}.Invariant layout)
      ({moves}) ({ends}))
    (first : {stated.each_level}
      Claim.Gives (start layout) ({name}.Invariant layout 0) := by decide +kernel) :
    {name} := fun level listed =>
  Claim.Keeps.{word[0].lower()}{word[1:]} (first level listed) (kept level listed _ rfl){implied}"""
