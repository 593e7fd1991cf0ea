"""Linear equations and inequalities that hold of the integer terms in every sample."""

import math
import operator
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import combinations, combinations_with_replacement, product
from typing import Final

from .._types import INT
from .literals import Literal
from .tables import Table
from .terms import Term

_MOST_IN_EQUATION: Final = 5
_FEW: Final = 4
_MANY: Final = 25
_MOST_ADDED: Final = 12
_MOST_MULTIPLIED: Final = 6


def linear_facts(
    numbers: list[Term], table: Table, about: Collection[str], constants: Collection[int], most: int
) -> Iterator[Literal]:
    """`numbers` have a value in each row. Those that are not `about` may serve as coefficients.

    An inequality has `most` terms at most.
    """
    varying = [term for term in numbers if len(set(table.column(term))) > 1]
    fixed = [term for term in numbers if term.roots.isdisjoint(about) and term.size == 1]
    own = [term for term in varying if not term.roots.isdisjoint(about)]
    scaled = [_product(a, b) for a in fixed[:3] for b in own[:3]]
    yield from _equations([*varying, *scaled], table, constants)
    if len(factors := [term for term in varying if term.size <= 2]) <= _MOST_MULTIPLIED:
        products = [_product(*pair) for pair in combinations_with_replacement(factors, 2)]
        yield from _equations([*factors, *products], table, constants)
    yield from _remainders(varying[:_MOST_MULTIPLIED], fixed[:3], table, constants)
    added = [term for term in numbers if term in varying or term in fixed][:_MOST_ADDED]
    yield from _inequalities(added, scaled, table, about, constants, most)


def _remainders(
    terms: list[Term], fixed: list[Term], table: Table, constants: Collection[int]
) -> Iterator[Literal]:
    """A term that moves in strides, and a place in a ring that two others determine."""
    for term in terms:
        values = set(table.column(term))
        stride = math.gcd(*(value - min(values) for value in values))
        if stride > 1 and len(values) > _FEW:
            left = min(values) % stride
            test = partial(_leaves, stride, left)
            yield Literal(f"{term.text} % {stride} == {left}", "linear", (term,), test, 2)
    sizes = [Term(str(n), INT, frozenset()) for n in sorted(constants) if n > 1][:_MOST_ADDED]
    for (a, b), c, size in product(combinations(terms, 2), terms, [*fixed, *sizes]):
        four = (a, b, c, size)
        if c not in (a, b) and all(map(_wraps, *map(table.column, four))):
            text = f"({a.text} + {b.text}) % {size.text} == {c.text}"
            yield Literal(text, "linear", four, _wraps)


def _leaves(stride: int, left: int, value: int) -> bool:
    return value % stride == left


def _wraps(a: int, b: int, c: int, size: int) -> bool:
    return size > 0 and (a + b) % size == c


def _product(a: Term, b: Term) -> Term:
    return Term(f"{a.text} * {b.text}", INT, a.roots | b.roots, a.size + b.size)


def _equations(terms: list[Term], table: Table, constants: Collection[int]) -> Iterator[Literal]:
    """Gaussian elimination: each term that earlier ones determine gives an equation."""
    rows = list(dict.fromkeys(zip(*map(table.column, terms), strict=True)))
    # A column carries the weights that made it after its values. The last is that of the constant.
    basis = [(0, [1] * len(rows) + [0] * len(terms) + [1])]
    for at in range(len(terms)):
        column = [row[at] for row in rows] + [int(n == at) for n in range(len(terms) + 1)]
        for pivot, other in basis:
            if factor := column[pivot]:
                column = [x * other[pivot] - y * factor for x, y in zip(column, other, strict=True)]
                divisor = math.gcd(*column)
                column = [x // divisor for x in column]
        if any(column[: len(rows)]):
            basis.append((next(n for n, x in enumerate(column) if x), column))
            continue
        *weights, constant = (x if column[len(rows) + at] > 0 else -x for x in column[len(rows) :])
        used = {term: weight for term, weight in zip(terms, weights, strict=True) if weight}
        is_plain = len(used) == 2 and constant == 0 and set(used.values()) == {1, -1}
        # With few rows, anything is determined by the rest.
        is_supported = len(rows) > len(used) + 1 or abs(constant) in constants
        if 2 <= len(used) <= _MOST_IN_EQUATION and is_supported and not is_plain:
            yield _comparison(used, constant, "==", operator.eq)


def _inequalities(
    terms: list[Term],
    scaled: list[Term],
    table: Table,
    about: Collection[str],
    constants: Collection[int],
    most: int,
) -> Iterator[Literal]:
    """A sum of at most two terms against another, where the margin is a constant."""
    sides = [(), *((term,) for term in (*terms, *scaled)), *combinations(terms, 2)]
    sides += [(term, one) for term in terms for one in scaled]
    zeros = [0] * len(table.rows)
    sums = [list(map(sum, zip(zeros, *map(table.column, side), strict=True))) for side in sides]
    # A few rows rule out most pairs. Among many constants, any margin would be one of them.
    few = [column[:: max(1, len(column) // 12)] for column in sums]
    margins = {2: {1, *constants}, 3: {1, *(constants if len(constants) < _MANY else ())}, 4: {1}}
    widest = {count: max(own) for count, own in margins.items()}
    for left, low, some_low in zip(sides, sums, few, strict=True):
        for right, high, some_high in zip(sides, sums, few, strict=True):
            count, both = len(left) + len(right), left + right
            if (
                not 2 <= count <= most
                or max(map(operator.sub, some_low, some_high)) > widest[count]
            ):
                continue
            products = sum(term in scaled for term in both)
            if (
                len(set(both)) < count
                or products > 1
                or all(x.roots.isdisjoint(about) for x in both)
            ):
                continue
            gaps = list(map(operator.sub, low, high))
            margin = max(gaps)
            is_known = not margin or abs(margin) in margins[count]
            is_plain = len(left) == len(right) == 1 and margin in (0, -1) and not products
            if is_known and not is_plain and min(gaps) < margin:
                weights = {**dict.fromkeys(left, 1), **dict.fromkeys(right, -1)}
                yield _comparison(weights, -margin, "<=", operator.ge)


def _comparison(
    weights: dict[Term, int], constant: int, sign: str, test: Callable[[int, int], bool]
) -> Literal:
    """The weighted sum and the constant, against 0. It is written with no negative weight.

    `test` gets the right side first.
    """

    def side(direction: int) -> list[str]:
        own = ((term.text, n * direction) for term, n in weights.items() if n * direction > 0)
        return [text if n == 1 else f"{n} * {text}" for text, n in own]

    left, right = " + ".join(side(1)) or "0", " + ".join(side(-1))
    if not right:
        right = str(-constant)
    elif constant:
        right += f" {'-' if constant > 0 else '+'} {abs(constant)}"
    factors = tuple(weights.values())
    cost = bool(constant) + sum(abs(n) > 1 for n in factors) - (sign == "==")
    return Literal(
        f"{left} {sign} {right}", "linear", tuple(weights), partial(test, -constant), cost, factors
    )
