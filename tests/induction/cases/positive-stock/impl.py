def f(stock: dict[str, int]) -> dict[str, int]:
    kept = {}
    for name, count in stock.items():
        if count <= 0:
            continue
        kept[name] = count
    return kept
