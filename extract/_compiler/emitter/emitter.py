"""Writes a term from the top down. The cursor is the hole where the next piece goes.

A pure operation on values that cannot change is left as a tree, for its user to place. Whatever can
fail, or reads or makes a mutable object, is bound at once, which fixes the order of evaluation.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.primitive import Primitive, Shape
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import holds_mutable, is_generator
from ..sources.classes import Class
from .decisions import Decisions, Guesses
from .environment import End, Ends, Environment, Outcomes, part_key

ErrorClass = type[BaseException]
Consumer = Callable[[Term], object]

_CLOSED: dict[Shape, Type] = {
    **{one.lean: one for one in (t.INT, t.BOOL, t.FLOAT, t.FRACTION, t.STR, t.NUMBER)},
    **{one.lean: one for one in (t.SCREEN, t.SPRITE)},
    ("List", "Str"): t.Sequence(t.STR),
    ("List", ("List", "Int")): t.Sequence(t.Sequence(t.INT)),
    ("×", "Str", ("×", "Str", "Str")): t.Tuple((t.STR,) * 3),
}


class Unreachable(Exception):
    """Control does not get past this point."""


@dataclass
class Handler:
    """The body of a `try`, and the places in it that raise what it may catch."""

    classes: tuple[ErrorClass, ...]
    # The user wrote it, so all that leads to a `raise` can be seen.
    is_written: bool = False
    arrivals: Outcomes = field(default_factory=list)

    def may_catch(self, error: t.Error) -> bool:
        return not error.classes or any(issubclass(one, self.classes) for one in error.classes)


class Emitter(ABC):
    """The abstract methods need syntax, or conversions. `inference` supplies them."""

    def __init__(self, decisions: Decisions, guesses: Guesses, at: ir.Spot) -> None:
        self.decisions, self.guesses, self.at = decisions, guesses, at
        self.cursor = ir.Hole()
        self.variables: Environment = {}
        # The variables that may yet be read.
        self.live: frozenset[str] = frozenset()
        self.scope = self.depth = 0
        self.handlers: tuple[Handler, ...] = ()
        # What leaves the function as `raised`.
        self.raises: set[t.Error] = set()
        # What the call that is being written is expected to give.
        self.hint: Type | None = None
        # How many tests have been on one of NumPy's booleans.
        self.numpy_tests = 0

    @property
    @abstractmethod
    def python(self) -> tuple[int, int]:
        """The version whose meaning is wanted."""

    @abstractmethod
    def convert(self, term: Term, target: Type, *, loosely: bool = False) -> Term: ...

    @abstractmethod
    def merge(self, start: End, ends: Ends, live: frozenset[str] | None = None) -> None:
        """Goes on from all these ends, which lie under `start`."""

    @abstractmethod
    def choose(self, start: End, outcomes: Outcomes) -> Term:
        """Merges ends that each have a value."""

    @abstractmethod
    def apply(self, function: Term, *arguments: Term) -> Term: ...

    @abstractmethod
    def prelude(self, name: str, *arguments: Term) -> Term:
        """Calls a function of `library/prelude/`."""

    @abstractmethod
    def method(self, receiver: Term, name: str, *arguments: Term) -> Term | None:
        """Calls a method of a user's class, written or generated, if the receiver has it."""

    @abstractmethod
    def class_of(self, type_: Type) -> Class | None: ...

    @abstractmethod
    def helper(self, purpose: tuple[object, ...], write: "Writer", argument: Term) -> Term:
        """Calls a definition of the compiler's own, which `write` makes once for each purpose."""

    @abstractmethod
    def enum_value(self, member: Term) -> Term: ...

    @abstractmethod
    def produce(self, generator: Term, consume: Consumer, hint: Type | None = None) -> None:
        """Writes a generator's body here, with `consume` in the place of each `yield`."""

    @abstractmethod
    def ahead(self, generator: Term) -> Term:
        """All of a generator's items, computed before Python would. If one fails, it is unknown."""

    @abstractmethod
    def note_text(self, of_named_tuples: bool) -> None:
        """Either a NamedTuple becomes a plain tuple, or a tuple's text is made, but not both."""

    def here(self) -> End:
        return self.end(self.cursor)

    def end(self, hole: ir.Hole) -> End:
        return End(hole, dict(self.variables), self.depth)

    def resume(self, end: End) -> None:
        self.cursor, self.variables, self.depth = end.hole, dict(end.variables), end.depth

    def close(self, term: Term) -> NoReturn:
        self.cursor.term = term
        raise Unreachable

    def give_up(self) -> NoReturn:
        self.close(ir.Fail(t.NEVER, "unknown"))

    def fail(self, *classes: ErrorClass) -> NoReturn:
        self.throw(ir.Const(t.Error(classes), None))

    def throw(self, error: Term) -> NoReturn:
        if not self._is_handled(self.cursor, error):
            self.close(ir.Fail(t.NEVER, "raised"))
        raise Unreachable

    def _is_handled(self, hole: ir.Hole, error: Term) -> bool:
        assert isinstance(error.type, t.Error)
        for handler in reversed(self.handlers):
            if handler.may_catch(error.type):
                handler.arrivals.append((self.end(hole), error))
                return True
        self.raises.add(error.type)
        return False

    @contextmanager
    def standing_at(self, at: ir.Spot) -> Iterator[None]:
        outer, self.at = self.at, at
        try:
            yield
        finally:
            self.at = outer

    def _write(self, node: ir.Let, raises: tuple[ErrorClass, ...] = ()) -> None:
        node.value = ir.rebuilt(node.value, self.operand)
        if isinstance(node.value, ir.Apply) and (raises := raises or node.value.primitive.raises):
            hole = ir.Hole()
            node.otherwise = (
                hole if self._is_handled(hole, ir.Const(t.Error(raises), None)) else None
            )
        node.at, node.body = self.at, (rest := ir.Hole())
        self.cursor.term, self.cursor = node, rest

    def let(self, value: Term, name: str = "", raises: tuple[ErrorClass, ...] = ()) -> ir.Var:
        variable = ir.Var(value.type, name, site=value.site)
        self._write(node := ir.Let(t.NEVER, variable, value, ir.Hole()), raises)
        variable.sources.append(node.value)
        return variable

    def operand(self, term: Term) -> Term:
        """As it may stand inside another term: objects are named by variables."""
        return self.let(term) if not isinstance(term, ir.Var) and holds_mutable(term.type) else term

    def atom(self, term: Term) -> Term:
        """A term that can be repeated. A tuple of objects stays open, so it shares nothing."""
        if isinstance(term, ir.Var | ir.Const):
            return term
        is_open = holds_mutable(term.type) or isinstance(term.type, t.Closure)
        if isinstance(term, ir.Build) and is_open and not term.type.is_mutable:
            is_fixed = not isinstance(term.type, t.Sequence) or is_generator(term.type)
            return ir.rebuilt(term, self.atom) if is_fixed else self.let(term)
        return self.let(term)

    def reachable(self, term: Term) -> Term:
        if term.type == t.NEVER:
            self.close(ir.Apply(t.NEVER, logic.UNREACHABLE, (term,)))
        return term

    def op(
        self,
        primitive: Primitive,
        *arguments: Term,
        result: Type | None = None,
        raises: tuple[ErrorClass, ...] = (),
    ) -> Term:
        """Applies a primitive. `result` is needed where its signature does not say."""
        type_ = result or _result(primitive, arguments)
        term: Term = ir.Apply(type_, primitive, arguments, at=self.at)
        if primitive.fails or any(holds_mutable(one.type) for one in (term, *arguments)):
            term = self.let(term, raises=raises)
        return self.reachable(term)

    def retyped(self, term: Term, type_: Type) -> Term:
        """The same object and the same Lean value, as another Python type."""
        return self.op(logic.ALIAS, term, result=type_)

    def part(self, whole: Term, position: int) -> Term:
        part = self._part(whole, position)
        if not (wider := self.decisions.fields.get((whole.type, position))):
            return part
        return self.retyped(part, wider) if holds_mutable(wider) else self.convert(part, wider)

    def _part(self, whole: Term, position: int) -> Term:
        if isinstance(whole, ir.Build):
            return whole.items[position]
        part = ir.part(self.operand(whole), position)
        if (key := part_key(part)) and key[0] in self.variables:
            return self.variables[key[0]].term
        return self.let(part) if holds_mutable(whole.type) else part

    def mutate(
        self, target: Term, primitive: Primitive, *arguments: Term, taken: Term | None = None
    ) -> None:
        """Gives an object the value that a primitive makes of it."""
        assert isinstance(target, ir.Var)
        value = ir.Apply(target.type, primitive, (target, *arguments), at=self.at)
        gone = taken if isinstance(taken, ir.Var) else None
        self._write(ir.Mutate(t.NEVER, target, value, ir.Hole(), taken=gone))

    def update(self, target: Term, position: int, value: Term) -> None:
        assert isinstance(target, ir.Var)
        changed = ir.Update(target.type, target, position, value)
        self._write(ir.Mutate(t.NEVER, target, changed, ir.Hole()))

    def rearrange(self, target: Term, value: Term) -> None:
        """Gives a container a value that holds no object which it did not hold before."""
        assert isinstance(target, ir.Var)
        self._write(ir.Mutate(t.NEVER, target, self.atom(value), ir.Hole()))

    def branch(self, condition: Term) -> tuple[Ends, Ends]:
        if isinstance(condition, ir.Const):
            return ([self.here()], []) if condition.value else ([], [self.here()])
        yes, no = self.end(ir.Hole()), self.end(ir.Hole())
        self.cursor.term = ir.If(t.NEVER, condition, yes.hole, no.hole, at=self.at)
        return [yes], [no]

    def require(self, condition: Term, otherwise: ErrorClass | None) -> None:
        """Raises `otherwise` unless the condition holds. With None, the result is then unknown."""
        holds, broken = self.branch(condition)
        for end in broken:
            self.attempt(end, lambda: self.fail(otherwise) if otherwise else self.give_up())
        if not holds:
            raise Unreachable
        self.resume(holds[0])

    def arms(self, subject: Term, cases: Sequence[tuple[ir.Member, Term]]) -> Outcomes:
        """Branches on a constructor. A case's term is its payload, or the constant that it is."""
        subject, arms, outcomes = self.operand(subject), [], []
        for member, term in cases:
            end, payload = self.end(ir.Hole()), None
            if isinstance(term, ir.Var):
                payload, term.sources = term, [ir.Apply(term.type, logic.ALIAS, (subject,))]
            arms.append(ir.Arm(member, payload, end.hole))
            outcomes.append((end, term))
        self.cursor.term = ir.Match(t.NEVER, subject, arms, subject.type, at=self.at)
        return outcomes

    def attempt(self, end: End, write: Callable[[], object]) -> Ends:
        """Writes something from an end, and gives the end after it, if control gets there."""
        self.resume(end)
        try:
            write()
        except Unreachable:
            return []
        return [self.here()]

    def outcome(self, end: End, write: Callable[[], Term]) -> Outcomes:
        values: list[Term] = []
        return [(after, values[0]) for after in self.attempt(end, lambda: values.append(write()))]

    def after(self, start: End, ends: Ends, write: Callable[[], Term]) -> Outcomes:
        """The value that is computed once these ends have met."""

        def merged() -> Term:
            self.merge(start, ends)
            return write()

        return self.outcome(start, merged)

    def select(self, condition: Term, yes: Callable[[], Term], no: Callable[[], Term]) -> Term:
        start = self.here()
        true, false = self.branch(condition)
        return self.choose(start, self.after(start, true, yes) + self.after(start, false, no))

    def when(self, condition: Term, write: Callable[[], object]) -> None:
        start = self.here()
        true, false = self.branch(condition)
        self.merge(start, [*(end for one in true for end in self.attempt(one, write)), *false])


Writer = Callable[[Emitter, Term], Term]


def _result(primitive: Primitive, arguments: tuple[Term, ...]) -> Type:
    wanted = primitive.result
    if wanted in _CLOSED:
        return _CLOSED[wanted]
    given = dict(zip(primitive.parameters[::-1], arguments[::-1], strict=True))
    if wanted in given:
        return given[wanted].type
    whole = given.get(("List", wanted)) or given[("Option", wanted)]
    return t.parts(whole.type)[0]
