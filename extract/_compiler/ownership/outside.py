"""What is the same object in a value that leaves the translation, and comes back later.

The data of a world cannot say that two of its lists are one. So a result that may hold an object
twice notes the two slots, and every argument is taken to hold one there. If that matters, both go
into a table, and then the data does say it.
"""

from collections import defaultdict
from itertools import product

from ... import _types as t
from ..emitter.decisions import Decisions
from ..ir import terms as ir
from ..ir.paths import Slot, slots
from ..ir.runtime import logic
from ..lattice import family
from .sharing import Position, Sharing


def cross(mark: ir.Apply, state: Sharing, decisions: Decisions) -> None:
    (value,) = mark.arguments
    places = defaultdict[Slot, list[tuple[Position, object]]](list)
    named = defaultdict[Position, set[Slot]](set)
    for pool, path, slot, type_ in slots(value.type):
        root = decisions.table(t.Ref(pool)) if pool else value
        if isinstance(root, ir.Var):
            places[slot].append((position := state.position(root, path), family(type_)))
            named[position].add(slot)
    if mark.primitive is logic.KEPT:
        pairs = (
            product(own, named.get(x, ())) for at, own in named.items() for x in state.partners(at)
        )
        decisions.learn(decisions.aliased, (frozenset(pair) for each in pairs for pair in each))
        return
    for group in decisions.aliased:
        held = [one for slot in group for one in places[slot]]
        for (first, kind), (second, other) in product(held, held):
            if kind == other and (first != second or len(group) == 1):
                state.link(first, second)
