"""Screens and sprites. Their Lean forms are total, so Python's checks are added here."""

import inspect
from collections.abc import Callable

from ... import _types as t
from ..._screens.pictures import Screen, Sprite
from ..._types import Type
from ..emitter.cases import present
from ..emitter.emitter import Emitter
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.runtime.drawing import IS_COLOUR, OPERATIONS
from ..ir.terms import Term
from ..refusals import mistyped, unsupported
from .iteration import drained
from .scalars import integer, require_at_least
from .table import ATTRIBUTES, Items, function, method

_ROWS = t.Sequence(t.Sequence(t.INT))
_COLOURS = ("colour", "old", "new")


def _argument(b: Emitter, operation: str, name: str, value: Term) -> Term:
    if name in ("sprite", "mask"):
        return b.convert(present(b, value), t.SPRITE)
    value = integer(b, value)
    if name in _COLOURS:
        known = ir.known_int(value := b.atom(value))
        inside = b.op(IS_COLOUR, value)
        b.require(inside if known is None else ir.constant(0 <= known <= 15), ValueError)
    elif name == "factor" or (operation in ("blank", "solid") and name in ("width", "height")):
        require_at_least(b, int(name == "factor"), value := b.atom(value))
    return value


def _operation(picture: type, type_: Type, name: str) -> None:
    """Enters a method under the signature that it has in Python."""
    is_maker = name in ("blank", "solid")
    parameters = list(inspect.signature(getattr(picture, name)).parameters)

    def write(b: Emitter, *values: Term, **named: Term) -> Term:
        given = dict(zip(parameters, values, strict=False)) | named
        arguments = [
            given[p] if p == "self" else _argument(b, name, p, given[p]) for p in parameters
        ]
        return b.op(OPERATIONS[str(type_), name], *arguments)

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(p, kind) for p in ["b", *parameters]])
    write.__signature__ = signature  # type: ignore[attr-defined]
    (function(f"extract.{type_}.{name}") if is_maker else method(str(type_), name))(write)


def _size(type_: Type, name: str) -> Callable[[Emitter, Term], Term]:
    def write(b: Emitter, picture: Term) -> Term:
        if isinstance(picture, ir.Const):
            return ir.constant(getattr(picture.value, name))
        return b.op(OPERATIONS[str(type_), name], picture)

    return write


def _picture(picture: type[Screen] | type[Sprite], type_: Type, own: str) -> None:
    for name in f"crop recolour rotate mirror scale at rows {own}".split():
        _operation(picture, type_, name)
    for name in ("width", "height"):
        ATTRIBUTES[str(type_), name] = _size(type_, name)

    @function(f"extract.{type_}.parse")
    def parse(b: Emitter, text: Term) -> Term:
        written = ir.known(text)
        if not isinstance(written, str):
            raise unsupported("parsing a computed text", f"use {type_}.from_rows(...)")
        try:
            return ir.Const(type_, picture.parse(written))
        except ValueError as error:
            raise mistyped(str(error), "correct the picture") from None

    @function(f"extract.{type_}.from_rows")
    def from_rows(b: Emitter, rows: Items) -> Term:
        def cells(row: Term) -> Term:
            return mapped(b, drained(b, row), lambda cell: integer(b, cell))

        listed = b.convert(mapped(b, rows, cells), _ROWS)
        return b.op(OPERATIONS[str(type_), "from_rows"], listed)


_picture(Screen, t.SCREEN, "blank fill stamp sprite")
_picture(Sprite, t.SPRITE, "solid tint without only masked")
