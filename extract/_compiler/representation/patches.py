"""A loop that only writes into a packed grid is run on a blank patch, which is then stamped.

What it writes does not depend on the grid's cells. So when the kernel meets the same loop with the
same values again, in this screen or a later one, it has the patch already.
"""

from dataclasses import replace

from ... import _types as t
from ..ir import terms as ir
from ..ir.runtime import grids, lists, loops
from ..ir.terms import Term, Var
from .forms import GRID, is_packed

_BLIND = (grids.SET_CELL, grids.SET_SPAN, grids.PAINTED, grids.KNOWN)
# A write into a row, and the same as one operation on its grid.
_INTO_GRID = {
    grids.ON_ROWS[lists.SET]: grids.SET_CELL,
    grids.ON_ROWS[lists.SET_SLICE]: grids.SET_SPAN,
}


def direct_write(term: ir.Let) -> Term:
    """Taking a row, writing into it and putting it back, as one operation."""
    if not ir.is_of(term.value, grids.ON_GRIDS[lists.GET]):
        return term
    row, (grid, y), rest = term.variable, ir.children(term.value), term.body
    write = next((one for one in ir.walk(rest) if ir.children(one)[:1] == [row]), None)
    if not (isinstance(write, ir.Apply) and write.primitive in _INTO_GRID):
        return term
    written: Term = write
    if isinstance(rest, ir.Let) and rest.value is write:
        written, rest = rest.variable, rest.body
    elif ir.fails(write):
        return term
    result = Var(GRID, getattr(grid, "name", ""))

    def without_put(part: Term) -> Term:
        is_put = ir.is_of(part, grids.ON_GRIDS[lists.PUT]) and all(
            map(are_same, ir.children(part), (grid, y, written))
        )
        return result if is_put else ir.rebuilt(part, without_put)

    body = without_put(rest)
    arguments = (grid, y, *write.arguments[1:])
    value = replace(write, type=GRID, primitive=_INTO_GRID[write.primitive], arguments=arguments)
    later = {variable for one in ir.walk(rest) for variable in ir.bound_by(one)}
    if {row, written} & set(ir.walk(body)) or {row, *later} & set(ir.walk(value)):
        return term
    return value if body is result else replace(term, variable=result, value=value, body=body)


def are_same(one: Term, other: Term) -> bool:
    match one, other:
        case ir.Const(), ir.Const():
            return one.value == other.value
        case ir.Part(), ir.Part():
            return one.position == other.position and are_same(one.whole, other.whole)
    return one is other


def as_patch(loop: ir.Apply) -> Term:
    if loop.primitive is not loops.FOLD.failing or loop.type != GRID:
        return loop
    items, start, function = loop.arguments
    if any(is_packed(one.type) for one in ir.free(function)) or not _only_writes(function):
        return loop
    blank = Var(GRID, ir.bound_by(function)[0].name)
    drawing: Term = replace(loop, arguments=(items, blank, function))
    outer, known = set(ir.free(drawing)) - {blank}, dict[tuple[object, ...], tuple[Term, Var]]()

    def with_values(term: Term) -> Term:
        """`w.colour` is another term in every world, and its value is not."""
        path = _path(term)
        if path[0] in outer and (term.type == t.INT or isinstance(term.type, t.Sequence)):
            return known.setdefault(path, (term, Var(term.type, _name(term))))[1]
        return ir.rebuilt(term, with_values)

    drawing = ir.Lambda(GRID, (blank,), with_values(drawing), monadic=True)
    patched: Term = ir.Apply(GRID, grids.PAINTED, (start, drawing), at=loop.at)
    for value, variable in reversed(known.values()):
        spelled = ir.Apply(value.type, grids.KNOWN, (value,), at=loop.at)
        patched = ir.Let(GRID, variable, spelled, patched)
    return patched


def _path(term: Term) -> tuple[object, ...]:
    return (*_path(term.whole), term.position) if isinstance(term, ir.Part) else (term,)


def _name(term: Term) -> str:
    if isinstance(term, ir.Part) and isinstance(term.owner, t.Record):
        return list(term.owner.fields)[term.position]
    return getattr(term, "name", "")


def _only_writes(term: Term) -> bool:
    """Whether every grid in it comes by writes from one that it is given, and none is read."""
    return not any(map(_reads, ir.walk(term)))


def _reads(term: Term) -> bool:
    if isinstance(term, ir.Call):
        has_grids = any(is_packed(one.type) for one in (term, *term.arguments))
        return has_grids and not _only_writes(term.definition.body)
    is_on_grids = isinstance(term, ir.Apply) and term.primitive.module == grids.MODULE
    return is_on_grids and not any(ir.is_of(term, one) for one in _BLIND)
