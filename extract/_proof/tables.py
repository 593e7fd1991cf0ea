"""The values and screens of one module, stored in tables that the kernel unpacks.

Each value gets a code: an integer is its own, and anything else has the number of its row.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .._compiler import types as t
from .._compiler.printing.spelling import Spelling, enclosed
from .._drawing.packing import colour_bits, lean_literal
from .._drawing.pictures import Screen
from .rows import Column, Rows, literal, picked

# Changes on neighbouring rows of a screen stay in one run.
_RUN_OF_CHANGES = re.compile(r"[^0](?:0{0,70}[^0])*")
_MOST_SCREENS_COMPARED = 16
# A screen's bits, the whole screen that it comes from, and the first of its changes.
_Chain = tuple[int, int, int]


@dataclass
class _Table:
    rows: Rows = field(default_factory=Rows)
    # For lists: the items, one list after another, and the code of each distinct list.
    items: Rows = field(default_factory=Rows)
    lists: dict[tuple[int, ...], int] = field(default_factory=dict)
    # For unions, the members in use; for the types that are not packed, the values' terms.
    choices: dict[Any, int] = field(default_factory=dict)


def _item(type_: t.Type) -> t.Type | None:
    if isinstance(type_, t.Dict):
        return t.Tuple(t.parts(type_))
    return type_.item if isinstance(type_, t.Sequence | t.Set) else None


def _is_numbered(type_: t.Type) -> bool:
    """Whether the code of a value is the number of its row."""
    return type_ != t.INT and not isinstance(type_, t.Bounded | t.Optional)


class Tables:
    """First ask for every `code`. Then `value` spells them, and fills `definitions`."""

    def __init__(self, spelling: Spelling) -> None:
        self.definitions: list[str] = []
        self._spelling = spelling
        self._tables: dict[t.Type, _Table] = {}
        self._names: dict[t.Type, str] = {}

    def code(self, data: Any, type_: t.Type) -> int:
        if type_ == t.INT or isinstance(type_, t.Bounded):
            return int(data)
        table = self._tables.get(type_) or self._tables.setdefault(type_, _Table())
        if isinstance(type_, t.Record | t.Tuple):
            return table.rows.number(*map(self.code, data, t.parts(type_)))
        if item := _item(type_):
            codes = tuple(self.code(part, item) for part in data)
            if codes not in table.lists:
                last = max([table.items.append(code) for code in codes], default=0)
                table.lists[codes] = table.rows.append(last, len(codes))
            return table.lists[codes]
        if isinstance(type_, t.Optional):
            if not data:
                return 0
            code = self.code(data[0], type_.value)
            return 1 + (code if _is_numbered(type_.value) else table.rows.number(code))
        if isinstance(type_, t.Union):
            codes = tuple(
                self.code(data[1], member) if index == data[0] else 0
                for index, member in enumerate(type_.members)
            )
            return table.rows.number(table.choices.setdefault(data[0], len(table.choices)), *codes)
        term = enclosed(self._spelling.term(data, type_))
        return table.choices.setdefault(term, len(table.choices))

    def value(self, code: Column, type_: t.Type) -> str:
        """The Lean term for the value that has this code."""
        if type_ == t.INT:
            negative = f"(Py.difference {code} {literal(code.raised)})"
            return negative if code.raised else f"(Int.ofNat {code})"
        if isinstance(type_, t.Bounded):
            return f"({self._function(type_)} {self.value(code, t.INT)})"
        if isinstance(type_, t.Optional):
            held = type_.value if _is_numbered(type_.value) else type_
            table = self._tables.get(held)
            if table is None or not (table.rows or table.choices):
                return "none"
            return f"(Table.option {self._function(held)} {code})"
        return f"({self._function(type_)} {code})"

    def _function(self, type_: t.Type) -> str:
        if type_ not in self._names:
            words = re.findall(r"[A-Za-z0-9]+", self._spelling.type(type_).replace("Model.", ""))
            self._names[type_] = name = f"the{''.join(words)[:40]}_{len(self._names)}"
            definition = self._definition(name, type_)
            self.definitions.append(definition)
        return self._names[type_]

    def _definition(self, name: str, type_: t.Type) -> str:
        lean = self._spelling.type(type_)
        if isinstance(type_, t.Bounded):
            other = self._spelling.term(type_.low, type_)
            return f"noncomputable def {name} : Int → {lean} :=\n  Table.between ({other})"
        table = self._tables[type_]
        if isinstance(type_, t.Optional):
            held = type_.value
            return table.rows.definitions(
                name, self._spelling.type(held), lambda code: self.value(code, held)
            )
        if item := _item(type_):
            return self._list_definition(name, lean, table, item)
        if isinstance(type_, t.Record | t.Tuple | t.Union):
            return table.rows.definitions(name, lean, self._constructor(type_, table))
        return f"noncomputable def {name} (i : Nat) : {lean} :=\n  {picked([*table.choices], 'i')}"

    def _list_definition(self, name: str, lean: str, table: _Table, item: t.Type) -> str:
        if not table.items:
            return f"noncomputable def {name} (i : Nat) : {lean} := []"
        cons = table.items.definitions(
            f"{name}Item", f"{lean} → {lean}", lambda code: f"List.cons {self.value(code, item)}"
        )
        sliced = table.rows.definitions(
            name, lean, lambda last, length: f"Table.slice {name}Item {last} {length}"
        )
        return f"{cons}\n{sliced}"

    def _constructor(self, type_: t.Type, table: _Table) -> Callable[..., str]:
        parts = t.parts(type_)

        def member(choice: Column, *codes: Column) -> str:
            alternatives = [
                f"({self._spelling.constructor(type_, parts[n])} {self.value(codes[n], parts[n])})"
                for n in table.choices
            ]
            return picked(alternatives, choice.term)

        def product(*codes: Column) -> str:
            values = list(map(self.value, codes, parts))
            if isinstance(type_, t.Record):
                return " ".join([f"{self._spelling.type(type_)}.mk", *values])
            return f"({', '.join(values)})"

        return member if isinstance(type_, t.Union) else product


class Screens:
    """Recorded screens. A few are stored whole, and the others as changes to the one before."""

    def __init__(self) -> None:
        self._whole: list[tuple[Screen, int]] = []
        self._patterns: dict[str, int] = {}
        self._changes, self._rows = Rows(), Rows()
        self._chain: _Chain | None = None

    def __len__(self) -> int:
        return len(self._rows)

    def begin_piece(self) -> None:
        """The kernel forgets between theorems, so a chain of changes must not span many."""
        self._chain = None

    def number(self, screen: Screen) -> int:
        bits = colour_bits(screen)
        earlier, whole, first = self._nearest(screen, bits)
        digits = f"{earlier ^ bits:x}"
        for run in _RUN_OF_CHANGES.finditer(digits):
            pattern = self._patterns.setdefault(literal(int(run[0], 16)), len(self._patterns))
            self._changes.append(pattern, 4 * (len(digits) - run.end()))
        self._chain = (bits, whole, first)
        return self._rows.number(whole, first, len(self._changes) - first)

    def _nearest(self, screen: Screen, bits: int) -> _Chain:
        def changes(chain: _Chain) -> float:
            other = self._whole[chain[1]][0]
            alike = (other.width, other.height) == (screen.width, screen.height)
            return (chain[0] ^ bits).bit_count() if alike else math.inf

        end, numbers = len(self._changes), range(len(self._whole))[-_MOST_SCREENS_COMPARED:]
        chains = [self._chain] if self._chain else [(self._whole[n][1], n, end) for n in numbers]
        nearest = min(chains, key=changes, default=None)
        if nearest and changes(nearest) <= screen.width * screen.height // 4:
            return nearest
        self._whole.append((screen, bits))
        return bits, len(self._whole) - 1, end

    def definitions(self) -> list[str]:
        """They define `screen : Nat → Screen`."""
        whole = picked([lean_literal(screen) for screen, _ in self._whole], "i")
        patterns = picked(list(self._patterns) or [literal(0)], "i")
        changes = self._changes or _no_change()
        return [
            f"noncomputable def wholeScreen (i : Nat) : Screen :=\n  {whole}",
            f"noncomputable def pattern (i : Nat) : Nat :=\n  {patterns}",
            changes.definitions("change", "Nat", "Nat.shiftLeft (pattern {}) {}".format),
            self._rows.definitions(
                "screen", "Screen", "Table.changed (wholeScreen {}) change {} {}".format
            ),
        ]


def _no_change() -> Rows:
    rows = Rows()
    rows.append(0, 0)
    return rows
