"""Evaluates the candidates in the disturbed runs, as more of each come in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from .evaluation import is_true, value_of
from .evidence import FREE, Evidence, Record
from .runs import Run, Snapshot
from .sites import Part

# Of the candidates that rule out the same states, so many are kept for Lean to try.
_MOST_ALIKE: Final = 3


def visits(runs: Iterable[Run], site: str) -> Iterator[Snapshot]:
    return (one for run in runs for one in run.snapshots if one.site == site)


class Tally:
    """`names` are the globals that a candidate may read."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.evidence, self.runs, self._names = Evidence(), list[Run](), names
        self._rows: dict[Snapshot, dict[str, Any]] = {}
        # Every candidate, with its cost and the runs whose disturbed state it rules out.
        self._offered: dict[Part, tuple[int, int]] = {}

    def _row(self, snapshot: Snapshot) -> dict[str, Any]:
        if snapshot not in self._rows:
            self._rows[snapshot] = {**self._names, **snapshot.values}
        return self._rows[snapshot]

    def holds(self, part: Part, snapshot: Snapshot) -> bool:
        return is_true(part.text, self._row(snapshot))

    def rises(self, variant: Part, runs: Iterable[Run]) -> bool:
        """Whether it ever fails to fall, or is negative though another round follows."""
        for visit in visits(runs, variant.site):
            if visit.before:
                old, new = (value_of(variant.text, self._row(one)) for one in (visit.before, visit))
                if not (type(old) is int and type(new) is int and max(new, -1) < old):
                    return True
        return False

    def _false_in(self, part: Part, where: slice, first: int = 0) -> int:
        return sum(
            1 << at
            for at, run in enumerate(self.runs[first:], first)
            if not all(
                self.holds(part, one) for one in run.snapshots[where] if one.site == part.site
            )
        )

    def _rising_in(self, variant: Part, first: int = 0) -> int:
        return sum(
            self.rises(variant, [run]) << at for at, run in enumerate(self.runs[first:], first)
        )

    def add(self, runs: Iterable[Run]) -> None:
        evidence, first = self.evidence, len(self.runs)
        self.runs += runs
        evidence.runs = len(self.runs)
        evidence.bad = sum(bool(run.failure) << at for at, run in enumerate(self.runs))
        for part, (cost, excluded) in self._offered.items():
            self._offered[part] = cost, excluded | self._false_in(part, slice(1), first)
        for part, record in evidence.invariants.items():
            fails = record.fails | self._false_in(part, slice(1, None), first)
            evidence.invariants[part] = Record(record.cost, ~self._offered[part][1], fails)
        for own in evidence.variants.values():
            for variant in own:
                own[variant] |= self._rising_in(variant, first)
        self._promote()

    def offer(self, costs: Mapping[Part, int]) -> None:
        for part, cost in costs.items():
            if part not in self._offered:
                self._offered[part] = cost, self._false_in(part, slice(1))
            if cost == FREE:
                self._enter(part)
        self._promote()

    def offer_variants(self, site: str, variants: Iterable[Part]) -> None:
        self.evidence.variants[site] = {variant: self._rising_in(variant) for variant in variants}

    def _promote(self) -> None:
        alike = Counter[int]()
        for part, (_, excluded) in sorted(self._offered.items(), key=lambda one: one[1][0]):
            alike[excluded] += 1
            if excluded and alike[excluded] <= _MOST_ALIKE and part not in self.evidence.invariants:
                self._enter(part)

    def _enter(self, part: Part) -> None:
        cost, excluded = self._offered[part]
        self.evidence.invariants[part] = Record(
            cost, ~excluded, self._false_in(part, slice(1, None))
        )
