"""The types that exist only inside the compiler. They have parts and a Lean type, but no data."""

from dataclasses import dataclass, replace
from typing import Literal

from .base import Basic, Type, within
from .products import Product
from .spelling import Spelling
from .unions import Wrapper

# What a refused expression gives, so that the code after it can still be examined.
REFUSED = Basic("refused", "Empty")


@dataclass(frozen=True)
class Unset(Wrapper):
    """`Option value`, for a variable that may not have been assigned."""

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Closure(Product):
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

    @property
    def parts(self) -> tuple[Type, ...]:
        return tuple(part for _, part in self.captured)

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        names = (name for name, _ in self.captured)
        return replace(self, captured=tuple(zip(names, new, strict=True)))

    @property
    def case_name(self) -> str:
        name = getattr(self.definition, "name", None)
        return name[:1].lower() + name[1:] if isinstance(name, str) else super().case_name


@dataclass(frozen=True)
class Cell(Wrapper):
    """A variable that several functions share, as an object. In Lean it is just its value."""

    is_mutable = True
    step = ("value",)

    def __str__(self) -> str:
        return f"cell[{self.value}]"

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.type(self.value)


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
    lean = "Py.Ref"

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
    is_mutable = True
    step = ("[]",)

    def __str__(self) -> str:
        return f"table[{self.pool.root.content}]"

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.pool.root.content,)

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.applied("Py.Store", *self.parts)


@dataclass(frozen=True)
class Error(Type):
    """An exception, of one of these classes. With none, its class is not known. `Unit` in Lean."""

    classes: tuple[type[BaseException], ...]
    lean = "Unit"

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

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.state, self.result)

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return Control(self.name, *new)

    def lean_type(self, spelling: Spelling) -> str:
        return spelling.applied(self.name, *self.parts)
