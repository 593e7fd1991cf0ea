"""The builtins and methods that are translated, by name.

An operation takes the emitter, then its Python parameters, all evaluated. One that is annotated
`Items` has also been iterated to its end. A method's receiver is the object, never a reference.
"""

import difflib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from ... import _types as t
from ..._types import Type
from ..ir.terms import Term
from ..lattice import family
from ..refusals import Refusal, order_dependent, unsupported

Items = Annotated[Term, "items"]
Operation = Callable[..., Term | None]
Entry = TypeVar("Entry", bound=Callable[..., object])


@dataclass(eq=False)
class Spread(Term):
    """`*items` in a call, where the number of items is not known."""

    items: Term


FUNCTIONS: dict[str, Operation] = {}
METHODS: dict[tuple[str, str], Operation] = {}
ATTRIBUTES: dict[tuple[str, str], Operation] = {}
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


def kind_of(type_: Type) -> str:
    """The name of the Python class."""
    match type_:
        case t.Ref():
            return kind_of(type_.content)
        case t.Set(frozen=frozen):
            return "frozenset" if frozen else "set"
        case t.Dict():
            return "dict"
        case t.Record(is_mapping=True):
            return "ctx"
        case t.Record(is_tuple=True):
            return "NamedTuple"
        case t.Sequence() | t.Tuple():
            return str(family(type_))
        case t.Choice():
            return "str"
    return str(type_) if isinstance(type_, t.Basic) else ""


def unbound_method(name: str) -> bool:
    """Whether a dotted name, such as `str.upper`, is a method."""
    return tuple(name.split(".")[-2:]) in METHODS


def nearest(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"did you mean `{close[0]}`?" if close else "see docs/subset.md for what is translated"


_REWRITES = {
    "collections.Counter": "count in a dict: counts[key] = counts.get(key, 0) + 1",
    "collections.defaultdict": "use a dict, with .get(key, default) or .setdefault(key, default)",
    "type": "use isinstance",
    "getattr": "name the attribute",
    "math.pow": "multiply; powers of floats differ between platforms",
    "math.hypot": "use math.sqrt(x * x + y * y)",
    "numpy": "use lists, or Screen and Sprite; NumPy is for the reader",
    "random": "translated code is deterministic: take the choice as a parameter",
}


def unknown_function(name: str) -> Refusal:
    hint = _REWRITES.get(name) or _REWRITES.get(name.partition(".")[0])
    return unsupported(
        f"`{name}`", hint or "write it as a function of your own, from docs/subset.md"
    )


def unknown_member(type_: Type, name: str) -> Refusal:
    if (kind_of(type_), name) == ("set", "pop"):
        return order_dependent("which item `pop` takes")
    known = [member for kind, member in [*METHODS, *ATTRIBUTES] if kind == kind_of(type_)]
    if name in known:
        return unsupported(f"`{name}` of {type_} in this place", "call it directly on the value")
    hint = "use an f-string" if name == "format" else nearest(name, known)
    return unsupported(f"`{name}` of {type_}", hint)


def known_flag(term: Term | None, name: str) -> bool:
    value = getattr(term, "value", None) if term else False
    if not isinstance(value, bool):
        raise unsupported(f"`{name}` with a computed value", f"write {name}=True, or leave it out")
    return value
