def law(f, text: str) -> bool:
    return sum(n for _, n in f(text)) == len(text)
