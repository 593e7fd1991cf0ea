"""Keeps the literals, and the disjunctions of them, that every sample meets."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, reduce
from heapq import nsmallest
from itertools import islice
from operator import or_
from random import Random
from typing import Any, Final

from .._types import INT, Container, Type
from .linear import linear_facts
from .literals import Literal, bounds, cases, disjunction, distinctness, relations
from .scopes import Scope, loops, unless
from .tables import Noise, Sample, Table, code_of
from .terms import Term, lookups, parts_of, plain

_NO_NEGATIVE_LENGTH: Final = re.compile(r"len\([^()]*\) >= 0")
_MOST_ROWS: Final = 400
_MOST_TERMS: Final = 48
_MOST_SCOPES: Final = 24
_MOST_LINEAR: Final = 400
# How many literals are tried in disjunctions of each width.
_MOST_LITERALS: Final = {1: 10_000, 2: 400, 3: 120}


@dataclass(frozen=True)
class Conjecture:
    """An expression that gives a bool."""

    text: str
    # case, bound, equality, order, membership, linear, implication or all.
    kind: str
    size: int
    # The variables that it reads.
    roots: frozenset[str]
    # In how many samples it says something: its premise is met, or its collection has an item.
    hits: int
    # Whether it seems to follow from smaller ones.
    is_implied: bool = False
    # Whether it compares two things that no sample brings to the edge of what it allows.
    is_loose: bool = False
    names: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def holds(self, sample: Sample) -> bool:
        """False where it raises."""
        try:
            return bool(eval(code_of(self.text), {**self.names, **sample}))
        except Exception:  # A term that the caller gave may do anything
            return False


class Conjecturer:
    """Proposes what is true in all the samples, which hold live Python values.

    Each conjecture reads one of the variables that it is `about`. The others, and the
    `parameters`, may serve as coefficients.
    `terms` are further expressions to build on, such as `xs[:i]` or a call of one of the `names`.
    """

    def __init__(
        self,
        variables: Mapping[str, Type],
        samples: Iterable[Sample],
        *,
        about: Collection[str] = (),
        constants: Collection[int] = (),
        terms: Mapping[str, Type] | None = None,
        names: Mapping[str, Any] | None = None,
        parameters: Collection[str] = (),
    ) -> None:
        self.samples = list(samples)
        # Also the classes of the samples, which a text may name.
        self.names = {**_classes(self.samples), **(names or {})}
        self.about = frozenset(about or variables)
        self.varying = self.about.difference(parameters)
        self.constants = sorted({0, *constants})
        self.taken = {*variables, *self.names}
        given = [
            Term(text, plain(type_), frozenset(_names_in(text) & variables.keys()))
            for text, type_ in {**variables, **(terms or {})}.items()
        ]
        self.terms = [part for term in given for part in parts_of(term)]
        self._every_row = [{**self.names, **sample} for sample in self.samples]
        self.rows = Random(0).sample(self._every_row, min(len(self.samples), _MOST_ROWS))

    def conjectures(
        self, most: int = 200, width: int = 2, wanted: Callable[[Conjecture], bool] = bool
    ) -> list[Conjecture]:
        """The smallest first, and those that seem implied last. `width` limits a disjunction."""
        found = [one for site in self._sites for one in site.true_ones(width, wanted)]
        alone = {one.text for one in found}
        found = [one for one in found if not _weakens(one, alone)]
        return self._confirmed(found, most)

    def against(self, sample: Sample, most: int = 20, width: int = 3) -> list[Conjecture]:
        """Those that are false in this further sample, and so tell it from the others."""
        row = {**self.names, **sample}
        found = [one for site in self._sites for one in site.false_in(row, width, most)]
        return self._confirmed(found, most)

    def _confirmed(self, found: list[Conjecture], most: int) -> list[Conjecture]:
        """The tables hold only some of the samples."""
        found.sort(key=lambda one: (one.is_implied, one.size, -one.hits))
        distinct = {one.text: one for one in reversed(found)}
        ordered = (one for one in found if distinct[one.text] is one)
        return list(islice(filter(self._always_holds, ordered), most))

    def _always_holds(self, conjecture: Conjecture) -> bool:
        code, rows = code_of(conjecture.text), self._every_row
        try:
            return all(eval(code, row) for row in rows)
        except Exception:  # A term that the caller gave may do anything.
            return False

    @cached_property
    def _sites(self) -> list["_Site"]:
        if not self.rows:
            return []
        alone = _Site(self, Scope())
        scopes = [one for one in loops(alone.terms, self.taken) if one.roots & self.about]
        scopes = sorted(scopes, key=lambda scope: (scope.is_pair, scope.size))[:_MOST_SCOPES]
        for term in (term for term in alone.terms if term.size == 1):
            for yes, no in cases(term, alone.table):
                if 0 < no.where(alone.table) < alone.table.everywhere:
                    scopes += map(unless, [no] if " == " in yes.text else [no, yes])
        sites = [alone, *(_Site(self, scope) for scope in scopes[: 2 * _MOST_SCOPES])]
        return [site for site in sites if site.table.rows]


class _Site:
    """The literals of one scope, and the rows in which each is true."""

    def __init__(self, owner: Conjecturer, scope: Scope) -> None:
        self.owner, self.scope = owner, scope
        rows: list[dict[str, Any]] = []
        shown: list[bool] = []
        for row in owner.rows:
            if len(rows) < _MOST_ROWS * 20:
                rows += (own := scope.rows(row))
                shown.append(bool(own))
        self.share = sum(shown) / len(shown)
        self.table = Table(Random(0).sample(rows, min(len(rows), 2 * _MOST_ROWS)))
        self.is_case = bool(scope.escapes) and not scope.loops

    @cached_property
    def terms(self) -> list[Term]:
        terms = [*self.scope.terms, *self.owner.terms]
        terms += lookups([one for one in terms if isinstance(one.type, Container)], list(terms))
        table = self.table
        present = (one for one in terms if table.absent(one) != table.everywhere)
        return sorted(present, key=lambda one: one.size)[:_MOST_TERMS]

    @cached_property
    def masks(self) -> dict[Literal, int]:
        table, owner = self.table, self.owner
        numbers = [term for term in self.terms if term.type == INT]
        whole = [term for term in numbers if not table.absent(term)]
        found: list[Literal] = []
        if not self.is_case:
            found += (one for term in self.terms for two in cases(term, table) for one in two)
            found += (one for term in numbers for one in bounds(term, table, owner.constants))
            found += relations(self.terms)
            found += (one for term in self.terms for one in distinctness(term))
        about, most = (self.scope.bound, 3) if self.scope.loops else (owner.varying, 4)
        linear = filter(self._may_use, linear_facts(whole, table, about, owner.constants, most))
        true = nsmallest(_MOST_LINEAR // (1 + 3 * self.is_case), linear, key=lambda one: one.size)
        masks = {one: one.where(table) for one in found if self._may_use(one)}
        masks |= dict.fromkeys(true, table.everywhere)
        return dict(sorted(masks.items(), key=lambda entry: entry[0].size))

    def _may_use(self, literal: Literal) -> bool:
        if literal.text in self.scope.loops or _NO_NEGATIVE_LENGTH.fullmatch(literal.text):
            return False
        if self.scope.loops:
            return literal.kind == "case" or not literal.roots.isdisjoint(self.scope.bound)
        return not literal.roots.isdisjoint(self.owner.about)

    def true_ones(self, width: int, wanted: Callable[[Conjecture], bool]) -> Iterator[Conjecture]:
        noise = Noise(self.table, len(self.terms))
        noisy: dict[Literal, int] = {}
        unexplained = noise.everywhere
        for clause in self._covers(list(self.masks), width):
            if not wanted(conjecture := self._conjecture(clause)):
                continue
            noisy |= {one: one.where(noise) for one in clause if one not in noisy}
            left = unexplained & reduce(or_, map(noisy.__getitem__, clause))
            is_simple = len(clause) == 1 and len(clause[0].terms) <= 2
            if left != unexplained or is_simple:
                yield replace(conjecture, is_implied=left == unexplained)
            unexplained = left

    def false_in(self, row: dict[str, Any], width: int, most: int) -> Iterator[Conjecture]:
        odd = Table(self.scope.rows(row))
        truths = {one: one.where(odd) for one in self.masks} if odd.rows else {}
        for at in range(min(len(odd.rows), 4)):
            false = [one for one, mask in truths.items() if not mask >> 8 * at & 1]
            yield from map(self._conjecture, self._covers(false, width)[:most])

    def _covers(self, literals: list[Literal], width: int) -> list[tuple[Literal, ...]]:
        """The disjunctions that are true in every row, and have no part that is."""
        masks, everywhere = self.masks, self.table.everywhere
        found: list[tuple[Literal, ...]] = [(one,) for one in literals if masks[one] == everywhere]
        # Of `x > 0` and `x != 0`, one will do where x is never negative.
        alike: dict[object, Literal] = {}
        for one in (one for one in literals if 0 < masks[one] < everywhere):
            alike.setdefault((one.terms, masks[one]), one)
        partial = [(one, masks[one]) for one in alike.values()]
        for wide in range(2, width + 1):
            tried = partial[: _MOST_LITERALS[wide]]
            for at, (first, mask) in enumerate(tried):
                for nth, (second, other) in enumerate(tried[:at]):
                    if (both := mask | other) == everywhere:
                        found += [(second, first)] * (wide == 2 and first.terms != second.terms)
                    elif wide == 3 and both not in (mask, other):
                        found += [
                            (third, second, first)
                            for third, last in tried[:nth]
                            if both | last == everywhere
                            and everywhere not in (mask | last, other | last)
                        ]
        found.sort(key=lambda clause: sum(one.size + 1 for one in clause))
        return [clause for clause in found if self._is_in_scope(clause)]

    def _is_in_scope(self, clause: tuple[Literal, ...]) -> bool:
        needed = list(self.scope.bound)[0 if self.scope.is_pair else -1 :]
        return all(any(name in one.roots for one in clause) for name in needed)

    def _conjecture(self, clause: tuple[Literal, ...]) -> Conjecture:
        scope, table = self.scope, self.table
        silent = [self.masks[one] for one in clause[:-1]]
        silent += (table.absent(term) for one in clause for term in one.terms)
        share = self.share * (1 - reduce(or_, silent).bit_count() / len(table.rows))
        is_conditional = len(clause) > 1 or self.is_case
        return Conjecture(
            scope.around(disjunction(clause, scope.escapes)),
            "all" if scope.loops else "implication" if is_conditional else clause[0].kind,
            scope.size + sum(one.size + 1 for one in clause) - 1,
            scope.roots.union(*(one.roots for one in clause)).difference(scope.bound),
            round(share * len(self.owner.samples)),
            is_loose=len(clause) == 1 and clause[0].is_loose(table),
            names=self.owner.names,
        )


def _weakens(conjecture: Conjecture, texts: set[str]) -> bool:
    """Whether what it says under a case is also said of all cases."""
    return conjecture.kind == "implication" and conjecture.text.rpartition(" or ")[2] in texts


def _names_in(text: str) -> set[str]:
    codes, names = [code_of(text)], set[str]()
    for code in codes:
        names.update(code.co_names)
        codes += (one for one in code.co_consts if hasattr(one, "co_names"))
    return names


def _classes(samples: list[Sample]) -> dict[str, type]:
    found: dict[str, type] = {}
    values = [value for sample in samples[:_MOST_ROWS] for value in sample.values()]
    for _ in range(6):
        inner: list[Any] = []
        for value in {id(one): one for one in values if type(one) not in (int, str)}.values():
            if type(value).__module__ != "builtins":
                found[type(value).__name__] = type(value)
            if isinstance(value, Mapping):
                inner += islice(value.items(), 8)
            elif isinstance(value, list | tuple | set | frozenset):
                inner += islice(value, 8)
            elif not isinstance(value, Enum):
                with suppress(AttributeError, TypeError):
                    fields = getattr(value, "__dataclass_fields__", None) or vars(value)
                    inner += (getattr(value, name) for name in fields)
        values = inner
    return found
