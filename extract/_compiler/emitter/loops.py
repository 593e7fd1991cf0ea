"""Loops. The variables that a round assigns are the loop's state."""

import ast
from collections.abc import Callable
from functools import partial

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime import lists
from ..ir.terms import Term
from ..lattice import join
from ..refusals import Refusal, unsupported
from .emitter import Consumer, Emitter
from .environment import UNASSIGNED, Binding, End, Ends, Environment, name_of
from .fit import accepts, common_type
from .joins import jump


def repeat(
    b: Emitter,
    key: object,
    items: Term | None,
    write: Callable[[Term], tuple[Ends, Ends]],
    *,
    is_written: bool = False,
) -> None:
    """`write` takes the item, and gives the ends that go on to another round and those that leave.

    Which variables are state, and at what types, is a guess that is kept under `key`.
    """
    carried = b.guesses.carried.setdefault((b.scope, key), {}) if key else {}
    items, live, at = items and b.operand(items), b.live, b.at
    for name in carried:
        _widen(carried, name, b.variables.get(name, UNASSIGNED))
    given = (b.convert(b.variables.get(name, UNASSIGNED).term, carried[name]) for name in carried)
    initial = tuple(map(b.operand, given))
    outside, state = b.here(), _variables(carried)
    for variable, value in zip(state.values(), initial, strict=True):
        variable.sources.append(value)
    top = End(ir.Hole(), outside.variables | _bound(state), outside.depth + 1)
    item = ir.Var(t.parts(items.type)[0] if items else t.NONE)
    item.sources = [ir.Apply(item.type, lists.HEAD, (items,))] if items else []
    b.resume(top)
    again, leaving = write(item)
    b.live, guessed = live, dict(carried)
    for end in again + leaving:
        _note_changes(carried, top.variables, end.variables, live)
    b.guesses.is_stale |= carried != guessed
    results = _variables(carried)
    for name, variable in state.items():
        results[name].sources.append(variable)
    label, head, rest = ir.Var(t.NEVER, "after"), ir.Var(t.NEVER, "again"), ir.Hole()
    if carried == guessed:
        for ends, target, parameters in ((again, head, state), (leaving, label, results)):
            for end in ends:
                b.attempt(end, partial(jump, b, target, parameters))
    outside.hole.term = ir.Loop(
        t.NEVER,
        label,
        tuple(results.values()),
        rest,
        top.hole,
        again=head,
        state=tuple(state.values()),
        initial=initial,
        items=items,
        item=item if items else None,
        is_written=is_written,
        at=at,
        site=(b.scope, key) if isinstance(key, ast.AST) else None,
    )
    b.resume(End(rest, outside.variables | _bound(results), outside.depth))
    if items is None and not leaving:
        b.give_up()


def _variables(carried: dict[str, Type]) -> dict[str, ir.Var]:
    return {name: ir.Var(type_, name_of(name)) for name, type_ in carried.items()}


def _bound(variables: dict[str, ir.Var]) -> Environment:
    return {name: Binding(variable) for name, variable in variables.items()}


def _note_changes(
    carried: dict[str, Type], top: Environment, end: Environment, live: frozenset[str]
) -> None:
    for name in sorted(live.intersection(end)):
        before, after = top.get(name, UNASSIGNED), end[name]
        if name not in carried and after.original is before.original:
            continue
        if before.is_function or (after.is_function and name in top):
            raise unsupported("defining a function again in a loop", "give it a name of its own")
        if not after.is_function:
            carried.setdefault(name, before.term.type)
            _widen(carried, name, after)


def _widen(carried: dict[str, Type], name: str, binding: Binding) -> None:
    try:
        if not accepts(carried[name], binding.term):
            carried[name] = join(carried[name], binding.term.type)
    except Refusal as refusal:
        refusal.cause = refusal.cause.replace("this is", f"`{name_of(name)}` is", 1)
        raise


def for_each(b: Emitter, items: Term, consume: Consumer, key: object = None) -> None:
    def write(item: Term) -> tuple[Ends, Ends]:
        return b.attempt(b.here(), lambda: consume(b.reachable(item))), []

    repeat(b, key, items, write)


def collected(b: Emitter, produce: Callable[[Consumer], object], hint: Type | None = None) -> Term:
    """A list of all that `produce` hands to the function that it is given."""
    found = b.let(ir.Build(t.Sequence(t.NEVER), ()))
    found.collects = True
    gaps: list[tuple[End, Term, ir.Hole]] = []

    def collect(value: Term) -> None:
        # The item is converted later, once the type of all of them is known.
        gap = ir.Hole(term=(rest := ir.Hole()))
        gaps.append((b.end(gap), value, rest))
        b.cursor.term, b.cursor = gap, rest

    produce(collect)
    after, values = b.here(), [value for _, value, _ in gaps]
    item = hint if hint and all(accepts(hint, value) for value in values) else common_type(values)
    found.type = found.sources[0].type = t.Sequence(item)

    def push(value: Term, rest: ir.Hole) -> None:
        value = b.operand(b.convert(value, item))
        found.sources.append(ir.Build(found.type, (value,)))
        b.mutate(found, lists.PUSH, value)
        b.cursor.term = rest

    for end, value, rest in gaps:
        b.attempt(end, partial(push, value, rest))
    b.resume(after)
    return found


def mapped(
    b: Emitter, items: Term, change: Callable[[Term], Term], type_: Type | None = None
) -> Term:
    """A new container of the changed items: a list, unless `type_` says otherwise."""
    if isinstance(items.type, t.Dict):
        items = b.op(lists.COPY, items, result=t.Sequence(t.Tuple(t.parts(items.type))))
    item = type_ and (t.Tuple(t.parts(type_)) if isinstance(type_, t.Dict) else t.parts(type_)[0])
    found = collected(b, lambda collect: for_each(b, items, lambda x: collect(change(x))), item)
    return b.op(lists.COPY, found, result=type_) if type_ and type_ != found.type else found
