"""The compiler's interface: ask for types and functions, then finish."""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from .. import _types as t
from .._errors import ExtractError, Problem
from .._imports.expectations import Expectation
from .._types import Origin, Type
from .._types.names import RUNTIME_NAMES, Pool, identifier
from .._types.spelling import Spelling
from . import audit, ir
from .ir import Definition
from .lattice import join
from .library import catalogue  # noqa: F401
from .lowering.functions import Instance, Instances
from .printing.declarations import Declaration, called, definition_group, type_declaration
from .printing.tidy import tidy
from .refusals import AlreadyRefused, Refusal, mistyped
from .sources import functions, scopes
from .sources.assumptions import expectations
from .sources.modules import Defined, Module, Modules
from .versions import RUNNING_PYTHON, PythonVersion, docstring_of

__all__ = ["Compiler", "Declaration", "Function", "Translation"]

Result = TypeVar("Result")
_OPENING = """\
section
open Extract.Py.Notation
set_option linter.unusedVariables false
set_option maxRecDepth 20000"""


@dataclass(frozen=True)
class Function:
    """A Lean definition from `parameters` to `result`, or to `Res result` if it `fails`."""

    name: str
    parameters: tuple[Type, ...]
    result: Type
    fails: bool
    origin: Origin


@dataclass(frozen=True)
class Translation:
    # The types come first. Each declaration follows those that it uses.
    declarations: tuple[Declaration, ...]
    spelling: Spelling
    # What the running modules must hold, for this to be their translation.
    expectations: tuple[Expectation, ...] = ()

    @property
    def draws(self) -> bool:
        return self.spelling.draws

    @property
    def imports(self) -> list[str]:
        """The least of the runtime that it needs. Each module left out spares a cold build."""
        computes = re.search(r"\b(Float|Rat|Number|Real|Fraction)\b", self.text)
        parts = ["Py.Notation", "Py.Tables", "Py.Numbers" if computes else "Py.Str"]
        return [f"Extract.{part}" for part in parts + ["Drawing"] * self.draws]

    @property
    def text(self) -> str:
        return self.text_of(self.declarations)

    @staticmethod
    def text_of(declarations: Iterable[Declaration]) -> str:
        """Some of the declarations, to stand in a namespace after `open Extract`."""
        chosen = list(declarations)
        types = [declaration.lean for declaration in chosen if declaration.kind == "type"]
        others = [declaration.lean for declaration in chosen if declaration.kind != "type"]
        return "\n\n".join([*types, *([_OPENING, *others, "end"] if others else [])]) + "\n"


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """A term nests once for each statement of its function."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 20000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Compiler:
    """Refusals are kept until `finish`, so that one run reports them all."""

    def __init__(
        self,
        root: Path,
        search: Sequence[Path] = (),
        reserved: Iterable[str] = (),
        python: PythonVersion = RUNNING_PYTHON,
        named: Mapping[str, Path] | None = None,
    ) -> None:
        self._modules = Modules(root, search or [root], named)
        self._instances = Instances(self._modules, python)
        self._pool = Pool([*RUNTIME_NAMES, *reserved])
        self._spelling = Spelling(self._pool, self._instances.annotations.aliases)
        self._names: dict[Definition, str] = {}
        self._entries: list[Instance] = []
        self._needed: list[Type] = []
        self._problems: list[Problem] = []

    def _guarded(
        self, module: Module, name: str, work: Callable[[], Result], fallback: Result
    ) -> Result:
        try:
            with _deep_recursion():
                return work()
        except Refusal as refusal:
            statement = next((statement for statement, _ in module.bindings.get(name, ())), None)
            self._problems.append(audit.problem(refusal, module, statement))
        except AlreadyRefused:
            pass
        return fallback

    def _defined(self, module: Module, name: str) -> Defined:
        symbol = self._modules.resolve(module, name)
        if not isinstance(symbol, Defined):
            raise mistyped(f"`{name}` is not defined in the project's own files", "define it there")
        self._instances.use(symbol)
        return symbol

    def _source(self, module: Module, name: str) -> functions.Function:
        symbol = self._defined(module, name)
        match symbol.statement:
            case ast.FunctionDef() as node:
                return self._instances.functions.top_level(symbol.module, node)
            case ast.Assign([ast.Name()], ast.Lambda() as value):
                return self._instances.functions.nested(None, symbol.module, value)
            case ast.Assign([ast.Name()], ast.Name(other)) if other != symbol.name:
                return self._source(symbol.module, other)
        raise mistyped(f"`{name}` must be a function", "define it with a plain `def`")

    def defines(self, path: Path, name: str) -> bool:
        return self._modules.defines(self._modules.load(path), name)

    def docstring(self, path: Path) -> str | None:
        return docstring_of(self._modules.load(path).tree)

    def literal(self, path: Path, name: str, default: object = None) -> object:
        """The value of a constant that is written out. Its lists become tuples."""
        module = self._modules.load(path)
        if not self._modules.defines(module, name):
            return default

        def value() -> object:
            symbol = self._defined(module, name)
            node = getattr(symbol.statement, "value", None)
            if not isinstance(node, ast.expr) or getattr(node, "id", None) == symbol.name:
                raise mistyped(f"`{name}` must be a constant", "assign it a value")
            return self._instances.evaluated(symbol.module, lambda b: b.expression(node))

        return self._guarded(module, name, value, default)

    def named_type(self, path: Path, name: str) -> Type:
        module = self._modules.load(path)
        node, unknown = ast.Name(name, ast.Load()), cast(Type, t.NEVER)
        return self._guarded(
            module, name, lambda: self._instances.annotations.type(module, node), unknown
        )

    def vocabulary(self, name: str) -> Type:
        symbol = self._modules.vocabulary(name)
        assert isinstance(symbol, Defined)
        return self._instances.annotations.defined(symbol)

    def next_type(self, world: Type) -> Type:
        return join(world, self.vocabulary("Outcome"))

    def parameters(self, path: Path, name: str) -> dict[str, Type | None]:
        """The annotated type of each parameter. An abstract `Sequence` counts as a list."""
        module = self._modules.load(path)

        def annotated() -> dict[str, Type | None]:
            function = self._source(module, name)
            declared = partial(self._instances.annotations.declared, function.module)
            return {
                scopes.written(p.arg): declared(p.annotation)
                for p in scopes.parameters(function.node)
            }

        return self._guarded(module, name, annotated, {})

    def need(self, type_: Type) -> None:
        """Declares a type even if no function uses it. It may be a `Record` without source."""
        self._needed.append(type_)

    declare = need

    def function(
        self,
        path: Path,
        python_name: str,
        arguments: Sequence[Type],
        result: Type | None = None,
        *,
        name: str | None = None,
        owned: bool = False,
    ) -> Function:
        """Translates a function at these types. `result=BOOL` takes its truth value.

        `owned` promises that nothing else refers to the arguments, nor one part of them to another.
        The function may then change them in place.
        """
        module, types, wanted = self._modules.load(path), tuple(arguments), name or python_name
        entry = partial(self._entry, module, python_name, types, result, owned)
        instance = self._guarded(module, python_name, entry, None)
        if instance is None:
            return Function(wanted, types, result or t.NEVER, False, Origin(module.shown_path, 1))
        self._entries.append(instance)
        definition = instance.definition
        if definition not in self._names:
            self._names[definition] = self._entry_name(wanted)
        origin = definition.origin
        return Function(self._names[definition], types, definition.result, definition.fails, origin)

    def _entry(
        self, module: Module, name: str, types: tuple[Type, ...], result: Type | None, owned: bool
    ) -> Instance:
        source = self._source(module, name)
        parameters = scopes.parameters(source.node)
        if (
            self._problems
            and (not types or any(t.NEVER in t.within(type_) for type_ in types))
            and parameters
        ):
            raise AlreadyRefused
        if len(parameters) != len(types) or source.node.args.vararg or source.node.args.kwarg:
            refusal = mistyped(
                f"`{name}` gets {len(types)} arguments, but has {len(parameters)} parameters",
                "give it exactly those that are passed",
                source.node,
            )
            refusal.module = source.module
            raise refusal
        instance = self._instances.instance(source, types, owned=owned)
        if result is not None and (instance.is_refused or instance.definition.result != result):
            instance = self._instances.instance(source, types, None, result, owned)
        audit.require_observable(instance)
        return instance

    def _entry_name(self, wanted: str) -> str:
        *prefix, last = wanted.split(".")
        # Inside `a.b`, Lean reads a bare `b` as `a.b`, so no other definition may be called `b`.
        if not prefix or identifier(last) in {
            *self._names.values(),
            *self._spelling.declared.values(),
        }:
            return self._pool.take("_".join([*prefix, last]))
        self._pool.taken.add(identifier(last))
        owner = ".".join(identifier(part + "'" * (part in RUNTIME_NAMES)) for part in prefix)
        name = f"{owner}.{identifier(last)}"
        if name in self._pool.taken or owner in self._spelling.declared.values():
            return self._pool.take("_".join([*prefix, last]))
        self._pool.taken.add(name)
        return name

    def finish(self) -> Translation:
        with _deep_recursion():
            problems = [*self._problems, *audit.problems(self._instances, self._entries)]
            if problems:
                raise ExtractError(*audit.in_order(problems))
            classes = self._instances.annotations.classes.values()
            expected = tuple(expectations(self._modules, self._instances.used, classes))
            return Translation(tuple(self._declarations()), self._spelling, expected)

    def _declarations(self) -> list[Declaration]:
        groups = _in_dependency_order([entry.definition for entry in self._entries])
        definitions = [definition for group in groups for definition in group]
        for type_ in [*self._needed, *(t_ for d in definitions for t_ in _types_in(d))]:
            self._spelling.type(type_)
        for definition in definitions:
            if definition not in self._names:
                self._names[definition] = self._pool.take(definition.wanted_name)
        fuelled = {
            definition: self._pool.take(f"{definition.wanted_name}_fuelled")
            for group in groups
            for definition in group
            if len(group) > 1 or definition in called(definition.body)
        }
        printed = [
            declaration
            for group in groups
            for declaration in definition_group(
                self._spelling, group, self._names, fuelled, self._pool.taken
            )
        ]
        classes = self._instances.annotations.classes
        sources = {type_: found.module.excerpt(found.statement) for type_, found in classes.items()}
        declared = list(self._spelling.declared)
        return [
            *(type_declaration(self._spelling, d, sources.get(d, "")) for d in declared),
            *printed,
        ]


def _types_in(definition: Definition) -> Iterator[Type]:
    yield from (parameter.type for parameter in definition.parameters)
    yield definition.result
    yield from (part.type for part in ir.walk(definition.body))


def _in_dependency_order(entries: list[Definition]) -> list[list[Definition]]:
    """Tidies what the entries use, and groups the definitions that call each other."""
    numbers: dict[Definition, int] = {}
    stack: list[Definition] = []
    groups: list[list[Definition]] = []

    def visit(definition: Definition) -> int:
        if definition in numbers:
            return numbers[definition] if definition in stack else sys.maxsize
        numbers[definition], depth = len(numbers), len(stack)
        stack.append(definition)
        definition.body = tidy(definition.body)
        lowest = min([numbers[definition], *map(visit, called(definition.body))])
        if lowest < numbers[definition]:
            return lowest
        groups.append(stack[depth:])
        del stack[depth:]
        return sys.maxsize

    for entry in entries:
        visit(entry)
    return groups
