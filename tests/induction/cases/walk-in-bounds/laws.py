def law(f, moves: str, width: int) -> bool:
    return width < 1 or 0 <= f(moves, width) < width
