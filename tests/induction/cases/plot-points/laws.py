def law(f, points: list[tuple[int, int]]) -> bool:
    return f(points) <= len(points)
