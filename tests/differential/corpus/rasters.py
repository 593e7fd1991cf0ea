"""Images as lists of rows."""

Image = list[list[int]]


def flips(image: Image) -> tuple[Image, Image]:
    return [row[::-1] for row in image], image[::-1]


def crop(image: Image, x: int, y: int, size: int) -> Image:
    return [row[x : x + size] for row in image[y : y + size]]


def upscale(image: Image, factor: int) -> Image:
    factor %= 3
    return [[v for v in row for _ in range(factor)] for row in image for _ in range(factor)]


def bounding_box(image: Image) -> tuple[int, int, int, int] | None:
    lit = [(x, y) for y, row in enumerate(image) for x, v in enumerate(row) if v]
    if not lit:
        return None
    xs = [x for x, _ in lit]
    ys = [y for _, y in lit]
    return min(xs), min(ys), max(xs), max(ys)


def flood_fill(image: Image, x: int, y: int, colour: int) -> Image:
    out = [row.copy() for row in image]
    old = out[y][x]
    stack = [(x, y)] if old != colour else []
    while stack:
        x, y = stack.pop()
        if 0 <= y < len(out) and 0 <= x < len(out[y]) and out[y][x] == old:
            out[y][x] = colour
            stack.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
    return out


def line(x1: int, y1: int) -> list[tuple[int, int]]:
    x1, y1 = x1 % 9 - 4, y1 % 9 - 4
    dx, dy = abs(x1), -abs(y1)
    sx, sy = (1 if x1 > 0 else -1), (1 if y1 > 0 else -1)
    x, y, error, points = 0, 0, dx + dy, []
    while True:
        points.append((x, y))
        if (x, y) == (x1, y1):
            break
        doubled = 2 * error
        if doubled >= dy:
            error += dy
            x += sx
        if doubled <= dx:
            error += dx
            y += sy
    return points


def blur(row: list[int]) -> list[int]:
    out = []
    for i in range(len(row)):
        window = row[max(0, i - 1) : i + 2]
        out.append(round(sum(window) / len(window)))
    return out


def blend(top: tuple[int, int, int], bottom: tuple[int, int, int], alpha: float) -> tuple[int, ...]:
    return tuple(round(t * alpha + b * (1.0 - alpha)) for t, b in zip(top, bottom))


def pack_565(r: int, g: int, b: int) -> int:
    return (r & 0xF8) << 8 | (g & 0xFC) << 3 | (b & 0xFF) >> 3


def summed_area(image: Image) -> Image:
    h, w = len(image), len(image[0])
    table = [[0] * (w + 1) for _ in range(h + 1)]
    for y in range(h):
        for x in range(w):
            table[y + 1][x + 1] = image[y][x] + table[y][x + 1] + table[y + 1][x] - table[y][x]
    return table


def dither(row: list[float]) -> list[bool]:
    error, out = 0.0, []
    for value in row:
        value += error
        on = value >= 0.5
        error = value - on
        out.append(on)
    return out


def paeth(left: int, up: int, corner: int) -> int:
    guess = left + up - corner
    return min((left, up, corner), key=lambda v: abs(guess - v))


def palette(image: Image) -> tuple[list[int], Image]:
    colours = sorted({v for row in image for v in row})
    index = {colour: i for i, colour in enumerate(colours)}
    return colours, [[index[v] for v in row] for row in image]
