def law(f, text: str) -> bool:
    out = f(text)
    return " " not in out and len(out) == len(text) - text.count(" ")
