"""Every value of a finite type: as data, and in the same order as a Lean `Listing`."""

import itertools
import math
from collections.abc import Sequence

from .._compiler import types as t
from .._compiler.printing.spelling import Spelling, integer
from .._compiler.values import Data


def unbounded_part(type_: t.Type, name: str) -> tuple[str, t.Type] | None:
    """The first part of the type that has infinitely many values, with a name for it."""
    match type_:
        case t.BOOL | t.NONE | t.Bounded() | t.Enum() | t.Choice():
            return None
        case t.Record():
            parts = [(f"{type_.name}.{field}", held) for field, held in type_.fields.items()]
        case t.Tuple(items):
            parts = [(f"{name}[{index}]", item) for index, item in enumerate(items)]
        case t.Union() | t.Optional():
            parts = [(name, part) for part in t.parts(type_)]
        case _:
            return name, type_
    return next(filter(None, (unbounded_part(held, label) for label, held in parts)), None)


def count(type_: t.Type) -> int:
    match type_:
        case t.Bounded(low, high):
            return high - low + 1
        case t.Record() | t.Tuple():
            return math.prod(map(count, t.parts(type_)))
        case t.Union() | t.Optional():
            return sum(map(count, t.parts(type_))) + isinstance(type_, t.Optional)
    return len(every_value(type_))


def every_value(type_: t.Type) -> list[Data]:
    match type_:
        case t.BOOL:
            return [False, True]
        case t.NONE:
            return [None]
        case t.Bounded(low, high):
            return list(range(low, high + 1))
        case t.Enum(members=names) | t.Choice(names):
            return list(names)
        case t.Record() | t.Tuple():
            return list(map(list, itertools.product(*map(every_value, t.parts(type_)))))
        case t.Optional(held):
            return [None, *([value] for value in every_value(held))]
        case t.Union(members):
            return [[n, value] for n, member in enumerate(members) for value in every_value(member)]
    raise TypeError(f"{type_} is not finite")


def lean_listing(type_: t.Type, spelling: Spelling) -> str:
    """A term of type `Search.Listing _`, which includes the proof that nothing is left out."""
    name = spelling.type(type_)
    parts = [lean_listing(part, spelling) for part in t.parts(type_)]
    match type_:
        case t.BOOL:
            text = "Search.Listing.bool"
        case t.NONE | t.Choice((_,)):
            text = "Search.Listing.unit"
        case t.Bounded(low, high):
            text = f"Search.Listing.between ({integer(low)}) ({integer(high)}) (by decide)"
        case t.Enum(members=(only,)):
            text = f"Search.Listing.single {spelling.constructor(type_, only)} fun _ => rfl"
        case t.Enum(members=names) | t.Choice(names):
            first, *rest = (spelling.constructor(type_, member) for member in names)
            text = (
                f"Search.Listing.ofList {first} [{', '.join(rest)}] {name}.ctorIdx"
                " fun value => by cases value <;> rfl"
            )
        case t.Optional():
            text = f"Search.Listing.option {parts[0]}"
        case t.Tuple():
            text = chained("product", parts)
        case t.Record():
            fields = [f"f{n}" for n in range(len(parts))]
            together, made = f"({', '.join(fields)})", " ".join([f"{name}.mk", *fields])
            text = (
                f"Search.Listing.map {chained('product', parts)} (fun {together} => {made})"
                f" (fun ⟨{', '.join(fields)}⟩ => ⟨{together}, rfl⟩)"
            )
        case t.Union(members):
            cases = [f".{spelling.case(type_, member)} value" for member in members]
            sides = list(zip(alternatives(["value"] * len(cases)), cases, strict=True))
            made = " ".join(f"| {side} => {case}" for side, case in sides)
            onto = " ".join(f"| {case} => ⟨{side}, rfl⟩" for side, case in sides)
            text = f"Search.Listing.map {chained('sum', parts)} (fun {made}) (fun {onto})"
        case _:
            raise TypeError(f"{type_} is not finite")
    return f"({text} : Search.Listing ({name}))"


def chained(operation: str, listings: Sequence[str]) -> str:
    if len(listings) < 2:
        return listings[0] if listings else "Search.Listing.unit"
    return (
        f"(Search.Listing.{operation}\n    {listings[0]}\n    {chained(operation, listings[1:])})"
    )


def alternatives(values: Sequence[str]) -> list[str]:
    """Each value at its own place in a chain of sums."""
    last = len(values) - 1
    return [
        "(.inr " * n + (value if n == last else f"(.inl {value})") + ")" * n
        for n, value in enumerate(values)
    ]
