"""The panel of switches, on which the player spells a program."""

from dataclasses import dataclass

from extract import Click

from .box import Box

# One code for each column of the panel, from left to right.
Program = tuple[int, ...]

# The area that takes a switch's clicks. It is larger than the switch's mark.
SWITCH_WIDTH = 5
SWITCH_HEIGHT = 3
DARK = 5
LIGHT = 1


@dataclass(frozen=True)
class Switch:
    """Adds `worth` to its column's code while it is dark. `mark` is relative to the column."""

    row: int
    worth: int
    mark: Box


SWITCHES = (
    Switch(row=0, worth=1, mark=Box(1, 1, 3, 1)),
    Switch(row=1, worth=2, mark=Box(2, 3, 1, 3)),
    Switch(row=2, worth=4, mark=Box(1, 7, 3, 1)),
    Switch(row=3, worth=8, mark=Box(2, 9, 1, 3)),
    Switch(row=4, worth=16, mark=Box(1, 13, 3, 1)),
    Switch(row=5, worth=32, mark=Box(2, 15, 1, 3)),
)


@dataclass(frozen=True)
class Panel:
    """Columns of switches, side by side. In level 0 a column has only the first two."""

    box: Box

    @property
    def columns(self) -> int:
        """How many instructions a program has."""
        return self.box.width // SWITCH_WIDTH

    @property
    def switches(self) -> tuple[Switch, ...]:
        """The switches of one column, from the top."""
        return SWITCHES[: self.box.height // SWITCH_HEIGHT]

    def column_at(self, click: Click) -> int:
        """The column under a click on the panel."""
        return (click.x - self.box.x) // SWITCH_WIDTH

    def row_at(self, click: Click) -> int:
        """The row under a click on the panel."""
        return (click.y - self.box.y) // SWITCH_HEIGHT

    def flip(self, program: Program, click: Click) -> Program:
        """The program after a click on the panel."""
        column, row = self.column_at(click), self.row_at(click)
        worth = next((switch.worth for switch in SWITCHES if switch.row == row), 0)
        return tuple(code ^ worth if i == column else code for i, code in enumerate(program))
