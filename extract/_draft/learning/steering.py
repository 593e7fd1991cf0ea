"""Which step a key asks for, where that depends on the state of the game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from ..._vocabulary.actions import Key
from ..library.looking import Pixels
from ..library.mechanics import ARROWS, SIDES, STILL, Place, minus, plus
from ..program import Program, function
from ..seeing.movers import Mover
from ..spelling import WAYS, numbers, spoken
from .choices import best_choice
from .table import Effect, Table, Variable

_MOST_MODES = 4


def define_heading(program: Program, name: str, about: str, steps: Mapping[Key, Place]) -> None:
    body = [f"if action == Key.{key.name}:\n    return {numbers(by)}" for key, by in steps.items()]
    header = f"{name}(action: Action) -> Place"
    program.define("playing", function(header, about, [*body, "return STILL"]))


def _keyings(table: Table, steps: list[Place], moved: list[int]) -> Iterator[dict[Key, Place]]:
    """The arrows turned and mirrored, and what the keys do in each state of each gauge."""
    sides = list(SIDES)
    for _ in range(4):
        sides = [Place(-by.y, by.x) for by in sides]
        yield dict(zip(ARROWS, sides, strict=True))
        yield {key: Place(-by.x, by.y) for key, by in zip(ARROWS, sides, strict=True)}
    for one in table.quantities.values():
        if one.kind == "number" and 1 < len(modes := sorted(set(one.values))) <= _MOST_MODES:
            for mode in modes:
                seen = defaultdict[Key, Counter[Place]](Counter)
                for row in moved:
                    if one.values[row] == mode and (key := table.rows[row]["action"]) in ARROWS:
                        seen[key][steps[row]] += 1
                yield {key: seen[key].most_common(1)[0][0] for key in ARROWS if key in seen}


def steering_of(table: Table, mover: Mover) -> Variable | None:
    """None if the usual step of each key does as well."""
    old, new, known = table.seen(mover.name)
    steps = [minus(b, a) if ok else STILL for a, b, ok in zip(old, new, known, strict=True)]
    rows = np.array([by != STILL for by in steps], bool)

    def explained(source: str) -> Pixels:
        """It may go further than it is asked to."""
        pairs = zip(table.values(source), steps, strict=True)
        return np.array(
            [any(plus(STILL, a, n) == b for n in {1, max(map(abs, b))}) for a, b in pairs]
        )

    is_missed = rows & ~explained(mover.step)
    # A pull to one side, as of wind or weight, bends the steps and leaves the keys as they are.
    pulled = max((is_missed & explained(f"plus({mover.step}, {numbers(s)})")).sum() for s in SIDES)
    if (misses := int(is_missed.sum())) - pulled < max(8, rows.sum() / 10):
        return None
    effects = [Effect(mover.step, "is what the key usually asks for", 0.5)]
    keyings = {tuple(one.items()) for one in _keyings(table, steps, np.flatnonzero(rows).tolist())}
    for number, keying in enumerate(sorted(keyings - {()}, key=repr), 2):
        about = f"The step that a key asks of {spoken(mover.name)}, in another state."
        define_heading(table.program, f"heading_{number}", about, dict(keying))
        cost = 3 if {by for _, by in keying} == set(SIDES) else 8
        effects.append(Effect(f"heading_{number}(action)", f"is as in heading_{number}", cost))
    effects += [Effect(numbers(side), f"is {way}", 3) for side, way in WAYS.items()]
    choice = best_choice(table, {one: explained(one.source) for one in effects}, rows)
    about = f"The step that the last action asked of {spoken(mover.name)}."
    return (
        Variable("step_asked", choice, "STILL", "Place", about)
        if 5 * choice.errors < misses
        else None
    )
