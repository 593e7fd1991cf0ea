"""How a number may change: counting, cycling, toggling, timing out, or showing a hidden count."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, groupby

import numpy as np

from ..library.looking import Pixels
from ..library.mechanics import ABSENT, Bar
from ..seeing.bars import longest
from ..spelling import by_level, spoken
from .choices import ERROR, best_choice, plain_choice
from .displays import fields, fractions, lines, lookups
from .memory import ALL_BACK, Prices, counter, counts
from .table import Branch, Choice, Effect, Table, Variable

_LONGEST_BUDGET = 400
_LARGEST_REFILL = 30
_SCALES = (2, 3, 4, 5, 10)
_MOST_EVENTS = 24
_MOST_EXCEPTIONS = 3


def rows_of(table: Table, name: str) -> Pixels:
    old, _, known = table.seen(name)
    return np.asarray(known & np.array([value != ABSENT for value in old], bool))


def _changes(table: Table, name: str) -> list[tuple[int, int]]:
    old, new, _ = table.seen(name)
    return [(old[n], new[n]) for n in np.flatnonzero(rows_of(table, name)) if old[n] != new[n]]


def _effects(table: Table, name: str, most: int) -> Iterator[Effect]:
    was, changes = f"w.{name}", _changes(table, name)
    yield Effect(was, "stays as it is", 0.5)
    for value in {0, *(after for _, after in changes)}:
        yield Effect(str(value), f"becomes {value}", 1.5 if most <= 3 else 3.0 + (most > 8))
    if most == 1:
        yield Effect(f"1 - {was}", "toggles", 2)
        return
    # It may stop at, or turn over from, the highest value that it has shown.
    highest = max((max(change) for change in changes), default=most)
    for by, _ in Counter(after - before for before, after in changes).most_common(6):
        words, cost = f"goes {'up' if by > 0 else 'down'} by {abs(by)}", 1.6 if abs(by) == 1 else 4
        if by < 0:
            yield Effect(f"max(0, {was} - {-by})", words, cost)
            continue
        yield Effect(f"min({most}, {was} + {by})", words, cost)
        yield Effect(f"min({highest}, {was} + {by})", words, cost + 0.5)
        yield Effect(f"({was} + {by}) % {highest + 1}", f"cycles forwards by {by}", cost + 1)
    cost = 1.5 if {(0, highest), (highest, 0)} & set(changes) else 2.0
    yield Effect(f"({was} + 1) % {highest + 1}", "cycles forwards", cost)
    yield Effect(f"({was} - 1) % {highest + 1}", "cycles backwards", cost)


def showing(table: Table, name: str, most: int) -> Iterator[Effect]:
    """What else a bar may do: fill up again, or show a number."""
    yield Effect(f"layout.first.{name}", "is as it was at the start", 2.5)
    if (rows := rows_of(table, name)).any():
        yield from lines(table, name, rows, most)
        yield from fractions(table, name, rows, most)


def direct(
    table: Table, name: str, most: int, others: Iterable[Effect] = (), is_quick: bool = False
) -> Choice:
    """The next value of a number from 0 to `most`, from what is known already."""
    rows = rows_of(table, name)
    effects = [*_effects(table, name, most), *others, *lookups(table, name, rows)]
    effects += fields(table, name, rows)
    explains = table.explains(effects, table.seen(name)[1])
    return (plain_choice if is_quick else best_choice)(table, explains, rows)


@dataclass(frozen=True, eq=False)
class _Event:
    prices: Prices
    # What it adds in each row.
    rows: Pixels
    # Whether the count stops at 0.
    is_capped: bool = False

    @property
    def cost(self) -> float:
        return sum(2 * (price != 1) + sum(t.cost for t in tests) for tests, price in self.prices)


def _events(table: Table, changed: Pixels) -> Iterator[_Event]:
    """Conditions that hold nearly whenever the bar changes."""
    tests, bits, costs = table.tests
    rows, slack = table.unpacked(bits), changed.sum() // 30
    yield _Event((((), 1),), np.ones(len(table.rows), bool))
    cheap = [n for n in np.argsort(costs, kind="stable").tolist() if costs[n] <= 6]
    misses = (~rows[:, changed]).sum(axis=1)
    covering = [n for n in cheap if misses[n] <= slack]
    narrowest = sorted(covering, key=lambda n: rows[n].sum())[: _MOST_EVENTS // 2]
    for n in covering:
        yield _Event((((tests[n],), 1),), rows[n])
    for one, other in combinations(dict.fromkeys(covering[:_MOST_EVENTS] + narrowest), 2):
        yield _Event((((tests[one], tests[other]), 1),), rows[one] & rows[other])
    parts = [n for n in cheap if slack < misses[n] < changed.sum() and costs[n] <= 3.5][:80]
    for one, other in combinations(parts, 2):
        if (~(rows[one] | rows[other]))[changed].sum() <= slack:
            yield _Event((((tests[one],), 1), ((tests[other],), 1)), rows[one] | rows[other])


def _exceptions(table: Table, event: _Event, shown: "_Shown") -> list[_Event]:
    """With one more condition, which costs nothing or more: those that make the bar straightest."""
    tests, bits, costs = table.tests
    cheap = np.flatnonzero(costs <= 12)
    holds, options = table.unpacked(bits[cheap]), []
    for price in (0, 1, 2, 3):
        bend = shown.bend(added := np.where(holds, price, event.rows), event.is_capped)
        bend[(added == event.rows).all(axis=1)] = np.inf
        for n in np.argsort(bend * (1 + costs[cheap] / 100) + costs[cheap] / 100)[:3].tolist():
            prices = (((tests[cheap[n]],), price), *event.prices)
            options.append(
                (
                    bend[n] * (1 + costs[cheap[n]] / 100),
                    replace(event, prices=prices, rows=added[n]),
                )
            )
    return [one for _, one in sorted(options, key=lambda option: option[0])[:3]]


def _refills(table: Table, name: str, event: _Event, shown: "_Shown") -> Iterator[_Event]:
    """With a condition that gives some or all of the count back, where the bar jumps back."""
    old, new, known = table.seen(name)
    steps = np.array([b - a if ok else 0 for a, b, ok in zip(old, new, known, strict=True)])
    is_back = steps * np.sign(np.sign(steps).sum()) < 0
    tests, bits, costs = table.tests
    rows, prices = table.unpacked(bits), [*range(-1, -_LARGEST_REFILL - 1, -1), ALL_BACK]
    fitting = np.flatnonzero(rows[:, is_back].all(axis=1) & (costs <= 6) & is_back.any())
    for n in sorted(fitting.tolist(), key=lambda n: rows[n].sum() / 3 + costs[n])[:4]:
        added = np.where(rows[n], np.array(prices)[:, None], event.rows)
        for is_capped in (True, False):
            for best in np.argsort(shown.bend(added[::-1], is_capped), kind="stable")[:2].tolist():
                refill = (tests[n],), prices[-1 - best]
                if is_capped or refill[1] != ALL_BACK:
                    yield _Event((refill, *event.prices), added[-1 - best], is_capped)


def _event_of(table: Table, prices: Prices, is_capped: bool = False) -> _Event:
    holds = [table.holds(*tests) for tests, _ in prices]
    return _Event(prices, np.select(holds, [price for _, price in prices]), is_capped)


def _by_steps(table: Table, name: str) -> Iterator[_Event]:
    """What each move takes from a bar that shows only the last of a larger number."""
    old, new, _ = table.seen(name)
    rows = rows_of(table, name)
    drops = np.array([a - b if ok else 0 for a, b, ok in zip(old, new, rows, strict=True)])
    rows &= np.array(table.values(f"0 < w.{name} < layout.first.{name}"), bool)
    rows &= np.array(new) != table.values(f"layout.first.{name}")
    if rows.any():
        prices = {Effect(str(n), "", 1 + (abs(n) > 1)): n for n in np.unique(drops[rows]).tolist()}
        choice = plain_choice(table, {one: drops == n for one, n in prices.items()}, rows)
        if not choice.errors:
            yield _event_of(
                table, tuple((one.tests, prices[one.effect]) for one in choice.branches)
            )


def _plainest(table: Table, event: _Event) -> _Event:
    """Without the conditions that make no difference."""
    for price in event.prices:
        rest = tuple(one for one in event.prices if one is not price)
        if rest and (_event_of(table, rest).rows == event.rows).all():
            event = replace(event, prices=rest)
    return event


def _fits(totals: Pixels, lengths: Pixels, first: int, slots: int) -> dict[str, Pixels]:
    """For each formula, how many of the lengths it gets wrong with each budget from 1 up."""
    pairs, times = np.unique(np.array([totals, lengths]), axis=1, return_counts=True)
    n, budgets = pairs[0], np.arange(1, _LONGEST_BUDGET + 1)[:, None]
    left, found = (budgets - n).clip(0), {}
    found["max(0, min({first}, {budget} - {n}))"] = np.minimum(first, left)
    found["max(0, {first} - {n} // {budget})"] = (first - n // budgets).clip(0)
    found["max(0, {first} - ({n} + 1) // {budget})"] = (first - (n + 1) // budgets).clip(0)
    found["min({slots}, {first} + {n} // {budget})"] = np.minimum(slots, first + n // budgets)
    for scale in _SCALES:
        text = f"max(0, min({{first}}, ({{budget}} - {{n}}) // {scale}))"
        found[text] = np.minimum(first, left // scale)
    for size, size_text, part, part_text in (
        (first, "{first}", left, "{budget} - {n}"),
        (slots, "{slots}", np.minimum(n, budgets), "{n}"),
    ):
        below, rest = np.divmod(size * part, budgets)
        ups = {"down": 0, "up": rest > 0, "nearest": 2 * rest + below % 2 > budgets}
        for rounding, up in ups.items():
            found[f'share({size_text}, {part_text}, {{budget}}, "{rounding}")'] = below + up
    return {text: (values != pairs[1]) @ times for text, values in found.items()}


@dataclass(frozen=True)
class _Formula:
    event: _Event
    text: str
    budgets: dict[int, str]
    errors: int

    @property
    def cost(self) -> float:
        # One count that is missed leaves the bar wrong for many moves.
        faults = min(self.errors, 1 + self.errors / 4)
        return ERROR * faults + self.event.cost + 4 + 4 * len(set(self.budgets.values()))


class _Shown:
    """The rows after which a bar's length is known."""

    def __init__(self, table: Table, name: str, bar: Bar) -> None:
        new = table.seen(name)[1]
        self.table, self.most = table, longest(bar)
        self.rows = np.array([value not in (None, ABSENT) for value in new], bool)
        self.lengths = np.array(new)[self.rows].astype(int)
        levels = table.levels[self.rows]
        self.levels = {level: levels == level for level in np.unique(levels).tolist()}
        self.ranks = np.unique(levels, return_inverse=True)[1]
        self.firsts = np.array(table.values(f"layout.first.{name}"))[self.rows]

    def disorder(self, event: _Event) -> float:
        """How far the length is from being any function of the count."""
        keys = self.ranks * (4 * len(self.rows) + 1) + counts(self.table, event.rows)[self.rows]
        kinds, times = np.unique(keys * (self.most + 1) + self.lengths, return_counts=True)
        groups = np.flatnonzero(np.diff(kinds // (self.most + 1), prepend=-1))
        return float(ERROR * (len(keys) - np.maximum.reduceat(times, groups).sum()) + event.cost)

    def bend(self, added: Pixels, is_capped: bool) -> Pixels:
        """For each list of what the rows add, how far the length is from a line in their count."""
        totals, bend = counts(self.table, added, is_capped)[:, self.rows], np.zeros(len(added))
        for at in self.levels.values():
            x, y = totals[:, at].astype(float), self.lengths[at] - self.lengths[at].mean()
            x -= x.mean(axis=1, keepdims=True)
            bend += (y * y).sum() - (x * y).sum(axis=1) ** 2 / (1e-9 + (x * x).sum(axis=1))
        return bend

    def formula(self, event: _Event) -> _Formula:
        totals = counts(self.table, event.rows, event.is_capped)[self.rows]
        fits = {
            level: _fits(totals[at], self.lengths[at], int(self.firsts[at][0]), self.most)
            for level, at in self.levels.items()
        }
        options = []
        for text in next(iter(fits.values())):
            errors = {level: own[text] for level, own in fits.items()}
            wrong = sum(int(one.min()) for one in errors.values())
            options.append(_Formula(event, text, _budgets(errors), wrong))
        return min(options, key=lambda option: option.cost)


def budgeted(table: Table, name: str, bar: Bar, count: str) -> tuple[Variable, Choice, str] | None:
    """A bar as a formula of a hidden count: the count, the formula, and its constant."""
    old, new, _ = table.seen(name)
    changed = rows_of(table, name) & np.array([a != b for a, b in zip(old, new, strict=True)], bool)
    if not changed.any():
        return None
    shown = _Shown(table, name, bar)
    distinct = {e.rows.tobytes(): e for e in sorted(_events(table, changed), key=lambda e: -e.cost)}
    events = sorted(distinct.values(), key=shown.disorder)[:8]
    events += sorted(distinct.values(), key=lambda event: event.cost)[:1]
    events[:0] = _by_steps(table, name)
    best = min(map(shown.formula, events), key=lambda formula: formula.cost)
    if best.errors:
        bases = dict.fromkeys(sorted(distinct.values(), key=lambda event: event.cost)[:3])
        refills = (one for event in bases for one in _refills(table, name, event, shown))
        best = min([best, *map(shown.formula, refills)], key=lambda formula: formula.cost)
    for event in dict.fromkeys([best.event, events[-1]]) if changed.sum() >= 20 else ():
        base = len(event.prices)
        for turn in range(2 * _MOST_EXCEPTIONS):
            if not best.errors or (turn >= _MOST_EXCEPTIONS and best.errors > len(new) / 3):
                break
            # Once there are enough exceptions, the oldest is chosen again in the light of the rest.
            kept = event.prices[: min(turn, _MOST_EXCEPTIONS - 1)] + event.prices[-base:]
            others = _exceptions(table, _event_of(table, kept, event.is_capped), shown) or [event]
            event = others[0]
            formulas = (shown.formula(_plainest(table, one)) for one in others)
            best = min([best, *formulas], key=lambda formula: formula.cost)
    constant, budget = by_level(f"{name.upper()}_MOVES", best.budgets, "layout.level")
    first, slots = f"layout.first.{name}", shown.most
    source = best.text.format(first=first, slots=slots, budget=budget, n=f"nw.{count}")
    effect = Effect(source, "shows how many moves are spent", 0)
    choice = Choice((Branch((), effect),), best.cost, best.errors)
    about = f"What {spoken(name)} counts."
    return counter(count, best.event.prices, about, best.event.is_capped), choice, constant


def _budgets(errors: dict[int, Pixels]) -> dict[int, str]:
    """One for all levels if that is as good. Among those that fit, a round one near the middle."""

    def roundest(wrong: Pixels) -> str:
        best = (np.flatnonzero(wrong == wrong.min()) + 1).tolist()
        middle = best[len(best) // 2] if best[-1] < _LONGEST_BUDGET else best[0]
        return str(min(best, key=lambda n: abs(n - middle) + 5 * (n % 5 != 0)))

    total = np.sum(list(errors.values()), axis=0)
    if total.min() == sum(one.min() for one in errors.values()):
        return dict.fromkeys(errors, roundest(total))
    # A level in which the bar never ran low is likely to be as generous as any other.
    is_open = {level: wrong[-1] == wrong.min() for level, wrong in errors.items()}
    found = {level: int(roundest(wrong)) for level, wrong in errors.items()}
    most = max((found[level] for level in found if not is_open[level]), default=0)
    return {level: str(max(n, most) if is_open[level] else n) for level, n in found.items()}


def resting(table: Table, name: str) -> int:
    """The state in which most attempts begin."""
    old, rows = table.seen(name)[0], rows_of(table, name)
    firsts = Counter(old[row] for row in np.unique(table.openings).tolist() if rows[row])
    return int(max(firsts, key=firsts.__getitem__, default=0))


def timer_of(table: Table, name: str) -> tuple[Variable, float] | None:
    """For a lamp that something lights for a fixed number of moves: its timer, and the cost."""
    old, new, _ = table.seen(name)
    rows, timer = rows_of(table, name), f"{name}_timer"
    off = resting(table, name)
    is_on = np.array([value not in (off, None, ABSENT) for value in new], bool)
    is_off = np.array([value == off for value in new], bool)
    attempts = np.cumsum(~table.footage.follows[table.befores])
    runs = groupby(range(len(rows)), lambda row: (is_on[row], attempts[row]))
    spells = [(run[0], run[-1]) for (lit, _), group in runs if lit and (run := list(group))]
    # One that was lit before its attempt began tells nothing.
    for first, last in spells:
        rows[first : last + 1] &= old[first] == off
    spells = [(first, last) for first, last in spells if old[first] == off]
    ends = is_off[1:] & (attempts[1:] == attempts[:-1])
    ended = [(first, last) for first, last in spells if last < len(ends) and ends[last]]
    options = []
    spans = Counter(last - first + 1 for first, last in ended if last > first)
    for span in sorted({*sorted(spans)[:2], *(span for span, _ in spans.most_common(1))}):
        lights, waits = np.zeros_like(rows), is_off.copy()
        lights[[first for first, _ in spells]] = True
        for first, last in ended:
            if last - first + 1 >= span:
                lights[last - span + 1], waits[last - span + 2 : last + 1] = True, True
        start = Effect(str(span), f"is set to {span}", 3)
        wane = Effect(f"max(0, w.{timer} - 1)", "counts down to 0", 1)
        choice = plain_choice(table, {wane: ~lights, start: lights}, lights | waits)
        table.run(timer, choice.source, "0")
        wrong = int((rows & (np.array(table.values(f"nw.{timer} > 0")) != is_on)).sum())
        about = f"For how many more screens {spoken(name)} is lit."
        cost = choice.cost + ERROR * (wrong - choice.errors) / 2
        options.append((Variable(timer, choice, "0", about=about), cost))
    return min(options, key=lambda option: option[1], default=None)
