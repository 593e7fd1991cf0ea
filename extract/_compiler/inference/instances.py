"""Functions, each inferred once for every tuple of argument types that it is called with."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ... import _types as t
from ..._errors import Problem
from ..._types import Type
from ..emitter import boundary, conversion, joins
from ..emitter.cases import by_constant
from ..emitter.emitter import Consumer, Emitter, Handler, Writer
from ..emitter.environment import End, Ends, Outcomes
from ..emitter.fit import accepts, wider
from ..emitter.growth import grow
from ..emitter.store import once
from ..ir import terms as ir
from ..ir.terms import Definition, Term
from ..lattice import family, holds_mutable, holds_reference, join_all, record_of
from ..library import catalogue  # noqa: F401
from ..library.reductions import TRUTH
from ..refusals import REWRITES, Refusal, mistyped, unsupported
from ..sources import scopes
from ..sources.classes import Class
from ..syntax.functions import Function
from . import (
    attributes,
    calls,
    conditions,
    errors,
    expressions,
    inlining,
    names,
    statements,
    variables,
)
from .frames import Frame, Inferrer
from .program import Instance, Program, Signature

_MOST_PASSES = 30
_MOST_NESTED = 12


class _Inferrer(Inferrer):
    @property
    def python(self) -> tuple[int, int]:
        return self.program.python

    def expression(self, node: ast.expr, hint: Type | None = None) -> Term:
        return expressions.expression(self, node, hint)

    def test(self, node: ast.expr) -> tuple[Ends, Ends]:
        return conditions.test(self, node)

    def block(self, body: list[ast.stmt]) -> None:
        statements.block(self, body)

    def convert(self, term: Term, target: Type, *, loosely: bool = False) -> Term:
        return conversion.convert(self, term, target, loosely)

    def merge(self, start: End, ends: Ends, live: frozenset[str] | None = None) -> None:
        joins.merge(self, start, ends, self.live if live is None else live)

    def choose(self, start: End, outcomes: Outcomes) -> Term:
        return joins.choose(self, start, outcomes)

    def apply(self, function: Term, *arguments: Term) -> Term:
        return calls.apply(self, function, arguments)

    def method(self, receiver: Term, name: str, *arguments: Term) -> Term | None:
        return calls.method(self, receiver, name, arguments)

    def class_of(self, type_: Type) -> Class | None:
        if isinstance(nascent := getattr(type_, "definition", None), attributes.Nascent):
            return nascent.found
        return self.program.annotations.classes.get(record_of(type_) or type_)

    def produce(self, generator: Term, consume: Consumer, hint: Type | None = None) -> None:
        inlining.produce(self, generator, consume, hint)

    def prelude(self, name: str, *arguments: Term) -> Term:
        function = self.program.from_prelude(name)
        assert function is not None
        return self.apply(variables.static(function.label, function), *arguments)

    def note_text(self, of_named_tuples: bool) -> None:
        self.program.hides_named_tuples |= of_named_tuples
        if not of_named_tuples:
            cause = "the text of a tuple is not translated where a NamedTuple can stand for one"
            place = self.at[0].place(self.at[1])
            self.program.shown_tuples.append(
                Problem(cause, place, "format its items", "unsupported")
            )

    def call(self, function: Function, arguments: list[Term], closure: Term | None = None) -> Term:
        if function.is_generator:
            return inlining.generator(self, function, arguments, closure)
        if function.attributes is None and any(map(attributes.is_nascent, arguments)):
            return inlining.inlined(self, function, arguments, closure)
        if function.kind == "cached":
            _require_cacheable(function, [argument.type for argument in arguments], closure)
        value = call(self, Signature(function), arguments, closure)
        return inlining.lasting(self, value) if function.is_cached else value

    def ahead(self, generator: Term) -> Term:
        variables.make_cells(self, [generator.type])
        listed = self.program.from_prelude("listed")
        assert listed is not None
        instance = instance_of(self.program, Signature(listed, (generator.type,)))
        self.instance.callees.append(instance)
        self.program.tell_at(self.at, instance)
        if instance.value == t.NEVER and not instance.is_open:
            raise unsupported("an endless iterator, in this place,", "cut it with itertools.islice")
        type_ = t.Sequence(next(iter(t.parts(instance.value)), instance.value), "iterator")
        found, rest = ir.Var(type_), ir.Hole()
        early = ir.Call(type_, instance.definition, (self.operand(generator),), True, at=self.at)
        unknown = ir.Fail(t.NEVER, "unknown")
        self.cursor.term, self.cursor = (
            ir.Let(t.NEVER, found, early, rest, unknown, at=self.at),
            rest,
        )
        return found

    def constant(self, function: Function) -> Term:
        instance = instance_of(self.program, Signature(function))
        if instance.is_open:
            raise Refusal("name", f"`{function.name}` is defined by itself", "break the circle")
        if (known := instance.known) and not instance.definition.fails:
            self.instance.callees.append(instance)
            is_alias = isinstance(known.type, t.Enum)
            return ir.Const(known.type, known.value, None if is_alias else instance.definition)
        inside = boundary.inside(self.decisions, boundary.bare(instance.value))
        if not holds_reference(inside):
            return _called(self, instance, [])
        if self.instance.definition.kind == "constant":
            self.program.copied.append((inside, self.at))
        return once(self, function, inside, lambda: _called(self, instance, []))

    def helper(self, purpose: tuple[object, ...], write: Writer, argument: Term) -> Term:
        if isinstance(argument, ir.Const):
            return write(self, argument)
        if purpose not in self.program.instances:
            about = family(argument.type) if purpose[0] in ("graph", "root") else argument.type
            origin = getattr(about, "origin", t.Origin("", 0))
            plain = "literal" if isinstance(about, t.Choice) else "value"
            name = f"{getattr(about, 'name', plain)}_{purpose[0]}"
            definition = Definition(name, t.Origin(origin.path, origin.line), "")
            self.program.instances[purpose] = synthetic(
                self.program, definition, self.frame.function, [ir.Var(argument.type)], write
            )
        return _called(self, self.program.instances[purpose], [self.operand(argument)])

    def enum_value(self, member: Term) -> Term:
        found = self.program.annotations.classes[member.type]

        def value(b: Emitter, one: Term) -> Term:
            assert isinstance(b, Inferrer)
            return by_constant(
                b, one, lambda name: names.class_value(b, found, getattr(name, "value", ""))
            )

        return inlining.lasting(self, self.helper(("value", member.type), value, member))


def call(b: Inferrer, wanted: Signature, arguments: list[Term], closure: Term | None) -> Term:
    captured = conversion.items_of(b, closure) if closure else []
    operands = [b.operand(value) for value in [*captured, *arguments]]
    for _ in range(_MOST_PASSES):
        types = tuple(value.type for value in operands)
        surroundings = closure and t.with_parts(closure.type, types[: len(captured)])
        assert surroundings is None or isinstance(surroundings, t.Closure)
        is_bare = not (surroundings and (captured or surroundings.siblings))
        signature = replace(
            wanted, parameters=types[len(captured) :], closure=None if is_bare else surroundings
        )
        instance = instance_of(b.program, signature)
        # The callee stores what its argument's type has no room for.
        for operand, parameter in zip(operands, instance.definition.parameters, strict=True):
            for (path, _), type_ in instance.guesses.grown.get(parameter.site, {}).items():  # type: ignore[arg-type]
                grow(b, operand, type_, path)
        if types == tuple(value.type for value in operands):
            break
    may_catch = any(h.may_catch(error) for h in b.handlers for error in instance.raises)
    if may_catch or (b.is_tried and instance.skips_messages):
        caught = tuple(dict.fromkeys(one for handler in b.handlers for one in handler.classes))
        instance = instance_of(b.program, replace(signature, caught=caught, is_tried=b.is_tried))
    value = _called(b, instance, operands)
    return value if instance.gives_back is None else operands[instance.gives_back]


def _require_cacheable(function: Function, types: list[Type], closure: Term | None) -> None:
    """A cache raises on what cannot be hashed, takes -0.0 for 0.0, and sees no variable change."""
    captured = getattr(closure and closure.type, "captured", ())
    is_closed_over = any(
        name not in function.outermost.steady_names or holds_mutable(one) or holds_reference(one)
        for name, one in captured
    )
    inside = [inner for type_ in types for inner in t.within(type_)]
    is_confusable = any(inner in (t.FLOAT, t.NUMBER) for inner in inside)
    if (
        any(holds_mutable(one) or isinstance(one, t.Ref) for one in inside)
        or is_confusable
        or is_closed_over
    ):
        hint = "if each should get its own answer, remove the decorator"
        raise unsupported("a cached function of these arguments", hint)


def _called(b: Inferrer, instance: Instance, operands: list[Term]) -> Term:
    b.instance.callees.append(instance)
    b.program.tell_at(b.at, instance)
    b.raises |= instance.raises
    b.instance.skips_messages |= instance.skips_messages
    definition = instance.definition
    result = b.let(ir.Call(definition.result, definition, tuple(operands), at=b.at))
    if instance.thrown == t.NEVER:
        return b.reachable(result)
    cases: list[tuple[ir.Member, Term]] = [
        ("inl", ir.Var(instance.value)),
        ("inr", ir.Var(instance.thrown)),
    ]
    (returned, value), (raised, error) = b.arms(result, cases)
    b.attempt(raised, partial(errors.rethrow, b, error))
    b.resume(returned)
    return b.reachable(value)


def instance_of(program: Program, signature: Signature) -> Instance:
    if found := program.instances.get(signature):
        found.is_recursive |= found.is_open
        found.definition.fails |= found.is_open
        return found
    function = signature.function
    nested = (key for key, one in program.instances.items() if one.is_open)
    if sum(getattr(key, "function", None) is function for key in nested) > _MOST_NESTED:
        raise mistyped("this recursion passes ever deeper types", "keep each parameter to one type")
    module, node = function.module, function.node
    definition = Definition(function.name, module.origin(node), module.excerpt(node))
    if function.kind == "constant":
        definition.kind, definition.is_closed = "constant", True
    instance = program.instances[signature] = Instance(definition)
    annotated = program.annotations.hint(module, node.returns)
    instance.value = definition.result = signature.forced_result or annotated or t.NEVER
    known = len(program.instances)
    for _ in range(_MOST_PASSES):
        before = (definition.result, instance.raises, instance.skips_messages)
        _infer(program, instance, signature, annotated)
        is_void = any(p.site in instance.guesses.grown for p in definition.parameters)
        has_grown = before != (definition.result, instance.raises, instance.skips_messages)
        if not (instance.guesses.is_stale or (instance.is_recursive and has_grown)):
            break
        for stale in list(program.instances)[known:] if instance.is_recursive else ():
            del program.instances[stale]
        if is_void:
            break
    else:
        cause = f"a type keeps growing in `{function.name}`"
        problem = Problem(cause, module.place(node), "keep each variable to one type", "type")
        # A refusal may be why it does not settle. Later passes cannot read such a body.
        instance.problems = instance.problems or [problem]
        definition.body, definition.fails = ir.Fail(t.NEVER, "unknown"), True
    instance.is_open = False
    return instance


def _infer(program: Program, instance: Instance, signature: Signature, hint: Type | None) -> None:
    function, closure, forced = signature.function, signature.closure, signature.forced_result
    b = _begin(program, instance, Frame(function, 0, TRUTH if forced == t.BOOL else forced or hint))
    b.frame.suspended = function.attributes or frozenset()
    declared = scopes.parameters(function.node)
    captured = [
        ir.Var(type_, scopes.written(name), site=(0, variables.node_of(function, name)))
        for name, type_ in (closure.captured if closure else ())
    ]
    given = [
        ir.Var(type_, scopes.written(parameter.arg), site=(0, parameter))
        for parameter, type_ in zip(declared, signature.parameters, strict=True)
    ]
    instance.definition.parameters = (*captured, *given)
    handler = Handler(signature.caught, signature.is_tried)
    b.handlers = (handler,) if signature.caught else ()

    def write() -> Term:
        for node in scopes.in_scope(function.node.body):
            if isinstance(node, ast.Global):
                # It changes the meaning of the whole function, even where it is never reached.
                b.note(unsupported(*REWRITES["Global"], node))
        surroundings = ir.Build(closure, tuple(captured)) if closure else None
        variables.enter(b, inlining.named(function, list(given)), surroundings)
        b.block(function.node.body)
        return ir.constant(None)

    ends = b.attempt(b.here(), lambda: b.guarded(function.node, write))
    returned = [*b.frame.exits["return"], *((end, ir.constant(None)) for end in ends)]
    b.handlers = ()
    _finish(b, returned, handler.arrivals, forced, hint)


def _begin(program: Program, instance: Instance, frame: Frame) -> Inferrer:
    instance.problems, instance.callees, instance.returns = [], [], {}
    instance.guesses.is_stale = False
    b = _Inferrer(program, instance, frame)
    instance.definition.body = b.cursor
    return b


def _finish(
    b: Inferrer, returned: Outcomes, thrown: Outcomes, forced: Type | None, hint: Type | None
) -> None:
    """Gives all results one type, and leaves with each."""
    instance, definition = b.instance, b.instance.definition
    values = [value for _, value in returned]
    if not forced and not (hint and all(accepts(hint, value) for value in values)):
        # A recursive call has relied on the type so far, unless that was only the annotation.
        instance.value = (
            t.NEVER if instance.value == hint or not instance.is_recursive else instance.value
        )
        for end, value in returned:
            with b.standing_at(instance.returns.get(end.hole, b.at)):
                b.attempt(end, partial(b.guarded, ast.Load(), partial(_widen, b, value)))
    if definition.is_closed and not forced:
        instance.value = boundary.outside(b.decisions, boundary.bare(instance.value))
    instance.thrown = join_all([instance.thrown, *(error.type for _, error in thrown)])
    is_sum = instance.thrown != t.NEVER
    definition.result = (
        t.Control("Sum", instance.value, instance.thrown) if is_sum else instance.value
    )

    def leave(value: Term, type_: Type, side: str, at: ir.Spot | None) -> Term:
        try:
            value = b.convert(value, type_)
        except Refusal as refusal:
            if at is None:
                name = b.frame.function.name
                refusal.cause = f"`{name}` can end without `return`: {refusal.cause}"
            raise
        value = ir.Build(definition.result, (value,), side) if is_sum else value
        value = b.operand(value)
        b.close(ir.Jump(t.NEVER, definition.exit, (value,), at=b.at))

    for outcomes, type_, side in (
        (returned, instance.value, "inl"),
        (thrown, instance.thrown, "inr"),
    ):
        for end, value in outcomes:
            at = instance.returns.get(end.hole)
            with b.standing_at(at or b.at):
                b.attempt(
                    end, partial(b.guarded, ast.Load(), partial(leave, value, type_, side, at))
                )
    definition.body = ir.filled(definition.body)
    definition.fails = instance.is_recursive or ir.fails(definition.body)
    instance.raises |= b.raises
    first = values[0] if values and not instance.is_recursive and not is_sum else None
    is_one = first and all(value is first for value in values) and first.type == instance.value
    is_given = is_one and first in definition.parameters and holds_mutable(instance.value)
    instance.gives_back = definition.parameters.index(first) if is_given and first else None
    instance.known = first if is_one and isinstance(first, ir.Const) else None


def _widen(b: Inferrer, value: Term) -> Term:
    b.instance.value = wider(b.instance.value, value)
    return value


def synthetic(
    program: Program,
    definition: Definition,
    within: Function,
    parameters: list[ir.Var],
    write: Callable[..., Term],
    result: Type | None = None,
) -> Instance:
    """A definition of the compiler's own. `write` takes an inferrer and the parameters."""
    instance = Instance(definition, value=result or t.NEVER)
    for _ in range(_MOST_PASSES):
        b = _begin(program, instance, Frame(within, 0))
        definition.parameters = tuple(replace(one, sources=[]) for one in parameters)
        body = partial(b.guarded, ast.Load(), partial(write, b, *definition.parameters))
        _finish(b, b.outcome(b.here(), body), [], result, None)
        if not instance.guesses.is_stale:
            break
    instance.is_open = False
    return instance
