"""Whatever repeats in the page's data is stored once, in a table, and named by its number."""

from collections.abc import Hashable

from .._screens.pictures import Screen

_HEX = bytes.maketrans(bytes(range(16)), b"0123456789abcdef")
# About what a row's position and number take as JSON.
_BYTES_A_CHANGE = 9


class Table(dict[Hashable, int]):
    def number(self, value: Hashable) -> int:
        return self.setdefault(value, len(self))


class Screens:
    """Each is its height, then the position and number of each row that the one before lacks."""

    def __init__(self) -> None:
        self.rows = Table()
        self.stored: list[list[int]] = []
        # An estimate, in bytes of the page.
        self.size = 0
        self._numbers: dict[Screen, int] = {}
        self._latest: list[int] = []

    def number(self, screen: Screen) -> int:
        if screen not in self._numbers:
            known = len(self.rows)
            rows = [self.rows.number(row.translate(_HEX).decode()) for row in screen._rows()]
            changed = [(y, row) for y, row in enumerate(rows) if [row] != self._latest[y : y + 1]]
            self.size += (len(self.rows) - known) * screen.width + len(changed) * _BYTES_A_CHANGE
            self._numbers[screen], self._latest = len(self.stored), rows
            self.stored.append([len(rows), *(number for pair in changed for number in pair)])
        return self._numbers[screen]
