"""What is true at a site in every real run, and so may be a part of its invariant."""

import ast
import builtins
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice, permutations, product
from random import Random
from typing import Any, Final

from .._conjectures import Conjecturer
from .._conjectures.tables import code_of
from .._types import (
    BOOL,
    INT,
    STR,
    Bounded,
    Container,
    Dict,
    Optional,
    Record,
    Sequence,
    Tuple,
    Type,
    within,
)
from .._types.base import ValueMismatch, to_data
from .evaluation import is_true, value_of
from .evidence import FREE
from .sites import OLD, Site, names_in
from .templates import Template, of_loop, replaced, written

_ROWS: Final = 240
_FEW_ROWS: Final = 100
_FIRST_ROWS: Final = 24
_MOST_FILLINGS: Final = 1500
_MOST_CONJECTURES: Final = 160
_MOST_NUMBERS: Final = 7
_MOST_SUMMANDS: Final = 4
_MOST_VARIABLES: Final = 6
# What a candidate costs beside its length, if it is neither the law's nor of a usual form.
_UNPROMPTED: Final = 2
_ORDERS: Final = ("<", "<=", ">", ">=", "!=", "==")


def size_of(text: str) -> int:
    return sum(isinstance(node, ast.expr) for node in ast.walk(ast.parse(text)))


@dataclass(frozen=True)
class Hints:
    templates: list[Template]
    loop: ast.For | ast.While | None
    constants: list[int]
    # The user's globals.
    names: Mapping[str, Any]


class Candidates:
    """`samples` hold the site's variables, at its visits in real runs."""

    def __init__(self, site: Site, samples: list[dict[str, Any]], hints: Hints) -> None:
        self.site, self.hints, self._all = site, hints, [{**hints.names, **one} for one in samples]
        distinct = list({repr(one): one for one in samples}.values())
        self._samples = Random(0).sample(distinct, min(len(distinct), _ROWS))
        self._rows = [{**hints.names, **one} for one in self._samples]
        self._columns: dict[str, list[Any]] = {}
        self._has_conjectured = False
        self.variables = self._distinct_variables()
        self._moving = [name for name in site.moving if name in self.variables]
        self._counters = [name for name in self._moving if self.variables[name] == INT]

    def _distinct_variables(self) -> dict[str, Type]:
        """Those that hold values of their types, and are no other name for a fixed value."""
        found: dict[str, Type] = {}
        for name, type_ in sorted(
            self.site.variables.items(), key=lambda one: one[0] in self.site.inputs
        ):
            with suppress(ValueMismatch, KeyError):
                for sample in self._samples[:_FIRST_ROWS]:
                    to_data(sample[name], type_)
                fixed = (one for one in found if one not in self.site.moving)
                is_known = name.startswith(OLD) and len(set(map(repr, self._column(name)))) == 1
                if name in self.site.moving or not (
                    is_known or self._column(name) in map(self._column, fixed)
                ):
                    found[name] = INT if isinstance(type_, Bounded) else type_
        return found

    @cached_property
    def _fields(self) -> dict[str, Type]:
        """Of the objects and tuples among the variables."""
        found: dict[str, Type] = {}
        for name, type_ in self.variables.items():
            if isinstance(type_, Record) and not type_.is_mapping:
                found |= {f"{name}.{field}": own for field, own in type_.fields.items()}
            elif isinstance(type_, Tuple):
                found |= {f"{name}[{at}]": own for at, own in enumerate(type_.parts)}
        return found

    def _column(self, text: str) -> list[Any]:
        if text not in self._columns:
            self._columns[text] = [value_of(text, row) for row in self._rows]
        return self._columns[text]

    def invariants(self) -> dict[str, int]:
        """Each with its cost."""
        discounts, found = dict(self._filled()), dict[str, int]()
        of_law = list(discounts)
        for text in self._true(self._about(of_law)):
            found[text] = max(
                1, size_of(text) - max(less for part, less in discounts.items() if part in text)
            )
        for text in self._true(self._general()):
            found.setdefault(text, size_of(text))
        for text in [*self._true(self._about(list(self._of_loop()))), *self._arithmetic(of_law)]:
            found.setdefault(text, size_of(text) + _UNPROMPTED)
        return self._confirmed(found) | dict.fromkeys(self._bounds(), FREE)

    def _bounds(self) -> Iterator[str]:
        """Of the state's integers. Proofs need them more often than runs show."""
        source, cursor = ast.unparse(self.hints.loop) if self.hints.loop else "", self.site.cursor
        limits = [
            f"len({name})"
            for name in self.variables
            if f"{name}[" in source and name not in self._moving
        ]
        limits = [cursor] if cursor in self._counters else limits
        for name in (name for name in self._counters if name != cursor):
            choices = [[f"0 < {name}", f"0 <= {name}"]]
            choices += (
                [f"{name} < {one}", f"{name} <= {one}"] for one in limits if f"[{name}]" in source
            )
            for texts in choices:
                yield from islice(self._confirmed(dict.fromkeys(texts, FREE)), 1)

    def further(self, state: dict[str, Any]) -> dict[str, int]:
        """Conjectures of every kind, which are slow to find. Some rule out this state."""
        found = self._conjecturer.against({name: state[name] for name in self.variables}, most=12)
        if not self._has_conjectured:
            found, self._has_conjectured = (
                found + self._conjecturer.conjectures(_MOST_CONJECTURES),
                True,
            )
        return self._confirmed({one.text: size_of(one.text) + _UNPROMPTED for one in found})

    def _confirmed(self, costs: dict[str, int]) -> dict[str, int]:
        kept = (text for text in costs if not names_in(text).isdisjoint(self._moving))
        return {
            written(text): costs[text]
            for text in kept
            if all(is_true(text, row) for row in self._all)
        }

    def variants(self) -> Iterator[str]:
        """Integers that may fall, the simplest first."""
        sizes = [f"len({name})" for name, type_ in self.variables.items() if _has_length(type_)]
        numbers = [*(name for name, type_ in self.variables.items() if type_ == INT), *sizes]
        moving = [one for one in numbers if not names_in(one).isdisjoint(self._moving)]
        limits = [*numbers, *map(str, self.hints.constants)]
        yield from moving
        yield from (f"{a} - {b}" for a in limits for b in numbers if a != b and {a, b} & {*moving})
        yield from (f"abs({one})" for one in self._counters)
        yield from (f"{a} + {b}" for a, b in combinations(moving, 2))
        yield from (f"{a} - {b} - {c}" for a in limits for b, c in combinations(moving, 2))
        for (a, b), (c, d) in product(combinations(numbers, 2), combinations(moving, 2)):
            yield f"{a} + {b} - {c} - {d}"

    def _is_condition(self, text: str) -> bool:
        return any(type(value_of(text, row)) is bool for row in self._rows[:_FIRST_ROWS])

    # What may fill a hole.

    @cached_property
    def _lists(self) -> dict[str, Type]:
        """The variables that hold several items, and their slices at a counter."""
        held = self.variables | self._fields
        found = {name: type_ for name, type_ in held.items() if _has_length(type_)}
        wholes = [
            name for name, type_ in found.items() if _is_sliced(type_) and name != self.site.cursor
        ]
        for whole, counter in product(wholes, self._counters):
            for at in (counter, f"{counter} + 1"):
                if all(self._column(f"0 <= {at} <= len({whole})")):
                    found |= dict.fromkeys((f"{whole}[:{at}]", f"{whole}[{at}:]"), found[whole])
        for a, b in permutations(wholes, 2):
            if found[a] == found[b] and a in self._moving and not b.startswith(OLD):
                found[f"{a} + {b}"] = found[a]
        return found

    @cached_property
    def _items(self) -> dict[str, Type]:
        """The variables, and the items that a counter in the state selects."""
        wholes = {name: own for name, own in self.variables.items() if _is_sliced(own)}
        indices = (name for name in self._counters if name in self.site.state)
        chosen = ((f"{whole}[{at}]", own) for at in indices for whole, own in wholes.items())
        return self.variables | {text: _item(own) for text, own in chosen}

    def _fillers(self, hole: str, type_: Type) -> list[str]:
        if _has_length(type_):
            return [text for text, own in self._lists.items() if _shape(own) == _shape(type_)]
        type_ = INT if isinstance(type_, Bounded) else type_
        found = [
            name
            for name, own in self.variables.items()
            if type_ in (own, getattr(own, "value", None))
        ]
        if hole in found and hole not in self._moving:
            found = [hole, *(name for name in found if name in self._moving)]
        if type_ == INT:
            found += (f"{name} {sign} 1" for name in self._counters for sign in "-+")
            found += (f"len({name})" for name in self._moving if _has_length(self.variables[name]))
        return found

    def _filled(self) -> Iterator[tuple[str, int]]:
        """The law's terms, and those of its conditions that may be true, each with a discount.

        The law's own words cost little, since the proof must come to them in the end.
        """
        for template in self.hints.templates:
            holes, less = [name for name, _ in template.holes], size_of(template.text) // 2
            function = eval(
                code_of(f"lambda {', '.join(holes)}: {template.text}"), dict(self.hints.names)
            )
            choices = product(*(self._fillers(*hole) for hole in template.holes))
            for texts in islice(
                (one for one in choices if len(set(one)) == len(one)), _MOST_FILLINGS
            ):
                if self._is_promising(function, texts):
                    yield replaced(template.text, dict(zip(holes, texts, strict=True))), less

    def _is_promising(self, function: Any, texts: tuple[str, ...]) -> bool:
        failed = 0
        for at, values in enumerate(
            islice(zip(*map(self._column, texts), strict=True), _FIRST_ROWS)
        ):
            try:
                value = function(*values)
            except Exception:  # As in `value_of`.
                value = False
            if type(value) is not bool:
                return len(texts) <= 2
            failed |= (not value) << at
            if len(texts) > 1 and failed and all(failed & ~mask for mask in self._guards.values()):
                return False
        return True

    def _of_loop(self) -> Iterator[str]:
        known = {*self.variables, *self.hints.names, *dir(builtins)}
        found = of_loop(self.hints.loop, self.site, self._counters) if self.hints.loop else ()
        return (
            ast.unparse(ast.parse(text)) for text in dict.fromkeys(found) if names_in(text) <= known
        )

    # Candidates.

    @cached_property
    def _guards(self) -> dict[str, int]:
        """Cases in which a candidate need not hold, each with the rows that it excuses."""
        texts = []
        for name in self._moving:
            type_ = self.variables[name]
            texts += [f"not {name}"] * (_has_length(type_) or type_ == BOOL) + [name] * (
                type_ == BOOL
            )
            texts += [f"{name} is None", f"{name} is not None"] * isinstance(type_, Optional)
            texts += [f"{name} {sign} {n}" for n in (-1, 0) for sign in ("==", "!=")] * (
                type_ == INT
            )
        masks = {text: _mask(value is True for value in self._column(text)) for text in texts}
        return {text: mask for text, mask in masks.items() if 0 < mask < (1 << len(self._rows)) - 1}

    def _true(self, texts: Iterable[str]) -> Iterator[str]:
        for text in dict.fromkeys(texts):
            guards, failed = list(self._guards.items()), False
            for at, row in enumerate(self._rows):
                if not is_true(text, row):
                    guards, failed = (
                        [(guard, mask) for guard, mask in guards if mask >> at & 1],
                        True,
                    )
                    if not guards:
                        break
            guards.sort(key=lambda guard: guard[1].bit_count())
            yield from (f"{guard} or {text}" for guard, _ in guards[:2]) if failed else [text]

    def _about(self, expressions: list[str]) -> Iterator[str]:
        """The conditions among them, and each variable of the state against them."""
        conditions = list(filter(self._is_condition, expressions))
        terms = [text for text in expressions if text not in conditions]
        yield from conditions
        for name in (name for name in self.site.state if name in self.variables):
            type_, old = self.variables[name], OLD + name
            if type_ == BOOL:
                yield from (
                    f"{name} {sign} ({text})" for text in conditions for sign in ("==", "!=")
                )
            for text in (text for text in terms if name not in names_in(text)):
                yield f"{name} == {text}"
                if old in self.site.variables:
                    yield f"{name} == {old} + {text}"
                if type_ == INT:
                    yield from (f"{name} <= {text}", f"{name} >= {text}")
                elif type_ == STR:
                    yield f"{name} == ''.join({text})"

    def _general(self) -> Iterator[str]:
        """What is often said of lists, and which the conjectures do not cover."""
        a, b, j = (
            next(n + "_" * k for k in range(9) if n + "_" * k not in self.site.variables)
            for n in "abj"
        )
        plain = {
            text: type_ for text, type_ in self._lists.items() if " + " not in text or "[" in text
        }
        for (one, type_), (other, same) in product(plain.items(), repeat=2):
            if _item(type_) != _item(same) or one == other:
                continue
            yield f"all({a} in {other} for {a} in {one})"
            for name in (name for name, own in self.variables.items() if own == _item(type_)):
                yield f"all({a} in {other} or {a} == {name} for {a} in {one})"
            if type_ == same and _is_sliced(type_):
                yield from (f"{one} == {other}", f"{one} == {other}[::-1]")
            if _item(type_) == INT:
                yield f"all({a} <= {b} for {a} in {one} for {b} in {other})"
        for text, type_ in plain.items():
            item = _item(type_)
            for name in (
                name
                for name, own in self._items.items()
                if item in (own, getattr(own, "value", None))
            ):
                signs = _ORDERS if item == INT else ("!=",)
                yield from (f"all({a} {sign} {name} for {a} in {text})" for sign in signs)
                yield f"{name} in {text}"
            if _has_length(item) and text in self.variables:
                yield f"all(len({a}) == len({b}) for {a} in {text} for {b} in {text})"
                yield f"all(len({b}) == 1 for {a} in {text} for {b} in {a})"
                for other in (
                    one for one, own in self.variables.items() if one != text and _is_sliced(own)
                ):
                    each = f"for {j} in range(len({other}))"
                    yield f"all(len({text}[{j}]) == len({other}[{j}]) {each})"

    def _numbers(self, terms: list[str]) -> list[str]:
        """Integers with distinct values: what moves, the law's terms, and what the loop reads."""
        read = names_in(ast.unparse(self.hints.loop)) if self.hints.loop else set()
        names = sorted(
            self.variables, key=lambda name: (name not in self._moving, name not in read)
        )
        held = self.variables | self._fields
        names = [text for name in names for text in held if name in names_in(text)]
        own = [f"len({text})" if _has_length(held[text]) else text for text in names]
        moving = [
            text for text in sorted(terms, key=size_of) if names_in(text).intersection(self._moving)
        ]
        calls = [
            text for text in moving if text.endswith(")") and not text.startswith(("(", "len("))
        ]
        found: dict[str, str] = {}
        for texts, most in ((own, _MOST_NUMBERS), (calls, _MOST_NUMBERS + _MOST_SUMMANDS)):
            for text in texts:
                if len(found) < most and all(type(value) is int for value in self._column(text)):
                    found.setdefault(text if texts is own else repr(self._column(text)), text)
        return list(found.values())

    def _arithmetic(self, terms: list[str]) -> Iterator[str]:
        """Conjectures that look into no collection, which are quick to find."""
        flat = {
            n: own
            for n, own in self.variables.items()
            if own != INT and not any(map(_has_length, within(own)))
        }
        types = {**dict.fromkeys(self._numbers(terms), INT), **flat}
        texts = {f"term_{at}_": text for at, text in enumerate(types)}
        rows = zip(*map(self._column, types), strict=True)
        conjecturer = Conjecturer(
            dict(zip(texts, types.values(), strict=True)),
            [dict(zip(texts, row, strict=True)) for row in rows],
            about=[
                name for name, text in texts.items() if names_in(text).intersection(self._moving)
            ],
            constants=self.hints.constants,
        )
        return (replaced(one.text, texts) for one in conjecturer.conjectures(_MOST_CONJECTURES))

    @cached_property
    def _conjecturer(self) -> Conjecturer:
        read = names_in(ast.unparse(self.hints.loop)) if self.hints.loop else self.variables
        names = [
            name
            for name in self.variables
            if name in self._moving or name in read or name in self.site.inputs
        ]
        types = {
            name: self.variables[name]
            for name in sorted(names, key=lambda n: n not in self._moving)[:_MOST_VARIABLES]
        }
        samples = [{name: sample[name] for name in types} for sample in self._samples[:_FEW_ROWS]]
        return Conjecturer(types, samples, about=self._moving, constants=self.hints.constants)


def _mask(truths: Iterable[bool]) -> int:
    return sum(truth << at for at, truth in enumerate(truths))


def _has_length(type_: Type) -> bool:
    return type_ == STR or isinstance(type_, Container)


def _is_sliced(type_: Type) -> bool:
    return type_ == STR or (isinstance(type_, Sequence) and type_.kind in ("list", "tuple"))


def _item(type_: Type) -> Type:
    return type_ if type_ == STR else type_.parts[0]


def _shape(type_: Type) -> object:
    """A list of characters is read as a string is, and any collection as a list."""
    if isinstance(type_, Container) and not isinstance(type_, Dict):
        return STR if (inner := _shape(type_.parts[0])) == STR else (inner,)
    return type_
