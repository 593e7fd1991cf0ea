"""The values of terms in samples, a column for each term.

A set of rows is a mask: an integer with a byte for each row, which `bytes(map(…))` makes quickly.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from random import Random
from types import CodeType
from typing import Any, Final

from .._types import INT, Container
from .._types.numbers import unboxed
from .terms import Term

# A value for each variable.
Sample = Mapping[str, Any]
_ABSENT: Final = object()


@lru_cache(maxsize=1 << 14)
def code_of(text: str) -> CodeType:
    return compile(text, "<conjecture>", "eval")


def mask_of(truths: Iterable[bool]) -> int:
    return int.from_bytes(bytes(truths), "little")


class Table:
    """Each row holds the variables, and the names that terms may use."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self.rows = rows
        self.everywhere = mask_of([True] * len(rows))
        self._columns: dict[Term, tuple[list[Any], int]] = {}

    def column(self, term: Term) -> list[Any]:
        """Where the term has no value, this has one that any test can be given."""
        return self._entry(term)[0]

    def absent(self, term: Term) -> int:
        return self._entry(term)[1]

    def where(self, test: Callable[..., bool], terms: Iterable[Term]) -> int:
        """The rows that pass the test, or in which one of the terms has no value."""
        entries = [self._entry(term) for term in terms]
        mask = mask_of(map(test, *(column for column, _ in entries)))
        for _, absent in entries:
            mask |= absent
        return mask

    def _entry(self, term: Term) -> tuple[list[Any], int]:
        if term not in self._columns:
            values = self._values(term)
            filler = 0 if term.type == INT else () if isinstance(term.type, Container) else None
            self._columns[term] = (
                [filler if value is _ABSENT else value for value in values],
                mask_of(value is _ABSENT for value in values),
            )
        return self._columns[term]

    def _values(self, term: Term) -> list[Any]:
        escape = " or ".join(term.escapes) or "False"
        code = code_of(f"absent_ if {escape} else ({term.text})")
        values, known = [], {"absent_": _ABSENT}
        for row in self.rows:
            try:
                values.append(unboxed(eval(code, row, known)))
            except Exception:  # A term that the caller gave may do anything
                values.append(_ABSENT)
        return values


class Noise(Table):
    """Rows of another table with a few values disturbed. What holds even here says nothing."""

    def __init__(self, table: Table, terms: int, count: int = 1200) -> None:
        self._table, self._share = table, min(0.5, 2 / max(terms, 1))
        self._picks = [at % len(table.rows) for at in range(count)]
        super().__init__([table.rows[at] for at in self._picks])

    def _values(self, term: Term) -> list[Any]:
        chance, real = Random(term.text), self._table._values(term)
        values = [real[at] for at in self._picks]
        for at in chance.sample(range(len(values)), int(len(values) * self._share)):
            value = chance.choice((values[at], chance.choice(real)))
            if type(value) is int:
                value += chance.choice((-3, -1, -1, 0, 1, 1, 3))
            elif type(value) is bool:
                value = chance.random() < 0.5
            values[at] = value
        return values
