"""Source and prose as HTML. A user's text is escaped here or by the template."""

import re
from functools import cache
from itertools import groupby

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from .._text import printable

# The first that fits counts. Few classes keep the page small.
_CLASSES = (
    (String.Doc, "c"),
    (Comment, "c"),
    (String, "s"),
    (Number, "n"),
    (Keyword.Type, "t"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (Name.Function, "t"),
    (Name.Class, "t"),
    (Name.Decorator, "t"),
)
_BULLET = re.compile(r"^\s*[-*] ", re.MULTILINE)


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, ensurenl=False)


@cache
def _class_of(token: _TokenType) -> str | None:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), None)


def highlighted(source: str, language: str) -> Markup:
    """Characters that could hide or reorder code are spelled out."""
    tokens = _lexer(language).get_tokens(printable(source.expandtabs(4)).strip("\n"))
    parts = []
    for name, run in groupby(tokens, key=lambda token: _class_of(token[0])):
        text = escape("".join(text for _, text in run))
        parts.append(Markup('<span class="{}">{}</span>').format(name, text) if name else text)
    return Markup().join(parts)


def breakable(name: str) -> Markup:
    """A name that may break after a dot or an underscore, and so need not in mid-word."""
    return Markup("<wbr>").join(re.split(r"(?<=[._/])(?=[a-zA-Z])", printable(name)))


def inline(text: str) -> Markup:
    """Text in which a pair of backticks marks code."""
    pieces = re.split(r"`([^`]+)`", printable(text.expandtabs(4)))
    return Markup().join(
        Markup("<code>{}</code>").format(breakable(piece)) if n % 2 else piece
        for n, piece in enumerate(pieces)
    )


def prose(docstring: str) -> Markup:
    """Paragraphs, lists and indented blocks."""
    return Markup("\n").join(map(_block, filter(str.strip, re.split(r"\n\s*\n", docstring))))


def _block(text: str) -> Markup:
    if all(line.startswith("  ") for line in text.split("\n")) and not _BULLET.match(text):
        return Markup("<pre>{}</pre>").format(printable(text))
    lead, *items = _BULLET.split(text)
    html = Markup("<p>{}</p>").format(inline(lead)) if lead.strip() else Markup()
    listed = Markup().join(Markup("<li>{}</li>").format(inline(item)) for item in items)
    return html + Markup("<ul>{}</ul>").format(listed) if items else html
