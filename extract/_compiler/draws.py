"""Refuses a choice where Lean would have no dice, or where Python would remember it."""

from collections.abc import Iterator, Mapping

from .. import _types as t
from .._errors import Problem
from .inference.program import Program, Signature
from .ir import terms as ir
from .ir.runtime import chance
from .ownership.analysis import Ownership


def problems(program: Program, ownership: Mapping[ir.Definition, Ownership]) -> Iterator[Problem]:
    drawing = {
        definition
        for definition, found in ownership.items()
        if any(pool.content == t.DICE for pool in found.effect.tables)
    }
    cached = {
        instance.definition
        for key, instance in program.instances.items()
        if isinstance(key, Signature) and key.function.is_cached
    }
    for definition in (one for one in ownership if one in drawing):
        if definition in cached:
            cause = f"a cache would repeat this choice of `{definition.wanted_name}`"
            hint = "to choose at each call, remove the decorator; or keep the choice in the world"
        elif definition.is_closed and not definition.may_draw:
            cause = f"`{definition.wanted_name}` makes a choice, which only `start` and `step` can"
            hint = (
                "if fixed draws will do, use random.Random(seed); or keep the choice in the world"
            )
        else:
            continue
        module, node = _first_draw(definition, drawing, {definition})
        yield Problem(cause, module.place(node), hint, "unsupported")


def _first_draw(
    definition: ir.Definition, drawing: set[ir.Definition], seen: set[ir.Definition]
) -> ir.Spot:
    """The innermost place in the user's own files."""
    term = next(
        one
        for one in ir.walk(definition.body)
        if ir.is_of(one, chance.PICK) or getattr(one, "definition", None) in drawing
    )
    assert term.at is not None
    if isinstance(term, ir.Call) and term.definition not in seen:
        inner = _first_draw(term.definition, drawing, seen | {term.definition})
        return inner if inner[0].shown_path else term.at
    return term.at
