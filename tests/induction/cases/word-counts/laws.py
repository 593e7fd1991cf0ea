def law(f, words: list[str], w: str) -> bool:
    return f(words).get(w, 0) == words.count(w)
