"""Each drawing operation gives the same picture in Python and in Lean."""

import random
from functools import reduce

import pytest

from extract import Screen, Sprite
from extract._lean.checker import check_text
from extract._screens.planes import lean_literal

HEADER = """\
import Extract.Drawing
open Extract
set_option maxRecDepth 100000
def gives [Same α] : Res α → Option α → Bool
  | .ok a, some b => Same.same a b
  | .raised, none => true
  | _, _ => false
def givesInt : Res Int → Option Int → Bool
  | .ok a, some b => a == b
  | .raised, none => true
  | _, _ => false
"""
CASES_EACH = 24
# Around 64, the stride changes.
WIDTHS = (0, 1, 2, 3, 5, 8, 33, 63, 64, 65, 70)


def picture(rng, kind):
    width, height = rng.choice(WIDTHS), rng.choice((0, 1, 2, 3, 4))
    if rng.random() < 0.2:
        width, height = height, width
    colours = [0, 15, 3, rng.randrange(16), *([-1, -1] if kind is Sprite else [])]
    if height == 0:
        return Sprite.solid(width, 0, 0) if kind is Sprite else Screen.blank(width, 0, 0)
    return kind.from_rows(rng.choices(colours, k=width) for _ in range(height))


def place(rng, size):
    """Mostly inside, sometimes across an edge, and sometimes very far away."""
    inside = rng.randint(0, size // 2)
    return rng.choice([inside] * 5 + [-1, rng.randint(-70, 70), size, rng.choice((-1, 1)) * 10**20])


def colour(rng):
    return rng.choice((0, 15, 3, rng.randrange(16)))


def point(rng, p):
    return place(rng, p.width), place(rng, p.height)


def near(rng, p):
    return [max(-80, min(80, number)) for number in (*point(rng, p), *point(rng, p))]


SHARED = {
    "at": point,
    "crop": lambda rng, p: (*point(rng, p), *point(rng, p)),
    "recolour": lambda rng, p: (colour(rng), colour(rng)),
    "rotate": lambda rng, p: (rng.randint(-5, 5),),
    "mirror": lambda rng, p: (),
    "scale": lambda rng, p: (rng.randint(1, 3),),
    "rows": lambda rng, p: (),
}
METHODS = {
    Screen: SHARED
    | {
        "fill": lambda rng, p: (*near(rng, p), colour(rng)),
        "stamp": lambda rng, p: (picture(rng, Sprite), *point(rng, p)),
        "sprite": lambda rng, p: (),
    },
    Sprite: SHARED
    | {
        "tint": lambda rng, p: (colour(rng),),
        "without": lambda rng, p: (colour(rng),),
        "only": lambda rng, p: (colour(rng),),
        "masked": lambda rng, p: (picture(rng, Sprite), *point(rng, p)),
    },
}
CONSTRUCTORS = {Screen: "blank", Sprite: "solid"}


def spell(value):
    if isinstance(value, Screen | Sprite):
        return lean_literal(value)
    return f"({value})" if isinstance(value, int) else str(value)


def attempt(function, arguments):
    try:
        return f"(some {spell(function(*arguments))})"
    except (IndexError, ValueError):
        return "none"


def method_case(rng, kind, name):
    subject = picture(rng, kind)
    arguments = METHODS[kind][name](rng, subject)
    lean_name = "pixel" if name == "at" else name
    call = f"({kind.__name__}.{lean_name} {' '.join(map(spell, (subject, *arguments)))})"
    method = getattr(subject, name)
    if name in ("at", "crop"):
        return f"{'givesInt' if name == 'at' else 'gives'} {call} {attempt(method, arguments)}"
    if name == "rows":
        # One number for each row, since Lean is slow to read a long list.
        numbers = [reduce(lambda n, colour: 17 * n + colour + 1, row, 1) for row in method()]
        return f"{call}.map (·.foldl (fun n colour => 17 * n + colour + 1) 1) == {numbers}"
    return f"Same.same {call} {spell(method(*arguments))}"


def constructor_cases(rng, kind):
    name, sizes = CONSTRUCTORS[kind], (rng.choice(WIDTHS), rng.randrange(4), colour(rng))
    made = getattr(kind, name)(*sizes)
    yield f"Same.same ({kind.__name__}.{name} {' '.join(map(spell, sizes))}) {spell(made)}"
    yield f"{spell(made)}.width == {made.width} && {spell(made)}.height == {made.height}"
    rows = [[rng.randint(-2, 16) for _ in range(rng.choice((2, 2, 2, 3)))] for _ in range(2)]
    for given in (rows, picture(rng, kind).rows()):
        yield f"gives ({kind.__name__}.fromRows {given}) {attempt(kind.from_rows, [given])}"


def disagreements(cases):
    """The cases that `#eval` or the kernel does not find true."""
    groups = [cases[i : i + 12] for i in range(0, len(cases), 12)]
    text = "".join(
        f"def c{i} : List Bool := [{', '.join(group)}] #eval c{i} "
        f"example : c{i}.all id = true := by decide +kernel\n"
        for i, group in enumerate(groups)
    )
    run = check_text(HEADER + text)
    answers = [word for line in run.printed for word in line.strip("[]").split(", ")]
    assert len(answers) == len(cases), run.errors
    wrong = [case for case, answer in zip(cases, answers, strict=True) if answer != "true"]
    return wrong, run.errors


@pytest.mark.parametrize("kind", [Screen, Sprite])
def test_every_method_agrees(kind):
    public = {name for name in dir(kind) if not name.startswith("_")}
    assert public == {*METHODS[kind], CONSTRUCTORS[kind], "from_rows", "parse"}
    rng = random.Random(kind.__name__)
    cases = [method_case(rng, kind, name) for name in METHODS[kind] for _ in range(CASES_EACH)]
    cases += [case for _ in range(6) for case in constructor_cases(rng, kind)]
    assert disagreements(cases) == ([], [])


def test_stamps_at_every_edge_agree():
    rng = random.Random(1)
    sprite, cases = Sprite.parse("12. .3f"), []
    for width in (5, 64, 66):
        screen = Screen.from_rows(rng.choices(range(16), k=width) for _ in range(4))
        for x in (-3, -1, 0, width - 3, width - 2, width):
            for y in (-1, 0, 2, 3):
                stamped = screen.stamp(sprite, x, y).fill(0, 3, 1, 1, 7)
                call = f"(({spell(screen)}.stamp {spell(sprite)} ({x}) ({y})).fill 0 3 1 1 7)"
                cases.append(f"Same.same {call} {spell(stamped)}")
    assert disagreements(cases) == ([], [])


def test_pictures_that_differ_are_told_apart():
    pairs = [
        (Sprite.parse("0."), Sprite.parse("00")),
        (Sprite.parse(".."), Sprite.parse(". .")),
        (Screen.parse("00"), Screen.parse("000")),
        (Screen.parse("12"), Screen.parse("13")),
    ]
    cases = [f"Same.same {spell(a)} {spell(b)}" for a, b in pairs]
    wrong, errors = disagreements(cases)
    assert wrong == cases
    assert len(errors) == 1
