"""Grid games, as their players model them."""

from collections import deque
from dataclasses import dataclass, replace

from extract import LOST, WON, Key, Outcome

Cell = tuple[int, int]
STEPS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@dataclass(frozen=True)
class Warehouse:
    player: Cell
    boxes: frozenset[Cell]
    moves: int


def _turned(rows):
    return [list(row) for row in zip(*rows[::-1])]


def _neighbours(cell):
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def sokoban(walls: frozenset[Cell], w: Warehouse, key: Key) -> Warehouse | Outcome:
    if key not in STEPS:
        return w
    dx, dy = STEPS[key]
    ahead = (w.player[0] + dx, w.player[1] + dy)
    beyond = (ahead[0] + dx, ahead[1] + dy)
    boxes = w.boxes
    if ahead in walls:
        return replace(w, moves=w.moves - 1)
    if ahead in boxes:
        if beyond in walls or beyond in boxes:
            return w
        boxes = boxes - {ahead} | {beyond}
    if boxes and all(x == 0 for x, _ in boxes):
        return WON
    return LOST if w.moves == 0 else Warehouse(ahead, boxes, w.moves - 1)


def stamp(grid: list[str], prefab: list[str], ox: int, oy: int, rot: int) -> tuple[list[str], bool]:
    piece = [list(row) for row in prefab]
    for _ in range(rot % 4):
        piece = _turned(piece)
    out = [list(row) for row in grid]
    for y, row in enumerate(piece):
        for x, tile in enumerate(row):
            if tile == " ":
                continue
            gx, gy = ox + x, oy + y
            if not (0 <= gy < len(out) and 0 <= gx < len(out[gy])) or out[gy][gx] == "X":
                return grid, False
            out[gy][gx] = tile
    return ["".join(row) for row in out], True


def slide_2048(row: list[int]) -> tuple[list[int], int]:
    tiles = [t for t in row if t]
    out, score, i = [], 0, 0
    while i < len(tiles):
        if i + 1 < len(tiles) and tiles[i] == tiles[i + 1]:
            out.append(tiles[i] * 2)
            score += out[-1]
            i += 2
        else:
            out.append(tiles[i])
            i += 1
    return out + [0] * (len(row) - len(out)), score


def life(cells: set[Cell]) -> set[Cell]:
    alive = {(x % 3, y % 3) for x, y in cells}
    return {
        (x, y)
        for x in range(3)
        for y in range(2)
        if sum((x + dx, y + dy) in alive for dx, dy in AROUND)
        in ((2, 3) if (x, y) in alive else (3,))
    }


def mines_around(field: list[list[bool]], x: int, y: int) -> int:
    count = 0
    for dx, dy in AROUND:
        nx, ny = x + dx, y + dy
        if 0 <= ny < len(field) and 0 <= nx < len(field[ny]) and field[ny][nx]:
            count += 1
    return count


def noughts_and_crosses(moves: list[int]) -> str | None:
    board = [" "] * 9
    for turn, move in enumerate([0, 4, 1] + moves):
        if board[move % 9] == " ":
            board[move % 9] = "XO"[turn % 2]
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return board[a]
    return None


def snake(body: tuple[Cell, ...], key: Key, food: Cell) -> tuple[Cell, ...] | None:
    dx, dy = STEPS.get(key, (0, 0))
    head = ((body[0][0] + dx) % 5, (body[0][1] + dy) % 5)
    rest = body if head == food else body[:-1]
    return None if head in rest else (head, *rest)


def clear_lines(well: list[list[bool]]) -> tuple[list[list[bool]], int]:
    kept = [row for row in well if not all(row)]
    cleared = len(well) - len(kept)
    return [[False] * len(well[0]) for _ in range(cleared)] + kept, cleared


def drop_disc(board: list[list[int]], column: int, player: int) -> list[list[int]]:
    out = [list(row) for row in board]
    for y in reversed(range(len(out))):
        if out[y][column] == 0:
            out[y][column] = player
            return out
    raise ValueError("the column is full")


def lights_out(lit: frozenset[Cell], x: int, y: int) -> frozenset[Cell]:
    cross = {(x, y), *_neighbours((x, y))}
    return lit ^ {(a, b) for a, b in cross if 0 <= a < 3 and 0 <= b < 3}


def shortest_path(walls: frozenset[Cell], x: int, y: int) -> int | None:
    goal = (x % 3, y % 3)
    distance = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        here = queue.popleft()
        if here == goal:
            return distance[here]
        for there in _neighbours(here):
            if there in walls or there in distance or not all(0 <= v < 3 for v in there):
                continue
            distance[there] = distance[here] + 1
            queue.append(there)
    return None


def slide_on_ice(rocks: frozenset[Cell], start: Cell, key: Key) -> Cell:
    x, y = start
    dx, dy = STEPS[key]
    while abs(x + dx) < 4 and abs(y + dy) < 4 and (x + dx, y + dy) not in rocks:
        x += dx
        y += dy
    return x, y


def find_tiles(rows: list[str]) -> dict[str, list[Cell]]:
    found: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if tile not in ". ":
                found[tile] = found.get(tile, []) + [(x, y)]
    return found


def gravity(grid: list[list[int]]) -> list[list[int]]:
    columns = [sorted(column, key=lambda v: v != 0) for column in zip(*grid)]
    return [list(row) for row in zip(*columns)]


def mastermind(secret: list[int], guess: list[int]) -> tuple[int, int]:
    exact = sum(s == g for s, g in zip(secret, guess))
    shared = sum(min(secret.count(c), guess.count(c)) for c in set(guess))
    return exact, shared - exact


def queens_are_safe(columns: list[int]) -> bool:
    return not any(
        a == b or abs(a - b) == j - i
        for i, a in enumerate(columns)
        for j, b in enumerate(columns)
        if i < j
    )
