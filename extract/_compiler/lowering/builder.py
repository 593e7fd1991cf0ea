"""Writes a term from the top down. The cursor is the hole where the next piece goes."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import height
from ..refusals import Refusal
from ..sources.modules import Module
from .environment import Borrow, End, Environment

if TYPE_CHECKING:
    from .functions import Instance, Instances
    from .loops import Loop

UNREACHABLE = "Py.unreachable"
Ends = list[End]
Outcomes = list[tuple[End, Term]]


class Unreachable(Exception):
    """Control does not get past this point: the cursor has been filled."""


class Given(ast.expr):
    """A term in the place of an expression, for calls that the compiler makes itself."""

    def __init__(self, term: Term) -> None:
        super().__init__()
        self.term = term


class Builder(ABC):
    def __init__(self, instances: "Instances", instance: "Instance") -> None:
        self.instances = instances
        self.instance = instance
        self.module: Module = instance.module
        self.cursor = ir.Hole()
        self.variables: Environment = {}
        self.loops: list[Loop] = []
        self.lambda_depth = 0
        # Of the current statement: what may be read from its start on, and after it.
        self.live: frozenset[str] = frozenset()
        self.live_after: frozenset[str] = frozenset()
        self.movable: frozenset[str] = frozenset()
        self.last_uses: frozenset[str] = frozenset()
        self.reads: dict[str, frozenset[Borrow]] = {}
        self.captures: set[str] = set()
        self.walruses: list[str] = []
        # The lazy expressions that are known to be read to their end, and the call being lowered.
        self.drained: set[ast.AST] = set()
        self.call: ast.AST | None = None
        self._shared: dict[Term, int] = {}

    @abstractmethod
    def expression(self, node: ast.expr, hint: Type | None = None) -> Term:
        """The pure term for a value. What can fail in it has been bound at the cursor."""

    @abstractmethod
    def test(self, node: ast.expr) -> tuple[Ends, Ends]:
        """Where control arrives if the expression is true, and if it is false."""

    @abstractmethod
    def block(self, body: list[ast.stmt]) -> None: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Term) -> None: ...

    @abstractmethod
    def apply(self, function: ast.expr, *arguments: Term) -> Term: ...

    @abstractmethod
    def method(self, receiver: Term, name: str, *arguments: Term) -> Term | None:
        """Calls a method of a user's class, if the receiver has it."""

    @abstractmethod
    def convert(self, term: Term, target: Type, *, loosely: bool = False) -> Term: ...

    @abstractmethod
    def merge(self, start: End, ends: Ends, live: frozenset[str] | None = None) -> None:
        """Goes on from all these ends, which lie under `start`."""

    @abstractmethod
    def choose(self, start: End, outcomes: Outcomes) -> Term:
        """Merges ends that each have a value."""

    def here(self) -> End:
        return End(self.cursor, dict(self.variables))

    def resume(self, end: End) -> None:
        self.cursor, self.variables = end.hole, dict(end.variables)

    def close(self, term: Term) -> NoReturn:
        self.cursor.term = term
        raise Unreachable

    def fail(self, kind: str = "raised") -> NoReturn:
        self.close(ir.Fail(t.NEVER, "raised" if kind == "raised" else "unknown"))

    def let(self, value: Term, name: str = "") -> ir.Var:
        variable, rest = ir.Var(value.type, name), ir.Hole()
        self.cursor.term, self.cursor = ir.Let(t.NEVER, variable, value, rest), rest
        return self.like(variable, value)

    def reachable(self, term: Term) -> Term:
        if term.type == t.NEVER:
            self.close(ir.Apply(t.NEVER, UNREACHABLE, (term,)))
        return term

    def pure(self, term: Term) -> Term:
        """The value of a term that may fail."""
        return self.reachable(self.let(term) if ir.fails(term) else term)

    def atom(self, term: Term) -> Term:
        """A term that is cheap to repeat."""
        return term if isinstance(term, ir.Var | ir.Const) else self.let(term)

    def primitive(self, type_: Type, head: str, *arguments: Term) -> Term:
        return ir.Apply(type_, head, arguments)

    def fallible(self, type_: Type, head: str, *arguments: Term) -> Term:
        return self.pure(ir.Apply(type_, head, arguments, can_fail=True))

    def traversal(self, type_: Type, head: str, *arguments: Term) -> Term:
        """A primitive that takes a function, in its `M` form if that function can fail. Unbound."""
        failing = [a for a in arguments if isinstance(a, ir.Lambda) and ir.fails(a.body)]
        for function in failing:
            function.monadic = True
        return ir.Apply(type_, head + "M" * bool(failing), arguments, can_fail=bool(failing))

    def mapped(
        self, items: Term, change: Callable[[Term], Term], type_: Type | None = None
    ) -> Term:
        """A list of the changed items."""
        item = t.Tuple(t.parts(items.type)) if isinstance(items.type, t.Dict) else None
        function = self.function([item or t.parts(items.type)[0]], change)
        if type_ and function.type == t.NEVER:
            function.type = (
                t.Tuple(t.parts(type_)) if isinstance(type_, t.Dict) else t.parts(type_)[0]
            )
        result = self.traversal(type_ or t.Sequence(function.type), "Py.map", items, function)
        return self.pure(self.fresh(result, self.shared(function)))

    def branch(self, condition: Term) -> tuple[Ends, Ends]:
        if isinstance(condition, ir.Const):
            return ([self.here()], []) if condition.value else ([], [self.here()])
        yes, no = End(ir.Hole(), dict(self.variables)), End(ir.Hole(), dict(self.variables))
        self.cursor.term = ir.If(t.NEVER, condition, yes.hole, no.hole)
        return [yes], [no]

    def require(self, condition: Term, otherwise: str = "raised") -> None:
        holds, broken = self.branch(condition)
        for end in broken:
            self.attempt(end, lambda: self.fail(otherwise))
        if not holds:
            raise Unreachable
        self.resume(holds[0])

    def arms(self, subject: Term, cases: Sequence[tuple[ir.Member, Term]]) -> Outcomes:
        """Branches on a constructor. A case's term is its payload, or the constant that it is."""
        ends = [End(ir.Hole(), dict(self.variables)) for _ in cases]
        arms = [
            ir.Arm(member, term if isinstance(term, ir.Var) else None, end.hole)
            for (member, term), end in zip(cases, ends, strict=True)
        ]
        self.cursor.term = ir.Match(t.NEVER, subject, arms)
        return [(end, self.like(term, subject)) for end, (_, term) in zip(ends, cases, strict=True)]

    def attempt(self, end: End, lower: Callable[[], object]) -> Ends:
        """Lowers something from an end, and gives the end after it, if control gets there."""
        self.resume(end)
        try:
            lower()
        except Unreachable:
            return []
        return [self.here()]

    def outcome(self, end: End, lower: Callable[[], Term]) -> Outcomes:
        values: list[Term] = []
        return [(after, values[0]) for after in self.attempt(end, lambda: values.append(lower()))]

    def after(self, start: End, ends: Ends, lower: Callable[[], Term]) -> Outcomes:
        """The value that is computed once these ends have met."""

        def merged() -> Term:
            self.merge(start, ends)
            return lower()

        return self.outcome(start, merged)

    def select(self, condition: Term, yes: Callable[[], Term], no: Callable[[], Term]) -> Term:
        start = self.here()
        true, false = self.branch(condition)
        return self.choose(start, self.after(start, true, yes) + self.after(start, false, no))

    def function(
        self, types: Sequence[Type], lower: Callable[..., Term], result: Type | None = None
    ) -> ir.Lambda:
        """A lambda, whose body `lower` writes from its parameters."""
        outside, body = self.here(), ir.Hole()
        parameters = tuple(ir.Var(type_) for type_ in types)
        function = ir.Lambda(result or t.NEVER, parameters, body)

        def write() -> None:
            value = lower(*map(self.reachable, parameters))
            value = self.convert(value, result) if result else value
            function.type = value.type
            self.like(function, value)
            self.close(value)

        self.lambda_depth += 1
        try:
            self.attempt(End(body, outside.variables), write)
        finally:
            self.lambda_depth -= 1
            self.resume(outside)
        return function

    def release(self, earlier_reads: dict[str, frozenset[Borrow]]) -> None:
        """After a test, or a value without containers: it points into nothing that it read.

        Inside a lambda the reads stay, since an iterator may make them later.
        """
        if not self.lambda_depth:
            self.reads = earlier_reads

    def shared(self, term: Term) -> int:
        """Up to what height the containers in a value may be reachable from elsewhere."""
        return min(self._shared.get(term, 1 << 30), height(term.type))

    def fresh(self, term: Term, shared: int = 0) -> Term:
        self._shared[term] = shared
        return term

    def like(self, term: "ir.AnyTerm", source: Term) -> "ir.AnyTerm":
        """Marks a term as a part, or a renaming, of another."""
        if source in self._shared:
            self._shared[term] = self._shared[source]
        return term

    def holding(self, container: Term, *sources: Term) -> Term:
        """Marks a new container whose items come from these containers."""
        inner = [min(self.shared(s), max(map(height, t.parts(s.type)), default=0)) for s in sources]
        return self.fresh(container, max(inner, default=0))

    def kept(self, term: Term) -> Term:
        """Marks a value that a variable now holds."""
        self._shared.pop(term, None)
        return term

    def retyped(self, term: Term, type_: Type) -> Term:
        """The same Lean value, as another Python type."""
        return ir.Hole(type_, term)

    @contextmanager
    def reading(self, module: Module) -> Iterator[None]:
        """For an expression that stands in another file, such as a default."""
        outer, self.module = self.module, module
        try:
            yield
        except Refusal as refusal:
            refusal.module = refusal.module or (module if refusal.node else None)
            raise
        finally:
            self.module = outer
