"""Giving a value another type. The Python value never changes: only its Lean form does.

A conversion to a narrower type is checked, and is unknown where the value does not fit.
"""

from functools import partial

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime import lists, logic, numbers, tables
from ..ir.terms import Term
from ..lattice import NUMBERS, family, holds_reference, join, require_key, with_tag
from ..refusals import Refusal, mistyped
from . import arrays, graphs, store
from .cases import by_case, by_constant, each, operand, plain, split
from .emitter import Emitter, ErrorClass
from .fit import accepts
from .loops import mapped

_IDENTITY = t.Cell(t.NONE)


def convert(b: Emitter, term: Term, target: Type, loosely: bool) -> Term:
    source = term.type
    if source == target:
        return term
    if t.REFUSED in (source, target):
        return ir.Const(target, None)
    term = b.reachable(term)
    if found := arrays.converted(b, term, target, loosely):
        return found
    if not (source.is_mutable and target.is_mutable):
        return _convert(b, term, target, loosely)
    if isinstance(term, ir.Build):
        converted = _convert(b, term, target, loosely)
        if isinstance(converted, ir.Build):
            converted.site = term.site
        return converted
    identity = b.op(logic.IDENTITY, term, result=_IDENTITY)
    return b.op(logic.WITH_IDENTITY, _convert(b, term, target, loosely), identity)


def snapshot(b: Emitter, term: Term) -> Term:
    """The value as it is now, with no references in it."""
    is_shared = holds_reference(term.type)
    return b.convert(term, store.without_references(term.type)) if is_shared else term


def _convert(b: Emitter, term: Term, target: Type, loosely: bool) -> Term:
    def inner(value: Term, type_: Type) -> Term:
        return convert(b, value, type_, loosely)

    source = term.type
    match source, target:
        case t.Unset(held), t.Unset():
            none = ir.Build(target, (), "none")
            if held == t.NEVER:
                return none
            cases: list[tuple[ir.Member, Term]] = [("some", ir.Var(held)), ("none", none)]
            return each(b, partial(b.arms, term, cases), lambda value: inner(value, target))
        case _, t.Unset(wanted):
            return ir.Build(target, (inner(term, wanted),), "some")
        case t.Optional() | t.Union(), _ if not isinstance(target, t.Graph):
            if isinstance(source, t.Union) and target == t.Optional(source):
                return ir.Build(target, (term,), "some")
            return each(b, partial(split, b, term), lambda value: inner(value, target))
        case t.NONE, t.Optional():
            return ir.Build(target, (), "none")
        case _, t.Optional(wanted):
            return ir.Build(target, (inner(term, wanted),), "some")
        case t.Graph(), _:
            return inner(graphs.imported(b, term), target)
        case _, t.Union():
            return _to_union(b, term, target, loosely)
        case _, t.Graph():
            return graphs.exported(b, inner(term, target.root), target)
        case t.Ref(), t.Ref() if family(source) == family(target):
            return store.merged(b, term, target)
        case _, t.Ref() if family(source) == family(target):
            return store.allocated(b, term, target)
        case t.Ref(), _:
            return inner(store.loaded(b, term), target)
        case t.Cell(), t.Cell(wanted):
            return ir.Build(target, (inner(b.part(term, 0), wanted),))
        case t.Record(is_mapping=True), t.Record(is_mapping=True) if source.origin == target.origin:
            return ir.Build(target, tuple(map(inner, items_of(b, term), t.parts(target))))
        case t.Closure(), t.Closure() if source.definition is target.definition:
            return ir.Build(target, tuple(map(inner, items_of(b, term), t.parts(target))))
        case t.Record(is_tuple=True), t.Tuple() | t.Sequence():
            if not loosely:
                b.note_text(of_named_tuples=True)
            return inner(ir.bundle(items_of(b, term)), target)
        case t.Tuple() | t.Sequence(), t.Tuple() | t.Sequence() if family(source) == family(target):
            return _between_sequences(b, term, target, loosely)
        case t.Set(held), t.Set(wanted) if loosely or source.frozen == target.frozen:
            require_key(wanted)
            if held == t.NEVER:
                return ir.Build(target, ())
            if held == wanted:
                return b.op(lists.COPY, term, result=target)
            return b.op(tables.TO_SET, mapped(b, term, lambda x: inner(x, wanted)), result=target)
        case t.Dict(key, value), t.Dict() if loosely or family(source) == family(target):
            require_key(target.key)
            if t.NEVER in (key, value):
                return ir.Build(target, ())
            entry = t.Tuple(t.parts(target))
            if isinstance(term, ir.Build):
                return ir.Build(target, tuple(inner(one, entry) for one in term.items))
            return mapped(b, term, lambda one: inner(one, entry), target)
        case t.BOOL | t.Enum(mixin=t.Type()), _ if loosely:
            return inner(operand(b, term), target)
    return _between_scalars(b, term, target)


def _to_union(b: Emitter, term: Term, target: t.Union, loosely: bool) -> Term:
    source = term.type
    if len(t.tags(source)) > 1 and any(map(t.tags, target.members)):
        first, *rest = items_of(b, b.atom(term))

        def one(tag: Term) -> Term:
            only = with_tag(source, str(ir.known(tag)))
            retagged = ir.Build(only, (ir.Const(t.parts(only)[0], ir.known(tag)), *rest))
            return _to_union(b, retagged, target, loosely)

        return by_constant(b, first, one)
    kin = [m for m in target.members if family(m) == family(source)]
    candidates = [
        *(member for member in target.members if member == source),
        *(member for member in kin if t.tags(member) and t.tags(member) == t.tags(source)),
        *(member for member in target.members if accepts(member, term)),
        *(member for member in kin if not t.tags(member)),
        *(m for m in target.members if loosely and join(m, source, loosely=True) == m),
    ]
    if not candidates:
        raise _mismatch(source, target)
    return ir.Build(target, (convert(b, term, candidates[0], loosely),), candidates[0])


def _between_sequences(b: Emitter, term: Term, target: Type, loosely: bool) -> Term:
    source = term.type
    if isinstance(source, t.Tuple) or isinstance(term, ir.Build):
        items = items_of(b, term)
        types = target.items if isinstance(target, t.Tuple) else t.parts(target) * len(items)
        if len(types) != len(items):
            raise _mismatch(source, target)
        pairs = zip(items, types, strict=True)
        return ir.Build(target, tuple(convert(b, item, type_, loosely) for item, type_ in pairs))
    assert isinstance(source, t.Sequence)
    if isinstance(target, t.Tuple):
        items = exactly(b, term, len(target.items), otherwise=None)
        spread = ir.Build(t.Tuple((source.item,) * len(items), target.is_list), tuple(items))
        return convert(b, spread, target, loosely)
    assert isinstance(target, t.Sequence)
    if source.item == t.NEVER:
        return ir.Build(target, ())
    return mapped(b, term, lambda item: convert(b, item, target.item, loosely), target)


def items_of(b: Emitter, term: Term) -> list[Term]:
    """The items of a tuple, a record or a display."""
    if isinstance(term, ir.Build):
        return list(term.items)
    whole = term if isinstance(term, ir.Part) else b.atom(term)
    return [b.part(whole, position) for position in range(len(t.parts(term.type)))]


def exactly(
    b: Emitter, items: Term, count: int, otherwise: ErrorClass | None = ValueError
) -> list[Term]:
    """The items of a list that must have this many."""
    whole = b.atom(items)
    b.require(b.op(logic.EQUAL, b.op(lists.LEN, whole), ir.constant(count)), otherwise)
    return [b.op(lists.GET, whole, ir.constant(position)) for position in range(count)]


def _between_scalars(b: Emitter, term: Term, target: Type) -> Term:
    source, value = term.type, ir.known(plain(b, term))
    match source, target:
        case t.Bounded(), _:
            return b.convert(plain(b, term), target)
        case t.INT, t.Bounded(low, high):
            if isinstance(value, int) and low <= value <= high:
                return ir.Const(target, value)
            match term:
                case ir.Apply(_, numbers.UNBOUNDED, (bounded,)) if bounded.type == target:
                    return bounded
            return b.op(numbers.BOUNDED, ir.constant(low), ir.constant(high), term, result=target)
        case t.STR | t.Choice(), t.STR if value is not None:
            return ir.constant(value)
        case t.STR | t.Choice(), t.Choice(names) if value is not None:
            if value in names:
                return ir.Const(target, value)
            raise mistyped(f"{value!r} is not one of {target}", "correct it, or add it there")
        case t.Choice(), t.STR | t.Choice():
            return b.helper(("convert", source, target), partial(_recast, target), term)
        case t.STR, t.Choice(names):
            table = [ir.bundle([ir.constant(name), ir.Const(target, name)]) for name in names]
            listed = ir.Build(t.Dict(t.STR, target), tuple(table))
            found = b.op(tables.LOOKUP, listed, term, result=t.Optional(target))
            return by_case(b, found, lambda x: _or_unknown(b, x, target))
        case _, t.NUMBER if source in NUMBERS:
            return b.op(numbers.TO_NUMBER[source], term)
        case t.NUMBER, _ if target in NUMBERS:
            return b.op(numbers.FROM_NUMBER[target], term)
    raise _mismatch(source, target)


def _or_unknown(b: Emitter, term: Term, target: Type) -> Term:
    if term.type == t.NONE or not accepts(target, term):
        b.give_up()
    return b.convert(term, target)


def _recast(target: Type, b: Emitter, term: Term) -> Term:
    return by_constant(b, term, lambda name: _or_unknown(b, name, target))


def _mismatch(source: Type, target: Type) -> Refusal:
    hint = "make the value and the annotation agree"
    if (
        family(target) in ("tuple", "list")
        or isinstance(target, t.Set | t.Dict)
        or target in NUMBERS
    ):
        kind = str(target).partition("[")[0] or "list"
        hint = f"if the annotation is right, convert it with {kind}(...); or else correct that"
    if isinstance(source, t.Dict) and isinstance(target, t.Dict) and source.kind != target.kind:
        hint = f"if no missing key is read, convert it with {target.kind}(...)"
    return mistyped(f"this is {source}, where {target} is needed", hint)
