"""Carries an operation's effect over to the variables that it is applied to."""

from ... import _types as t
from ..ir.paths import ITEM
from ..ir.terms import Var
from .effects import RESULT, Effect, Given, Operand, Origin, Twin
from .sharing import Position, Sharing, Source


def transfer(effect: Effect, named: dict[Operand, Var], state: Sharing) -> None:
    def at(output: tuple[Operand, tuple[str | int, ...]]) -> Position:
        return state.position(named[output[0]], output[1])

    moved: list[tuple[Position, Source]] = []
    noted: list[tuple[Position, frozenset[Origin]]] = []
    copies: list[tuple[Position, Position]] = []
    replaced: set[Position] = set()
    for (operand, path), origins in effect.origins.items():
        target, own = at((operand, path)), Given(operand, path)
        # Unless a list lies on the way, the operand is the only object at its position.
        if operand != RESULT and own not in origins and ITEM not in at((operand, ()))[1]:
            replaced.add(target)
        for origin in origins - {own}:
            source = origin.of if isinstance(origin, Twin) else origin
            if not isinstance(source, Given):
                noted.append((target, frozenset([origin])))
            elif source.operand not in named:
                continue
            elif source is origin:
                moved.append((target, (at((source.operand, source.path)), source.operand)))
            else:
                copies.append((target, original := at((source.operand, source.path))))
                found = state.origins_of(original)
                noted.append((target, frozenset(map(twin, found))))
    links = [(a, b) for a, left in copies for b, right in copies if right in state.partners(left)]
    tabled = ((copy, one) for copy, original in copies for one in state.partners(original))
    links += [(copy, one) for copy, one in tabled if isinstance(one[0].type, t.Table)]
    links += [(target, one) for target, found in noted for one in state.constants_among(found)]
    links += [(at(a), at(b)) for a, b in effect.pairs if a[0] in named and b[0] in named]
    state.assign(moved, replaced)
    for target, found in noted:
        state.note(target, found)
    for link in links:
        state.link(*link)


def twin(origin: Origin) -> Twin:
    return origin if isinstance(origin, Twin) else Twin(origin)
