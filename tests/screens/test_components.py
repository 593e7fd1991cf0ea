import random

import pytest

from extract import Screen, Sprite, components, find_sprite, to_numpy

SCREEN = Screen.parse("1100 0102 0010")


def test_components_come_in_reading_order_with_their_boxes():
    found = components(SCREEN, colours={1, 2})
    assert [(c.colour, c.x, c.y, c.width, c.height) for c in found] == [
        (1, 0, 0, 2, 2),
        (2, 3, 1, 1, 1),
        (1, 2, 2, 1, 1),
    ]
    assert found[0].sprite() == Sprite.parse("11 .1")


def test_corners_connect_only_when_asked():
    (joined,) = components(SCREEN, colours={1}, diagonal=True)
    assert joined.pixels == {(0, 0), (1, 0), (1, 1), (2, 2)}


def test_stamping_every_component_redraws_the_screen():
    redrawn = Screen.blank(4, 3, 9)
    for part in components(SCREEN):
        redrawn = redrawn.stamp(part.sprite(), part.x, part.y)
    assert redrawn == SCREEN


def test_a_sprite_is_found_exactly_where_stamping_it_changes_nothing():
    rng, matches = random.Random(0), 0
    for _ in range(300):
        screen = Screen.from_rows(rng.choices((0, 1), k=5) for _ in range(4))
        width, height = rng.randint(1, 3), rng.randint(1, 3)
        rows = [rng.choices((-1, 0, 1), k=width) for _ in range(height)]
        rows[rng.randrange(height)][rng.randrange(width)] = 1
        sprite = Sprite.from_rows(rows)
        places = [(x, y) for y in range(5 - height) for x in range(6 - width)]
        expected = [place for place in places if screen.stamp(sprite, *place) == screen]
        assert find_sprite(screen, sprite) == expected
        matches += len(expected)
    assert matches > 100


def test_a_clear_sprite_cannot_be_looked_for():
    with pytest.raises(ValueError, match="everywhere"):
        find_sprite(SCREEN, Sprite.parse(".."))


def test_arrays_are_copies_indexed_by_row():
    sprite = Sprite.parse("1.f 234")
    array = to_numpy(sprite)
    assert array.tolist() == [[1, -1, 15], [2, 3, 4]]
    assert Sprite.from_rows(array) == sprite
    array[0, 0] = 7
    assert sprite.at(0, 0) == 1
