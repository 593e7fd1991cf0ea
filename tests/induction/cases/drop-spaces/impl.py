def f(text: str) -> str:
    out = ""
    for c in text:
        if c != " ":
            out += c
    return out
