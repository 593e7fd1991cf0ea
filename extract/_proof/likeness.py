"""Comparing a world with a reading as Python's check does, where Lean's `=` would be stricter.

`to_numpy` gives int8 and `np.zeros` int64. A logger writes a dict's keys in its own order, and 0.0
for 0. So both sides are put in one form first. Rules still get each as it is.
"""

from dataclasses import dataclass
from functools import partial
from typing import Final

from .. import _types as t
from .._compiler.lattice import has_order
from .._types.products import Product
from .._types.spelling import Spelling
from .evidence import Evidence
from .source import ModelSource

_NUMBER: Final = (
    "(match {} with | Number.int a => Number.fraction (Py.Fraction.ofInt a)"
    " | Number.float a => bif a.isFinite then Number.fraction (Py.Real.value a) else Number.float a"
    " | a => a)"
)


def has_many_forms(type_: t.Type) -> bool:
    """Whether values that are equal in Python can differ in Lean, by this type's own doing."""
    if isinstance(type_, t.Union):
        return any(_first_alike(type_, one) != one for one in type_.members)
    return type_ in (t.NUMBER, t.FLOAT) or _is_sortable(type_)


def _is_sortable(type_: t.Type) -> bool:
    return isinstance(type_, t.Dict) and type_.kind != "OrderedDict" and has_order(type_.key)


def _first_alike(union: t.Union, member: t.Type) -> t.Type:
    """Deques of each `maxlen` have a type of their own."""
    alike = (one for one in union.members if one.case_name == "deque" and one.parts == member.parts)
    return next(alike) if member.case_name == "deque" else member


def plain_form(source: ModelSource, evidence: Evidence) -> str | None:
    """The Lean term for that form of the reading `a`. None where it is `a` itself."""
    form = _Form(source.translation.spelling, evidence.is_loose)
    # The readings of a game's source are its own states.
    return (
        form.of("a", source.reading) if not source.engine and form.alters(source.reading) else None
    )


@dataclass(frozen=True)
class _Form:
    spelling: Spelling
    is_loose: bool

    def alters(self, type_: t.Type) -> bool:
        return any(
            isinstance(inner, t.Array) or (self.is_loose and has_many_forms(inner))
            for inner in t.within(type_)
        )

    def of(self, term: str, type_: t.Type) -> str:
        spelling = self.spelling
        match type_:
            case _ if not self.alters(type_):
                return term
            case t.Array():
                return f"(Extract.NDArray.typed {term} Np.int64)"
            case t.NUMBER:
                return _NUMBER.format(term)
            case t.FLOAT:
                return f"({term} + Py.Real.zero)"
            case t.Dict() if self.is_loose and _is_sortable(type_):
                if type_.kind == "Counter" and type_.value == t.INT:
                    term = f"(Py.filter {term} fun a => Py.not (same a.2 0))"
                keyed = f"Py.map {term} fun a => (a.1, {self.of('a', type_.entry)})"
                return f"(Py.sortedByKey ({keyed}) false)"
            case t.Container():
                return f"(Py.map {term} fun a => {self.of('a', type_.entry)})"
            case t.Optional() | t.Unset():
                return f"(Option.map (fun a => {self.of('a', type_.value)}) {term})"
            case t.Union():
                named = partial(spelling.constructor, type_)
                cases = (
                    f"| {named(one)} a => {named(_first_alike(type_, one))} {self.of('a', one)}"
                    for one in type_.members
                )
                return f"(match {term} with {' '.join(cases)})"
            case Product():
                places = type_.paired(type_.places(term, spelling))
                return f"({type_.made([self.of(*place) for place in places], spelling)})"
        return term
