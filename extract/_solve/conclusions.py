"""The theorems that a search can end in, and the module that draws them from its certificates."""

from .._proof.theorems import Addition, Theorem, lean_module
from .certificates import (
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

    def winnable(self, name: str, plan: Run) -> None:
        self._paragraphs += winning_run(self._level, plan, self._run)
        statement = f"∃ as : List Act, everWon {self._game} as = true"
        description = f"can be won in {_actions(len(plan))}"
        self._conclude(name, statement, description, f"⟨{self._run}.run, {self._run}.wins⟩")

    def _bound(self, least: int, explored: Exploration) -> str:
        if least <= 1:
            return f"(Search.needs_one (least := {least}) (by decide))"
        return self._use(lower_bound(self._level, explored, least))

    def needs(self, name: str, least: int, explored: Exploration) -> None:
        description = f"cannot be won, nor can a step fail, in fewer than {_actions(least)}"
        proof = self._bound(least, explored)
        self._conclude(name, bound_statement(self._level, least), description, proof)

    def shortest(
        self, name: str, length: int, shorter: Exploration, all_: Exploration | None
    ) -> None:
        """Follows `winnable`. Without `all_` the worlds, `step` must be unable to fail."""
        safe = "Search.never_fails (fun _ _ => ⟨_, rfl⟩) as"
        if all_ is not None:
            safe = f"({self._use(closed_set(self._level, all_))}.stays as).1"
        statement = (
            f"(∃ as : List Act, as.length = {length} ∧ everWon {self._game} as = true) ∧\n"
            f"∀ as : List Act, everFails {self._game} as = false ∧\n"
            f"  (as.length < {length} → everWon {self._game} as = false)"
        )
        proof = (
            f"⟨⟨{self._run}.run, {_LENGTH}, {self._run}.wins⟩,\n"
            f"   fun as => ⟨{safe}, fun short => ({self._bound(length, shorter)} as short).1⟩⟩"
        )
        description = f"can be won in {_actions(length)} and no fewer, and no step ever fails"
        self._conclude(name, statement, description, proof)

    def unwinnable(self, name: str, explored: Exploration) -> None:
        closed = self._use(closed_set(self._level, explored))
        statement = (
            f"∀ as : List Act,\n  everWon {self._game} as = false ∧\n"
            f"  everFails {self._game} as = false"
        )
        lemma = "Replay.unsolvable_of_invariant _"
        if not self._level.limits:
            lemma = "Game.unsolvable_of_invariant _ _ _"
        proof = f"{lemma} {closed}.initially\n    {closed}.invariant"
        self._conclude(name, statement, "cannot be won, and no step ever fails", proof)

    def always(self, name: str, condition: Condition, value: bool, explored: Exploration) -> None:
        closed = closed_set(self._level, explored)
        proof = self._use(constant_on(self._level, closed, condition, value))
        description = (
            f"{'always' if value else 'never'} meets the condition, and no step ever fails"
        )
        self._conclude(name, always_statement(self._level, condition, value), description, proof)
