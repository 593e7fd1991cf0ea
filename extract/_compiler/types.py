"""The types of translated values. Each has one Lean form, named in its docstring."""

from dataclasses import dataclass, field
from typing import Literal


class Type:
    """`str()` gives the type as Python spells it."""


@dataclass(frozen=True)
class Basic(Type):
    python: str
    lean: str

    def __str__(self) -> str:
        return self.python


INT = Basic("int", "Int")
BOOL = Basic("bool", "Bool")
FLOAT = Basic("float", "Float")
FRACTION = Basic("Fraction", "Rat")
STR = Basic("str", "Str")
NONE = Basic("None", "Unit")
SCREEN = Basic("Screen", "Screen")
SPRITE = Basic("Sprite", "Sprite")
# A number whose kind is known only at run time, such as `max(0, 0.5)`.
NUMBER = Basic("int | float", "Number")
# The type without values: the items of `[]`, or the result of a call that always raises.
NEVER = Basic("Never", "Empty")


@dataclass(frozen=True)
class Bounded(Type):
    """`Between low high`: an integer with the proof that it is in range."""

    low: int
    high: int

    def __str__(self) -> str:
        return f"Annotated[int, Between({self.low}, {self.high})]"


# An iterator can be read once, and a view follows its dict. A bag is a list in an order that
# Python does not define, and a stream is an iterator in such an order.
SequenceKind = Literal["list", "tuple", "range", "deque", "iterator", "view", "bag", "stream"]


@dataclass(frozen=True)
class Sequence(Type):
    """`List item`."""

    item: Type
    kind: SequenceKind = "list"

    def __str__(self) -> str:
        return f"tuple[{self.item}, ...]" if self.kind == "tuple" else f"{self.kind}[{self.item}]"


@dataclass(frozen=True)
class Tuple(Type):
    """`A × B × C`. It is tagged when its first item is a `Choice`."""

    items: tuple[Type, ...]
    is_list: bool = False

    def __str__(self) -> str:
        items = ", ".join(map(str, self.items))
        return f"[{items}]" if self.is_list else f"tuple[{items or '()'}]"


@dataclass(frozen=True)
class Set(Type):
    """`List item`, sorted and without repeats, so that equal sets are equal lists."""

    item: Type
    frozen: bool = False

    def __str__(self) -> str:
        return f"{'frozenset' if self.frozen else 'set'}[{self.item}]"


@dataclass(frozen=True)
class Dict(Type):
    """`List (key × value)`, in the order of insertion."""

    key: Type
    value: Type

    def __str__(self) -> str:
        return f"dict[{self.key}, {self.value}]"


@dataclass(frozen=True)
class Optional(Type):
    """`Option value`."""

    value: Type

    def __str__(self) -> str:
        return f"{self.value} | None"


@dataclass(frozen=True)
class Unset(Type):
    """`Option value`, for a variable that may not have been assigned."""

    value: Type

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Origin:
    """Where a definition stands, relative to the folder that holds the model."""

    path: str
    line: int
    doc: str | None = None


@dataclass(eq=False)
class Record(Type):
    """A `structure`, from a frozen dataclass or a `NamedTuple`."""

    name: str
    origin: Origin
    fields: dict[str, Type] = field(default_factory=dict)
    is_tuple: bool = False
    is_ordered: bool = False
    # Read as `value["field"]` and `value.get("field")`, like a rule's `ctx`.
    is_mapping: bool = False

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False)
class Enum(Type):
    """An `inductive` without fields, from an `Enum`."""

    name: str
    origin: Origin
    members: tuple[str, ...] = ()
    # The members of an `IntEnum` or a `StrEnum` also act as their values.
    mixin: Type | None = None

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Choice(Type):
    """An `inductive` without fields, from a `Literal` of sorted strings. For one string, `Unit`."""

    members: tuple[str, ...]

    def __str__(self) -> str:
        return f"Literal[{', '.join(map(repr, self.members))}]"


@dataclass(frozen=True)
class Union(Type):
    """An `inductive` with a constructor for each member. A tagged member has a single tag."""

    members: tuple[Type, ...]

    def __str__(self) -> str:
        return " | ".join(map(str, self.members))


@dataclass(frozen=True)
class Closure(Type):
    """A function as a value. Its code is known, so in Lean it is the tuple of what it captures."""

    label: str
    definition: object
    captured: tuple[tuple[str, Type], ...] = ()
    # The local functions that it can call, by name.
    siblings: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return f"function {self.label}"


@dataclass(frozen=True)
class Control(Type):
    """`Py.Flow` or `Py.Exit`: how a round of a loop, or all of it, ends."""

    name: Literal["Flow", "Exit"]
    state: Type
    result: Type


def parts(type_: Type) -> tuple[Type, ...]:
    """The types that a value of this type directly holds."""
    match type_:
        case Sequence(item) | Set(item) | Optional(item) | Unset(item):
            return (item,)
        case Tuple(items) | Union(items):
            return items
        case Dict(key, value) | Control(_, key, value):
            return (key, value)
        case Record():
            return tuple(type_.fields.values())
        case Closure():
            return tuple(part for _, part in type_.captured)
    return ()


def within(type_: Type) -> list[Type]:
    """The type, and every type inside it."""
    return [type_, *(inner for part in parts(type_) for inner in within(part))]
