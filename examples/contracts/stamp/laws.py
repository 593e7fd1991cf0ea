"""What any stamp must respect. The faulty versions do too: only the fixtures expose them."""


def _is_rectangle(rows):
    return len({len(row) for row in rows}) == 1


def rejection_changes_nothing(
    solve, grid: list[str], prefab: list[str], ox: int, oy: int, rot: int
) -> bool:
    """A rejected stamp leaves the grid as it was."""
    if not _is_rectangle(prefab):
        return True
    after, placed = solve(grid, prefab, ox, oy, rot)
    return placed or after == grid


def x_is_never_overwritten(
    solve, grid: list[str], prefab: list[str], ox: int, oy: int, rot: int
) -> bool:
    """Each X of the grid is still there afterwards."""
    if not _is_rectangle(prefab):
        return True
    after, _ = solve(grid, prefab, ox, oy, rot)
    return all(
        after[y][x] == "X"
        for y, row in enumerate(grid)
        for x, tile in enumerate(row)
        if tile == "X"
    )
