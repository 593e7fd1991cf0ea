"""What one round of inference leaves for the next. All of it only grows, so the rounds end."""

import ast
from dataclasses import dataclass, field

from ... import _types as t
from ..._types import Type
from ..ir.paths import Path
from ..ir.terms import Site, Var


@dataclass
class Guesses:
    """About one function at one tuple of types, which is inferred again if one is too narrow."""

    # The type that the objects at a path must have from the start, to hold all that they are given.
    grown: dict[Site, dict[tuple[Path, object], Type]] = field(default_factory=dict)
    # The variables that a loop changes, and their types at the top of a round.
    carried: dict[object, dict[str, Type]] = field(default_factory=dict)
    # A number for each call that is inlined.
    scopes: dict[object, int] = field(default_factory=dict)
    is_stale: bool = False


@dataclass
class Decisions:
    """About the whole program. The pass on ownership makes the first two."""

    # The expressions whose objects go into a table, with the paths to those objects.
    shared: dict[ast.AST, set[Path]] = field(default_factory=dict)
    # The loops that find each item when its round begins, since their body may change the items.
    stepwise: set[ast.AST] = field(default_factory=set)
    # The variables that change while a function that reads them is alive, by outermost function.
    cells: set[tuple[object, str]] = field(default_factory=set)
    # The type at which a field is read, where it may be given one of NumPy's scalars.
    fields: dict[tuple[Type, int], Type] = field(default_factory=dict)
    pools: dict[object, t.Pool] = field(default_factory=dict)
    tables: dict[t.Pool, Var] = field(default_factory=dict)
    # A computed power of two ints may be a float. Otherwise it is an int, or unknown.
    has_negative_powers: bool = False
    is_stale: bool = False

    def reference(self, key: object, content: Type) -> t.Ref:
        return t.Ref(self.pools.setdefault(key, t.Pool(len(self.pools), content)))

    def table(self, reference: t.Ref) -> Var:
        """A variable that every function may use, until write-back passes it around."""
        pool = reference.pool.root
        return self.tables.setdefault(pool, Var(t.Table(pool), "store"))
