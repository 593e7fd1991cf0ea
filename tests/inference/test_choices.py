"""`choose`, the `random` that a model gets, and going through the ways to choose."""

import itertools
import random

import pytest

from extract import choose
from extract._runner.branches import every_branch, other_options
from extract._vocabulary.chance import Dice, EndlessChoices, drawing_from
from extract._vocabulary.unseeded import StandIn


def results(call, most=None):
    def drawn(dice):
        with drawing_from(dice):
            try:
                return call()
            except EndlessChoices:
                return None

    return [result for _, result in itertools.islice(every_branch(drawn), most)]


@pytest.mark.parametrize("seed", range(20))
def test_each_way_is_taken_once(seed):
    def count(path):
        return 0 if len(path) > 4 else random.Random(f"{seed} {path}").randrange(4)

    def walk():
        path = ()
        while count(path):
            path += (choose(range(count(path))),)
        return path

    def leaves(path):
        return [one for n in range(count(path)) for one in leaves((*path, n))] or [path]

    assert sorted(results(walk)) == leaves(())


@pytest.mark.parametrize("count", [1, 2, 256, 257, 1000, 1024])
def test_every_other_option_comes_once(count):
    assert sorted(other_options(count)) == list(range(1, count))


def test_a_loop_that_draws_until_it_is_content_is_searched():
    def content():
        while (face := choose(range(6))) < 4:
            pass
        return face

    assert set(results(content, 40)) == {None, 4, 5}


def test_outside_the_toolkit_chance_chooses():
    assert {choose("ab") for _ in range(200)} == {"a", "b"}


@pytest.mark.parametrize(("options", "error"), [([], IndexError), ({1, 2}, TypeError)])
def test_choose_needs_a_sequence_with_an_item(options, error):
    with drawing_from(Dice()), pytest.raises(error):
        choose(options)


def _shuffled(module):
    module.shuffle(items := [1, 2, 3])
    return items


DRAWS = {
    "choice": lambda module: module.choice("abc"),
    "randrange": lambda module: module.randrange(9, 0, -4),
    "shuffle": _shuffled,
    "sample": lambda module: module.sample(range(4), 2),
    "counts": lambda module: module.sample("ab", 2, counts=[2, 1]),
    "choices": lambda module: module.choices("abc", [1, 0, 2], k=2),
    "bits": lambda module: module.getrandbits(2),
}


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_an_unseeded_draw_can_give_just_what_cpythons_can(draw):
    real, module = random.Random(0), StandIn()
    possible = {repr(draw(real)) for _ in range(500)}
    assert set(map(repr, results(lambda: draw(module)))) == possible
    assert set(map(repr, results(lambda: draw(module.Random())))) == possible


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_a_seeded_draw_is_cpythons(draw):
    module, expected = StandIn(), draw(random.Random(7))

    def seeded_late(source):
        source.seed(7)
        return draw(source)

    assert results(lambda: draw(module.Random(7))) == [expected]
    assert results(lambda: seeded_late(module.Random())) == [expected]
    assert results(lambda: seeded_late(module)) == [expected]
    assert seeded_late(module) == expected
    assert isinstance(module.Random(1), module.Random)
