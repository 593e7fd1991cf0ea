"""Panels as a PNG file, for terminals without colour and for papers."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, sqrt
from pathlib import Path

from PIL import Image, ImageDraw

from .._errors import Place, refused, trying_to
from .pictures import Panel

_ZOOM = 8
_SMALL_ZOOM = 3
_MOST_IN_A_ROW = 3
_NARROWEST = 128
_BORDER = 16
_TITLE = 28


def _image(panel: Panel, zoom: int) -> Image.Image:
    width, height = panel.screen.width, panel.screen.height
    if panel.marked is None:
        return panel.screen._image(zoom).convert("RGB")
    colours = "".join(panel.colour(x, y)[1:] for y in range(height) for x in range(width))
    image = Image.frombytes("RGB", (width, height), bytes.fromhex(colours))
    return image.resize((width * zoom, height * zoom), Image.Resampling.NEAREST)


def _sheet(panels: Sequence[Panel]) -> Image.Image:
    is_row = len(panels) <= _MOST_IN_A_ROW
    images = [_image(panel, _ZOOM if is_row else _SMALL_ZOOM) for panel in panels]
    across = len(panels) if is_row else ceil(sqrt(1.5 * len(panels)))
    width = max(_NARROWEST, *(image.width for image in images)) + _BORDER
    height = max(image.height for image in images) + _TITLE
    size = (across * width + _BORDER, ceil(len(panels) / across) * height + _BORDER)
    sheet = Image.new("RGB", size, "#ECECEC")
    for index, (panel, image) in enumerate(zip(panels, images, strict=True)):
        left, top = _BORDER + index % across * width, index // across * height
        ImageDraw.Draw(sheet).text((left, top + 7), panel.title, fill="black", font_size=16)
        sheet.paste(image, (left, top + _TITLE))
    return sheet


def as_png(panels: Sequence[Panel]) -> bytes:
    """One panel fills the picture. Several stand in rows, under their titles."""
    image = _image(panels[0], _ZOOM) if len(panels) == 1 else _sheet(panels)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def save_png(panels: Sequence[Panel], path: Path) -> None:
    # A slip of the hand must not put a picture in the place of a recording.
    if path.suffix.lower() != ".png":
        raise refused("the picture's name must end in .png", Place(path), code="usage")
    with trying_to("write", path):
        path.write_bytes(as_png(panels))
