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


# An iterator can be read once. A bag is a list in an order that Python does not define.
SequenceKind = Literal["list", "tuple", "range", "deque", "iterator", "bag"]


@dataclass(frozen=True)
class Sequence(Type):
    """`List item`."""

    item: Type
    kind: SequenceKind = "list"

    def __str__(self) -> str:
        return f"tuple[{self.item}, ...]" if self.kind == "tuple" else f"{self.kind}[{self.item}]"


@dataclass(frozen=True)
class Tuple(Type):
    """`A × B × C`. `tags` holds the strings that the first item can be, where they are known."""

    items: tuple[Type, ...]
    is_list: bool = False
    tags: frozenset[str] | None = None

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

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Choice(Type):
    """An `inductive` without fields, from a `Literal` of strings. They are kept sorted."""

    members: tuple[str, ...]

    def __str__(self) -> str:
        return f"Literal[{', '.join(map(repr, self.members))}]"


@dataclass(frozen=True)
class Union(Type):
    """An `inductive` with a constructor for each member. A tuple member has a single tag."""

    members: tuple[Type, ...]

    def __str__(self) -> str:
        return " | ".join(map(str, self.members))
