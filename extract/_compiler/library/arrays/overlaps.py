"""Writes during which NumPy reads the value or the key, which may be views of what is written.

If the write leaves those as they were, the order of its cells cannot show. Otherwise it is unknown.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from .... import _types as t
from ...emitter.emitter import Emitter
from ...ir import terms as ir
from ...ir.runtime import arrays, logic
from ...ir.terms import Term
from .operands import classes, like


def _is_new(term: Term, seen: tuple[Term, ...] = ()) -> bool:
    """Whether it is certainly no view."""
    if isinstance(term, ir.Var):
        return (
            bool(term.sources)
            and term not in seen
            and all(_is_new(one, (*seen, term)) for one in term.sources)
        )
    if ir.is_of(term, logic.ALIAS):
        return _is_new(ir.children(term)[0], seen)
    is_plain = isinstance(term, ir.Apply) and term.primitive is not arrays.VIEW
    return isinstance(term, ir.Apply) and is_plain and not term.primitive.flows


def may_overlap(whole: Term, other: Term) -> bool:
    return isinstance(other, ir.Var) and not (_is_new(whole) and _is_new(other))


def live_key(whole: Term, parts: list[Term]) -> list[Term]:
    """Its one array, unless that is the written array itself, of which each cell is read first."""
    return [
        part
        for part in parts[: len(parts) == 1]
        if isinstance(part.type, t.Array) and classes(part) & classes(whole)
        if part is not whole and may_overlap(whole, part)
    ]


def _form(node: ast.expr) -> object:
    """Two subscripts of one form have the same stride, or opposite ones."""
    match node:
        case ast.Subscript(inner, ast.Slice(None, None, step)) if _is_unit(step):
            return _form(inner)
        case ast.Subscript(inner, key):
            items = key.elts if isinstance(key, ast.Tuple) else [key]
            steps = [one.step if isinstance(one, ast.Slice) else ast.Pass() for one in items]
            kinds = [None if _is_unit(step) else step and ast.dump(step) for step in steps]
            return _form(inner) if kinds == [None] else (_form(inner), kinds)
    return ast.unparse(node)


def _is_unit(step: ast.AST | None) -> bool:
    return step is None or ast.unparse(step) in ("1", "-1")


def is_in_step(statement: ast.AST, parts: list[Term]) -> bool:
    """NumPy takes care of a shift and of a reversal, and an operator has its result ready."""
    match statement:
        case ast.Assign([ast.Subscript(_, key) as target], value):
            written = sum(isinstance(one, ast.Slice) for one in getattr(key, "elts", [key]))
            is_evident = written == sum(part.type == t.SLICE for part in parts)
            return is_evident and _form(target) == _form(value)
    return isinstance(statement, ast.AugAssign)


@contextmanager
def unchanged(b: Emitter, read: list[Term]) -> Iterator[None]:
    before = [b.let(like(b, arrays.COPY, one)) for one in read]
    yield
    for old, now in zip(before, read, strict=True):
        b.require(b.op(arrays.EQUAL, old, now), None)
