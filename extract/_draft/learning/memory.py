"""What a game may remember of an event: how often it happened, how long ago, or whether last."""

import numpy as np

from ..library.looking import Pixels
from ..spelling import slug
from .table import Branch, Choice, Effect, Offers, Table, Test, Variable, at_least, flag

# The dearest event, and the dearest of which long periods and counts are offered.
_EVENT, _PLAIN_EVENT = 3.6, 2.6
_MOST_EVENTS = 80
_NEVER = 99
# The price that takes a count back to 0.
ALL_BACK = -10_000

# Conditions, each with what it adds to a count. The first that holds decides.
Prices = tuple[tuple[tuple[Test, ...], int], ...]


def counter(name: str, prices: Prices, about: str, is_capped: bool = False) -> Variable:
    """A hidden count of moves. With `is_capped`, it stops at 0."""

    def adding(price: int) -> Effect:
        if price == ALL_BACK:
            return Effect("0", "begins again", 0)
        if price < 0:
            less = f"w.{name} - {-price}"
            return Effect(f"max(0, {less})" if is_capped else less, f"goes down by {-price}", 0)
        return Effect(f"w.{name} + {price}", f"goes up by {price}", 0)

    same = Effect(f"w.{name}", "stays", 0)
    branches = [Branch(tests, adding(price) if price else same) for tests, price in prices]
    rest = [Branch((), same)] if prices[-1][0] else []
    return Variable(name, Choice((*branches, *rest)), "0", about=about)


def counts(table: Table, events: Pixels, is_capped: bool = False) -> Pixels:
    """By row: how many events there have been in its attempt, its own included."""
    totals = events.cumsum(axis=-1)
    totals = totals - (totals - events)[..., table.openings]
    if is_capped:
        # Each attempt lies far below the last, so that its own lowest total counts.
        floors = table.openings * 10**8
        totals -= np.minimum.accumulate(np.minimum(totals, 0) - floors, axis=-1) + floors
    return np.asarray(totals)


def _ages(table: Table, events: Pixels) -> Pixels:
    """By row: how many moves ago the last event of its attempt was."""
    rows = np.arange(len(events))
    last = np.maximum.accumulate(np.where(events, rows, -1))
    return np.where(last >= table.openings, np.minimum(_NEVER, rows - last), _NEVER)


def _earlier(table: Table, values: Pixels, start: int) -> Pixels:
    return np.where(table.openings == np.arange(len(values)), start, np.roll(values, 1))


def _of_count(source: str, words: str, values: Pixels, cost: float, is_plain: bool) -> Offers:
    for least in range(1, min(values.max(), 30 if is_plain else 6) + 1):
        yield at_least(source, words, least, cost + 0.5 + np.log2(least) / 1.5), values >= least
    for period in range(2, 11 if is_plain else 4):
        price = cost + (1 if period == 2 else 2 + period / 4)
        for rest in {0, 1, period - 1} if period > 2 else {1}:
            phrase = f"{words} [leaves|does not leave] {rest} when divided by {period}"
            test = flag(f"{source} % {period} == {rest}", phrase, price + (rest > 0 < period - 2))
            yield test, values % period == rest
        if is_plain:
            phrase = f"{words} [is|is not] in an odd run of {period}"
            test = flag(f"{source} // {period} % 2 == 1", phrase, cost + 2.5 + period / 4)
            yield test, values // period % 2 == 1


def _of_age(source: str, words: str, values: Pixels, cost: float) -> Offers:
    for least in (*range(1, 13), 14, 15, 16, 20, _NEVER)[: 18 if values.min() < _NEVER else 0]:
        yield at_least(source, words, least, cost + 1 + np.log2(least) / 2), values >= least
    for age in range(1, 7):
        test = flag(f"{source} == {age}", f"{words} [is|is not] {age}", cost + 2 + age / 4)
        yield test, values == age


def _of_event(table: Table, event: Test, holds: Pixels, worlds: tuple[str, ...]) -> Offers:
    name = table.name_for(event, slug(event.words))
    times = counter(f"times_{name}", (((event,), 1),), f"In how many moves {event.words}.")
    anew = Branch((event,), Effect("0", "begins again", 0))
    older = Branch((), Effect(f"min({_NEVER}, w.since_{name} + 1)", "goes up by 1", 0))
    about = f"How many moves ago {event.words}."
    since = Variable(f"since_{name}", Choice((anew, older)), str(_NEVER), about=about)
    totals, ages = counts(table, holds), _ages(table, holds)
    for world in worlds:
        is_old = world == "w"
        earlier = " earlier" * is_old
        cost = event.cost + 0.2 * is_old
        source, words = (
            f"{world}.{times.name}",
            f"the number of{earlier} moves in which {event.words}",
        )
        is_plain = event.cost <= _PLAIN_EVENT
        for test, rows in _of_count(source, words, totals - holds * is_old, cost, is_plain):
            yield test.needing(times), rows
        source = f"{world}.{since.name}"
        words = f"the {'old ' * is_old}number of moves since {event.words}"
        values = _earlier(table, ages, _NEVER) if is_old else ages
        for test, rows in _of_age(source, words, values, cost):
            yield test.needing(since), rows


def _latch(table: Table, on: tuple[Test, Pixels], off: tuple[Test, Pixels]) -> tuple[Test, Pixels]:
    """Whether one event has happened since another last did."""
    name = table.name_for((on[0], off[0]), f"armed_by_{slug(on[0].words)}")
    sets = (
        Branch((on[0],), Effect("1", "is set", 0)),
        Branch((off[0],), Effect("0", "is cleared", 0)),
    )
    about = f"1 from when {on[0].words} until {off[0].words}."
    change = Choice((*sets, Branch((), Effect(f"w.{name}", "stays", 0))))
    phrase = f"it [is|is not] between a move in which {on[0].words} and one in which {off[0].words}"
    test = flag(f"w.{name} == 1", phrase, on[0].cost + off[0].cost + 0.5)
    rows = np.arange(len(on[1]))
    last = np.maximum.accumulate(np.where(on[1] | off[1], rows, -1))
    is_set = _earlier(table, (last >= table.openings) & on[1][last], 0) > 0
    return test.needing(Variable(name, change, "0", about=about)), is_set


def memories(table: Table) -> Offers:
    """Tests of hidden variables, each of which says what it `needs`."""
    tests, bits, costs = table.tests
    cheap = [n for n in np.argsort(costs, kind="stable").tolist() if costs[n] <= _EVENT]
    rows = table.unpacked(bits[cheap])
    events = [
        (tests[n], holds)
        for n, holds in zip(cheap, rows, strict=True)
        if not tests[n].needs and (costs[n] <= _PLAIN_EVENT + 0.2 or holds.mean() < 0.5)
    ][:_MOST_EVENTS]
    for event, holds in events:
        yield from _of_event(table, event, holds, ("nw", "w"))
    for event, holds in table.coming:
        yield from _of_event(table, event, holds, ("w",))
    for press in (one for one in events if one[0].source == "action == Key.INTERACT"):
        for other in (one for one in (*events, *table.coming) if one is not press):
            yield _latch(table, press, other)
            yield _latch(table, other, press)
