"""What each claim says, in Lean. Nothing here depends on how it is proved."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Final

from .. import _types as t
from .._proof.interface import call, rule_name
from .._proof.source import STATE, ModelSource
from .._proof.theorems import Theorem, lean_module, nested
from .._types.base import Data
from .._types.chance import CHOICES
from .._types.names import docstring
from .predicates import Claims, levels_of
from .syntax import Claim, Condition, Joined, Kind, Name, Not, names_in

STATEMENTS: Final = "Game.Statements"
RESTARTS: Final = "Extract.Claims.Restarts"
_WORDS: Final = {
    "winnable": "Winnable",
    "unwinnable": "Unwinnable",
    "needs": "NeedsAtLeast",
    "always": "Always",
    "never": "Never",
    "reachable": "Reachable",
    "rule": "Obeys",
    "stays_winnable": "StaysWinnable",
    "stays_reachable": "StaysReachable",
    "leads": "LeadsTo",
}
_ACTIONS_IN_A_LIST: Final = 50
_ARGUMENTS: Final = {None: "layout w", "k": "layout w k", "action": "layout w a"}


@dataclass(frozen=True)
class Stated:
    """A claim on the levels that have a layout. Its terms mention `level` and `layout`.

    Unless it `is_total`, it is about the runs whose steps come to an end. With a run `after` which
    it begins, it serves to refute another claim.
    """

    claims: Claims
    claim: Claim
    levels: list[int]
    is_total: bool = True
    after: tuple[Data, ...] | None = None
    # What stands for `step` and `restart`.
    calls: tuple[str, str] = ("step", "restart")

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
    def word(self) -> str:
        return _WORDS[self.claim.kind]

    @property
    def restarts(self) -> bool:
        """Whether it is about the attempts that follow a RESET too."""
        return self.claims.source.restart is not None and self.after is None

    @property
    def origins(self) -> str:
        """The variables on which its first world depends, each after a space."""
        chooses = self.claims.source.start_draws and self.after is None
        return " choices" * chooses + " earlier" * self.restarts

    @property
    def start(self) -> str:
        if self.after is None:
            return self._begun(" choices" * self.claims.source.start_draws, " earlier")
        choices, earlier, moves = self._parts(self.after)
        return f"(Claim.after {self._begun(choices, earlier)} {self.step}\n    {self.run(moves)})"

    def _begun(self, choices: str, earlier: str) -> str:
        first = f"(start layout{choices})"
        if not self.claims.source.restart:
            return first
        restart = f"({self.calls[1]} layout)"
        restart = restart if self.is_total else f"(Claim.orStart {first} {restart})"
        return f"(Claim.restarted {first} {self.step} {restart}{earlier})"

    def opened(self, run: Sequence[Data]) -> tuple[list[str], Sequence[Data]]:
        """Of a run's data: the values of the `origins`, and the moves of its last attempt."""
        choices, earlier, moves = self._parts(run)
        return [one.strip() for one in (choices, earlier) if one], moves

    def _parts(self, run: Sequence[Data]) -> tuple[str, str, Sequence[Data]]:
        source, choices = self.claims.source, ""
        if source.start_draws:
            choices, run = f" ({source.translation.spelling.term(run[0], CHOICES)})", run[1:]
        if not source.restart:
            return choices, "", run
        attempts: list[list[Data]] = [[]]
        for move in run:
            if move is None:
                attempts.append([])
            else:
                attempts[-1] += move
        return choices, f" {_in_lists([self.run(one) for one in attempts[:-1]])}", attempts[-1]

    @property
    def step(self) -> str:
        step = f"({self.calls[0]} layout)"
        if self.claim.banned:
            step = f"(Search.only (fun w a => {self.test(Not(self.claim.banned))}) {step})"
        return step if self.is_total else f"(Claim.answering {step})"

    def run(self, actions: Sequence[Data]) -> str:
        source = self.claims.source
        return _in_lists([source.translation.spelling.term(one, source.move) for one in actions])

    @property
    def tests(self) -> str:
        """The premise and the goal of a claim over time, as arguments."""
        conditions = filter(None, (self.claim.premise, self.claim.goal))
        return "\n    ".join(f"(fun w => {self.test(one)})" for one in conditions)

    @property
    def rule(self) -> str:
        assert self.claim.rule is not None
        return rule_name(self.claims.rule(self.claim.rule))

    @property
    def theorem(self) -> Theorem:
        claim = self.claim
        said = f"Claim.{self.word} {self.start} {self.step}"
        if claim.condition:
            said += f"\n    (fun k w => {self.test(claim.condition)})"
        elif claim.rule:
            said += f"\n    {self.rule} (transitionOf level layout)"
        elif claim.count:
            said += f" {claim.count}"
        elif claim.goal:
            said += f"\n    {self.tests}" + f" {claim.within}" * bool(claim.within)
        if self.origins:
            said = f"{'∃' if claim.is_about_some_run else '∀'}{self.origins}, {said}"
        description = f"The claim `{claim.text}`."
        if claim.rule:
            description += " It is about the steps that do not end the level."
        if not self.is_total:
            description += " It is about the runs in which no step uses up its fuel."
        name = self.module + ".where_steps_end" * (not self.is_total)
        return Theorem(name, f"{self.each_level}\n  {said}", description)

    @property
    def termination(self) -> str:
        """The name of the theorem that its steps end, where they have fuel."""
        return f"{self.module}.with_enough_fuel"

    @property
    def refutation(self) -> Theorem:
        description = f"The claim `{self.claim.text}` is false."
        return Theorem(f"Game.Refuted.{self.name}", f"¬Claimed.{self.name}", description)

    def opposite(self, level: int, after: Sequence[Data] = ()) -> "Stated":
        """Of a claim that some run does something: that none does, on one level."""
        claim = self.claim
        condition = claim.condition or claim.goal
        kind: Kind = "never" if condition else "unwinnable"
        denial = replace(claim, kind=kind, condition=condition, goal=None, helper=None)
        return Stated(
            self.claims, denial, [level], after=tuple(after) if claim.is_over_time else None
        )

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
                bare = ".1" * (predicate.extra == "action" and self.claims.source.step_draws)
                return f"(Model.{predicate.function.name} {_ARGUMENTS[predicate.extra]}{bare})"
            case Not(operand):
                return f"(!{self._truth(operand)})"
            case Joined(operator, left, right):
                symbol = "&&" if operator == "and" else "||"
                return f"({self._truth(left)} {symbol} {self._truth(right)})"


def _in_lists(terms: Sequence[str]) -> str:
    lists = [
        "[" + ",\n     ".join(terms[at : at + _ACTIONS_IN_A_LIST]) + "]"
        for at in range(0, len(terms), _ACTIONS_IN_A_LIST)
    ]
    return nested("List.append", lists, "[]")


def move_in_a_run(source: ModelSource) -> t.Type:
    """A run's data is a list of these, after the choices of `start` if it makes any."""
    return t.Optional(source.move) if source.restart else source.move


def stated_claims(claims: Claims, laid_out: Collection[int]) -> list[Stated]:
    """A claim none of whose levels has a layout is left out."""
    if claims.all:
        claims.source.require_no_doubt()
    stated = (Stated(claims, claim, levels_of(claim, laid_out)) for claim in claims.all)
    return [one for one in stated if one.levels]


def claims_module(imports: list[str], about: str, paragraphs: list[str]) -> str:
    return lean_module(dict.fromkeys(imports), about, paragraphs, namespace="Game")


def statements_module(stated: list[Stated]) -> str:
    """The statements have a module of their own, so that no proof can have a say in them."""
    source, paragraphs = stated[0].claims.source, list[str]()
    if source.restart:
        heading = "noncomputable def restart (layout : Layout) (w : World) : Res World"
        paragraphs.append(f"{heading} :=\n  {call(source.restart, 'layout w')}")
    if any(one.claim.rule for one in stated):
        paragraphs.append(_transition(source))
    for one in stated:
        statement = one.theorem.statement.replace("\n", "\n  ")
        paragraphs.append(
            f"{docstring(one.claim.text)}\ndef Claimed.{one.name} : Prop :=\n  {statement}"
        )
    about = "What model/claims.txt says. `Extract/Claims/Statements.lean` defines the words."
    words = RESTARTS if source.restart else "Extract.Claims.Statements"
    return claims_module([words, "Game.Interface"], about, paragraphs)


def _transition(source: ModelSource) -> str:
    spelling = source.translation.spelling
    playing = spelling.constructor(STATE, "NOT_FINISHED")
    return f"""\
/-- What a rule gets for the step from `w` to `next`, after `k` actions. -/
noncomputable def transitionOf (level : Nat) (layout : Layout) (k : Nat) (w : World) (a : Act)
    (next : World) : Res Transition :=
  Py.bind (observe layout w) fun before => Py.bind (observe layout next) fun after => .ok
    {{ w := some before, nw := some after
      action := {_as_action(source)}
      ctx := ⟨level, level, {playing}, {playing}, layout, layout, k⟩ }}"""


def _as_action(source: ModelSource) -> str:
    """`a`, in the type that rules take, which may have more members than that of `step`."""
    constructor = source.translation.spelling.constructor
    bare = "a.1" if source.step_draws else "a"
    if source.act == source.action:
        return bare
    if not isinstance(source.act, t.Union):
        return f"{constructor(source.action, source.act)} {bare}"
    return f"match {bare} with" + "".join(
        f"\n        | {constructor(source.act, member)} a => {constructor(source.action, member)} a"
        for member in source.act.members
    )
