"""The constants in a program's source, their neighbours, and data that is built around them.

A program changes its ways at its constants, and neither a recording nor a random draw comes near
one like 100,000. All data here is canonical, as in `values.py`.
"""

import ast
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, cycle, islice
from pathlib import Path
from random import Random
from typing import Any, Final, Self

from .. import _types as t
from .._types.base import Data, ValueMismatch, validated

_LARGEST: Final = 2**256
_LONGEST: Final = 1025
_MOST_COMBINED: Final = 12
_MOST_PARTS: Final = 200
_DEEPEST: Final = 6
_OPERATORS: Final[dict[type, Callable[[Any, Any], Any]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: lambda base, power: base**power if abs(power) <= 256 else None,
    ast.LShift: lambda number, bits: number << bits if bits <= 256 else None,
}


@dataclass(frozen=True)
class Landmarks:
    """In each tuple, the constants and their neighbours come before what is derived from them."""

    integers: tuple[int, ...]
    floats: tuple[float, ...]
    texts: tuple[str, ...]
    # How many of the integers are not derived.
    direct: int

    @classmethod
    def of(cls, paths: Iterable[Path], values: Iterable[object] = ()) -> Self:
        """`values` are live ones, such as globals, for the constants that are computed."""
        found = [*(c for path in paths for c in _written(path)), *_held(list(values), _DEEPEST)]
        numbers = [n for n in found if _is_number(n)]
        whole = sorted({0, *map(int, numbers)}, key=lambda n: (abs(n), n))
        # `x - 7 == LIMIT` turns at a number that is written nowhere.
        pairs = combinations(whole[-_MOST_COMBINED:], 2)
        derived = [*(-n for n in whole), *(n for a, b in pairs for n in (b + a, b - a))]
        integers = (n + step for n in (*whole, *derived) for step in (0, -1, 1))
        floats = (
            near
            for n in sorted({0.0, *map(float, numbers)})
            for near in (n, math.nextafter(n, -math.inf), math.nextafter(n, math.inf), -n)
        )
        words = sorted({"", *(text for text in found if type(text) is str and len(text) < 80)})
        texts = (near for text in words for near in (text, text[:-1], text + "a"))
        direct = len({n + step for n in whole for step in (0, -1, 1)})
        return cls(_once(integers), _once(floats), _once(texts), direct)

    def sizes(self, most: int = _LONGEST) -> list[int]:
        return [n for n in self.integers if 0 <= n <= most]

    def around(
        self, seeds: Sequence[Data], type_: t.Type, count: int, seed: int = 0
    ) -> Iterator[Data]:
        """At most `count` distinct values: seeds with one part on a landmark, then with several."""
        chance, seen = Random(seed), set[str]()
        seeds = list(seeds) or list(islice(self._fresh(type_, _DEEPEST), 1))
        if not seeds:
            return
        # The derived numbers are many, and must not crowd out the constants themselves.
        near = replace(self, integers=self.integers[: self.direct])
        single: list[Data] = []
        for landmarks, share in ((near, count // 2), (self, 3 * count // 4)):
            varied = list(islice(landmarks._varied(seeds[0], type_, _DEEPEST), 20 * count))
            room = share - len(single)
            single += varied if len(varied) <= room else chance.sample(varied, room)
        several = (near._scrambled(chance.choice(seeds), type_, chance) for _ in range(count))
        for group in (single, several):
            for data in group:
                # Two members of a set, or two keys, may have become one.
                with suppress(ValueMismatch):
                    if len(seen) < count and repr(data := validated(data, type_)) not in seen:
                        seen.add(repr(data))
                        yield data

    def _scalars(self, type_: t.Type) -> Sequence[Data]:
        match type_:
            case t.INT:
                return self.integers
            case t.Bounded(low, high):
                return _once([low, high, *(n for n in self.integers if low <= n <= high)])
            case t.FLOAT:
                return [n.hex() for n in self.floats]
            case t.NUMBER:
                return [*self.integers, *self._scalars(t.FLOAT)]
            case t.FRACTION:
                ratios = (Fraction(n).limit_denominator() for n in (*self.integers, *self.floats))
                return [[q.numerator, q.denominator] for q in _once(ratios)]
            case t.STR:
                return [*self.texts, *("a" * size for size in self.sizes())]
            case t.BOOL:
                return [False, True]
            case t.NONE:
                return [None]
            case t.SCREEN | t.SPRITE:
                return [[1, 1, "0"]]
            case t.Enum(members=names) | t.Choice(names):
                return names
        return ()

    def _fresh(self, type_: t.Type, depth: int) -> Iterator[Data]:
        """A simple value of each kind that the type has. `depth` ends a recursive type."""
        match type_:
            case _ if depth < 0:
                return
            case t.Sequence() | t.Set() | t.Dict():
                yield []
            case t.Optional(held):
                yield None
                yield from ([one] for one in self._fresh(held, depth - 1))
            case t.Union(members):
                for index, member in enumerate(members):
                    yield from ([index, one] for one in islice(self._fresh(member, depth - 1), 1))
            case t.Tuple() | t.Record():
                parts = [list(islice(self._fresh(p, depth - 1), 1)) for p in t.parts(type_)]
                if all(parts):
                    yield [part for (part,) in parts]
            case _:
                yield from self._scalars(type_)[:1]

    def _resized(self, data: Data, type_: t.Type, size: int) -> Data:
        item = _item(type_)
        items = data or list(islice(self._fresh(item, _DEEPEST), 1))
        if items and isinstance(type_, t.Set) and item == t.INT:
            return list(range(size))
        if items and isinstance(type_, t.Dict) and type_.key in (t.INT, t.STR):
            return [[n if type_.key == t.INT else str(n), items[0][1]] for n in range(size)]
        return list(islice(cycle(items), size))

    def _varied(self, data: Data, type_: t.Type, depth: int) -> Iterator[Data]:
        """`data` with one part changed, in every way."""
        match type_:
            case _ if depth < 0:
                return
            case t.Sequence(_, "range"):
                yield from (list(range(size)) for size in self.sizes())
            case t.Sequence() | t.Set() | t.Dict():
                yield from (self._resized(data, type_, size) for size in self.sizes())
                for first in self._resized(data, type_, 1):
                    varied = self._varied(first, _item(type_), depth - 1)
                    yield from ([one, *data[1:]] for one in varied)
            case t.Tuple() | t.Record():
                for at, part in enumerate(t.parts(type_)):
                    varied = self._varied(data[at], part, depth - 1)
                    yield from ([*data[:at], one, *data[at + 1 :]] for one in varied)
            case t.Optional(held):
                yield None
                for present in data or islice(self._fresh(held, depth), 1):
                    yield from ([one] for one in self._varied(present, held, depth - 1))
            case t.Union(members):
                for index, inner in self._fresh(type_, depth):
                    start = data[1] if index == data[0] else inner
                    yield [index, start]
                    varied = self._varied(start, members[index], depth - 1)
                    yield from ([index, one] for one in varied)
            case _:
                yield from self._scalars(type_)

    def _scrambled(self, data: Data, type_: t.Type, chance: Random) -> Data:
        # A hypothesis often ties two numbers together, so they move to the same landmark.
        shared = chance.choice(self.integers)

        def moved(part: Data, kind: t.Type) -> Data:
            match kind:
                case t.Tuple() | t.Record():
                    return list(map(moved, part, t.parts(kind)))
                case _ if chance.random() < 0.5:
                    return part
                case t.INT if chance.random() < 0.5:
                    return shared + chance.choice((0, 0, 1, -1))
                case t.Sequence(_, "range"):
                    return part
                case t.Sequence() | t.Set() | t.Dict():
                    if chance.random() < 0.3:
                        part = self._resized(part, kind, chance.choice(self.sizes(8)))
                    return [moved(item, _item(kind)) for item in part[:8]] + part[8:]
                case t.Optional(held):
                    part = part or chance.choice(list(self._fresh(kind, 2)))
                    return part and [moved(part[0], held)]
                case t.Union(members):
                    index, inner = chance.choice([part, *self._fresh(kind, 2)])
                    return [index, moved(inner, members[index])]
            return chance.choice(self._scalars(kind) or [part])

        return moved(data, type_)


def _once(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))


def _item(type_: t.Type) -> t.Type:
    return t.Tuple(t.parts(type_)) if isinstance(type_, t.Dict) else t.parts(type_)[0]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= _LARGEST


def _written(path: Path) -> Iterator[Any]:
    with suppress(OSError, SyntaxError, ValueError, RecursionError):
        yield from map(_folded, ast.walk(ast.parse(path.read_bytes())))


def _folded(node: ast.AST) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), operand) if _is_number(number := _folded(operand)):
            return -number
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            if _is_number(second := _folded(right)) and _is_number(first := _folded(left)):
                with suppress(ArithmeticError, TypeError, ValueError):
                    return _OPERATORS[type(sign)](first, second)
    return None


def _held(values: Iterable[Any], depth: int) -> Iterator[Any]:
    for value in values:
        if type(value) in (int, float, str):
            yield value
        elif depth and isinstance(value, list | tuple | set | frozenset | dict):
            yield len(value)
            parts = value.items() if isinstance(value, dict) else value
            yield from _held(islice(parts, _MOST_PARTS), depth - 1)
        elif depth and (names := getattr(type(value), "__dataclass_fields__", None)):
            yield from _held((getattr(value, name, None) for name in names), depth - 1)
