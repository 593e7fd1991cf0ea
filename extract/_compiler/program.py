"""The compiler's interface: ask for types and functions, then finish."""

import ast
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from .. import _types as t
from .._errors import ExtractError, Problem
from .._types import Origin, Type
from .._types.shapes import Shape, Shapes
from . import audit, passes, states
from .emitter import boundary
from .inference.entries import Entry, evaluated, membership
from .inference.program import Program
from .lattice import join
from .printing.assembly import Assembly, Function, Translation
from .printing.declarations import Declaration
from .refusals import AlreadyRefused, Refusal, mistyped
from .sources import scopes, shapes
from .sources.annotations import Vague
from .sources.assumptions import expectations
from .sources.modules import Defined, Host, Module, Modules
from .syntax import functions
from .versions import RUNNING_PYTHON, PythonVersion, docstring_of

__all__ = ["Compiler", "Declaration", "Function", "Translation"]

Result = TypeVar("Result")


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
        host: Host | None = None,
    ) -> None:
        self._modules = Modules(root, search or [root], named, host)
        self._program = Program(self._modules, python, self._integer)
        self._assembly = Assembly(self._program.annotations, reserved)
        self._entries: dict[Entry, Function] = {}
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

    def _integer(self, module: Module, node: ast.expr) -> int:
        if type(value := evaluated(self._program, module, node)) is not int:
            raise mistyped("this must be an integer", "write a number or a constant", node)
        return value

    def _defined(self, module: Module, name: str) -> Defined:
        symbol = self._modules.resolve(module, name)
        if not isinstance(symbol, Defined):
            raise mistyped(f"`{name}` is not defined in the project's own files", "define it there")
        self._program.use(symbol)
        return symbol

    def _source(self, module: Module, name: str) -> functions.Function:
        symbol = self._defined(module, name)
        match symbol.statement:
            case ast.FunctionDef() as node:
                return self._program.functions.top_level(symbol.module, node)
            case ast.Assign([ast.Name()], ast.Lambda() as value):
                return self._program.functions.of_lambda(symbol.module, value)
            case ast.Assign([ast.Name()], ast.Name(other)) if other != symbol.name:
                return self._source(symbol.module, other)
        raise mistyped(f"`{name}` must be a function", "define it with a plain `def`")

    @property
    def files(self) -> list[Path]:
        return list(self._modules.loaded)

    def allow_negative_powers(self) -> None:
        """Gives `a ** n` a mixed type, which is slower, and which not every operation takes."""
        self._program.decisions.has_negative_powers = True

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
            return evaluated(self._program, symbol.module, node)

        return self._guarded(module, name, value, default)

    def named_type(self, path: Path, name: str) -> Type:
        module = self._modules.load(path)
        return self._guarded(
            module, name, lambda: self._program.annotations.named(module, name), cast(Type, t.NEVER)
        )

    def own_class(self, path: Path, name: str) -> Type:
        """Without its subclasses."""
        module, annotations = self._modules.load(path), self._program.annotations
        return self._guarded(
            module,
            name,
            lambda: annotations.defined(self._defined(module, name)),
            cast(Type, t.NEVER),
        )

    def vocabulary(self, name: str) -> Type:
        symbol = self._modules.vocabulary(name)
        assert isinstance(symbol, Defined)
        return self._program.annotations.defined(symbol)

    def outside(self, type_: Type) -> Type:
        """The form in which such a value is passed and returned, once the compiler has finished."""
        return boundary.outside(self._program.decisions, boundary.bare(type_))

    def admit(self, path: Path, found: Shapes) -> Shapes:
        """Before any function is asked for: the data of the model in this file has these shapes."""
        module = self._modules.load(path)
        return self._guarded(module, "Layout", partial(states.admit, self._program, found), found)

    def state_type(self, path: Path, name: str, seen: Shape, layout: Type | None = None) -> Type:
        """`Layout`; or, given that, `World`. A dict holds what the data and the code put in it."""
        module, program = self._modules.load(path), self._program

        def calls(world: Type) -> list[tuple[functions.Function, tuple[Type, ...]]]:
            if layout is None or not all(self.defines(path, one) for one in ("start", "step")):
                return []
            action = self.named_type(path, "Action") if self.defines(path, "Action") else None
            given = {"start": (layout,), "step": (layout, world, action or self.vocabulary("Move"))}
            wanted = list(given.items())[: 1 + (world != t.NEVER)]
            return [(self._callable(module, one, types), types) for one, types in wanted]

        def found() -> Type:
            with suppress(Vague):
                return program.annotations.named(module, name)
            return states.reached(program, shapes.type_of(program.annotations, seen), calls)

        return self._guarded(module, name, found, cast(Type, t.NEVER))

    def says_all(self, type_: Type) -> bool:
        return self._program.annotations.says_all(type_)

    @property
    def is_steady(self) -> bool:
        """Once finished: whether no function changes an argument, or tells two objects apart."""
        decisions = self._program.decisions
        changed = [pool for pool in decisions.changed if pool.content != t.DICE]
        return not (decisions.changed_arguments or changed or decisions.identified)

    def next_type(self, world: Type) -> Type:
        return join(world, self.vocabulary("Outcome"))

    def parameters(self, path: Path, name: str) -> dict[str, Type | None]:
        """The annotated type of each parameter. An abstract `Sequence` counts as a list."""
        module = self._modules.load(path)

        def annotated() -> dict[str, Type | None]:
            function = self._source(module, name)
            declared = partial(self._program.annotations.declared, function.module)
            return {
                scopes.written(p.arg): (found := declared(p.annotation)) and boundary.bare(found)
                for p in scopes.parameters(function.node)
            }

        return self._guarded(module, name, annotated, {})

    def takes(self, path: Path, name: str, count: int) -> bool:
        """Whether it is a function that can be called with so many arguments."""
        try:
            written = self._source(self._modules.load(path), name).node.args
        except Refusal:
            return False
        given = len(written.posonlyargs) + len(written.args)
        return given - len(written.defaults) <= count and bool(count <= given or written.vararg)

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
        owned: bool | Collection[int] = False,
        hands_back: bool = False,
        is_kept: bool = False,
        may_draw: bool = False,
    ) -> Function:
        """Translates a function at these types. `result=BOOL` takes its truth value.

        `owned` promises that nothing else refers to the arguments, or to those at these positions.
        The function may then change them in place, and `hands_back` adds them to its result.
        `is_kept` says that the result may later be an argument, and `may_draw` that it may choose.
        """
        module, types = self._modules.load(path), tuple(arguments)

        def entry() -> Entry:
            source = self._callable(module, python_name, types)
            positions = range(len(types) * owned) if isinstance(owned, bool) else owned
            return Entry(source, types, result, frozenset(positions), hands_back, is_kept, may_draw)

        return self._entered(module, python_name, entry, name or python_name, types, result)

    def membership(self, path: Path, constant: str, of: Type, *, name: str) -> Function:
        """Tests a value against the tuple of classes and members that this constant writes out."""
        module = self._modules.load(path)

        def entry() -> Entry:
            source = membership(self._program, self._defined(module, constant))
            return Entry(source, (of,), t.BOOL, frozenset(), hands_back=False)

        return self._entered(module, constant, entry, name, (of,), t.BOOL)

    def _entered(
        self,
        module: Module,
        python_name: str,
        make: Callable[[], Entry],
        wanted: str,
        types: tuple[Type, ...],
        result: Type | None,
    ) -> Function:
        def entered() -> Function:
            if (entry := make()) not in self._entries:
                found = passes.inferred(self._program, [entry])[0].definition
                gives = (
                    t.NEVER if found.result == t.REFUSED else result or boundary.bare(found.result)
                )
                name = self._assembly.entry_name(wanted)
                self._entries[entry] = Function(name, types, gives, found.fails, found.origin)
            return self._entries[entry]

        refused = Function(wanted, types, result or t.NEVER, False, Origin(module.shown_path, 1))
        return self._guarded(module, python_name, entered, refused)

    def _callable(self, module: Module, name: str, types: tuple[Type, ...]) -> functions.Function:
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
        return source

    def finish(
        self,
        *,
        computable: bool = True,
        fast_loops: bool = False,
        observe: passes.Observer = lambda name, definitions: None,
    ) -> Translation:
        """Without `computable` only the kernel can run it, and Lean need not compile it.

        With `fast_loops`, a loop that writes to containers may get a fast copy, for the kernel.
        """
        with _deep_recursion():
            program, entries = self._program, list(self._entries)
            outcome = passes.analysed(program, entries, observe)
            problems = [
                *self._problems,
                *outcome.problems,
                *(() if self._modules.host else outcome.unordered),
                *audit.problems(program, outcome.reached),
            ]
            for entry, instance in zip(entries, outcome.entries, strict=True):
                problems += audit.unobservable(entry, instance)
            if problems:
                named = (audit.with_library(self._modules, one) for one in problems)
                raise ExtractError(*audit.in_order(named))
            roots = [instance.definition for instance in outcome.entries]
            passes.purified(roots, observe)
            translation = self._assembly.translation(
                zip(roots, self._entries.values(), strict=True),
                map(self.outside, self._needed),
                "noncomputable " * (not computable),
                partial(passes.with_named_loops, observe=observe, fast_loops=fast_loops),
            )
            classes = program.annotations.classes.values()
            expected = tuple(expectations(self._modules, program.used, classes))
            unordered = tuple(audit.in_order(outcome.unordered))
            return replace(translation, expectations=expected, unordered=unordered)
