"""Frozen dataclasses, named tuples, enums and literals."""

import dataclasses
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Annotated, Literal, NamedTuple, TypeAlias

from extract import Between

Byte: TypeAlias = Annotated[int, Between(0, 255)]
Mode = Literal["walk", "run", "rest"]


class Direction(Enum):
    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def opposite(self) -> "Direction":
        dx, dy = self.value
        return Direction((-dx, -dy))

    @property
    def is_vertical(self) -> bool:
        return self in (Direction.NORTH, Direction.SOUTH)


class Colour(Enum):
    RED = auto()
    GREEN = auto()
    BLUE = auto()


class Level(Enum):
    HIGH = 5
    OFF = 0
    LOW = -1


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0

    def moved(self, dx: int, dy: int = 0) -> "Point":
        return Point(self.x + dx, self.y + dy)

    @property
    def norm(self) -> int:
        return abs(self.x) + abs(self.y)

    @staticmethod
    def diagonal(n: int) -> "Point":
        return Point(n, n)

    @classmethod
    def origin(cls) -> "Point":
        return cls(0, 0)


@dataclass(frozen=True)
class Player:
    at: Point
    facing: Direction = Direction.NORTH
    keys: frozenset[Colour] = frozenset()
    trail: tuple[Point, ...] = field(default_factory=tuple)
    target: Point | None = None


@dataclass(frozen=True)
class Pixel:
    level: Byte
    mode: Mode


@dataclass(frozen=True)
class Nothing:
    pass


class Span(NamedTuple):
    start: int
    stop: int = 10

    def size(self) -> int:
        return max(0, self.stop - self.start)


ORIGIN = Point(0, 0)
SPEED: dict[Mode, int] = {"walk": 1, "run": 3}


def construct(a: int, b: int) -> list[Point]:
    return [Point(a, b), Point(a), Point(y=a, x=b), Point.diagonal(a), Point.origin()]


def methods(p: Point, n: int) -> int:
    return p.moved(n).moved(dy=n, dx=1).norm


def equality(p: Point, q: Point) -> tuple[bool, bool]:
    return p == q, p != ORIGIN


def order(ps: list[Point], q: Point) -> tuple[list[Point], list[bool]]:
    return sorted(ps), [p <= q for p in ps]


def nearest(ps: list[Point]) -> Point:
    return min(ps, key=lambda p: p.norm)


def as_members_and_keys(ps: list[Point]) -> tuple[frozenset[Point], dict[Point, int]]:
    return frozenset(ps), {p: i for i, p in enumerate(ps)}


def defaults(p: Point) -> Player:
    return Player(p)


def replaced(player: Player, colour: Colour) -> Player:
    return replace(player, keys=player.keys | {colour}, trail=(*player.trail, player.at))


def replaced_deeply(player: Player) -> Player:
    return dataclasses.replace(player, at=replace(player.at, x=player.at.y, y=player.at.x))


def optional_field(player: Player) -> int:
    if player.target is None:
        return -1
    return player.target.norm


def records_are_true(p: Point, nothing: Nothing) -> tuple[bool, bool]:
    return bool(p), nothing == Nothing()


def named_tuple(span: Span) -> tuple[int, int, int, int]:
    start, stop = span
    return start + stop, span[0], span[-1], span.size()


def named_tuple_replaced(span: Span, n: int) -> list[Span]:
    return [span._replace(stop=n), Span(n), Span(*span)]


def named_tuple_is_a_tuple(span: Span, pair: tuple[int, int]) -> tuple[bool, bool, int]:
    return span == pair, span == (span.start, span.stop), len(span)


def named_tuples_sorted(spans: list[Span]) -> list[Span]:
    return sorted(spans)


def enum_values(d: Direction, c: Colour) -> tuple[tuple[int, int], int, str]:
    return d.value, c.value, c.name


def enum_methods(d: Direction) -> tuple[Direction, bool]:
    return d.opposite(), d.is_vertical


def enum_from_value(n: int) -> Level:
    return Level(n)


def enum_in_declared_order(n: int) -> tuple[Level, int, list[int]]:
    return list(Level)[n % 3], len(Level), [level.value for level in Level]


def enum_identity(a: Colour, b: Colour) -> list[bool]:
    return [a is b, a == b, a is not Colour.RED, b in {Colour.RED, Colour.BLUE}]


def enum_with_zero_value_is_true(level: Level) -> bool:
    return bool(level)


def enum_as_key(d: Direction) -> str:
    return {Direction.NORTH: "^", Direction.EAST: ">", Direction.SOUTH: "v"}[d]


def enum_in_text(c: Colour) -> str:
    return f"{c.name} is {c.value}"


def literal_compared(mode: Mode) -> Mode:
    if mode == "walk":
        return "run"
    return "rest" if mode in ("run", "rest") else mode


def literal_as_key(mode: Mode) -> int:
    return SPEED[mode]


def literal_as_text(mode: Mode, s: str) -> tuple[str, int, bool, bool]:
    return mode + "!", len(mode), mode == s, mode < "run"


def bounded(a: Byte, b: Byte) -> tuple[int, int]:
    return a - b, (a + b) // 2


def bounded_field(pixel: Pixel, n: int) -> Pixel:
    return Pixel((pixel.level + n) % 256, "rest")


@dataclass(frozen=True)
class Validated:
    x: int

    def __post_init__(self):
        assert self.x > 0


def validated(n: int) -> int:
    return Validated(n).x
