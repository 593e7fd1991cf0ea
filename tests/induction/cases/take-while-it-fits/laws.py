def fits(f, weights: list[int], limit: int) -> bool:
    return limit < 0 or sum(f(weights, limit)) <= limit


def is_prefix(f, weights: list[int], limit: int) -> bool:
    taken = f(weights, limit)
    return taken == weights[: len(taken)]
