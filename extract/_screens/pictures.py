"""Immutable pictures in 16 colours. `x` counts columns from the left, `y` rows from the top."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING, Any, Final, Self, cast

if TYPE_CHECKING:
    from PIL.Image import Image

TRANSPARENT = -1
_CLEAR = 16
_NOTEBOOK_SIDE = 384
_LARGEST_ZOOM = 16
_DIGITS = "0123456789abcdef."
_OPAQUE_RUN = re.compile(rb"[\x00-\x0f]+")


# The sixteen colours of ARC screens.
PALETTE: Final = (
    *("#FFFFFF", "#CCCCCC", "#999999", "#666666", "#333333", "#000000", "#E53AA3", "#FF7BCC"),
    *("#F93C31", "#1E93FF", "#88D8F1", "#FFDC00", "#FF851B", "#921231", "#4FCC30", "#A356D6"),
)


def is_integer_matrix(value: Any) -> bool:
    """Whether it is such an array of NumPy's. That need not be imported to tell."""
    is_array = (type(value).__module__, type(value).__name__) == ("numpy", "ndarray")
    return is_array and value.ndim == 2 and value.dtype.kind in "iu"


def _checked(colour: int) -> int:
    if not 0 <= colour <= 15:
        raise ValueError(f"a colour is between 0 and 15, not {colour}")
    return colour


def _area(width: int, height: int) -> int:
    if width < 0 or height < 0:
        raise ValueError(f"a picture cannot be {width} by {height} pixels")
    return width * height


@dataclass(frozen=True, repr=False)
class _Picture:
    width: int
    height: int
    _cells: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        """A picture from rows of hex digits, split at white space. In sprites, `.` is clear."""
        rows = text.lower().split()
        if strange := set("".join(rows)) - set(_DIGITS):
            raise ValueError(f"{min(strange)!r} is not a colour: use 0-9, a-f or '.'")
        return cls.from_rows([TRANSPARENT if c == "." else int(c, 16) for c in r] for r in rows)

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int]]) -> Self:
        """A picture from rows of colours, such as a NumPy array. In sprites, -1 is clear."""
        if is_integer_matrix(cells := cast(Any, rows)) and cells.size:
            for colour in (cells.min(), cells.max()):
                cls._cell(colour)
            flat = cells.astype("uint8").tobytes().replace(b"\xff", bytes([_CLEAR]))
            return cls(cells.shape[1], cells.shape[0], flat)
        packed = [bytes(map(cls._cell, row)) for row in rows]
        if len({len(row) for row in packed}) > 1:
            raise ValueError("the rows of a picture must have the same length")
        return cls(len(packed[0]) if packed else 0, len(packed), b"".join(packed))

    @staticmethod
    def _cell(colour: int) -> int:
        return _checked(colour)

    def _rows(self) -> list[bytes]:
        return [self._cells[y * self.width : (y + 1) * self.width] for y in range(self.height)]

    def _mapped(self, changes: dict[int, int]) -> bytes:
        return self._cells.translate(bytes.maketrans(bytes(changes), bytes(changes.values())))

    def rows(self) -> list[list[int]]:
        """The colours, row by row."""
        return [[TRANSPARENT if c == _CLEAR else c for c in row] for row in self._rows()]

    def at(self, x: int, y: int) -> int:
        """The colour of a pixel; -1 where a sprite is clear. Raises outside the picture."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is outside a {self.width} by {self.height} picture")
        cell = self._cells[y * self.width + x]
        return TRANSPARENT if cell == _CLEAR else cell

    def crop(self, x: int, y: int, width: int, height: int) -> Self:
        """A rectangle of the picture. Raises unless all of it is inside."""
        if not (0 <= x <= x + width <= self.width and 0 <= y <= y + height <= self.height):
            raise IndexError(
                f"{width} by {height} pixels at ({x}, {y}) "
                f"leave a {self.width} by {self.height} picture"
            )
        starts = [row * self.width + x for row in range(y, y + height)]
        return type(self)(width, height, b"".join([self._cells[s : s + width] for s in starts]))

    def recolour(self, old: int, new: int) -> Self:
        """Paint every pixel of one colour in another."""
        return type(self)(self.width, self.height, self._mapped({_checked(old): _checked(new)}))

    def rotate(self, turns: int) -> Self:
        """Turn clockwise by quarter turns."""
        width, height, cells = self.width, self.height, self._cells
        for _ in range(turns % 4):
            cells = b"".join([cells[x::width][::-1] for x in range(width)])
            width, height = height, width
        return type(self)(width, height, cells)

    def mirror(self) -> Self:
        """Swap left and right."""
        return type(self)(self.width, self.height, b"".join(row[::-1] for row in self._rows()))

    def scale(self, factor: int) -> Self:
        """Make each pixel a square of `factor` pixels a side."""
        if factor < 1:
            raise ValueError(f"a scale is at least 1, not {factor}")
        rows = [bytes(c for c in row for _ in range(factor)) * factor for row in self._rows()]
        return type(self)(self.width * factor, self.height * factor, b"".join(rows))

    def __repr__(self) -> str:
        text = " ".join("".join(_DIGITS[cell] for cell in row) for row in self._rows())
        return f"{type(self).__name__}.parse({text!r})"

    def _image(self, zoom: int) -> "Image":
        from PIL import Image  # Here, since few models need it.

        image = Image.frombytes("P", (self.width, self.height), self._cells)
        image.putpalette(bytes.fromhex("".join(colour[1:] for colour in (*PALETTE, "#000000"))))
        return image.resize((self.width * zoom, self.height * zoom), Image.Resampling.NEAREST)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows."""
        if not self._cells:
            return None
        zoom = min(max(_NOTEBOOK_SIDE // max(self.width, self.height), 1), _LARGEST_ZOOM)
        self._image(zoom).save(file := BytesIO(), "PNG", transparency=_CLEAR)
        return file.getvalue()


class Sprite(_Picture):
    """A picture whose pixels may be clear."""

    @classmethod
    def solid(cls, width: int, height: int, colour: int) -> Self:
        """A rectangle in one colour."""
        return cls(width, height, bytes([_checked(colour)]) * _area(width, height))

    @staticmethod
    def _cell(colour: int) -> int:
        return _CLEAR if colour == TRANSPARENT else _checked(colour)

    def tint(self, colour: int) -> "Sprite":
        """The same shape, all in one colour."""
        changes = dict.fromkeys(range(16), _checked(colour))
        return Sprite(self.width, self.height, self._mapped(changes))

    def without(self, colour: int) -> "Sprite":
        """Make one colour clear."""
        return Sprite(self.width, self.height, self._mapped({_checked(colour): _CLEAR}))

    def only(self, colour: int) -> "Sprite":
        """Make every other colour clear: the mask of one colour."""
        changes = dict.fromkeys(range(16), _CLEAR) | {_checked(colour): colour}
        return Sprite(self.width, self.height, self._mapped(changes))

    def masked(self, mask: "Sprite", x: int, y: int) -> "Sprite":
        """Keep only what the opaque pixels of `mask` cover, with its top-left corner at (x, y)."""
        cells = bytearray([_CLEAR]) * len(self._cells)
        for start, run in mask._placed(x, y, self.width, self.height):
            cells[start : start + len(run)] = self._cells[start : start + len(run)]
        return Sprite(self.width, self.height, bytes(cells))

    @cached_property
    def _runs(self) -> list[tuple[int, int, bytes]]:
        return [
            (run.start(), y, run.group())
            for y, row in enumerate(self._rows())
            for run in _OPAQUE_RUN.finditer(row)
        ]

    def _placed(self, x: int, y: int, width: int, height: int) -> list[tuple[int, bytes]]:
        """The opaque runs, clipped to a canvas, each with its offset in that canvas."""
        if 0 <= x <= width - self.width and 0 <= y <= height - self.height:
            return [((y + dy) * width + x + dx, run) for dx, dy, run in self._runs]
        return [
            ((y + dy) * width + max(x + dx, 0), run[max(-x - dx, 0) : width - x - dx])
            for dx, dy, run in self._runs
            if 0 <= y + dy < height and -len(run) < x + dx < width
        ]


class Screen(_Picture):
    """An opaque picture of any size. Drawing returns a new screen, and clips at the edges."""

    @classmethod
    def blank(cls, width: int, height: int, colour: int) -> Self:
        """A screen in one colour."""
        return cls(width, height, bytes([_checked(colour)]) * _area(width, height))

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> "Screen":
        """Paint a rectangle. One with no positive width or height paints nothing."""
        left, stride = max(x, 0), self.width
        run = bytes([_checked(colour)]) * (min(x + width, stride) - left)
        cells = bytearray(self._cells)
        for row in range(max(y, 0), min(y + height, self.height)):
            start = row * stride + left
            cells[start : start + len(run)] = run
        return Screen(stride, self.height, bytes(cells))

    def stamp(self, sprite: Sprite, x: int, y: int) -> "Screen":
        """Draw a sprite's opaque pixels, with its top-left corner at (x, y)."""
        cells = bytearray(self._cells)
        for start, run in sprite._placed(x, y, self.width, self.height):
            cells[start : start + len(run)] = run
        return Screen(self.width, self.height, bytes(cells))

    def sprite(self) -> Sprite:
        """The screen as a sprite, with nothing clear."""
        return Sprite(self.width, self.height, self._cells)
