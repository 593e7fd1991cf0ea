"""Values as text: f-strings, `str` and `repr`."""

from functools import partial, reduce

from ... import _types as t
from ..emitter.cases import by_case, by_constant, has_cases, operand, plain
from ..emitter.conversion import items_of, snapshot
from ..emitter.emitter import Emitter
from ..emitter.graphs import graph_of
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.runtime import lists
from ..ir.runtime import text as strings
from ..ir.terms import Term
from ..lattice import family
from ..refusals import order_dependent, unsupported
from .arithmetic import concatenated
from .iteration import drained
from .scalars import integer, string
from .table import SPREADING, Spread, function, method, overloaded


def joined(b: Emitter, *pieces: Term | str) -> Term:
    terms = [ir.constant(piece) if isinstance(piece, str) else piece for piece in pieces]
    return reduce(partial(concatenated, b), terms) if terms else ir.constant("")


@function("intrinsic.piece")
def _piece(b: Emitter, value: Term, conversion: Term, spec: Term, /) -> Term:
    return formatted(b, converted(b, value, str(ir.known(conversion))), spec)


def converted(b: Emitter, value: Term, letter: str) -> Term:
    """`!s`, `!r` or `!a`. The last two agree wherever they are known."""
    return shown(b, value, quoted=letter != "s") if letter else value


@function("format")
def formatted(b: Emitter, value: Term, spec: Term | None = None, /) -> Term:
    spec = b.atom(string(b, spec or ir.constant("")))
    written, value = ir.known(spec), plain(b, value)
    if written == "":
        return shown(b, value, quoted=False)
    value = overloaded("number", b, value, False) or value
    if has_cases(value):
        return by_case(b, value, lambda one: formatted(b, one, spec))
    if family(value.type) == t.STR:
        return b.op(strings.FORMAT_TEXT, operand(b, value), spec)
    if value.type not in (t.INT, t.BOOL, t.FLOAT, t.NUMBER):
        hint = "if its text or a float will do, wrap it in str(...) or float(...)"
        raise unsupported(f"a format for {value.type}", hint)
    if value.type == t.BOOL and not written:
        # With an empty format it is a word.
        b.require(b.op(lists.NON_EMPTY, spec), None)
    value = operand(b, value)
    if value.type == t.INT and isinstance(written, str) and written[-1] not in "eEfFgG%":
        return b.op(strings.FORMAT_INT, value, spec)
    return b.op(strings.FORMAT_NUMBER, b.convert(value, t.NUMBER), spec)


def _in_base(b: Emitter, value: Term, base: int, marker: str) -> Term:
    return b.op(strings.NUMERAL, integer(b, value), ir.constant(base), ir.constant(marker))


function("bin")(lambda b, value, /: _in_base(b, value, 2, "0b"))
function("oct")(lambda b, value, /: _in_base(b, value, 8, "0o"))
function("hex")(lambda b, value, /: _in_base(b, value, 16, "0x"))


@function("str")
def _str(b: Emitter, object: Term | None = None) -> Term:
    return shown(b, object or ir.constant(""), quoted=False)


method("int bool float str", "__str__")(lambda b, value: shown(b, value, quoted=False))


@function("repr")
def _repr(b: Emitter, value: Term, /) -> Term:
    return shown(b, value, quoted=True)


@function("print")
def _print(
    b: Emitter,
    *values: Term,
    sep: Term | None = None,
    end: Term | None = None,
    flush: Term | None = None,
) -> Term:
    """What is printed is no part of a result, but its arguments were evaluated and may raise."""
    for value in values:
        if isinstance(value, Spread):
            value = drained(b, value.items)
        for inner in t.within(graph_of(value.type)):
            found = b.class_of(inner)
            if found and (found.writes("__str__") or found.writes("__repr__")):
                shown(b, value, quoted=False)
                break
    return ir.constant(None)


SPREADING.add(_print)


def shown(b: Emitter, value: Term, *, quoted: bool) -> Term:
    value = snapshot(b, plain(b, value))
    if has_cases(value):
        return by_case(b, value, lambda one: shown(b, one, quoted=quoted))
    value = overloaded("text", b, value, quoted) or value
    type_, known = value.type, ir.known(value)
    found = b.class_of(type_)
    if found and (not found.has_plain_text or isinstance(type_, t.Ref)):
        is_told = not (
            found.writes("__format__") or found.is_exception or isinstance(type_, t.Enum)
        )
        own = None if quoted or found.writes("__format__") else b.method(value, "__str__")
        if own := own or (b.method(value, "__repr__") if is_told else None):
            return b.convert(own, t.STR)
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
        case t.FLOAT | t.NUMBER:
            return b.op(strings.FORMAT_NUMBER, b.convert(value, t.NUMBER), ir.constant(""))
        case t.Dict(kind="dict"):
            texts = mapped(b, value, partial(_entry, b), t.Sequence(t.STR))
            return joined(b, "{", b.op(strings.JOIN, ir.constant(", "), texts), "}")
        case t.FRACTION if not quoted:
            return b.op(strings.FRACTION_TEXT, value)
        case t.Enum():
            return by_constant(b, value, partial(_member, b, type_, quoted))
        case t.Record(is_mapping=False):
            fields = [shown(b, item, quoted=True) for item in items_of(b, value)]
            labels = [f"{', ' * bool(at)}{name}=" for at, name in enumerate(type_.fields)]
            pieces = [piece for pair in zip(labels, fields, strict=True) for piece in pair]
            return joined(b, f"{type_.name}(", *pieces, ")")
        case t.Tuple() | t.Sequence(kind="list" | "tuple"):
            return _sequence(b, value)
    if isinstance(type_, t.Set):
        raise order_dependent("this text")
    raise unsupported(f"the text of {type_}", "show its parts")


def _entry(b: Emitter, pair: Term) -> Term:
    key, value = (shown(b, one, quoted=True) for one in items_of(b, pair))
    return joined(b, key, ": ", value)


def _member(b: Emitter, enum: t.Enum, quoted: bool, member: Term) -> Term:
    name = f"{enum.name}.{getattr(member, 'value', '')}"
    if not quoted:
        return ir.constant(name)
    return joined(b, f"<{name}: ", shown(b, b.enum_value(member), quoted=True), ">")


def _sequence(b: Emitter, value: Term) -> Term:
    if isinstance(value.type, t.Tuple):
        texts = [shown(b, item, quoted=True) for item in items_of(b, value)]
        items: Term = ir.Build(t.Sequence(t.STR), tuple(texts))
    else:
        items = mapped(b, value, lambda one: shown(b, one, quoted=True), t.Sequence(t.STR))
    if family(value.type) == "list":
        return joined(b, "[", b.op(strings.JOIN, ir.constant(", "), items), "]")
    b.note_text(of_named_tuples=False)
    return b.op(strings.TUPLE_TEXT, items)
