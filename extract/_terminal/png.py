"""Panels as a PNG file, for terminals without colour and for papers."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from .._errors import Place, refused, trying_to
from .pictures import Panel

_ZOOM = 8
_BORDER = 16
_TITLE = 28


def _image(panel: Panel) -> Image.Image:
    width, height = panel.screen.width, panel.screen.height
    colours = "".join(panel.colour(x, y)[1:] for y in range(height) for x in range(width))
    image = Image.frombytes("RGB", (width, height), bytes.fromhex(colours))
    return image.resize((width * _ZOOM, height * _ZOOM), Image.Resampling.NEAREST)


def _sheet(panels: Sequence[Panel]) -> Image.Image:
    images = list(map(_image, panels))
    width = sum(image.width + _BORDER for image in images) + _BORDER
    sheet = Image.new("RGB", (width, max(i.height for i in images) + _TITLE + _BORDER), "#ECECEC")
    left = _BORDER
    for panel, image in zip(panels, images, strict=True):
        ImageDraw.Draw(sheet).text((left, 4), panel.title, fill="black", font_size=16)
        sheet.paste(image, (left, _TITLE))
        left += image.width + _BORDER
    return sheet


def save_png(panels: Sequence[Panel], path: Path) -> None:
    """One panel fills the picture. Several stand side by side, under their titles."""
    # A slip of the hand must not put a picture in the place of a recording.
    if path.suffix.lower() != ".png":
        raise refused("the picture's name must end in .png", Place(path), code="usage")
    with trying_to("write", path):
        (_image(panels[0]) if len(panels) == 1 else _sheet(panels)).save(path, "PNG")
