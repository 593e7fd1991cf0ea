"""Removes the scaffolding that lowering leaves. It moves only pure terms, so no result changes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import compress

from ... import _types as t
from .. import ir
from ..ir import Term


def tidy(term: Term) -> Term:
    tidier = _Tidier()
    return tidier.simplified(tidier.pruned(term, 0))


def _rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    match term:
        case ir.Apply() | ir.Call() | ir.Jump():
            return replace(term, arguments=tuple(map(change, term.arguments)))
        case ir.Build():
            return replace(term, items=tuple(map(change, term.items)))
        case ir.Part():
            return replace(term, whole=change(term.whole))
        case ir.Lambda():
            return replace(term, body=change(term.body))
        case ir.Let():
            return replace(term, value=change(term.value), body=change(term.body))
        case ir.If():
            return ir.If(term.type, change(term.condition), change(term.yes), change(term.no))
        case ir.Match():
            arms = [replace(arm, body=change(arm.body)) for arm in term.arms]
            return ir.Match(term.type, change(term.subject), arms)
        case ir.Join():
            return replace(term, rest=change(term.rest), body=change(term.body))
    return term


def _is_one_line(term: Term) -> bool:
    return not any(
        isinstance(part, ir.Let | ir.Match | ir.Join | ir.Jump) for part in ir.walk(term)
    )


class _Tidier:
    def __init__(self) -> None:
        self.uses: Counter[Term] = Counter()
        # How many lambdas enclose a variable's binding, and its deepest use.
        self.bound_at: dict[Term, int] = {}
        self.used_at: dict[Term, int] = {}
        self.needed: dict[Term, list[bool]] = {}
        self.inlined: dict[Term, Term] = {}

    def pruned(self, term: Term, depth: int) -> Term:
        """Without holes and unused bindings."""
        match term:
            case ir.Hole():
                assert term.term is not None, "a branch was left open"
                inner = self.pruned(term.term, depth)
                # A Part or a Match reads the Python type, which a hole may have changed.
                return inner if term.type == t.NEVER else ir.Hole(term.type, inner)
            case ir.Var():
                self.uses[term] += 1
                self.used_at[term] = max(self.used_at.get(term, 0), depth)
            case ir.Let():
                body = self.pruned(term.body, depth)
                if not self.uses[term.variable] and not ir.fails(term.value):
                    return body
                self.bound_at[term.variable] = depth
                return replace(term, value=self.pruned(term.value, depth), body=body)
            case ir.Join():
                rest = self.pruned(term.rest, depth)
                needed = self.needed[term.label] = [bool(self.uses[p]) for p in term.parameters]
                parameters = tuple(compress(term.parameters, needed))
                return replace(
                    term, parameters=parameters, rest=rest, body=self.pruned(term.body, depth)
                )
            case ir.Jump():
                term = replace(
                    term, arguments=tuple(compress(term.arguments, self.needed[term.label]))
                )
        return _rebuilt(term, lambda part: self.pruned(part, depth + isinstance(term, ir.Lambda)))

    def simplified(self, term: Term) -> Term:
        match term:
            case ir.Hole(term=ir.Term() as inner):
                return self.simplified(inner)
            case ir.Var():
                return self.inlined.get(term, term)
            case ir.Let():
                return self._let(term)
            case ir.Join():
                return self._join(term)
            case ir.Part(whole=whole) if _is_single(whole.type):
                return self.simplified(whole)
            case ir.Build(items=(only,), member=None) if _is_single(term.type):
                return self.simplified(only)
            case ir.Part(whole=whole):
                return replace(term, whole=ir.Hole(whole.type, self.simplified(whole)))
            case ir.Match(subject=subject):
                arms = [replace(arm, body=self.simplified(arm.body)) for arm in term.arms]
                inner = self.simplified(subject)
                if isinstance(subject.type, t.Optional) and all(map(_rebuilds, arms)):
                    return inner
                return ir.Match(term.type, ir.Hole(subject.type, inner), arms)
        return _idiomatic(_rebuilt(term, self.simplified))

    def _join(self, term: ir.Join) -> Term:
        rest, body = self.simplified(term.rest), self.simplified(term.body)
        jumps = [leaf for leaf in ir.leaves(body) if getattr(leaf, "label", None) is term.label]
        is_small = len(list(ir.walk(rest))) <= 3 and not ir.continuations(rest)
        # Arms with one body are printed as one.
        arms = [arm.body for arm in body.arms] if isinstance(body, ir.Match) else []
        if term.parameters or not (is_small or all(jump in arms for jump in jumps)):
            return replace(term, rest=rest, body=body)
        return _with_jumps_as(body, jumps, rest)

    def _let(self, term: ir.Let) -> Term:
        variable, value = term.variable, self.simplified(term.value)
        if not ir.fails(value):
            is_alias = isinstance(value, ir.Var) or (_is_cheap(value) and not variable.name)
            is_once = self.uses[variable] == 1 and self.used_at[variable] == self.bound_at[variable]
            if is_alias or (is_once and not variable.name and _is_one_line(value)):
                self.inlined[variable] = _typed(value, variable.type)
                return self.simplified(term.body)
        body = self.simplified(term.body)
        return value if body is variable else ir.Let(term.type, variable, value, body)


def _with_jumps_as(term: Term, jumps: list[Term], rest: Term) -> Term:
    if term in jumps:
        return rest
    following = ir.continuations(term)
    if not following:
        return term
    return _idiomatic(
        _rebuilt(
            term, lambda part: _with_jumps_as(part, jumps, rest) if part in following else part
        )
    )


def _is_cheap(term: Term) -> bool:
    """A constant, or a field of a variable."""
    kinds = ir.Var | ir.Const | ir.Part | ir.Hole
    return all(
        isinstance(p, kinds) or getattr(p, "head", "") == "Between.val" for p in ir.walk(term)
    )


def _is_single(type_: t.Type) -> bool:
    """A tuple of one has the Lean form of its item."""
    return isinstance(type_, t.Tuple) and len(type_.items) == 1


def _rebuilds(arm: ir.Arm) -> bool:
    body, payload = arm.body, (arm.payload,) if arm.payload else ()
    return isinstance(body, ir.Build) and body.member == arm.member and body.items == payload


def _typed(term: Term, type_: t.Type) -> Term:
    return replace(term, type=type_) if isinstance(term, ir.If) else term


def _is_pure_leaf(term: Term) -> bool:
    return _is_one_line(term) and not ir.fails(term) and not isinstance(term, ir.If)


def _idiomatic(term: Term) -> Term:
    match term:
        case ir.If(_, condition, yes, no) if _is_pure_leaf(yes) and _is_pure_leaf(no):
            known = [ir.known(side) if side.type == t.BOOL else None for side in (yes, no)]
            if known in ([True, False], [False, True]):
                return condition if known[0] else ir.negation(condition)
            if known[1] is not None:
                first = ir.negation(condition) if known[1] else condition
                return ir.Apply(t.BOOL, "||" if known[1] else "&&", (first, yes))
            if known[0] is not None:
                first = condition if known[0] else ir.negation(condition)
                return ir.Apply(t.BOOL, "||" if known[0] else "&&", (first, no))
        case ir.Apply(head="!", arguments=(inner,)):
            return ir.negation(inner)
        case ir.Apply(head="Py.flatMap", arguments=(items, ir.Lambda(_, (item,), body))):
            match body:
                case ir.If(_, test, ir.Build(items=(kept,)), ir.Build(items=())) if kept is item:
                    return ir.Apply(
                        term.type, "Py.filter", (items, ir.Lambda(t.BOOL, (item,), test))
                    )
        case ir.Apply(head="Py.map", arguments=(items, ir.Lambda(_, (item,), body))) if (
            body is item
        ):
            return items
    return term
