"""The simplest things that can be said of terms, each with its opposite."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, repeat
from typing import Any, Final

from .._types import (
    BOOL,
    INT,
    STR,
    Array,
    Choice,
    Container,
    Enum,
    Optional,
    Record,
    Sequence,
    Type,
    Union,
    within,
)
from .._types.dtypes import dtype_of
from .tables import Table, mask_of
from .terms import Term, member_type

# The stronger come first, so that the weaker are seen to follow.
_SIGNS: Final = {
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
}
_MOST_NAMED: Final = 6


@dataclass(frozen=True, eq=False)
class Literal:
    text: str
    kind: str
    terms: tuple[Term, ...]
    test: Callable[..., bool]
    cost: int = 0
    # If there are any, `test` gets the weighted sum of the terms.
    weights: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return self.cost + sum(term.size for term in self.terms)

    @property
    def roots(self) -> frozenset[str]:
        return frozenset().union(*(term.roots for term in self.terms))

    def is_loose(self, table: Table) -> bool:
        if " != " in self.text:
            return self.terms[0].type == INT
        if self.kind not in ("bound", "order") or " == " in self.text:
            return False
        first, *others = map(table.column, self.terms)
        moved = ([value + by for value in first] for by in (1, -1))
        return all(all(map(self.test, column, *others)) for column in moved)

    def where(self, table: Table) -> int:
        if self.weights:
            columns = zip(self.weights, map(table.column, self.terms), strict=True)
            scaled = (map(operator.mul, column, repeat(weight)) for weight, column in columns)
            return mask_of(map(self.test, map(sum, zip(*scaled, strict=True))))
        return table.where(self.test, self.terms)


def disjunction(literals: Iterable[Literal], known: Iterable[str] = ()) -> str:
    """Each literal follows the escapes that it needs, but for those `known` to be false."""
    parts = (
        part
        for literal in literals
        for part in (*(one for term in literal.terms for one in term.escapes), literal.text)
    )
    return " or ".join(part for part in dict.fromkeys(parts) if part not in known)


def cases(term: Term, table: Table) -> Iterator[tuple[Literal, Literal]]:
    """That the term is of one of its few kinds, and that it is not."""
    text = term.text

    def pair(yes: str, no: str, test: Callable[[Any], bool]) -> tuple[Literal, Literal]:
        return Literal(yes, "case", (term,), test), Literal(
            no, "case", (term,), lambda value: not test(value)
        )

    def named(name: str, test: Callable[[Any], bool]) -> tuple[Literal, Literal]:
        return pair(f"{text} == {name}", f"{text} != {name}", test)

    match term.type:
        case Optional():
            yield pair(f"{text} is None", f"{text} is not None", partial(operator.is_, None))
        case Enum(members=members):
            for name in members:
                yield named(f"{term.type}.{name}", partial(_is_called, name))
        case Choice(members):
            yield from (named(repr(name), partial(operator.eq, name)) for name in members)
        case Union(members):
            for name in (member.name for member in members if isinstance(member, Record)):
                test = f"isinstance({text}, {name})"
                yield pair(test, f"not {test}", partial(_is_of_class, name))
        case Container():
            yield pair(f"not {text}", f"len({text}) > 0", operator.not_)
        case Array() if len(dtypes := {*map(dtype_of, table.column(term))} - {None}) == 1:
            (own,) = dtypes
            yield pair(f"{text}.dtype == {own!r}", f"{text}.dtype != {own!r}", partial(_is_of, own))
        case _ if term.type == BOOL:
            yield pair(text, f"not {text}", bool)
        case _ if term.type == STR and len(seen := {*table.column(term)} - {None}) <= _MOST_NAMED:
            yield from (named(repr(name), partial(operator.eq, name)) for name in sorted(seen))


def _is_called(name: str, value: Any) -> bool:
    return getattr(value, "name", None) == name


def _is_of(dtype: str | None, value: Any) -> bool:
    return dtype_of(value) == dtype


def _is_of_class(name: str, value: object) -> bool:
    return type(value).__name__ == name


def distinctness(term: Term) -> Iterator[Literal]:
    is_hashed = all(one.is_own_key for part in term.type.parts for one in within(part))
    if isinstance(term.type, Sequence) and is_hashed:
        text = f"len(set({term.text})) == len({term.text})"
        yield Literal(text, "equality", (term,), lambda items: len(set(items)) == len(items), 1)


def bounds(term: Term, table: Table, constants: Iterable[int]) -> Iterator[Literal]:
    """An integer against 0, and against the constants that lie in its range or just outside."""
    values = table.column(term)
    low, high = min(values), max(values)
    inside = sorted({n for n in (*constants, 1) if low < n < high}, key=abs)[:_MOST_NAMED]
    below = max((n for n in constants if n <= low), default=0)
    above = min((n for n in constants if n >= high), default=0)
    for number in dict.fromkeys((0, below, above, *inside)):
        for sign, test in _SIGNS.items():
            against = partial(_against, test, number)
            yield Literal(f"{term.text} {sign} {number}", "bound", (term,), against, number != 0)


def _against(test: Callable[[int, int], bool], number: int, value: int) -> bool:
    return test(value, number)


def relations(terms: list[Term]) -> Iterator[Literal]:
    for a, b in combinations(terms, 2):
        if a.text == b.text:
            continue
        if a.type == b.type and _compares(a.type):
            for sign in _SIGNS if a.type == INT else ("==", "!="):
                kind = "equality" if sign in ("==", "!=") else "order"
                yield Literal(f"{a.text} {sign} {b.text}", kind, (a, b), _SIGNS[sign])
        for item, whole in ((a, b), (b, a)):
            is_held = isinstance(whole.type, Container) and member_type(whole.type) == item.type
            if is_held and _compares(item.type) and not item.text.startswith(("len(", "sum(")):
                for sign, test in (("in", operator.contains), ("not in", _lacks)):
                    text = f"{item.text} {sign} {whole.text}"
                    yield Literal(text, "membership", (whole, item), test)


def _lacks(whole: Any, item: object) -> bool:
    return item not in whole


def _compares(type_: Type) -> bool:
    """Whether `==` gives a bool, and goes by the value."""
    return all(
        one in (INT, BOOL, STR)
        or (one.compares_all if isinstance(one, Record) else not isinstance(one, Array))
        for one in within(type_)
    )
