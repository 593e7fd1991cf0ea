"""`str.format` and `%`, whose template is taken apart here, and so must be a constant."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from string import Formatter

from ... import _types as t
from ..emitter.cases import by_case, has_cases, operand, present
from ..emitter.conversion import exactly, items_of
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.runtime import text as strings
from ..ir.terms import Term
from ..lattice import family, is_fixed
from ..refusals import Refusal, mistyped, unsupported
from .iteration import spread
from .numbers import whole
from .scalars import as_float, integer
from .subscripts import item
from .table import SPREADING, is_spread, kind_of, method
from .text import converted, formatted, joined

_FIELD = re.compile(r"(\w*)((?:\[\w+\])*)", re.ASCII)
_PERCENT = re.compile(
    r"%(?:\((?P<key>[^()]*)\))?(?P<flags>[-+ #0]*)(?P<width>\d*)(?P<precision>\.\d*)?(?P<kind>.?)",
    re.ASCII | re.DOTALL,
)


def _template(text: Term) -> str:
    if not isinstance(written := ir.known(text), str):
        raise unsupported("a template that is computed", "write it out, or use an f-string")
    return written


def _misfit(cause: object) -> Refusal:
    return mistyped(f"this template does not fit: {cause}", "correct it, or use an f-string")


@method("str", "format")
def _format(b: Emitter, text: Term, /, *values: Term, **named: Term) -> Term:
    given, numbers, ways = b.atom(_arguments(b, values)), count(), set()

    def field(name: str) -> Term:
        if not (match := _FIELD.fullmatch(name)):
            raise unsupported(f"the field `{name}` of a template", "use an f-string")
        if (first := match[1]) and not first.isdigit():
            value = named.get(first) or b.fail(KeyError)
        else:
            ways.add(bool(first))
            if len(ways) > 1:
                raise _misfit("only some of its fields are numbered")
            value = item(b, given, ir.constant(int(first or next(numbers))))
        for key in re.findall(r"\w+", match[2]):
            value = item(b, present(b, value), ir.constant(int(key) if key.isdigit() else key))
        return value

    return _filled(b, _template(text), field, depth=2)


def _arguments(b: Emitter, values: tuple[Term, ...]) -> Term:
    return spread(b, values) if is_spread(values) else ir.bundle(list(values))


SPREADING.add(_format)


def _filled(b: Emitter, template: str, field: Callable[[str], Term], depth: int) -> Term:
    try:
        parts = list(Formatter().parse(template))
    except ValueError as error:
        raise _misfit(error) from None
    pieces: list[Term | str] = []
    for literal, name, spec, letter in parts:
        pieces += [literal] * bool(literal)
        if name is not None:
            if not depth or letter not in (None, "s", "r", "a"):
                raise _misfit(f"the field `{name}` is not valid")
            value = converted(b, field(name), letter or "")
            pieces.append(formatted(b, value, _filled(b, spec or "", field, depth - 1)))
    return joined(b, *pieces)


@method("str", "__mod__")
def _percent(b: Emitter, text: Term, given: Term, /) -> Term:
    if has_cases(given):
        return by_case(b, given, partial(_percent, b, text))
    template, given = _template(text), b.atom(given)
    marks = list(_PERCENT.finditer(template))
    keys = [mark["key"] for mark in marks if mark[0] != "%%"]
    values = iter(_values(b, given, keys))
    pieces: list[Term | str] = []
    done = 0
    for mark in marks:
        pieces.append(template[done : mark.start()])
        done = mark.end()
        if mark[0] == "%%":
            pieces.append("%")
        elif mark["key"] is None:
            pieces.append(_conversion(b, mark, next(values)))
        else:
            pieces.append(
                _conversion(b, mark, item(b, present(b, given), ir.constant(mark["key"])))
            )
    return joined(b, *filter(None, [*pieces, template[done:]]))


def _values(b: Emitter, given: Term, keys: list[str | None]) -> list[Term]:
    if None not in keys and keys:
        return []
    if any(key is not None for key in keys):
        raise _misfit("only some of its fields have keys")
    if kind_of(given.type) == "tuple" and not is_fixed(given.type):
        return exactly(b, given, len(keys), TypeError)
    is_tuple = family(given.type) == "tuple" or kind_of(given.type) == "NamedTuple"
    values = items_of(b, given) if is_tuple else [given]
    if len(values) != len(keys):
        raise _misfit(f"it has {len(keys)} fields, and is given {len(values)}")
    return values


def _conversion(b: Emitter, mark: re.Match[str], value: Term) -> Term:
    """Says it as a format."""
    flags, width, kind = mark["flags"], mark["width"], mark["kind"]
    precision = mark["precision"] and mark["precision"].ljust(2, "0")
    if kind in ("s", "r", "a"):
        spec = f"{'<' if '-' in flags else '>'}{width}{precision or ''}" * bool(width or precision)
        return formatted(b, converted(b, value, kind), ir.constant(spec))
    if kind == "c" and mark[0] == "%c" and operand(b, value).type == t.INT:
        return b.op(strings.CHR, integer(b, value), raises=(OverflowError,))
    if kind in tuple("eEfFgG"):
        value = as_float(b, value)
    elif kind in tuple("diuoxX") and not precision:
        value, kind = (
            (whole(b, "trunc", value), "d") if kind in "diu" else (integer(b, value), kind)
        )
    else:
        raise unsupported(f"`{mark[0]}` for {value.type}", "use an f-string")
    sign = "+" if "+" in flags else " " * (" " in flags)
    zero = "0" * ("0" in flags and "-" not in flags)
    spec = f"{'<' * ('-' in flags)}{sign}{'#' * ('#' in flags)}{zero}{width}{precision or ''}{kind}"
    return formatted(b, value, ir.constant(spec))
