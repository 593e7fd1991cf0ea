def law(f, stock: dict[str, int]) -> bool:
    kept = f(stock)
    return all(n > 0 for n in kept.values()) and len(kept) <= len(stock)
