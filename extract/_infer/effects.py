"""How a field's next value may follow from what is known before: guesses from a few rows."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import product
from typing import Any, Final

from .. import _types as t
from .._conjectures.tables import Table, mask_of
from .._conjectures.terms import Term
from .._runner.values import named_parts
from .clauses import Statement, conjunction, negation
from .kinship import Kinship
from .observed import is_comparable
from .vocabulary import Field, constant, is_made_of_fields, plus

_MOST_ROWS: Final = 16
_MOST_EFFECTS: Final = 24
# Of an item or an argument.
_MOST_SPELLINGS: Final = 4
_LARGEST_CYCLE: Final = 64
_ABSENT: Final[Any] = object()


@dataclass(frozen=True)
class Spelling:
    """An expression that gives a value in some row."""

    text: str
    size: float
    # It has a value only where these are false.
    escapes: tuple[str, ...] = ()
    # What the field does, after its name. By default it "becomes" the text.
    words: str = ""
    verb: str = "sets"


@dataclass(frozen=True)
class Effect:
    statement: Statement
    mask: int
    size: float


def truth(code: str, table: Table) -> int:
    """The rows in which it is true, and does not raise."""
    return mask_of(value is True for value in table.column(Term(code, t.BOOL, frozenset())))


def effects_of(
    field: Field,
    terms: Sequence[Term],
    table: Table,
    rows: Sequence[int],
    kinship: Kinship,
    *,
    is_start: bool = False,
) -> list[Effect]:
    """Those that fit most of these rows. At a start there is no value before."""
    votes = Counter[Spelling]()
    numbers = {one for one in terms if one.type in (t.INT, t.FLOAT)}
    if field.after.type in (t.INT, t.FLOAT):
        # A setting of the level may be any amount.
        settings = {one for one in numbers if one.size == 1 and one.text.count(".") == 1}
        numbers -= {one for one in settings if one.roots == {"layout"}}
    else:
        numbers -= {one for one in numbers if "action" in one.roots}
    strangers = {one for one in numbers if not kinship.is_possible(one.text, field.after.text)}
    terms = [one for one in terms if one not in strangers]
    before, after = table.column(field.before), table.column(field.after)
    for row in rows[:: max(1, len(rows) // _MOST_ROWS)]:
        speller, old = _Speller(terms, table, row), Spelling(field.before.text, 0)
        found = speller.of(after[row], old, _ABSENT if is_start else before[row])
        votes.update(dict.fromkeys(found, 1))
    effects: dict[int, Effect] = {}
    likeliest = sorted(votes, key=lambda one: (-votes[one], one.size))
    for one in (*likeliest[:_MOST_EFFECTS], *_capped(likeliest)):
        code = conjunction([*map(negation, one.escapes), _equation(field.after.text, one.text)])
        words = (
            f"`{field.name}` {one.words or ('is' if is_start else 'becomes') + f' `{one.text}`'}"
        )
        effect = Effect(Statement(field.name, code, words, one.verb), truth(code, table), one.size)
        if effect.mask not in effects or effect.size < effects[effect.mask].size:
            effects[effect.mask] = effect
    return list(effects.values())


def _capped(likeliest: Sequence[Spelling]) -> Iterator[Spelling]:
    """A step that stops at a limit shows as that step in some rows, and as the limit in others."""
    steps = [one for one in likeliest if one.verb in ("raises", "lowers")][:_MOST_SPELLINGS]
    limits = [one for one in likeliest if re.fullmatch(r"-?[\d.]+|layout[.\w]+", one.text)]
    for step, limit in product(steps, limits[:_MOST_SPELLINGS]):
        function, side = ("min", "most") if step.verb == "raises" else ("max", "least")
        words = f"{step.words}, to at {side} `{limit.text}`"
        yield replace(_joined(function + "({}, {})", step, limit), words=words, verb=step.verb)


def _equation(left: str, right: str) -> str:
    forms = {"True": left, "False": f"not {left}", "None": f"{left} is None"}
    return (forms | {"len 0": f"len({left}) == 0"}).get(right, f"{left} == ({right})")


def _joined(template: str, *parts: Spelling, size: float = 1) -> Spelling:
    escapes = tuple(dict.fromkeys(escape for part in parts for escape in part.escapes))
    text = template.format(*(part.text for part in parts))
    return Spelling(text, size + sum(part.size for part in parts), escapes)


class _Speller:
    """Ways to write a value, with the terms of one row."""

    def __init__(self, terms: Sequence[Term], table: Table, row: int) -> None:
        self._known = [
            (
                Spelling(one.text, one.size + len(one.text) / 100, one.escapes),
                table.column(one)[row],
            )
            for one in terms
            if is_comparable(one.type) and not table.absent(one) >> 8 * row & 1
        ]
        self._numbers = [pair for pair in self._known if type(pair[1]) in (int, float)]

    def of(self, value: Any, old: Spelling | None = None, was: Any = _ABSENT) -> Iterator[Spelling]:
        """`old` names what stood in its place, and `was` is the value of that."""
        if (text := constant(value)) is not None:
            is_plain = not value or isinstance(value, bool) or type(value) not in (int, float)
            yield Spelling(text, 0.9 if is_plain else 1.9)
        elif old and isinstance(value, set | frozenset | Mapping | deque) and not value:
            yield Spelling("len 0", 0.9, words="is empty")
        for term, held in self._known:
            if type(held) is type(value) and held == value:
                yield term
        if type(value) in (int, float):
            yield from self._sums(value)
        elif is_made_of_fields(value) or (type(value) is tuple and 2 <= len(value) <= 3):
            yield from self._made(value)
        if old is None or was is _ABSENT:
            return
        if type(value) is type(was) is bool:
            yield replace(_joined("not {}", old), words="flips", verb="flips")
        elif type(value) in (int, float) and type(was) in (int, float):
            yield from self._steps(value, old, was)
        elif type(value) is type(was) and isinstance(value, set | frozenset):
            yield from self._set(value, old, was)
        elif type(value) is type(was) and isinstance(value, Mapping):
            yield from self._mapping(value, old, was)
        elif type(value) is type(was) and type(value) in (tuple, list):
            yield from self._sequence(value, old, was)

    def _best(self, value: Any, old: Spelling | None = None, was: Any = _ABSENT) -> list[Spelling]:
        # An item that is a fixed record only remembers the recording.
        barred = ("len 0", constant(value) if named_parts(value) else None)
        found = (one for one in self.of(value, old, was) if one.text not in barred)
        return nsmallest(_MOST_SPELLINGS, found, key=lambda one: one.size)

    def _sums(self, value: float) -> Iterator[Spelling]:
        for at, (term, held) in enumerate(self._numbers):
            if held and abs(value - held) == 1:
                yield _joined(plus("{}", value - held), term, size=1.5)
            for other, added in self._numbers[:at] if held and term.size < 2 else ():
                if added and held + added == value:
                    yield _joined("{} + {}", other, term, size=0.5)
                if added and abs(held - added) == abs(value) > 0:
                    pair = (term, other) if held - added == value else (other, term)
                    yield _joined("{} - {}", *pair)

    def _steps(self, value: float, old: Spelling, was: float) -> Iterator[Spelling]:
        def moved(sign: int, amount: Spelling, said: str) -> Spelling:
            found = _joined("{} + {}" if sign > 0 else "{} - {}", old, amount, size=0)
            words = f"goes {'up' if sign > 0 else 'down'} by {said}"
            return replace(found, words=words, verb="raises" if sign > 0 else "lowers")

        if not (gap := value - was) or not (text := constant(round(abs(gap), 9))):
            return
        yield moved(1 if gap > 0 else -1, Spelling(text, 0.5 if text == "1" else 1.2), text)
        for (term, held), sign in product(self._numbers, (1, -1)):
            if was + sign * held == value and term.text != old.text:
                yield moved(sign, term, f"`{term.text}`")
            for other, factor in self._numbers if term.text.startswith("action.") else ():
                if factor != 1 and was + sign * (factor * held) == value:
                    amount = _joined("{} * {}", other, term)
                    yield moved(sign, amount, f"`{amount.text}`")
        if (
            0 in (value, was)
            and type(gap) is int
            and min(value, was) == 0 < abs(gap) < _LARGEST_CYCLE
        ):
            cycle = _joined(f"({{}} {'+' if gap < 0 else '-'} 1) % {abs(gap) + 1}", old, size=2)
            yield replace(cycle, verb="turns")

    def _made(self, value: Any) -> Iterator[Spelling]:
        parts = named_parts(value)
        name = "" if parts is None else type(value).__name__
        items = list(value if parts is None else parts.values())
        if len(items) <= 4:
            template = f"{name}({', '.join(['{}'] * len(items))})"
            yield from (_joined(template, *each) for each in product(*map(self._best, items)))

    def _with(self, template: str, old: Spelling, item: Any, *says: str) -> Iterator[Spelling]:
        for one in self._best(item):
            found = _joined(template, old, one)
            yield replace(found, words=says[0].format(f"`{one.text}`"), verb=says[1])

    def _set(self, value: Any, old: Spelling, was: Any) -> Iterator[Spelling]:
        if len(value ^ was) == 1:
            (item,) = value ^ was
            if item in value:
                yield from self._with("{} | {{{}}}", old, item, "gains {}", "adds_to")
            else:
                yield from self._with("{} - {{{}}}", old, item, "loses {}", "takes_from")
            yield from self._with("{} ^ {{{}}}", old, item, "toggles {}", "toggles")

    def _mapping(self, value: Any, old: Spelling, was: Any) -> Iterator[Spelling]:
        keys = [key for key in {**was, **value} if was.get(key, _ABSENT) != value.get(key, _ABSENT)]
        if len(keys) == 1 and keys[0] not in value:
            template = "{{key: held for key, held in {}.items() if key != {}}}"
            yield from self._with(template, old, keys[0], "loses the key {}", "takes_from")
        elif 1 <= len(keys) <= 2 and all(key in value for key in keys):
            entries = (self._entries(value[key], old, was, key) for key in keys)
            for each in product(*entries):
                template = "{{**{}, " + ", ".join(["{}"] * len(each)) + "}}"
                yield _joined(template, old, *sorted(each, key=lambda one: one.text), size=0)

    def _entries(self, value: Any, old: Spelling, was: Any, key: Any) -> list[Spelling]:
        found: list[Spelling] = []
        for name in self._best(key):
            if type(value) is int:
                held = self._best(
                    value, _joined("{}.get({}, 0)", old, name, size=-1), was.get(key, 0)
                )
            else:
                item = _joined("{}[{}]", old, name, size=-1)
                item = replace(item, escapes=(*item.escapes, f"{name.text} not in {old.text}"))
                held = self._best(value, item, was.get(key, _ABSENT))
            found += (_joined("{}: {}", name, one) for one in held)
        return found

    def _sequence(self, value: Any, old: Spelling, was: Any) -> Iterator[Spelling]:
        made = "[{}]" if type(value) is list else "({})"
        each = "[{}]" if type(value) is list else "tuple({})"
        if len(value) == len(was) + 1 and value[:-1] == was:
            yield from self._with(made.format("*{}, {}"), old, value[-1], "gains {}", "adds_to")
        if len(value) == len(was) + 1 and value[1:] == was:
            template = made.format("{1}, *{0}")
            yield from self._with(template, old, value[0], "gains {} in front", "adds_to")
        for cut, rest, end in (("[1:]", was[1:], "first"), ("[:-1]", was[:-1], "last")):
            if was and value == rest:
                found = _joined("{}" + cut, old)
                yield replace(found, words=f"loses its {end} item", verb="takes_from")
        if len(gone := [item for item in was if item not in value]) == len(was) - len(value) == 1:
            template = each.format("item for item in {} if item != {}")
            yield from self._with(template, old, gone[0], "loses {}", "takes_from")
        if len(value) == len(was) and len(places := _differing(value, was)) == 1:
            template = each.format("{2} if at == {1} else item for at, item in enumerate({0})")
            news = self._best(value[places[0]], Spelling("item", 0), was[places[0]])
            yield from (
                _joined(template, old, *two) for two in product(self._best(places[0]), news)
            )


def _differing(one: Iterable[Any], other: Iterable[Any]) -> list[int]:
    return [at for at, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]
