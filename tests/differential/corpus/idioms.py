"""Idioms whose meaning hangs on the order of a set, on laziness or on ownership."""


def generator_kept_for_one_use(xs: list[int]) -> int:
    evens = (x for x in xs if x % 2 == 0)
    return sum(evens)


def zip_kept_for_one_use(xs: list[int]) -> list[int]:
    pairs = zip(xs, xs[1:])
    return [b - a for a, b in pairs]


def _total(items):
    return sum(items)


def generator_as_an_argument(xs: list[int]) -> int:
    return _total(x * x for x in xs)


def shared_keys(a: dict[int, int], b: dict[int, int]) -> list[int]:
    return sorted(a.keys() & b.keys())


def built_row_by_row(n: int) -> list[list[int]]:
    g = []
    for y in range(3):
        row = []
        for x in range(3):
            row.append(x * y + n)
        g.append(row)
    g[0][0] = 9
    return g


def double_buffer(n: int) -> list[list[int]]:
    cur = [[n] * 2 for _ in range(2)]
    for _ in range(2):
        nxt = [r[:] for r in cur]
        for y in range(2):
            nxt[y][0] = cur[y][1] + 1
        cur = nxt
    return cur


def merged_in_place(iv: list[tuple[int, int]]) -> list[list[int]]:
    out = []
    for a, b in sorted(iv):
        if out and a <= out[-1][1]:
            out[-1][1] = max(out[-1][1], b)
        else:
            out.append([a, b])
    return out


def run_lengths(s: str) -> list:
    out = []
    for c in s:
        if out and out[-1][0] == c:
            out[-1][1] += 1
        else:
            out.append([c, 1])
    return out


def largest_by_a_loop(s: set[int]) -> int:
    best = 0
    for x in s:
        best = max(best, x)
    return best


def collected_and_sorted(s: set[int]) -> list[int]:
    out = []
    for x in s:
        if x > 0:
            out.append(x)
    return sorted(out)


def infinity_as_a_start(xs: list[int]) -> int:
    best = float("inf")
    for x in xs:
        if x < best:
            best = x
    return -1 if best == float("inf") else best


def slots_that_begin_empty(xs: list[int]) -> list:
    slots = [None] * 3
    for x in xs:
        slots[x % 3] = x
    return slots


def in_reading_order(cells: frozenset[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(cells, key=lambda cell: (cell[1], -cell[0]))


def nearest(cells: frozenset[tuple[int, int]]) -> tuple[int, int] | None:
    return min(cells, key=lambda cell: (abs(cell[0]) + abs(cell[1]), cell), default=None)


def view_of_a_steady_dict(table: dict[int, int]) -> tuple[int, list[int]]:
    keys = table.keys()
    return len(keys), list(keys)
