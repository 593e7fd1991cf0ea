"""A loop's variable that a round reads, and may hand on unchanged, is marked with `Py.kept`.

Otherwise the kernel follows it back through all earlier rounds each time, which is quadratic.
"""

from collections import Counter
from dataclasses import replace

from ... import _types as t
from ..ir import terms as ir
from ..ir.runtime import loops
from ..ir.terms import Term, Var


def keep_carried(term: Term) -> Term:
    term = ir.rebuilt(term, keep_carried)
    if not (isinstance(term, ir.Apply) and term.primitive in loops.WITH_STATE):
        return term
    *given, function = term.arguments
    assert isinstance(function, ir.Lambda)
    state, inside = function.parameters[0], list(ir.walk(function.body))
    variables = {
        one.variable
        for one in inside
        if isinstance(one, ir.Let) and isinstance(one.value, ir.Part) and one.value.whole is state
    }
    # The other loops take the state out of a constructor, which ends the chain.
    variables |= {state} if term.primitive is loops.FOLD.pure else set()
    read = Counter(inside) - Counter(_handed_on(function.body))
    body = _kept(function.body, {one for one in variables if read[one] and _can_be_kept(one)})
    return replace(term, arguments=(*given, replace(function, body=body)))


def _can_be_kept(variable: Var) -> bool:
    return variable.type == t.INT or isinstance(variable.type, t.Sequence | t.Set | t.Dict)


def _results(term: Term) -> list[Term]:
    """The parts of a term that may end in the loop's next state just as they are."""
    match term:
        case ir.Let(value=value) if ir.continuations(value):
            return ir.children(term)
        case ir.Build(t.Tuple() | t.Control()) | ir.Jump():
            return ir.children(term)
    return ir.continuations(term)


def _handed_on(term: Term) -> list[Term]:
    return (
        [term] if isinstance(term, Var) else [v for one in _results(term) for v in _handed_on(one)]
    )


def _kept(term: Term, variables: set[Var]) -> Term:
    if term in variables:
        return ir.Apply(term.type, loops.KEPT, (term,))
    results = _results(term)
    return ir.rebuilt(term, lambda one: _kept(one, variables) if one in results else one)
