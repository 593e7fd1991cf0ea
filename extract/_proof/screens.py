"""The screens of one module, stored as changes to one another."""

import math
import re

from .._screens.pictures import Screen
from .._screens.planes import colour_bits, lean_literal
from .._types.rows import Rows, literal, picked

# Changes on neighbouring rows of a screen stay in one run.
_RUN_OF_CHANGES = re.compile(r"[^0](?:0{0,70}[^0])*")
_MOST_SCREENS_COMPARED = 16
# A screen's bits, the whole screen that it comes from, and the first of its changes.
_Chain = tuple[int, int, int]


class Screens:
    """Recorded screens. A few are stored whole, and the others as changes to the one before."""

    def __init__(self) -> None:
        self._whole: list[tuple[Screen, int]] = []
        self._patterns: dict[str, int] = {}
        self._changes, self._rows = Rows(), Rows()
        self._chain: _Chain | None = None

    def __len__(self) -> int:
        return len(self._rows)

    def begin_piece(self) -> None:
        """The kernel forgets between theorems, so a chain of changes must not span many."""
        self._chain = None

    def number(self, screen: Screen) -> int:
        bits = colour_bits(screen)
        earlier, whole, first = self._nearest(screen, bits)
        digits = f"{earlier ^ bits:x}"
        for run in _RUN_OF_CHANGES.finditer(digits):
            pattern = self._patterns.setdefault(literal(int(run[0], 16)), len(self._patterns))
            self._changes.append(pattern, 4 * (len(digits) - run.end()))
        self._chain = (bits, whole, first)
        return self._rows.number(whole, first, len(self._changes) - first)

    def _nearest(self, screen: Screen, bits: int) -> _Chain:
        def changes(chain: _Chain) -> float:
            other = self._whole[chain[1]][0]
            alike = (other.width, other.height) == (screen.width, screen.height)
            return (chain[0] ^ bits).bit_count() if alike else math.inf

        end, numbers = len(self._changes), range(len(self._whole))[-_MOST_SCREENS_COMPARED:]
        chains = [self._chain] if self._chain else [(self._whole[n][1], n, end) for n in numbers]
        nearest = min(chains, key=changes, default=None)
        if nearest and changes(nearest) <= screen.width * screen.height // 4:
            return nearest
        self._whole.append((screen, bits))
        return bits, len(self._whole) - 1, end

    def definitions(self) -> list[str]:
        """They define `screen : Nat → Screen`."""
        whole = picked([lean_literal(screen) for screen, _ in self._whole], "i")
        patterns = picked(list(self._patterns) or [literal(0)], "i")
        changes = self._changes or Rows([(0, 0)])
        return [
            f"noncomputable def wholeScreen (i : Nat) : Screen :=\n  {whole}",
            f"noncomputable def pattern (i : Nat) : Nat :=\n  {patterns}",
            changes.definitions(
                "change", "Nat", lambda n, at: f"Nat.shiftLeft (pattern {n}) {at.lazy}"
            ),
            self._rows.definitions(
                "screen", "Screen", "Table.changed (wholeScreen {}) change {} {}".format
            ),
        ]
