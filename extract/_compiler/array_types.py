"""How NumPy's types meet Python's, for `lattice`."""

from collections.abc import Callable
from typing import Final

from .. import _types as t
from .._types import Type
from .._types.dtypes import WEAK

_IN_PYTHON: Final[dict[Type, Type]] = {t.NP_BOOL: t.BOOL, t.NP_FLOAT: t.FLOAT}
_PYTHONS_INT: Final = t.Scalar(frozenset([WEAK]))


def is_scalar(type_: Type) -> bool:
    return isinstance(type_, t.Scalar) or type_ in _IN_PYTHON


def may_be_scalar(type_: Type) -> bool:
    return isinstance(type_, t.Array) and 0 in type_.ranks


def cell_type(array: t.Array) -> t.Scalar:
    return t.Scalar(array.dtypes, is_tagged=len(array.dtypes) > 1)


def in_python(type_: Type) -> Type:
    """The type of Python's own that has the same values."""
    return t.INT if isinstance(type_, t.Scalar) else _IN_PYTHON.get(type_, type_)


def met(types: list[Type], loosely: bool) -> list[Type]:
    """Types that are about to be joined. Where NumPy's scalars meet Python's, they become one."""
    if not any(is_scalar(one) or may_be_scalar(one) for one in types):
        return types
    if any(in_python(one) in (t.INT, t.FLOAT, t.NUMBER, t.BOOL) for one in types):
        types = [_as_scalar(one) for one in types]
    if loosely:
        return [in_python(one) for one in types]
    wider = {own: numpys for numpys, own in _IN_PYTHON.items() if numpys in types}
    if any(isinstance(one, t.Scalar) for one in types):
        wider |= {one: _PYTHONS_INT for one in types if one == t.INT or isinstance(one, t.Bounded)}
    return [wider.get(one, one) for one in types]


def _as_scalar(type_: Type) -> Type:
    return cell_type(type_) if isinstance(type_, t.Array) and 0 in type_.ranks else type_


def throughout(change: Callable[[Type], Type], type_: Type) -> Type:
    """Changes the types without parts. Classes and unions, which have names in Lean, stay."""
    if not isinstance(type_, t.Tuple | t.Container | t.Optional):
        return change(type_)
    parts = tuple(throughout(change, part) for part in type_.parts)
    return type_ if parts == type_.parts else type_.with_parts(parts)


def untagged(type_: Type) -> Type:
    return t.Scalar(type_.classes) if isinstance(type_, t.Scalar) else type_


def as_key(type_: Type) -> Type:
    """The type at which Lean's equality is Python's. Tags are dropped.

    A cell that might be a boolean is taken not to be one, or little could be known of 0 and 1.
    """

    def one(part: Type) -> Type:
        part = _as_scalar(part)
        if isinstance(part, t.Scalar) and part.is_tagged:
            return t.Scalar(part.classes - {"bool"})
        return part

    return throughout(one, type_)


def lean_form(type_: Type) -> Type:
    """The same for two types that differ only in what is known of their scalars."""
    return throughout(lambda one: one if getattr(one, "is_tagged", 0) else in_python(one), type_)
