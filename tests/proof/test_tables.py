"""What the kernel unpacks from the tables is what was stored."""

import random
from dataclasses import replace

from extract import Screen
from extract import _types as t
from extract._compiler.program import Compiler
from extract._lean.checker import check_text
from extract._proof.screens import Screens
from extract._proof.theorems import lean_module
from extract._screens.planes import lean_literal
from extract._types import rows
from extract._types.base import to_data
from extract._types.names import Pool
from extract._types.rows import Column
from extract._types.spelling import Spelling
from extract._types.tables import Tables

TYPES = """\
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Annotated, Literal

from extract import Between, Sprite


class Side(Enum):
    LEFT = 1
    RIGHT = 2


@dataclass(frozen=True)
class Blank:
    pass


@dataclass(frozen=True)
class Point:
    x: int
    y: Annotated[int, Between(-3, 3)]


@dataclass(frozen=True)
class Everything:
    number: int
    constant: int
    flags: tuple[bool, str, float, Fraction, Side, Literal["a", "b"]]
    grid: tuple[tuple[int, ...], ...]
    never: tuple[Sprite, ...]
    points: frozenset[Point]
    table: dict[str, int | None]
    maybe: Point | None
    nothing: Blank | None
    thing: Point | Blank | Side
    sprite: Sprite


def sample(rng):
    def number():
        return rng.choice([0, 1, -1, rng.randint(-99, 99), rng.randint(-(2**70), 2**70)])

    def point():
        return Point(number(), rng.randint(-3, 3))

    def some(make):
        return tuple(make() for _ in range(rng.randrange(4)))

    flags = (rng.random() < 0.5, rng.choice(["", "é -/"]), rng.choice([-0.0, 0.5]))
    return Everything(
        number(),
        -7,
        (*flags, Fraction(rng.randrange(3), 3), rng.choice(list(Side)), rng.choice("ab")),
        some(lambda: some(number)),
        (),
        frozenset(some(point)),
        dict(some(lambda: (rng.choice("xyz"), rng.choice([None, number()])))),
        rng.choice([None, point()]),
        None,
        rng.choice([point(), Blank()]),
        Sprite.parse(rng.choice(["1.", "23"])),
    )
"""


def rejected(definitions, claims):
    """The positions of the claims that the kernel does not accept."""
    checks = [f'example : ({claim}) = true := by_kernel "{n}"' for n, claim in enumerate(claims)]
    imports = ["Extract.Py", "Extract.Replay.Attempts", "Extract.Replay.Tables"]
    text = lean_module(imports, "", [*definitions, *checks], namespace="Test", opens="Extract")
    return [error.text.partition("\n")[0] for error in check_text(text).errors]


def test_values_of_every_kind_come_back(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "_BITS_IN_A_PAGE", 300)
    path, names, rng = tmp_path / "kinds.py", {"__name__": __name__}, random.Random(0)
    path.write_text(TYPES, encoding="utf-8")
    exec(compile(TYPES, path, "exec"), names)
    compiler = Compiler(tmp_path)
    type_ = compiler.named_type(path, "Everything")
    compiler.need(type_)
    translation = compiler.finish()
    values = [names["sample"](rng) for _ in range(25)]
    tables = Tables(translation.spelling)
    codes = [type_.code(to_data(value, type_), tables) for value in values]
    pairs = [*zip(codes, values, strict=True), (codes[0], replace(values[0], constant=7))]
    claims = [
        f"same {type_.unpacked(Column(str(code)), tables)} "
        f"({translation.spelling.term(to_data(value, type_), type_)})"
        for code, value in pairs
    ]
    assert rejected([translation.text, *tables.definitions], claims) == ["25"]


def test_screens_come_back():
    rng, stored, claims = random.Random(0), Screens(), []
    screen = Screen.blank(64, 8, 0)
    for step in range(60):
        if step % 7 == 0:
            stored.begin_piece()
        if rng.random() < 0.15:
            screen = Screen.blank(rng.choice((5, 64, 70)), 8, rng.choice((0, 3)))
        for _ in range(rng.randrange(3)):
            screen = screen.fill(*(rng.randrange(n) for n in (64, 8, 4, 4, 16)))
        number = stored.number(screen)
        claims.append(f"same (screen {number}) {lean_literal(screen)}")
    claims.append(f"same (screen {number}) {lean_literal(screen.fill(0, 0, 1, 1, 9))}")
    assert rejected(stored.definitions(), claims) == ["60"]


def test_long_lists_come_back(monkeypatch):
    """Lists of several parts, with a last part of every size, and with both ways to unpack them."""
    monkeypatch.setattr(rows, "_ITEMS_IN_A_PART", 19)
    type_, rng, definitions, claims = t.Sequence(t.INT), random.Random(0), [], []
    numbers = [rng.randrange(-9, 300) for _ in range(46)]
    lists = [numbers[:count] for count in (0, 1, 8, 19, 20, 27, 38, 46)] + [numbers[3:]]
    for many in (10, 100):
        monkeypatch.setattr(rows, "_MANY_ITEMS", many)
        tables = Tables(spelling := Spelling(Pool(), {}))
        codes = [type_.code(one, tables) for one in lists]
        for code, one in [*zip(codes, lists, strict=True), (codes[-1], numbers[2:-1])]:
            unpacked = type_.unpacked(Column(str(code)), tables)[1:-1]
            claims.append(f"same (M{many}.{unpacked}) ({spelling.term(one, type_)})")
        definitions += [f"namespace M{many}", *tables.definitions, f"end M{many}"]
    assert "manyItems" in "".join(definitions)
    assert rejected(definitions, claims) == ["9", "19"]
