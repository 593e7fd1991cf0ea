"""How a number may change: counting, cycling, toggling, timing out, or showing a hidden count."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

import numpy as np

from ..library.looking import Pixels
from ..library.mechanics import ABSENT, Bar
from ..seeing.scenes import Scene
from ..spelling import COLOURS, by_level, colour, spoken
from .choices import ERROR, best_choice
from .questions import changing_colours
from .table import Branch, Choice, Effect, Table, Test, Variable

_LONGEST_BUDGET = 1000
_MOST_EVENTS = 24


def rows_of(table: Table, name: str) -> Pixels:
    old, _, known = table.seen(name)
    return np.asarray(known & np.array([value != ABSENT for value in old], bool))


def _effects(table: Table, scene: Scene, name: str, most: int, is_bar: bool) -> Iterator[Effect]:
    old, new, _ = table.seen(name)
    was = f"w.{name}"
    changes = [(old[n], new[n]) for n in np.flatnonzero(rows_of(table, name)) if old[n] != new[n]]
    yield Effect(was, "stays as it is", 0.5)
    if is_bar:
        yield Effect(f"layout.first.{name}", "is as it was at the start", 2.5)
    for value in {0, *(after for _, after in changes)}:
        yield Effect(str(value), f"becomes {value}", 1.5 if most == 1 else 3.0 + (most > 8))
    for by, _ in Counter(after - before for before, after in changes).most_common(6):
        cost = 1.6 if abs(by) == 1 else 4.0
        if most > 1 or is_bar:
            source = f"min({most}, {was} + {by})" if by > 0 else f"max(0, {was} - {-by})"
            yield Effect(source, f"goes {'up' if by > 0 else 'down'} by {abs(by)}", cost)
    if most == 1:
        yield Effect(f"1 - {was}", "toggles", 2)
    else:
        yield Effect(f"({was} + 1) % {most + 1}", "cycles forwards", 2)
        yield Effect(f"({was} - 1) % {most + 1}", "cycles backwards", 2)
    if not is_bar:
        return
    highest = max([0, *(after for _, after in changes), *(before for before, _ in changes)])
    for number in changing_colours(scene):
        cells = f"count(nw.board, {colour(number)})"
        words = f"shows the number of {COLOURS[number]} cells"
        yield Effect(f"min({most}, {cells})", words, 2)
        yield Effect(f"min({highest}, {cells})", words, 3)
    for one, other in combinations(scene.movers[:3], 2):
        gap = f"distance(nw.{one.name}, nw.{other.name})"
        words = f"shows how near {spoken(one.name)} is to {spoken(other.name)}"
        sums = Counter(a + b for a, b in zip(table.values(gap), new, strict=True) if b)
        for total, _ in sums.most_common(1):
            yield Effect(f"max(0, min({most}, {total} - {gap}))", words, 6)


def direct(table: Table, scene: Scene, name: str, most: int, is_bar: bool = False) -> Choice:
    explains = table.explains(_effects(table, scene, name, most, is_bar), table.seen(name)[1])
    return best_choice(table, explains, rows_of(table, name))


def counter(name: str, events: tuple[tuple[Test, ...], ...], about: str) -> Variable:
    """A hidden count of the moves in which any of these conditions holds."""
    more, same = Effect(f"w.{name} + 1", "goes up by 1", 0), Effect(f"w.{name}", "stays", 0)
    branches = [Branch(tests, more) for tests in events]
    rest = [Branch((), same)] if all(events) else []
    return Variable(name, Choice((*branches, *rest)), "0", about=about)


def _counts(table: Table, events: Pixels) -> Pixels:
    """By row: how many events there have been in its attempt, its own included."""
    totals = events.cumsum(axis=-1)
    begins = np.where(table.footage.follows[table.befores], 0, np.arange(len(table.rows)))
    return np.asarray(totals - (totals - events)[..., np.maximum.accumulate(begins)])


@dataclass(frozen=True)
class _Event:
    any_of: tuple[tuple[Test, ...], ...]
    rows: Pixels

    @property
    def cost(self) -> float:
        return sum(test.cost for tests in self.any_of for test in tests)


def _events(table: Table, changed: Pixels) -> Iterator[_Event]:
    """Conditions that hold nearly whenever the bar changes."""
    tests, bits, costs = table.tests
    rows, slack = table.unpacked(bits), changed.sum() // 30
    yield _Event(((),), np.ones(len(table.rows), bool))
    cheap = [n for n in np.argsort(costs, kind="stable").tolist() if costs[n] <= 5]
    misses = (~rows[:, changed]).sum(axis=1)
    covering = [n for n in cheap if misses[n] <= slack]
    narrowest = sorted(covering, key=lambda n: rows[n].sum())[: _MOST_EVENTS // 2]
    for n in covering:
        yield _Event(((tests[n],),), rows[n])
    for one, other in combinations(dict.fromkeys(covering[:_MOST_EVENTS] + narrowest), 2):
        yield _Event(((tests[one], tests[other]),), rows[one] & rows[other])
    parts = [n for n in cheap if slack < misses[n] < changed.sum() and costs[n] <= 3.5][:80]
    for one, other in combinations(parts, 2):
        if (~(rows[one] | rows[other]))[changed].sum() <= slack:
            yield _Event(((tests[one],), (tests[other],)), rows[one] | rows[other])


def _fits(counts: Pixels, lengths: Pixels, first: int, slots: int) -> dict[str, Pixels]:
    """For each formula, how many of the lengths it gets wrong with each budget from 1 up."""
    pairs, times = np.unique(np.array([counts, lengths]), axis=1, return_counts=True)
    n, budgets = pairs[0], np.arange(1, _LONGEST_BUDGET + 1)[:, None]
    left, found = (budgets - n).clip(0), {}
    found["max(0, min({first}, {budget} - {n}))"] = np.minimum(first, left)
    found["max(0, {first} - {n} // {budget})"] = (first - n // budgets).clip(0)
    found["max(0, {first} - ({n} + 1) // {budget})"] = (first - (n + 1) // budgets).clip(0)
    found["min({slots}, {first} + {n} // {budget})"] = np.minimum(slots, first + n // budgets)
    for size, size_text, part, part_text in (
        (first, "{first}", left, "{budget} - {n}"),
        (slots, "{slots}", np.minimum(n, budgets), "{n}"),
    ):
        below, rest = np.divmod(size * part, budgets)
        ups = {"down": 0, "up": rest > 0, "nearest": 2 * rest + below % 2 > budgets}
        for rounding, up in ups.items():
            found[f'share({size_text}, {part_text}, {{budget}}, "{rounding}")'] = below + up
    return {text: (values != pairs[1]) @ times for text, values in found.items()}


def budgeted(table: Table, name: str, bar: Bar, count: str) -> tuple[Variable, Choice, str] | None:
    """A bar as a formula of a hidden count: the count, the formula, and its constant."""
    old, new, _ = table.seen(name)
    rows = np.array([value not in (None, ABSENT) for value in new], bool)
    changed = rows_of(table, name) & np.array([a != b for a, b in zip(old, new, strict=True)], bool)
    if not changed.any():
        return None
    lengths, levels = np.array(new)[rows].astype(int), table.footage.levels[table.befores][rows]
    ranks = np.unique(levels, return_inverse=True)[1]

    def disorder(event: _Event) -> float:
        """How far the length is from being any function of the count."""
        keys = ranks * (len(rows) + 1) + _counts(table, event.rows)[rows]
        kinds, times = np.unique(keys * (bar.slots + 1) + lengths, return_counts=True)
        groups = np.flatnonzero(np.diff(kinds // (bar.slots + 1), prepend=-1))
        return float(ERROR * (len(keys) - np.maximum.reduceat(times, groups).sum()) + event.cost)

    distinct = {e.rows.tobytes(): e for e in sorted(_events(table, changed), key=lambda e: -e.cost)}
    firsts = np.array(table.values(f"layout.first.{name}"))[rows]
    options = []
    for event in sorted(distinct.values(), key=disorder)[:4]:
        counts = _counts(table, event.rows)[rows]
        fits = {
            level: _fits(counts[at], lengths[at], int(firsts[at][0]), bar.slots)
            for level in np.unique(levels).tolist()
            if (at := levels == level).any()
        }
        for text in next(iter(fits.values())):
            errors = {level: own[text] for level, own in fits.items()}
            wrong = sum(int(one.min()) for one in errors.values())
            budgets = _budgets(errors)
            cost = ERROR * wrong + event.cost + 4 + 4 * len(set(budgets.values()))
            options.append((cost, wrong, event, text, budgets))
    cost, wrong, event, text, budgets = min(options, key=lambda option: option[0])
    constant, budget = by_level(f"{name.upper()}_MOVES", budgets, "layout.level")
    source = text.format(
        first=f"layout.first.{name}", slots=f"{name.upper()}.slots", budget=budget, n=f"nw.{count}"
    )
    formula = Choice((Branch((), Effect(source, f"shows {spoken(count)}", 0)),), cost, wrong)
    return counter(count, event.any_of, f"What {spoken(name)} counts."), formula, constant


def _budgets(errors: dict[int, Pixels]) -> dict[int, str]:
    """One for all levels if that is as good. Among those that fit, a round one near the middle."""

    def roundest(wrong: Pixels) -> str:
        best = (np.flatnonzero(wrong == wrong.min()) + 1).tolist()
        middle = best[len(best) // 2] if best[-1] < _LONGEST_BUDGET else best[0]
        return str(min(best, key=lambda n: abs(n - middle) + 5 * (n % 5 != 0)))

    total = np.sum(list(errors.values()), axis=0)
    if total.min() == sum(one.min() for one in errors.values()):
        return dict.fromkeys(errors, roundest(total))
    return {level: roundest(wrong) for level, wrong in errors.items()}


def timed(table: Table, name: str) -> Iterator[tuple[Variable, Choice]]:
    """A lamp that something lights for a fixed number of moves: the timer, and the lamp."""
    old, new, _ = table.seen(name)
    rows, timer = rows_of(table, name), f"{name}_timer"
    off = table.values(f"layout.first.{name}")[int(rows.argmax())]
    is_on = np.array([value == 1 - off for value in new], bool)
    is_off = np.array([value == off for value in new], bool)
    attempts = np.cumsum(~table.footage.follows[table.befores])
    spells = [
        (run[0], run[-1])
        for (lit, _), group in groupby(range(len(rows)), lambda n: (is_on[n], attempts[n]))
        if lit and (run := list(group))
    ]
    ended = [(a, b) for a, b in spells if b + 1 < len(rows) and attempts[b + 1] == attempts[b]]
    ended = [(a, b) for a, b in ended if is_off[b + 1]]
    for span in sorted({b - a + 1 for a, b in ended} - {1})[:2]:
        lights, stays_dark = np.zeros_like(rows), is_off.copy()
        lights[[a for a, _ in spells if old[a] == off]] = True
        for a, b in ended:
            if b - a + 1 >= span:
                lights[b - span + 1], stays_dark[b - span + 2 : b + 1] = True, True
        start = Effect(str(span), f"is set to {span}", 3)
        wane = Effect(f"max(0, w.{timer} - 1)", "counts down to 0", 1)
        choice = best_choice(table, {wane: ~lights, start: lights}, lights | stays_dark)
        table.run(timer, choice.source, "0")
        lamp = Effect(f"{1 - off} if nw.{timer} > 0 else {off}", "is lit while its timer runs", 0)
        wrong = int((rows & ~table.explains([lamp], new)[lamp]).sum())
        cost = choice.cost + ERROR * (wrong - choice.errors) + 2
        about = f"For how many more screens {spoken(name)} is lit."
        yield Variable(timer, choice, "0", about=about), Choice((Branch((), lamp),), cost, wrong)
