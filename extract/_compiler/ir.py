"""The typed terms that lowering builds and printing spells.

A term that `fails` gives a `Res` of its type. It stands only as the value of a `Let` or in the last
position of a body: arguments and conditions are pure.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from .. import _types as t
from .._types import Origin, Type


@dataclass(eq=False)
class Term:
    type: Type


AnyTerm = TypeVar("AnyTerm", bound=Term)


@dataclass(eq=False)
class Var(Term):
    """Each is bound once. An empty name marks a temporary."""

    name: str = ""


@dataclass(eq=False)
class Const(Term):
    """A number, bool, string, `None`, picture or member's name. `named` is a constant with it."""

    value: object
    named: "Definition | None" = None


@dataclass(eq=False)
class Apply(Term):
    """A function of the runtime, or an operator of its notation."""

    head: str
    arguments: tuple[Term, ...]
    can_fail: bool = False


@dataclass(eq=False)
class Call(Term):
    definition: "Definition"
    arguments: tuple[Term, ...]
    can_fail: bool


@dataclass(eq=False)
class Build(Term):
    """A record, tuple or list from its items; with `member`, one case of a sum from its payload."""

    items: tuple[Term, ...]
    member: "Member | None" = None


@dataclass(eq=False)
class Part(Term):
    """A field of a record, or an item of a tuple."""

    whole: Term
    key: str | int


@dataclass(eq=False)
class Lambda(Term):
    """`type` is that of the body. A monadic one gives a `Res` even where its body is pure."""

    parameters: tuple[Var, ...]
    body: Term
    monadic: bool = False


@dataclass(eq=False)
class Let(Term):
    variable: Var
    value: Term
    body: Term


@dataclass(eq=False)
class If(Term):
    condition: Term
    yes: Term
    no: Term


# A union's member type; or the name of an enum's member, or of a runtime constructor.
Member = Type | str


@dataclass(eq=False)
class Arm:
    """With no member, it takes every other case."""

    member: Member | None
    payload: Var | None
    body: Term


@dataclass(eq=False)
class Match(Term):
    subject: Term
    arms: list[Arm]


@dataclass(eq=False)
class Join(Term):
    """`rest` is what follows a branching, for the several places in `body` that jump to it."""

    label: Var
    parameters: tuple[Var, ...]
    rest: Term
    body: Term


@dataclass(eq=False)
class Jump(Term):
    label: Var
    arguments: tuple[Term, ...]


@dataclass(eq=False)
class Fail(Term):
    kind: Literal["raised", "unknown"]


@dataclass(eq=False)
class Hole(Term):
    """Where the next term will go."""

    type: Type = t.NEVER
    term: Term | None = None


@dataclass(eq=False)
class Definition:
    """A function at one tuple of argument types, or a constant."""

    wanted_name: str
    origin: Origin
    python: str
    is_constant: bool = False
    parameters: tuple[Var, ...] = ()
    result: Type = t.NEVER
    body: Term = field(default_factory=Hole)
    fails: bool = False


def children(term: Term) -> list[Term]:
    match term:
        case Apply(arguments=inner) | Call(arguments=inner) | Jump(arguments=inner):
            return list(inner)
        case Build():
            return list(term.items)
        case Part():
            return [term.whole]
        case Lambda():
            return [term.body]
        case Let():
            return [term.value, term.body]
        case If():
            return [term.condition, term.yes, term.no]
        case Match():
            return [term.subject, *(arm.body for arm in term.arms)]
        case Join():
            return [term.rest, term.body]
        case Hole() if term.term is not None:
            return [term.term]
    return []


def walk(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))


def continuations(term: Term) -> list[Term]:
    """The parts of a term that give its value. A leaf has none."""
    match term:
        case Let():
            return [term.body]
        case If() | Match():
            return children(term)[1:]
        case Join() | Hole():
            return children(term)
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
            case Fail() | Apply(can_fail=True) | Call(can_fail=True):
                return True
            case Let():
                pending.append(current.value)
        pending += continuations(current)
    return False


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


def part(whole: Term, key: str | int) -> Term:
    if isinstance(whole.type, t.Record):
        name = key if isinstance(key, str) else list(whole.type.fields)[key]
        return Part(whole.type.fields[name], whole, name)
    assert isinstance(key, int)
    if isinstance(whole, Build):
        return whole.items[key]
    return Part(t.parts(whole.type)[key], whole, key)


def bundle(items: list[Term]) -> Term:
    return Build(t.Tuple(tuple(item.type for item in items)), tuple(items))


def negation(condition: Term) -> Term:
    match condition:
        case Const():
            return constant(not condition.value)
        case Apply(head="!"):
            return condition.arguments[0]
        case Apply(head="=="):
            return Apply(t.BOOL, "!=", condition.arguments)
        case Apply(head="!="):
            return Apply(t.BOOL, "==", condition.arguments)
    return Apply(t.BOOL, "!", (condition,))
