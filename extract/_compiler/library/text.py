"""Values as text: f-strings, `str` and `repr`."""

import re
from functools import partial, reduce

from ... import _types as t
from ..emitter.cases import by_case, by_constant, has_cases, operand, plain
from ..emitter.conversion import items_of, snapshot
from ..emitter.emitter import Emitter
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.runtime import text as strings
from ..ir.terms import Term
from ..lattice import family
from ..refusals import order_dependent, unsupported
from .arithmetic import concatenated
from .scalars import as_float, integer
from .table import function, overloaded

_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>^]))?(?P<plus>\+)?(?P<zero>0)?(?P<width>[1-9]\d{0,2})?"
    r"(?P<kind>[dsbox]|\.\d{1,2}f)?",
    re.ASCII,
)
_BASES = {"b": 2, "o": 8, "x": 16}
_PADS = {"<": strings.PADS["ljust"], ">": strings.PADS["rjust"], "^": strings.CENTER_LEFT}


def _joined(b: Emitter, *pieces: Term | str) -> Term:
    terms = [ir.constant(piece) if isinstance(piece, str) else piece for piece in pieces]
    return reduce(partial(concatenated, b), terms) if terms else ir.constant("")


@function("intrinsic.piece")
def _piece(b: Emitter, value: Term, conversion: Term, spec: Term, /) -> Term:
    if letter := ir.known(conversion):
        value = shown(b, value, quoted=letter != "s")
    return _format(b, value, spec)


@function("format")
def _format(b: Emitter, value: Term, spec: Term | None = None, /) -> Term:
    written = ir.known(spec) if spec else ""
    if not written and written is not None:
        return shown(b, value, quoted=False)
    value = overloaded("number", b, value, False) or value
    match = _SPEC.fullmatch(written) if isinstance(written, str) else None
    if match is None or has_cases(value) or isinstance(value.type, t.Enum):
        raise unsupported(
            "this format", "keep to fill, alignment, sign, width and d, b, o, x or .2f"
        )
    is_text, kind = family(value.type) == t.STR, match["kind"] or ""
    if (kind == "s" and not is_text) or (match["zero"] and match["align"]):
        raise unsupported("this format", "pad the text with ljust, rjust or zfill")
    if is_text and (match["plus"] or match["zero"] or kind not in ("", "s")):
        raise unsupported("this format for a string", "pad the text with ljust or rjust")
    text = operand(b, value) if is_text else _numeral(b, value, kind)
    if match["plus"]:
        text = b.op(strings.SIGNED, text)
    width = ir.constant(int(match["width"] or 0))
    if match["zero"] or not match["width"]:
        return b.op(strings.ZFILL, text, width) if match["width"] else text
    pad = _PADS[match["align"] or ("<" if is_text else ">")]
    return b.op(pad, text, width, ir.constant(match["fill"] or " "))


def _numeral(b: Emitter, value: Term, kind: str) -> Term:
    if kind.endswith("f"):
        if operand(b, value).type not in (t.INT, t.FLOAT):
            raise unsupported(f"this format for {value.type}", "convert it with float(...) first")
        return b.op(strings.FIXED, as_float(b, value), ir.constant(int(kind[1:-1])))
    if kind in _BASES:
        return _in_base(b, value, _BASES[kind], "")
    return shown(b, integer(b, value), quoted=False)


def _in_base(b: Emitter, value: Term, base: int, marker: str) -> Term:
    return b.op(strings.NUMERAL, integer(b, value), ir.constant(base), ir.constant(marker))


function("bin")(lambda b, value, /: _in_base(b, value, 2, "0b"))
function("oct")(lambda b, value, /: _in_base(b, value, 8, "0o"))
function("hex")(lambda b, value, /: _in_base(b, value, 16, "0x"))


@function("str")
def _str(b: Emitter, value: Term | None = None, /) -> Term:
    return shown(b, value or ir.constant(""), quoted=False)


@function("repr")
def _repr(b: Emitter, value: Term, /) -> Term:
    return shown(b, value, quoted=True)


@function("print")
def _print(b: Emitter, *values: Term, sep: Term | None = None, end: Term | None = None) -> Term:
    """What is printed is no part of a result, but its arguments were evaluated and may raise."""
    for value in values:
        for inner in t.within(value.type):
            found = b.class_of(inner)
            if found and not found.has_plain_text:
                raise unsupported(f"printing {inner}, which has its own text,", "remove the print")
    return ir.constant(None)


def shown(b: Emitter, value: Term, *, quoted: bool) -> Term:
    value = snapshot(b, plain(b, value))
    if has_cases(value):
        return by_case(b, value, lambda one: shown(b, one, quoted=quoted))
    value = overloaded("text", b, value, quoted) or value
    type_, known = value.type, ir.known(value)
    found = b.class_of(type_)
    if found and not found.has_plain_text:
        raise unsupported(f"the text of {type_}", "format its fields, or its name")
    if type_ == t.NONE or (
        isinstance(known, int | float | str)
        and len(repr(known)) < 4000
        and ascii(known) == repr(known)
    ):
        return ir.constant(repr(known) if quoted else str(known))
    match type_:
        case t.STR | t.Choice():
            return b.op(strings.QUOTED, operand(b, value)) if quoted else operand(b, value)
        case t.INT:
            return b.op(strings.DECIMAL, value)
        case t.BOOL:
            return b.select(value, lambda: ir.constant("True"), lambda: ir.constant("False"))
        case t.FRACTION if not quoted:
            return b.op(strings.FRACTION_TEXT, value)
        case t.Enum():
            return by_constant(b, value, partial(_member, b, type_, quoted))
        case t.Record(is_mapping=False):
            fields = [shown(b, item, quoted=True) for item in items_of(b, value)]
            labels = [f"{', ' * bool(at)}{name}=" for at, name in enumerate(type_.fields)]
            pieces = [piece for pair in zip(labels, fields, strict=True) for piece in pair]
            return _joined(b, f"{type_.name}(", *pieces, ")")
        case t.Tuple() | t.Sequence(kind="list" | "tuple"):
            return _sequence(b, value)
    if isinstance(type_, t.Set):
        raise order_dependent("this text")
    raise unsupported(f"the text of {type_}", "format a float with .2f; otherwise show the parts")


def _member(b: Emitter, enum: t.Enum, quoted: bool, member: Term) -> Term:
    name = f"{enum.name}.{getattr(member, 'value', '')}"
    if not quoted:
        return ir.constant(name)
    return _joined(b, f"<{name}: ", shown(b, b.enum_value(member), quoted=True), ">")


def _sequence(b: Emitter, value: Term) -> Term:
    if isinstance(value.type, t.Tuple):
        texts = [shown(b, item, quoted=True) for item in items_of(b, value)]
        items: Term = ir.Build(t.Sequence(t.STR), tuple(texts))
    else:
        items = mapped(b, value, lambda one: shown(b, one, quoted=True), t.Sequence(t.STR))
    if family(value.type) == "list":
        return _joined(b, "[", b.op(strings.JOIN, ir.constant(", "), items), "]")
    b.note_text(of_named_tuples=False)
    return b.op(strings.TUPLE_TEXT, items)
