"""CSV files. A row becomes a JSON object of its cells' text, nested by the header's dots."""

import csv
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, Final

from .._errors import ExtractError, Place, Problem, refused
from . import limits
from .fields import KEYS, Fields, Steps, plain_name, steps_of, with_part
from .streams import Entry, text_lines

SUFFIXES: Final = (".csv", ".tsv")
_SEPARATORS: Final = ",;\t|"
# The header is among the first so many lines.
_HEAD: Final = 50
_DECLARED = re.compile(r'"?sep=([^"\r])"?\s*', re.IGNORECASE)


def rows(path: Path, fields: Fields, warnings: list[Problem]) -> Iterator[Entry]:
    """The rows below the header that are not empty, and do not repeat it."""
    lines = text_lines(path, warnings)
    if not any(map(str.strip, head := list(islice(lines, _HEAD)))):
        return
    csv.field_size_limit(limits.LINE_BYTES)
    paths = [steps_of(path) for path in fields.values() if path]
    spellings = {plain_name(step): step for step in chain(KEYS, *paths)}
    wanted = {"action", "state", *(plain_name(steps[0]) for steps in paths if steps)}
    separator, skipped = _header(head, wanted)
    table = _numbered(path, chain(head[skipped:], lines), separator, skipped)
    number, header, _ = next(table)
    columns = _columns(header, spellings, Place(path, number))
    for number, cells, is_closed in table:
        if not any(cells) or cells == header:
            continue
        place = Place(path, number)
        if len(cells) <= max(columns) and not is_closed:
            warnings.append(Problem(f"line {number} is cut short, and is left out", place))
        elif len(cells) <= max(columns) or any(c for i, c in enumerate(cells) if i not in columns):
            raise _ragged(place, cells, columns, separator)
        else:
            row: dict[str, Any] = {}
            for index, steps in columns.items():
                row = with_part(row, steps, cells[index]) if steps else row
            yield Entry(number, json.dumps(row).encode(), is_closed=True)


def _header(head: list[str], wanted: Collection[str]) -> tuple[str, int]:
    """The separator, and how many lines stand above the header."""
    declared = _DECLARED.fullmatch(head[0])
    candidates = []
    for separator in declared[1] if declared else _SEPARATORS:
        lines = (line.rstrip().replace("\r", " ") for line in head)
        split = [next(csv.reader([line], delimiter=separator), []) for line in lines]
        filled = [sum(bool(cell.strip()) for cell in cells) for cells in split]
        usual = Counter(n for n in reversed(filled) if n).most_common(1)
        for index, cells in enumerate(split):
            if filled[index] and not (declared and index == 0):
                is_named = any(plain_name(cell.partition(".")[0]) in wanted for cell in cells)
                is_wide = filled[index] >= usual[0][0]
                rank = (is_named and filled[index] > 1, is_wide, is_named, usual[0][0], -index)
                candidates.append((rank, separator, index))
    best = max(candidates, key=lambda one: one[0], default=(None, ",", 0))
    return best[1], best[2]


def _numbered(
    path: Path, lines: Iterable[str], separator: str, skipped: int
) -> Iterator[tuple[int, list[str], bool]]:
    """Each row with its first line, and whether a line break ends it."""
    last = ""
    reader = csv.reader(
        (last := line for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = skipped + 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells], last.endswith("\n")
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        hint = 'a cell with " in it is put in quotes, and each of its own is doubled'
        cause = f"the row is not valid CSV: {error}"
        raise refused(cause, Place(path, number), hint, "bad-line") from None


def _columns(header: list[str], spellings: dict[str, str], place: Place) -> dict[int, Steps]:
    """By position. The names that mean something to us get our spelling."""
    columns: dict[int, Steps] = {}
    for index, name in enumerate(header):
        steps = tuple(spellings.get(plain_name(s), s.strip()) for s in name.split("."))
        if name and steps in columns.values():
            raise refused(f"two columns are called {name!r}", place, "rename one", "bad-line")
        if len(steps) > limits.NESTING:
            raise refused(f"a column nests more than {limits.NESTING} deep", place, code="limit")
        if name:
            columns[index] = steps
    # A data frame writes its index first, under no name.
    return columns if header[0] else {0: (), **columns}


def _ragged(
    place: Place, cells: list[str], columns: dict[int, Steps], separator: str
) -> ExtractError:
    if len(cells) <= max(columns):
        cause = f"the row has {len(cells)} of the header's {max(columns) + 1} cells"
        return refused(cause, place, "give each column a cell, if only an empty one", "bad-line")
    stray = next(cell for index, cell in enumerate(cells) if cell and index not in columns)
    hint = f"name its column in the header, or put quotes around a cell that holds {separator!r}"
    return refused(f"the cell {stray[:40]!r} is under no heading", place, hint, "bad-line")
