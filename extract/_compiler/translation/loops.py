"""The pass `loops`: loops become folds, and jumps out of them become their results.

A loop that the compiler wrote is a `flatMap` where it only collects, and an `any` or a `first`
where it only searches. A join point that every path under it reaches becomes a `let`.
"""

from collections.abc import Callable
from dataclasses import replace

from ... import _types as t
from ..ir import terms as ir
from ..ir.runtime import lists, logic, loops
from ..ir.terms import Term, Var

# What stands in the place of a jump to each label.
Targets = dict[Var, Callable[[tuple[Term, ...]], Term]]


def fold_loops(definition: ir.Definition) -> None:
    definition.body = _term(definition.body, {definition.exit: lambda values: values[0]})


def escapes(body: Term) -> dict[Var, list[ir.Jump]]:
    """The jumps to labels that are bound outside it."""
    found: dict[Var, list[ir.Jump]] = {}
    inner: set[Var] = set()
    pending = [body]
    while pending:
        term = pending.pop()
        pending += reversed(ir.continuations(term))
        if isinstance(term, ir.Join):
            inner |= {term.label, getattr(term, "again", term.label)}
        elif isinstance(term, ir.Jump) and term.label not in inner:
            found.setdefault(term.label, []).append(term)
    return found


def are_alike(jumps: list[ir.Jump]) -> bool:
    """Whether all hand over the same constants."""
    values = {tuple(map(_constant, jump.arguments)) for jump in jumps}
    return len(values) == 1 and None not in next(iter(values))


def _constant(term: Term) -> str | None:
    if isinstance(term, ir.Build):
        parts = list(map(_constant, term.items))
        return None if None in parts else f"{term.member}{parts}"
    return repr(term.value) if isinstance(term, ir.Const) else None


def _packed(values: tuple[Term, ...]) -> Term:
    return ir.pack(list(values))


def _bound(variables: tuple[Var, ...], value: Term, body: Term) -> Term:
    whole, body = ir.unpacking(list(variables), body)
    return ir.Let(t.NEVER, whole, value, body)


def _term(term: Term, targets: Targets) -> Term:
    match term:
        case ir.Let(otherwise=Term() as otherwise):
            found = Var(t.Optional(t.Tuple((term.variable.type,))))
            arms = [
                ir.Arm("some", term.variable, _term(term.body, targets)),
                ir.Arm("none", None, _term(otherwise, targets)),
            ]
            caught = ir.Apply(found.type, logic.CAUGHT, (term.value,))
            if not ir.fails(term.value):
                return replace(term, body=arms[0].body, otherwise=None)
            return ir.Let(t.NEVER, found, caught, ir.Match(t.NEVER, found, arms, found.type))
        case ir.Let():
            return replace(term, body=_term(term.body, targets))
        case ir.Loop():
            return _loop(term, targets)
        case ir.Join(label=label) if list(escapes(term.body)) == [label]:
            value = _term(term.body, {label: _packed})
            return _bound(term.parameters, value, _term(term.rest, targets))
        case ir.Join(label=label):
            body = _term(term.body, targets | {label: lambda given: ir.Jump(t.NEVER, label, given)})
            return replace(term, body=body, rest=_term(term.rest, targets))
        case ir.Jump():
            return targets[term.label](term.arguments)
        case ir.If() | ir.Match():
            tested = ir.children(term)[0]
            return ir.rebuilt(term, lambda part: part if part is tested else _term(part, targets))
    return term


def _traversal(
    loop: ir.Loop, kind: loops.Traversal, type_: t.Type, start: list[Term], function: ir.Lambda
) -> Term:
    function.monadic = ir.fails(function.body)
    primitive = kind.failing if function.monadic else kind.pure
    assert loop.items is not None
    site = loop.site if loop.is_written else None
    return ir.Apply(type_, primitive, (loop.items, *start, function), at=loop.at, site=site)


def _loop(loop: ir.Loop, targets: Targets) -> Term:
    exits = escapes(loop.body)
    exits.pop(loop.again, None)
    rest = _term(loop.rest, targets)
    is_free_form = loop.item and (not loop.is_written or loop.is_unordered)
    if is_free_form and not exits and len(loop.state) == 1 and loop.state[0].collects:
        return _collection(loop, rest)
    if is_free_form and not loop.state and len(exits) == 1:
        return _search(loop, *exits.popitem(), targets, rest)
    state, is_fold = _packed(loop.state).type, loop.item and not exits
    outward = {
        label: _packed(exits[label][0].arguments).type for label in exits if label is not loop.label
    }
    returned = _sum(list(outward.values()))
    flow = t.Control("Py.Flow", state, returned)

    def ending(way: str) -> Callable[[tuple[Term, ...]], Term]:
        return lambda values: ir.Build(flow, (_packed(values),), way)

    def leaving(position: int) -> Callable[[tuple[Term, ...]], Term]:
        return lambda values: ir.Build(
            flow, (_inject(_packed(values), position, returned, len(outward)),), "done"
        )

    inner: Targets = {label: leaving(position) for position, label in enumerate(outward)}
    inner |= {loop.again: _packed if is_fold else ending("next"), loop.label: ending("stop")}
    whole, body = ir.unpacking(list(loop.state), _term(loop.body, inner))
    function = ir.Lambda(state if is_fold else flow, (whole, *filter(None, [loop.item])), body)
    start, exit_ = _packed(loop.initial), t.Control("Py.Exit", state, returned)
    if is_fold:
        return _bound(loop.parameters, _traversal(loop, loops.FOLD, state, [start], function), rest)
    if loop.item:
        value = _traversal(loop, loops.LOOP, exit_, [start], function)
    else:
        function.monadic, site = True, loop.site if loop.is_written else None
        value = ir.Apply(exit_, loops.WHILE, (start, function), at=loop.at, site=site)
    ended = Var(exit_)
    if not outward:
        after = _bound(loop.parameters, ir.Apply(state, loops.STATE, (ended,)), rest)
        return ir.Let(t.NEVER, ended, value, after)
    early, (late, rest) = Var(returned, "result"), ir.unpacking(list(loop.parameters), rest)
    counts = [len(exits[label][0].arguments) for label in outward]
    going = _dispatch(early, list(zip(map(targets.__getitem__, outward), counts, strict=True)))
    arms = [ir.Arm("returned", early, going), ir.Arm("after", late, rest)]
    return ir.Let(t.NEVER, ended, value, ir.Match(t.NEVER, ended, arms, exit_))


def _sum(types: list[t.Type]) -> t.Type:
    return (
        t.Control("Sum", types[0], _sum(types[1:])) if types[1:] else types[0] if types else t.NEVER
    )


def _inject(value: Term, position: int, whole: t.Type, count: int) -> Term:
    if count == 1:
        return value
    if position == 0:
        return ir.Build(whole, (value,), "inl")
    return ir.Build(whole, (_inject(value, position - 1, t.parts(whole)[1], count - 1),), "inr")


def _dispatch(value: Var, ways: list[tuple[Callable[[tuple[Term, ...]], Term], int]]) -> Term:
    """Goes on to the label that a loop left for."""
    if len(ways) > 1:
        first, others = map(Var, t.parts(value.type))
        arms = [
            ir.Arm("inl", first, _dispatch(first, ways[:1])),
            ir.Arm("inr", others, _dispatch(others, ways[1:])),
        ]
        return ir.Match(t.NEVER, value, arms, value.type)
    target, count = ways[0]
    return target((value,) if count == 1 else tuple(ir.part(value, n) for n in range(count)))


def _collection(loop: ir.Loop, rest: Term) -> Term:
    (found,), item = loop.state, loop.item
    assert item is not None
    body = ir.Let(t.NEVER, found, ir.Build(found.type, ()), _term(loop.body, {loop.again: _packed}))
    more = Var(found.type)
    value = _traversal(loop, loops.FLAT_MAP, found.type, [], ir.Lambda(found.type, (item,), body))
    whole = ir.Apply(found.type, lists.APPEND, (loop.initial[0], more))
    return ir.Let(t.NEVER, more, value, _bound(loop.parameters, whole, rest))


def _search(loop: ir.Loop, label: Var, jumps: list[ir.Jump], targets: Targets, rest: Term) -> Term:
    item, given = loop.item, jumps[0].arguments
    assert item is not None
    if are_alike(jumps):
        body = _term(
            loop.body,
            {label: lambda _: ir.constant(True), loop.again: lambda _: ir.constant(False)},
        )
        kind, found = loops.ANY_UNORDERED if loop.is_unordered else loops.ANY, Var(t.BOOL)
        value = _traversal(loop, kind, t.BOOL, [], ir.Lambda(t.BOOL, (item,), body))
        after = rest if label is loop.label else ir.If(t.NEVER, found, targets[label](given), rest)
        return ir.Let(t.NEVER, found, value, after)
    hit = Var(_packed(given).type)
    found = Var(t.Optional(t.Tuple((hit.type,))))
    inner: Targets = {
        label: lambda values: ir.Build(found.type, (_packed(values),), "some"),
        loop.again: lambda _: ir.Build(found.type, (), "none"),
    }
    function = ir.Lambda(found.type, (item,), _term(loop.body, inner))
    arms = [
        ir.Arm("some", hit, _dispatch(hit, [(targets[label], len(given))])),
        ir.Arm("none", None, rest),
    ]
    value = _traversal(loop, loops.FIRST, found.type, [], function)
    return ir.Let(t.NEVER, found, value, ir.Match(t.NEVER, found, arms, found.type))
