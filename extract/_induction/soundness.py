"""What a proof must know of the arrays in a value, and no Python expression says.

Lean's type of arrays also has values whose fields do not agree, which no run makes.
"""

from collections.abc import Iterator

from .. import _types as t
from .._types import Type
from .._types.dtypes import DTYPES, in_order
from .._types.products import Product
from .._types.spelling import Spelling


def soundness(type_: Type, term: str, spelling: Spelling) -> list[str]:
    """Propositions that Lean can decide. Nothing is said of an array in a union."""
    return list(_facts(type_, term, spelling, ()))


def _facts(type_: Type, term: str, spelling: Spelling, around: tuple[Type, ...]) -> Iterator[str]:
    if type_ in around or not any(isinstance(one, t.Array) for one in t.within(type_)):
        return
    around = (*around, type_)
    match type_:
        case t.Array(is_blank=False):
            yield from _of_array(type_, term)
        case Product():
            for place, part in type_.paired(type_.places(term, spelling)):
                yield from _facts(part, place, spelling, around)
        case t.Container() | t.Optional():
            item = type_.entry if isinstance(type_, t.Container) else type_.value
            name = f"item{len(around)}''"
            if each := list(_facts(item, name, spelling, around)):
                yield f"(∀ {name} ∈ {term}, {' ∧ '.join(each)})"


def _of_array(type_: t.Array, term: str) -> Iterator[str]:
    yield f"Np.Sound {term} ∧ Py.Fine (Np.extents (Np.shape {term}))"
    rank, fewest, most = f"(Np.shape {term}).length", min(type_.ranks), max(type_.ranks)
    yield f"{rank} = {most}" if fewest == most else f"{fewest} ≤ {rank} ∧ {rank} ≤ {most}"
    own, others = in_order(type_.dtypes), in_order(frozenset(DTYPES) - type_.dtypes)
    if len(own) <= len(others):
        yield f"({' ∨ '.join(f'{term}.dtype = Np.{one}' for one in own)})"
    else:
        yield from (f"{term}.dtype ≠ Np.{one}" for one in others)
