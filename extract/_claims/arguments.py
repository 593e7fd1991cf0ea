"""The inductions that are worth putting to Lean for one claim, the likeliest first."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Final

from msgspec.structs import replace

from .. import _types as t
from .._compiler.ir.runtime.tables import DICT_DISCARD
from .._conjectures.terms import Term, parts_of
from .._induction import proofs
from .._induction.rounds import rounds
from .._induction.sites import Part
from .._runner.crashes import prints_aside
from .._runner.timer import time_limit
from .far import Far
from .findings import Finding
from .formulas import Untranslatable
from .induction import Induction
from .invariants import Strengthener
from .inventor import Inventor, first_breach
from .loops import Loops
from .measures import way_out
from .namespace import value_in
from .search import BUDGET
from .trials import BETWEEN_ERRORS
from .watch import Watch

_PLAIN: Final = Finding("proved", method="induction")
_ON_THESE_LAYOUTS: Final = "induction-on-these-layouts"
_MORE_EFFORT: Final = 3
_WAYS_OUT: Final = 6
_MOST_STARTS: Final = 5000
_STATES: Final = 100
_REPAIRS: Final = 3
_MANUAL: Final = "see docs/invariants.md"


class Arguments:
    def __init__(self, far: Far, watches: Sequence[Watch]) -> None:
        self._far, self._watches, self._stated = far, watches, watches[0].stated
        self._inventor, self._rejection = Inventor(far, watches), ""
        # What stands in the way at a loop, if the induction came so far.
        self.obstacle: str | None = None
        self.tried: list[Finding] = []
        self._pending = self._candidates()

    def next_ones(self, most: float = math.inf) -> Generator[Finding, str, None]:
        """A bare one costs so little that it does not count."""
        while most and (proof := next(self._pending, None)):
            most -= not proof.is_bare
            self.tried.append(proof)
            self._rejection = yield proof

    def _candidates(self) -> Iterator[Finding]:
        levels = [watch.level for watch in self._watches]
        # The kernel must go through all first worlds, and a way out must not depend on luck.
        if any(len(level.starts) > _MOST_STARTS for level in levels) or (
            self._stated.claim.is_about_dead_ends and self._stated.claims.source.step_draws
        ):
            return
        inventor = self._inventor
        strengthener = Strengthener(inventor)
        if self._stated.claim.is_about_dead_ends:
            proof = self._with_way_out(inventor, strengthener)
        else:
            proof = strengthener.strengthened(_PLAIN)
        if proof and self._translates(proof):
            yield from self._varied(proof, strengthener)
        # What was found may be more than Lean can show, and yet not needed on these layouts.
        is_untried = not proof or proof.invariant or Induction(self._stated).crossings.is_needed
        if is_untried and not self._stated.claim.is_about_dead_ends:
            breach = first_breach(self._far, self._watches, _PLAIN)
            yield from [] if breach else [replace(_PLAIN, method=_ON_THESE_LAYOUTS)]

    def _varied(self, proof: Finding, strengthener: Strengthener) -> Iterator[Finding]:
        crossings = (induction := Induction(self._stated, proof)).crossings
        if is_bare := induction.may_be_bare and crossings.cannot_fail:
            yield replace(proof, is_bare=True)
        if crossings.cannot_fail and not (is_bare and crossings.is_needed):
            yield proof
        # Only the tactics of laws know arrays.
        if crossings.is_needed or induction.meets_arrays:
            is_crossed = crossings.is_needed and not crossings.has_fuel
            yield from [replace(proof, crosses_loops=True)] * is_crossed
            # The engine's loops run on shared objects, of which no invariant can speak.
            if not self._stated.claims.source.engine:
                yield from self._through_loops(proof, strengthener)
            return
        # Knowing more is of no use to an induction that ran out of time.
        if not self._rejection.startswith("unsolved goals"):
            return
        surer = self._surest(strengthener.strengthened(proof, _MORE_EFFORT) or proof)
        if self._translates(surer):
            yield surer
        if self._rejection.startswith("unsolved goals"):
            ample = self._surest(strengthener.ample(surer) or surer)
            yield from [ample] if ample != surer and self._translates(ample) else []

    def _through_loops(self, proof: Finding, strengthener: Strengthener) -> Iterator[Finding]:
        loops = Loops(strengthener.inventor)
        first = self._surest(proof)
        if (yield from self._stepped(first, loops, strengthener)):
            surer = strengthener.strengthened(proof, _MORE_EFFORT) or proof
            if (ample := self._surest(strengthener.ample(surer) or surer)) != first:
                yield from self._stepped(ample, loops, strengthener)
        if self.obstacle:
            hint = f"hint: state the invariant of a loop in INVARIANTS: {_MANUAL}"
            self.obstacle = "\n".join([self.obstacle, *(loops.mistakes or [hint])])

    def _stepped(
        self, proof: Finding, loops: Loops, strengthener: Strengthener
    ) -> Generator[Finding, None, bool]:
        """It ends with whether knowing more of the world may help."""
        for _ in range(_REPAIRS):
            if (found := loops.sought(proof)).evidence or found.obstacle:
                break
            # It has come upon a step that the claim's own invariant does not survive.
            if (stronger := strengthener.strengthened(proof)) is None:
                return False
            proof = self._surest(stronger)
        self.obstacle = self.obstacle or found.obstacle
        if found.evidence is None:
            return True
        proof = replace(proof, is_total=not proofs.has_fuel(loops.outline))
        with suppress(StopIteration):
            parts = next(choices := rounds(found.evidence, loops.stated))
            while True:
                unproved: set[Part | None] = set()
                if self._translates(tried := replace(proof, loops=tuple(parts))):
                    yield tried
                    errors = self._rejection.split(BETWEEN_ERRORS)
                    # Lean has run out of time, or is stuck on something else than a step.
                    if not all("Laws.Open" in error for error in errors):
                        return False
                    unproved = proofs.unproved(errors, parts)
                    # An inner loop has it only from the outer.
                    texts = {part.text for part in unproved if part and not part.is_variant}
                    unproved |= {part for part in parts if part.text in texts}
                else:
                    unproved |= {
                        x for x in parts if not self._translates(replace(proof, loops=(x,)))
                    }
                self.obstacle = self.obstacle or _unproved(parts, unproved)
                parts = choices.send(unproved)
        return True

    def _surest(self, proof: Finding) -> Finding:
        """With what Python takes for granted, and Lean does not: a dict has each key once, and an
        array keeps its number of axes and its dtype."""
        source = self._stated.claims.source
        terms = list(parts_of(Term("w", source.world, frozenset("w"))))
        dicts = [one.text for one in terms if isinstance(one.type, t.Dict) and not one.escapes]
        distinct = [f"len(set({one})) == len({one})" for one in dicts]
        matters = source.translation.uses(DICT_DISCARD) or ".items()" in "".join(proof.invariant)
        invariant = dict.fromkeys([*self._kinds(terms), *proof.invariant, *distinct * matters])
        return replace(proof, method=_ON_THESE_LAYOUTS, invariant=tuple(invariant))

    def _kinds(self, terms: Sequence[Term]) -> Iterator[str]:
        layout = Term("layout", self._stated.claims.source.layout, frozenset(["layout"]))
        for term in (*terms, *parts_of(layout)):
            if isinstance(term.type, t.Array) and not term.escapes:
                arrays = [value_in(one.row, term.text) for one in self._inventor.reached]
                axes, dtypes = {one.ndim for one in arrays}, {str(one.dtype) for one in arrays}
                yield from (f"{term.text}.ndim == {n}" for n in axes if len(axes) == 1)
                yield from (f"{term.text}.dtype == {d!r}" for d in dtypes if len(dtypes) == 1)

    def _with_way_out(self, inventor: Inventor, strengthener: Strengthener) -> Finding | None:
        with prints_aside(), time_limit(BUDGET.seconds):
            waiting = [one for one in inventor.reached if not inventor.is_goal(one, one.world)]
        states = Random(0).sample(waiting, min(len(waiting), _STATES)) or inventor.reached[:1]
        for _ in range(_WAYS_OUT):
            with prints_aside(), time_limit(BUDGET.seconds):
                if not states or (found := way_out(inventor, states)) is None:
                    return None
                proof = replace(_PLAIN, moves=found[0], measures=found[1])
                stalled = [state for state in waiting if inventor.stalls(state, proof)]
            if not stalled and (strong := strengthener.strengthened(proof)):
                return strong
            if not (stalled := stalled or strengthener.stalled()):
                return None
            states += stalled[: _STATES // 5]
        return None

    def _translates(self, proof: Finding) -> bool:
        try:
            Induction(self._stated, proof)
        except Untranslatable:
            return False
        return True


def _unproved(parts: Sequence[Part], unproved: set[Part | None]) -> str | None:
    kept = [part for part in parts if not part.is_variant]
    for part in (part for part in kept if part in unproved):
        return f"at `{part.site}`, this held in every test, but Lean did not prove it: {part.text}"
    if None not in unproved:
        return None
    found = "; ".join(f"`{part.site}` keeps {part.text}" for part in kept)
    return f"Lean did not prove that a step keeps the claim, though {found}" if found else None
