"""Screens and sprites. The data of one is `[width, height, digits]`, with `.` for no colour."""

from dataclasses import dataclass
from typing import Any

from .._screens.pictures import Screen, Sprite
from .._screens.planes import lean_literal
from .base import EXACT, Argument, Basic, Constants, Data, FindClass, Leeway
from .draws import Draws, Strategy, st
from .spelling import Spelling

_DIGITS = bytes.maketrans(bytes(range(17)), b"0123456789abcdef.")
_CELLS = bytes.maketrans(b"0123456789abcdef.", bytes(range(17)))


@dataclass(frozen=True)
class _Picture(Basic):
    python_class: type[Screen] | type[Sprite]
    digits: str

    def lean_type(self, spelling: Spelling) -> str:
        spelling.draws = True
        return self.lean

    def term(self, data: Data, spelling: Spelling, _argument: Argument) -> str:
        spelling.draws = True
        return lean_literal(self.rebuild(data))

    def encode(self, value: Any, _leeway: Leeway) -> Data:
        if type(value) is not self.python_class:
            raise self.mismatch(value)
        return [value.width, value.height, value._cells.translate(_DIGITS).decode()]

    def validate(self, data: Data) -> Data:
        if isinstance(data, list) and list(map(type, data)) == [int, int, str]:
            width, height, digits = data
            is_full = min(width, height) >= 0 and len(digits) == width * height
            if is_full and set(digits) <= set(self.digits):
                return self.encode(self.rebuild(data), EXACT)
        raise self.mismatch(data)

    def rebuild(self, data: Data, _find_class: FindClass | None = None) -> Any:
        width, height, digits = data
        return self.python_class(width, height, digits.encode().translate(_CELLS))

    def near(self, _constants: Constants) -> list[Data]:
        return [[1, 1, "0"]]

    def strategy(self, draws: Draws) -> Strategy:
        def of_size(size: tuple[int, int]) -> Strategy:
            area = size[0] * size[1]
            cells = st.text(self.digits, min_size=area, max_size=area)
            return cells.map(lambda text: [*size, text])

        side = draws.mostly(st.integers(1, max(draws.size, 1)), st.integers(0, 1))
        return st.tuples(side, side).flatmap(of_size)


SCREEN: Basic = _Picture("Screen", "Screen", Screen, "0123456789abcdef")
SPRITE: Basic = _Picture("Sprite", "Sprite", Sprite, "....0123456789abcdef")
