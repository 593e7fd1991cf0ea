def law(f, moves: list[int]) -> bool:
    return f(moves) >= max(0, sum(moves))
