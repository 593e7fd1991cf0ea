def f(prices: list[int]) -> int:
    best, cheapest = 0, prices[0]
    for p in prices:
        cheapest = min(cheapest, p)
        best = max(best, p - cheapest)
    return best
