"""Screens and sprites."""

from extract import Screen, Sprite

ARROW = Sprite.parse(".2. 222 .3.")


def blank(w: int, h: int, colour: int) -> Screen:
    return Screen.blank(w % 6 - 1, h % 4, colour)


def filled(screen: Screen, x: int, y: int, size: int) -> Screen:
    return screen.fill(x % 7 - 2, y % 7 - 2, size % 6 - 1, 2, 9)


def stamped(screen: Screen, sprite: Sprite, x: int, y: int) -> Screen:
    return screen.stamp(sprite, x % 7 - 3, y % 7 - 3)


def pixel(sprite: Sprite, x: int, y: int) -> int:
    return sprite.at(x, y)


def cropped(screen: Screen, x: int, w: int) -> Sprite:
    return screen.crop(x, 0, w, screen.height).sprite()


def turned(sprite: Sprite, turns: int) -> tuple[Sprite, Sprite]:
    return sprite.rotate(turns), sprite.mirror()


def scaled(sprite: Sprite, factor: int) -> Sprite:
    return sprite.scale(factor % 4)


def recoloured(sprite: Sprite, colour: int) -> list[Sprite]:
    return [sprite.recolour(colour, 1), sprite.tint(colour), sprite.without(0), sprite.only(colour)]


def masked(sprite: Sprite, x: int) -> Sprite:
    return sprite.masked(ARROW, x % 5 - 2, -1)


def through_rows(rows: list[list[int]]) -> tuple[list[list[int]], int]:
    sprite = Sprite.from_rows([v % 17 - 1 for v in row] for row in rows)
    return sprite.rows(), sprite.width


def scene(cells: list[tuple[int, int]]) -> Screen:
    screen = Screen.blank(6, 5, 0)
    for turns, (x, y) in enumerate(cells):
        screen = screen.stamp(ARROW.rotate(turns), x % 6 - 1, y % 5 - 1)
    return screen
