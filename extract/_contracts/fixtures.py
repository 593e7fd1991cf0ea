"""Calls of a function, what they should give, and what CPython makes of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .._portable import equal, shown


@dataclass(frozen=True)
class Call:
    """The last `len(keywords)` arguments are passed by name."""

    arguments: tuple[Any, ...]
    keywords: tuple[str, ...] = ()
    # Whether one container occurs twice in the arguments, so that a change would show twice.
    is_aliased: bool = False

    @property
    def shape(self) -> tuple[int, tuple[str, ...]]:
        return len(self.arguments) - len(self.keywords), self.keywords

    @property
    def positional(self) -> tuple[Any, ...]:
        return self.arguments[: self.shape[0]]

    @property
    def named(self) -> Mapping[str, Any]:
        return dict(zip(self.keywords, self.arguments[self.shape[0] :], strict=True))

    def written(self, function: str) -> str:
        named = (f"{name}={shown(value)}" for name, value in self.named.items())
        return f"{function}({', '.join([*map(shown, self.positional), *named])})"


@dataclass(frozen=True)
class Returned:
    value: Any

    def __str__(self) -> str:
        return shown(self.value)


@dataclass(frozen=True)
class Raised:
    error: str

    def __str__(self) -> str:
        return f"raises {self.error}"


@dataclass(frozen=True)
class Stopped:
    """The call was cut short, so nothing is known about it."""

    reason: str

    def __str__(self) -> str:
        return self.reason


Outcome = Returned | Raised | Stopped


@dataclass(frozen=True)
class Fixture:
    label: str | None
    call: Call
    expected: Any
    # Whether a list in `expected` also stands for a tuple.
    from_json: bool = field(default=True, kw_only=True)

    def is_met_by(self, outcome: Outcome) -> bool:
        return isinstance(outcome, Returned) and equal(
            outcome.value, self.expected, from_json=self.from_json
        )
