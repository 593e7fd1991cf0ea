"""Comparing a world with a reading as Python's check does: by cells, and not by dtypes.

`to_numpy` gives int8 and `np.zeros` int64, so the two often differ. Rules still get the dtypes.
"""

from collections.abc import Iterator

from .. import _types as t
from .source import ModelSource


def _has_arrays(type_: t.Type) -> bool:
    return any(isinstance(inner, t.Array) for inner in t.within(type_))


def _is_loose(source: ModelSource) -> bool:
    """The readings of a game's source are its own states, dtypes and all."""
    return not source.engine and _has_arrays(source.reading)


def as_compared(source: ModelSource, term: str) -> str:
    """A reading, or an optional one, as `faithful` compares it."""
    return f"(Np.untyped {term})" if _is_loose(source) else term


def observer(source: ModelSource) -> str:
    """The function that gives a rule its view of a world."""
    return "observeTyped" if _is_loose(source) else "observe"


def instances(source: ModelSource) -> Iterator[str]:
    spelling, inside = source.translation.spelling, t.within(source.reading)
    for type_, name in spelling.declared.items():
        if type_ not in inside or not _has_arrays(type_):
            continue
        head = f"instance : Np.Untyped {name} where\n  untyped"
        if isinstance(type_, t.Union):
            cases = (spelling.case(type_, member) for member in type_.members)
            yield head + "".join(f"\n    | .{case} a => .{case} (Np.untyped a)" for case in cases)
        elif isinstance(type_, t.Record):
            fields = (f"Np.untyped a.{spelling.field(type_, field)}" for field in type_.fields)
            yield f"{head} a := ⟨{', '.join(fields)}⟩"
