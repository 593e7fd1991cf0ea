"""What is true at a site in every real run, and so may be a part of its invariant."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any, Final

from .._conjectures import Conjecturer
from .._conjectures.tables import code_of
from .._conjectures.terms import measures, plain
from .._types import BOOL, INT, STR, Array, Container, Dict, Type, within
from .._types.numbers import unboxed
from . import usual
from .evidence import FREE
from .sites import OLD, names_in
from .states import FIRST_ROWS, States, has_length, holding
from .templates import Template, of_loop, replaced

_MOST_FILLINGS: Final = 1500
_MOST_CONJECTURES: Final = 160
_MOST_NUMBERS: Final = 7
_MOST_SUMMANDS: Final = 4
_MOST_VARIABLES: Final = 6
_FEW_ROWS: Final = 100
# What a candidate costs beside its length, if it is neither the law's nor of a usual form.
_UNPROMPTED: Final = 2


def _size(text: str) -> int:
    return sum(isinstance(node, ast.expr) for node in ast.walk(ast.parse(text)))


@dataclass(frozen=True)
class Hints:
    templates: list[Template]
    loop: ast.For | ast.While | None
    constants: list[int]


class Candidates:
    def __init__(self, states: States, hints: Hints) -> None:
        self._states, self._hints = states, hints
        self._source = ast.unparse(hints.loop) if hints.loop else ""
        read = names_in(self._source) if hints.loop else states.variables
        # The variables, those that matter most first.
        self._names = sorted(
            states.variables, key=lambda n: (n not in states.moving, n not in read)
        )
        self._has_conjectured = False

    def invariants(self) -> dict[str, int]:
        """Each with its cost. The law's own words cost little: the proof must come to them."""
        states, discounts, found = self._states, dict(self._of_law()), dict[str, int]()
        for text in states.true(self._about(list(discounts))):
            discount = max(less for part, less in discounts.items() if part in text)
            found[text] = max(FREE + 1, _size(text) - discount)
        forms = [
            *usual.about_collections(states),
            *usual.about_arrays(states, self._source),
        ]
        for text in states.true(forms):
            found.setdefault(text, _size(text))
        for text in [*states.true(self._about(self._of_loop())), *self._arithmetic([*discounts])]:
            found.setdefault(text, _size(text) + _UNPROMPTED)
        found = states.confirmed(found)
        # Proofs need bounds more often than runs show.
        for texts in (*usual.bounds(states, self._source), *usual.frames(states)):
            found |= dict(islice(states.confirmed(dict.fromkeys(texts, FREE)).items(), 1))
        return found

    def further(self, state: dict[str, Any]) -> dict[str, int]:
        """Conjectures of every kind, which are slow to find. Some rule out this state."""
        found = self._conjecturer.against({name: state[name] for name in self._names}, most=12)
        if not self._has_conjectured:
            self._has_conjectured = True
            found += self._conjecturer.conjectures(_MOST_CONJECTURES)
        return self._states.confirmed({one.text: _size(one.text) + _UNPROMPTED for one in found})

    def _of_law(self) -> Iterator[tuple[str, int]]:
        """Its terms, and those of its conditions that may be true, each with a discount."""
        for template in self._hints.templates:
            holes, discount = [name for name, _ in template.holes], _size(template.text) // 2
            code = code_of(f"lambda {', '.join(holes)}: {template.text}")
            function = eval(code, dict(self._states.names))
            choices = product(*(self._fillers(*hole) for hole in template.holes))
            distinct = (texts for texts in choices if len(set(texts)) == len(texts))
            for texts in islice(self._windowed(distinct), _MOST_FILLINGS):
                if self._is_promising(function, texts):
                    yield replaced(template.text, dict(zip(holes, texts, strict=True))), discount

    def _windowed(self, fillings: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        """Each, and each with the same part of all its arrays."""
        arrays = self._states.arrays
        for texts in fillings:
            for key in ("", *self._states.windows) if {*texts} & {*arrays} else ("",):
                yield tuple(text + key * (text in arrays) for text in texts)

    def _fillers(self, hole: str, type_: Type) -> list[str]:
        states = self._states
        if has_length(type_):
            lists = states.collections | states.joined
            return [text for text, own in lists.items() if _shape(own) == _shape(type_)]
        type_ = plain(type_)
        found = holding(states.variables, type_)
        if hole in found and hole not in states.moving:
            found = [hole, *filter(states.moves, found)]
        if type_ == INT:
            found += (f"{name} {sign} 1" for name in states.counters for sign in "-+")
            found += (f"len({n})" for n in states.moving if has_length(states.variables[n]))
        return found

    def _is_promising(self, function: Any, texts: tuple[str, ...]) -> bool:
        """Spares the work of writing out most of the fillings."""
        rows, failed = zip(*map(self._states.column, texts), strict=True), 0
        for at, values in enumerate(islice(rows, FIRST_ROWS)):
            try:
                value = unboxed(function(*values))
            except Exception:  # It is tried on values for which it was not meant.
                value = False
            if type(value) is not bool:
                return len(texts) <= 2
            failed |= (not value) << at
            if texts[1:] and failed and all(failed & ~m for m in self._states.guards.values()):
                return False
        return True

    def _of_loop(self) -> list[str]:
        states, loop = self._states, self._hints.loop
        known = {*states.variables, *states.names, *dir(builtins)}
        found = dict.fromkeys(of_loop(loop, states.site, states.counters) if loop else ())
        readable = (text for text in found if names_in(text) <= known)
        return [ast.unparse(ast.parse(text)) for text in readable if states.is_harmless(text)]

    def _about(self, expressions: list[str]) -> Iterator[str]:
        """The conditions among them, and each variable of the state against them."""
        states = self._states
        conditions = list(filter(states.is_condition, expressions))
        terms = [text for text in expressions if text not in conditions]
        yield from conditions
        for name in (name for name in states.site.state if name in states.variables):
            if (type_ := states.variables[name]) == BOOL:
                yield from (f"{name} {sign} ({c})" for c in conditions for sign in ("==", "!="))
            for text in (text for text in terms if name not in names_in(text)):
                yield f"{name} == {text}"
                if OLD + name in states.variables:
                    yield f"{name} == {OLD}{name} + {text}"
                if type_ == INT:
                    yield from (f"{name} <= {text}", f"{name} >= {text}")
                elif type_ == STR:
                    yield f"{name} == ''.join({text})"

    def _measures(self, text: str) -> list[str]:
        if text in self._states.arrays:
            return measures(text) if self._states.moves(text) else []
        return [f"len({text})" if has_length(self._states.held[text]) else text]

    def _numbers(self, terms: list[str]) -> list[str]:
        """Integers and lengths, and some of the law's terms that differ in value."""
        states = self._states

        def is_number(text: str) -> bool:
            return all(type(value) is int for value in states.column(text))

        held = (text for name in self._names for text in states.held if name in names_in(text))
        own = (one for text in held for one in self._measures(text))
        calls = (t for t in terms if t.endswith(")") and not t.startswith(("(", "len(")))
        summands: dict[str, str] = {}
        for text in sorted(filter(states.moves, calls), key=_size):
            if len(summands) < _MOST_SUMMANDS and is_number(text):
                summands.setdefault(repr(states.column(text)), text)
        return [*islice(filter(is_number, own), _MOST_NUMBERS), *summands.values()]

    def _arithmetic(self, terms: list[str]) -> Iterator[str]:
        """Conjectures that look into no collection, which are quick to find."""
        states = self._states
        types: dict[str, Type] = dict.fromkeys(self._numbers(terms), INT)
        for name, type_ in states.variables.items():
            if type_ != INT and not any(
                has_length(x) or isinstance(x, Array) for x in within(type_)
            ):
                types[name] = type_
        texts = {f"term_{at}_": text for at, text in enumerate(types)}
        rows = zip(*map(states.column, types), strict=True)
        conjecturer = Conjecturer(
            dict(zip(texts, types.values(), strict=True)),
            [dict(zip(texts, row, strict=True)) for row in rows],
            about=[name for name, text in texts.items() if states.moves(text)],
            constants=self._hints.constants,
        )
        return (replaced(one.text, texts) for one in conjecturer.conjectures(_MOST_CONJECTURES))

    @cached_property
    def _conjecturer(self) -> Conjecturer:
        states = self._states
        types = {name: states.variables[name] for name in self._names[:_MOST_VARIABLES]}
        samples = [{name: one[name] for name in types} for one in states.samples[:_FEW_ROWS]]
        return Conjecturer(types, samples, about=states.moving, constants=self._hints.constants)


def _shape(type_: Type) -> object:
    """A list of characters is read as a string is, and any collection as a list."""
    if isinstance(type_, Container) and not isinstance(type_, Dict):
        return STR if (inner := _shape(type_.parts[0])) == STR else (inner,)
    return type_
