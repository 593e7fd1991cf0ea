"""Which parts of its operands a term's value is made of."""

from ... import _types as t
from . import terms as ir
from .paths import ITEM, Path

# A place in the value, an operand by its position among `children`, and a place in that.
Flow = tuple[Path, int, Path]


def flows(term: ir.Term) -> list[Flow]:
    match term:
        case ir.Apply():
            return term.primitive.flows
        case ir.Part():
            return [((), 0, term.owner.steps()[term.position])]
        case ir.Update():
            return [
                (step, 1, ()) if position == term.position else (step, 0, step)
                for position, step in enumerate(term.type.steps())
            ]
        case ir.Build(items=items) if term.member is not None:
            return [((), 0, ())] if items else []
        case ir.Build(t.Sequence() | t.Set() | t.Dict(), items):
            return [((ITEM,), position, ()) for position in range(len(items))]
        case ir.Build():
            return [(step, position, ()) for position, step in enumerate(term.type.steps())]
    return []
