"""`for` and `while`. The variables that a loop changes are the state of a fold.

Their types are found by lowering the body again until no round widens them.
"""

import ast
from dataclasses import dataclass, field, replace
from typing import NoReturn

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import height, is_lazy, is_unordered, join
from ..library.iterables import drained, iterable
from ..refusals import AlreadyRefused, Refusal, mistyped, unsupported
from ..sources import scopes
from . import ownership, unordered
from .builder import Builder
from .conversion import accepts
from .environment import Binding, End, shared_after_widening
from .joins import UNASSIGNED, pack, unpacking

MOST_PASSES = 12


@dataclass
class Loop:
    # Each term only carries the variable's type at the top of a round.
    state: dict[str, Binding]
    widened: bool = False
    is_refused: bool = False
    rounds: list[tuple[ir.Hole, str, Term]] = field(default_factory=list)

    def exits_by(self, way: str) -> bool:
        return any(taken == way for _, taken, _ in self.rounds)


def leave(b: Builder, way: str) -> NoReturn:
    """Ends the round: `next` goes on to another, and `stop` does not."""
    loop, values = b.loops[-1], []
    for name, assumed in loop.state.items():
        actual = b.variables.get(name, UNASSIGNED)
        if actual.is_function:
            hint = "define it before the loop"
            raise unsupported(f"keeping the function `{scopes.written(name)}` past a round", hint)
        if actual.is_refused:
            loop.is_refused = True
            values.append(assumed.term)
            continue
        loop.state[name] = wider = _widened(name, assumed, actual)
        loop.widened |= wider != assumed
        values.append(b.convert(actual.term, wider.term.type))
    finish_round(b, way, pack(values))


def finish_round(b: Builder, way: str, payload: Term) -> NoReturn:
    b.loops[-1].rounds.append((b.cursor, way, payload))
    b.close(payload)


def _widened(name: str, assumed: Binding, actual: Binding) -> Binding:
    type_ = before = assumed.term.type
    try:
        type_ = type_ if accepts(type_, actual.term) else join(type_, actual.term.type)
    except Refusal as refusal:
        refusal.cause = refusal.cause.replace("this is", f"`{scopes.written(name)}` is", 1)
        raise
    shared = max(shared_after_widening(s.shared, s.term.type, type_) for s in (assumed, actual))
    term = assumed.term if type_ == before else ir.Var(type_)
    return Binding(term, shared, assumed.borrows | actual.borrows)


def _entered(b: Builder, loop: Loop) -> list[ir.Var]:
    variables = [ir.Var(held.term.type, scopes.written(name)) for name, held in loop.state.items()]
    for variable, (name, held) in zip(variables, loop.state.items(), strict=True):
        b.variables[name] = replace(held, term=variable, narrowed_from=None)
    return variables


def loop_statement(b: Builder, statement: ast.For | ast.While) -> None:
    items = _items(b, statement) if isinstance(statement, ast.For) else None
    changed = scopes.changed_names([statement])
    carried = b.instance.liveness.carried[statement]
    for name in changed:
        ownership.forget_paths(b, name)
    names = sorted(name for name in changed & carried if scopes.is_local(name))
    initial = {name: b.variables.get(name, UNASSIGNED) for name in names}
    if any(binding.is_function for binding in initial.values()):
        raise unsupported("defining a function again in a loop", "give the second one its own name")
    state = {name: replace(held, narrowed_from=None) for name, held in initial.items()}
    outside, reads, notes = b.here(), dict(b.reads), b.instance.checkpoint()
    for _ in range(MOST_PASSES):
        b.instance.restore(notes)
        b.resume(outside)
        b.reads = dict(reads)
        loop, body = _round(b, statement, items, state)
        if not loop.widened:
            break
    else:
        raise mistyped("a variable's type keeps growing in this loop", "keep each to one type")
    shuffled: list[str] = []
    if items is not None and is_unordered(items.type):
        assert isinstance(statement, ast.For)
        types = {name: held.term.type for name, held in state.items()}
        shuffled = unordered.require_order_free(b, statement, types, ir.fails(body.body))
    b.resume(outside)
    for name in changed - set(names):
        b.variables.pop(name, None)
    if loop.is_refused or any(held.is_refused for held in state.values()):
        raise AlreadyRefused
    start = pack([b.convert(initial[name].term, state[name].term.type) for name in names])
    _finish(b, loop, items, start, body)
    for name in shuffled:
        held = b.variables[name]
        bag = b.retyped(held.term, t.Sequence(t.parts(held.term.type)[0], "bag"))
        b.variables[name] = replace(held, term=b.let(bag, scopes.written(name)))


def _items(b: Builder, statement: ast.For) -> Term:
    exits = any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(statement))
    items = iterable(b, b.expression(statement.iter)) if exits else drained(b, statement.iter)
    lazy = [n for n in ast.walk(statement.iter) if isinstance(n, ast.GeneratorExp | ast.Lambda)]
    if getattr(items.type, "kind", None) in ("iterator", "stream"):
        late = {*scopes.mentions(lazy), *b.instance.liveness.always}
        calls = any(
            isinstance(n, ast.Name) and n.id in ("map", "filter") for n in ast.walk(statement.iter)
        )
        if (lazy or calls) and (clash := late & scopes.changed_names(statement.body)):
            what = (
                f"an iterator that reads `{scopes.written(min(clash))}` while the loop changes it"
            )
            raise unsupported(what, "wrap the iterator in list(...)", statement.iter)
    return items


def _round(
    b: Builder, statement: ast.For | ast.While, items: Term | None, state: dict[str, Binding]
) -> tuple[Loop, ir.Lambda]:
    loop, top = Loop(state), ir.Hole()
    whole, body = unpacking(_entered(b, loop), top)
    item = ir.Var(t.parts(items.type)[0] if items else t.NEVER)

    def write() -> None:
        if isinstance(statement, ast.For):
            assert items is not None
            b.assign(statement.target, b.reachable(item))
            _hold(b, statement, items)
        else:
            start = b.here()
            true, false = b.test(statement.test)
            for end in false:
                b.attempt(end, lambda: leave(b, "stop"))
            b.merge(start, true)
        b.block(statement.body)
        leave(b, "next")

    b.loops.append(loop)
    try:
        b.attempt(End(top, b.variables), write)
    finally:
        b.loops.pop()
    return loop, ir.Lambda(whole.type, (whole, item) if items else (whole,), body)


def _hold(b: Builder, statement: ast.For, items: Term) -> None:
    """Keeps what is being iterated from changing, except at the position that has been read."""
    is_live = is_lazy(items.type)
    shared = (
        ownership.EVERYTHING
        if is_live or 0 < height(items.type) == b.shared(items)
        else b.shared(items)
    )
    position: Term = ir.Var(t.NEVER)
    match statement.iter, statement.target:
        case ast.Call(ast.Name("enumerate") as head, [ast.Name(name)], []), ast.Tuple([key, _]):
            is_own = b.instances.modules.external(b.module, head) == "enumerate"
        case ast.Call(ast.Attribute(ast.Name(name), "items")), ast.Tuple([key, _]):
            is_own = True
        case ast.Name(name) | ast.Call(ast.Attribute(ast.Name(name), "keys")), key:
            is_own = name in b.variables and isinstance(b.variables[name].term.type, t.Dict)
        case _:
            is_own, name, key = False, "", statement.target
    if (
        is_own
        and isinstance(key, ast.Name)
        and scopes.bindings([statement.target]).count(key.id) == 1
    ):
        position = b.variables[key.id].term
    holder = Binding(position, shared, ownership.borrowed(b, shared))
    b.variables[f"{ownership.LOOP}{id(statement)}/{name}"] = holder


def _finish(b: Builder, loop: Loop, items: Term | None, start: Term, body: ir.Lambda) -> None:
    returned: Type = b.instance.definition.result if loop.exits_by("done") else t.NEVER
    state, is_fold = body.type, items and not loop.exits_by("stop") and not loop.exits_by("done")
    if not is_fold:
        body.type = t.Control("Py.Flow", state, returned)
        for hole, way, payload in loop.rounds:
            hole.term = ir.Build(body.type, (payload,), way)
    exit_ = t.Control("Py.Exit", state, returned)
    if items is None:
        body.monadic = True
        result = b.fallible(exit_, "Py.whileM", start, body)
    else:
        head = "Py.fold" if is_fold else "Py.loop"
        result = b.pure(b.traversal(state if is_fold else exit_, head, items, start, body))
    if loop.exits_by("done"):
        cases = [("returned", ir.Var(returned, "result")), ("after", ir.Var(state))]
        (early, value), (late, result) = b.arms(result, cases)
        b.attempt(early, lambda: finish_round(b, "done", value) if b.loops else b.close(value))
        b.resume(late)
    elif not is_fold:
        result = b.primitive(state, "Py.Exit.state", result)
    if items is None and not loop.exits_by("stop"):
        b.fail("unknown")
    rest = ir.Hole()
    whole, following = unpacking(_entered(b, loop), rest)
    b.cursor.term, b.cursor = ir.Let(t.NEVER, whole, result, following), rest
