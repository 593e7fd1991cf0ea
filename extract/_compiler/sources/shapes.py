"""Gives the fields that have no annotation room for what the data holds."""

import ast
from collections.abc import Iterator

from ... import _types as t
from ..._types import Type
from ..._types.dtypes import DTYPES
from ..._types.shapes import ABSENT, Shape, Shapes
from ..lattice import join_all
from .annotations import BASIC, Annotations
from .arrays import NAMED
from .modules import Defined

_WITHOUT_PARTS = {
    **{name.rpartition(".")[2]: type_ for name, type_ in BASIC.items() if name not in NAMED},
    "None": t.NONE,
    "Random": t.RANDOM,
    "Unseeded": t.UNSEEDED,
    "range": t.Sequence(t.INT, "range"),
    ABSENT: t.Unset(t.NEVER),
}


def class_named(annotations: Annotations, name: str) -> Type:
    """`Never` for one that is not at the top of a file of the project: no data will then fit."""
    modules, (path, _, own) = annotations.modules, name.partition(":")
    home = next((one for one in modules.with_imports() if one.shown_path == path), None)
    symbol = modules.resolve(home, own) if home and own in home.bindings else None
    symbol = symbol or (modules.vocabulary(own) if home is None else None)
    if isinstance(symbol, Defined) and isinstance(symbol.statement, ast.ClassDef):
        return annotations.defined(symbol)
    return t.NEVER


def fields(annotations: Annotations, shapes: Shapes) -> Iterator[tuple[str, t.Record, str, Shape]]:
    for name, held in shapes.fields.items():
        if isinstance(record := class_named(annotations, name), t.Record):
            yield from ((name, record, field, shape) for field, shape in held.items())


def type_of(annotations: Annotations, shape: Shape) -> Type:
    def one(head: str, parts: list[Type]) -> Type:
        match head, parts:
            case "list" | "tuple" | "deque" as kind, [item]:
                return t.Sequence(item, kind)
            case "set" | "frozenset", [item]:
                return t.Set(item, head == "frozenset")
            case "dict" | "Counter" | "OrderedDict", [key, value]:
                return t.Dict(key, value, kind=head)
        match head.split():
            case "ndarray", "1" | "2" | "3" as rank, dtype if dtype in DTYPES:
                return t.Array(frozenset([int(rank)]), frozenset([dtype]))
            case _, "0", dtype if dtype in DTYPES:
                return NAMED[f"numpy.{dtype}"] if dtype != "bool" else t.NP_BOOL
        if head.startswith("tuple of"):
            return t.Tuple(tuple(parts))
        return class_named(annotations, head) if ":" in head else _WITHOUT_PARTS.get(head, t.NEVER)

    return join_all(
        one(head, [type_of(annotations, part) for part in parts]) for head, parts in shape.items()
    )
