"""Functions, each lowered once for every tuple of argument types that it is called with."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field

from ... import _types as t
from ..._errors import Problem
from ..._types import Type
from .. import ir
from ..ir import Definition, Term
from ..lattice import height, join
from ..refusals import AlreadyRefused, Refusal, mistyped, unsupported
from ..sources import scopes
from ..sources.annotations import Annotations
from ..sources.classes import Class
from ..sources.functions import Function, Functions
from ..sources.liveness import Liveness
from ..sources.modules import Defined, External, Module, Modules
from . import (
    assignment,
    attributes,
    calls,
    closures,
    conditions,
    conversion,
    expressions,
    joins,
    statements,
)
from .builder import Builder, Ends, Given, Outcomes
from .cases import by_constant
from .environment import Binding, End
from .loops import MOST_PASSES


class _Builder(Builder):
    def expression(self, node: ast.expr, hint: Type | None = None) -> Term:
        return expressions.expression(self, node, hint)

    def test(self, node: ast.expr) -> tuple[Ends, Ends]:
        reads = dict(self.reads)
        ends = conditions.test(self, node)
        self.release(reads)
        return ends

    def block(self, body: list[ast.stmt]) -> None:
        statements.block(self, body)

    def assign(self, target: ast.expr, value: Term) -> None:
        assignment.assign(self, target, value)

    def apply(self, function: ast.expr, *arguments: Term) -> Term:
        return calls.apply(self, function, arguments)

    def method(self, receiver: Term, name: str, *arguments: Term) -> Term | None:
        return calls.method(self, receiver, name, arguments)

    def convert(self, term: Term, target: Type, *, loosely: bool = False) -> Term:
        return conversion.convert(self, term, target, loosely)

    def merge(self, start: End, ends: Ends, live: frozenset[str] | None = None) -> None:
        joins.merge(self, start, ends, self.live if live is None else live)

    def choose(self, start: End, outcomes: Outcomes) -> Term:
        return joins.choose(self, start, outcomes)


@dataclass(eq=False)
class Instance:
    """A definition, and what lowering has found out about it."""

    definition: Definition
    module: Module
    function: Function | None = None
    forced_result: Type | None = None
    annotated_result: Type | None = None
    given_names: frozenset[str] = frozenset()
    owns_arguments: bool = False
    # The enclosing function's variables that it changes, and how much of each is shared after.
    changes: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    callees: list["Instance"] = field(default_factory=list)
    is_refused: bool = False
    is_recursive: bool = False
    is_open: bool = True
    # The result's type is the annotated one, until a `return` shows otherwise.
    trusts_annotation: bool = False
    widened: bool = False
    shared: int = 0
    results: list[Term] = field(default_factory=list)

    @property
    def liveness(self) -> Liveness:
        assert self.function is not None
        return self.function.liveness

    @property
    def steady_names(self) -> frozenset[str]:
        return self.function.steady_names if self.function else frozenset()

    @property
    def changing_names(self) -> frozenset[str]:
        assert self.function is not None
        return frozenset(scopes.changed_names(self.function.body)) - self.steady_names

    def note(self, refusal: Refusal, fallback: ast.AST | None) -> None:
        module = refusal.module if isinstance(refusal.module, Module) else self.module
        place = module.place(refusal.node or fallback)
        self.problems.append(Problem(refusal.cause, place, refusal.hint, refusal.code))
        self.is_refused = True

    def checkpoint(self) -> tuple[int, int, bool]:
        return len(self.problems), len(self.callees), self.is_refused

    def restore(self, checkpoint: tuple[int, int, bool]) -> None:
        """Forgets a pass that assumed types that were too narrow."""
        del self.problems[checkpoint[0] :], self.callees[checkpoint[1] :]
        self.is_refused = checkpoint[2]

    def returned(self, b: Builder, value: Term) -> Term:
        definition = self.definition
        self.results.append(value)
        if not self.forced_result and not conversion.accepts(definition.result, value):
            earlier = t.NEVER if self.trusts_annotation else definition.result
            definition.result = join(earlier, value.type)
            self.trusts_annotation, self.widened = False, True
        value = b.convert(value, definition.result)
        self.widened |= self.is_recursive and b.shared(value) > self.shared
        self.shared = max(self.shared, b.shared(value))
        return value


class Instances:
    def __init__(self, modules: Modules, python: tuple[int, int]) -> None:
        self.modules = modules
        self.python = python
        self.functions = Functions(modules)
        self.annotations = Annotations(modules, self._integer)
        # Each global that was used, and whether its value has a mutable container.
        self.used: dict[Defined, bool] = {}
        self.hides_named_tuples = False
        self.shown_tuples: list[Problem] = []
        self._instances: dict[object, Instance] = {}

    def use(self, symbol: Defined, *, is_mutable: bool = False) -> None:
        self.used[symbol] = is_mutable or self.used.get(symbol, False)

    def builtin(self, name: str) -> ast.expr:
        return Given(closures.static(name, External(name)))

    def method(self, found: Class, name: str) -> Function:
        return self.functions.top_level(found.module, found.methods[name], found.type.name)

    def instance(
        self,
        function: Function,
        types: tuple[Type, ...],
        closure: t.Closure | None = None,
        forced_result: Type | None = None,
        owned: bool = False,
        changes: tuple[tuple[str, int], ...] = (),
    ) -> Instance:
        surroundings = (closure.captured, closure.siblings) if closure else ((), ())
        key = (function, types, surroundings, forced_result, owned, changes)
        if found := self._instances.get(key):
            found.is_recursive |= found.is_open
            return found
        if (
            sum(i.is_open and i.function is function for i in self._instances.values())
            > MOST_PASSES
        ):
            raise mistyped(
                "this recursion passes ever deeper types", "keep each parameter to one type"
            )
        module, node = function.module, function.node
        definition = Definition(function.name, module.origin(node), module.excerpt(node))
        definition.is_constant = function.is_constant
        instance = self._instances[key] = Instance(definition, module, function, forced_result)
        instance.owns_arguments, instance.changes = owned, dict(changes)
        instance.annotated_result = self.annotations.hint(module, getattr(node, "returns", None))
        trusted = None if changes else instance.annotated_result
        instance.trusts_annotation = trusted is not None
        definition.result = forced_result or trusted or t.NEVER
        known = len(self._instances)
        for _ in range(MOST_PASSES):
            self._lower(instance, function, types, *surroundings, dict(changes))
            if not instance.widened:
                break
            for stale in list(self._instances)[known:] if instance.is_recursive else ():
                del self._instances[stale]
        else:
            instance.note(mistyped("the result's type keeps growing", "return one type"), node)
        definition.fails = instance.is_recursive or ir.fails(definition.body)
        instance.is_open = False
        return instance

    def _lower(
        self,
        instance: Instance,
        function: Function,
        types: tuple[Type, ...],
        captured: tuple[tuple[str, Type], ...],
        siblings: tuple[tuple[str, object], ...],
        changes: dict[str, int],
    ) -> None:
        instance.restore((0, 0, False))
        instance.widened, instance.results = False, []
        b = _Builder(self, instance)
        names = [parameter.arg for parameter in scopes.parameters(function.node)]
        given = {
            n: ir.Var(type_, scopes.written(n))
            for n, type_ in [*captured, *zip(names, types, strict=True)]
        }
        instance.given_names = frozenset(() if instance.owns_arguments else given)
        instance.definition.parameters, instance.definition.body = tuple(given.values()), b.cursor
        b.variables = {
            name: Binding(term, 0 if instance.owns_arguments else height(term.type))
            for name, term in given.items()
        }
        b.variables |= {name: Binding(given[name], shared) for name, shared in changes.items()}
        instance.given_names -= set(changes)
        for name, sibling in siblings:
            assert isinstance(sibling, Function)
            b.variables[name] = closures.named_function(sibling)

        def write() -> None:
            statements.refuse_declarations(b, function.body)
            b.block(function.body)
            if not instance.is_refused:
                statements.finish(b, None)

        try:
            b.attempt(b.here(), write)
        except Refusal as refusal:
            if refusal.node is None:
                refusal.cause = f"`{function.name}` can end without `return`: {refusal.cause}"
            instance.note(refusal, function.node)

    def called(self, b: Builder, instance: Instance, arguments: list[Term]) -> Term:
        b.instance.callees.append(instance)
        if instance.is_refused and not instance.is_open:
            raise AlreadyRefused
        definition = instance.definition
        call = ir.Call(
            definition.result, definition, tuple(arguments), definition.fails or instance.is_open
        )
        is_kept = definition.is_constant or (
            instance.function and instance.function.kind != "plain"
        )
        return b.pure(call if is_kept else b.fresh(call, instance.shared))

    def call(
        self, b: Builder, function: Function, arguments: list[Term], value: Term | None = None
    ) -> Term:
        closure = value.type if value and isinstance(value.type, t.Closure) else None
        types = tuple(argument.type for argument in arguments)
        if function.kind == "cached":
            _require_cacheable(types, closure)
        captured = conversion.items_of(b, value) if value and closure and closure.captured else []
        return self.called(b, self.instance(function, types, closure), [*captured, *arguments])

    def constant(self, b: Builder, symbol: Defined) -> Term:
        instance = self.instance(self.functions.constant(symbol), ())
        if instance.is_open:
            raise Refusal("name", f"`{symbol.name}` is defined by itself", "break the circle")
        value = self.called(b, instance, [])
        self.use(symbol, is_mutable=height(value.type) > 0)
        match instance.results:
            case [ir.Const() as known] if (
                known.type == value.type and not instance.definition.fails
            ):
                is_alias = isinstance(known.type, t.Enum)
                return ir.Const(known.type, known.value, None if is_alias else instance.definition)
        return value

    def helper(
        self,
        b: Builder,
        key: tuple[object, ...],
        lower: Callable[[Builder, Term], Term],
        argument: Term,
    ) -> Term:
        """Calls a definition of the compiler's own, on an enum or a Literal."""
        if isinstance(argument, ir.Const):
            return lower(b, argument)
        if key not in self._instances:
            type_ = argument.type
            origin = getattr(type_, "origin", t.Origin("", 0))
            name = f"{getattr(type_, 'name', 'literal')}_{key[0]}"
            instance = Instance(Definition(name, t.Origin(origin.path, origin.line), ""), b.module)
            inner = _Builder(self, instance)
            function = inner.function([type_], lambda value: lower(inner, value))
            definition, instance.is_open = instance.definition, False
            definition.parameters, definition.body = function.parameters, function.body
            definition.result, definition.fails = function.type, ir.fails(function.body)
            instance.shared = height(function.type)
            self._instances[key] = instance
        return self.called(b, self._instances[key], [argument])

    def enum_value(self, b: Builder, member: Term) -> Term:
        found = self.annotations.classes[member.type]

        def value(b: Builder, one: Term) -> Term:
            return b.kept(attributes.class_value(b, found, getattr(one, "value", "")))

        return self.helper(
            b,
            ("value", member.type),
            lambda b, m: by_constant(b, m, lambda one: value(b, one)),
            member,
        )

    def evaluated(self, module: Module, lower: Callable[[Builder], Term]) -> object:
        """The Python value of an expression that is made of constants."""
        b = _Builder(self, Instance(Definition("", t.Origin("", 0), ""), module))
        try:
            outcomes = b.outcome(b.here(), lambda: lower(b))
        except AlreadyRefused:
            outcomes = []
        return _literal(outcomes[0][1] if outcomes else ir.Hole())

    def _integer(self, module: Module, node: ast.expr) -> int:
        value = self.evaluated(module, lambda b: b.expression(node))
        if type(value) is not int:
            raise mistyped("this must be an integer", "write a number or a constant", node)
        return value


def _literal(term: Term) -> object:
    if isinstance(term, ir.Const):
        return (term.type, term.value) if isinstance(term.type, t.Enum) else term.value
    if isinstance(term, ir.Build) and isinstance(term.type, t.Tuple | t.Sequence | t.Record):
        return tuple(map(_literal, term.items))
    if isinstance(term, ir.Build) and term.member:
        return _literal(term.items[0]) if term.items else None
    raise unsupported("a value that is not written out", "use numbers, strings and tuples of them")


def _require_cacheable(types: tuple[Type, ...], closure: t.Closure | None) -> None:
    """A cache raises on what cannot be hashed, and takes 1, 1.0 and True for the same."""
    inside = [inner for type_ in types for inner in t.within(type_)]
    is_confusable = any(inner in (t.FLOAT, t.NUMBER, t.FRACTION, t.BOOL) for inner in inside)
    if any(map(height, types)) or is_confusable or (closure and closure.captured):
        raise unsupported("a cached function of these arguments", "remove the decorator")
