"""Panels: pixels that change together, and show one of a few looks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from ..._screens.pictures import Sprite
from ..library.looking import Pixels
from ..library.mechanics import CLEAR, Panel
from .areas import box_around
from .bars import SEE_THROUGH

_MOST_LOOKS = 16
# In all of its looks together. More would be a table of screens, and no explanation.
_MOST_PIXELS = 12_000
_MOST_ATOMS = 400
_MOST_GROUPS = 60
_NEAR = 2
_UNSEEN = 3


def _filled(series: Pixels) -> Pixels:
    """An unknown pixel is as it last was, or else as it is first seen."""
    is_known = series >= 0
    frames = np.where(is_known, np.arange(len(series))[:, None], is_known.argmax(axis=0))
    return np.take_along_axis(series, np.maximum.accumulate(frames, axis=0), axis=0)


def regions(film: Pixels, follows: Pixels, changing: Pixels) -> Iterator[Pixels]:
    """Masks of pixels that always change together, or do so often and are neighbours."""
    places = np.argwhere(changing)
    series = _filled(film[:, changing])
    changes = (series[1:] != series[:-1])[follows[1:]]
    atoms = defaultdict[bytes, list[int]](list)
    for number, column in enumerate(changes.T):
        atoms[column.tobytes()].append(number)
    members = sorted(atoms.values(), key=len, reverse=True)[:_MOST_ATOMS]
    times = changes[:, [one[0] for one in members]].astype(np.float32)
    together, alone = times.T @ times, times.sum(axis=0)
    is_linked = together * len(times) > 2 * np.outer(alone, alone)
    is_linked &= together >= 0.3 * np.minimum.outer(alone, alone)
    groups = list(range(len(members)))
    for one, other in combinations(range(len(members)), 2):
        if is_linked[one, other] and groups[one] != groups[other]:
            gaps = np.abs(places[members[one]][:, None] - places[members[other]]).max(axis=2)
            if gaps.min() < _NEAR:
                groups = [groups[one] if group == groups[other] else group for group in groups]
    found = [
        [n for g, atom in zip(groups, members, strict=True) if g == group for n in atom]
        for group in dict.fromkeys(groups)
    ]
    for own in _gathered(found, places, series, changes):
        mask = np.zeros_like(changing)
        mask[*places[own].T] = True
        yield mask


def _gathered(
    groups: list[list[int]], places: Pixels, series: Pixels, changes: Pixels
) -> list[list[int]]:
    """Join neighbours that have few looks together, and often change at once."""

    def looks(own: list[int]) -> int:
        return len({row.tobytes() for row in series[:, own]})

    def belong(one: list[int], other: list[int]) -> bool:
        if np.abs(places[one][:, None] - places[other]).max(axis=2).min() > _NEAR + 1:
            return False
        this, that = changes[:, one].any(axis=1), changes[:, other].any(axis=1)
        if 2 * (this & that).sum() < min(this.sum(), that.sum()):
            return False
        apart = looks(one), looks(other)
        return looks(one + other) <= min(sum(apart) - 1, _MOST_LOOKS)

    joined: list[list[int]] = []
    for group in groups[:_MOST_GROUPS]:
        while (kin := next((one for one in joined if belong(one, group)), None)) is not None:
            joined.remove(kin)
            group = kin + group
        joined.append(group)
    return joined


def _steps(states: list[int | None], follows: Pixels) -> Counter[tuple[int, int]]:
    return Counter(
        (old, new)
        for (old, new), is_step in zip(pairwise(states), follows[1:], strict=True)
        if is_step and old is not None and new is not None and old != new
    )


def _ordered(states: list[int | None], follows: Pixels, total: int) -> list[int]:
    """The looks in an order in which most changes lead to a neighbour."""
    steps = _steps(states, follows)

    def path(first: int) -> tuple[int, list[int]]:
        order, score = [first], 0
        while others := [look for look in range(total) if look not in order]:
            order.append(max(others, key=lambda n: steps[order[-1], n] + steps[n, order[-1]]))
            score += bool(steps[order[-2], order[-1]]) + bool(steps[order[-1], order[-2]])
        return score, order

    return max(map(path, range(total)), key=lambda found: found[0])[1]


def _scale(
    looks: Pixels, states: list[int | None], follows: Pixels, order: list[int]
) -> Pixels | None:
    """For a lamp whose colour is a number: its looks in that order, with some that may yet come."""
    colours = looks[:, 0].tolist()
    low, high = min(colours), max(colours)
    if (looks != looks[:, :1]).any() or len(looks) < 3 or high - low > len(looks) or high > 15:
        return None
    steps = _steps(states, follows)
    if len({(colours[b] - colours[a]) % (high - low + 1) for a, b in steps}) > 1 + len(
        {(order.index(b) - order.index(a)) % len(order) for a, b in steps}
    ):
        return None
    return np.arange(low, min(15, high + _UNSEEN) + 1)[:, None].repeat(looks.shape[1], axis=1)


def panel_of(film: Pixels, follows: Pixels, mask: Pixels) -> tuple[Panel, list[int | None]] | None:
    """The panel, and its look in each frame. None if it has too many."""
    series = film[:, mask]
    seen = Counter(row.tobytes() for row in series if row.min() >= 0)
    box = box_around(mask)
    if not 2 <= len(seen) <= _MOST_LOOKS or len(seen) * box.width * box.height > _MOST_PIXELS:
        return None
    looks = np.array([np.frombuffer(look, np.int8) for look in seen])
    fits = np.array([((series == look) | (series < 0)).all(axis=1) for look in looks]).T
    states = [int(row.argmax()) if row.sum() == 1 else None for row in fits]
    order = _ordered(states, follows, len(looks))
    if (scale := _scale(looks, states, follows, order)) is not None:
        shown = [None if n is None else int(looks[n, 0] - scale[0, 0]) for n in states]
        looks, states, order = scale, shown, list(range(len(scale)))
    sprites = []
    for look in looks[order]:
        sheet = np.full(mask.shape, CLEAR, np.int8)
        sheet[mask] = np.where(look == SEE_THROUGH, CLEAR, look)
        part = sheet[box.y : box.y + box.height, box.x : box.x + box.width]
        sprites.append(Sprite.from_rows(part))
    numbers = [None if state is None else order.index(state) for state in states]
    return Panel(box.x, box.y, tuple(sprites)), numbers
