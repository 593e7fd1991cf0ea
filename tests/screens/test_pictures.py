import pytest

from extract import Screen, Sprite

ARROW = Sprite.parse("12. 345")


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (ARROW.rotate(1), "31 42 5."),
        (ARROW.rotate(-1), ".5 24 13"),
        (ARROW.mirror(), ".21 543"),
        (ARROW.crop(1, 0, 2, 1).scale(2), "22.. 22.."),
        (ARROW.tint(9), "99. 999"),
        (ARROW.recolour(4, 0), "12. 305"),
        (ARROW.without(4), "12. 3.5"),
        (ARROW.only(4), "... .4."),
        (ARROW.masked(Sprite.parse("0. 00"), 1, 0), ".2. .45"),
        (Screen.blank(3, 2, 0).stamp(ARROW, -1, 1).sprite(), "000 200"),
        (Screen.blank(3, 2, 0).fill(1, -4, 9, 5, 7).sprite(), "077 000"),
    ],
)
def test_an_operation_draws_what_it_says(drawn, expected):
    assert drawn == Sprite.parse(expected)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Screen.parse("1."), "between 0 and 15"),
        (lambda: Sprite.parse("1g"), "not a colour"),
        (lambda: Sprite.parse("1 22"), "same length"),
        (lambda: Screen.blank(-1, 1, 0), "cannot be"),
        (lambda: ARROW.scale(0), "at least 1"),
        (lambda: ARROW.at(-1, 0), "outside"),
        (lambda: ARROW.crop(2, 0, 2, 1), "leave"),
    ],
)
def test_a_mistake_raises(mistake, cause):
    with pytest.raises((ValueError, IndexError), match=cause):
        mistake()
