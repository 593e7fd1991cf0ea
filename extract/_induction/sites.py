"""The places at which an induction needs an invariant, and what is said there."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Final, Literal

from .. import _types as t
from .._compiler.sources import scopes
from .._types import Type

# A `for` loop's items so far, a returned value, and what goes before a name for its first value.
SEEN: Final = "seen"
RESULT: Final = "result"
OLD: Final = "old_"

Walk = Literal["list", "chars", "enumerate", "range", "rangeBy"]
_SIMPLE: Final = (t.INT, t.BOOL, t.STR, t.NONE)
_COMPOUND: Final = (
    t.Bounded,
    t.Enum,
    t.Choice,
    t.Record,
    t.Tuple,
    t.Optional,
    t.Union,
    t.Container,
    t.Array,
    t.Scalar,
)


@dataclass(frozen=True)
class Site:
    """The top of a loop, or the call or the return of a recursive function."""

    # As in `search`, `search:2` for its second loop, `insert:call` and `insert:return`.
    name: str
    kind: Literal["loop", "call", "return"]
    path: Path
    # Of the loop, or of the `def`.
    line: int
    # What an invariant may read.
    variables: Mapping[str, Type] = field(compare=False)
    # Those of them that differ from one visit to the next, but for the cursor.
    state: tuple[str, ...]
    # The variable that says how far a `for` loop has come, and how it moves.
    cursor: str | None = None
    walk: Walk | None = None
    # The variables that hold a law's inputs, each with its position among them.
    inputs: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def needs_variant(self) -> bool:
        return self.kind == "call" or (self.kind == "loop" and self.walk is None)

    @property
    def moving(self) -> tuple[str, ...]:
        return (*self.state, self.cursor) if self.cursor else self.state


@dataclass(frozen=True)
class Part:
    """A Python expression about a site: one conjunct of its invariant, or else its variant."""

    site: str
    text: str
    is_variant: bool = False


def is_plain(type_: Type) -> bool:
    """Whether its values are all that Python and Lean have of them, and can be written down."""
    return all(
        (one in _SIMPLE or isinstance(one, _COMPOUND)) and not getattr(one, "is_blank", False)
        for one in t.within(type_)
    )


def names_in(text: str) -> set[str]:
    """What an expression reads, without what its comprehensions bind."""
    names = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)]
    return {n.id for n in names} - {n.id for n in names if isinstance(n.ctx, ast.Store)}


def parameters(part: Part, site: Site) -> list[str]:
    return sorted(names_in(part.text) & site.variables.keys())


def loops_of(function: ast.FunctionDef) -> list[ast.For | ast.While]:
    loops = (n for n in scopes.in_scope(function.body) if isinstance(n, ast.For | ast.While))
    return sorted(loops, key=lambda loop: loop.lineno)


def functions_in(tree: ast.AST) -> Iterator[ast.FunctionDef]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))


@cache
def loops_by_line(tree: ast.Module) -> dict[int, tuple[str, ast.For | ast.While]]:
    """Each loop, with the name of its site."""
    return {
        loop.lineno: (function.name + f":{number}" * (number > 1), loop)
        for function in functions_in(tree)
        for number, loop in enumerate(loops_of(function), 1)
    }
