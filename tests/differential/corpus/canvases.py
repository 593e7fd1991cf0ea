"""Screens that are drawn into lists, which the compiler holds as pictures while it can."""

from collections.abc import Iterator

from extract import Screen

SPRITE = [[1, -1, 2], [-1, 15, -1]]


def _blank(width: int, height: int) -> list[list[int]]:
    return [[0] * width for _ in range(height)]


def _blit(grid: list[list[int]], left: int, top: int, colour: int) -> None:
    for y, row in enumerate(SPRITE):
        for x, cell in enumerate(row):
            if cell >= 0:
                grid[top + y][left + x] = colour if cell == 15 else cell


def overlapping_sprites(x: int, y: int, colour: int) -> Screen:
    grid = [[9] * 5 for _ in range(4)]
    for shift in (0, 1, 0):
        _blit(grid, x % 7 - 4 + shift, y % 4 - 1, (colour + shift) % 17)
    return Screen.from_rows(grid)


def any_rows(rows: list[list[int]], y: int, colour: int) -> Screen:
    grid = [[cell % 17 for cell in row[:2]] for row in rows] + [[3, 4]]
    grid[y % 3 - 1][-1] = colour % 16
    return Screen.from_rows(grid)


def bad_colour_painted_over(colour: int) -> Screen:
    grid = _blank(3, 2)
    for c in (colour, -1, 16, colour % 16):
        grid[1][2] = c
    return Screen.from_rows(grid)


def slices_of_any_length(start: int, stop: int, count: int) -> Screen:
    grid = [[1, 2, 3, 4], [5, 6, 7, 8]]
    for y in range(2):
        grid[y][start % 11 - 5 : stop % 11 - 5] = [15] * (count % 3)
    return Screen.from_rows(grid)


def wider_than_a_stride(x: int, colour: int) -> Screen:
    grid = _blank(70, 3)
    for y in range(3):
        grid[y][x % 70] = colour % 16
        grid[y][62:66] = [y, 1, 2, 3]
    grid.append(grid[1][::-1])
    return Screen.from_rows(grid)


def built_by_appending(width: int, height: int) -> Screen:
    rows = []
    for y in range(height % 3):
        line = []
        for x in range(width % 3):
            line.append(x + y)
            line += [15, y]
        rows.append(line)
    return Screen.from_rows(rows)


def reads_what_it_wrote(first: int) -> Screen:
    grid = _blank(4, 2)
    grid[0][0] = first % 16
    for x in range(1, 4):
        grid[0][x] = (grid[0][x - 1] + 5) % 16
    return Screen.from_rows(grid)


def reads_an_earlier_copy(first: int) -> Screen:
    grid = _blank(3, 2)
    grid[0][1] = first % 16
    before = [row[:] for row in grid]
    for x in range(3):
        grid[1][x] = before[0][x]
    return Screen.from_rows(grid)


def goes_back_to_a_copy(first: int) -> Screen:
    grid = _blank(3, 2)
    grid[0][1] = first % 16
    before = [row[:] for row in grid]
    for x in range(3):
        if x == 1:
            grid = [row[:] for row in before]
        grid[1][x] = 7
    return Screen.from_rows(grid)


def one_row_twice(colour: int) -> Screen:
    grid = [[0] * 3] * 2
    grid[0][1] = colour % 16
    return Screen.from_rows(grid)


def leaves_early(stop: int) -> Screen:
    grid, drawn = _blank(3, 3), 0
    while drawn < 9:
        if drawn == stop % 12:
            return Screen.from_rows(grid)
        grid[drawn // 3][drawn % 3] = drawn
        drawn += 1
    return Screen.from_rows(grid[1:])


def _frames(count: int) -> Iterator[Screen]:
    grid = _blank(3, 1)
    for x in range(count % 5):
        grid[0][x] = x + 1
        yield Screen.from_rows(grid)


def animation(count: int) -> list[Screen]:
    return list(_frames(count))


def _tile_at(walls: set[tuple[int, int]], gems: dict[tuple[int, int], int], x: int, y: int) -> int:
    cell = (x, y)
    return 3 if cell in walls else gems[cell] if cell in gems else 5


def cells_sought_line_by_line(cells: frozenset[tuple[int, int]], left: int, far: bool) -> Screen:
    """Also on both sides of the 128 cells that a line's number holds."""
    left, top = left % 3 - 1 + 126 * far, 127 * (left % 2)
    walls = {(left + x % 3, top + y % 2) for x, y in cells} | {*cells, (left + 2, top)}
    gems = {(left, top + 1): 9, (left + 1, top): 10}
    return Screen.from_rows(
        [[_tile_at(walls, gems, x, y) for x in range(left, left + 3)] for y in (top, top + 1)]
    )


def cells_sought_column_by_column(body: tuple[tuple[int, int], ...], head: int) -> Screen:
    rows, body = [[0] * 3 for _ in range(2)], [(x % 4 - 1, y % 3) for x, y in body]
    for x in range(3):
        for y in range(2):
            if (head % 3, 1) == (x, y):
                rows[y][x] = 1
            elif (x - 1, 2 * y) in body:
                rows[y][x] = 2
            elif (y, y) not in body and (x, 0) in body:
                rows[y][x] = 3
    return Screen.from_rows(rows)
