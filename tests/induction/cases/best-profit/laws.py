def law(f, prices: list[int]) -> bool:
    return not prices or 0 <= f(prices) <= max(prices) - min(prices)
