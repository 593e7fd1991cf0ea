def law(f, fares: list[int], cap: int) -> bool:
    return cap < 0 or 0 <= f(fares, cap) <= cap
