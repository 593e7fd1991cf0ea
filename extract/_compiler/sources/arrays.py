"""What an annotation says about an array."""

import ast
from collections.abc import Callable
from typing import Final

from ... import _types as t
from ..._types import Type
from ..._types.dtypes import ALIASES, USUAL, Names
from ..refusals import unsupported

NAMED: Final[dict[str, Type]] = {
    "numpy.ndarray": t.ARRAY,
    "numpy.typing.NDArray": t.ARRAY,
    **{f"numpy.{name}": t.Scalar(frozenset([dtype])) for name, dtype in ALIASES.items()},
}
_KINDS: Final = {
    "numpy.integer": USUAL - {"bool"},
    "numpy.signedinteger": frozenset(one for one in USUAL if one[0] == "i"),
    "numpy.unsignedinteger": frozenset(one for one in USUAL if one[0] == "u"),
    **{f"numpy.{name}": frozenset([dtype]) for name, dtype in ALIASES.items()},
}
External = Callable[[ast.expr], str | None]


def annotated(name: str, arguments: list[ast.expr], external: External) -> Type:
    """`NDArray[np.int8]`, or `np.ndarray[tuple[int, int], np.dtype[np.int8]]`."""
    match name, arguments:
        case "NDArray", [dtype]:
            return t.Array(dtypes=_dtypes(dtype, external))
        case _, [shape, ast.Subscript(_, dtype)]:
            return t.Array(_ranks(shape), _dtypes(dtype, external))
        case _, [shape, *_]:
            return t.Array(_ranks(shape))
    return t.ARRAY


def _dtypes(node: ast.expr, external: External) -> Names:
    name = external(node) or ""
    if "float" in name or "complex" in name:
        raise unsupported("an array of floats", "keep to integers and booleans", node)
    return _KINDS.get(name, USUAL)


def _ranks(shape: ast.expr) -> frozenset[int]:
    if not isinstance(shape, ast.Subscript):
        return t.ARRAY.ranks
    extents = shape.slice.elts if isinstance(shape.slice, ast.Tuple) else [shape.slice]
    is_open = not extents or getattr(extents[-1], "value", None) is ...
    return t.ARRAY.ranks if is_open else frozenset([len(extents)])
