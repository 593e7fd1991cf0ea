"""Pictures as Lean holds them: see `lean/Extract/Drawing/Planes.lean`."""

from .pictures import Screen, Sprite

_COMMON_STRIDE = 64
_COLOUR_DIGITS = bytes.maketrans(bytes(range(17)), b"0123456789abcdef0")
_MASK_DIGITS = bytes.maketrans(bytes(range(17)), b"f" * 16 + b"0")


def _plane(picture: Screen | Sprite, digits: bytes) -> int:
    cells = picture._cells.translate(digits)
    if picture.width < _COMMON_STRIDE:
        width, gap = picture.width, b"0" * (_COMMON_STRIDE - picture.width)
        cells = gap.join(cells[y * width : (y + 1) * width] for y in range(picture.height))
    return int(cells[::-1] or b"0", 16)


def colour_bits(picture: Screen | Sprite) -> int:
    """The picture's `bits` in Lean."""
    return _plane(picture, _COLOUR_DIGITS)


def lean_literal(picture: Screen | Sprite) -> str:
    """A Lean term, in parentheses, for this picture."""
    size = f"(nat_lit {picture.width}) (nat_lit {picture.height})"
    bits = f"(nat_lit {colour_bits(picture):#x})"
    screen = f"(Extract.Screen.mk {size} {bits})"
    if isinstance(picture, Screen):
        return screen
    if b"0" not in picture._cells.translate(_MASK_DIGITS):
        return f"(Extract.Screen.sprite {screen})"
    return f"(Extract.Sprite.mk {size} (nat_lit {_plane(picture, _MASK_DIGITS):#x}) {bits})"
