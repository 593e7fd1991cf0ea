"""What inference knows of the whole program."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ... import _types as t
from ..._errors import Problem
from ..._types import Type
from ..emitter.decisions import Decisions, Guesses
from ..emitter.emitter import ErrorClass
from ..ir.terms import Const, Definition, Hole, Spot
from ..sources.annotations import Annotations
from ..sources.classes import Class
from ..sources.modules import Defined, Module, Modules
from ..syntax.functions import Function, Functions
from ..versions import PythonVersion

_PRELUDE = Path(__file__).parents[1] / "library" / "prelude.py"


@dataclass(frozen=True)
class Signature:
    """All that makes one instance of a function differ from another."""

    function: Function
    parameters: tuple[Type, ...] = ()
    closure: t.Closure | None = None
    forced_result: Type | None = None
    # The exceptions that it returns as values, because its caller may catch them.
    caught: tuple[ErrorClass, ...] = ()
    is_tried: bool = False


@dataclass(eq=False)
class Instance:
    """A definition, and what inference has found out about it."""

    definition: Definition
    guesses: Guesses = field(default_factory=Guesses)
    problems: list[Problem] = field(default_factory=list)
    callees: list["Instance"] = field(default_factory=list)
    is_open: bool = True
    is_recursive: bool = False
    # The type of what it returns, and of the exceptions that it gives as values.
    value: Type = t.NEVER
    thrown: Type = t.NEVER
    raises: frozenset[t.Error] = frozenset()
    # It raises without evaluating the exception's arguments, which only a `try` could tell.
    skips_messages: bool = False
    # It always returns the very object that it got at this position; or this constant.
    gives_back: int | None = None
    known: Const | None = None
    # Where each `return` stands.
    returns: dict[Hole, Spot] = field(default_factory=dict)


class Program:
    def __init__(
        self, modules: Modules, python: PythonVersion, integer: Callable[[Module, ast.expr], int]
    ) -> None:
        self.modules, self.python = modules, python
        self.functions = Functions(modules)
        self.annotations = Annotations(modules, integer)
        self.decisions = Decisions()
        text = _PRELUDE.read_text(encoding="utf-8")
        self.prelude = Module(_PRELUDE, "", text, ast.parse(text))
        self.error_classes: dict[ast.ClassDef, ErrorClass] = {}
        self.instances: dict[object, Instance] = {}
        # Each global that was used, and whether its value has a mutable container.
        self.used: dict[Defined, bool] = {}
        self.hides_named_tuples = False
        self.shown_tuples: list[Problem] = []

    def forget(self) -> None:
        """Begins another round."""
        self.decisions.is_stale = False
        self.instances.clear()

    def use(self, symbol: Defined, *, is_mutable: bool = False) -> None:
        self.used[symbol] = is_mutable or self.used.get(symbol, False)

    def method(self, found: Class, name: str) -> Function:
        return self.functions.top_level(found.module, found.methods[name], found.type.name)

    def from_prelude(self, name: str) -> Function | None:
        found = self.prelude.bindings.get(name, [(None, False)])[0][0]
        return (
            self.functions.own(self.prelude, found) if isinstance(found, ast.FunctionDef) else None
        )
