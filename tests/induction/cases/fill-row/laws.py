def law(f, n: int, y: int) -> bool:
    if not 0 <= y < n <= 64:
        return True
    grid = f(n, y)
    return all(grid[y, x] == 7 for x in range(n))
