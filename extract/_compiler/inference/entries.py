"""The functions that are called from outside, and the constants that the toolkit itself reads."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from ... import _types as t
from ..._types import Type
from ..emitter import boundary
from ..emitter.conversion import snapshot
from ..emitter.growth import made_at
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import logic
from ..ir.terms import Definition, Term
from ..lattice import holds_mutable, holds_reference
from ..library.iteration import as_kind, drained
from ..refusals import AlreadyRefused, Refusal, unsupported
from ..sources import scopes
from ..sources.modules import Defined, Module
from ..syntax.functions import Function
from .frames import Inferrer
from .inlining import value_in
from .instances import call, instance_of, synthetic
from .program import Instance, Program, Signature


@dataclass(frozen=True)
class Entry:
    function: Function
    parameters: tuple[Type, ...]
    result: Type | None
    # The positions of the arguments to which nothing else refers, so that they may change.
    owned: frozenset[int]
    # The result comes in a tuple, before the arguments as they are after the call.
    hands_back: bool
    # The result may come back as an argument.
    is_kept: bool = False
    may_draw: bool = False

    def needs(self, position: int) -> bool:
        """An argument with shared objects costs a walk to put into the tables, even if unused."""
        node = self.function.node
        is_read = scopes.parameters(node)[position].arg in scopes.mentions(node.body)
        return is_read or self.hands_back or not t.pools_in(self.parameters[position])

    @property
    def last_return(self) -> ir.Spot:
        node = self.function.node
        returns = [one for one in scopes.in_scope(node.body) if isinstance(one, ast.Return)]
        return self.function.module, max(returns, key=lambda one: one.lineno, default=node)


def entered(program: Program, entry: Entry) -> Instance:
    """A definition that takes and gives plain values, around one that may need tables."""
    function, declared = entry.function, scopes.parameters(entry.function.node)

    decisions = program.decisions
    boundary.share_alike(decisions)
    wanted = entry.result and boundary.inside(decisions, entry.result)

    def called(b: Inferrer, arguments: list[Term]) -> Term:
        signature = Signature(function, tuple(value.type for value in arguments))
        if function.is_generator:
            items = b.call(function, arguments)
            return (
                as_kind(b, drained(b, items), "list") if isinstance(wanted, t.Sequence) else items
            )
        if wanted and not _gives(instance_of(program, signature), wanted):
            signature = Signature(function, forced_result=wanted)
        return call(b, signature, arguments, None)

    def write(b: Inferrer, *given: Term) -> Term:
        arguments = [
            _received(
                b,
                declared[n],
                b.convert(value, boundary.inside(decisions, type_)),
                n in entry.owned,
            )
            if entry.needs(n)
            else ir.constant(None)
            for n, (value, type_) in enumerate(zip(given, entry.parameters, strict=True))
        ]
        result = called(b, arguments)
        for n, (before, after) in enumerate(zip(given, arguments, strict=True)):
            # Ownership does not tell the objects of one table apart, so this is seen to here.
            if n not in entry.owned and decisions.changed.intersection(t.pools_in(after.type)):
                b.require(b.op(logic.SAME_FORM, b.convert(after, before.type), before), None)
        if entry.is_kept:
            _mark(b, logic.KEPT, result := b.atom(result))
        if entry.hands_back:
            return ir.bundle([snapshot(b, x) for x in [result, *arguments]])
        return result

    module, node = function.module, function.node
    definition = Definition(
        function.name, module.origin(node), module.excerpt(node), is_closed=True
    )
    definition.may_draw = entry.may_draw
    parameters = [
        ir.Var(boundary.outside(decisions, type_), scopes.written(parameter.arg))
        for parameter, type_ in zip(declared, entry.parameters, strict=True)
    ]
    return synthetic(
        program,
        definition,
        function,
        parameters,
        write,
        entry.result and boundary.outside(decisions, entry.result),
    )


def membership(program: Program, symbol: Defined) -> Function:
    """Whether a value is of a class, or is a member, in the tuple that this constant writes out."""
    written = getattr(symbol.statement, "value", None)
    if not isinstance(written, ast.Tuple | ast.List):
        raise unsupported(f"a computed `{symbol.name}`", "write the tuple out", written)

    def test(item: ast.expr) -> str:
        owner = getattr(item, "value", None)
        is_value = isinstance(item, ast.Constant) or (
            owner and isinstance(program.annotations.hint(symbol.module, owner), t.Enum)
        )
        return ("value_ == {}" if is_value else "isinstance(value_, {})").format(ast.unparse(item))

    tests = " or ".join(map(test, written.elts)) or "False"
    made = ast.parse(f"lambda value_: {tests}", mode="eval").body
    for node in ast.walk(made):
        ast.copy_location(node, written)
    assert isinstance(made, ast.Lambda)
    return program.functions.of_lambda(symbol.module, made)


def _gives(instance: Instance, result: Type) -> bool:
    return not instance.problems and instance.value == result


def _mark(b: Inferrer, primitive: Primitive, value: Term) -> None:
    if holds_mutable(value.type) or holds_reference(value.type):
        b.let(ir.Apply(t.NONE, primitive, (value,), at=b.at))


def _received(b: Inferrer, parameter: ast.arg, given: Term, is_owned: bool) -> Term:
    value = b.op(logic.UNTRACKED, given) if holds_mutable(given.type) else given
    value = b.atom(made_at(b, parameter, value))
    is_loose = any(owner is None for group in b.decisions.aliased for owner, _, _ in group)
    if is_loose and value.type != given.type:
        what = "an argument that holds one container twice, outside any class, and changes it"
        raise unsupported(what, "keep the containers in a dataclass", parameter)
    _mark(b, logic.RECEIVED, value)
    return b.op(logic.BORROWED, value) if holds_mutable(value.type) and not is_owned else value


def evaluated(
    program: Program, module: Module, write: ast.expr | Callable[[Inferrer], Term]
) -> object:
    """The Python value of an expression that is made of constants."""
    found: list[Term] = []

    def body(b: Inferrer) -> Term:
        found.append(value_in(b, module, write) if isinstance(write, ast.expr) else write(b))
        return ir.constant(None)

    place = write if isinstance(write, ast.expr) else ast.Constant(None, lineno=1, col_offset=0)
    within = program.functions.of_expression(module, place)
    instance = synthetic(program, Definition("", t.Origin("", 0), ""), within, [], body)
    for problem in instance.problems[:1]:
        refusal = Refusal(problem.code or "type", problem.cause, problem.hint or "")
        refusal.place = problem.place
        raise refusal
    if found and found[-1].type == t.REFUSED:
        raise AlreadyRefused
    return _literal(found[-1] if found else ir.Hole())


def _literal(term: Term) -> object:
    if isinstance(term, ir.Const):
        return (term.type, term.value) if isinstance(term.type, t.Enum) else term.value
    if isinstance(term, ir.Build) and isinstance(term.type, t.Tuple | t.Sequence | t.Record):
        return tuple(map(_literal, term.items))
    if isinstance(term, ir.Build) and term.member:
        return _literal(term.items[0]) if term.items else None
    raise unsupported("a value that is not written out", "use numbers, strings and tuples of them")
