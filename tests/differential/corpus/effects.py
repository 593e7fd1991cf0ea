"""Local functions that change the variables of the function around them."""


def flood(grid: list[list[int]]) -> tuple[int, list[tuple[int, int]]]:
    seen = set()

    def visit(x, y):
        if (x, y) in seen or not (0 <= y < len(grid) and 0 <= x < len(grid[y])):
            return 0
        seen.add((x, y))
        return 1 + visit(x + 1, y) + visit(x, y + 1) + visit(x - 1, y)

    return visit(0, 0), sorted(seen)


def tokens(text: str) -> list[str]:
    found = []
    word = ""

    def flush():
        nonlocal word
        if word:
            found.append(word)
        word = ""

    for character in text:
        if character in " ,a":
            flush()
        else:
            word += character
    flush()
    return found


def union_find(links: list[tuple[int, int]]) -> list[int]:
    parent = list(range(5))

    def find(x):
        if parent[x] != x:
            parent[x] = find(parent[x])
        return parent[x]

    def union(a, b):
        parent[find(a % 5)] = find(b % 5)

    for a, b in links:
        union(a, b)
    return parent


def read_before_the_call(n: int) -> tuple[int, int]:
    total = n

    def bump(by):
        nonlocal total
        total += by
        return total

    return total + bump(bump(1)) - total, total


def painted_through_a_helper(points: list[tuple[int, int]]) -> list[list[int]]:
    canvas = [[0] * 3 for _ in range(3)]

    def plot(x, y):
        if 0 <= x < 3 and 0 <= y < 3:
            canvas[y][x] += 1

    for x, y in points:
        plot(x % 4, y % 4)
    canvas[0][0] = 7
    return canvas


def best_so_far(xs: list[int]) -> int | None:
    best = None

    def offer(x):
        nonlocal best
        if best is None or x > best:
            best = x
            return True
        return False

    for x in xs:
        if not offer(x) and best == 3:
            break
    return best


def subsets(xs: list[int]) -> list[list[int]]:
    found, chosen = [], []

    def extend(at):
        if at == min(len(xs), 3):
            found.append(chosen[:])
            return
        extend(at + 1)
        chosen.append(xs[at])
        extend(at + 1)
        chosen.pop()

    extend(0)
    return found


def inside_a_closure(n: int) -> list[int]:
    out = [0]

    def add(x):
        out.append(x)

    add(n)
    return out


def nonlocal_that_never_runs(n: int) -> int:
    def f():
        if False:
            nonlocal n
        n = 5

    f()
    return n


def nonlocal_counter(n: int) -> int:
    def bump():
        nonlocal n
        n = 1

    bump()
    return n
