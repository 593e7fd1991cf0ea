"""What an operation does to the objects that it is given. A function's effect is its summary."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from ... import _types as t
from ..ir import terms as ir
from ..ir.flows import flows
from ..ir.paths import READS, Path, leads_to, objects, reachable
from ..ir.primitive import variables
from ..ir.runtime import logic
from ..lattice import has_identity, is_object

RESULT: Final = -1
# An argument by its position, a table by its pool, or the result.
Operand = int | t.Pool
Output = tuple[Operand, Path]
# What a write may replace: the part at a path, any item, or only entries that it stores.
Step = Path | str
ANY_ITEM: Final = "any item"
STORED: Final = "stored entries"


@dataclass(frozen=True)
class Given:
    """The object was at this place of an operand when the operation began."""

    operand: Operand
    path: Path


@dataclass(frozen=True)
class Made:
    """A new object. It stands at this path in the value of an expression, once that is known."""

    node: ast.AST | None = None
    path: Path = ()


@dataclass(frozen=True)
class Lasting:
    """The object outlives the call: a constant, a default, or an argument that is only lent."""

    is_argument: bool
    made: "Origin | None" = None


@dataclass(frozen=True)
class Twin:
    """The object is a deep copy, so it stands twice wherever its original did."""

    of: "Given | Made | Lasting"


Origin = Given | Made | Lasting | Twin
FRESH: Final = Made()


@dataclass
class Effect:
    # The objects that change, each with a place in the source that changes it.
    writes: dict[tuple[Given | Twin, Step], ir.Spot | None] = field(default_factory=dict)
    # Those that have to be in a table.
    shared: dict[Given, ir.Spot | None] = field(default_factory=dict)
    # Where the objects of the result come from, and those newly put into an operand.
    origins: dict[Output, frozenset[Origin]] = field(default_factory=dict)
    # The outputs that may be one object.
    pairs: set[tuple[Output, Output]] = field(default_factory=set)
    # The operands whose value it must hand back, and the tables that it needs.
    changed: list[Operand] = field(default_factory=list)
    tables: list[t.Pool] = field(default_factory=list)

    def facts(self) -> tuple[object, ...]:
        return (
            set(self.writes),
            set(self.shared),
            self.origins,
            self.pairs,
            self.changed,
            self.tables,
        )


def of_value(term: ir.Term) -> Effect:
    """For anything but a call. It follows from the primitive's signature."""
    effect, operands = Effect(), ir.children(term)
    primitive, held = getattr(term, "primitive", None), [objects(one.type) for one in operands]
    for path in objects(term.type):
        found: set[Origin] = {
            Given(position, inner)
            for target, position, source in flows(term)
            if leads_to(target, path) and (inner := source + path[len(target) :]) in held[position]
        }
        if path == (READS,) and not found:
            whole = [(n, one) for n, own in enumerate(held) for one in ((), (READS,)) if one in own]
            found = {Given(*place) for place in whole}
        elif primitive is logic.DEEP_COPY:
            found = {FRESH, Twin(Given(0, path))}
        elif primitive is logic.UNTRACKED:
            found = {FRESH}
        elif primitive is logic.IDENTITY:
            found = {Given(0, ())}
        elif primitive is logic.WITH_IDENTITY and not path:
            found.add(Given(1, ()))
        elif isinstance(term, ir.Build) and not term.items:
            found = {FRESH} if not path and is_object(term.type) else set()
        elif not any(leads_to(target, path) for target, _, _ in flows(term)):
            found = {FRESH}
        effect.origins[RESULT, path] = frozenset(found)
    if primitive and primitive.repeats:
        outputs = effect.origins.items()
        givens = [(out, {one for one in own if isinstance(one, Given)}) for out, own in outputs]
        effect.pairs = {(a, b) for a, left in givens for b, right in givens if left & right}
    return effect


def told_apart(applied: ir.Apply) -> Iterator[tuple[int, Path, t.Type]]:
    """The places in its operands of the objects whose identity it looks at."""
    primitive = applied.primitive
    if primitive is logic.IDENTIFIED:
        yield 0, (), applied.arguments[0].type
    if not primitive.compared or primitive is logic.SAME_FORM:
        return
    for number, (shape, operand) in enumerate(
        zip(primitive.parameters, applied.arguments, strict=True)
    ):
        starts = [path for name, path in variables(shape) if name in primitive.compared]
        for path, type_ in reachable(operand.type):
            if has_identity(type_) and any(leads_to(start, path) for start in starts):
                yield number, path, type_


def of_change(change: ir.Mutate) -> Effect:
    """The object itself is operand 0. What its new value keeps of the old stays where it is."""
    value, step = change.value, ANY_ITEM
    effect = Effect(changed=[0])
    if isinstance(value, ir.Apply | ir.Update) and ir.children(value)[0] is change.variable:
        made = of_value(value)
        effect.origins = {
            (0, path): origins
            for (_, path), origins in made.origins.items()
            if path and READS not in path[:1] and origins != {Given(0, path)}
        }
        effect.pairs = {((0, a), (0, b)) for (_, a), (_, b) in made.pairs}
        if isinstance(value, ir.Apply) and value.primitive.only_stores:
            step = STORED
    replaced = value.type.steps()[value.position] if isinstance(value, ir.Update) else None
    effect.writes[Given(0, ()), step if replaced is None else replaced] = change.at
    return effect
