"""What a rule can speak of: the fields of a reading, and terms over `w`, `action` and `layout`."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import product
from typing import Any, Final

from .. import _types as t
from .._conjectures.tables import Table
from .._conjectures.terms import Term, lookups, parts_of
from .._runner.model import Model
from .._runner.readings import Case
from .._runner.values import contents, named_parts
from .._vocabulary.actions import OFF_GRID
from .calls import calls, functions_of
from .clauses import EVERYTHING, ActionKind
from .kinship import Kinship
from .observed import ARRAY, NUMPY_INTEGER, Observer, is_comparable

Row = dict[str, Any]

_MOST_FIELDS: Final = 60
# For each of `w`, `action` and `layout`.
_MOST_TERMS: Final = 30
_MOST_SHIFTS: Final = 4
_MOST_LABELS: Final = 6
_LONGEST_CONSTANT: Final = 60


@dataclass(frozen=True)
class Field:
    """A part of a reading that has no fields itself, or may be of several kinds."""

    name: str
    before: Term
    after: Term

    @classmethod
    def at(cls, path: str, type_: t.Type) -> "Field":
        before, after = (_usable(Term(w + path, type_, frozenset([w]))) for w in ("w", "nw"))
        return cls(re.sub(r"^\.|^\['([^\W\d]\w*)'\]", r"\1", path) or EVERYTHING, before, after)

    @property
    def stays(self) -> str:
        return f"{self.after.text} == {self.before.text}"


def _usable(term: Term) -> Term:
    """NumPy's `==` gives no bool."""
    if term.type is NUMPY_INTEGER:
        return replace(term, text=f"int({term.text})", type=t.INT)
    return replace(term, text=f"{term.text}.tolist()", type=t.ARRAY) if term.type is ARRAY else term


def _steps(type_: t.Type) -> list[tuple[str, t.Type]]:
    if isinstance(type_, t.Tuple):
        return [(f"[{at}]", item) for at, item in enumerate(type_.items)]
    if not isinstance(type_, t.Record):
        return []
    return [(f"[{n!r}]" if type_.is_mapping else f".{n}", one) for n, one in type_.fields.items()]


def _paths(type_: t.Type) -> list[tuple[str, t.Type]]:
    """Breadth first. A record is not entered from within itself."""
    found: list[tuple[str, t.Type, tuple[t.Type, ...]]] = [("", type_, ())]
    for path, one, above in found:
        if len(found) < 4 * _MOST_FIELDS:
            inner = (step for step in _steps(one) if step[1] not in (one, *above))
            found += ((path + step, part, (*above, one)) for step, part in inner)
    return [(path, one) for path, one, _ in found]


def constant(value: Any) -> str | None:
    """The value as short Python, if it has such a form."""
    text: str | None = None
    if isinstance(value, Enum):
        text = f"{type(value).__name__}.{value.name}" if str(value.name).isidentifier() else None
    elif value is None or type(value) in (bool, int, str):
        text = repr(value)
    elif type(value) is float:
        text = repr(value) if math.isfinite(value) else None
    elif type(value) in (tuple, list) and len(value) < 9 and all(map(_is_short, value)):
        items = ", ".join(map(str, map(constant, value)))
        text = f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
    elif is_made_of_fields(value) and all(map(_is_short, parts := list(contents(value) or ()))):
        text = f"{type(value).__name__}({', '.join(map(str, map(constant, parts)))})"
    return text if text and len(text) <= _LONGEST_CONSTANT else None


def _is_short(value: Any) -> bool:
    return named_parts(value) is None and constant(value) is not None


def is_made_of_fields(value: object) -> bool:
    """Whether its class, called with its fields, gives an equal value."""
    is_record = hasattr(value, "__dataclass_fields__") or hasattr(value, "_fields")
    return is_record and named_parts(value) is not None and type(value).__eq__ is not object.__eq__


def kind_of(action: Any) -> ActionKind | None:
    """None for an action that a rule has no way to name."""
    if isinstance(action, Enum):
        return ActionKind(str(action.name), constant(action) or "", False)
    if action == OFF_GRID:
        return ActionKind("OFF_GRID", "OFF_GRID", False)
    if named_parts(action) is not None:
        return ActionKind(type(action).__name__, type(action).__name__, True)
    if type(action) in (str, int, bool) and (text := constant(action)):
        return ActionKind(text, text, False)
    return None


class Vocabulary:
    def __init__(self, model: Model, cases: Sequence[Case]) -> None:
        self._model, self.observer = model, Observer()
        type_of = self.observer.type_of
        self.reading = type_of(one for c in cases for one in (c.w, c.nw) if one is not None)
        self.layout = type_of(c.ctx[key] for c in cases for key in ("layout", "layout_next"))
        type_of(case.action for case in cases)
        self._functions = functions_of(model)
        # What the text of a rule may name, and so must import.
        self.names: dict[str, Any] = {**self._functions, **self.observer.classes}
        paths = _paths(self.reading)
        leaves = [Field.at(path, one) for path, one in paths if not _steps(one)]
        self.fields = [one for one in leaves if is_comparable(one.after.type)][:_MOST_FIELDS]
        self.unnamed = [one.name for one in leaves if one not in self.fields]
        # Each record that can be compared whole, with the names of the fields in it.
        self.wholes = [
            (
                Field.at(path, one),
                {Field.at(path + p, k).name for p, k in _paths(one) if not _steps(k)},
            )
            for path, one in paths
            if _steps(one) and is_comparable(one)
        ]

    def row(self, case: Case, layout: str = "layout") -> Row:
        own = {"w": case.w, "action": case.action, "nw": case.nw, "layout": case.ctx[layout]}
        return self.names | own

    @cached_property
    def kinship(self) -> Kinship:
        terms = (*_terms_of("w", self.reading), *self.layout_terms)
        numbers = sum(one.type in (t.INT, t.FLOAT) and one.size == 1 for one in terms)
        files = (path for path in self._model.importer.imported() if path.suffix == ".py")
        return Kinship(files, numbers)

    @cached_property
    def layout_terms(self) -> list[Term]:
        return _terms_of("layout", self.layout)

    def terms(self, table: Table) -> list[Term]:
        """What is known before a move, for these rows. Their actions may share fields."""
        own = [*_terms_of("w", self.reading), *self._action_terms(table), *self.layout_terms]
        keys = [one for one in own if "layout" not in one.roots]
        looked_up = (
            found
            for whole, key in product(own, keys)
            if isinstance(whole.type, t.Container)
            and (key.type != t.INT or self.kinship.is_evident(whole.text, key.text))
            for found in lookups([whole], [key])
        )
        own += sorted(looked_up, key=lambda one: "action" not in one.roots)[:_MOST_TERMS]
        own += self._shifted(table, own)
        for call in calls(self._functions, own, table):
            if (type_ := self.observer.type_of(table.column(call), 1)) is not self.reading:
                own += map(_usable, parts_of(replace(call, type=type_), 1))
        self.names |= self.observer.classes
        senseless = lengths_of_labels(own, table)
        own = [one for one in own if one.text not in senseless]
        usable = (_usable(one) for one in own if table.absent(one) != table.everywhere)
        return sorted(dict.fromkeys(usable), key=lambda one: one.size)

    def _action_terms(self, table: Table) -> list[Term]:
        actions = [row["action"] for row in table.rows]
        whole = Term("action", self.observer.type_of(actions), frozenset(["action"]))
        if not isinstance(whole.type, t.Union):
            return _terms_of("action", whole.type)
        each = [named_parts(action) or {} for action in actions]
        shared = (name for name in each[0] if all(name in parts for parts in each))
        types = {name: self.observer.type_of((parts[name] for parts in each), 1) for name in shared}
        return [whole, *(p for n, one in types.items() for p in _terms_of(f"action.{n}", one))]

    def _shifted(self, table: Table, terms: Iterable[Term]) -> Iterator[Term]:
        """Where a point would be after one of the moves that it makes: it may be blocked there."""
        kinds = {one.type.parts[0] for one in terms if isinstance(one.type, t.Container)}
        for path, type_ in _paths(self.reading):
            steps = [step for step, one in _steps(type_) if one == t.INT]
            forms = [type_] if len(steps) == len(_steps(type_)) == 2 else []
            if {".x", ".y"} <= set(steps) and not forms:
                steps, forms = [".x", ".y"], [one for one in kinds if _is_point(one)]
            for form in forms:
                moves = ", ".join(f"nw{path}{step} - w{path}{step}" for step in steps)
                seen = Counter(table.column(Term(f"({moves})", t.NONE, frozenset())))
                for shift, _ in seen.most_common(_MOST_SHIFTS + 1):
                    if shift and any(shift):
                        parts = (plus(f"w{path}{s}", n) for s, n in zip(steps, shift, strict=True))
                        name = form.name if isinstance(form, t.Record) else ""
                        yield Term(f"{name}({', '.join(parts)})", form, frozenset("w"), 2)


def lengths_of_labels(terms: Iterable[Term], table: Table) -> set[str]:
    """A string with a few values names something. Its length fits other numbers only by chance."""
    strings = (one for one in terms if one.type in (t.STR, t.Optional(t.STR)))
    return {f"len({one.text})" for one in strings if len({*table.column(one)}) <= _MOST_LABELS}


def plus(text: str, number: float) -> str:
    return f"{text} {'+' if number > 0 else '-'} {abs(number)}" if number else text


def _is_point(type_: t.Type) -> bool:
    return [one for _, one in _steps(type_)] == [t.INT, t.INT]


def _terms_of(text: str, type_: t.Type) -> list[Term]:
    parts = parts_of(Term(text, type_, frozenset([text.partition(".")[0]])), 3)
    plain = (_usable(one) for one in parts if one.type not in (t.NONE, t.NEVER, t.SCREEN))
    return sorted(plain, key=lambda one: (one.size, one.text.count(".")))[:_MOST_TERMS]
