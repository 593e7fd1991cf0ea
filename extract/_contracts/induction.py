"""Proving one law by induction: invariants are chosen in Python, and put to Lean."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from .. import _types as t
from .._compiler.ir import terms as ir
from .._errors import ExtractError
from .._imports.parser import parsed
from .._induction import proofs, templates
from .._induction.evidence import Evidence
from .._induction.outline import Outline
from .._induction.rounds import rounds
from .._induction.search import MOST_SECONDS, Breach, Request
from .._induction.sites import Part, functions_in
from .._induction.stated import stated_parts
from .._lean.process import LimitReached
from .._types.base import Data
from . import memory, theorems
from .fixtures import Stopped
from .kernel import NO_LEAN, Attempt, Goal, Section, prove
from .sandbox import Sandbox
from .translation import LawTranslation, translate_law
from .trials import Experiment, seek_invariants

# All the work on one law, in thousands of heartbeats, so that it ends alike on every machine.
# Between its bounds it grows with the terms of the translation.
_WORK_A_TERM: Final = 900
_LEAST_BUDGET, _MOST_BUDGET = 110_000, 220_000
# No round of Lean begins with less.
_LEAST_WORK: Final = 20_000
# So many of the search's evaluations take as long as a thousand heartbeats.
_EVALUATIONS: Final = 70
# Lean is not started with less processor time than this.
_LEAST_SECONDS: Final = 1
# By the clock, for code that is deaf to the search's own limit.
_PATIENCE: Final = 120


@dataclass
class Outcome:
    """With a `section`, the law is proved."""

    section: Section | None = None
    parts: list[Part] = field(default_factory=list)
    ends: bool | None = None
    obstacle: Breach | None = None
    counterexample: list[Data] | None = None
    # What Lean left open. None stands for the law itself.
    unproved: set[Part | None] = field(default_factory=set)


class Induction:
    """Raises `ExtractError` for a stated invariant that reads what its loop does not have."""

    def __init__(
        self, experiment: Experiment, translated: LawTranslation, sandbox: Sandbox
    ) -> None:
        self.experiment, self.translated, self._sandbox = experiment, translated, sandbox
        self.outline, self._namespace, self._left = self._outline(translated), "", 0
        # Whether the clock ended the attempt, before its budget of work did.
        self.is_out_of_time, self._deadline = False, 0.0
        self._stated = stated_parts(experiment.law.invariants, self.outline.sites, "bad-law")

    def _outline(self, translated: LawTranslation) -> Outline:
        law, function = self.experiment.law, translated.function
        inputs = dict(zip(law.parameters, function.parameters, strict=True))
        where = (self.experiment.path.parent, law.place.path)
        return Outline(
            translated.translation, function.name, inputs, translated.state_names, *where
        )

    @property
    def seconds_left(self) -> float:
        """What other processes take is charged by moving the deadline."""
        return self._deadline - time.process_time()

    def attempt(
        self, namespace: str, seeds: list[list[Data]], spent: int, seconds: float
    ) -> Outcome:
        """`spent` is the work of the quick ways that have failed. `seconds` is processor time."""
        self._deadline = time.process_time() + seconds
        size = sum(one.size for one in self.translated.translation.declarations)
        budget = min(max(_WORK_A_TERM * size, _LEAST_BUDGET), _MOST_BUDGET) - spent
        self._namespace, self._left = namespace, budget
        if not self.outline.sites:
            return self._tried([])
        if proofs.is_mutual(self.outline):
            cause = "there is no induction over functions that call each other"
            return Outcome(obstacle=Breach(next(iter(self.outline.sites)), cause, {}))
        key = memory.key(self.translated.translation, self._stated)
        kept = memory.recall(self.experiment.path, self.experiment.law.name, key)
        is_usable = kept is not None and all(part.site in self.outline.sites for part in kept)
        if kept is not None and is_usable and (outcome := self._tried(kept)).section:
            return outcome
        # So that the verdict does not depend on what was stored.
        self._left = budget
        outcome = self._searched(seeds)
        if outcome.section:
            memory.remember(self.experiment.path, self.experiment.law.name, key, outcome.parts)
        elif outcome.counterexample is None and (pushed := self._pushed()):
            return Outcome(pushed)
        return outcome

    def _searched(self, seeds: list[list[Data]]) -> Outcome:
        experiment = self.experiment
        if not seeds or not self._has_time():
            return Outcome()
        given = (self.outline.sites, self._templates(), self._stated, seeds, experiment.seed)
        request = Request(*given, most_seconds=min(MOST_SECONDS, self.seconds_left))
        found = self._sandbox.run(_PATIENCE, seek_invariants, experiment, request)
        if isinstance(found, Stopped):
            site = next(iter(self.outline.sites))
            return Outcome(obstacle=Breach(site, f"the search for an invariant {found}", {}))
        self._left -= found.evaluations // _EVALUATIONS
        self._deadline -= self._sandbox.took
        if found.counterexample is not None or not self._has_time() or found.breach:
            return Outcome(obstacle=found.breach, counterexample=found.counterexample)
        if not proofs.can_end(self.outline):
            found.evidence.variants.clear()
        return self._settled(found.evidence)

    def _has_time(self) -> bool:
        self.is_out_of_time |= self.seconds_left < _LEAST_SECONDS
        return not self.is_out_of_time

    def _templates(self) -> list[templates.Template]:
        law, function = self.experiment.law, self.experiment.function
        definitions = [d for d in self.outline.declarations if d.kind == "function"]
        own = next(
            (d for d in definitions if d.wanted_name == law.name and d is not self.outline.entry),
            None,
        )
        result = next((d.result for d in definitions if d.wanted_name == function), t.NEVER)
        named = (one for one in ir.walk(own.body) if isinstance(one, ir.Var)) if own else ()
        types = {one.name: one.type for one in (*named, *(own.parameters if own else ()))}
        node = next(
            one for one in functions_in(parsed(law.place.path)) if one.lineno == law.place.line
        )
        return templates.of_law(node, types, result)

    def _settled(self, evidence: Evidence) -> Outcome:
        choices = rounds(evidence, self._stated, lambda: self._left < _LEAST_WORK)
        failures: list[Outcome] = []
        with suppress(StopIteration):
            outcome = self._tried(next(choices))
            while not outcome.section and not self.is_out_of_time:
                failures.append(outcome)
                outcome = self._tried(choices.send(outcome.unproved))
            if outcome.section:
                return outcome
        return Outcome(obstacle=self._obstacle(failures[0]) if failures else None)

    def _obstacle(self, outcome: Outcome) -> Breach:
        parts = [part for part in outcome.parts if not part.is_variant]
        for part in (part for part in parts if part in outcome.unproved):
            return Breach(
                part.site, f"this held in every test, but Lean did not prove it: {part.text}", {}
            )
        found = "; ".join(dict.fromkeys(part.text for part in parts)) or "the code alone"
        site = parts[0].site if parts else next(iter(self.outline.sites))
        return Breach(site, f"Lean did not prove that the law follows from {found}", {})

    def _tried(self, parts: list[Part]) -> Outcome:
        experiment, sites = self.experiment, self.outline.sites
        placed = {part: sites[part.site] for part in parts}
        try:
            translated = translate_law(experiment.path, experiment.function, experiment.law, placed)
        except ExtractError:
            return Outcome(parts=parts, unproved={*parts})
        refused = {
            p
            for p in parts
            if p not in translated.parts or (p.is_variant and translated.parts[p].fails)
        }
        if refused:
            return Outcome(parts=parts, unproved={*refused})
        outline = self._outline(translated)
        # Each recursive function has a theorem of its own.
        work = max(self._left, _LEAST_WORK) // (1 + len(outline.recursions))
        proof = proofs.proof(translated.translation, outline, translated.parts, work)
        finding = theorems.BY_INDUCTION if self.outline.sites else theorems.BY_ALGEBRA
        goal = Goal([Attempt(finding, proof.name, proof.statement, proof.tactics, proof.preamble)])
        section = self._proved(Section(self._namespace, translated.translation, [goal]))
        return Outcome(section, parts, proof.ends, unproved=proofs.unproved(goal.errors, parts))

    def _pushed(self) -> Section | None:
        translation, function = self.translated.translation, self.translated.function
        goal = theorems.pushing_goal(translation, function, self.experiment.law)
        return self._proved(Section(self._namespace, translation, [goal]))

    def _proved(self, section: Section) -> Section | None:
        if not section.goals[0].attempts or not self._has_time():
            return None
        section.imports = proofs.modules(section.translation)
        try:
            self._deadline -= prove([section], self.seconds_left)
        except LimitReached as error:
            if error.excess.option == "lean_timeout":
                self._deadline -= error.excess.amount
                self._has_time()
        except ExtractError as error:
            # The law's own translation has been checked, so this only ends an attempt.
            if any(problem.code in NO_LEAN for problem in error.problems):
                raise
        self._left -= section.goals[0].work
        return section if section.goals[0].theorem else None
