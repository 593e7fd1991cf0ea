"""Lists of colours, and lists of such rows, held as a picture is."""

import re
from dataclasses import replace

from ..primitive import Primitive
from . import lists

MODULE = "Drawing.Grids"
_NAMES = {"G": "Screen.Grid", "R": "Screen.Row"}


def _packed(name: str, signature: str, plain: Primitive = lists.COPY) -> Primitive:
    signature = re.sub(r"\b[GR]\b", lambda letter: _NAMES[letter[0]], signature)
    return replace(plain, lean=f"Screen.{name}", signature=signature, module=MODULE)


def _like(name: str, plain: Primitive, signature: str) -> tuple[Primitive, Primitive]:
    return plain, _packed(f"{name}.{plain.lean.removeprefix('Py.')}", signature, plain)


ROW_OF = _packed("Row.of", "List Int → R")
ITEMS = _packed("Row.items", "R → List Int")
GRID_OF = _packed("Grid.of", "List (List Int) → G")
ROWS = _packed("Grid.rows", "G → List (List Int)")
SCREEN = _packed("Grid.screen", "G → Res Screen")
SET_CELL = _packed("Grid.setCell", "G → Int → Int → Int → Res G")
SET_SPAN = _packed("Grid.setSpan", "G → Int → Option Int → Option Int → List Int → Res G")
PAINTED = _packed("Grid.painted", "G → Fun G (Res G) → Res G")
KNOWN = _packed("known", "[Screen.Known a] a → Res a")

# What stands for each primitive on lists.
ON_ROWS = dict(
    [
        _like("Row", lists.LEN, "R → Int"),
        _like("Row", lists.GET, "R → Int → Res Int"),
        _like("Row", lists.SET, "R → Int → Int → Res R"),
        _like("Row", lists.SET_SLICE, "R → Option Int → Option Int → List Int → R"),
        _like("Row", lists.PUSH, "R → Int → R"),
        (lists.APPEND, _packed("Row.append", "R → List Int → R")),
    ]
)
ON_GRIDS = dict(
    [
        _like("Grid", lists.LEN, "G → Int"),
        _like("Grid", lists.GET, "G → Int → Res R"),
        _like("Grid", lists.GET_OR, "G → Int → R → R"),
        _like("Grid", lists.SET, "G → Int → R → Res G"),
        _like("Grid", lists.PUT, "G → Int → R → G"),
        _like("Grid", lists.PUSH, "G → R → G"),
        (lists.APPEND, _packed("Grid.append", "G → List (List Int) → G")),
    ]
)

_SECTIONS = "Drawing.Sections"
CUT = Primitive(
    "Screen.Cut.of", "List a → Fun a Int → Fun a Int → Int → Screen.Cut", module=_SECTIONS
)
IN_SECTION = Primitive("Screen.Section.has", "Screen.Section → Int → Bool", module=_SECTIONS)
