"""The state of inference inside one definition, into which other functions may be inlined."""

import ast
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ... import _types as t
from ..._errors import Problem
from ..._types import Type
from ..emitter.emitter import Consumer, Emitter
from ..emitter.environment import Ends, Outcomes
from ..ir import terms as ir
from ..ir.terms import Term
from ..library.reductions import TRUTH
from ..refusals import AlreadyRefused, Refusal
from ..sources.modules import Module
from ..syntax.functions import Function
from .program import Instance, Program


class Given(ast.expr):
    """A term in the place of an expression."""

    def __init__(self, term: Term) -> None:
        super().__init__()
        self.term = term


@dataclass(eq=False)
class Frame:
    """One function's body, as it is being written."""

    function: Function
    scope: int
    # For what it returns, or yields.
    hint: Type | None = None
    caller: "Frame | None" = None
    # The generator that it runs, and what stands in the place of `yield`.
    running: Type | None = None
    consumer: Consumer | None = None
    # The variables of other frames that are live.
    suspended: frozenset[str] = frozenset()
    # The ends of `break`, `continue` and `return`, which the enclosing construct takes up.
    exits: dict[str, Outcomes] = field(default_factory=lambda: defaultdict(list))
    # The exceptions that are being handled.
    errors: list[Term] = field(default_factory=list)

    def key(self, name: str) -> str:
        return f"{name}@{self.scope}" if self.scope else name

    def live(self, names: Iterable[str]) -> frozenset[str]:
        return self.suspended.union(map(self.key, names))


class Inferrer(Emitter):
    def __init__(self, program: Program, instance: Instance, frame: Frame) -> None:
        function = frame.function
        super().__init__(program.decisions, instance.guesses, (function.module, function.node))
        self.program, self.instance, self.frame = program, instance, frame
        # How often something refused has been met. What depends on one is not refused again.
        self.refused = 0

    @abstractmethod
    def expression(self, node: ast.expr, hint: Type | None = None) -> Term: ...

    @abstractmethod
    def test(self, node: ast.expr) -> tuple[Ends, Ends]:
        """Where control arrives if the expression is true, and if it is false."""

    @abstractmethod
    def block(self, body: list[ast.stmt]) -> None: ...

    @abstractmethod
    def call(self, function: Function, arguments: list[Term], closure: Term | None = None) -> Term:
        """Calls a function with a value for each of its parameters."""

    @abstractmethod
    def constant(self, function: Function) -> Term: ...

    @property
    def module(self) -> Module:
        return self.frame.function.module

    @property
    def is_tried(self) -> bool:
        return any(handler.is_written for handler in self.handlers)

    def spot(self, node: ast.AST) -> ir.Spot:
        """What goes wrong in the prelude is told at the user's call."""
        is_own = self.module is not self.program.prelude and hasattr(node, "lineno")
        return (self.module, node) if is_own else self.at

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        outer = self.frame, self.scope, self.live, self.handlers, self.at, self.hint
        self.frame, self.scope = frame, frame.scope
        try:
            yield
        finally:
            self.frame, self.scope, self.live, self.handlers, self.at, self.hint = outer

    def note(self, refusal: Refusal) -> None:
        module, node = self.at
        if hasattr(refusal.node, "lineno"):
            module = refusal.module if isinstance(refusal.module, Module) else self.module
            node = refusal.node or node
        problem = Problem(
            refusal.cause, refusal.place or module.place(node), refusal.hint, refusal.code
        )
        self.instance.problems.append(problem)

    def guarded(self, node: ast.AST, write: Callable[[], Term]) -> Term:
        """Notes a refusal and goes on, so that one run finds them all."""
        start, refused, outer = self.here(), self.refused, self.at
        self.at = self.spot(node)
        try:
            return write()
        except (Refusal, AlreadyRefused) as refusal:
            if isinstance(refusal, Refusal) and self.refused == refused:
                self.note(refusal)
            self.resume(start)
            self.refused += 1
            return ir.Const(t.REFUSED, None)
        finally:
            self.at = outer

    def truth_value(self, node: ast.expr) -> Term:
        """`bool(node)`, without asking the operands of `and` and `or` to share a type."""
        start = self.here()
        true, false = self.test(node)
        return self.choose(start, [(end, ir.constant(end in true)) for end in [*true, *false]])

    def result(self, node: ast.expr | None) -> Term:
        """What the frame returns or yields."""
        node = node or Given(ir.constant(None))
        if self.frame.hint == TRUTH:
            return self.truth_value(node)
        return self.expression(node, self.frame.hint)
