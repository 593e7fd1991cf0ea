"""Whether a value has a type, and the narrowest type for several."""

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import family, join, join_all, members
from ..refusals import Refusal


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


def wider(type_: Type, term: Term) -> Type:
    """The type, or else the narrowest above it, that holds this value."""
    return type_ if accepts(type_, term) else join(type_, term.type)
