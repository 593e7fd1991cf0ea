"""The typed terms. Each pass leaves fewer kinds of them.

Inference writes terms that mean what Python does: a variable of a mutable type *is* an object,
which `Mutate` changes for all that refer to it. Every path ends in a `Jump` or a `Fail`. Write-back
removes `Mutate`, after which values never change. The pass on loops removes `Loop` and
`Let.otherwise`, and what is left can be printed as Lean.

A term that `fails` gives a `Res` of its type. It stands only as the value of a `Let` or in the last
position of a body: arguments and conditions are pure.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from ... import _types as t
from ..._types import Origin, Type
from ..sources.modules import Module
from .primitive import Primitive

# Where a term comes from, for refusals.
Spot = tuple[Module, ast.AST]
# An expression that makes objects, and the number of the inlined call that it stands in.
Site = tuple[int, ast.AST]


@dataclass(eq=False)
class Term:
    type: Type
    at: Spot | None = field(default=None, kw_only=True)
    site: Site | None = field(default=None, kw_only=True)


@dataclass(eq=False)
class Var(Term):
    """Each is bound once. An empty name marks a temporary. `sources` are what it may stand for."""

    name: str = ""
    sources: list[Term] = field(default_factory=list, repr=False)
    # A list that is only pushed onto, until it is whole.
    collects: bool = False


@dataclass(eq=False)
class Const(Term):
    """A number, bool, string, `None`, picture or member's name. `named` is a constant with it."""

    value: object
    named: "Definition | None" = None


@dataclass(eq=False)
class Apply(Term):
    primitive: Primitive
    arguments: tuple[Term, ...]


@dataclass(eq=False)
class Call(Term):
    """One that is made `ahead` of Python's time must change nothing, nor read what will change."""

    definition: "Definition"
    arguments: tuple[Term, ...]
    ahead: bool = False


@dataclass(eq=False)
class Build(Term):
    """A record, tuple or list from its items; with `member`, one case of a sum from its payload."""

    items: tuple[Term, ...]
    member: "Member | None" = None


@dataclass(eq=False)
class Part(Term):
    """A field or an item, by its position in `owner`, which is the type of the whole."""

    whole: Term
    position: int
    owner: Type


@dataclass(eq=False)
class Update(Term):
    """The whole, with one part replaced."""

    whole: Term
    position: int
    value: Term


@dataclass(eq=False)
class Lambda(Term):
    """`type` is that of the body. A monadic one gives a `Res` even where its body is pure."""

    parameters: tuple[Var, ...]
    body: Term
    monadic: bool = False


@dataclass(eq=False)
class Let(Term):
    """If the value raises, control goes to `otherwise`, where there is one."""

    variable: Var
    value: Term
    body: Term
    otherwise: Term | None = None


@dataclass(eq=False)
class Mutate(Let):
    """The object in `variable` takes this value. `taken` is an item that it no longer holds."""

    taken: Var | None = None


@dataclass(eq=False)
class If(Term):
    condition: Term
    yes: Term
    no: Term
    # It is printed as it is, and never the other way round.
    is_settled: bool = field(default=False, kw_only=True)


# A union's member type; or the name of an enum's member, or of a runtime constructor.
Member = Type | str


@dataclass(eq=False)
class Arm:
    member: Member
    payload: Var | None
    body: Term


@dataclass(eq=False)
class Match(Term):
    """`owner` is the subject's type."""

    subject: Term
    arms: list[Arm]
    owner: Type


@dataclass(eq=False)
class Join(Term):
    """`rest` is what follows a branching, for the several places in `body` that jump to it."""

    label: Var
    parameters: tuple[Var, ...]
    rest: Term
    body: Term


@dataclass(eq=False)
class Loop(Join):
    """A round begins with `state`, and with the next of the `items` if there are any.

    It jumps to `again` for another round, or to `label` to leave. `rest` also follows the last
    item.
    """

    again: Var
    state: tuple[Var, ...]
    initial: tuple[Term, ...]
    items: Term | None
    item: Var | None
    # The user wrote it as a statement, so it gets a definition of its own.
    is_written: bool = False
    # Its items are in an order that Python does not define.
    is_unordered: bool = False


@dataclass(eq=False)
class Jump(Term):
    label: Var
    arguments: tuple[Term, ...]


@dataclass(eq=False)
class Fail(Term):
    kind: Literal["raised", "unknown"]


@dataclass(eq=False)
class Hole(Term):
    """Where the next term will go, while inference writes."""

    type: Type = t.NEVER
    term: Term | None = None


@dataclass(eq=False)
class Definition:
    """A function at one tuple of argument types, a constant, or a loop. It returns by `exit`."""

    wanted_name: str
    origin: Origin
    python: str
    kind: Literal["function", "constant", "loop"] = "function"
    parameters: tuple[Var, ...] = ()
    result: Type = t.NEVER
    body: Term = field(default_factory=Hole)
    exit: Var = field(default_factory=lambda: Var(t.NEVER, "return"))
    fails: bool = False
    # Nothing translated calls it with objects of its own, so its tables begin empty.
    is_closed: bool = False
    # Though closed, it is given the dice if it needs them, and hands them back.
    may_draw: bool = False
    # For a loop: an equal definition that is faster, and that callers run in its place.
    fast_copy: "Definition | None" = None


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """A copy with each of its direct subterms changed, in the order in which they run."""
    match term:
        case Var() | Const() | Fail():
            return term
        case Apply() | Call() | Jump():
            return replace(term, arguments=tuple(map(change, term.arguments)))
        case Build():
            return replace(term, items=tuple(map(change, term.items)))
        case Part():
            return replace(term, whole=change(term.whole))
        case Update():
            return replace(term, whole=change(term.whole), value=change(term.value))
        case Lambda():
            return replace(term, body=change(term.body))
        case Let():
            value, otherwise = change(term.value), term.otherwise and change(term.otherwise)
            return replace(term, value=value, otherwise=otherwise, body=change(term.body))
        case If():
            condition = change(term.condition)
            return replace(term, condition=condition, yes=change(term.yes), no=change(term.no))
        case Match():
            subject = change(term.subject)
            arms = [replace(arm, body=change(arm.body)) for arm in term.arms]
            return replace(term, subject=subject, arms=arms)
        case Loop():
            items, initial = term.items and change(term.items), tuple(map(change, term.initial))
            body = change(term.body)
            return replace(term, items=items, initial=initial, body=body, rest=change(term.rest))
        case Join():
            return replace(term, body=change(term.body), rest=change(term.rest))
    raise TypeError(f"{type(term).__name__} is still open")


def children(term: Term) -> list[Term]:
    match term:
        case Var() | Const():
            return []
        case Apply(arguments=inner) | Call(arguments=inner) | Jump(arguments=inner):
            return list(inner)
        case Build():
            return list(term.items)
        case Part():
            return [term.whole]
        case Update():
            return [term.whole, term.value]
        case Lambda():
            return [term.body]
        case Let():
            return [term.value, *filter(None, [term.otherwise]), term.body]
        case If():
            return [term.condition, term.yes, term.no]
        case Match():
            return [term.subject, *(arm.body for arm in term.arms)]
        case Loop():
            return [*filter(None, [term.items]), *term.initial, term.body, term.rest]
        case Join():
            return [term.body, term.rest]
    return []


def walk(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))


def filled(term: Term) -> Term:
    """Without holes. One that stayed open lies in code that was refused."""
    while isinstance(term, Hole):
        term = term.term or Fail(t.NEVER, "unknown")
    return rebuilt(term, filled)


def continuations(term: Term) -> list[Term]:
    """The parts of a term in which control goes on. A leaf has none."""
    match term:
        case Let() | If() | Match():
            return children(term)[1:]
        case Join():
            return [term.body, term.rest]
    return []


def leaves(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        current = pending.pop()
        if following := continuations(current):
            pending += following
        else:
            yield current


def fails(term: Term) -> bool:
    pending = [term]
    while pending:
        match current := pending.pop():
            case Fail() | Loop(items=None):
                return True
            case Apply() if current.primitive.fails:
                return True
            case Call() if current.definition.fails:
                return True
            case Let():
                pending.append(current.value)
        pending += continuations(current)
    return False


def called(body: Term) -> list[Definition]:
    found = (
        part.definition if isinstance(part, Call) else getattr(part, "named", None)
        for part in walk(body)
    )
    return list(dict.fromkeys(filter(None, found)))


def made_by(term: Term) -> object:
    """The primitive that gave a value."""
    while isinstance(term, Var) and len(term.sources) == 1:
        term = term.sources[0]
        if isinstance(term, Apply) and term.site and not term.primitive.lean:
            term = term.arguments[0]
    return getattr(term, "primitive", None)


def constant(value: object) -> Const:
    """An int, a bool, a float, a string or `None`."""
    kinds: dict[type, Type] = {bool: t.BOOL, int: t.INT, float: t.FLOAT, str: t.STR}
    return Const(t.NONE if value is None else kinds[type(value)], value)


def known(term: Term) -> object:
    """The Python value of an int, bool, float or string constant; else `None`."""
    return term.value if isinstance(term, Const) and not isinstance(term.type, t.Enum) else None


def known_int(term: Term) -> int | None:
    value = known(term)
    return value if type(value) is int else None


def part(whole: Term, position: int) -> Part:
    return Part(t.parts(whole.type)[position], whole, position, whole.type)


def bundle(items: list[Term]) -> Build:
    return Build(t.Tuple(tuple(item.type for item in items)), tuple(items))


def pack(values: list[Term]) -> Term:
    """As one value."""
    return values[0] if len(values) == 1 else bundle(values)


def unpacking(variables: list[Var], body: Term) -> tuple[Var, Term]:
    """A variable for the packed values, and the body with each of them bound."""
    if len(variables) == 1:
        return variables[0], body
    whole = Var(t.Tuple(tuple(variable.type for variable in variables)))
    for position, variable in reversed(list(enumerate(variables))):
        body = Let(t.NEVER, variable, part(whole, position), body)
    return whole, body


def is_of(term: Term, primitive: Primitive) -> bool:
    return isinstance(term, Apply) and term.primitive is primitive


def bound_by(term: Term) -> list[Var]:
    match term:
        case Let():
            return [term.variable]
        case Match():
            return [arm.payload for arm in term.arms if arm.payload]
        case Loop():
            return [*term.parameters, *term.state, *filter(None, [term.item])]
        case Join() | Lambda():
            return list(term.parameters)
    return []


def free(term: Term) -> tuple[Var, ...]:
    inside = list(walk(term))
    bound = {variable for part in inside for variable in bound_by(part)}
    return tuple(dict.fromkeys(one for one in inside if isinstance(one, Var) and one not in bound))
