"""Comparing a world with a reading as Python's check does, where Lean's `=` would be stricter.

`to_numpy` gives int8 and `np.zeros` int64, and a logger writes a dict's keys in its own order.
So both sides are put in one form first. Rules still get each as it is.
"""

from dataclasses import dataclass

from .. import _types as t
from .._compiler.lattice import has_order
from .._types.products import Product
from .._types.spelling import Spelling
from .evidence import Evidence
from .source import ModelSource


def is_sortable(type_: t.Type) -> bool:
    """Whether it is a dict whose order means nothing to `==`."""
    return isinstance(type_, t.Dict) and type_.kind != "OrderedDict" and has_order(type_.key)


def plain_form(source: ModelSource, evidence: Evidence) -> str | None:
    """The Lean term for that form of the reading `a`. None where it is `a` itself."""
    form = _Form(source.translation.spelling, evidence.sorts_dicts)
    # The readings of a game's source are its own states.
    return (
        form.of("a", source.reading) if not source.engine and form.alters(source.reading) else None
    )


@dataclass(frozen=True)
class _Form:
    spelling: Spelling
    sorts_dicts: bool

    def _sorts(self, type_: t.Type) -> bool:
        return self.sorts_dicts and is_sortable(type_)

    def alters(self, type_: t.Type) -> bool:
        return any(isinstance(inner, t.Array) or self._sorts(inner) for inner in t.within(type_))

    def of(self, term: str, type_: t.Type) -> str:
        spelling = self.spelling
        match type_:
            case _ if not self.alters(type_):
                return term
            case t.Array():
                return f"(Extract.NDArray.typed {term} Np.int64)"
            case t.Dict() if self._sorts(type_):
                keyed = f"Py.map {term} fun a => (a.1, {self.of('a', type_.entry)})"
                return f"(Py.sortedByKey ({keyed}) false)"
            case t.Container():
                return f"(Py.map {term} fun a => {self.of('a', type_.entry)})"
            case t.Optional() | t.Unset():
                return f"(Option.map (fun a => {self.of('a', type_.value)}) {term})"
            case t.Union():
                named = ((spelling.constructor(type_, one), one) for one in type_.members)
                cases = (f"| {name} a => {name} {self.of('a', one)}" for name, one in named)
                return f"(match {term} with {' '.join(cases)})"
            case Product():
                places = type_.paired(type_.places(term, spelling))
                return f"({type_.made([self.of(*place) for place in places], spelling)})"
        return term
