"""Where branches meet: the variables that differ become one value, or a join point's parameters."""

from dataclasses import replace

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import join_all
from ..refusals import Refusal, unsupported
from ..sources.scopes import written
from .builder import UNREACHABLE, Builder, Ends, Outcomes, Unreachable
from .conversion import common_type
from .environment import Binding, End, root_of, shared_after_widening

UNASSIGNED = Binding(ir.Build(t.Unset(t.NEVER), (), "none"))


def merge(b: Builder, start: End, ends: Ends, live: frozenset[str]) -> None:
    if not ends:
        raise Unreachable
    if len(ends) == 1:
        b.resume(ends[0])
        return
    merged: dict[str, Binding] = {}
    passed: list[str] = []
    for key in dict.fromkeys(key for end in ends for key in end.variables):
        bindings = [end.variables.get(key, UNASSIGNED) for end in ends]
        before = start.variables.get(key)
        if b.lambda_depth and UNASSIGNED in bindings:
            # In a comprehension, Python would keep the value from the round before.
            continue
        if binding := _merged(key, bindings, before, root_of(key) in live):
            merged[key] = binding
            is_new = not before or binding.term not in (before.term, before.original)
            if is_new and isinstance(binding.term, ir.Var):
                passed.append(key)
    parameters = [term for key in passed if isinstance(term := merged[key].term, ir.Var)]
    arrivals: list[tuple[ir.Hole, list[Term]]] = []
    for end in ends:
        b.resume(end)
        values = [end.variables.get(key, UNASSIGNED).term for key in passed]
        values = [b.convert(value, p.type) for value, p in zip(values, parameters, strict=True)]
        arrivals.append((b.cursor, values))
    b.resume(End(_connect(start.hole, arrivals, parameters), merged))


def _merged(
    key: str, bindings: list[Binding], before: Binding | None, live: bool
) -> Binding | None:
    """The binding after the join: as it was before, a new variable, or none."""
    if refused := [binding for binding in bindings if binding.is_refused]:
        return refused[0]
    borrows = frozenset().union(*(binding.borrows for binding in bindings))
    is_path = key != root_of(key)
    kept = None
    if before and all(binding.original is before.original for binding in bindings):
        kept = replace(before, shared=max(binding.shared for binding in bindings), borrows=borrows)
    if not live or (kept and all(binding.term is kept.term for binding in bindings)):
        return kept
    if is_path and UNASSIGNED in bindings:
        return None
    name = key.rpartition(".")[2] if is_path else written(key)
    if any(binding.is_function for binding in bindings):
        raise unsupported(f"defining `{name}` in a branch", "define it once, before the branch")
    type_ = _joined(name, bindings)
    if kept and type_ in (kept.term.type, kept.original.type):
        return kept if type_ == kept.term.type else replace(kept, term=kept.original)
    if is_path and type_ == bindings[0].original.type:
        return None
    shared = max(shared_after_widening(b.shared, b.term.type, type_) for b in bindings)
    narrowed_from = bindings[0].original if kept or is_path else None
    return Binding(ir.Var(type_, name), shared, borrows, narrowed_from)


def _joined(name: str, bindings: list[Binding]) -> Type:
    terms = [binding.term for binding in bindings]
    try:
        if all(binding.narrowed_from for binding in bindings):
            return join_all(term.type for term in terms)
        return common_type(terms)
    except Refusal as refusal:
        refusal.cause = refusal.cause.replace("this is", f"`{name}` is" if name else "this is", 1)
        raise


def _connect(
    start: ir.Hole, arrivals: list[tuple[ir.Hole, list[Term]]], parameters: list[ir.Var]
) -> ir.Hole:
    assert start.term is not None
    branching, rest = start.term, ir.Hole()
    holes = {hole for hole, _ in arrivals}
    if not all(leaf in holes or _is_dead_end(leaf) for leaf in ir.leaves(branching)):
        label = ir.Var(t.NEVER, "rest")
        for hole, values in arrivals:
            hole.term = ir.Jump(t.NEVER, label, tuple(values))
        start.term = ir.Join(t.NEVER, label, tuple(parameters), rest, branching)
        return rest
    for hole, values in arrivals:
        hole.term = pack(values)
    whole, body = unpacking(parameters, rest)
    start.term = ir.Let(t.NEVER, whole, branching, body)
    return rest


def _is_dead_end(leaf: Term) -> bool:
    return isinstance(leaf, ir.Fail | ir.Jump) or getattr(leaf, "head", None) == UNREACHABLE


def pack(values: list[Term]) -> Term:
    return values[0] if len(values) == 1 else ir.bundle(values)


def unpacking(variables: list[ir.Var], body: Term) -> tuple[ir.Var, Term]:
    """A variable for the packed values, and the body with each of them bound."""
    if len(variables) == 1:
        return variables[0], body
    whole = ir.Var(t.Tuple(tuple(variable.type for variable in variables)))
    for position, variable in reversed(list(enumerate(variables))):
        body = ir.Let(t.NEVER, variable, ir.part(whole, position), body)
    return whole, body


def choose(b: Builder, start: End, outcomes: Outcomes) -> Term:
    if len(outcomes) == 1:
        b.resume(outcomes[0][0])
        return outcomes[0][1]
    key = f"#{id(outcomes)}"
    ends = [
        End(end.hole, {**end.variables, key: Binding(value, b.shared(value))})
        for end, value in outcomes
    ]
    merge(b, start, ends, b.live | {key})
    chosen = b.variables.pop(key)
    first = outcomes[0][1]
    if isinstance(first, ir.Const) and all(_is_same(first, value) for _, value in outcomes):
        return first
    return b.fresh(chosen.term, chosen.shared)


def _is_same(first: ir.Const, other: Term) -> bool:
    if not isinstance(other, ir.Const):
        return False
    return first.type == other.type and repr(first.value) == repr(other.value)


def condense(b: Builder, start: End, true: Ends, false: Ends) -> tuple[Ends, Ends]:
    """Turns a tree of tests into one condition, where its branches have learnt nothing of use."""
    if len(true) + len(false) <= 2 or not _agree(b, [start, *true, *false]):
        return true, false
    outcomes: Outcomes = [(end, ir.constant(end in true)) for end in [*true, *false]]
    return b.branch(choose(b, start, outcomes))


def _agree(b: Builder, ends: Ends) -> bool:
    views = [
        {key: binding.term for key, binding in end.variables.items() if root_of(key) in b.live}
        for end in ends
    ]
    return all(view == views[0] for view in views)
