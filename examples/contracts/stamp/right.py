"""Only a space is transparent."""


def solve(grid, prefab, ox, oy, rot):
    for _ in range(rot % 4):
        prefab = ["".join(column) for column in zip(*reversed(prefab), strict=True)]
    cells = [list(row) for row in grid]
    for y, row in enumerate(prefab, oy):
        for x, tile in enumerate(row, ox):
            if tile == " ":
                continue
            if not (0 <= y < len(grid) and 0 <= x < len(grid[y])) or grid[y][x] == "X":
                return [grid, False]
            cells[y][x] = tile
    return [["".join(row) for row in cells], True]
