"""Decoding a frame's layers. Screens share most of their rows, so each row is decoded once."""

from collections.abc import Sequence

import msgspec

from .._screens.pictures import Screen
from . import limits

_ROW = msgspec.json.Decoder(list[int], strict=False)
_ROWS = msgspec.json.Decoder(list[msgspec.Raw])
_MOST_ROWS_KEPT = 2**16


def is_layered(frame: Sequence[msgspec.Raw]) -> bool:
    """Some recorders write the rows of one screen in the place of layers."""
    return b"[" in bytes(frame[-1])[1:]


class ScreenDecoder:
    """Gives one object for equal screens. Raises `ValueError` for what is no screen."""

    def __init__(self, *, with_layers: bool = False) -> None:
        self._with_layers = with_layers
        self._rows: dict[bytes, bytes] = {}
        self._screens: dict[Screen, Screen] = {}
        self._layer_pixels = 0

    def settled(self, layers: Sequence[msgspec.Raw]) -> Screen:
        """The last of `frame[layer][y][x]`, or all of `board[y][x]`."""
        if len(layers) > limits.LAYERS:
            raise ValueError(f"the frame has {len(layers):,} layers; at most {limits.LAYERS:,} fit")
        last = bytes(layers[-1])
        if not last.startswith(b"["):
            raise ValueError("a frame is a list of layers, each a list of rows of colours")
        return self._screen(_ROWS.decode(last) if b"[" in last[1:] else layers)

    def earlier(self, layers: Sequence[msgspec.Raw], settled: Screen) -> tuple[Screen, ...]:
        """All layers but the last, if they are wanted."""
        if not self._with_layers or len(layers) == 1 or not is_layered(layers):
            return ()
        return tuple(self._layer(bytes(text), n, settled) for n, text in enumerate(layers[:-1]))

    def _layer(self, text: bytes, number: int, settled: Screen) -> Screen:
        known = len(self._screens)
        try:
            screen = self._screen(_ROWS.decode(text))
        except (ValueError, msgspec.ValidationError) as error:
            raise ValueError(f"in layer {number}: {error}") from None
        if (screen.width, screen.height) != (settled.width, settled.height):
            raise ValueError(
                f"layer {number} is {screen.width} by {screen.height} pixels, "
                f"but the last is {settled.width} by {settled.height}"
            )
        self._layer_pixels += (len(self._screens) - known) * screen.width * screen.height
        if self._layer_pixels > limits.LAYER_PIXELS:
            raise ValueError(
                f"the distinct layers so far have more than {limits.LAYER_PIXELS:,} pixels; "
                "give fewer recordings at a time"
            )
        return screen

    def _screen(self, texts: Sequence[msgspec.Raw]) -> Screen:
        if not texts:
            raise ValueError("a layer of the frame has no rows")
        known = self._rows.get
        rows = [known(text) or self._row(text, y) for y, text in enumerate(map(bytes, texts))]
        if len(set(map(len, rows))) > 1:
            y = next(y for y, row in enumerate(rows) if len(row) != len(rows[0]))
            raise ValueError(f"row {y} has {len(rows[y])} pixels, but row 0 has {len(rows[0])}")
        if max(len(rows), len(rows[0])) > limits.SCREEN_SIDE:
            raise ValueError(f"the screen is larger than {limits.SCREEN_SIDE} pixels a side")
        screen = Screen(len(rows[0]), len(rows), b"".join(rows))
        return self._screens.setdefault(screen, screen)

    def _row(self, text: bytes, y: int) -> bytes:
        try:
            colours = _ROW.decode(text)
        except msgspec.ValidationError as error:
            raise ValueError(f"row {y} of the screen is not a list of colours: {error}") from None
        if not colours:
            raise ValueError(f"row {y} of the screen is empty")
        if not 0 <= min(colours) <= max(colours) <= 15:
            x = next(x for x, colour in enumerate(colours) if not 0 <= colour <= 15)
            raise ValueError(f"pixel ({x}, {y}) has colour {colours[x]}; colours are 0 to 15")
        if len(self._rows) >= _MOST_ROWS_KEPT:
            self._rows.clear()
        self._rows[text] = row = bytes(colours)
        return row
