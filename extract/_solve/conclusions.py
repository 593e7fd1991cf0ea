"""The theorems that a search can end in, and the module that draws them from its certificates."""

from .._proof.theorems import Addition, Theorem, lean_module
from .._vocabulary.chance import opened
from .certificates import (
    FITS,
    Certificate,
    always_statement,
    bound_statement,
    closed_set,
    constant_on,
    lower_bound,
)
from .levels import Condition, Level
from .runs import winning_run
from .search import Exploration, Run

_LENGTH = '(by_kernel "the run has another length")'


def _actions(actions: int) -> str:
    return f"{actions:,} action{'s' * (actions != 1)}"


class Conclusions:
    """The module `Game.Search.<label>`, about one level. It holds one run at most."""

    def __init__(self, level: Level, label: str) -> None:
        self._level, self._module = level, f"Game.Search.{label}"
        self._run = f"Search.{label}_run"
        self._game = f"{level.lean_step} {level.lean_start}"
        self._subject = f"Level {level.number}"
        if level.limits:
            self._subject += ", with only the allowed actions,"
        self._imports = level.imports
        self._modules: dict[str, str] = {}
        self._paragraphs: list[str] = []
        self._theorems: list[Theorem] = []

    @property
    def addition(self) -> Addition:
        about = f"What a search found out about level {self._level.number} of the model."
        imports = dict.fromkeys(self._imports)
        text = lean_module(imports, about, self._paragraphs, namespace="Game")
        modules = {**self._modules, self._module: text}
        return Addition(modules, tuple(self._theorems), f"level {self._level.number}")

    def _conclude(self, name: str, statement: str, description: str, proof: str) -> None:
        self._theorems.append(
            theorem := Theorem(name, statement, f"{self._subject} {description}.")
        )
        self._paragraphs.append(theorem.declared(proof, "Game"))

    def _use(self, certificate: Certificate) -> str:
        self._modules |= certificate.modules
        self._imports.append(list(certificate.modules)[-1])
        return certificate.theorem

    def _some_start(self, statement: str, proof: str) -> tuple[str, str]:
        """Both are about the first world of the run."""
        if not self._level.has_many_starts:
            return statement, proof
        begins = f"start (Replay.levelLayout {self._level.number}) choices = .ok first"
        return (
            f"∃ choices first, {begins} ∧\n  {statement}",
            f"⟨_, _, {self._run}.started, {proof}⟩",
        )

    def winnable(self, name: str, plan: Run) -> None:
        self._paragraphs += winning_run(self._level, plan, self._run)
        statement, proof = self._some_start(
            f"∃ as : List Act, everWon {self._game} as = true",
            f"⟨{self._run}.run, {self._run}.wins⟩",
        )
        description = f"can be won in {_actions(len(opened(plan)[1]))}{self._lucky}"
        self._conclude(name, statement, description, proof)

    @property
    def _lucky(self) -> str:
        return ", with some choices" * self._level.game.has_chance

    @property
    def _whatever(self) -> str:
        return ", whatever is chosen" * self._level.game.has_chance

    def _bound(self, least: int, explored: Exploration) -> str:
        if least > 1:
            return self._use(lower_bound(self._level, explored, least))
        proof = f"(Search.needs_one (least := {least}) (by decide))"
        if self._level.has_many_starts:
            return f"(Search.each_start (Search.starts {FITS}) fun _ _ => {proof})"
        return proof

    def needs(self, name: str, least: int, explored: Exploration) -> None:
        description = f"cannot be won, nor can a step fail, in fewer than {_actions(least)}"
        statement = self._level.of_every_start(bound_statement(self._level, least))
        self._conclude(name, statement, description + self._whatever, self._bound(least, explored))

    def shortest(
        self, name: str, length: int, shorter: Exploration, all_: Exploration | None
    ) -> None:
        """Follows `winnable`. Without `all_` the worlds, `step` must be unable to fail."""
        level, safe, proofs = self._level, "Search.never_fails (fun _ _ => ⟨_, rfl⟩) as", []
        if all_ is not None:
            safe, proofs = "({}.stays as).1", [self._use(closed_set(level, all_))]
        some, run = self._some_start(
            f"∃ as : List Act, as.length = {length} ∧ everWon {self._game} as = true",
            f"⟨{self._run}.run, {_LENGTH}, {self._run}.wins⟩",
        )
        every = level.of_every_start(
            f"∀ as : List Act, everFails {self._game} as = false ∧\n"
            f"  (as.length < {length} → everWon {self._game} as = false)"
        )
        each = f"fun as => ⟨{safe}, fun short => ({{}} as short).1⟩"
        proof = f"⟨{run},\n   {level.for_every_start(each, *proofs, self._bound(length, shorter))}⟩"
        description = f"can be won in {_actions(length)}{self._lucky} and no fewer"
        self._conclude(
            name, f"({some}) ∧\n{every}", f"{description}, and no step ever fails", proof
        )

    def unwinnable(self, name: str, explored: Exploration) -> None:
        closed = self._use(closed_set(self._level, explored))
        statement = self._level.of_every_start(
            f"∀ as : List Act,\n  everWon {self._game} as = false ∧\n"
            f"  everFails {self._game} as = false"
        )
        lemma = "Replay.unsolvable_of_invariant _"
        if not self._level.limits:
            lemma = "Game.unsolvable_of_invariant _ _ _"
        proof = self._level.for_every_start(f"{lemma} {{0}}.initially\n    {{0}}.invariant", closed)
        description = f"cannot be won, and no step ever fails{self._whatever}"
        self._conclude(name, statement, description, proof)

    def always(self, name: str, condition: Condition, value: bool, explored: Exploration) -> None:
        closed = closed_set(self._level, explored)
        proof = self._use(constant_on(self._level, closed, condition, value))
        description = (
            f"{'always' if value else 'never'} meets the condition, and no step ever fails"
        )
        statement = self._level.of_every_start(always_statement(self._level, condition, value))
        self._conclude(name, statement, description + self._whatever, proof)
