from random import Random

import pytest

from extract import Screen, Sprite
from extract._screens.changes import changed_pixels, changes, told

GROUND = Screen.blank(32, 32, 5)
BLOCK = Sprite.solid(5, 5, 9)
HERO = Sprite.parse("ccc 999 9.9")
HOOK = Sprite.parse("8.. 888")
TILES = GROUND.fill(0, 20, 32, 12, 3).fill(1, 1, 3, 3, 3).fill(5, 1, 3, 3, 3)


@pytest.mark.parametrize(
    ("before", "after", "sentences"),
    [
        (GROUND, GROUND, []),
        (
            GROUND.stamp(BLOCK, 2, 3),
            GROUND.stamp(BLOCK, 7, 3),
            ["a 5×5 of colour 9 at (2, 3) moved 5 right"],
        ),
        (
            GROUND.stamp(HERO, 4, 4).fill(0, 31, 18, 1, 11),
            GROUND.stamp(HERO, 3, 3).fill(0, 31, 17, 1, 11),
            [
                "a 3×3 of colours 9 and 12 at (4, 4) moved 1 left and 1 up",
                "an 18×1 of colour 11 at (0, 31) shrank to 17×1",
            ],
        ),
        (
            TILES.fill(1, 1, 3, 3, 9),
            TILES.fill(5, 1, 3, 3, 9),
            ["a 3×3 of colour 9 at (1, 1) moved 4 right"],
        ),
        (
            GROUND.stamp(BLOCK, 0, 0).stamp(BLOCK, 5, 0),
            GROUND.stamp(BLOCK, 0, 0).stamp(BLOCK, 5, 9),
            ["a 5×5 of colour 9 at (5, 0) moved 9 down"],
        ),
        (
            GROUND.stamp(HOOK, 4, 4),
            GROUND.stamp(HOOK.rotate(1), 8, 4),
            ["a 3×2 of colour 8 at (4, 4) turned and moved 4 right"],
        ),
        (GROUND, GROUND.stamp(HERO, 1, 2), ["a 3×3 of colours 9 and 12 at (1, 2) appeared"]),
        (GROUND.fill(1, 2, 1, 1, 0), GROUND, ["a pixel of colour 0 at (1, 2) vanished"]),
        (
            GROUND.stamp(BLOCK, 1, 1),
            GROUND.stamp(BLOCK.tint(8), 1, 1),
            ["a 5×5 of colour 9 at (1, 1) became colour 8"],
        ),
        (
            GROUND.fill(4, 0, 2, 1, 1),
            GROUND.fill(3, 0, 3, 1, 1),
            ["a 2×1 of colour 1 at (4, 0) grew to 3×1 at (3, 0)"],
        ),
        (
            GROUND.stamp(BLOCK, 1, 1).fill(2, 2, 2, 2, 5),
            GROUND.stamp(BLOCK, 1, 1),
            ["pixels in a 2×2 at (2, 2) went from colour 5 to colour 9"],
        ),
        (GROUND, Screen.blank(2, 3, 5), ["the size went from 32×32 to 2×3"]),
    ],
)
def test_a_difference_is_told_as_objects(before, after, sentences):
    assert told(before, after) == sentences


def test_many_changes_are_counted():
    dotted = GROUND
    for x in range(0, 32, 2):
        dotted = dotted.fill(x, 0, 1, 1, 1)
    assert told(GROUND, dotted, most=2)[2:] == ["and 14 more changes"]


def test_no_differing_pixel_goes_untold():
    random = Random(0)

    def painted(screen, count):
        for _ in range(count):
            screen = screen.fill(*(random.randrange(n) for n in (10, 10, 4, 4, 3)))
        return screen

    for _ in range(200):
        before = painted(Screen.blank(10, 10, 0), 8)
        after = painted(before, 3)
        boxes = [box for one in changes(before, after) for box in (one.before, one.after)]
        for x, y in changed_pixels(before, after):
            assert any(0 <= x - b.x < b.width and 0 <= y - b.y < b.height for b in boxes)


def test_an_object_of_two_colours_turns_as_one():
    ground, face = Screen.blank(64, 64, 5), Sprite.parse("999 994 999")
    assert told(ground.stamp(face, 21, 15), ground.stamp(face.rotate(1), 21, 21)) == [
        "a 3×3 of colours 4 and 9 at (21, 15) turned and moved 6 down"
    ]


def test_a_speck_does_not_move_into_a_distant_bar():
    ground = Screen.blank(64, 64, 5)
    before = ground.fill(20, 30, 1, 1, 0).fill(58, 63, 6, 1, 0)
    assert told(before, ground.fill(57, 63, 7, 1, 0)) == [
        "a 6×1 of colour 0 at (58, 63) grew to 7×1 at (57, 63)",
        "a pixel of colour 0 at (20, 30) vanished",
    ]
