import re


def f(text: str) -> int:
    found = re.match(r"[a-z]+ ?", text)
    return found.end() if found else 0
