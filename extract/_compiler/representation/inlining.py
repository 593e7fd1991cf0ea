"""Writing a function's body in the place of its call. Lean sees the two as one, by unfolding."""

from dataclasses import replace

from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Definition, Term, Var


def size_of(definition: Definition) -> int:
    return sum(1 for _ in ir.walk(definition.body))


def can_write_in(callee: Definition) -> bool:
    return callee.kind != "constant" and callee.fails == ir.fails(callee.body)


def written_in(call: ir.Call) -> tuple[Term, Term]:
    """What stands for the call, and the copy of the callee's body that is in it."""
    callee = call.definition
    given: dict[Term, Var] = {one: replace(one) for one in callee.parameters}
    whole = body = copied(callee.body, dict(given))
    if not callee.fails:
        # Or an `.ok` around the call would move into its branches.
        whole = ir.Let(callee.result, result := Var(callee.result), body, result)
    for parameter, value in reversed([*zip(given.values(), call.arguments, strict=True)]):
        whole = ir.Let(callee.result, parameter, value, whole)
    return whole, body


def copied(term: Term, fresh: dict[Term, Var]) -> Term:
    """With variables of its own, and each condition the way round that it is printed."""
    if isinstance(term, Var):
        return fresh.get(term, term)
    if isinstance(term, ir.If):
        term = ir.If(term.type, *logic.as_printed(term), is_settled=True)
    for variable in (*ir.bound_by(term), *([term.label] if isinstance(term, ir.Join) else ())):
        fresh[variable] = replace(variable)
    match copy := ir.rebuilt(term, lambda part: copied(part, fresh)):
        case ir.Let():
            return replace(copy, variable=fresh[copy.variable])
        case ir.Match():
            arms = [replace(arm, payload=arm.payload and fresh[arm.payload]) for arm in copy.arms]
            return replace(copy, arms=arms)
        case ir.Join():
            parameters = tuple(fresh[one] for one in copy.parameters)
            return replace(copy, label=fresh[copy.label], parameters=parameters)
        case ir.Lambda():
            return replace(copy, parameters=tuple(fresh[one] for one in copy.parameters))
        case ir.Jump():
            return replace(copy, label=fresh[copy.label])
    return copy
