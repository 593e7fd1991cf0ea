"""What the runs show of each candidate, and the choice of an invariant from that.

A set of disturbed runs is a mask, with a bit for each.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_
from typing import Final

from .sites import Part

_MOST_PARTS: Final = 16
# The cost of a candidate that is always taken, if it is inductive.
FREE: Final = 0
_MOST_EXTRA: Final = 2
# A long candidate is more often true by accident, and harder to prove, so short ones go first.
_COSTS: Final = (12, 18, 26, math.inf)


@dataclass(frozen=True)
class Record:
    cost: int
    # The runs whose disturbed state it lets pass, and those in which it fails later.
    admits: int
    fails: int


@dataclass
class Evidence:
    runs: int = 0
    # The runs in which the law fails.
    bad: int = 0
    invariants: dict[Part, Record] = field(default_factory=dict)
    # For each site that needs one, the candidates, each with the runs in which it does not fall.
    variants: dict[str, dict[Part, int]] = field(default_factory=dict)

    def admitted(self, parts: Iterable[Part]) -> int:
        return reduce(and_, (self.invariants[part].admits for part in parts), (1 << self.runs) - 1)

    def against(self, parts: Collection[Part], bad: int) -> int:
        """The counterexamples to induction."""
        return self.admitted(parts) & reduce(
            or_, (self.invariants[part].fails for part in parts), bad
        )

    def inductive(self, banned: Collection[Part] = (), cost: float = math.inf) -> list[Part]:
        """The most candidates that are inductive together, as Houdini finds them."""
        kept = [
            p for p, record in self.invariants.items() if p not in banned and record.cost <= cost
        ]
        while True:
            admitted = self.admitted(kept)
            left = [part for part in kept if not self.invariants[part].fails & admitted]
            if len(left) == len(kept):
                return kept
            kept = left

    def choose(self, stated: Collection[Part], banned: Collection[Part]) -> list[Part] | None:
        """A short invariant for each site, and variants if all that need one have one."""
        choices = (self._choice(stated, banned, self.inductive(banned, cost)) for cost in _COSTS)
        return min((one for one in choices if one is not None), key=self._cost, default=None)

    def _cost(self, parts: list[Part]) -> tuple[bool, int]:
        costs = [self.invariants[part].cost for part in parts if not part.is_variant]
        return len(costs) == len(parts), sum(costs)

    def _choice(
        self, stated: Collection[Part], banned: Collection[Part], pool: list[Part]
    ) -> list[Part] | None:
        admitted = self.admitted(pool)
        if admitted & self.bad or not set(pool).issuperset(stated):
            return None
        variants = [
            next((v for v, rises in own.items() if v not in banned and not rises & admitted), None)
            for own in self.variants.values()
        ]
        falling = [] if None in variants else list(filter(None, variants))
        bad = reduce(or_, (self.variants[one.site][one] for one in falling), self.bad)
        chosen = [part for part in pool if self.invariants[part].cost == FREE]
        while against := self.against(chosen, bad):
            chosen.append(self._best(pool, against))
        for part in sorted(chosen, key=lambda one: -self.invariants[one].cost):
            others = [one for one in chosen if one != part]
            if self.invariants[part].cost != FREE and not self.against(others, bad):
                chosen = others
        return [*chosen, *falling] if len(chosen) <= _MOST_PARTS else None

    def widened(
        self, chosen: list[Part], stated: Collection[Part], banned: Collection[Part]
    ) -> list[Part]:
        """With what a proof may need though no run did: other words, and short new facts."""
        parts, replaced = [one for one in chosen if not one.is_variant], set(banned)
        others: list[Part] = []
        for part in sorted(parts, key=lambda one: -self.invariants[one].cost):
            found = None if part in stated else self.choose(stated, {*replaced, part})
            if found is not None and len({*found} - {*chosen}) <= _MOST_EXTRA + 1:
                others, replaced = found, {*replaced, part}
        parts += (one for one in others if not one.is_variant and one not in parts)
        pool = [*parts, *self.inductive(banned, _COSTS[0])]
        possible = self.admitted(pool)
        for _ in range(_MOST_EXTRA):
            if impossible := self.admitted(parts) & ~possible:
                parts.append(self._best(pool, impossible))
                while against := self.against(parts, 0):
                    parts.append(self._best(pool, against))
        return [*parts, *(one for one in chosen if one.is_variant)]

    def _best(self, pool: list[Part], runs: int) -> Part:
        def worth(part: Part) -> float:
            record = self.invariants[part]
            return (runs & ~record.admits).bit_count() / (record.cost + 4)

        return max(pool, key=worth)
