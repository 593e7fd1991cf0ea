# type: ignore
"""Methods of strings, and `re`."""

import operator

import intrinsic


def last_words(text, limit):
    return [word[::-1] for word in reversed(text[::-1].split(None, limit))]


def lines_with_ends(text, keeps_ends):
    lines = []
    start = 0
    for line in text.splitlines():
        stop = start + len(line)
        stop += 2 if text.startswith("\r\n", stop) else 1
        lines.append(text[start:stop] if keeps_ends else line)
        start = stop
    return lines


@intrinsic.function("str.maketrans")
def make_table(source, target=None, dropped="", /):
    if target is None:
        return {ord(key) if isinstance(key, str) else key: new for key, new in source.items()}
    pairs = {ord(old): ord(new) for old, new in zip(source, target, strict=True)}
    return pairs | {ord(old): None for old in dropped}


@intrinsic.method("str", "maketrans")
def make_table_beside(text, source, target=None, dropped="", /):
    return make_table(source, target, dropped)


@intrinsic.method("str", "translate")
def translate(text, table, /):
    found = (table.get(ord(old), old) for old in text)
    return "".join(new if isinstance(new, str) else chr(new) for new in found if new is not None)


@intrinsic.method("str", "istitle")
def is_title(text, /):
    return text.lower() != text.upper() and text == text.title()


@intrinsic.method("str", "expandtabs")
def expand_tabs(text, /, tabsize=8):
    size = operator.index(tabsize)
    expanded, column = "", 0
    for character in text:
        piece = character if character != "\t" else " " * (size - column % size if size > 0 else 0)
        expanded += piece
        column = 0 if character in "\r\n" else column + len(piece)
    return expanded


def at_most(matches, count):
    return matches[: max(count, 0)] if count else matches[:]


def split_at_matches(text, matches):
    pieces, done = [], 0
    for match in matches:
        pieces.append(text[done : match.start()])
        pieces.extend(match.groups())
        done = match.end()
    return [*pieces, text[done:]]


def spliced(text, matches, replacements):
    result, done = "", 0
    for match, new in zip(matches, replacements, strict=False):
        result += text[done : match.start()] + new
        done = match.end()
    return result + text[done:]
