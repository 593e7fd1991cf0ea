"""Values as text: f-strings, `str` and `repr`."""

import ast
import re
from functools import partial, reduce

from ... import _types as t
from ..._errors import Problem
from .. import ir
from ..ir import Term
from ..lattice import family, is_unordered
from ..lowering.builder import Builder
from ..lowering.cases import by_case, by_constant, has_cases, operand, plain
from ..lowering.conversion import items_of
from ..refusals import order_dependent, unsupported
from .arithmetic import concatenated
from .scalars import as_float, integer
from .table import function, located

_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>^]))?(?P<plus>\+)?(?P<zero>0)?(?P<width>[1-9]\d{0,2})?"
    r"(?P<kind>[dsbox]|\.\d{1,2}f)?",
    re.ASCII,
)
_BASES = {"b": 2, "o": 8, "x": 16}
_PADS = {"<": "Py.ljust", ">": "Py.rjust", "^": "Py.centerLeft"}


def _joined(b: Builder, *pieces: Term | str) -> Term:
    terms = [ir.constant(piece) if isinstance(piece, str) else piece for piece in pieces]
    return reduce(partial(concatenated, b), terms) if terms else ir.constant("")


def formatted_string(b: Builder, node: ast.JoinedStr) -> Term:
    return _joined(b, *(located(node, partial(_piece, b, piece)) for piece in node.values))


def _piece(b: Builder, node: ast.expr) -> Term:
    if not isinstance(node, ast.FormattedValue):
        return b.expression(node)
    value = b.expression(node.value)
    if node.conversion != -1:
        value = shown(b, value, quoted=chr(node.conversion) != "s")
    return _format(b, value, b.expression(node.format_spec) if node.format_spec else None)


@function("format")
def _format(b: Builder, value: Term, spec: Term | None = None, /) -> Term:
    written = ir.known(spec) if spec else ""
    if not written and written is not None:
        return shown(b, value, quoted=False)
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
        text = b.primitive(t.STR, "Py.signed", text)
    width = ir.constant(int(match["width"] or 0))
    if match["zero"] or not match["width"]:
        return b.primitive(t.STR, "Py.zfill", text, width) if match["width"] else text
    pad = _PADS[match["align"] or ("<" if is_text else ">")]
    return b.primitive(t.STR, pad, text, width, ir.constant(match["fill"] or " "))


def _numeral(b: Builder, value: Term, kind: str) -> Term:
    if kind.endswith("f"):
        if operand(b, value).type not in (t.INT, t.FLOAT):
            raise unsupported(f"this format for {value.type}", "convert it with float(...) first")
        return b.primitive(t.STR, "Py.Real.fixed", as_float(b, value), ir.constant(int(kind[1:-1])))
    if kind in _BASES:
        return _in_base(b, value, _BASES[kind], "")
    return shown(b, integer(b, value), quoted=False)


def _in_base(b: Builder, value: Term, base: int, marker: str) -> Term:
    return b.primitive(
        t.STR, "Py.numeral", integer(b, value), ir.constant(base), ir.constant(marker)
    )


function("bin")(lambda b, value, /: _in_base(b, value, 2, "0b"))
function("oct")(lambda b, value, /: _in_base(b, value, 8, "0o"))
function("hex")(lambda b, value, /: _in_base(b, value, 16, "0x"))


@function("str")
def _str(b: Builder, value: Term | None = None, /) -> Term:
    return shown(b, value or ir.constant(""), quoted=False)


@function("repr")
def _repr(b: Builder, value: Term, /) -> Term:
    return shown(b, value, quoted=True)


@function("print")
def _print(b: Builder, *values: Term, sep: Term | None = None, end: Term | None = None) -> Term:
    """What is printed is no part of a result, but its arguments were evaluated and may raise."""
    for value in values:
        for inner in t.within(value.type):
            found = b.instances.annotations.classes.get(inner)
            if found and not found.has_plain_text:
                raise unsupported(f"printing {inner}, which has its own text,", "remove the print")
    return ir.constant(None)


def shown(b: Builder, value: Term, *, quoted: bool) -> Term:
    value = plain(b, value)
    if has_cases(value):
        return by_case(b, value, lambda one: shown(b, one, quoted=quoted))
    type_, known = value.type, ir.known(value)
    found = b.instances.annotations.classes.get(type_)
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
            return (
                b.fallible(t.STR, "Py.quoted", operand(b, value)) if quoted else operand(b, value)
            )
        case t.INT:
            return b.fallible(t.STR, "Py.decimal", value)
        case t.BOOL:
            return b.select(value, lambda: ir.constant("True"), lambda: ir.constant("False"))
        case t.FRACTION if not quoted:
            return b.fallible(t.STR, "Py.Fraction.text", value)
        case t.Enum():
            return by_constant(b, value, partial(_member, b, type_, quoted))
        case t.Record(is_mapping=False):
            fields = [shown(b, item, quoted=True) for item in items_of(b, value)]
            labels = [f"{', ' * bool(at)}{name}=" for at, name in enumerate(type_.fields)]
            pieces = [piece for pair in zip(labels, fields, strict=True) for piece in pair]
            return _joined(b, f"{type_.name}(", *pieces, ")")
        case t.Tuple() | t.Sequence(kind="list" | "tuple"):
            return _sequence(b, value)
    if is_unordered(type_) or isinstance(type_, t.Set):
        raise order_dependent("this text")
    raise unsupported(f"the text of {type_}", "format a float with .2f; otherwise show the parts")


def _member(b: Builder, enum: t.Enum, quoted: bool, member: Term) -> Term:
    name = f"{enum.name}.{getattr(member, 'value', '')}"
    if not quoted:
        return ir.constant(name)
    return _joined(b, f"<{name}: ", shown(b, b.instances.enum_value(b, member), quoted=True), ">")


def _sequence(b: Builder, value: Term) -> Term:
    if isinstance(value.type, t.Tuple):
        texts = [shown(b, item, quoted=True) for item in items_of(b, value)]
        items: Term = ir.Build(t.Sequence(t.STR), tuple(texts))
    else:
        items = b.convert(
            b.mapped(value, lambda one: shown(b, one, quoted=True)), t.Sequence(t.STR)
        )
    if family(value.type) == "list":
        return _joined(b, "[", b.primitive(t.STR, "Py.join", ir.constant(", "), items), "]")
    cause = "the text of a tuple is not translated where a NamedTuple can stand for one"
    place = b.module.place(b.instance.function.node if b.instance.function else None)
    b.instances.shown_tuples.append(Problem(cause, place, "format its items", "unsupported"))
    return b.primitive(t.STR, "Py.tupleText", items)
