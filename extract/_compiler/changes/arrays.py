"""NumPy's arrays. Unlike a list's, a slice of one is the same object, and functions write to them.

A view is taken for its base, with the base's mark. It also knows how many axes it has at most, so
that a cell of a constant is not taken for a row of it.
"""

import ast
from typing import Final, NamedTuple

from ..._types.dtypes import ALIASES
from .references import Arguments, Box, Method, Reference, References


class _Axes(NamedTuple):
    """None stands for as many as the arrays of its constant have."""

    most: int | None


NEW: Final = Box("known", _Axes(None))
_MANY: Final = 9


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Functions and methods alike. These write to their first argument.
_WRITING = _names(
    """
    at byteswap copyto fill fill_diagonal itemset nditer nested_iters partition place put
    put_along_axis putmask resize setfield setflags shuffle sort
    """
)
# These write to an argument that follows the first, and any other to one that follows the second.
_OF_ONE = _names(
    """
    abs absolute bitwise_count bitwise_invert bitwise_not ceil conj conjugate fabs fix floor invert
    isfinite isinf isnan isneginf isposinf logical_not negative positive reciprocal rint sign
    signbit square trunc
    """
)
_NO_OUTPUT = _names("full full_like insert ix_ meshgrid pad select where")
# What these give shares no cell with what they are given.
_COPYING = _OF_ONE - {"conj", "conjugate"} | _names(
    """
    add all amax amin any append arange argmax argmin argsort argwhere array array_equal astype
    bincount clip column_stack concatenate copy count_nonzero cumsum delete dot empty empty_like
    equal eye flatnonzero flatten full full_like hstack indices isin item kron logical_and
    logical_or logical_xor max maximum mean min minimum multiply nonzero not_equal ones ones_like
    outer pad prod repeat roll sort stack subtract sum take tile tobytes tolist tril triu unique
    vstack where zeros zeros_like
    """
)
# Dtypes and keys, which a library is given but does not call with the other arguments.
_INERT = frozenset(ALIASES) | _names("float32 float64 index_exp newaxis s_")
ELLIPSIS: Final = Box("known", ...)
_VIEWS = _names("T base data flags flat mT real")
_METHODS = (_WRITING | _COPYING) | _names(
    "choose compress conj conjugate diagonal ravel reshape round squeeze swapaxes transpose view"
)


def is_array(one: Reference) -> bool:
    return type(one) is Box and isinstance(one.site, _Axes)


def among(values: References) -> References:
    return set(filter(is_array, values))


def _with_axes(array: Box, most: int) -> References:
    if most <= 0:
        return set()
    return {Box("known", _Axes(most), guard=array.guard) if array.guard else NEW}


def indexed(array: Box, integers: int) -> References:
    """What is left of it after this many integers of a key."""
    assert isinstance(array.site, _Axes)
    most = array.site.most or (array.guard and array.guard.axes) or _MANY
    return _with_axes(array, most if most == _MANY else most - integers)


def views(values: References) -> References:
    """Of any shape."""
    return {view for one in among(values) if type(one) is Box for view in _with_axes(one, _MANY)}


def attribute(array: Box, name: str | None) -> References:
    if name is None or name in _VIEWS:
        return views({array})
    return {Method(array, name)} if name in _METHODS or name.startswith("__") else set()


def is_copying(name: str) -> bool:
    return name in _COPYING | _INERT


def subscripted(owners: References, index: ast.expr, key: References) -> References:
    """`key` is what the index may refer to, which for integers is nothing."""
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    if any(isinstance(part, ast.Constant) and type(part.value) is not int for part in parts):
        return views(owners)
    if key - among(key) or any(isinstance(part, ast.Starred) for part in parts):
        return views(owners)
    integers = sum(not isinstance(part, ast.Slice) for part in parts)
    found = {v for one in among(owners) if type(one) is Box for v in indexed(one, integers)}
    # An array in the key makes a copy, but it may as well be a scalar.
    return found | ({NEW} if key and among(owners) else set())


def written(name: str, given: Arguments, *, is_method: bool) -> References:
    """The arguments that may change. A method's first is its receiver."""
    first = 1 if name in _OF_ONE else len(given.positional) if name in _NO_OUTPUT else 2
    found = set().union(given.named.get("out", ()), *given.positional[first:])
    is_special = name.startswith("__") and name not in ("__len__", "__getitem__", "__eq__")
    if (name in _WRITING and (is_method or name != "sort")) or is_special:
        found |= given.at(0).union(*(() if given.positional else given.named.values()))
    if name not in _COPYING | _NO_OUTPUT | _INERT:
        found |= given.spread
    return found | (given.at(0) if "overwrite_input" in given.named else set())


def result(name: str, call: ast.AST, reached: References) -> References:
    keywords = getattr(call, "keywords", ()) if name not in _INERT else ()
    may_share = any(one.arg in ("copy", "out", None) for one in keywords)
    return {NEW} | (views(reached) if may_share or not is_copying(name) else set())
