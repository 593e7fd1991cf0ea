"""Loops that write to containers. In a model each has a fast copy, which holds them in other forms."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
# On both sides of each limit of the table: -4, the 72 of a pair, 2**14 slots and 2**16 values.
EDGES = (-5, -4, 0, 66, 67, 16378, 16379, 65529, 65530, 2**70)


class Place(NamedTuple):
    x: int
    y: int


class Tile(Enum):
    AIR = 0
    ROCK = 1
    SAND = 2


@dataclass(frozen=True)
class Label:
    side: Literal["left", "right"]


@dataclass
class Pit:
    tiles: list[list[Tile]]
    moved: list[Place]
    count: int = 0


@dataclass
class Tape:
    cells: list[int]


def built_by_append(xs: list[int]) -> list[int]:
    kept = [7]
    for x in xs:
        if x % 3:
            kept.append(x)
        elif x > len(kept):
            kept += [x, -x]
    return kept


def used_at_both_ends(first: list[int], orders: list[int]) -> tuple[list[int], int]:
    line, total = deque(first), 0
    for order in orders:
        match order % 6:
            case 0:
                total += line.popleft()
            case 1:
                total -= line.pop()
            case 2:
                line.appendleft(total)
            case 3:
                total += line[0] * line[-1] if line else 1
            case _:
                line.append(order)
    return list(line), total


def brackets_match(text: str) -> bool:
    waiting = []
    for letter in text + "(a)":
        if letter in "([":
            waiting.append(letter)
        elif letter in ")]" and (not waiting or waiting.pop() + letter not in ("()", "[]")):
            return False
    return not waiting


def list_as_a_set(xs: list[int]) -> list[int]:
    once = [0]
    for x in [*xs, *EDGES, *xs, *EDGES]:
        if x not in once:
            once.append(x)
    return once


def written_by_position(first: list[int], places: list[int]) -> list[int]:
    cells = [*first, 1, 2]
    for place in places:
        cells[place % 7 - 3] += cells[place % 2] + place
    return cells


def every_size_of_value(shift: int) -> list[int]:
    cells = [0] * 12
    for n, edge in enumerate(EDGES * 2):
        cells[(n + shift) % 11] = edge + (cells[n % 12] == 0)
    return cells


def grown_and_indexed(count: int) -> list[int]:
    sums = [1, 1]
    for n in range(2, count % 20):
        sums.append(sums[n - 1] + sums[n // 2])
        sums[-2] -= len(sums) % 2
    return sums


def reached(seed: int) -> set[tuple[int, int]]:
    seen, queue = {(0, 0)}, deque([(0, 0)])
    while queue:
        x, y = queue.popleft()
        for dx, dy in STEPS:
            cell = (x + dx, y + dy)
            if cell not in seen and -6 < cell[0] < 1 and 0 <= cell[1] < 5 and cell[0] != seed:
                seen.add(cell)
                queue.append(cell)
    return seen


def gained_and_lost(first: set[int], xs: list[int]) -> tuple[set[int], list[int]]:
    members, sizes = set(first), []
    for x in [*xs, *EDGES, *range(12), *EDGES[::2], *xs]:
        if x in members:
            members.remove(x)
        else:
            members |= {x}
        sizes.append(len(members) if members else -1)
    return members, sizes


def _visit(seen: set[Place], stack: list[Place], place: Place) -> bool:
    if place in seen or not (0 <= place.x < 3 and 0 <= place.y < 2):
        return False
    seen.add(place)
    stack.append(place)
    return True


def regions(wall: int) -> list[int]:
    seen, sizes = {Place(wall % 4, 0), Place(wall % 4, 1)}, []
    for x in range(wall % 2 + 3):
        stack = []
        if _visit(seen, stack, Place(x, 0)):
            size = 0
            while stack:
                at, size = stack.pop(), size + 1
                for dx, dy in STEPS:
                    _visit(seen, stack, Place(at.x + dx, at.y + dy))
            sizes.append(size)
    return sizes


def histogram(first: dict[int, int], xs: list[int]) -> dict[int, int]:
    counts = dict(first)
    for x in [*xs, *EDGES, *xs]:
        counts[x] = counts.get(x, 0) + x + len(counts)
    return counts


def grouped(xs: list[int]) -> tuple[list[tuple[int, list[int]]], list[tuple[bool, int]]]:
    groups, signs = defaultdict(list), Counter()
    for x in xs * 3:
        groups[x % 4].append(x)
        signs[x < 0] += 1
    return list(groups.items()), list(signs.items())


def path_back(goal: int) -> list[tuple[int, int]] | None:
    parents, queue = {(65, 0): None}, [(65, 0)]
    while queue:
        at = queue.pop(0)
        if at == (65 + goal % 5, 2):
            path = []
            while at is not None:
                path.append(at)
                at = parents[at]
            return path
        for cell in ((at[0] + 1, at[1]), (at[0], at[1] + 1)):
            if cell not in parents and cell[0] < 69 and cell[1] < 3:
                parents[cell] = at
                queue.append(cell)
    return None


def ragged_grid(grid: list[list[int]], places: list[int]) -> list[list[int]]:
    grid = [[1, 2], *(row[:] for row in grid)]
    for place in places * 6:
        y = -(place % 2)
        grid[y][place % 3 - 1] += len(grid[y]) + len(grid) + grid[0][0] + place
    return grid


def _is_free(pit: Pit, x: int, y: int) -> bool:
    return y < len(pit.tiles) and pit.tiles[y][x] == Tile.AIR


def sand_falls(seed: int) -> Pit:
    pit = Pit([[list(Tile)[(seed + x * y + y) % 3] for x in range(3)] for y in range(3)], [])
    for turn in range(18):
        x, y = turn % 3, turn // 3 % 3
        if pit.tiles[y][x] == Tile.SAND and _is_free(pit, x, y + 1):
            pit.tiles[y][x], pit.tiles[y + 1][x] = Tile.AIR, Tile.SAND
            pit.moved.append(Place(x, y))
            pit.count += 1
    return pit


def only_field(tape: Tape, places: list[int]) -> int:
    for place in places:
        if place == 0:
            return sum(tape.cells)
        if any(tape.cells[n] == place for n in range(place % 2)):
            continue
        tape.cells[place % 3] = place
    return -1


def replaced_meanwhile(xs: list[int]) -> list[int]:
    run = []
    for x in xs:
        if x < 0:
            run = [x]
            continue
        run.append(x)
        if len(run) > 3:
            break
    return run


def caught_meanwhile(xs: list[int]) -> list[int]:
    stack = []
    for x in xs:
        try:
            stack.append(stack[-1] // x)
        except (IndexError, ZeroDivisionError):
            stack.append(x)
    return stack


def words_and_letters(text: str) -> tuple[dict[str, int], set[str], list[str]]:
    counts, met, letters = {}, set(), ["", "."]
    for word in [*text.split(), *"the a cat I sat on a mat".split() * 4]:
        counts[word] = counts.get(word, 0) + (letters[len(word) % 2] in met)
        met.add(word)
        letters[len(counts) % 2] = word[1:]
    return counts, met, letters


def orders_reached(count: int) -> set[tuple[int, ...]]:
    seen, waiting = set(), [tuple(range(count % 2 + 3))]
    while waiting:
        if (order := waiting.pop()) not in seen:
            seen.add(order)
            seen.add(order[:1])
            waiting += [(*order[1:], order[0]), (order[1], order[0], *order[2:])]
    return seen


def keys_of_own_types(xs: list[int]) -> set[tuple[Tile, Label, bool]]:
    met = set()
    for x in [*xs, *range(26)]:
        met.add((list(Tile)[x % 3], Label("left" if x % 2 else "right"), len(met) > 3))
    return met
