"""The search for a short list of branches. Lengths are roughly in bits."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..library.looking import Pixels
from .memory import memories
from .table import Branch, Choice, Effect, Table, packed

# What a wrong move costs. A branch must save more than its own length.
ERROR = 11.0
_BRANCH = 1.0
_MOST_TESTS = 3
_MOST_BRANCHES = 12
_SLIPS = 3
_BEAM = 5
_EFFECTS_TRIED = 6
_DEFAULTS_TRIED = 3
# A choice as short as this is not worth a wider search.
_SHORT_ENOUGH = 16


class Guard(NamedTuple):
    gain: float
    # Numbers of the table's tests.
    tests: tuple[int, ...]


def _count(bits: Pixels) -> Pixels:
    # `einsum` is quicker than `sum` along so short an axis.
    return np.asarray(np.einsum("...i->...", np.bitwise_count(bits).astype(np.int32)))


def best_guard(table: Table, good: Pixels, bad: Pixels) -> Guard:
    """Tests that together hold on many of the good rows and few of the bad. Both are packed."""
    _, bits, costs = table.tests
    best = Guard(float(ERROR * (_count(good) - _count(bad))), ())
    useful = np.flatnonzero((bits & good).any(axis=1) & (~bits & bad).any(axis=1))
    bits, costs = bits[useful], costs[useful]
    beam: list[tuple[tuple[int, ...], float, Pixels, Pixels]] = [((), 0.0, good, bad)]
    prior = np.log2(max(1, int(_count(good))) / max(1, int(_count(good | bad))))
    for _ in range(_MOST_TESTS if len(useful) else 0):
        goods = np.array([one[2] for one in beam])[:, None] & bits
        bads = np.array([one[3] for one in beam])[:, None] & bits
        table.effort += goods.size
        hits, misses = _count(goods), _count(bads)
        prices = np.array([one[1] for one in beam])[:, None] + costs
        gains = ERROR * (hits - misses) - prices
        parent, test = np.unravel_index(gains.argmax(), gains.shape)
        if gains[parent, test] > best.gain:
            best = Guard(float(gains[parent, test]), (*beam[parent][0], int(useful[test])))
        # Worth going on with: what sorts the rows best, and what loses none of the good ones.
        is_open = (misses > 0) & (misses < np.array([_count(one[3]) for one in beam])[:, None])
        is_open &= ERROR * hits - prices > best.gain
        purity = np.log2(np.maximum(hits, 1) / np.maximum(hits + misses, 1)) - prior
        chosen: dict[bytes, tuple[tuple[int, ...], float, Pixels, Pixels]] = {}
        for promise in (hits * purity - prices / 2, hits * 1e3 - misses - prices / 2):
            order = np.argsort(np.where(is_open, -promise, np.inf), axis=None)[:_BEAM]
            for at in zip(*np.unravel_index(order, gains.shape), strict=True):
                if is_open[at]:
                    tests = (*beam[at[0]][0], int(useful[at[1]]))
                    key = (goods[at] | bads[at]).tobytes()
                    chosen.setdefault(key, (tests, float(prices[at]), goods[at], bads[at]))
        if not (beam := list(chosen.values())):
            break
    return best


# Numbers of tests, and the number of an effect.
_Draft = list[tuple[tuple[int, ...], int]]


class _Lister:
    def __init__(self, table: Table, explains: Mapping[Effect, Pixels], rows: Pixels) -> None:
        self.table, self.rows, self.error = table, packed(rows), ERROR
        cheapest: dict[bytes, Effect] = {}
        for effect in sorted(explains, key=lambda one: one.cost):
            cheapest.setdefault((explains[effect] & rows).tobytes(), effect)
        self.effects = list(cheapest.values())
        self.fits = packed(np.array([explains[effect] & rows for effect in self.effects]))
        self.prices = np.array([effect.cost for effect in self.effects])

    def guarded(self, tests: tuple[int, ...]) -> Pixels:
        rows = self.rows
        for test in tests:
            rows = rows & self.table.tests[1][test]
        return rows

    def right(self, draft: _Draft) -> Pixels:
        right = np.zeros_like(self.rows)
        for tests, effect in reversed(draft):
            taken = self.guarded(tests)
            right = (right & ~taken) | (self.fits[effect] & taken)
        return right

    def cost(self, draft: _Draft) -> float:
        costs = self.table.tests[2]
        length = sum(_BRANCH + self.prices[e] + sum(costs[t] for t in tests) for tests, e in draft)
        return float(length + self.error * _count(self.rows & ~self.right(draft)))

    def extended(self, draft: _Draft) -> _Draft:
        """With one more branch, before all the others or just before the last."""
        right, options = self.right(draft), [draft]
        untaken = self.rows
        for tests, _ in draft[:-1]:
            untaken = untaken & ~self.guarded(tests)
        for place, reached in {0: self.rows, len(draft) - 1: untaken}.items():
            mended = self.fits & ~right & reached
            worth = ERROR * _count(mended) - self.prices - _BRANCH
            for effect in np.argsort(-worth, kind="stable")[:_EFFECTS_TRIED].tolist():
                if worth[effect] > 0:
                    broken = right & ~self.fits[effect] & reached
                    if tests := best_guard(self.table, mended[effect], broken).tests:
                        options.append([*draft[:place], (tests, effect), *draft[place:]])
        return min(options, key=self.cost)

    def tidied(self, draft: _Draft) -> _Draft:
        """Without what later branches have made needless, and with the best effect in each."""
        while True:
            options = [draft]
            untaken = self.rows
            for n, (tests, effect) in enumerate(draft):
                taken = untaken & self.guarded(tests)
                untaken = untaken & ~taken
                better = int((ERROR * _count(self.fits & taken) - self.prices).argmax())
                others = [[(tests, better)]] + [[]] * bool(tests)
                if len(tests) > 1:
                    others += [[(tuple(t for t in tests if t != one), effect)] for one in tests]
                options += [draft[:n] + other + draft[n + 1 :] for other in others]
            if (best := min(options, key=self.cost)) is draft:
                return draft
            draft = best

    def grown(self, default: int) -> _Draft:
        draft: _Draft = [((), default)]
        while len(draft) <= _MOST_BRANCHES and (longer := self.extended(draft)) is not draft:
            draft = self.tidied(longer)
        return draft


def best_choice(
    table: Table, explains: Mapping[Effect, Pixels], rows: Pixels, error: float = ERROR
) -> Choice:
    """As `plain_choice`, with what the game may remember, if that makes it shorter."""
    best = plain_choice(table, explains, rows, error)
    if (best.errors or best.cost > _SHORT_ENOUGH) and table.has_time:
        with table.offering(memories(table)):
            best = min(best, plain_choice(table, explains, rows, error), key=lambda one: one.cost)
    return best


def plain_choice(
    table: Table, explains: Mapping[Effect, Pixels], rows: Pixels, error: float = ERROR
) -> Choice:
    """The shortest account that was found of these rows. The first effect is tried as a default."""
    lister = _Lister(table, explains, rows)
    lister.error = error
    likeliest = np.argsort(lister.prices - ERROR * _count(lister.fits), kind="stable")
    defaults = dict.fromkeys([*likeliest[:_DEFAULTS_TRIED].tolist(), 0])
    draft = min(map(lister.grown, defaults), key=lister.cost)
    errors = int(_count(lister.rows & ~lister.right(draft)))
    if errors > _SLIPS:
        # The true reason was not found, so a branch that mends just a few moves is likely chance.
        lister.error = ERROR / 2
        draft, lister.error = lister.tidied(draft), error
    tests = table.tests[0]
    branches = tuple(Branch(tuple(tests[t] for t in own), lister.effects[e]) for own, e in draft)
    return Choice(branches, lister.cost(draft), int(_count(lister.rows & ~lister.right(draft))))
