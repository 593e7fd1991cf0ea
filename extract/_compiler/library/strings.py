"""The methods of strings."""

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import family
from ..lowering.builder import Builder
from ..lowering.cases import by_case
from .iterables import in_order
from .scalars import integer, optional_integer, string
from .table import Items, Operation, function, method

_PIECES = t.Sequence(t.STR)
_THREE = t.Tuple((t.STR,) * 3)


def _simple(python: str, lean: str, result: Type, arity: int, *, can_fail: bool) -> None:
    def apply(b: Builder, text: Term, *arguments: Term) -> Term:
        value = ir.Apply(result, f"Py.{lean}", (text, *(string(b, a) for a in arguments)), can_fail)
        return b.fresh(value)

    forms: list[Operation] = [
        lambda b, text: apply(b, text),
        lambda b, text, other, /: apply(b, text, other),
    ]
    method("str", python)(forms[arity])


for _python, _lean in {
    "upper": "upper",
    "lower": "lower",
    "swapcase": "swapCase",
    "capitalize": "capitalize",
    "title": "title",
}.items():
    _simple(_python, _lean, t.STR, 0, can_fail=True)
for _kind in ("digit", "alpha", "alnum", "upper", "lower"):
    _simple(f"is{_kind}", f"is{_kind.title()}", t.BOOL, 0, can_fail=True)
_simple("isdecimal", "isDigit", t.BOOL, 0, can_fail=True)
_simple("isspace", "isSpace", t.BOOL, 0, can_fail=False)
_simple("isascii", "isAscii", t.BOOL, 0, can_fail=False)
_simple("splitlines", "lines", _PIECES, 0, can_fail=False)
_simple("removeprefix", "removePrefix", t.STR, 1, can_fail=False)
_simple("removesuffix", "removeSuffix", t.STR, 1, can_fail=False)
_simple("count", "countParts", t.INT, 1, can_fail=False)
_simple("rfind", "rfind", t.INT, 1, can_fail=False)
_simple("partition", "partition", _THREE, 1, can_fail=True)
_simple("rpartition", "rpartition", _THREE, 1, can_fail=True)


@method("str", "join")
def _join(b: Builder, separator: Term, items: Items, /) -> Term:
    items = in_order(b, items, "this text")
    if t.parts(items.type) != (t.STR,):
        items = b.convert(b.mapped(items, lambda item: string(b, item)), _PIECES)
    return b.primitive(t.STR, "Py.join", separator, items)


@method("str", "split")
def _split(b: Builder, text: Term, sep: Term | None = None, maxsplit: Term | None = None) -> Term:
    limit = integer(b, maxsplit) if maxsplit else ir.constant(-1)

    def at(separator: Term) -> Term:
        if separator.type == t.NONE:
            words = ("Py.someWords", text, limit) if maxsplit else ("Py.words", text)
            return b.fresh(b.primitive(_PIECES, *words))
        if ir.known(separator):
            return b.fresh(b.primitive(_PIECES, "Py.splitAt", text, string(b, separator), limit))
        return b.fresh(b.fallible(_PIECES, "Py.split", text, string(b, separator), limit))

    return by_case(b, sep or ir.constant(None), at)


@method("str", "rsplit")
def _rsplit(b: Builder, text: Term, sep: Term, maxsplit: Term | None = None) -> Term:
    limit = integer(b, maxsplit) if maxsplit else ir.constant(-1)
    return b.fresh(b.fallible(_PIECES, "Py.rsplit", text, b.convert(sep, t.STR), limit))


@method("str", "replace")
def _replace(b: Builder, text: Term, old: Term, new: Term, count: Term | None = None, /) -> Term:
    limit = integer(b, count) if count else ir.constant(-1)
    return b.primitive(t.STR, "Py.replace", text, string(b, old), string(b, new), limit)


@method("str", "find")
def _find(
    b: Builder, text: Term, part: Term, start: Term | None = None, stop: Term | None = None, /
) -> Term:
    if start is None:
        return b.primitive(t.INT, "Py.find", text, string(b, part))
    ends = optional_integer(b, start), optional_integer(b, stop)
    return b.primitive(t.INT, "Py.findBetween", text, string(b, part), *ends)


@method("str", "index")
def _index(
    b: Builder, text: Term, part: Term, start: Term | None = None, stop: Term | None = None, /
) -> Term:
    return b.fallible(t.INT, "Py.found", _find(b, text, part, start, stop))


@method("str", "zfill")
def _zfill(b: Builder, text: Term, width: Term, /) -> Term:
    return b.primitive(t.STR, "Py.zfill", text, integer(b, width))


def _stripping(name: str) -> None:
    @method("str", name)
    def strip(b: Builder, text: Term, characters: Term | None = None, /) -> Term:
        def cut(given: Term) -> Term:
            return b.primitive(t.STR, "Py.whitespace") if given.type == t.NONE else string(b, given)

        return b.primitive(
            t.STR, f"Py.{name}", text, by_case(b, characters or ir.constant(None), cut)
        )


def _padding(name: str) -> None:
    @method("str", name)
    def pad(b: Builder, text: Term, width: Term, fill: Term | None = None, /) -> Term:
        fill = b.atom(string(b, fill or ir.constant(" ")))
        if len(str(ir.known(fill) or "")) != 1:
            b.require(b.primitive(t.BOOL, "==", b.primitive(t.INT, "Py.len", fill), ir.constant(1)))
        return b.primitive(t.STR, f"Py.{name}", text, integer(b, width), fill)


def _affix(python: str, lean: str) -> None:
    @method("str", python)
    def has(b: Builder, text: Term, affix: Term, /) -> Term:
        if family(affix.type) != "tuple":
            return b.primitive(t.BOOL, lean, text, string(b, affix))
        text, options = b.atom(text), in_order(b, affix, "this test")
        test = b.function(t.parts(options.type), lambda one: has(b, text, string(b, one)), t.BOOL)
        return b.traversal(t.BOOL, "Py.any", options, test)


for _name in ("strip", "lstrip", "rstrip"):
    _stripping(_name)
for _name in ("ljust", "rjust", "center"):
    _padding(_name)
_affix("startswith", "Py.startsWith")
_affix("endswith", "Py.endsWith")


@function("ord")
def _ord(b: Builder, character: Term, /) -> Term:
    known = ir.known(character)
    if isinstance(known, str) and len(known) == 1:
        return ir.constant(ord(known))
    return b.fallible(t.INT, "Py.ord", string(b, character))


@function("chr")
def _chr(b: Builder, code: Term, /) -> Term:
    return b.fallible(t.STR, "Py.chr", integer(b, code))
