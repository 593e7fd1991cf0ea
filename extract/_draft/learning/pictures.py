"""Pictures that a first screen does not show: under a lid, in the dark, or at another time."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Sprite
from ..library.looking import Pixels
from ..library.mechanics import CLEAR
from ..program import bracketed
from ..seeing.areas import commonest
from ..spelling import COLOURS, art, colour
from .table import Effect, Table

_LONGEST_CYCLE, _MOST_PHASES = 48, 12
_FARTHEST_SIGHT = 8
_FEW = 4
# The share of sightings that must bear a picture out.
_SURE = 0.9


def _votes(film: Pixels) -> Pixels:
    """By cell and colour. Negative cells have no vote."""
    return np.asarray((film[..., None] == np.arange(16)).sum(axis=0))


class Pictures:
    """`old` and `new` have a padded board for each row, which is negative where it is not known."""

    def __init__(self, table: Table, old: Pixels, new: Pixels) -> None:
        self.table, self.old, self.new = table, old, new
        self.levels = {n: table.levels == n for n in np.unique(table.levels).tolist()}
        self.firsts = {
            n: to_numpy(table.rows[rows.argmax()]["layout"].board)
            for n, rows in self.levels.items()
        }

    def _art(self, level: int, picture: Pixels) -> str:
        height, width = self.firsts[level].shape
        return art(Sprite.from_rows(picture[:height, :width]))

    def _uncovered(self, lid: int, shown: Pixels, is_all: bool) -> Effect | None:
        """What each cell shows, if that is always the same. With `is_all`, every lid has one."""
        votes = {level: _votes(shown[rows]) for level, rows in self.levels.items()}
        usual, texts, odd = commonest(shown) if is_all else lid, {}, 0
        seen = np.concatenate([one[one.any(axis=2)] for one in votes.values()])
        rare = seen[seen.argmax(axis=1) != usual]
        is_repeated = rare.sum() > 1.2 * len(rare)
        is_sure = (seen.max(axis=1) - 1).sum() >= _SURE * (seen.sum(axis=1) - 1).sum()
        if not is_sure or not (is_repeated or 0 < len(rare) <= _FEW):
            return None
        for level, own in votes.items():
            first = self.firsts[level]
            own = own[: first.shape[0], : first.shape[1]]
            picture = np.where(own.any(axis=2), own.argmax(axis=2), usual)
            odd += int(((picture != usual) & (picture != first)).sum())
            is_told = (own.any(axis=2) | (first == lid)) & (picture != first)
            texts[level] = self._art(level, np.where(is_told, picture, CLEAR))
        about = f"What {COLOURS[lid]} hides. Cells that were never uncovered are a guess."
        name = f"{'UNDER' if is_all else 'BEHIND'}_{colour(lid)}_CELLS"
        source = f"layout.board.stamp({self.table.constant(name, texts, about)}, 0, 0)"
        return Effect(source, "what it hides", 4 + (2 if is_repeated else 5) * odd)

    def under(self, lid: int) -> Effect | None:
        """The board without a colour, whose cells turn into several others."""
        shown = np.where((self.old == lid) & (self.new != lid), self.new, -1)
        return self._uncovered(lid, shown, True) if len(np.unique(shown[shown >= 0])) > 1 else None

    def sights(self, at: str, name: str, dark: int) -> Iterator[Effect]:
        """Where a colour hides all but what is near a piece."""
        xs, ys = np.array(self.table.values(at)).T[:, :, None, None]
        rows, columns = np.indices(self.new.shape[1:])
        gaps = np.abs(columns - xs), np.abs(rows - ys)
        is_lit = (self.new != dark) & (self.new >= 0)
        for gap, is_round in ((np.maximum(*gaps), False), (np.add(*gaps), True)):
            ranges = {n: int((gap * is_lit)[own].max()) for n, own in self.levels.items()}
            if not 0 < max(ranges.values()) <= _FARTHEST_SIGHT:
                continue
            if picture := self._uncovered(dark, np.where(is_lit, self.new, -1), False):
                texts = {level: str(one) for level, one in ranges.items()}
                constant = "ROUND_SIGHT" if is_round else "SIGHT"
                sight = self.table.constant(constant, texts, f"How far {name} sees.")
                source = f"lit({picture.source}, {at}, {sight}, {is_round}, {colour(dark)})"
                yield Effect(source, f"shows only what is near {name}", 4 + picture.cost / 4)

    def _cycle(self, level: int, times: Pixels) -> tuple[int, int, list[Pixels]] | None:
        """How long each picture stays, by how much the clock is behind, and the pictures."""
        rows = self.levels[level] & (times > 0)
        old, new, times = self.old[rows], self.new[rows], times[rows]
        moments, ys, xs = np.nonzero((old != new) & (new >= 0))
        best, most = None, 0.5 * len(moments)
        for period in range(2, min(_LONGEST_CYCLE, int(times.max(initial=0) / 1.5)) + 1):
            seen = Counter(zip(times[moments] % period, ys, xs, new[moments, ys, xs], strict=True))
            later = [new[times % period == time] for time in range(period)]
            sure = [
                (time, y, x, after)
                for (time, y, x, after), n in seen.items()
                if n > max(1, len(later[time]) / 4)
                and (later[time][:, y, x] == after).sum()
                >= _SURE * (later[time][:, y, x] >= 0).sum()
            ]
            if (told := sum(seen[key] for key in sure)) > most:
                best, most = (period, sure), 1.1 * told
        if not best:
            return None
        period, sure = best
        hold = int(np.gcd.reduce([period, *(key[0] - sure[0][0] for key in sure)]))
        shift = int(-sure[0][0] % hold)
        pictures = defaultdict[int, Pixels](lambda: np.full(old.shape[1:], CLEAR))
        for time, y, x, after in sure:
            pictures[(time + shift) % period // hold][y, x] = after
        phases = period // hold
        return (
            (hold, shift, [pictures[n] for n in range(phases)]) if phases <= _MOST_PHASES else None
        )

    def cycles(self) -> Iterator[Effect]:
        """Cells that change as the clock says, whatever is played."""
        for clock in ("turns", "moves"):
            times = np.array(self.table.values(f"nw.{clock}"))
            times[times == np.array(self.table.values(f"w.{clock}"))] = 0
            found = {n: one for n in self.levels if (one := self._cycle(n, times))}
            if not found:
                continue
            none = (1, 0, [np.full(self.old.shape[1:], CLEAR)])
            cycles = {level: found.get(level, none) for level in self.levels}
            texts = {
                n: bracketed("(", (self._art(n, one) for one in pictures), ")", 16)
                for n, (_, _, pictures) in cycles.items()
            }
            name = clock.upper()
            pictures = self.table.constant(f"PHASES_BY_{name}", texts, "What each phase changes.")
            holds = {level: str(one[0]) for level, one in found.items()}
            hold = self.table.constant(f"{name}_TO_A_PHASE", holds, "How long a phase lasts.")
            shift = max(one[1] for one in found.values())
            time = f"nw.{clock}" + f" + {shift}" * bool(shift)
            cost = 8 + 3 * sum(len(one[2]) for one in found.values())
            words = f"paints the next phase, when the number of {clock} says so"
            yield Effect(f"phased(board, {pictures}, {time}, {hold})", words, cost)
