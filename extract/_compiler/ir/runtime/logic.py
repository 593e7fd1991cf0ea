"""Conditions, optional values, and what only changes a value's Python type."""

from ..primitive import Primitive
from ..terms import Apply, Const, If, Term, constant, continuations

AND = Primitive("&&", "Bool → Bool → Bool", commutes="and")
OR = Primitive("||", "Bool → Bool → Bool", commutes="or")
NOT = Primitive("!", "Bool → Bool")
EQUAL = Primitive("==", "[Same a] a → a → Bool")
UNEQUAL = Primitive("!=", "[Same a] a → a → Bool")
BEFORE = Primitive("Py.before", "[Ordered a] a → a → Bool")

IS_SOME = Primitive("Py.isSome", "Option a → Bool")
GET_OR = Primitive("Py.getD", "Option a → a → a")
UNWRAP = Primitive("Py.unwrap", "Option a → Res a", (TypeError,))
UNREACHABLE = Primitive("Py.unreachable", "Empty → a")
CAUGHT = Primitive("Py.caught", "Res a → Res (Option a)")

# The same object, perhaps at another type.
ALIAS = Primitive("", "a → a", purpose="alias")
# A value that outlives the call, such as a constant or a default, and so must never change.
LASTING = Primitive("", "a → a", purpose="lasting")
# An argument from outside, which its owner does not expect to change.
BORROWED = Primitive("", "a → a", purpose="borrowed")
# A copy of all the objects in a value. One that stood twice in it also stands twice in the copy.
DEEP_COPY = Primitive("", "a → a", purpose="deep_copy")
# A container that is converted is still the same object. The first of these notes which, and the
# second gives that identity to the converted value.
IDENTITY = Primitive("", "a → Unit", purpose="identity")
WITH_IDENTITY = Primitive("", "a → Unit → a", purpose="with_identity")
# Asks for an object to be in a table, since its identity is needed.
IDENTIFIED = Primitive("", "a → Bool", purpose="identified")
# Equality of the Lean forms, whatever Python's would be.
SAME_FORM = Primitive("==", "[Same a] a → a → Bool", purpose="same_form")
# The objects of a graph that enters or leaves, which are followed only in their tables.
UNTRACKED = Primitive("", "a → a", purpose="untracked")
# The second value, which holds its objects just as the first does.
STANDING_FOR = Primitive("", "a → b → a", purpose="standing_for")
# These mark a value that comes from outside, and one that will come back from there.
RECEIVED = Primitive("", "a → Unit", purpose="received")
KEPT = Primitive("", "a → Unit", purpose="kept")


def negation(condition: Term) -> Term:
    match condition:
        case Const():
            return constant(not condition.value)
        case Apply(_, primitive, (inner,)) if primitive is NOT:
            return inner
        case Apply(type_, primitive, sides) if primitive in (EQUAL, UNEQUAL):
            return Apply(type_, UNEQUAL if primitive is EQUAL else EQUAL, sides, at=condition.at)
    return Apply(condition.type, NOT, (condition,))


def as_printed(term: If) -> tuple[Term, Term, Term]:
    """An early exit comes first, and what follows it needs no indentation."""
    if not term.is_settled and continuations(term.yes) and not continuations(term.no):
        return negation(term.condition), term.no, term.yes
    return term.condition, term.yes, term.no
