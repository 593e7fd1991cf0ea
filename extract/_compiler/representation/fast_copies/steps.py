"""The statements of a fast copy for which its proof needs a rule. Lean sees through the others."""

from dataclasses import dataclass, field, replace

from ...ir import terms as ir
from ...ir.runtime import fast, loops
from ...ir.terms import Term, Var
from .forms import is_fast

# In terms. That many take Lean about half a second.
_MOST_COMPARED = 50_000


@dataclass(eq=False)
class Held(ir.Let):
    """Its value has a proof of its own."""


@dataclass(eq=False)
class HeldJoin(ir.Join):
    """What follows it has a proof of its own."""


@dataclass(eq=False)
class CellWrite(ir.Let):
    """The plain loop writes into this row, and puts it back."""

    row: Var = field(kw_only=True)


def needs_steps(term: Term) -> bool:
    return any(map(_is_a_step, ir.walk(term)))


def _is_a_step(term: Term) -> bool:
    match term:
        case ir.Apply():
            is_loop = term.primitive in (*loops.WITH_STATE, fast.WITH_ROW) and is_fast(term.type)
            is_end = term.primitive is loops.STATE and is_fast(term.type)
            return is_loop or is_end or term.primitive in fast.WRITES
        case ir.Let():
            return ir.fails(term.value) and (is_fast(term.variable.type) or is_fast(term.type))
        case ir.If() | ir.Match() | ir.Join():
            return any(is_fast(one.type) for one in (term, *ir.bound_by(term)))
    return False


def is_followed_loop(term: ir.Apply) -> bool:
    return term.primitive in loops.WITH_STATE and needs_steps(term)


def followed(term: Term) -> Term:
    """With every branch, join and write on its paths in a form that a rule can match."""
    match term:
        case CellWrite():
            return replace(term, body=followed(term.body))
        case ir.Let(type_, variable, value, body):
            if needs_steps(value) or (ir.fails(value) and is_fast(variable.type)):
                return Held(type_, variable, followed(value), followed(body))
            return replace(term, body=followed(body))
        case ir.If():
            return replace(term, yes=followed(term.yes), no=followed(term.no))
        case ir.Match():
            arms = [replace(arm, body=followed(arm.body)) for arm in term.arms]
            subject = Var(term.owner, getattr(term.subject, "name", ""))
            return Held(term.type, subject, term.subject, replace(term, subject=subject, arms=arms))
        case ir.Join(type_, label, parameters, rest, body):
            return HeldJoin(type_, label, parameters, followed(rest), followed(body))
        case ir.Apply() if term.primitive is fast.WITH_ROW or is_followed_loop(term):
            *given, function = term.arguments
            return replace(term, arguments=(*given, ir.rebuilt(function, followed)))
    return term


def is_quickly_proved(term: Term) -> bool:
    """Lean compares a value again at each use of its name, and a join again at each jump to it.

    So its time can double with every line. It does remember a value whose parts are taken.
    """
    sizes: dict[Term, int] = {}
    joins: dict[Term, ir.Join] = {}
    total = 0

    def size(part: Term) -> int:
        nonlocal total
        before = total
        total += 1 if isinstance(part, ir.Part) else sizes.get(part, 1)
        match part:
            case _ if total > _MOST_COMPARED:
                pass
            case ir.Part(whole=Var()):
                pass
            case ir.Let():
                own = size(part.value)
                sizes[part.variable] = 1 if ir.fails(part.value) else own
                size(part.body)
            case ir.Join():
                joins[part.label] = part
                size(part.body)
            case ir.Jump():
                join = joins[part.label]
                sizes.update(zip(join.parameters, [*map(size, part.arguments)], strict=True))
                size(join.rest)
            case _:
                for inner in ir.children(part):
                    size(inner)
        return total - before

    return size(term) <= _MOST_COMPARED
