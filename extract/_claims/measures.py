"""Guessing why a model has no dead end: a few moves, and measures that one of them makes fall.

The measures are ordered, as the digits of a number are: one may rise when an earlier one falls.
"""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice, permutations, product
from random import Random
from typing import Final

from .. import _types as t
from .._conjectures.literals import cases
from .._conjectures.tables import Table, mask_of
from .._conjectures.terms import Term, parts_of
from .._recordings.actions import as_python
from .._vocabulary.outcomes import WON
from .inventor import Inventor, State
from .namespace import value_in

_MOST_MOVES: Final = 40
_MOST_TERMS: Final = 14
_MOST_MEASURES: Final = 4
_BREADTH: Final = 5
# For each move, the states in which something is so, as a mask.
_ByMove = list[int]
_Measure = tuple[str, _ByMove, _ByMove]


def way_out(
    inventor: Inventor, states: Sequence[State]
) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """Moves and measures that serve in these states, none of which meets the goal."""
    source = inventor.stated.claims.source
    roots = {"w": source.world, "layout": source.layout}
    every = (parts_of(Term(name, type_, frozenset([name]))) for name, type_ in roots.items())
    terms = sorted((x for own in every for one in own for x in _total(one)), key=lambda x: x.size)
    moves = list(dict.fromkeys(_moves(inventor, states, terms)))
    afters = [[inventor.moved(state, move) for state in states] for move in moves]
    arrives = [mask_of(map(inventor.is_goal, states, own)) for own in afters]
    # A move that ends the level counts as one that changes nothing.
    rows = [
        [
            state.row if after is None or after is WON else state.row | {"w": after}
            for state, after in zip(states, own, strict=True)
        ]
        for own in afters
    ]
    before = Table([state.row for state in states])
    allowed = [
        mask_of(repr(a["w"]) != repr(b["w"]) for a, b in zip(own, before.rows, strict=True))
        for own in rows
    ]
    constants = {n for one in source.translation.declarations for n in one.integers if n > 0}
    measures = list(_measures(terms, sorted(constants), before, list(map(Table, rows))))
    # One move that always serves needs the least to be known of the world.
    for n, move in enumerate(moves):
        own = [(text, [falls[n]], [stays[n]]) for text, falls, stays in measures if falls[n]]
        alone = _chosen(own, [allowed[n]], before.everywhere & ~arrives[n], 2)
        if alone is not None:
            return (move,), tuple(text for text, _, _ in alone)
    left = before.everywhere & ~_any(arrives)
    if (chosen := _chosen(measures, allowed, left, _MOST_MEASURES)) is None:
        return None
    serves = arrives
    for _, falls, stays in chosen:
        serves = list(map(operator.or_, serves, map(operator.and_, allowed, falls)))
        allowed = list(map(operator.and_, allowed, stays))
    needed, left = [], before.everywhere
    while left:
        best = max(range(len(moves)), key=lambda n: (serves[n] & left).bit_count())
        needed.append(moves[best])
        left &= ~serves[best]
    return tuple(needed), tuple(text for text, _, _ in chosen)


def _total(term: Term) -> Iterator[Term]:
    """A move or a measure must have a value in every world."""
    if not term.escapes:
        yield term
    elif term.type in (t.INT, t.STR) and term.size == 1:
        text = (
            f"({0 if term.type == t.INT else ''!r} if {' or '.join(term.escapes)} else {term.text})"
        )
        yield replace(term, text=text, escapes=(), size=2)


def _any(masks: Sequence[int]) -> int:
    return reduce(operator.or_, masks, 0)


def _chosen(
    measures: list[_Measure], allowed: _ByMove, left: int, most: int
) -> list[_Measure] | None:
    """The states that are `left` each have an allowed move that makes one of these fall."""
    if not left or not most:
        return None if left else []
    useful = []
    for measure in measures:
        served = left & _any(list(map(operator.and_, allowed, measure[1])))
        still = list(map(operator.and_, allowed, measure[2]))
        if served and not left & ~_any(still):
            useful.append((served, still, measure))
    useful.sort(key=lambda one: -one[0].bit_count())
    distinct = {(served, *still): None for served, still, _ in useful}
    for key in islice(distinct, _BREADTH):
        served, still, measure = next(one for one in useful if (one[0], *one[1]) == key)
        if (later := _chosen(measures, still, left & ~served, most - 1)) is not None:
            return [measure, *later]
    return None


def _moves(inventor: Inventor, states: Sequence[State], terms: list[Term]) -> Iterator[str]:
    """Actions that are written out, and then those whose fields are parts of the world."""
    far, act, chance = inventor.far, inventor.stated.claims.source.act, Random(0)
    known = [one for state in states[:20] for one in far.choices(state.watch, state.world, chance)]
    known += far.recorded
    known += (one for _ in range(4 * _MOST_MOVES) for one in far.made_up([], chance))
    by_class: dict[type, list[str]] = {}
    for action in sorted(known, key=lambda one: (len(repr(one)), repr(one))):
        by_class.setdefault(type(action), []).append(as_python(action))
    for texts in by_class.values():
        yield from islice(dict.fromkeys(texts), _MOST_MOVES // len(by_class))
    for member in act.members if isinstance(act, t.Union) else (act,):
        if isinstance(member, t.Record) and member.takes_fields and member.fields:
            options = [
                [f"{name}={term.text}" for term in terms if term.type == type_]
                for name, type_ in member.fields.items()
            ]
            for fields in islice(product(*options), _MOST_TERMS):
                yield f"{member.name}({', '.join(fields)})"


def _measures(
    terms: list[Term], constants: list[int], before: Table, afters: list[Table]
) -> Iterator[_Measure]:
    """Each with where it falls, and where it does not rise."""
    tables = [before, *afters]

    def judged(text: str, columns: list[list[int]]) -> Iterator[_Measure]:
        old, *news = columns
        positive = mask_of(value > 0 for value in old)
        falls = [positive & mask_of(map(operator.lt, new, old)) for new in news]
        if any(falls):
            yield text, falls, [mask_of(map(operator.le, new, old)) for new in news]

    numbers = [term for term in terms if term.type == t.INT][:_MOST_TERMS]
    values = {term.text: [table.column(term) for table in tables] for term in numbers}
    for text, columns in values.items():
        yield from judged(text, columns)
    for test in (one.text for term in terms for pair in cases(term, before) for one in pair):
        columns = [[int(bool(value_in(row, test))) for row in table.rows] for table in tables]
        yield from judged(f"1 if {test} else 0", columns)
    for sign, join, pairs in (("-", operator.sub, permutations), ("+", operator.add, combinations)):
        for a, b in pairs(values, 2):
            both = zip(values[a], values[b], strict=True)
            yield from judged(f"{a} {sign} {b}", [list(map(join, x, y)) for x, y in both])
    fixed = [term.text for term in numbers if "w" not in term.roots]
    for (a, b), c in product(permutations([a for a in values if a not in fixed], 2), fixed):
        each = zip(values[a], values[b], values[c], strict=True)
        left = [[x - y + z for x, y, z in zip(*three, strict=True)] for three in each]
        yield from judged(f"{a} + {c} - {b}", left)
    for a, b in combinations(values, 2):
        both = zip(values[a], values[b], strict=True)
        gaps = [[abs(x - y) for x, y in zip(*pair, strict=True)] for pair in both]
        yield from judged(f"abs({a} - {b})", gaps)
    for text, columns in values.items():
        for bound in [n for n in constants if n >= max(columns[0])][:1]:
            gaps = [[bound + 1 - value for value in column] for column in columns]
            yield from judged(f"{bound + 1} - {text}", gaps)
