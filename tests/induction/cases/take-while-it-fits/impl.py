def f(weights: list[int], limit: int) -> list[int]:
    load, taken = 0, []
    for w in weights:
        if load + w > limit:
            break
        load += w
        taken.append(w)
    return taken
