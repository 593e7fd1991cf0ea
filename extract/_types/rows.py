"""Rows of integers, packed into a few large numbers: see `lean/Extract/Replay/Tables.lean`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

# Lean's time to read a number grows with the square of its length.
_BITS_IN_A_PAGE = 32000
# Long lists are cut into parts, so that those which differ in a few items share the other parts.
_ITEMS_IN_A_PART = 64
_MANY_ITEMS = 1024


def literal(number: int) -> str:
    return f"(nat_lit {number if number < 2**32 else hex(number)})"


def side_by_side(numbers: Sequence[int], width: int) -> str:
    return literal(sum(number << n * width for n, number in enumerate(numbers)))


def picked(items: Sequence[str], number: str) -> str:
    """The Lean term for the item at this position."""
    return items[0] if len(items) == 1 else f"(Table.pick {_tree(items)} {number})"


def chosen(items: Sequence[str], number: str) -> str:
    """As `picked`, and quicker among a few, of which the first is the likeliest."""
    term = items[-1]
    for position, item in reversed(list(enumerate(items[:-1]))):
        term = f"(Py.ite (Nat.beq {number} {literal(position)}) {item} {term})"
    return term


def _tree(items: Sequence[str]) -> str:
    if len(items) == 1:
        return f"(Table.Tree.leaf {items[0]})"
    between = "\n    " if len(items) > 4 or len(items[0]) > 100 else " "
    return f"(Table.Tree.node {_tree(items[::2])}{between}{_tree(items[1::2])})"


@dataclass(frozen=True)
class Column:
    """A Lean `Nat`, which is the stored integer plus `raised`.

    `term` is a literal, by which the kernel knows a value again. `lazy` costs less, and serves
    where the number is used once.
    """

    term: str
    raised: int = 0
    unforced: str = ""

    @property
    def lazy(self) -> "Column":
        return Column(self.unforced or self.term, self.raised)

    def __str__(self) -> str:
        return self.term


class Rows:
    """Equally long rows. `number` stores a row once, and `append` keeps the order."""

    def __init__(self, rows: Iterable[tuple[int, ...]] = ()) -> None:
        self._rows = list(rows)
        self._numbers: dict[tuple[int, ...], int] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def append(self, *row: int) -> int:
        self._rows.append(row)
        return len(self._rows) - 1

    def number(self, *row: int) -> int:
        if row not in self._numbers:
            self._numbers[row] = self.append(*row)
        return self._numbers[row]

    def definitions(self, name: str, type_: str, body: Callable[..., str]) -> str:
        """Defines `name : Nat → type_`. `body` gets a `Column` for each place in a row."""
        packed, width = [0] * len(self._rows), 0
        columns, positions = [], {}
        for place, values in enumerate(zip(*self._rows, strict=True)):
            raised = max(-min(values), 0)
            if len(set(values)) == 1:
                columns.append(Column(literal(values[0] + raised), raised))
                continue
            bits = (max(values) + raised).bit_length()
            packed = [row | (n + raised) << width for row, n in zip(packed, values, strict=True)]
            shifted = (
                f"(Nat.shiftRight ({name}Row i) {literal(width)})" if width else f"({name}Row i)"
            )
            positions[f"c{place}"] = unforced = f"(Nat.land {shifted} {literal(2**bits - 1)})"
            columns.append(Column(f"c{place}", raised, unforced))
            width += bits
        text = body(*columns)
        if forced := [one for one in positions if re.search(rf"(?<![\w.]){one}\b", text)]:
            forcing = "".join(f"Table.given {positions[one]} <|\n  " for one in reversed(forced))
            text = f"{forcing}fun {' '.join(forced)} => {text}"
        value = f"noncomputable def {name} (i : Nat) : {type_} :=\n  {text}"
        return f"{_row_definition(name, packed, width)}\n{value}" if width else value


def list_definitions(
    name: str,
    type_: str,
    lists: list[tuple[int, ...]],
    item: Callable[[Column], str],
    *,
    of_integers: bool,
) -> str:
    """Defines `name : Nat → type_`, for these lists of codes. `item` spells the value of a code."""
    if not (codes := {code for one in lists for code in one}):
        return f"noncomputable def {name} (i : Nat) : {type_} := []"
    raised = max(-min(codes), 0)
    width = max((max(codes) + raised).bit_length(), 1)
    numbers: dict[tuple[int, ...], int] = {}
    parts, wholes = Rows(), Rows()
    for one in lists:
        starts = range(0, len(one) or 1, _ITEMS_IN_A_PART)
        for part in (one[start : start + _ITEMS_IN_A_PART] for start in starts):
            parts.append(numbers.setdefault(part, len(numbers)), len(part))
        wholes.append(len(parts) - 1, len(starts))
    packed = [sum(c + raised << n * width for n, c in enumerate(one[::-1])) for one in numbers]
    are_many = of_integers and max(map(len, lists)) > _MANY_ITEMS
    head = "Table.manyItems (fun c =>" if are_many else "Table.items (fun c => List.cons"
    items = f"{head} {item(Column('c', raised))}) {literal(width)} {literal(2**width - 1)}"

    def prepended(number: Column, count: Column) -> str:
        return f"{items} ({name}CodesRow {number}) {count}"

    texts = [_row_definition(f"{name}Codes", packed, width * max(map(len, numbers)))]
    if len(parts) == len(wholes):
        texts.append(parts.definitions(name, type_, lambda *row: f"{prepended(*row)} []"))
    else:
        texts.append(parts.definitions(f"{name}Part", f"{type_} → {type_}", prepended))
        sliced = f"Table.slice {name}Part"
        texts.append(wholes.definitions(name, type_, lambda last, n: f"{sliced} {last} {n}"))
    return "\n".join(texts)


def _row_definition(name: str, rows: list[int], width: int) -> str:
    count = max(_BITS_IN_A_PAGE // width, 1)
    pages = [side_by_side(rows[n : n + count], width) for n in range(0, len(rows), count)]
    shifted = f"Table.row {_tree(pages)} {literal(count)} {literal(width)} i"
    if len(pages) == 1:
        shifted = f"Nat.shiftRight {pages[0]} (Nat.mul i {literal(width)})"
    masked = f"Nat.land ({shifted}) {literal(2**width - 1)}"
    return f"noncomputable def {name}Row (i : Nat) : Nat :=\n  {masked}"
