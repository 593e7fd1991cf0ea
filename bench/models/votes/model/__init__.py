"""Each step counts a box of 100 ballots: by candidate in a dict, and by district in a list."""

from dataclasses import dataclass, field

DISTRICTS = 100


@dataclass(frozen=True)
class Action:
    box: int


@dataclass
class World:
    by_candidate: dict[int, int] = field(default_factory=dict)
    by_district: list[int] = field(default_factory=lambda: [0] * DISTRICTS)
    spoiled: list[int] = field(default_factory=list)


def start(layout):
    return World()


def step(layout, w, action):
    w.spoiled = []
    for n in range(100):
        ballot = (action.box + n) ** 2 % 9973
        if ballot % 5 == 0:
            w.spoiled.append(n)
            continue
        candidate = ballot % 60
        w.by_candidate[candidate] = w.by_candidate.get(candidate, 0) + 1
        w.by_district[ballot // 100] += 1
    return w


def random_action(rng):
    return Action(rng.randrange(10_000))
