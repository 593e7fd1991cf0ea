"""The pass `name-loops`: each loop that the user wrote becomes a definition of its own."""

from collections.abc import Collection

from ..._types import Origin
from ..ir import terms as ir
from ..ir.terms import Definition, Term


def name_loops(definition: Definition, group: Collection[Definition]) -> list[Definition]:
    """The new definitions, each after those that it uses. `group` are those that may recurse."""
    named: list[Definition] = []

    def lifted(term: Term) -> Term:
        term = ir.rebuilt(term, lifted)
        if not (isinstance(term, ir.Apply) and term.site and term.at and term.primitive.lean):
            return term
        # As a definition, such a loop would use up the recursion's fuel.
        if any(callee in group for callee in ir.called(term)):
            return term
        (module, node), free = term.at, ir.free(term)
        origin = Origin(module.shown_path, getattr(node, "lineno", definition.origin.line))
        loop = Definition("loop", origin, "", "loop", free, term.type, term, fails=ir.fails(term))
        named.append(loop)
        return ir.Call(term.type, loop, free)

    definition.body = lifted(definition.body)
    return named
