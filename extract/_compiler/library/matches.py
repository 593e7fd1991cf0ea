"""`re`. The type of a pattern, and of a match, holds the pattern, so that must be a constant."""

import re
from collections.abc import Callable

from ... import _types as t
from ..emitter.emitter import Emitter
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.runtime import lists, logic, numbers
from ..ir.runtime import text as strings
from ..ir.terms import Term
from ..refusals import mistyped, unsupported
from .dicts import new_dict
from .iteration import as_kind
from .patterns import Pattern, pattern_of
from .scalars import integer, optional_integer, or_none, string
from .table import CONSTANTS, Native, function, kind_of, method
from .text import joined

_REGEX = t.Basic("regex", "Py.Regex")
_SPANS = t.Sequence(t.Tuple((t.INT, t.INT)), "tuple")
_ZERO = ir.constant(0)

for _name in ("ASCII", "DOTALL", "IGNORECASE", "MULTILINE", "VERBOSE", *"ASIMX"):
    CONSTANTS[f"re.{_name}"] = Native("RegexFlag", int(getattr(re, _name)))


def _flags(term: Term | None) -> int:
    if term is None or ir.known_int(term) == 0:
        return 0
    if not isinstance(term.type, Native) or not isinstance(term.type.definition, int):
        raise unsupported("flags that are computed", "name them, as in re.I | re.M")
    return term.type.definition


@method("RegexFlag", "__or__")
def _both_flags(b: Emitter, left: Term, right: Term, /) -> Term:
    return ir.Build(Native("RegexFlag", _flags(left) | _flags(right)), ())


def _written(term: Term) -> str:
    if not isinstance(text := ir.known(term), str):
        raise unsupported("a pattern that is computed", "write it out, or use the methods of str")
    return text


@function("re.compile")
def _compiled(b: Emitter, pattern: Term, flags: Term | None = None) -> Term:
    if kind_of(pattern.type) == "Pattern":
        return b.fail(ValueError) if _flags(flags) else pattern
    return ir.Build(Native("Pattern", pattern_of(_written(pattern), _flags(flags), b.python)), ())


function("re.escape")(lambda b, pattern: ir.constant(re.escape(_written(pattern))))


def _pattern(term: Term) -> Pattern:
    assert isinstance(term.type, Native) and isinstance(term.type.definition, Pattern)
    return term.type.definition


def _matches(
    b: Emitter, way: str, compiled: Term, text: Term, start: Term | None, stop: Term | None
) -> Term:
    """A list of `Match`. For `match` and `fullmatch` it has at most one."""
    pattern, text = _pattern(compiled), b.atom(string(b, text))

    def inside(position: Term) -> Term:
        positive = b.op(numbers.MAX, integer(b, position), _ZERO)
        return b.atom(b.op(numbers.MIN, positive, b.op(lists.LEN, text)))

    first = inside(start) if start else _ZERO
    if stop:
        b.require(b.op(numbers.ORDERS["≤"], first, last := inside(stop)), None)
        text = b.atom(b.op(lists.SLICE, text, optional_integer(b, None), optional_integer(b, last)))
    if pattern.needs_ascii:
        b.require(b.op(strings.METHODS["isascii"], text), None)
    lean = pattern.to_the_end if way == "fullmatch" else pattern.lean
    given = b.op(strings.regex(lean), result=_REGEX), ir.constant(pattern.groups), text, first
    primitive = strings.ANCHORED if way.endswith("match") else strings.EVERY_MATCH
    found = b.op(primitive, *given, result=t.Sequence(_SPANS, "tuple"))
    type_ = Native("Match", pattern, (("text", t.STR), ("spans", _SPANS)))
    return mapped(b, found, lambda spans: ir.Build(type_, (text, spans)))


def _first(b: Emitter, matches: Term) -> Term:
    return b.op(lists.HEAD, matches, result=t.Optional(t.parts(matches.type)[0]))


def _texts(b: Emitter, matches: Term) -> Term:
    def texts(match: Term) -> Term:
        numbers = range(1, _pattern(match).groups + 1) or [0]
        return ir.pack([_text(b, match, number, ir.constant("")) for number in numbers])

    return mapped(b, matches, texts)


def _search(name: str, result: Callable[[Emitter, Term], Term]) -> None:
    @method("Pattern", name)
    def search(
        b: Emitter, pattern: Term, string: Term, pos: Term | None = None, endpos: Term | None = None
    ) -> Term:
        return result(b, _matches(b, name, pattern, string, pos, endpos))

    function(f"re.{name}")(
        lambda b, pattern, string, flags=None: search(b, _compiled(b, pattern, flags), string)
    )


for _name in ("search", "match", "fullmatch"):
    _search(_name, _first)
_search("findall", _texts)
_search("finditer", lambda b, matches: as_kind(b, matches, "iterator"))


def _some_matches(b: Emitter, pattern: Term, text: Term, most: Term | None) -> Term:
    matches = _matches(b, "finditer", pattern, text, None, None)
    return b.atom(b.prelude("at_most", matches, integer(b, most)) if most else matches)


@method("Pattern", "split")
def _split(b: Emitter, pattern: Term, string: Term, maxsplit: Term | None = None) -> Term:
    return b.prelude("split_at_matches", string, _some_matches(b, pattern, string, maxsplit))


@function("re.split")
def _split_by(
    b: Emitter, pattern: Term, string: Term, maxsplit: Term | None = None, flags: Term | None = None
) -> Term:
    return _split(b, _compiled(b, pattern, flags), string, maxsplit)


def _template(pattern: Pattern, written: str) -> list[str | int]:
    """Its texts, and the numbers of its groups. CPython fills it in, with a mark for each group."""
    unused = (chr(code) for code in range(0xF0000, 0x110000) if chr(code) not in written)
    marks = "".join(next(unused) for _ in range(pattern.groups + 1))
    names = {number: f"?P<{name}>" for name, number in pattern.names}
    groups = "".join(f"({names.get(number, '')}.)" for number in range(1, len(marks)))
    found = re.match(f".(?={groups})", marks)
    assert found is not None
    try:
        pieces = re.split(f"([{marks}])", found.expand(written))
    except (re.error, IndexError) as error:
        raise mistyped(f"this replacement is not valid: {error}", "correct it") from None
    return [marks.index(one) if one in marks else one for one in pieces if one]


def _replacing(b: Emitter, pattern: Pattern, new: Term) -> Callable[[Term], Term]:
    if isinstance(new.type, t.Closure):
        return lambda match: b.convert(b.apply(new, match), t.STR)
    if not isinstance(written := ir.known(new), str):
        new = b.atom(string(b, new))
        b.require(logic.negation(b.op(strings.HAS_PART, new, ir.constant("\\"))), None)
        return lambda match: new
    pieces, empty = _template(pattern, written), ir.constant("")
    return lambda match: joined(
        b, *(one if isinstance(one, str) else _text(b, match, one, empty) for one in pieces)
    )


def _substitution(name: str) -> None:
    @method("Pattern", name)
    def replaced(
        b: Emitter, pattern: Term, repl: Term, string: Term, count: Term | None = None
    ) -> Term:
        new = _replacing(b, _pattern(pattern), repl)
        matches = _some_matches(b, pattern, string, count)
        text = b.prelude("spliced", string, matches, mapped(b, matches, new))
        return text if name == "sub" else ir.bundle([text, b.op(lists.LEN, matches)])

    function(f"re.{name}")(
        lambda b, pattern, repl, string, count=None, flags=None: replaced(
            b, _compiled(b, pattern, flags), repl, string, count
        )
    )


_substitution("sub")
_substitution("subn")


def _number(b: Emitter, match: Term, group: Term | None) -> int:
    pattern, written = _pattern(match), ir.known(group or _ZERO)
    if not isinstance(written, int | str):
        raise unsupported("a group that is computed", "write its number, or index .groups()")
    number = dict(pattern.names).get(written, -1) if isinstance(written, str) else int(written)
    return number if 0 <= number <= pattern.groups else b.fail(IndexError)


def _span(b: Emitter, match: Term, number: int) -> Term:
    missing = ir.bundle([ir.constant(-1)] * 2)
    return b.atom(b.op(lists.GET_OR, b.part(match, 1), ir.constant(number), missing))


def _text(b: Emitter, match: Term, number: int, default: Term) -> Term:
    span = _span(b, match, number)
    ends = [optional_integer(b, b.part(span, side)) for side in (0, 1)]
    text = b.op(lists.SLICE, b.part(match, 0), *ends)
    # From -1 to -1 is no text.
    if number in _pattern(match).certain or ir.known(default) == "":
        return text
    is_missing = b.op(numbers.ORDERS["<"], b.part(span, 0), _ZERO)
    return b.select(is_missing, lambda: default, lambda: text)


@method("Match", "group")
def _group(b: Emitter, match: Term, /, *groups: Term) -> Term:
    chosen = [_number(b, match, group) for group in groups] or [0]
    return ir.pack([_text(b, match, number, ir.constant(None)) for number in chosen])


@method("Match", "groups")
def _groups(b: Emitter, match: Term, default: Term | None = None) -> Term:
    every = range(1, _pattern(match).groups + 1)
    return ir.bundle([_text(b, match, number, or_none(default)) for number in every])


@method("Match", "groupdict")
def _by_name(b: Emitter, match: Term, default: Term | None = None) -> Term:
    named = _pattern(match).names
    return new_dict(b, **{name: _text(b, match, at, or_none(default)) for name, at in named})


@method("Match", "span")
def _span_of(b: Emitter, match: Term, group: Term | None = None, /) -> Term:
    return _span(b, match, _number(b, match, group))


method("Match", "__getitem__")(_group)
method("Match", "start")(lambda b, match, group=None, /: b.part(_span_of(b, match, group), 0))
method("Match", "end")(lambda b, match, group=None, /: b.part(_span_of(b, match, group), 1))
