def law(f, text: str) -> bool:
    return 0 <= f(text) <= len(text)
