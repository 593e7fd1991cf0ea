"""Screens and sprites, by their class and the name of the method."""

from ..primitive import Primitive

IS_COLOUR = Primitive("Py.isColour", "Int → Bool")

# P stands for the picture's own type.
_SHARED = {
    "width": "P → Int",
    "height": "P → Int",
    "rows": "P → List (List Int)",
    "at": "P → Int → Int → Res Int",
    "crop": "P → Int → Int → Int → Int → Res P",
    "recolour": "P → Int → Int → P",
    "rotate": "P → Int → P",
    "mirror": "P → P",
    "scale": "P → Int → P",
    "from_rows": "List (List Int) → Res P",
}
_OWN = {
    "Screen": {
        "blank": "Int → Int → Int → P",
        "fill": "P → Int → Int → Int → Int → Int → P",
        "stamp": "P → Sprite → Int → Int → P",
        "sprite": "P → Sprite",
    },
    "Sprite": {
        "solid": "Int → Int → Int → P",
        "tint": "P → Int → P",
        "without": "P → Int → P",
        "only": "P → Int → P",
        "masked": "P → P → Int → Int → P",
    },
}
_IN_LEAN = {"at": "pixel", "from_rows": "fromRows"}
_RAISES = {"at": (IndexError,), "crop": (IndexError,), "from_rows": (ValueError,)}

OPERATIONS = {
    (picture, name): Primitive(
        f"{picture}.{_IN_LEAN.get(name, name)}",
        signature.replace("P", picture),
        _RAISES.get(name, ()),
    )
    for picture, own in _OWN.items()
    for name, signature in (_SHARED | own).items()
}
