"""The types of translated values. Each has one Lean form, named in its docstring."""

from dataclasses import dataclass, field, replace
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
# What a refused expression gives, so that the code after it can still be examined.
REFUSED = Basic("refused", "Empty")


@dataclass(frozen=True)
class Bounded(Type):
    """`Between low high`: an integer with the proof that it is in range."""

    low: int
    high: int

    def __str__(self) -> str:
        return f"Annotated[int, Between({self.low}, {self.high})]"


# The last three hold items that Python reads later. An iterator is known to be read once, a cursor
# loses each item that is read, and a view can be read again.
SequenceKind = Literal[
    "list", "tuple", "range", "deque", "iterator", "cursor", "view", "bag", "stream"
]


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
    # A generator is a call whose body has yet to run. It captures its arguments too.
    is_generator: bool = False

    def __str__(self) -> str:
        return "generator" if self.is_generator else f"function {self.label}"


@dataclass(frozen=True)
class Cell(Type):
    """A variable that several functions share, as an object. In Lean it is just its value."""

    value: Type

    def __str__(self) -> str:
        return f"cell[{self.value}]"


@dataclass(eq=False)
class Pool:
    """The shared objects that can stand for one another, which are kept in one table."""

    number: int
    content: Type
    merged_into: "Pool | None" = None

    @property
    def root(self) -> "Pool":
        return self.merged_into.root if self.merged_into else self


@dataclass(frozen=True, eq=False)
class Ref(Type):
    """`Py.Ref`: the number of a shared object in its pool's table."""

    pool: Pool

    @property
    def content(self) -> Type:
        return self.pool.root.content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ref) and self.pool.root is other.pool.root

    def __hash__(self) -> int:
        # Pools merge while types are in use as keys.
        return 0

    def __str__(self) -> str:
        content = self.content
        if any(isinstance(part, Ref) for part in within(content)):
            return str(getattr(content, "name", getattr(content, "kind", type(content).__name__)))
        return str(content)


@dataclass(frozen=True)
class Table(Type):
    """`Py.Store content`: the objects of a pool."""

    pool: Pool

    def __str__(self) -> str:
        return f"table[{self.pool.root.content}]"


@dataclass(frozen=True)
class Error(Type):
    """An exception, of one of these classes. With none, its class is not known. `Unit` in Lean."""

    classes: tuple[type[BaseException], ...]

    def __str__(self) -> str:
        return "Or".join(one.__name__ for one in self.classes) or "Exception"


@dataclass(frozen=True)
class Control(Type):
    """How a round of a loop ends, or all of it; or a `Sum` of two other ways to end."""

    name: Literal["Py.Flow", "Py.Exit", "Sum"]
    state: Type
    result: Type

    def __str__(self) -> str:
        return f"{self.name}[{self.state}, {self.result}]"


def parts(type_: Type) -> tuple[Type, ...]:
    """The types that a value of this type directly holds."""
    match type_:
        case Sequence(item) | Set(item) | Optional(item) | Unset(item) | Cell(item):
            return (item,)
        case Table(pool):
            return (pool.root.content,)
        case Tuple(items) | Union(items):
            return items
        case Dict(key, value) | Control(_, key, value):
            return (key, value)
        case Record():
            return tuple(type_.fields.values())
        case Closure():
            return tuple(part for _, part in type_.captured)
    return ()


def with_parts(type_: Type, new: tuple[Type, ...]) -> Type:
    """The same kind of type, holding these. A class or a table stays what it is."""
    match type_:
        case Sequence() | Set():
            return replace(type_, item=new[0])
        case Optional() | Unset() | Cell() | Dict():
            return type(type_)(*new)
        case Tuple():
            return replace(type_, items=new)
        case Union():
            return Union(new)
        case Control():
            return Control(type_.name, *new)
        case Closure():
            names = (name for name, _ in type_.captured)
            return replace(type_, captured=tuple(zip(names, new, strict=True)))
    return type_


def within(type_: Type) -> list[Type]:
    """The type, and every type inside it."""
    return [type_, *(inner for part in parts(type_) for inner in within(part))]
