"""The pass `tidy`: removes scaffolding. It moves only pure terms, so no result changes."""

from collections import Counter
from dataclasses import replace

from ... import _types as t
from ..ir import terms as ir
from ..ir.runtime import arrays, lists, logic, loops, numbers
from ..ir.runtime.logic import negation
from ..ir.terms import Term


def tidy(definition: ir.Definition) -> None:
    # What one turn simplifies, such as a list that is collected, may leave a binding unused.
    for _ in range(2):
        tidier = _Tidier()
        definition.body = tidier.simplified(tidier.counted(definition.body, 0))


def _is_one_line(term: Term) -> bool:
    inside = ir.walk(term)
    return not any(isinstance(part, ir.Let | ir.Match | ir.Join | ir.Jump) for part in inside)


def _unwrapped(term: Term) -> Term:
    """Without what only changes Python's type. A tuple of one has the Lean form of its item."""
    match term:
        case ir.Apply(_, primitive, (inner, *_)) if not primitive.lean:
            return _unwrapped(inner)
        case ir.Part(whole=inner, owner=type_) | ir.Build(type_, (inner,), None) if _is_single(
            type_
        ):
            return _unwrapped(inner)
    return term


def _is_single(type_: t.Type) -> bool:
    return isinstance(type_, t.Tuple | t.Cell | t.Closure | t.Error) and len(type_.parts) == 1


class _Tidier:
    def __init__(self) -> None:
        self.uses: Counter[Term] = Counter()
        # How many lambdas enclose a variable's binding, and its deepest use.
        self.bound_at: dict[Term, int] = {}
        self.used_at: dict[Term, int] = {}
        self.inlined: dict[Term, Term] = {}

    def counted(self, term: Term, depth: int) -> Term:
        """Without unused bindings."""
        match term := _unwrapped(term):
            case ir.Var():
                self.uses[term] += 1
                self.used_at[term] = max(self.used_at.get(term, 0), depth)
            case ir.Let():
                body = self.counted(term.body, depth)
                if not self.uses[term.variable] and not ir.fails(term.value):
                    return body
                self.bound_at[term.variable] = depth
                value = self.counted(term.value, depth)
                if isinstance(value, ir.Var) and not value.name:
                    value.name = term.variable.name
                return replace(term, value=value, body=body)
        return ir.rebuilt(
            term, lambda part: self.counted(part, depth + isinstance(term, ir.Lambda))
        )

    def simplified(self, term: Term) -> Term:
        match term:
            case ir.Var():
                return self.inlined.get(term, term)
            case ir.Let():
                return self._let(term)
        return _idiomatic(ir.rebuilt(term, self.simplified))

    def _let(self, term: ir.Let) -> Term:
        variable, value = term.variable, self.simplified(term.value)
        if not ir.fails(value):
            is_alias = isinstance(value, ir.Var) or (_is_cheap(value) and not variable.name)
            is_once = self.uses[variable] == 1 and self.used_at[variable] == self.bound_at[variable]
            if is_alias or (is_once and not variable.name and _is_one_line(value)):
                is_choice = isinstance(value, ir.If)
                self.inlined[variable] = replace(value, type=variable.type) if is_choice else value
                return self.simplified(term.body)
        body = self.simplified(term.body)
        if ir.is_of(value, numbers.QUOTIENT) and self.uses[variable] == 1:
            return _rounded(ir.Let(term.type, variable, value, body))
        return value if body is variable else ir.Let(term.type, variable, value, body)


def _rounded(term: ir.Let) -> Term:
    """`int(a / b)` or `round(a / b)` as one operation, which spares the kernel the float."""
    exact, whole = term.body, ir.Var(t.INT)
    if not (isinstance(exact, ir.Let) and ir.is_of(exact.value, numbers.EXACT)):
        return term

    uses = (part for part in ir.walk(exact.body) if ir.children(part) == [exact.variable])
    rounding = next((part.primitive for part in uses if isinstance(part, ir.Apply)), None)
    if rounding not in numbers.WHOLE_QUOTIENTS:
        return term

    def replaced(part: Term) -> Term:
        is_it = ir.is_of(part, rounding) and ir.children(part) == [exact.variable]
        return whole if is_it else ir.rebuilt(part, replaced)

    body = replaced(exact.body)
    is_needed = not {term.variable, exact.variable}.isdisjoint(ir.walk(body))
    if is_needed or ir.children(ir.children(exact.value)[0]) != [term.variable]:
        return term
    value = ir.Apply(t.INT, numbers.WHOLE_QUOTIENTS[rounding], tuple(ir.children(term.value)))
    return value if body is whole else ir.Let(term.type, whole, value, body)


def _is_cheap(term: Term) -> bool:
    """A constant, an empty list, or a field of a variable."""
    return _is_empty(term) or all(
        isinstance(part, ir.Var | ir.Const | ir.Part) or ir.is_of(part, numbers.UNBOUNDED)
        for part in ir.walk(term)
    )


def _is_empty(term: Term) -> bool:
    return isinstance(term, ir.Build) and not term.items and isinstance(term.type, t.Container)


def _is_pure_leaf(term: Term) -> bool:
    return _is_one_line(term) and not ir.fails(term) and not isinstance(term, ir.If)


def _with_leaves(term: Term, changed: dict[Term, Term]) -> Term:
    if not (following := ir.continuations(term)):
        return changed.get(term, term)
    inner = ir.rebuilt(
        term, lambda part: _with_leaves(part, changed) if part in following else part
    )
    return _idiomatic(inner)


def _idiomatic(term: Term) -> Term:
    match term:
        case ir.Apply(_, arrays.EQUAL, (left, right)) if left is right:
            return ir.constant(True)
        case ir.If(_, ir.Const(value=bool(is_true)), yes, no):
            return yes if is_true else no
        case ir.If(_, condition, yes, no) if _is_pure_leaf(yes) and _is_pure_leaf(no):
            return _connective(condition, yes, no) or term
        case ir.Join():
            return _without_small_rest(term)
        case ir.Match(_, subject, arms, t.Optional()) if all(map(_rebuilds, arms)):
            if t.NEVER not in t.within(term.owner):
                return subject
        case ir.Build(
            t.Tuple(), (ir.Part(_, ir.Var() as whole, _, t.Tuple(types)), *_) as items, None
        ):
            parts = [(getattr(one, "whole", None), getattr(one, "position", None)) for one in items]
            if parts == [(whole, position) for position in range(len(types))]:
                return whole
        case ir.Apply(_, logic.NOT, (ir.Apply(_, primitive, (items, ir.Lambda() as test)),)):
            if primitive is loops.ANY.pure and _is_pure_leaf(test.body):
                holds = replace(test, body=_idiomatic(negation(test.body)))
                return ir.Apply(t.BOOL, loops.ALL.pure, (items, holds))
        case ir.Apply(_, logic.NOT, (inner,)):
            return negation(inner)
        case ir.Apply(type_, lists.PUSH, (items, item)) if _is_empty(items):
            return ir.Build(items.type, (item,))
        case ir.Apply(_, lists.APPEND, (items, more)) if _is_empty(items):
            return more
        case ir.Apply(
            type_, loops.FLAT_MAP.pure | loops.FLAT_MAP.failing, (items, ir.Lambda() as each)
        ):
            return _mapped(type_, items, each) or term
    return term


def _connective(condition: Term, yes: Term, no: Term) -> Term | None:
    known = [ir.known(side) if side.type == t.BOOL else None for side in (yes, no)]
    negated = _idiomatic(negation(condition))
    if known in ([True, False], [False, True]):
        return condition if known[0] else negated
    if known[1] is not None:
        return ir.Apply(
            t.BOOL, *((logic.OR, (negated, yes)) if known[1] else (logic.AND, (condition, yes)))
        )
    if known[0] is not None:
        return ir.Apply(
            t.BOOL, *((logic.OR, (condition, no)) if known[0] else (logic.AND, (negated, no)))
        )
    return None


def _rebuilds(arm: ir.Arm) -> bool:
    body, payload = arm.body, (arm.payload,) if arm.payload else ()
    return isinstance(body, ir.Build) and body.member == arm.member and body.items == payload


def _without_small_rest(join: ir.Join) -> Term:
    rest, body = join.rest, join.body
    jumps = [leaf for leaf in ir.leaves(body) if getattr(leaf, "label", None) is join.label]
    is_small = len(list(ir.walk(rest))) <= 3 and not ir.continuations(rest)
    # Arms with one body are printed as one.
    arms = [arm.body for arm in body.arms] if isinstance(body, ir.Match) else []
    if len(jumps) == 1:
        for parameter, value in zip(join.parameters, ir.children(jumps[0]), strict=True):
            rest = ir.Let(t.NEVER, parameter, value, rest)
    elif join.parameters or not (is_small or all(jump in arms for jump in jumps)):
        return join
    return _with_leaves(body, dict.fromkeys(jumps, rest))


def _mapped(type_: t.Type, items: Term, each: ir.Lambda) -> Term | None:
    """A `flatMap` whose rounds give one item each, or at most their own."""
    (item,), body = each.parameters, each.body
    match body:
        case ir.If(_, test, ir.Build(items=(kept,)), ir.Build(items=())) if kept is item:
            return ir.Apply(type_, loops.FILTER, (items, ir.Lambda(t.BOOL, (item,), test)))
        case ir.If(_, test, ir.Build(items=()) as none, ir.Build(items=(kept,)) as one) if (
            kept is item
        ):
            return _mapped(
                type_, items, replace(each, body=ir.If(body.type, negation(test), one, none))
            )
    ends = [leaf for leaf in ir.leaves(body) if not isinstance(leaf, ir.Fail | ir.Jump)]
    if not all(isinstance(leaf, ir.Build) and len(leaf.items) == 1 for leaf in ends):
        return None
    body = _with_leaves(body, {leaf: ir.children(leaf)[0] for leaf in ends})
    if body is item:
        return items
    primitive = loops.MAP.failing if each.monadic else loops.MAP.pure
    return ir.Apply(type_, primitive, (items, replace(each, type=t.parts(type_)[0], body=body)))
