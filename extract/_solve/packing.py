"""Worlds as numbers, with the Lean that turns them back: Lean reads a large number at once, and
a term only slowly. `Extract/Search/Tables.lean` is the other half."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import _types as t
from .._compiler.program import Translation
from .._proof.terms import Terms
from .._types.base import Data
from .._types.spelling import integer

_BITS_IN_A_PAGE = 4096
# So few distinct values are spelled out, whatever their type.
_FEW = 16


def literal(number: int) -> str:
    return f"(nat_lit {number if number < 2**32 else hex(number)})"


def width_of(numbers: Sequence[int]) -> int:
    return max(max(numbers, default=0).bit_length(), 1)


def packed(numbers: Sequence[int], width: int) -> str:
    return literal(sum(number << (width * n) for n, number in enumerate(numbers)))


def _table(values: Sequence[str], first: int = 0) -> str:
    if len(values) == 1:
        return f"(Search.Table.leaf {values[0]})"
    half = len(values) // 2
    left, right = _table(values[:half], first), _table(values[half:], first + half)
    return f"(Search.Table.node {literal(first + half)} {left}\n  {right})"


def paged(numbers: Sequence[int]) -> str:
    """A Lean function from a position to the number there."""
    width = width_of(numbers)
    each = max(_BITS_IN_A_PAGE // width, 1)
    pages = [packed(numbers[n : n + each], width) for n in range(0, len(numbers), each)]
    return f"Search.paged {literal(width)} {literal(each)}\n  {_table(pages)}"


@dataclass(frozen=True)
class Coded:
    """A number for each of some values, and the name of the Lean function that gives them back."""

    codes: list[int]
    decoder: str

    @property
    def base(self) -> int:
        return max(self.codes) + 1


class Coder:
    """Each part of a value takes only as many bits as the values at hand need."""

    def __init__(self, translation: Translation) -> None:
        self._spelling, self._terms = translation.spelling, Terms(translation)
        self._definitions: list[str] = []

    @property
    def paragraphs(self) -> list[str]:
        return self._terms.resolved(self._definitions)

    def coded(self, values: list[Data], type_: t.Type) -> Coded:
        keys = list(map(repr, values))
        distinct = dict(zip(keys, values, strict=True))
        codes, body = self._distinct(list(distinct.values()), type_)
        name = f"decode{len(self._definitions)}"
        result = self._spelling.type(type_)
        self._definitions.append(f"noncomputable def {name} (code : Nat) : {result} :=\n  {body}")
        by_key = dict(zip(distinct, codes, strict=True))
        return Coded([by_key[key] for key in keys], name)

    def _distinct(self, values: list[Data], type_: t.Type) -> tuple[list[int], str]:
        match type_ if len(values) > _FEW else None:
            case t.INT:
                low = min(values)
                body = f"Py.add ({integer(low)}) (Int.ofNat code)" if low else "Int.ofNat code"
                return [value - low for value in values], body
            case t.Record() | t.Tuple():
                return self._fields(values, type_)
            case t.Sequence(item) | t.Set(item):
                return self._items(values, item)
            case t.Dict():
                return self._items(values, t.Tuple(t.parts(type_)))
            case t.Optional(held):
                tagged = [[1, value[0]] if value else [0, None] for value in values]
                return self._cases(tagged, [t.NONE, held], ["(fun _ => none)", "some"])
            case t.Union(members):
                heads = [self._spelling.constructor(type_, member) for member in members]
                return self._cases(values, members, heads)
        terms = [self._terms.term(value, type_) for value in values]
        return list(range(len(values))), f"Search.Table.get {_table(terms)} code"

    def _fields(self, values: list[Data], type_: t.Type) -> tuple[list[int], str]:
        codes, unit, parts = [0] * len(values), 1, []
        for column, held in zip(zip(*values, strict=True), t.parts(type_), strict=True):
            part = self.coded(list(column), held)
            codes = [code + unit * digit for code, digit in zip(codes, part.codes, strict=True)]
            digit = f"Nat.mod (Nat.div code {literal(unit)}) {literal(part.base)}"
            parts.append(f"(Search.forced ({digit}) {part.decoder})")
            unit *= part.base
        if isinstance(type_, t.Tuple):
            return codes, "(" + ",\n   ".join(parts) + ")"
        return codes, "\n    ".join([f"{self._spelling.type(type_)}.mk", *parts])

    def _items(self, values: list[Data], item: t.Type) -> tuple[list[int], str]:
        items = self.coded([part for value in values for part in value], item)
        base, digits = items.base, iter(items.codes)
        codes = [_numeral(digits, len(value), base) for value in values]
        longest = max(map(len, values))
        return codes, f"Search.digits {literal(longest)} {literal(base)} {items.decoder} code"

    def _cases(
        self, values: list[Data], members: Sequence[t.Type], heads: Sequence[str]
    ) -> tuple[list[int], str]:
        present = sorted({index for index, _ in values})
        parts = {
            n: self.coded([v for index, v in values if index == n], members[n]) for n in present
        }
        digits = {n: iter(part.codes) for n, part in parts.items()}
        codes = [next(digits[n]) * len(present) + present.index(n) for n, _ in values]
        payload = f"Search.forced (Nat.div code {literal(len(present))})"
        cases = [f"({heads[n]} ({payload} {parts[n].decoder}))" for n in present]
        return codes, f"Search.Table.get {_table(cases)} (Nat.mod code {literal(len(present))})"


def _numeral(digits: Iterator[int], length: int, base: int) -> int:
    code = 0
    for digit in reversed(list(itertools.islice(digits, length))):
        code = code * base + digit + 1
    return code
