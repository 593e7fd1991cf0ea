"""The methods of strings."""

from collections.abc import Callable

from ... import _types as t
from ..emitter.cases import by_case
from ..emitter.emitter import Emitter
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import lists, logic, numbers
from ..ir.runtime import text as strings
from ..ir.terms import Term
from ..lattice import family
from .iteration import search
from .scalars import integer, optional_integer, string
from .table import Items, Operation, function, method

_WINDOW = t.Optional(t.Tuple((t.INT, t.STR)))


def _simple(name: str, primitive: Primitive) -> None:
    forms: list[Operation] = [
        lambda b, text: b.op(primitive, text),
        lambda b, text, other, /: b.op(primitive, text, string(b, other)),
    ]
    method("str", name)(forms[len(primitive.parameters) - 1])


@method("str", "join")
def _join(b: Emitter, separator: Term, items: Items, /) -> Term:
    if t.parts(items.type) != (t.STR,):
        items = mapped(b, items, lambda item: string(b, item), t.Sequence(t.STR))
    return b.op(strings.JOIN, separator, items)


@method("str", "split")
def _split(b: Emitter, text: Term, sep: Term | None = None, maxsplit: Term | None = None) -> Term:
    limit = integer(b, maxsplit) if maxsplit else ir.constant(-1)

    def at(separator: Term) -> Term:
        if separator.type == t.NONE:
            return b.op(strings.SOME_WORDS, text, limit) if maxsplit else b.op(strings.WORDS, text)
        primitive = strings.SPLIT_AT if ir.known(separator) else strings.SPLIT
        return b.op(primitive, text, string(b, separator), limit)

    return by_case(b, sep or ir.constant(None), at)


@method("str", "rsplit")
def _rsplit(b: Emitter, text: Term, sep: Term | None = None, maxsplit: Term | None = None) -> Term:
    limit = b.atom(integer(b, maxsplit or ir.constant(-1)))

    def at(separator: Term) -> Term:
        if separator.type == t.NONE:
            return b.prelude("last_words", text, limit)
        return b.op(strings.RSPLIT, text, string(b, separator), limit)

    return by_case(b, sep or ir.constant(None), at)


@method("str", "splitlines")
def _lines(b: Emitter, text: Term, keepends: Term | None = None) -> Term:
    return b.prelude("lines_with_ends", text, keepends) if keepends else b.op(strings.LINES, text)


@method("str", "replace")
def _replace(b: Emitter, text: Term, old: Term, new: Term, count: Term | None = None, /) -> Term:
    limit = integer(b, count) if count else ir.constant(-1)
    return b.op(strings.REPLACE, text, string(b, old), string(b, new), limit)


def _searching(name: str, look: Callable[[Emitter, Term, Term], Term], absent: int) -> Operation:
    """A method that takes the bounds of its search. If `absent` is -1, it gives a position."""

    @method("str", name)
    def between(
        b: Emitter, text: Term, part: Term, start: Term | None = None, stop: Term | None = None, /
    ) -> Term:
        if start is None:
            return look(b, text, part)

        def inside(window: Term) -> Term:
            if window.type == t.NONE:
                return ir.constant(absent)
            found = b.atom(look(b, b.part(window, 1), part))
            if absent != -1:
                return found
            moved = b.op(numbers.ADD, found, b.part(window, 0))
            return b.select(b.op(logic.EQUAL, found, ir.constant(-1)), lambda: found, lambda: moved)

        ends = optional_integer(b, start), optional_integer(b, stop)
        return by_case(b, b.op(strings.WINDOW, text, *ends, result=_WINDOW), inside)

    return between


def _with_part(primitive: Primitive) -> Callable[[Emitter, Term, Term], Term]:
    return lambda b, text, part: b.op(primitive, text, string(b, part))


def _finding(side: str, primitive: Primitive) -> None:
    find = _searching(f"{side}find", _with_part(primitive), -1)
    method("str", f"{side}index")(
        lambda b, text, part, start=None, stop=None, /: b.op(
            strings.FOUND, find(b, text, part, start, stop)
        )
    )


_finding("", strings.FIND)
_finding("r", strings.RFIND)
_searching("count", _with_part(strings.COUNT), 0)


@method("str", "zfill")
def _zfill(b: Emitter, text: Term, width: Term, /) -> Term:
    return b.op(strings.ZFILL, text, integer(b, width))


def _strip(name: str, primitive: Primitive) -> None:
    @method("str", name)
    def strip(b: Emitter, text: Term, characters: Term | None = None, /) -> Term:
        def cut(given: Term) -> Term:
            return b.op(strings.WHITESPACE) if given.type == t.NONE else string(b, given)

        return b.op(primitive, text, by_case(b, characters or ir.constant(None), cut))


def _pad(name: str, primitive: Primitive) -> None:
    @method("str", name)
    def pad(b: Emitter, text: Term, width: Term, fill: Term | None = None, /) -> Term:
        fill = b.atom(string(b, fill or ir.constant(" ")))
        if len(str(ir.known(fill) or "")) != 1:
            b.require(b.op(logic.EQUAL, b.op(lists.LEN, fill), ir.constant(1)), TypeError)
        return b.op(primitive, text, integer(b, width), fill)


def _affix(name: str, primitive: Primitive) -> None:
    def has(b: Emitter, text: Term, affix: Term) -> Term:
        if family(affix.type) != "tuple":
            return b.op(primitive, text, string(b, affix))
        text, yes, no = b.atom(text), ir.constant(True), ir.constant(False)
        return search(b, affix, lambda one: (has(b, text, string(b, one)), yes), lambda: no)

    _searching(name, has, False)


for _enter, _primitives in (
    (_simple, strings.METHODS),
    (_strip, strings.STRIPS),
    (_pad, strings.PADS),
    (_affix, strings.AFFIXES),
):
    for _name, _primitive in _primitives.items():
        _enter(_name, _primitive)


@function("ord")
def _ord(b: Emitter, character: Term, /) -> Term:
    known = ir.known(character)
    if isinstance(known, str) and len(known) == 1:
        return ir.constant(ord(known))
    return b.op(strings.ORD, string(b, character))


@function("chr")
def _chr(b: Emitter, code: Term, /) -> Term:
    return b.op(strings.CHR, integer(b, code))
