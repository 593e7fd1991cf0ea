"""What inference knows of the whole program."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ... import _types as t
from ..._errors import Problem
from ..._types import Type
from ..emitter.decisions import Decisions, Guesses
from ..emitter.emitter import ErrorClass
from ..ir.terms import Const, Definition, Hole, Spot
from ..library import prelude
from ..sources.annotations import Annotations
from ..sources.classes import Class
from ..sources.generated import method_text
from ..sources.modules import Defined, Module, Modules
from ..syntax.functions import Function, Functions
from ..versions import PythonVersion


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
        self.decisions = decisions = Decisions()
        self.annotations = Annotations(modules, integer, decisions.declare, decisions.recursion)
        self.prelude = Module(prelude.PATH, "", prelude.TEXT, prelude.TREE)
        self.error_classes: dict[ast.ClassDef, ErrorClass] = {}
        self.instances: dict[object, Instance] = {}
        # Each global that was used, and whether its value has a mutable container.
        self.used: dict[Defined, bool] = {}
        # The defaults, and the constants within constants, whose every use gets objects of its own.
        self.copied: list[tuple[Type, Spot]] = []
        # For each function of the prelude, by its line, a call of the user's that leads to it.
        self._prelude_calls: dict[int | None, Spot] = {}
        # The frozen instances whose `cached_property` is computed anew at each use.
        self.remembered: list[tuple[Type, Spot]] = []
        self.hides_named_tuples = False
        self.shown_tuples: list[Problem] = []

    def forget(self) -> None:
        """Begins another round."""
        self.decisions.is_stale = False
        self.decisions.by_key = "off" if self.decisions.by_key == "off" else "on"
        self.instances.clear()
        self.copied.clear()
        self.remembered.clear()

    def use(self, symbol: Defined, *, is_mutable: bool = False) -> None:
        self.used[symbol] = is_mutable or self.used.get(symbol, False)

    def method(self, found: Class, name: str) -> Function:
        """Of this class or a base. One that the user did not write is generated."""
        owner = found.owner_of(name)
        if owner is None or name not in owner.methods:
            text = method_text(found, name, self.python)
            return self.functions.generated(self.prelude, found, text)
        return self.functions.top_level(owner.module, owner.methods[name], owner)

    def from_prelude(self, name: str) -> Function | None:
        found = prelude.DEFINITIONS.get(name)
        return self.functions.own(self.prelude, found) if found else None

    def at_a_call(self, problem: Problem) -> Problem:
        """For what a later pass finds in the prelude."""
        place = problem.place
        call = place and place.path == prelude.PATH and self._prelude_calls.get(place.line)
        return replace(problem, place=call[0].place(call[1])) if call else problem

    def tell_at(self, call: Spot, callee: Instance) -> None:
        """What goes wrong in the prelude is told at the user's call."""
        if call[0] is self.prelude or callee.definition.origin.path:
            return
        for instance in (reached := [callee]):
            if not instance.definition.origin.path:
                self._prelude_calls[instance.definition.origin.line] = call
            instance.problems = [
                replace(one, place=call[0].place(call[1]))
                if one.place and one.place.path == prelude.PATH
                else one
                for one in instance.problems
            ]
            reached += [one for one in dict.fromkeys(instance.callees) if one not in reached]
