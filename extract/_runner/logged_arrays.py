"""Nested lists in a log, as a NumPy array."""

from typing import Any, get_args

import numpy as np

from .._types.dtypes import DTYPES, limits


def _dtype(kind: Any) -> str | None:
    """The one that the annotation names."""
    if isinstance(kind, type) and issubclass(kind, np.generic) and kind.__name__ in DTYPES:
        return kind.__name__
    return next(filter(None, map(_dtype, get_args(kind))), None)


def array_of(value: Any, kind: Any) -> Any:
    """Raises `ValueError`, with what the value must be. NumPy alone would round and wrap."""
    cells = np.array(value, dtype=object)
    kinds = set(map(type, cells.ravel()))
    if not cells.ndim or not kinds <= {int, bool}:
        raise ValueError("an array of whole numbers or of true and false, with rows of one length")
    dtype = _dtype(kind) or ("bool" if kinds == {bool} else "int64")
    low, high = limits(dtype)
    if cells.size and not low <= cells.min() <= cells.max() <= high:
        raise ValueError(f"an array of {dtype}, from {low} to {high}")
    return cells.astype(dtype)
