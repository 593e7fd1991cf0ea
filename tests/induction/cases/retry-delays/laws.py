def law(f, first: int, most: int, tries: int) -> bool:
    return tries > 50 or all(delay <= most for delay in f(first, most, tries))
