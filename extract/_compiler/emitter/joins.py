"""Where branches meet: the variables that differ become a join point's parameters."""

from dataclasses import replace

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import join_all
from ..refusals import Refusal
from .emitter import Emitter, Unreachable
from .environment import UNASSIGNED, Binding, End, Ends, Outcomes, live_keys, name_of
from .fit import common_type


def merge(b: Emitter, start: End, ends: Ends, live: frozenset[str]) -> None:
    if not ends:
        raise Unreachable
    if len(ends) == 1 and ends[0].depth == start.depth:
        b.resume(ends[0])
        return
    wanted = set[str]().union(*(live_keys(end.variables, live) for end in ends))
    merged: dict[str, Binding] = {}
    passed: dict[str, ir.Var] = {}
    for key in dict.fromkeys(key for end in ends for key in end.variables):
        bindings = [end.variables.get(key, UNASSIGNED) for end in ends]
        before = start.variables.get(key)
        if binding := _merged(key, bindings, before, key in wanted):
            merged[key] = binding
            is_new = not before or binding.term not in (before.term, before.original)
            if is_new and isinstance(binding.term, ir.Var):
                passed[key] = binding.term
    label, rest = ir.Var(t.NEVER, "rest"), ir.Hole()
    for end in ends:
        b.attempt(end, lambda: jump(b, label, passed))
    assert start.hole.term is not None
    start.hole.term = ir.Join(t.NEVER, label, tuple(passed.values()), rest, start.hole.term)
    b.resume(End(rest, merged, start.depth))


def jump(b: Emitter, label: ir.Var, parameters: dict[str, ir.Var]) -> None:
    """Hands each variable's value to its parameter."""
    values = []
    for key, parameter in parameters.items():
        given = b.variables.get(key, UNASSIGNED).term
        values.append(b.operand(b.convert(given, parameter.type)))
        parameter.sources.append(values[-1])
    b.cursor.term = ir.Jump(t.NEVER, label, tuple(values), at=b.at)


def _merged(
    key: str, bindings: list[Binding], before: Binding | None, live: bool
) -> Binding | None:
    """The binding after the join: as it was before, a new variable, or none."""
    kept = before if before and all(one.original is before.original for one in bindings) else None
    if not live or (kept and all(binding.term is kept.term for binding in bindings)):
        return kept
    root = next((binding.root for binding in bindings if binding.root), None)
    if root and UNASSIGNED in bindings:
        return None
    name = name_of(key)
    if any(binding.is_function for binding in bindings):
        # Only the functions of that branch name it, or else it would have been bound as a value.
        return None
    type_ = _joined(name, bindings)
    if kept and type_ in (kept.term.type, kept.original.type):
        if type_ == kept.term.type:
            return kept
        return None if root else replace(kept, term=kept.original)
    if root and type_ == bindings[0].original.type:
        return None
    return Binding(ir.Var(type_, name), bindings[0].original if kept or root else None, root=root)


def _joined(name: str, bindings: list[Binding]) -> Type:
    terms = [binding.term for binding in bindings]
    try:
        if all(binding.narrowed_from for binding in bindings):
            return join_all(term.type for term in terms)
        return common_type(terms)
    except Refusal as refusal:
        refusal.cause = refusal.cause.replace("this is", f"`{name}` is" if name else "this is", 1)
        raise


def choose(b: Emitter, start: End, outcomes: Outcomes) -> Term:
    if len(outcomes) == 1 and outcomes[0][0].depth == start.depth:
        b.resume(outcomes[0][0])
        return outcomes[0][1]
    key = f"#{id(outcomes)}"
    ends = [end.knowing({key: Binding(value)}) for end, value in outcomes]
    merge(b, start, ends, b.live | {key})
    chosen, first = b.variables.pop(key), outcomes[0][1]
    if isinstance(first, ir.Const) and all(_is_same(first, value) for _, value in outcomes):
        return first
    return chosen.term


def _is_same(first: ir.Const, other: Term) -> bool:
    if not isinstance(other, ir.Const):
        return False
    return first.type == other.type and repr(first.value) == repr(other.value)


def condense(b: Emitter, start: End, true: Ends, false: Ends) -> tuple[Ends, Ends]:
    """Turns a tree of tests into one condition, where its branches have learnt nothing of use."""
    if len(true) + len(false) <= 2 or not _agree(b, [start, *true, *false]):
        return true, false
    outcomes: Outcomes = [(end, ir.constant(end in true)) for end in [*true, *false]]
    return b.branch(choose(b, start, outcomes))


def _agree(b: Emitter, ends: Ends) -> bool:
    views = [
        {key: end.variables[key].term for key in live_keys(end.variables, b.live)} for end in ends
    ]
    return all(view == views[0] for view in views)
