"""The functions that are called from outside, and the constants that the toolkit itself reads."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from ... import _types as t
from ..._types import Type
from ..emitter.conversion import snapshot
from ..emitter.growth import made_at
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Definition, Term
from ..lattice import holds_mutable, holds_reference
from ..refusals import AlreadyRefused, Refusal, unsupported
from ..sources import scopes
from ..sources.modules import Module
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
    # Nothing else refers to the arguments, nor one part of them to another, so they may change.
    is_owned: bool
    # The result comes in a tuple, before the arguments as they are after the call.
    hands_back: bool

    @property
    def last_return(self) -> ir.Spot:
        node = self.function.node
        returns = [one for one in scopes.in_scope(node.body) if isinstance(one, ast.Return)]
        return self.function.module, max(returns, key=lambda one: one.lineno, default=node)


def entered(program: Program, entry: Entry) -> Instance:
    """A definition that takes and gives plain values, around one that may need tables."""
    function, declared = entry.function, scopes.parameters(entry.function.node)

    def write(b: Inferrer, *given: Term) -> Term:
        arguments = [
            _received(b, *pair, entry.is_owned) for pair in zip(declared, given, strict=True)
        ]
        signature = Signature(function, tuple(value.type for value in arguments))
        if function.is_generator:
            return b.call(function, arguments)
        if entry.result and not _gives(instance_of(program, signature), entry.result):
            signature = Signature(function, forced_result=entry.result)
        result = call(b, signature, arguments, None)
        return (
            ir.bundle([snapshot(b, x) for x in [result, *arguments]])
            if entry.hands_back
            else result
        )

    module, node = function.module, function.node
    definition = Definition(
        function.name, module.origin(node), module.excerpt(node), is_closed=True
    )
    parameters = [
        ir.Var(type_, scopes.written(parameter.arg))
        for parameter, type_ in zip(declared, entry.parameters, strict=True)
    ]
    return synthetic(program, definition, function, parameters, write, entry.result)


def _gives(instance: Instance, result: Type) -> bool:
    return not instance.problems and instance.value == result and not holds_reference(result)


def _received(b: Inferrer, parameter: ast.arg, value: Term, is_owned: bool) -> Term:
    if not holds_mutable(value.type):
        return value
    primitive = logic.ALIAS if is_owned else logic.BORROWED
    return b.atom(made_at(b, parameter, b.op(primitive, value)))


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
