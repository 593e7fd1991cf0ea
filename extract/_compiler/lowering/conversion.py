"""Giving a value another type. The Python value never changes: only its Lean form does.

A conversion to a narrower type is checked, and is unknown where the value does not fit.
"""

from functools import partial

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import NUMBERS, family, join, join_all, members, require_key, tags, with_tag
from ..refusals import Refusal, mistyped, order_dependent
from .builder import Builder
from .cases import by_case, by_constant, each, operand, plain, split
from .environment import shared_after_widening

_KINDS: dict[Type, str] = {t.INT: "int", t.FLOAT: "float", t.FRACTION: "fraction"}


def fits(source: Type, target: Type) -> bool:
    try:
        return join(target, source) == target
    except Refusal:
        return False


def accepts(target: Type, term: Term) -> bool:
    """Whether this very value has the type, which a constant may have without its type fitting."""
    if fits(term.type, target):
        return True
    for member in members(target):
        match member, term:
            case t.Choice(names), ir.Const(t.STR | t.Choice(), value) if value in names:
                return True
            case t.Bounded(low, high), ir.Const(t.INT, int(value)) if low <= value <= high:
                return True
            case t.Tuple(types), ir.Build(member=None) if family(member) == family(term.type):
                if len(types) == len(term.items) and all(map(accepts, types, term.items)):
                    return True
            case t.Sequence(item), ir.Build(member=None) if family(member) == family(term.type):
                if all(accepts(item, value) for value in term.items):
                    return True
    return False


def common_type(terms: list[Term]) -> Type:
    """The narrowest type for all of these values. A string constant may join a Literal."""
    texts = [term for term in terms if term.type == t.STR and isinstance(term, ir.Const)]
    joined = join_all(term.type for term in terms if term not in texts)
    return joined if all(accepts(joined, text) for text in texts) else join(joined, t.STR)


def convert(b: Builder, term: Term, target: Type, loosely: bool) -> Term:
    if term.type == target:
        return term
    shared = b.shared(term)
    converted = _convert(b, b.reachable(term), target, loosely)
    if isinstance(converted, ir.Var):
        converted = b.retyped(converted, target)
    return b.fresh(converted, shared_after_widening(shared, term.type, target))


def _convert(b: Builder, term: Term, target: Type, loosely: bool) -> Term:
    def inner(value: Term, type_: Type) -> Term:
        return convert(b, value, type_, loosely)

    source = term.type
    match source, target:
        case t.Unset(held), t.Unset(wanted):
            if held == t.NEVER:
                return ir.Build(target, (), "none")
            function = b.function([held], lambda value: inner(value, wanted), wanted)
            return b.primitive(target, "Option.map", function, term)
        case _, t.Unset(wanted):
            return ir.Build(target, (inner(term, wanted),), "some")
        case t.Optional() | t.Union(), _:
            if isinstance(source, t.Union) and target == t.Optional(source):
                return ir.Build(target, (term,), "some")
            return each(b, partial(split, b, term), lambda value: inner(value, target))
        case t.NONE, t.Optional():
            return ir.Build(target, (), "none")
        case _, t.Optional(wanted):
            return ir.Build(target, (inner(term, wanted),), "some")
        case _, t.Union():
            return _to_union(b, term, target, loosely)
        case t.Record(is_tuple=True), t.Tuple() | t.Sequence():
            b.instances.hides_named_tuples = b.instances.hides_named_tuples or not loosely
            whole = b.atom(term)
            return inner(ir.bundle([ir.part(whole, name) for name in source.fields]), target)
        case t.Tuple() | t.Sequence(), t.Tuple() | t.Sequence() if family(source) == family(target):
            return _between_sequences(b, term, target, loosely)
        case t.Set(held), t.Set(wanted) if loosely or source.frozen == target.frozen:
            require_key(wanted)
            if held == t.NEVER:
                return ir.Build(target, ())
            if held == wanted:
                return b.retyped(term, target)
            return b.primitive(target, "Py.toSet", b.mapped(term, lambda x: inner(x, wanted)))
        case t.Dict(key, value), t.Dict():
            require_key(target.key)
            if t.NEVER in (key, value):
                return ir.Build(target, ())
            return b.mapped(term, lambda entry: inner(entry, t.Tuple(t.parts(target))), target)
        case t.BOOL | t.Enum(mixin=t.Type()), _ if loosely:
            return inner(operand(b, term), target)
    return _between_scalars(b, term, target)


def _to_union(b: Builder, term: Term, target: t.Union, loosely: bool) -> Term:
    source = term.type
    if len(tags(source)) > 1 and any(map(tags, target.members)):
        whole = b.atom(term)

        def one(tag: Term) -> Term:
            only = with_tag(source, str(ir.known(tag)))
            rest = [ir.part(whole, at) for at in range(1, len(t.parts(only)))]
            retagged = ir.Build(only, (ir.Const(t.parts(only)[0], ir.known(tag)), *rest))
            return _to_union(b, retagged, target, loosely)

        return by_constant(b, ir.part(whole, 0), one)
    kin = [m for m in target.members if family(m) == family(source)]
    candidates = [
        *(member for member in target.members if member == source),
        *(member for member in kin if tags(member) and tags(member) == tags(source)),
        *(member for member in target.members if accepts(member, term)),
        *(member for member in kin if not tags(member)),
        *(m for m in target.members if loosely and join(m, source, loosely=True) == m),
    ]
    if not candidates:
        raise _mismatch(source, target)
    return ir.Build(target, (convert(b, term, candidates[0], loosely),), candidates[0])


def _between_sequences(b: Builder, term: Term, target: Type, loosely: bool) -> Term:
    source = term.type
    if isinstance(source, t.Sequence) and source.kind == "bag" != getattr(target, "kind", None):
        raise order_dependent("this list")
    if isinstance(source, t.Tuple) or isinstance(term, ir.Build):
        items = items_of(b, term)
        types = target.items if isinstance(target, t.Tuple) else t.parts(target) * len(items)
        if len(types) != len(items):
            raise _mismatch(source, target)
        pairs = zip(items, types, strict=True)
        return ir.Build(target, tuple(convert(b, item, type_, loosely) for item, type_ in pairs))
    assert isinstance(source, t.Sequence)
    if isinstance(target, t.Tuple):
        items = exactly(b, term, len(target.items), otherwise="unknown")
        spread = ir.Build(t.Tuple((source.item,) * len(items), target.is_list), tuple(items))
        return convert(b, spread, target, loosely)
    assert isinstance(target, t.Sequence)
    if source.item == t.NEVER:
        return ir.Build(target, ())
    if source.item == target.item:
        return b.retyped(term, target)
    return b.mapped(term, lambda item: convert(b, item, target.item, loosely), target)


def items_of(b: Builder, term: Term) -> list[Term]:
    """The items of a tuple, a NamedTuple or a display."""
    if isinstance(term, ir.Build):
        return list(term.items)
    whole = b.atom(term)
    return [b.like(ir.part(whole, at), term) for at in range(len(t.parts(term.type)))]


def exactly(b: Builder, items: Term, count: int, otherwise: str = "raised") -> list[Term]:
    """The items of a list that must have this many."""
    whole, item = b.atom(items), t.parts(items.type)[0]
    length = b.primitive(t.INT, "Py.len", whole)
    b.require(b.primitive(t.BOOL, "==", length, ir.constant(count)), otherwise)
    return [
        b.like(b.fallible(item, "Py.get", whole, ir.constant(at)), items) for at in range(count)
    ]


def _between_scalars(b: Builder, term: Term, target: Type) -> Term:
    source, value = term.type, ir.known(plain(b, term))
    match source, target:
        case t.Bounded(), _:
            return b.convert(plain(b, term), target)
        case t.INT, t.Bounded(low, high):
            if isinstance(value, int) and low <= value <= high:
                return ir.Const(target, value)
            match term:
                case ir.Apply(_, "Between.val", (bounded,)) if bounded.type == target:
                    return bounded
            return b.fallible(target, "Between.check", ir.constant(low), ir.constant(high), term)
        case t.STR | t.Choice(), t.STR if value is not None:
            return ir.constant(value)
        case t.STR | t.Choice(), t.Choice(names) if value is not None:
            if value in names:
                return ir.Const(target, value)
            raise mistyped(f"{value!r} is not one of {target}", "correct it, or add it there")
        case t.Choice(), t.STR | t.Choice():
            return b.instances.helper(
                b, ("convert", source, target), partial(_recast, target), term
            )
        case t.STR, t.Choice(names):
            table = [ir.bundle([ir.constant(name), ir.Const(target, name)]) for name in names]
            listed = ir.Build(t.Dict(t.STR, target), tuple(table))
            found = b.primitive(t.Optional(target), "Py.lookup", listed, term)
            return by_case(b, found, lambda x: _or_unknown(b, x, target))
        case _, t.NUMBER if source in NUMBERS:
            return b.primitive(target, f"Number.{_KINDS[source]}", term)
        case t.NUMBER, _ if target in NUMBERS:
            return b.fallible(target, f"Number.as{_KINDS[target].title()}", term)
    raise _mismatch(source, target)


def _or_unknown(b: Builder, term: Term, target: Type) -> Term:
    if term.type == t.NONE or not accepts(target, term):
        b.fail("unknown")
    return b.convert(term, target)


def _recast(target: Type, b: Builder, term: Term) -> Term:
    return by_constant(b, term, lambda name: _or_unknown(b, name, target))


def _mismatch(source: Type, target: Type) -> Refusal:
    hint = "make the value and the annotation agree"
    if family(target) in ("tuple", "list") or isinstance(target, t.Set) or target in NUMBERS:
        hint = f"convert it with {str(target).partition('[')[0] or 'list'}(...), or {hint}"
    return mistyped(f"this is {source}, where {target} is needed", hint)
