"""The builtins and methods that are translated, by name.

An operation takes the emitter, then its Python parameters, all evaluated. One that is annotated
`Items` has also been iterated to its end. A method's receiver is the object, never a reference.
"""

import difflib
import math
import string
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from ... import _types as t
from ..._types import Type
from ..ir.terms import Term
from ..lattice import family
from ..refusals import Refusal, order_dependent, unsupported
from . import prelude

Items = Annotated[Term, "items"]
Operation = Callable[..., Term | None]
DICTS = "dict Counter defaultdict OrderedDict"
Entry = TypeVar("Entry", bound=Callable[..., object])


@dataclass(eq=False)
class Spread(Term):
    """`*items` in a call, where the number of items is not known."""

    items: Term


@dataclass(frozen=True)
class Native(t.Closure):
    """An object of the class `label`, of which `definition` is what is known before it runs."""

    def __str__(self) -> str:
        return self.label


_ALPHABETS = "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits printable"
CONSTANTS: dict[str, object] = {
    **{f"math.{name}": getattr(math, name) for name in ("pi", "e", "tau", "inf", "nan")},
    **{
        f"string.{name}": getattr(string, name)
        for name in (*_ALPHABETS.split(), "punctuation", "whitespace")
    },
    "sys.maxsize": 2**63 - 1,
    "numpy.newaxis": None,
    "numpy.inf": math.inf,
}
FUNCTIONS: dict[str, Operation] = {}
METHODS: dict[tuple[str, str], Operation] = {}
ATTRIBUTES: dict[tuple[str, str], Operation] = {}
# Where NumPy takes over an operator or a protocol. Each gives None for values that are not its own.
_OVERLOADS: dict[str, Operation] = {}
# The functions whose argument should have the items that their result is expected to have.
CONTAINERS: set[Operation] = set()
# Those that take a `Spread`.
SPREADING: set[Operation] = set()


def _entry(table: dict[Any, Any], keys: list[Any]) -> Callable[[Entry], Entry]:
    def enter(operation: Entry) -> Entry:
        table.update(dict.fromkeys(keys, operation))
        return operation

    return enter


def function(*names: str) -> Callable[[Entry], Entry]:
    return _entry(FUNCTIONS, list(names))


def method(kinds: str, name: str) -> Callable[[Entry], Entry]:
    return _entry(METHODS, [(kind, name) for kind in kinds.split()])


def overload(protocol: str) -> Callable[[Entry], Entry]:
    return _entry(_OVERLOADS, [protocol])


def overloaded(protocol: str, *arguments: object) -> Term | None:
    return _OVERLOADS[protocol](*arguments)


def kind_of(type_: Type) -> str:
    """The name of the Python class."""
    match type_:
        case t.Ref():
            return kind_of(type_.content)
        case t.Set(frozen=frozen):
            return "frozenset" if frozen else "set"
        case t.Dict():
            return type_.kind
        case Native():
            return type_.label
        case t.Record(is_mapping=True):
            return "ctx"
        case t.Record(is_tuple=True):
            return "NamedTuple"
        case t.Sequence():
            return type_.case_name
        case t.Tuple():
            return str(family(type_))
        case t.Choice():
            return "str"
    return getattr(type_, "python", "")


def is_spread(arguments: Iterable[Term]) -> bool:
    return any(isinstance(one, Spread) for one in arguments)


def has_method(kind: str, name: str) -> bool:
    return (kind, name) in METHODS or (kind, name) in prelude.METHODS


def unbound_method(name: str) -> bool:
    """Whether a dotted name, such as `str.upper`, is a method."""
    owner, _, member = name.rpartition(".")
    return has_method(owner.rpartition(".")[2], member)


def nearest(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"did you mean `{close[0]}`?" if close else "see docs/subset.md for what is translated"


_REWRITES = {
    "numpy": "docs/arrays.md lists what is translated of NumPy",
    "random": "if seeded draws will do, take them from a generator made with random.Random(seed)",
}


def unknown_function(name: str) -> Refusal:
    hint = _REWRITES.get(name) or _REWRITES.get(name.partition(".")[0])
    return unsupported(
        f"`{name}`", hint or "write it as a function of your own, from docs/subset.md"
    )


def unknown_member(type_: Type, name: str) -> Refusal:
    if (kind_of(type_), name) == ("set", "pop"):
        return order_dependent("which item `pop` takes")
    members = [*METHODS, *prelude.METHODS, *ATTRIBUTES]
    known = [member for kind, member in members if kind == kind_of(type_)]
    if name in known:
        return unsupported(f"`{name}` of {type_} in this place", "call it directly on the value")
    return unsupported(f"`{name}` of {type_}", nearest(name, known))


def known_flag(term: Term | None, name: str) -> bool:
    value = getattr(term, "value", None) if term else False
    if not isinstance(value, bool):
        raise unsupported(
            f"`{name}` with a computed value", f"test it, and write {name}=True or False"
        )
    return value


_RESTLESS = {
    "defaultdict": "if no missing key is read, fill it in a function which returns dict(...) of it",
    "Random": "if each call may start afresh, make it there; or else keep it in the world",
}


def require_steady(type_: Type) -> None:
    """Refuses a constant that any code, translated or not, changes by merely using it."""
    for kind in sorted(_RESTLESS.keys() & map(kind_of, set(t.within(type_)) - {t.UNSEEDED})):
        raise unsupported(f"a {kind} as a constant or a default", _RESTLESS[kind])
