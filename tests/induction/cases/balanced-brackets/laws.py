def law(f, text: str) -> bool:
    return not f(text) or text.count("(") == text.count(")")
