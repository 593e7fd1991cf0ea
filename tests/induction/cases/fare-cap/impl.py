def f(fares: list[int], cap: int) -> int:
    paid = 0
    for fare in fares:
        if fare > 0:
            paid += min(fare, cap - paid)
    return paid
