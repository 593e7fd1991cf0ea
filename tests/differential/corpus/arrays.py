"""NumPy: making arrays, keys, views, and what Python's own operations do with them."""

import copy
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from extract import Screen, Sprite, to_numpy

Grid = np.ndarray[tuple[int, int], np.dtype[np.int64]]
Bytes = np.ndarray[tuple[int, int], np.dtype[np.int8]]
Line = np.ndarray[tuple[int], np.dtype[np.uint8]]
Cube = np.ndarray[tuple[int, int, int], np.dtype[np.int16]]

np.seterr(all="ignore")

YY, XX = np.indices((3, 4))
HALVES = {0: YY < 1, 1: XX + YY >= 3}
CORNERS = {0: np.s_[0:2, 1:], 1: np.s_[-1:, ::2]}
PALETTE = np.array([5, 300, -7, 0])


@dataclass(frozen=True)
class Board:
    cells: np.ndarray
    at: tuple[int, int]
    score: int
    is_done: bool


def constants(n: int, colour: int):
    canvas = np.zeros((3, 4), dtype=int)
    canvas[HALVES[n % 2]] = colour
    canvas[CORNERS[n // 2 % 2]] += 1
    return canvas


def filled(h: int, w: int, value: int):
    shape = (min(h, 3), min(w, 70) if w < 5 else 66)
    return (
        np.full(shape, value % 100, dtype=np.int8),
        np.ones(shape[1], bool),
        np.eye(3, k=1, dtype=int),
    )


def from_lists(rows: list[list[int]]):
    return np.array([[1], *rows][-2:], dtype=np.int8)


def to_lists(a: Bytes):
    return a.tolist(), (a > 0).tolist(), a.shape, a.size, a.ndim, len(a)


def written_before_it_is_read(a: Line):
    out = np.empty(len(a), dtype=a.dtype)
    for i, value in enumerate(a):
        out[i] = value // 2
    return out.reshape(-1, 1)


def cell(a: np.ndarray, y: int, x: int):
    a[y, x] += 1
    return a[y, x] + 100, a[0][0]


def cell_or_default(a: Grid, y: int, x: int):
    try:
        return int(a[y % 9 - 4, x % 9 - 4])
    except IndexError:
        return -1


def store_overflows(a: Bytes, value: int):
    a[:1] = value


def slices(a: Cube, i: int, step: int):
    return a[i:, ::step], a[..., i % 2], a[None, 0, :, 1:], a[:, i % 2]


def index_arrays(a: Cube):
    return a[[0, 1], :, [1, 0]], a[:, [0, 0], 1], a[a[:, :, 0] > 0], PALETTE[a % 4]


def mask_store(a: np.ndarray, b: Bytes):
    a[a > 1] = 0
    b[b != 0] = (b + 1)[b != 0]
    b[np.where(b == 2)] = np.arange(np.count_nonzero(b == 2))


def _doubled(a):
    a *= 2
    return a


def masked_cells_change_on_the_way(a: Grid):
    a[a > 1] += 1
    a[a > 0] = _doubled(a[a > 0])


def _blit(grid, sprite, x, y):
    h, w = sprite.shape
    region = grid[y : y + h, x : x + w]
    region[sprite > 0] = np.where(sprite == 2, 9, sprite)[sprite > 0]


def helper_writes_through_a_view(sprite: Bytes, x: int):
    grid = np.zeros((6, 8), dtype=int)
    _blit(grid, sprite, x % 4, 1)
    return grid


def views_see_each_other(a: Grid):
    row, turned, corner = a[0], np.rot90(a), a[:2, :2]
    row[::-1][0] = 7
    turned[-1] += 1
    corner.T[0, -1] = 500
    a *= 2
    return row.copy(), turned.copy(), corner.sum()


def a_cell_is_no_view(a: np.ndarray):
    line = a.flatten()
    first = line[0]
    line[0] = 1
    return first


def overlapping_write(a: Grid):
    a[1:] = a[:-1]
    a[:, :-1] += a[:, 1:]
    a[[0, 1]] = a[[1, 0]]


def rows_change_in_a_loop(a: Grid):
    for row in a:
        row[0] = row.sum()
        a[-1] += 1


def loop_sees_later_cells(a: Line):
    total = 0
    for value in a:
        a[-1] = 9
        total += int(value)
    return total


def two_names_for_one_array(a: Grid, n: int):
    pair = [a.copy()] * 2
    pair[n % 2][:1] = 4
    return pair[0].copy(), np.asarray(pair[1]).sum()


def copies(a: Grid):
    first, second = copy.copy(a), copy.deepcopy([a])
    first.fill(1)
    second[0] -= 1
    return first, second


def scalars_wrap(a: np.int8, b: np.uint8, n: int):
    return a + a, b - 3, a * b, -a, abs(a), a // b, b << 3, divmod(a, 7), a + n


def scalars_and_floats(a: np.int64, n: int):
    middle = (a % 50 + 1) / 2
    return int(middle), round(middle * 3), middle > n % 9, f"{a} {a:3d}"


def scalars_as_keys(a: Grid):
    seen, counts = set(), {}
    for y, x in np.argwhere(a):
        seen.add((y, x + 1))
        counts[a[y, x]] = counts.get(a[y, x], 0) + 1
    return (0, 1) in seen, counts.get(1), sorted(seen), Counter(a.flatten()).most_common(1)


def cells_of_any_dtype(a: np.ndarray):
    cells = [cell for row in a + 0 for cell in row]
    return sorted(set(cells) - {0}), max(cells, default=0), ["a", "b"][cells[0] % 2], 1 in cells


def booleans(a: Grid):
    hit = a[0, 0] == 1 or a[0, 1] > 1
    return hit, ~(a > 0).any(), sum(cell > 0 for cell in a[0]), 0 <= a[0, 0] < 2, 2 in a


def truth_of_many(a: Grid):
    return 1 if a else 0


def _moved(board):
    y, x = np.argwhere(board.cells == board.cells.max())[0]
    return replace(board, at=(y, x), score=(board.cells > 0).sum(), is_done=board.cells.all())


def scalars_in_fields(a: Grid):
    board = _moved(Board(a, (0, 0), 0, False))
    return board.score * 1000, board.at[0] - 5, board.is_done, board.score // (board.at[1] | 1)


def reductions(a: np.ndarray):
    return a.sum(), a.any(axis=0), a.min(axis=1), a.argmax(), a.cumsum(), a.max(0, keepdims=True)


def counting(a: Bytes):
    values, counts = np.unique(a, return_counts=True)
    order = np.argsort(a, axis=None, kind="stable")
    return values, counts, order, np.bincount(a.flatten() % 5), np.isin(a, [1, 2]), a.mean() > 1


def arranged(a: Bytes, k: int):
    big = np.repeat(np.repeat(np.rot90(a, k % 7), 2, axis=0), 3, axis=1)
    return big, np.pad(a, 1), np.roll(a, k % 7, 1), np.kron(a, a), np.vstack([a, a[::-1] > 0])


def places(a: Bytes):
    peak = np.unravel_index(a.argmax(), a.shape)
    return a[peak], [at for at, value in np.ndenumerate(a) if value], list(np.ndindex(a.shape))


def kinds(a: np.ndarray):
    return isinstance(a, np.ndarray), a.dtype == np.int8, a.astype(np.uint8), np.zeros_like(a)


def pictures(screen: Screen, sprite: Sprite):
    grid = to_numpy(screen.scale(1))
    return Screen.from_rows(grid[::-1]), Sprite.from_rows(to_numpy(sprite).T), grid


def slices_of_lists(items: list[int], span: slice):
    items[:1] += [4]
    return items[span], span.start


class _Piece:
    """As a game's sprite: it keeps an array, and hands out turned copies."""

    def __init__(self, pixels, x):
        if isinstance(pixels, np.ndarray):
            base = pixels if pixels.dtype == np.int8 else pixels.astype(np.int8, copy=False)
        else:
            base = np.array(pixels, dtype=np.int8)
        self.pixels, self.x = base.copy(), x

    def shown(self, turns):
        result = self.pixels.copy()
        if turns:
            result = np.fliplr(np.rot90(result, k=turns))
        return result

    def recolour(self, old, new):
        self.pixels = np.where(self.pixels == old, new, self.pixels)


def objects_keep_arrays(a: Grid, turns: int):
    pieces = [_Piece(a, 1), _Piece([[1, -1], [2, 2]], a.argmax() % 3)]
    chosen = pieces[turns % 2]
    chosen.recolour(2, 9)
    chosen.pixels[:1] = 4
    frame = np.full((6, 8), 5, dtype=np.int8)
    for piece in pieces:
        cells = piece.shown(turns % 4)
        mask = cells >= 0
        frame[: cells.shape[0], piece.x : piece.x + cells.shape[1]][mask] = cells[mask]
    return frame


def commonest_in_blocks(a: Bytes):
    doubled = np.tile(a, (2, 2))
    h, w = doubled.shape
    blocks = doubled.reshape(h // 2, 2, -1, 2).swapaxes(1, 2).reshape(-1, 4)
    out = np.empty(len(blocks), dtype=a.dtype)
    for i, block in enumerate(blocks):
        opaque = block[block >= 0]
        if len(opaque) == 0:
            out[i] = -1
        else:
            counts = np.bincount(opaque.astype(np.int16))
            out[i] = np.where(counts == np.max(counts))[0][-1]
    return out.reshape(h // 2, w // 2)


@dataclass
class Canvas:
    cells: np.ndarray
    spots: list[tuple[int, int]]
    count: int


def fields_change(canvas: Canvas):
    before = copy.deepcopy(canvas)
    canvas.cells[canvas.cells == 1] = 0
    canvas.count += np.count_nonzero(before.cells != canvas.cells)
    canvas.spots = [(y, x) for y, x in np.argwhere(canvas.cells)]
    return before.cells.any(), [y - x for y, x in canvas.spots]


def squared_flags(n: int):
    flags = np.array([n > 0, False])
    return flags ** (n % 3), np.array([n % 99], np.int8) ** np.int64(n % 3)


def mask_from_own_view(n: int):
    a = np.array([1, n % 2 + 1, 1, n % 3 + 1])
    a[a > 0] = a[::-1]
    return a


def column_from_own_row(n: int):
    g = np.array([[1, 2, 3], [4, 5, 5 + n % 2], [7, 8, 9]])
    g[:, 2] = g[1, :]
    return g


def stride_from_own_line(n: int):
    a = np.arange(8) * (n % 2)
    source = a[1:5]
    a[::2] = source
    return a


def own_view_as_mask(n: int):
    a = np.array([n % 2 == 1, False, False, False])
    a[1:][a[:3]] = True
    return a


def shifts_and_reversals(n: int):
    g = np.arange(12).reshape(3, 4).copy() + n % 5
    g[0, 1:] = g[0, :-1]
    g[1:, 2] = g[:-1, 2]
    g[1] = g[1][::-1]
    g[2][:-1] = g[2][1:]
    g[0] = g[2]
    g[:, 1] = g[:, 3]
    g[2, :3] = g[:, 0].copy()
    g[g > 9] = g[g > 9] + 1
    return g


def a_cell_or_something_else(a: np.ndarray, n: int):
    return max(a.sum(), n > 0), a.sum() if n % 2 else "none"
