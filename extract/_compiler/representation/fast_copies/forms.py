"""The types of a fast copy's values. Each knows the plain type that it stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from .... import _types as t
from ...._types import Type
from ...._types.spelling import Spelling
from ...ir.runtime import fast
from ..forms import bare

Path = tuple[int, ...]
_DEEPEST = 4


class Unfit(Exception):
    """The loop does something that a fast copy in these forms cannot."""


@dataclass(frozen=True)
class Packed(Type):
    """A container in one of the runtime's other forms."""

    holder: fast.Holder
    plain: Type

    def __str__(self) -> str:
        return f"{self.holder.name}[{self.plain}]"

    @property
    def entries(self) -> tuple[Type, ...]:
        return bare(self.plain.parts[0]).parts if self.holder is fast.ROWS else self.plain.parts

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.applied(self.holder.name, *self.entries)


@dataclass(frozen=True)
class Line(Type):
    """A row of a packed grid."""

    plain: Type

    def __str__(self) -> str:
        return f"line[{self.plain}]"

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.applied(fast.LINE, *self.plain.parts)


@dataclass(frozen=True)
class Opened(t.Tuple):
    """A record or a tuple that holds a packed container, as the tuple of its parts."""

    plain: Type = field(default=t.NEVER, kw_only=True)

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return replace(self, items=new)


def is_fast(type_: Type) -> bool:
    if isinstance(type_, t.Control):
        return any(map(is_fast, type_.parts))
    return isinstance(type_, Packed | Opened)


def plain_type(type_: Type) -> Type:
    if isinstance(type_, t.Control):
        return type_.with_parts(tuple(map(plain_type, type_.parts)))
    return type_.plain if isinstance(type_, Packed | Line | Opened) else type_


def can_open(type_: Type) -> bool:
    if isinstance(type_, t.Control):
        return type_.name != "Sum"
    return isinstance(type_, t.Tuple | t.Closure | t.Record)


def with_forms(plain: Type, forms: Iterable[Type]) -> Type:
    """The whole, with those of its parts that are fast in these forms."""
    plain = bare(plain)
    parts = tuple(map(merged, plain.parts, forms))
    if not any(map(is_fast, parts)):
        return plain
    return plain.with_parts(parts) if isinstance(plain, t.Control) else Opened(parts, plain=plain)


def merged(one: Type, other: Type) -> Type:
    """Of two forms of one value: packed wherever either is, and as the first where both are."""
    if not is_fast(other) or isinstance(one, Packed):
        return one
    return one.with_parts(tuple(map(merged, one.parts, other.parts))) if is_fast(one) else other


def containers_in(type_: Type, path: Path = ()) -> Iterator[tuple[Path, Type]]:
    if isinstance(type_ := bare(type_), t.Container):
        yield path, type_
    elif can_open(type_) and len(path) < _DEEPEST:
        for position, part in enumerate(type_.parts):
            yield from containers_in(part, (*path, position))


def packed_at(type_: Type, path: Path, holder: fast.Holder) -> Type:
    if not path:
        return Packed(holder, bare(type_))
    parts = list(bare(type_).parts)
    parts[path[0]] = packed_at(parts[path[0]], path[1:], holder)
    return with_forms(type_, parts)


def is_coded(type_: Type) -> bool:
    """Whether its values have a hash, the usual ones a small number, and a strict order."""
    if isinstance(type_, t.Tuple | t.Record | t.Sequence | t.Set):
        return bool(type_.parts) and all(map(is_coded, type_.parts))
    return type_ in (t.INT, t.BOOL, t.STR) or (
        isinstance(type_, t.Enum | t.Choice) and _is_own(type_)
    )


def _is_own(type_: t.Enum | t.Choice) -> bool:
    return len(type_.members) > 1 and not t.is_outcome(type_)
