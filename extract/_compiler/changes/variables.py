"""Which scope a name belongs to, and what it may hold at this point of the walk."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..sources import harmless
from ..sources.modules import Module
from .heap import ITEMS, external
from .libraries import Libraries
from .references import ANYTHING, Code, References

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass
class Scope:
    """`now` has a variable's value at this point. The heap has all that it ever holds."""

    owner: object
    names: set[str]
    outer: "Scope | None" = None
    now: dict[str, References] = field(default_factory=dict)
    # The loops and the like that are being walked, which collect what is assigned in them.
    blocks: list[ast.AST] = field(default_factory=list)
    globals: set[str] = field(default_factory=set)


class Variables(Libraries):
    scope: Scope

    def _home(self, name: str) -> Scope:
        scope = self.scope
        while scope.outer and (
            name not in scope.names
            or (scope is not self.scope and isinstance(scope.owner, Code) and not self._is_inline())
        ):
            is_global = name in scope.globals
            scope = scope.outer
            while is_global and scope.outer:
                scope = scope.outer
        return scope

    def _is_inline(self) -> bool:
        return isinstance(self.scope.owner, ast.expr) and not isinstance(self.scope.owner, Function)

    def _variable(self, name: str) -> References:
        home = self._home(name)
        if home is self.scope and name in home.now:
            if home.owner is self.module:
                self.globals_read[self.unit] |= home.now[name]
            return home.now[name] | self.get((home.owner, "foreign"), name, ITEMS)
        found = self.get(home.owner, name, ITEMS)
        if isinstance(home.owner, Code):
            found |= self.get(self.module, name)
        if isinstance(home.owner, Module | Code) and name not in self.module.bindings:
            found |= self.attribute(self.get((self.module, "starred")), name)
            is_builtin = hasattr(builtins, name) and name not in harmless.MODULE_TEXTS
            if is_builtin or name == "__builtins__":
                found.add(external(name))
        return found

    def _bind(self, name: str, values: References, home: Scope | None = None) -> None:
        home = home or self._home(name)
        self.put(home.owner, name, values)
        if name == "__builtins__":
            self.note(ANYTHING, None)
        if home is not self.scope:
            self.put((home.owner, "foreign"), name, values)
            return
        home.now[name] = values
        for block in home.blocks:
            self.put((block, "assigned"), name, values)

    @contextmanager
    def _repeated(self, block: ast.AST) -> Iterator[None]:
        """For statements that may be entered and left at any point."""
        scope = self.scope
        before = dict(scope.now)

        def widen() -> None:
            owner = (block, "assigned")
            assigned = {name: self.get(owner, name) for name in self.names_in(owner)}
            scope.now = {name: held | assigned.get(name, set()) for name, held in before.items()}
            scope.now |= {str(n): set(v) for n, v in assigned.items() if n not in before}

        widen()
        scope.blocks.append(block)
        yield
        scope.blocks.pop()
        widen()

    def _seen(self, scope: Scope, name: str) -> References:
        values = scope.now[name] | self.get((scope.owner, "foreign"), name, ITEMS)
        self.put(self.scope.owner, name, values)
        return values
