"""Where a conjecture may stand: alone, under a case, or under `all` over a collection."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, count, islice
from typing import Any, Final

from .._types import INT, Container, Dict, Sequence, Type
from .literals import Literal
from .tables import code_of
from .terms import Term, parts_of, plain

# Of one collection in one sample.
MOST_ITEMS: Final = 200


@dataclass(frozen=True)
class Scope:
    """By default, a conjecture stands alone."""

    # Nothing is said where one of these is true.
    escapes: tuple[str, ...] = ()
    # As in `x in w.jobs`, the outermost first, and the variables that they bind.
    loops: tuple[str, ...] = ()
    bound: dict[str, Type] = field(default_factory=dict)
    roots: frozenset[str] = frozenset()
    size: int = 0
    # Whether a conjecture is worth making only if it relates both of the bound variables.
    is_pair: bool = False

    @property
    def terms(self) -> list[Term]:
        own = (Term(name, plain(type_), frozenset([name])) for name, type_ in self.bound.items())
        return [part for term in own for part in parts_of(term)]

    def around(self, body: str) -> str:
        for loop in reversed(self.loops):
            body = f"all({body} for {loop})"
        return " or ".join([*self.escapes, body])

    def rows(self, row: dict[str, Any]) -> list[dict[str, Any]]:
        """One for each time that the body is evaluated."""
        try:
            if eval(code_of(" or ".join(self.escapes) or "False"), row):
                return []
            if not self.loops:
                return [row]
            each = eval(
                code_of(f"(({', '.join(self.bound)},) for {' for '.join(self.loops)})"), row
            )
            return [row | dict(zip(self.bound, x, strict=True)) for x in islice(each, MOST_ITEMS)]
        except Exception:  # A term that the caller gave may do anything
            return []


def unless(literal: Literal) -> Scope:
    return Scope((*literal.terms[0].escapes, literal.text), roots=literal.roots, size=literal.size)


def loops(terms: list[Term], taken: set[str]) -> Iterator[Scope]:
    """Over each collection, and over the collections in its items."""
    for outer in _over_each(terms, taken):
        yield outer
        inner = () if outer.is_pair else _over_each(outer.terms, {*taken, *outer.bound})
        for one in (one for one in inner if not one.is_pair and not one.escapes):
            both, bound = outer.loops + one.loops, outer.bound | one.bound
            yield replace(outer, loops=both, bound=bound, size=outer.size + one.size)


def _over_each(terms: list[Term], taken: set[str]) -> Iterator[Scope]:
    """Its items, its neighbours, and its places."""
    names = (f"{stem}{n or ''}" for n in count() for stem in "xyz")
    x, y = islice((name for name in names if name not in taken), 2)
    wholes = [term for term in terms if isinstance(term.type, Container)]
    for term in wholes:

        def over(loop: str, bound: dict[str, Type], cost: int = 0, whole: Term = term) -> Scope:
            return Scope(whole.escapes, (loop,), bound, whole.roots, whole.size + cost, cost > 0)

        text, item = term.text, term.type.parts[0]
        if isinstance(term.type, Dict):
            yield over(f"{y} in {text}.values()", {y: term.type.value})
            yield over(f"{x} in {text}", {x: item})
            yield over(f"{x}, {y} in {text}.items()", {x: item, y: term.type.value}, 1)
            continue
        yield over(f"{x} in {text}", {x: item})
        if isinstance(term.type, Sequence) and term.type.kind in ("list", "tuple"):
            yield over(f"{x}, {y} in zip({text}, {text}[1:])", {x: item, y: item}, 1)
            yield over(f"{x}, {y} in enumerate({text})", {x: INT, y: item}, 2)
    for a, b in combinations((one for one in wholes if isinstance(one.type, Sequence)), 2):
        if not a.escapes and not b.escapes:
            bound = {x: a.type.parts[0], y: b.type.parts[0]}
            loop = f"{x}, {y} in zip({a.text}, {b.text})"
            yield Scope((), (loop,), bound, a.roots | b.roots, a.size + b.size + 1, is_pair=True)
