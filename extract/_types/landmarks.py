"""The constants in a program's source, their neighbours, and data that is built around them.

A program changes its ways at its constants, and neither a recording nor a random draw comes near
one like 100,000. A type says what is `near` them, unless it is a product, a sum or a container.
"""

import ast
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, combinations, cycle, islice, pairwise, product
from pathlib import Path
from random import Random
from typing import Any, Final, Self

from .._errors import ExtractError
from .._imports.parser import parsed
from .base import Constants, Data, Type, ValueMismatch
from .containers import Container, Dict, Sequence, Set
from .numbers import INT
from .products import Product
from .scalars import STR
from .unions import Sum

_LARGEST: Final = 2**256
_LONGEST: Final = 1025
_MOST_COMBINED: Final = 12
_MOST_PARTS: Final = 200
_DEEPEST: Final = 6
_RANGE: Final = Sequence(INT, "range")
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
class Landmarks(Constants):
    """In each tuple, the constants and their neighbours come before what is derived from them."""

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
        integers = _once(n + step for n in (*whole, *derived) for step in (0, -1, 1))
        reals = sorted({0.0, *map(float, numbers)})
        floats = [
            near
            for n in reals
            for near in (n, math.nextafter(n, -math.inf), math.nextafter(n, math.inf), -n)
        ]
        # Arithmetic on the constants is mostly exact. It rounds at the decimals between them.
        floats += (a + (b - a) * n / 10 for a, b in pairwise(reals) for n in (1, 3, 7))
        words = sorted({"", *(text for text in found if type(text) is str and len(text) < 80)})
        texts = [near for text in words for near in (text, text[:-1], text + "a")]
        texts += ("a" * size for size in integers if 0 <= size <= _LONGEST)
        direct = len({n + step for n in whole for step in (0, -1, 1)})
        return cls(integers, _once(floats), _once(texts), direct)

    def sizes(self, most: int = _LONGEST) -> list[int]:
        return [n for n in self.integers if 0 <= n <= most]

    def around(
        self, seeds: Iterable[Data], type_: Type, count: int, seed: int = 0
    ) -> Iterator[Data]:
        """At most `count` distinct values: seeds with one part on a landmark, then with several."""
        chance, seen = Random(seed), set[str]()
        seeds = list(seeds) or self._fresh(type_, _DEEPEST)[:1]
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
                    if len(seen) < count and repr(data := type_.validate(data)) not in seen:
                        seen.add(repr(data))
                        yield data

    def _fresh(self, type_: Type, depth: int) -> list[Data]:
        """A simple value of each kind that the type has. `depth` ends a recursive type."""
        if depth < 0:
            return []
        if isinstance(type_, Sum):
            firsts = enumerate(self._fresh(case, depth - 1)[:1] for case in type_.cases)
            return [type_.tagged(n, one) for n, first in firsts for one in first]
        if isinstance(type_, Product):
            return list(map(list, product(*(self._fresh(p, depth - 1)[:1] for p in type_.parts))))
        return [[]] if isinstance(type_, Container) else type_.near(self)[:1]

    def _resized(self, data: Data, type_: Container, size: int) -> Data:
        items = data or self._fresh(type_.entry, _DEEPEST)[:1]
        if type_ == _RANGE or (isinstance(type_, Set) and type_.item == INT):
            return list(range(size))
        if items and isinstance(type_, Dict) and type_.key in (INT, STR):
            return [[n if type_.key == INT else str(n), items[0][1]] for n in range(size)]
        return list(islice(cycle(items), size))

    def _varied(self, data: Data, type_: Type, depth: int) -> Iterator[Data]:
        """`data` with one part changed, in every way."""
        if depth < 0:
            return
        yield from type_.near(self)
        if isinstance(type_, Container):
            yield from (self._resized(data, type_, size) for size in self.sizes())
            for first in [] if type_ == _RANGE else self._resized(data, type_, 1):
                yield from ([one, *data[1:]] for one in self._varied(first, type_.entry, depth - 1))
        elif isinstance(type_, Product):
            for at, part in enumerate(type_.parts):
                varied = self._varied(data[at], part, depth - 1)
                yield from ([*data[:at], one, *data[at + 1 :]] for one in varied)
        elif isinstance(type_, Sum):
            starts = dict(map(type_.untagged, [*self._fresh(type_, depth), data]))
            for n, start in starts.items():
                varied = self._varied(start, type_.cases[n], depth - 1)
                yield from (type_.tagged(n, one) for one in chain([start], varied))

    def _scrambled(self, data: Data, type_: Type, chance: Random) -> Data:
        # A hypothesis often ties two numbers together, so they move to the same landmark.
        shared = chance.choice(self.integers)

        def moved(part: Data, kind: Type) -> Data:
            if isinstance(kind, Product):
                return list(map(moved, part, kind.parts))
            if chance.random() < 0.5 or kind == _RANGE:
                return part
            if kind == INT and chance.random() < 0.5:
                return shared + chance.choice((0, 0, 1, -1))
            if isinstance(kind, Container):
                if chance.random() < 0.3:
                    part = self._resized(part, kind, chance.choice(self.sizes(8)))
                return [moved(item, kind.entry) for item in part[:8]] + part[8:]
            if isinstance(kind, Sum):
                n, held = kind.untagged(chance.choice([part, *self._fresh(kind, 2)]))
                return kind.tagged(n, moved(held, kind.cases[n]))
            return chance.choice(kind.near(self) or [part])

        return moved(data, type_)


def _once(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= _LARGEST


def _written(path: Path) -> Iterator[Any]:
    with suppress(ExtractError, RecursionError):
        yield from map(_folded, ast.walk(parsed(path)))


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
