"""An expected value as a Lean test: `== expected`, on results of a given type."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .._portable import Opaque, as_compared, shown
from .base import Data, Leeway, Type, ValueMismatch, to_data, within
from .spelling import Spelling, listed


class Incomparable(Exception):
    """What `==` does here is not known in Lean."""


def fitted(value: Any, type_: Type, leeway: Leeway = Leeway.EXACT) -> Data:
    """The data of a portable value. A set that JSON gives may have repeats, which are refused."""
    return type_.validate(to_data(value, type_, leeway))


@dataclass(frozen=True)
class Expectations:
    spelling: Spelling
    from_json: bool
    # Whether Python's `==` on a type is equality of the Lean forms.
    is_structural: Callable[[Type], bool]

    def test(self, expected: Any, type_: Type) -> str:
        """A Lean function from `type_` to `Bool`, in brackets."""
        if isinstance(expected, Opaque):
            raise Incomparable(f"the expected {shown(expected):.60} is not translated")
        has_identity = any(getattr(one, "compared", None) == "identity" for one in within(type_))
        if self.is_structural(type_) and not has_identity:
            with suppress(ValueMismatch):
                return f"(same {self.spelling.argument(fitted(expected, type_), type_)})"
        return f"(fun (x' : {self.spelling.type(type_)}) => {type_.equality(expected, self)})"

    def as_plain(self, expected: Any, type_: Type) -> str:
        """For a type of strings, which the member of a `StrEnum` can equal."""
        value = as_compared(expected)
        return "false" if value is expected else f"{self.test(value, type_)} x'"

    def is_a(self, expected: Any, kind: type | None) -> bool:
        kinds = (list, tuple) if self.from_json and kind in (list, tuple) else (kind,)
        return type(as_compared(expected)) in kinds

    def each(self, expected: Iterable[Any], entry: Type, *, in_order: bool = False) -> str:
        """For a list, with a test for each of its entries."""
        tests = [self.test(one, entry) for one in expected]
        how, tests = ("inOrder", tests) if in_order else ("inAnyOrder", sorted(tests))
        return f"Laws.{how} ({listed(tests, '[]')}) x'"
