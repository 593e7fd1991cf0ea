"""The inductions that are worth putting to Lean for one claim, the likeliest first."""

import math
from collections.abc import Generator, Iterator, Sequence
from random import Random
from typing import Final

from msgspec.structs import replace

from .. import _types as t
from .._compiler.ir.runtime.tables import DICT_DISCARD
from .._conjectures.terms import Term, parts_of
from .._runner.crashes import prints_aside
from .._runner.timer import time_limit
from .far import Far
from .findings import Finding
from .formulas import Untranslatable
from .induction import Induction
from .invariants import Strengthener
from .inventor import Inventor, first_breach
from .measures import way_out
from .search import BUDGET
from .watch import Watch

_PLAIN: Final = Finding("proved", method="induction")
_ON_THESE_LAYOUTS: Final = "induction-on-these-layouts"
_MORE_EFFORT: Final = 3
_WAYS_OUT: Final = 6
_MOST_STARTS: Final = 5000
_STATES: Final = 100


class Arguments:
    def __init__(self, far: Far, watches: Sequence[Watch]) -> None:
        self._far, self._watches, self._stated = far, watches, watches[0].stated
        self._rejection = ""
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
        inventor = Inventor(self._far, self._watches)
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
        if induction.may_be_bare and crossings.cannot_fail:
            yield replace(proof, is_bare=True)
        if crossings.is_needed and crossings.cannot_fail:
            yield proof
        proof = replace(proof, crosses_loops=crossings.is_needed)
        if crossings.has_fuel:
            # The fuel is enough only if the layouts put a bound on the rounds.
            yield from [] if crossings.recursive else [replace(proof, method=_ON_THESE_LAYOUTS)]
            proof = replace(proof, is_total=False)
        yield proof
        # Knowing more is of no use to an induction that ran out of time, unless that was spent on
        # one attempt after another.
        if not (self._rejection.startswith("unsolved goals") or proof.crosses_loops):
            return
        surer = self._surest(strengthener.strengthened(proof, _MORE_EFFORT) or proof)
        if self._translates(surer):
            yield surer
        if self._rejection.startswith("unsolved goals"):
            ample = self._surest(strengthener.ample(surer) or surer)
            yield from [ample] if ample != surer and self._translates(ample) else []

    def _surest(self, proof: Finding) -> Finding:
        """With what Python takes for granted, and Lean does not: a dict has each key once."""
        source = self._stated.claims.source
        terms = parts_of(Term("w", source.world, frozenset("w")))
        dicts = [one.text for one in terms if isinstance(one.type, t.Dict) and not one.escapes]
        distinct = [f"len(set({one})) == len({one})" for one in dicts]
        matters = source.translation.uses(DICT_DISCARD) or ".items()" in "".join(proof.invariant)
        invariant = dict.fromkeys([*proof.invariant, *distinct * matters])
        return replace(proof, method=_ON_THESE_LAYOUTS, invariant=tuple(invariant))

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
