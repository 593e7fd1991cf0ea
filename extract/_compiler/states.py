"""The types of a model's layouts and worlds, where its annotations leave them open."""

from collections.abc import Callable

from .. import _types as t
from .._types import Type
from .._types.shapes import Shape, Shapes
from .emitter.boundary import bare
from .inference.entries import Entry
from .inference.program import Program
from .lattice import join_all, members
from .passes import inferred
from .refusals import mistyped
from .sources import shapes
from .syntax.functions import Function

_MOST_STEPS = 20


def admit(program: Program, found: Shapes) -> Shapes:
    """Makes room for data of these shapes. Gives those that annotations do not say already."""
    annotations, decisions = program.annotations, program.decisions
    used: dict[str, dict[str, Shape]] = {}
    for name, record, field, shape in shapes.fields(annotations, found):
        if (record, field) not in decisions.declared:
            decisions.admit(record, field, shapes.type_of(annotations, shape))
            used.setdefault(name, {})[field] = shape

    def record_named(name: str) -> t.Record | None:
        type_ = shapes.class_named(annotations, name)
        return type_ if isinstance(type_, t.Record) else None

    for group in found.aliased:
        decisions.aliased.add(frozenset((record_named(n), field, at) for n, field, at in group))
    wholes = {name: one for name, one in found.wholes.items() if "dict" in one}
    return Shapes(used, found.aliased, wholes, found.tables)


def reached(
    program: Program, seen: Type, calls: Callable[[Type], list[tuple[Function, tuple[Type, ...]]]]
) -> Type:
    """The narrowest type that holds what is `seen`, and all that the `calls` on it give."""
    first, by_key = seen, program.decisions.by_key
    for _ in range(_MOST_STEPS):
        entries = [Entry(*call, None, frozenset([1]), hands_back=False) for call in calls(seen)]
        results = (bare(one.definition.result) for one in inferred(program, entries))
        worlds = (one for result in results for one in members(result) if not t.is_outcome(one))
        if (wider := join_all([seen, *(one for one in worlds if one != t.REFUSED)])) == seen:
            return seen
        # What was found before a dict's keys were told apart is too wide.
        seen = wider if by_key == program.decisions.by_key else first
        by_key = program.decisions.by_key
    raise mistyped("the type of the world keeps growing", "annotate it in full")
