"""What is known of each variable at one point of a function."""

from dataclasses import dataclass

from ... import _types as t
from ..ir import terms as ir
from ..ir.terms import Hole, Term


@dataclass(frozen=True)
class Binding:
    term: Term
    # The value before a test narrowed its type.
    narrowed_from: Term | None = None
    # A `def`, which reads its variables only when it is called.
    is_function: bool = False
    # Where this is no variable, but what a test found out about a part of that one.
    root: Term | None = None

    @property
    def original(self) -> Term:
        return self.narrowed_from or self.term


UNASSIGNED = Binding(ir.Build(t.Unset(t.NEVER), (), "none"))
Environment = dict[str, Binding]


@dataclass(frozen=True, eq=False)
class End:
    """A place where control arrives, and nothing has been written yet."""

    hole: Hole
    variables: Environment
    # How many loops enclose it.
    depth: int

    def knowing(self, more: Environment) -> "End":
        return End(self.hole, self.variables | more, self.depth)


Ends = list[End]
Outcomes = list[tuple[End, Term]]


def part_key(term: Term) -> tuple[str, Term] | None:
    """For a part that can never be replaced: a key for it, and the variable that holds it."""
    if isinstance(term, ir.Var) and len(term.sources) == 1:
        term = term.sources[0]
    if not isinstance(term, ir.Part) or term.owner.is_mutable:
        return None
    whole = term.whole
    owner = part_key(whole) or ((str(id(whole)), whole) if isinstance(whole, ir.Var) else None)
    name = list(getattr(term.owner, "fields", ()))[term.position :][:1] or [f"item{term.position}"]
    return owner and (f"{owner[0]}.{name[0]}", owner[1])


def live_keys(variables: Environment, live: frozenset[str]) -> set[str]:
    keys = {key for key in variables if key in live}
    for key, binding in variables.items():
        if binding.root and any(variables[other].term is binding.root for other in keys):
            keys.add(key)
    return keys


def name_of(key: str) -> str:
    """The name that the user knows it by."""
    return key.rpartition(".")[2].partition("#")[0]
