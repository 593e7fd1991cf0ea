import copy
import random
from dataclasses import dataclass, replace


def seeded(seed: int):
    source = random.Random(seed)
    return source.getrandbits(70), source.random(), source.randint(1, 6)


def seeded_again(source: random.Random, flag: bool):
    if flag:
        source.seed("level one")
    return source.uniform(1, 2.5)


def ranges(source: random.Random, start: int, stop: int, step: int):
    return source.randrange(start, stop, step), source.randrange(stop)


def picks(source: random.Random, items: list[int], count: int):
    source.shuffle(items)
    return source.choice(items), source.sample(items, count % 4), source.sample(range(99), 6)


def weighted(source: random.Random, weights: tuple[int, int]):
    plain = source.choices("abc", k=2), source.sample("ab", 3, counts=[2, 3])
    return plain, source.choices([0, 1], weights, k=2)


@dataclass(frozen=True)
class Table:
    dice: random.Random
    score: int


def in_a_field(table: Table):
    dice = copy.deepcopy(table.dice)
    same = dice
    return replace(table, dice=dice, score=dice.randint(1, 6) + same.randint(1, 6))
