import re

ENTRY = re.compile(r"(?P<name>[ab]+)(?:-(?P<size>[01]))?", re.ASCII | re.I)


def found(text: str):
    match = re.search("a+?(.)|b", text)
    return match and (match.group(), match[1], match.span(), match.start(1), match.groups("-"))


def anchored(text: str):
    return bool(re.match(r"[^a]*$", text)), re.fullmatch(r"(?s).|..", text) is None


def by_class(text: str):
    return re.findall(r"\b\w+", text), re.findall(r"(\d)|(\s)", text)


def compiled(text: str, start: int):
    return [(m.groupdict(), m.group("size", 0)) for m in ENTRY.finditer(text, start % 4 - 1, 5)]


def replaced(text: str, count: int):
    return ENTRY.sub(r"<\g<size>\1\n>", text), re.subn("a*", "-", text, count=count % 4 - 1)


def replaced_by_what_is_computed(text: str):
    return re.sub("[a ]", lambda m: m[0] * m.end(), text), re.sub(
        re.escape("."), str(len(text)), text
    )


def cut(text: str):
    return re.split("[ ,]+", text), re.split("(a)|0", text, maxsplit=2)


def missing_match_raises(text: str):
    return re.search(r"(.)\1", text).group(0)
