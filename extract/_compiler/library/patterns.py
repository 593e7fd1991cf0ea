"""A regular expression as a term of `Py.Regex`. CPython's own parser reads it."""

import re
import warnings
from dataclasses import dataclass, field
from functools import cache, reduce
from re import _parser
from typing import Any

from ..._types.names import string
from ..refusals import mistyped, unsupported

Ranges = list[tuple[int, int]]

_LAST = 0x10FFFF
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
# Each anchor, by what it asks of its neighbours.
_ANCHORS = {
    "AT_BEGINNING_STRING": r"(?<!(?s:.))",
    "AT_END_STRING": r"(?!(?s:.))",
    "AT_BEGINNING": r"\A",
    "AT_END": r"(?=\n?\Z)",
    "AT_BOUNDARY": r"(?<=\w)(?!\w)|(?<!\w)(?=\w)",
    "AT_NON_BOUNDARY": r"(?!\b)",
}
_LINE_ANCHORS = {"AT_BEGINNING": r"(?<![^\n])", "AT_END": r"(?![^\n])"}
# Before Python 3.14, `\B` does not match in an empty string.
_OLD_NON_BOUNDARY = r"(?!\b|\A\Z)"


@dataclass(frozen=True)
class Pattern:
    lean: str
    # The same, for a match that must reach the end.
    to_the_end: str
    groups: int
    names: tuple[tuple[str, int], ...]
    # The groups that take part in every match.
    certain: frozenset[int]
    # It asks for a case or a class of characters, which are known for ASCII alone.
    needs_ascii: bool


@cache
def pattern_of(text: str, flags: int, python: tuple[int, int]) -> Pattern:
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled, tree = re.compile(text, flags), _parser.parse(text, flags)
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        raise mistyped(f"this pattern is not valid: {error}", "correct it") from None
    writer = _Writer(python)
    lean = writer.sequence(tree, compiled.flags, is_certain=True)
    to_the_end = _node("seq", lean, writer.sequence(_parser.parse(r"\Z"), 0, is_certain=False))
    names, certain = tuple(compiled.groupindex.items()), frozenset(writer.certain)
    return Pattern(lean, to_the_end, compiled.groups, names, certain, writer.needs_ascii)


def _node(name: str, *parts: object) -> str:
    words = (str(part).lower() if isinstance(part, bool) else str(part) for part in parts)
    return f"(Py.Regex.{name} {' '.join(words)})"


def _chain(name: str, parts: list[str]) -> str:
    return reduce(lambda rest, part: _node(name, part, rest), reversed(parts))


def _among(ranges: Ranges, is_wanted: bool) -> str:
    return _node("among", string("".join(chr(end) for pair in ranges for end in pair)), is_wanted)


def _as_ranges(codes: list[int]) -> Ranges:
    starts = [code for code in codes if code - 1 not in codes]
    return list(zip(starts, (code for code in codes if code + 1 not in codes), strict=True))


@dataclass
class _Writer:
    python: tuple[int, int]
    certain: set[int] = field(default_factory=lambda: {0})
    needs_ascii: bool = False

    def sequence(self, items: Any, flags: int, *, is_certain: bool) -> str:
        parts, text = [], ""
        for kind, value in items:
            if kind.name == "LITERAL" and not flags & re.IGNORECASE:
                text += chr(value)
                continue
            parts += [_node("text", string(text))] * bool(text)
            parts.append(self._item(kind.name, value, flags, is_certain))
            text = ""
        return _chain("seq", parts + [_node("text", string(text))] * bool(text or not parts))

    def _item(self, kind: str, value: Any, flags: int, is_certain: bool) -> str:
        def inner(items: Any, always: bool, own: int = flags) -> str:
            return self.sequence(items, own, is_certain=is_certain and always)

        match kind, value:
            case "LITERAL" | "NOT_LITERAL", code:
                return self._set([(code, code)], kind == "LITERAL", flags)
            case "ANY", _:
                return _among([] if flags & re.DOTALL else [(10, 10)], False)
            case "IN", members:
                ranges = [one for k, v in members for one in self._member(k.name, v, flags)]
                return self._set(ranges, members[0][0].name != "NEGATE", flags)
            case "BRANCH", (_, options):
                return _chain("alt", [inner(option, False) for option in options])
            case "SUBPATTERN", (number, added, removed, body) if not added & (re.A | re.U):
                self.certain |= {number} if number and is_certain else set()
                inside = inner(body, True, (flags | added) & ~removed)
                return _node("group", number, inside) if number else inside
            case "MAX_REPEAT" | "MIN_REPEAT", (least, most, body):
                if body.getwidth()[0] == 0 and most > 1 and least != most:
                    what = "a pattern that repeats what can be empty"
                    raise unsupported(what, "let each repetition take a character")
                limit = "(-1)" if most == _parser.MAXREPEAT else most
                return _node("loop", least, limit, kind == "MAX_REPEAT", inner(body, least > 0))
            case "ASSERT" | "ASSERT_NOT", (direction, body):
                back, inside = body.getwidth()[0] * (direction < 0), inner(body, True)
                # What a failed assertion has captured may show, depending on the version.
                if kind == "ASSERT" or "(Py.Regex.group " not in inside:
                    return _node("look", back, kind == "ASSERT", inside)
            case "FAILURE", _:
                return _among([], True)
            case "AT", anchor:
                said = _ANCHORS | (_LINE_ANCHORS if flags & re.MULTILINE else {})
                said |= {"AT_NON_BOUNDARY": _OLD_NON_BOUNDARY} if self.python < (3, 14) else {}
                return inner(_parser.parse(said[anchor.name]), True, flags & ~re.IGNORECASE)
            case "GROUPREF", number if not flags & re.IGNORECASE:
                return _node("again", number)
        hint = "keep to sets, groups, alternatives, plain repetition, anchors and lookaround"
        raise unsupported("a part of this pattern", hint)

    def _member(self, kind: str, value: Any, flags: int) -> Ranges:
        if kind != "CATEGORY":
            return {"LITERAL": [(value, value)], "RANGE": [value], "NEGATE": []}[kind]
        self.needs_ascii |= not flags & re.ASCII
        is_negated = "NOT" in value.name
        test = re.compile(_CATEGORIES[value.name.rpartition("_")[2]], flags & re.ASCII)
        codes = [code for code in range(128) if bool(test.match(chr(code))) != is_negated]
        return _as_ranges(codes) + [(128, _LAST)] * is_negated

    def _set(self, ranges: Ranges, is_wanted: bool, flags: int) -> str:
        if flags & re.IGNORECASE:
            if any(high >= 128 and (low, high) != (128, _LAST) for low, high in ranges):
                raise unsupported("ignoring the case of text beyond ASCII", "list both cases")
            self.needs_ascii |= not flags & re.ASCII
            codes = {code for low, high in ranges if high < 128 for code in range(low, high + 1)}
            swapped = {ord(chr(code).swapcase()) for code in codes} - codes
            ranges = ranges + _as_ranges(sorted(swapped))
        return _among(ranges, is_wanted)
