"""The states in which real runs visit a site, and the terms that can be read from them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from itertools import permutations, product
from random import Random
from typing import Any, Final

from .._conjectures.terms import plain
from .._portable import is_numpy
from .._runner.values import snapshot
from .._types import BOOL, INT, STR, Array, Container, Optional, Record, Sequence, Tuple, Type
from .._types.base import ValueMismatch, to_data
from .evaluation import is_true, value_of
from .sites import OLD, Site, names_in
from .templates import written

_ROWS: Final = 240
# Enough to dismiss most of what is false.
FIRST_ROWS: Final = 24


def has_length(type_: Type) -> bool:
    return type_ == STR or isinstance(type_, Container)


def is_sliced(type_: Type) -> bool:
    return type_ == STR or (isinstance(type_, Sequence) and type_.kind in ("list", "tuple"))


def item_type(type_: Type) -> Type:
    return type_ if type_ == STR else type_.parts[0]


def holding(terms: Mapping[str, Type], type_: Type) -> list[str]:
    """Those of this type, even if they may also be None."""
    if _is_array(type_):
        return [text for text, own in terms.items() if _is_array(own)]
    return [text for text, own in terms.items() if own in (type_, Optional(type_))]


def _mark(value: Any) -> object:
    """Alike for equal values. An array's `repr` is slow, and leaves cells out."""
    return (value.dtype, value.shape, value.tobytes()) if is_numpy(value) else repr(value)


def _is_array(type_: Type) -> bool:
    return isinstance(type_, Array)


class States:
    """`names` are the user's globals. Candidates are sought in `samples` of the visits."""

    def __init__(self, site: Site, visits: list[dict[str, Any]], names: Mapping[str, Any]) -> None:
        self.site, self.names = site, names
        distinct = list({(*map(_mark, one.values()),): one for one in visits}.values())
        self.samples = Random(0).sample(distinct, min(len(distinct), _ROWS))
        self._rows = [{**names, **one} for one in self.samples]
        self._all = [{**names, **one} for one in distinct]
        self._columns: dict[str, list[Any]] = {}
        self.variables = self._distinct_variables()
        self.moving = [name for name in site.moving if name in self.variables]
        self.counters = [name for name in self.moving if self.variables[name] == INT]

    def _distinct_variables(self) -> dict[str, Type]:
        """Those that hold values of their types, and are no other name for a fixed value."""
        site, found, fixed = self.site, dict[str, Type](), list[list[object]]()
        for name in sorted(site.variables, key=site.inputs.__contains__):
            type_, values = site.variables[name], self.column(name)
            with suppress(ValueMismatch):
                for value in values[:FIRST_ROWS]:
                    to_data(value, type_)
                texts = [*map(_mark, values)]
                # An array is too long to be written out in its place.
                is_constant = name.startswith(OLD) and len({*texts}) == 1 and not _is_array(type_)
                if name in site.moving or not (is_constant or texts in fixed):
                    found[name] = plain(type_)
                    fixed += [texts] * (name not in site.moving)
        return found

    def column(self, text: str) -> list[Any]:
        if text not in self._columns:
            self._columns[text] = [value_of(text, row) for row in self._rows]
        return self._columns[text]

    def moves(self, text: str) -> bool:
        return not names_in(text).isdisjoint(self.moving)

    def is_harmless(self, text: str) -> bool:
        """A loop's own expression may change what it reads, as `xs.pop()` does."""
        before = snapshot(copies := deepcopy(self.samples[:FIRST_ROWS]))
        for one in copies:
            value_of(text, {**self.names, **one})
        return snapshot(copies) == before

    def is_condition(self, text: str) -> bool:
        return any(type(value_of(text, row)) is bool for row in self._rows[:FIRST_ROWS])

    @cached_property
    def held(self) -> dict[str, Type]:
        """The variables, and the fields of the objects and tuples among them."""
        found = dict(self.variables)
        for name, type_ in self.variables.items():
            if isinstance(type_, Record) and not type_.is_mapping:
                found |= {f"{name}.{field}": own for field, own in type_.fields.items()}
            elif isinstance(type_, Tuple):
                found |= {f"{name}[{at}]": own for at, own in enumerate(type_.parts)}
        return found

    @cached_property
    def _wholes(self) -> dict[str, Type]:
        cursor = self.site.cursor
        return {text: own for text, own in self.held.items() if is_sliced(own) and text != cursor}

    @cached_property
    def collections(self) -> dict[str, Type]:
        """What holds several items, and its slices at a counter."""
        found = {text: type_ for text, type_ in self.held.items() if has_length(type_)}
        for whole, counter in product(self._wholes, self.counters):
            for at in (counter, f"{counter} + 1"):
                if all(self.column(f"0 <= {at} <= len({whole})")):
                    found |= dict.fromkeys((f"{whole}[:{at}]", f"{whole}[{at}:]"), found[whole])
        return found

    @cached_property
    def arrays(self) -> list[str]:
        return holding(self.held, Array())

    @cached_property
    def windows(self) -> list[str]:
        """Keys for the part of an array that is done or is to come, as a counter tells."""
        indices = [
            name
            for name, type_ in self.variables.items()
            if type_ == INT and self._indexes(name) and not name.startswith(OLD)
        ]
        found = []
        for at in (name for name in indices if name in self.counters):
            for part in (f":{at}", f"{at}:"):
                others = (f"[{line}, {part}]" for line in indices if line != at)
                across = (f"[{part}, {line}]" for line in indices if line != at)
                found += [f"[{part}]", f"[:, {part}]", *others, *across]
        # In an inner loop, the counter of the outer one stands still.
        fixed = (name for name in indices if name not in self.counters)
        return found + [f"[{key}]" for at in fixed for key in (f":{at}", f"{at} + 1:", f":, :{at}")]

    def _indexes(self, name: str) -> bool:
        tests = (f"0 <= {name} <= max({whole}.shape)" for whole in self.arrays)
        return any(all(one is True for one in self.column(test)) for test in tests)

    @cached_property
    def joined(self) -> dict[str, Type]:
        """Two lists as one, as where items pass from one to the other."""
        return {
            f"{a} + {b}": type_
            for (a, type_), (b, other) in permutations(self._wholes.items(), 2)
            if type_ == other and a in self.moving and not b.startswith(OLD)
        }

    @cached_property
    def items(self) -> dict[str, Type]:
        """The variables, and the items that a counter in the state selects."""
        indices = [name for name in self.counters if name in self.site.state]
        chosen = product(indices, self._wholes.items())
        return self.variables | {f"{whole}[{at}]": item_type(own) for at, (whole, own) in chosen}

    @cached_property
    def guards(self) -> dict[str, int]:
        """Cases in which a candidate need not hold, with a bit for each row that they excuse."""
        texts: list[str] = []
        for name in self.moving:
            if (type_ := self.variables[name]) == INT:
                texts += (f"{name} {sign} {n}" for n in (-1, 0) for sign in ("==", "!="))
            elif isinstance(type_, Optional):
                texts += (f"{name} is None", f"{name} is not None")
            elif type_ == BOOL or has_length(type_):
                texts += [f"not {name}", *[name] * (type_ == BOOL)]
        masks = {
            text: sum((value is True) << at for at, value in enumerate(self.column(text)))
            for text in texts
        }
        return {text: mask for text, mask in masks.items() if 0 < mask < (1 << len(self._rows)) - 1}

    def true(self, texts: Iterable[str]) -> Iterator[str]:
        """Those that hold in the samples; or, with a guard before them, those that then do."""
        for text in dict.fromkeys(texts):
            guards, is_plain = sorted(self.guards, key=lambda g: self.guards[g].bit_count()), True
            for at in (at for at, row in enumerate(self._rows) if not is_true(text, row)):
                is_plain = False
                if not (guards := [one for one in guards if self.guards[one] >> at & 1]):
                    break
            yield from [text] if is_plain else (f"{guard} or {text}" for guard in guards[:2])

    def confirmed(self, costs: Mapping[str, int]) -> dict[str, int]:
        """Those that speak of what moves, and hold at every visit."""
        kept = (text for text in costs if self.moves(text))
        return {written(t): costs[t] for t in kept if all(is_true(t, row) for row in self._all)}
