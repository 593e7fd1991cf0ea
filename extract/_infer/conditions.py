"""Short conditions that tell some rows from others.

With thousands of tests to choose from, some always fit by chance. So a condition counts only if it
saves more bits, in saying which rows are which, than it takes to write down.
"""

import math
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from itertools import combinations
from typing import Final

from .. import _types as t
from .._conjectures.literals import Literal, bounds, cases, relations
from .._conjectures.tables import Table
from .._conjectures.terms import Term
from .clauses import negation
from .kinship import Kinship
from .observed import is_comparable

_MOST_TESTS: Final = 3
_BEAM: Final = 4
# Bits, for a condition that leaves nothing unexplained. What is held out will try it.
_CREDIT: Final = 4
# Nothing but its saving vouches for a condition that is only necessary.
_CAUTION: Final = 1.5


@dataclass(frozen=True)
class Condition:
    # Conjuncts, each after those that make it safe.
    codes: tuple[str, ...]
    mask: int
    bits: float

    def __and__(self, other: "Condition") -> "Condition":
        codes = tuple(dict.fromkeys(self.codes + other.codes))
        return Condition(codes, self.mask & other.mask, self.bits + other.bits)


def _bits_to_choose(some: int, others: int) -> float:
    chosen = math.lgamma(some + others + 1) - math.lgamma(some + 1) - math.lgamma(others + 1)
    return chosen / math.log(2)


class Conditions:
    def __init__(self, terms: Sequence[Term], table: Table, kinship: Kinship) -> None:
        self.always = Condition((), table.everywhere, 0)
        cheapest: dict[int, Condition] = {}
        literals = [(one, _sort(one, kinship)) for one in _literals(terms, table, kinship)]
        counts = Counter(sort for _, sort in literals)
        for literal, sort in literals:
            mask = literal.where(table)
            for term in literal.terms:
                mask &= ~table.absent(term)
            # The last only decides between equals.
            bits = math.log2(counts[sort]) + literal.size / 2 + len(literal.text) / 100
            # Where both fit, `<` is likelier to stay true than `!=`.
            bits += 2 * (literal.kind == "equality" and literal.terms[0].type == t.INT)
            if 0 < mask < table.everywhere and (mask not in cheapest or bits < cheapest[mask].bits):
                guards = (negation(one) for term in literal.terms for one in term.escapes)
                cheapest[mask] = Condition((*dict.fromkeys(guards), literal.text), mask, bits)
        self._tests = list(cheapest.values())

    def sufficient(self, wanted: int, forbidden: int) -> Condition | None:
        """It is false in all the forbidden rows, and true in many of the wanted."""
        if not forbidden:
            return self.always
        total, others = wanted.bit_count(), forbidden.bit_count()

        def saved(one: Condition) -> float:
            inside, wrong = (one.mask & wanted).bit_count(), (one.mask & forbidden).bit_count()
            if inside * others <= wrong * total:
                return -math.inf
            left = _bits_to_choose(inside, wrong) + _bits_to_choose(total - inside, others - wrong)
            return _bits_to_choose(total, others) - left - one.bits

        tests = [one for one in self._tests if one.mask & wanted and ~one.mask & forbidden]
        beam, exact = [self.always], []
        for _ in range(_MOST_TESTS):
            grown: dict[int, tuple[Condition, Condition]] = {}
            for one in beam:
                for test in tests:
                    mask = one.mask & test.mask & (wanted | forbidden)
                    if mask & wanted and mask & forbidden != one.mask & forbidden:
                        known = grown.get(mask)
                        if known is None or one.bits + test.bits < known[0].bits + known[1].bits:
                            grown[mask] = (one, test)
            # Each test must pay for itself.
            floors = {one: saved(one) if one.codes else -math.inf for one in beam}
            pairs = ((one & test, floors[one]) for one, test in grown.values())
            both = [one for one, floor in pairs if saved(one) > floor]
            exact += nlargest(1, (one for one in both if not one.mask & forbidden), key=saved)
            if exact and exact[-1].mask & wanted == wanted:
                break
            beam = nlargest(_BEAM, (one for one in both if one.mask & forbidden), key=saved)
        paying = (one for one in exact if saved(one) + _CREDIT * (one.mask & wanted == wanted) > 0)
        return max(paying, key=saved, default=None)

    def necessary(self, wanted: int, others: int) -> Condition | None:
        """It is true in all the wanted rows, and false in many of the others."""
        tests = [one for one in self._tests if one.mask & wanted == wanted]

        def saved(one: Condition) -> float:
            count, left = wanted.bit_count(), (one.mask & others).bit_count()
            gain = _bits_to_choose(count, others.bit_count()) - _bits_to_choose(count, left)
            return gain - _CAUTION * one.bits

        best = self.always
        for _ in range(_MOST_TESTS):
            best = max((best, *(best & test for test in tests)), key=saved)
        return best if best.codes else None


def _sort(literal: Literal, kinship: Kinship) -> tuple[str, bool]:
    """A test costs as many bits as it takes to pick it among those of its sort."""
    texts = [term.text for term in literal.terms]
    is_numeric = literal.terms[-1].type in (t.INT, t.FLOAT)
    return literal.kind, is_numeric and (len(texts) == 1 or not kinship.is_evident(*texts))


def _literals(terms: Sequence[Term], table: Table, kinship: Kinship) -> Iterator[Literal]:
    # The kinds of action have been told apart already.
    for term in (one for one in terms if one.text != "action"):
        yield from (literal for pair in cases(term, table) for literal in pair)
        if term.type == t.INT:
            seen = set(table.column(term))
            # A counter's last values are where it behaves otherwise.
            ends = {min(seen), max(seen)}
            for numbers in (ends, seen & kinship.integers):
                yield from bounds(term, table, numbers)
            yield from _affordable(term, table)
    related = [one for one in terms if is_comparable(one.type) or isinstance(one.type, t.Container)]
    for a, b in combinations(related, 2):
        is_numeric = {a.type, b.type} & {t.INT, t.FLOAT}
        if a.roots | b.roots != {"layout"} and (
            not is_numeric or kinship.is_possible(a.text, b.text)
        ):
            yield from relations([a, b])
            if t.FLOAT in is_numeric and {a.type, b.type} == is_numeric:
                yield from _orders(a, b)
    plain = [one for one in terms if one.size == 1 and not table.absent(one)]
    for term in (one for one in plain if one.type == t.INT and one.roots == {"w"}):
        for rest in (0, 1):
            is_so = partial(lambda rest, value: value % 2 == rest, rest)
            yield Literal(f"{term.text} % 2 == {rest}", "bound", (term,), is_so, 2)


def _affordable(term: Term, table: Table) -> Iterator[Literal]:
    """Where a field falls by one amount only, it may take that much to pay."""
    if term.size == 1 and term.text.startswith(("w.", "w[")):
        falls = table.column(Term(f"{term.text} - n{term.text}", t.INT, frozenset()))
        if len(prices := {fall for fall in falls if fall > 0}) == 1 and (price := max(prices)) > 1:
            yield Literal(f"{term.text} >= {price}", "bound", (term,), partial(operator.le, price))


def _orders(a: Term, b: Term) -> Iterator[Literal]:
    """Of floats, which have no filler where they have no value."""
    for low, high in ((a, b), (b, a)) if not a.escapes and not b.escapes else ():
        for sign, test in (("<", operator.lt), ("<=", operator.le)):
            yield Literal(f"{low.text} {sign} {high.text}", "order", (low, high), test)
