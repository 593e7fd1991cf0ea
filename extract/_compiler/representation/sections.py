"""A loop along a line of a screen that looks for its cells in a set asks only that line of the set.

The kernel then runs it again only for the lines that have changed: see `Drawing/Sections.lean`.
"""

from collections.abc import Container
from dataclasses import dataclass, replace

from ... import _types as t
from ..._types import Type
from ..._types.base import Basic
from ..._types.spelling import Spelling
from ..ir import terms as ir
from ..ir.calls import in_dependency_order, is_recursive
from ..ir.runtime import grids, lists, logic, loops, tables
from ..ir.terms import Definition, Term, Var
from .inlining import can_write_in, size_of, written_in

_SECTION = Basic("section", "Screen.Section")
_SEARCHES = (lists.CONTAINS, tables.HAS_KEY, logic.EQUAL)
_LOOPS = [
    primitive
    for kind in (loops.FOLD, loops.LOOP, loops.MAP, loops.FLAT_MAP)
    for primitive in (kind.pure, kind.failing)
]
# In terms, for one loop.
_MOST_WRITTEN_IN = 600


@dataclass(frozen=True)
class _Cut(Type):
    @property
    def parts(self) -> tuple[Type, ...]:
        return (_SECTION,)

    def __str__(self) -> str:
        return "cut"

    def lean_type(self, _spelling: Spelling) -> str:
        return "Screen.Cut"


def cut_sections(root: Definition) -> list[Definition]:
    """Gives the definitions that change. A callee is copied, since `step` may call it too."""
    groups = in_dependency_order([root])
    recursive = {one for group in filter(is_recursive, groups) for one in group}
    searching: set[Definition] = set()
    copies: dict[Definition, Definition] = {}

    def changed(term: Term) -> Term:
        term = ir.rebuilt(term, changed)
        if isinstance(term, ir.Call):
            return replace(term, definition=copies.get(term.definition, term.definition))
        if isinstance(term, ir.Apply) and term.primitive in _LOOPS:
            return _Line(searching).cut(term)
        return term

    for definition in (one for group in groups for one in group if one not in recursive):
        body = changed(definition.body)
        is_cut = any(ir.is_of(term, grids.CUT) for term in ir.walk(body))
        if definition is root:
            root.body = body
            copies |= {root: root} if is_cut else {}
        elif definition.kind != "constant" and (
            is_cut or ir.called(body) != ir.called(definition.body)
        ):
            copies[definition] = replace(definition, body=body)
        own = copies.get(definition, definition)
        if any(map(_is_search, ir.walk(own.body))) or searching.intersection(ir.called(own.body)):
            searching.add(own)
    return list(copies.values())


def _is_cell(type_: Type) -> bool:
    return isinstance(type_, t.Tuple | t.Record) and type_.parts == (t.INT, t.INT)


def _is_expression(term: Term) -> bool:
    return (
        not ir.fails(term)
        and not any(map(ir.bound_by, ir.walk(term)))
        and not ir.continuations(term)
    )


def _is_search(term: Term) -> bool:
    return getattr(term, "primitive", None) in _SEARCHES and _is_cell(ir.children(term)[1].type)


class _Line:
    """One loop. `searching` are the functions that look for a cell, or call one that does."""

    def __init__(self, searching: Container[Definition]) -> None:
        self._searching, self._room = searching, _MOST_WRITTEN_IN
        self._values: dict[Term, Term] = {}
        self._bound: set[Term] = set()
        self._cuts: list[tuple[Var, ir.Apply]] = []

    def cut(self, loop: ir.Apply) -> Term:
        *given, function = loop.arguments
        inside = list(ir.walk(function := self._opened(function)))
        self._bound = {variable for term in inside for variable in ir.bound_by(term)}
        values = {term.variable: term.value for term in inside if isinstance(term, ir.Let)}
        self._values = {name: one for name, one in values.items() if _is_expression(one)}
        result: Term = replace(loop, arguments=(*given, self._asking(function)))
        for section, cut in self._cuts:
            result = ir.Match(loop.type, cut, [ir.Arm("mk", section, result)], cut.type)
        return result if self._cuts else loop

    def _opened(self, term: Term) -> Term:
        if isinstance(term, ir.Apply) and any(map(ir.fails, term.arguments)):
            return term
        if isinstance(term, ir.Call) and self._is_wanted(term.definition):
            self._room -= size_of(term.definition)
            term, _ = written_in(term)
        return ir.rebuilt(term, self._opened)

    def _is_wanted(self, callee: Definition) -> bool:
        return callee in self._searching and can_write_in(callee) and size_of(callee) <= self._room

    def _plain(self, term: Term) -> Term:
        """Without the names that the loop gives to values."""
        if term in self._values:
            return self._plain(self._values[term])
        if not isinstance(term, ir.Part):
            return term
        whole = self._plain(term.whole)
        is_built = isinstance(whole, ir.Build) and whole.member is None
        return (
            self._plain(ir.children(whole)[term.position])
            if is_built
            else replace(term, whole=whole)
        )

    def _steady(self, term: Term) -> Term | None:
        """The same value, as a term that can stand before the loop."""
        if (
            (term := self._plain(term)) in self._bound
            or isinstance(term, ir.Lambda)
            or ir.continuations(term)
        ):
            return None
        parts = {part: self._steady(part) for part in ir.children(term)}
        return ir.rebuilt(term, lambda part: parts[part] or part) if all(parts.values()) else None

    def _asking(self, term: Term) -> Term:
        term = ir.rebuilt(term, self._asking)
        if not (isinstance(term, ir.Apply) and _is_search(term)):
            return term
        for whole, cell in (
            term.arguments,
            *[term.arguments[::-1]] * (term.primitive is logic.EQUAL),
        ):
            coordinates = [ir.part(cell, 0), ir.part(cell, 1)]
            fixed = list(map(self._steady, coordinates))
            if (cells := self._steady(whole)) and fixed.count(None) == 1:
                across = fixed.index(None)
                section = self._section(term, cells, across, next(filter(None, fixed)))
                moving = self._plain(coordinates[across])
                return ir.Apply(t.BOOL, grids.IN_SECTION, (section, moving), at=term.at)
        return term

    def _section(self, search: ir.Apply, cells: Term, across: int, line: Term) -> Var:
        cell = search.arguments[1].type
        if search.primitive is logic.EQUAL:
            cells = ir.Build(t.Sequence(cell), (cells,))
        elif search.primitive is tables.HAS_KEY:
            cells = ir.Apply(t.Sequence(cell), tables.KEYS, (cells,))

        def coordinate(position: int) -> Term:
            return ir.Lambda(t.INT, (one := Var(cell, "cell"),), ir.part(one, position))

        given = (cells, coordinate(across), coordinate(1 - across), line)
        self._cuts.append(
            (section := Var(_SECTION, "line"), ir.Apply(_Cut(), grids.CUT, given, at=search.at))
        )
        return section
