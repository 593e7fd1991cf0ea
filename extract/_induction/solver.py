"""What Hypothesis needs to have CrossHair look for an input, to a law or a claim."""

from typing import TYPE_CHECKING, Any

from .._types import BOOL, INT, STR, Bounded, Dict, Sequence, Set, Type
from .._types.draws import Draws, Strategy, st
from .._types.products import Product
from .._types.unions import Sum

if TYPE_CHECKING:
    from hypothesis import settings

_MOST_ITEMS = 6
_DEEPEST = 4


def solver_strategy(type_: Type, depth: int = _DEEPEST) -> Strategy:
    """Without the weights of the usual ones, each of which would be a path to the solver."""
    if type_ in (INT, BOOL, STR):
        return {INT: st.integers(), BOOL: st.booleans(), STR: st.text(max_size=16)}[type_]
    match type_:
        case Bounded(low=low, high=high):
            return st.integers(low, high)
        case Sequence(kind="list" | "tuple") | Set() | Dict() if depth:
            return st.lists(solver_strategy(type_.entry, depth - 1), max_size=_MOST_ITEMS)
        case Product() if depth:
            return st.tuples(*(solver_strategy(part, depth - 1) for part in type_.parts)).map(list)
        case Sum() if depth:
            cases = (
                st.tuples(st.just(n), solver_strategy(case, depth - 1))
                for n, case in enumerate(type_.cases)
            )
            return st.one_of(*cases).map(lambda pair: type_.tagged(*pair))
    return Draws().data(type_)


def solver_settings(most_paths: int, **others: Any) -> "settings":
    from hypothesis import HealthCheck, Verbosity, settings

    return settings(
        backend="crosshair",
        max_examples=most_paths,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        **others,
    )
