"""The search for a short list of branches. Lengths are roughly in bits."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..library.looking import Pixels
from .fitting import fitted
from .memory import memories
from .table import Branch, Choice, Effect, Table, packed

# What a wrong move costs. A branch must save more than its own length.
ERROR = 11.0
_BRANCH = 1.0
_BUSY, _IDLE = 1.0, 0.5
_MOST_TESTS = 3
_MOST_BRANCHES = 12
_SLIPS = 3
_BEAM = 5
# What a round of the search takes, however few the tests, in words of 64 rows.
_OVERHEAD = 5000
_EFFECTS_TRIED = 6
_DEFAULTS_TRIED = 3
# A choice as short as this is not worth a wider search.
_SHORT_ENOUGH = 18


class Guard(NamedTuple):
    gain: float
    # Numbers of the table's tests.
    tests: tuple[int, ...]


def _count(bits: Pixels) -> Pixels:
    # `einsum` is quicker than `sum` along so short an axis.
    return np.asarray(np.einsum("...i->...", np.bitwise_count(bits).astype(np.int32)))


def _counts(words: Pixels, rows: Pixels) -> Pixels:
    """For each test, on how many of these rows it holds. `words` has a column for each."""
    used = np.flatnonzero(rows)
    return np.asarray(np.bitwise_count(words[used] & rows[used, None]).sum(axis=0, dtype=np.int16))


def _top(values: Pixels) -> list[int]:
    most = np.argpartition(-values, _BEAM)[:_BEAM] if len(values) > _BEAM else range(len(values))
    return sorted(map(int, most), key=lambda n: (-values[n], n))


def best_guard(table: Table, good: Pixels, bad: Pixels) -> Guard:
    """Tests that together hold on many of the good rows and few of the bad. Both are packed."""
    _, bits, costs = table.tests
    best = Guard(float(ERROR * (_count(good) - _count(bad))), ())
    words = table.words
    useful = np.flatnonzero(ERROR * _counts(words, good) - costs > max(0.0, best.gain))
    words, costs = words[:, useful], costs[useful]
    beam: list[tuple[tuple[int, ...], float, Pixels, Pixels]] = [((), 0.0, good, bad)]
    prior = np.log2(max(1, int(_count(good))) / max(1, int(_count(good | bad))))
    for depth in range(_MOST_TESTS):
        if not len(useful):
            break
        table.effort.spent += len(beam) * (words.size + _OVERHEAD)
        hits = np.array([_counts(words, one[2]) for one in beam])
        misses = np.array([_counts(words, one[3]) for one in beam])
        prices = np.array([one[1] for one in beam])[:, None] + costs
        bounds = ERROR * hits - prices
        gains = bounds - ERROR * misses
        parent, test = np.unravel_index(gains.argmax(), gains.shape)
        if gains[parent, test] > best.gain:
            best = Guard(float(gains[parent, test]), (*beam[parent][0], int(useful[test])))
        if depth + 1 == _MOST_TESTS:
            break
        # Worth going on with: what sorts the rows best, and what loses none of the good ones.
        is_open = (bounds > best.gain) & (
            misses < np.array([_count(one[3]) for one in beam])[:, None]
        )
        parents, tests = np.nonzero(is_open & (misses > 0))
        hits, misses, prices = (one[parents, tests] for one in (hits, misses, prices))
        purity = np.log2(np.maximum(hits, 1) / (hits + misses)) - prior
        chosen: dict[bytes, tuple[tuple[int, ...], float, Pixels, Pixels]] = {}
        for promise in (hits * purity - prices / 2, hits * 1e3 - misses - prices / 2):
            for n in _top(promise):
                (own, _, goods, bads), number = beam[parents[n]], int(useful[tests[n]])
                entry = (*own, number), float(prices[n]), goods & bits[number], bads & bits[number]
                chosen.setdefault((entry[2] | entry[3]).tobytes(), entry)
        beam, is_useful = list(chosen.values()), is_open.any(axis=0) & bool(chosen)
        useful, words, costs = useful[is_useful], words[:, is_useful], costs[is_useful]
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
        # The rows in which an error costs twice `ERROR`.
        self.grave = np.zeros_like(self.rows)
        self.guards: dict[bytes, Guard] = {}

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
        # Where a thing has an idle effect, that is likely to be what unseen cases get.
        is_idle = [self.prices[effect] <= _IDLE for _, effect in draft]
        length += _BUSY * (any(is_idle) and not is_idle[-1])
        wrong = self.rows & ~self.right(draft)
        grave = 2 * ERROR * _count(wrong & self.grave)
        return float(length + self.error * _count(wrong & ~self.grave) + grave)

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
                    if (key := mended[effect].tobytes() + broken.tobytes()) not in self.guards:
                        self.guards[key] = best_guard(self.table, mended[effect], broken)
                    if tests := self.guards[key].tests:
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


def _sides(
    choice: Choice, explains: Mapping[Effect, Pixels], rows: Pixels
) -> Iterator[tuple[Pixels, Pixels]]:
    """For the effects that best mend the commonest: where each is needed, and where it is wrong."""
    usual = max((explains[one.effect] for one in choice.branches), key=lambda r: (r & rows).sum())
    others = sorted(
        explains, key=lambda one: one.cost - ERROR * (explains[one] & rows & ~usual).sum()
    )
    for one in others[:_EFFECTS_TRIED]:
        yield explains[one] & rows & ~usual, ~explains[one] & rows & usual


def best_choice(
    table: Table, explains: Mapping[Effect, Pixels], rows: Pixels, error: float = ERROR
) -> Choice:
    """As `plain_choice`, with what the game may remember, if that makes it shorter."""
    best = plain_choice(table, explains, rows, error)
    if best.cost > _SHORT_ENOUGH and (offers := fitted(table, _sides(best, explains, rows))):
        with table.offering(offers):
            other = plain_choice(table, explains, rows, error)
        best = other if other.cost < best.cost else best
    if best.cost > _SHORT_ENOUGH and table.effort.is_left:
        with table.offering(memories(table)):
            other = plain_choice(table, explains, rows, error)
        # With so many tests, what mends only some of the errors does so by chance.
        if other.cost < best.cost and 3 * other.errors <= max(3, best.errors):
            return other
    return best


def plain_choice(
    table: Table, explains: Mapping[Effect, Pixels], rows: Pixels, error: float = ERROR
) -> Choice:
    """The shortest account that was found of these rows. The first effect is tried as a default.

    A lower `error` is for the rows that the first does not explain. The others then weigh more.
    """
    lister = _Lister(table, explains, rows)
    lister.error = error
    if error != ERROR:
        lister.grave = packed(next(iter(explains.values())))
    likeliest = np.argsort(lister.prices - ERROR * _count(lister.fits), kind="stable")
    defaults = dict.fromkeys([*likeliest[:_DEFAULTS_TRIED].tolist(), 0])
    tried = [lister.grown(one) for n, one in enumerate(defaults) if not n or table.effort.is_left]
    draft = min(tried, key=lister.cost)
    errors = int(_count(lister.rows & ~lister.right(draft)))
    if errors > _SLIPS:
        # The true reason was not found, so a branch that mends just a few moves is likely chance.
        lister.error = min(error, ERROR / 2)
        draft, lister.error = lister.tidied(draft), error
    tests = table.tests[0]
    branches = tuple(Branch(tuple(tests[t] for t in own), lister.effects[e]) for own, e in draft)
    return Choice(branches, lister.cost(draft), int(_count(lister.rows & ~lister.right(draft))))
