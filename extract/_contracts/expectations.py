"""An expected value as a Lean test: `== expected`, on results of a given type."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .._compiler import types as t
from .._compiler.lattice import is_structural
from .._compiler.printing.spelling import Spelling, enclosed
from .._compiler.types import Type
from .._compiler.values import ValueMismatch, to_data
from .fitting import SEQUENCES, fitted
from .portable import Instance, Opaque, as_compared, shown

_AS_NUMBER = {
    t.INT: "Number.int x'",
    t.BOOL: "Number.int (Py.ofBool x')",
    t.FLOAT: "Number.float x'",
    t.FRACTION: "Number.fraction x'",
    t.NUMBER: "x'",
}
_LONGEST_LITERAL = 32


class Incomparable(Exception):
    """What `==` does here is not known in Lean."""


@dataclass(frozen=True)
class Expectations:
    spelling: Spelling
    from_json: bool

    def test(self, expected: Any, type_: Type) -> str:
        """A Lean function from `type_` to `Bool`, in brackets."""
        if isinstance(expected, Opaque):
            raise Incomparable(f"the expected {shown(expected):.60} is not translated")
        if is_structural(type_):
            try:
                return f"(same {enclosed(self.spelling.term(fitted(expected, type_), type_))})"
            except ValueMismatch:
                pass
        return f"(fun (x' : {self.spelling.type(type_)}) => {self._body(expected, type_)})"

    def _body(self, expected: Any, type_: Type) -> str:
        value = as_compared(expected)
        match type_:
            case t.Optional(held):
                none = str(expected is None).lower()
                return f"match x' with | none => {none} | some x' => {self.test(expected, held)} x'"
            case t.Union(members):
                arms = (
                    f"| {self.spelling.constructor(type_, m)} x' => {self.test(expected, m)} x'"
                    for m in members
                )
                return f"match x' with {' '.join(arms)}"
            case t.Bounded():
                return f"{self.test(expected, t.INT)} x'.val"
            case t.Basic() if type_ in _AS_NUMBER and isinstance(value, int | float | Fraction):
                number = to_data(int(value) if isinstance(value, bool) else value, t.NUMBER)
                return f"Number.eq ({_AS_NUMBER[type_]}) ({self.spelling.term(number, t.NUMBER)})"
            case t.STR | t.Choice() if value is not expected:
                return f"{self.test(value, type_)} x'"
            case t.Enum(mixin=t.Type()) if isinstance(value, int | float | Fraction | str):
                if getattr(expected, "class_name", None) != type_.name:
                    raise Incomparable(f"a {type_} is not compared with a plain value")
            case t.Sequence(item, kind) if self._is_a(value, kind):
                return f"Laws.inOrder {self._tests([self.test(x, item) for x in value])} x'"
            case t.Set(item) if isinstance(value, set | frozenset):
                tests = sorted(self.test(x, item) for x in value)
                return f"Laws.inAnyOrder {self._tests(tests)} x'"
            case t.Dict() if isinstance(value, dict):
                tests = [self.test(entry, t.Tuple(t.parts(type_))) for entry in value.items()]
                return f"Laws.inAnyOrder {self._tests(tests)} x'"
            case t.Tuple(items, is_list) if self._is_a(value, "list" if is_list else "tuple"):
                last = len(items) - 1
                places = ["x'" + ".2" * at + ".1" * (at < last) for at in range(len(items))]
                return self._each(value, type_, places)
            case t.Record():
                places = [f"x'.{self.spelling.field(type_, name)}" for name in type_.fields]
                return self._each(self._fields(expected, type_), type_, places)
        return "false"

    def _is_a(self, value: Any, kind: str) -> bool:
        if self.from_json and kind in ("list", "tuple"):
            return isinstance(value, list | tuple)
        return type(value) is SEQUENCES.get(kind)

    def _fields(self, expected: Any, record: t.Record) -> Any:
        if isinstance(expected, Instance) and expected.class_name == record.name:
            return expected.content
        if record.is_tuple and self._is_a(as_compared(expected), "tuple"):
            return as_compared(expected)
        is_like = isinstance(expected, dict) and expected.keys() == record.fields.keys()
        return [expected[name] for name in record.fields] if record.is_mapping and is_like else None

    def _each(self, values: Any, type_: Type, places: list[str]) -> str:
        if values is None or len(values) != len(places):
            return "false"
        parts = zip(values, t.parts(type_), places, strict=True)
        return " && ".join(f"{self.test(v, inner)} {place}" for v, inner, place in parts) or "true"

    def _tests(self, tests: list[str]) -> str:
        if len(tests) <= _LONGEST_LITERAL:
            return f"[{', '.join(tests)}]"
        half = len(tests) // 2
        return f"(Py.append {self._tests(tests[:half])} {self._tests(tests[half:])})"
