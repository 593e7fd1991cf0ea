"""The inductions that are worth putting to Lean for one claim, the likeliest first."""

from collections.abc import Generator, Iterator, Sequence
from itertools import count
from random import Random
from typing import Final

from msgspec.structs import replace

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
_STATES: Final = 100


class Arguments:
    def __init__(self, far: Far, watches: Sequence[Watch]) -> None:
        self._far, self._watches, self._stated = far, watches, watches[0].stated
        self._rejection = ""
        self._pending = self._candidates()

    def next_ones(self, most: int | None = None) -> Generator[Finding, str, None]:
        for _ in count() if most is None else range(most):
            if (proof := next(self._pending, None)) is None:
                return
            self._rejection = yield proof

    def _candidates(self) -> Iterator[Finding]:
        inventor = Inventor(self._far, self._watches)
        strengthener = Strengthener(inventor)
        if self._stated.claim.is_about_dead_ends:
            proof = self._with_way_out(inventor, strengthener)
        else:
            proof = strengthener.strengthened(_PLAIN)
        if proof and self._translates(proof):
            yield proof
            # Knowing more is of no use to an induction that ran out of time.
            if not self._rejection.startswith("unsolved goals"):
                return
            surer = strengthener.strengthened(proof, _MORE_EFFORT) or proof
            if self._translates(surer := replace(surer, method=_ON_THESE_LAYOUTS)):
                yield surer
            if (ample := strengthener.ample(surer)) != surer and self._translates(ample):
                yield ample
        if self._stated.claim.is_about_dead_ends or (proof and not proof.invariant):
            return
        if not first_breach(self._far, self._watches, _PLAIN):
            yield replace(_PLAIN, method=_ON_THESE_LAYOUTS)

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
