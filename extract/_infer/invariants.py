"""What holds of the first reading of every attempt, and the range of each field."""

from collections import Counter
from collections.abc import Iterator

from .. import _types as t
from .._conjectures.tables import Table
from .changes import FEWEST_HITS
from .clauses import Clause, Statement
from .effects import effects_of
from .vocabulary import Field, Row, Vocabulary


def starts(vocabulary: Vocabulary, rows: list[Row]) -> Iterator[Clause]:
    table = Table(rows)
    for field in vocabulary.fields if len(rows) >= FEWEST_HITS else ():
        found = effects_of(
            field,
            vocabulary.layout_terms,
            table,
            range(len(rows)),
            vocabulary.kinship,
            is_start=True,
        )
        if always := [effect for effect in found if effect.mask == table.everywhere]:
            yield Clause("start", "start", (always[0].statement,))


def bounds(vocabulary: Vocabulary, moving: list[Field], rows: list[Row]) -> Iterator[Clause]:
    """The end of a field's range counts if the field comes to it several times, or if it is 0."""
    table = Table(rows)
    for field in moving:
        if isinstance(field.after.type, t.Container):
            pair = (one.then(f"len({one.text})", t.INT) for one in (field.before, field.after))
            yield from _range(vocabulary, table, Field(field.name, *pair), is_length=True)
        elif field.after.type == t.INT:
            yield from _range(vocabulary, table, field, is_length=False)


def _range(
    vocabulary: Vocabulary, table: Table, field: Field, *, is_length: bool
) -> Iterator[Clause]:
    values = table.column(field.after)
    if len(set(values)) < 2:
        return
    arrivals = [a != b for a, b in zip(values, table.column(field.before), strict=True)]
    numbers = (
        one for one in vocabulary.layout_terms if one.type == t.INT and not table.absent(one)
    )
    limits = [one for one in numbers if vocabulary.kinship.is_possible(one.text, field.after.text)]

    def end(sign: int) -> str | None:
        extreme = max(values, key=sign.__mul__)
        columns = [(one.text, table.column(one)) for one in limits]
        reached = Counter[str]()
        for text, column in [*columns, (str(extreme), [extreme] * len(values))]:
            if all(
                sign * value <= sign * limit for value, limit in zip(values, column, strict=True)
            ):
                each = zip(values, column, arrivals, strict=True)
                reached[text] = sum(value == limit and is_new for value, limit, is_new in each)
        if extreme == 0:
            return None if is_length else "0"
        return next((text for text, n in reached.most_common(1) if n >= FEWEST_HITS), None)

    low, high, text = end(-1), end(1), field.after.text
    name = f"the length of `{field.name}`" if is_length else f"`{field.name}`"
    if low and low == high:
        return
    if low and high:
        code, words = f"{low} <= {text} <= {high}", f"is between `{low}` and `{high}`"
    else:
        sign, side = (">=", "least") if low else ("<=", "most")
        code, words = f"{text} {sign} {low or high}", f"is at {side} `{low or high}`"
    if low or high:
        then = Statement(field.name, code, f"{name} {words}", "in_range")
        yield Clause("bound", "always", (then,))
