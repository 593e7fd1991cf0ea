"""What is put to Lean after it has left something unproved."""

from collections import namedtuple
from types import SimpleNamespace

from extract._induction.rounds import rounds

Part = namedtuple("Part", "text is_variant", defaults=[False])
NARROW, NEEDED, ACCIDENT = map(Part, ("narrow", "needed", "accident"))


def test_an_accident_among_the_added_parts_does_not_take_the_others_with_it():
    evidence = SimpleNamespace(
        choose=lambda stated, banned: [NARROW],
        widened=lambda parts, stated, banned: [*parts, NEEDED, ACCIDENT],
    )
    choices = rounds(evidence, ())
    assert next(choices) == [NARROW]
    assert choices.send({None}) == [NARROW, NEEDED, ACCIDENT]
    assert choices.send({ACCIDENT}) == [NARROW, NEEDED]
