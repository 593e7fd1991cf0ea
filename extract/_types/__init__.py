"""The types of translated values. Each is described once, by a subclass of `base.Type`.

`spelling`, `tables`, `draws` and `expectations` hold what one job shares between all types.
"""

from .arrays import ARRAY, ELLIPSIS, SLICE, Array
from .base import Basic, Origin, Type, parts, with_parts, within
from .chance import CHOICES, RANDOM, UNSEEDED, WithChoices
from .containers import Container, Dict, Sequence, SequenceKind, Set
from .dtypes import NP_BOOL, NP_FLOAT, DType, Scalar
from .enumerations import Choice, Enum, is_outcome
from .graphs import DICE, Graph, Pool, Ref, Table, pools_in
from .internal import REFUSED, Cell, Closure, Control, Error
from .numbers import FLOAT, FRACTION, INT, NUMBER, Bounded
from .pictures import SCREEN, SPRITE
from .products import Record, Tuple, tags
from .scalars import BOOL, NEVER, NONE, STR
from .unions import Optional, Union, Unset, next_world

__all__ = [
    "BOOL",
    "FLOAT",
    "FRACTION",
    "INT",
    "NEVER",
    "NONE",
    "NUMBER",
    "RANDOM",
    "REFUSED",
    "SCREEN",
    "SPRITE",
    "STR",
    "Basic",
    "Bounded",
    "Cell",
    "Choice",
    "Closure",
    "Container",
    "Control",
    "Dict",
    "Enum",
    "Error",
    "Graph",
    "Optional",
    "Origin",
    "Pool",
    "Record",
    "Ref",
    "Sequence",
    "SequenceKind",
    "Set",
    "Table",
    "Tuple",
    "Type",
    "Union",
    "Unset",
    "is_outcome",
    "next_world",
    "parts",
    "pools_in",
    "tags",
    "with_parts",
    "within",
]  # fmt: skip
__all__ += ["ARRAY", "ELLIPSIS", "NP_BOOL", "NP_FLOAT", "SLICE", "Array", "DType", "Scalar"]
__all__ += ["CHOICES", "DICE", "UNSEEDED", "WithChoices"]
