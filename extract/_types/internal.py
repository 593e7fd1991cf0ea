"""The types that exist only inside the compiler. They have parts and a Lean type, but no data."""

from dataclasses import dataclass, replace
from typing import Literal

from .base import Basic, Type
from .products import Product
from .spelling import Spelling, product
from .unions import Wrapper

# What a refused expression gives, so that the code after it can still be examined.
REFUSED = Basic("refused", "Empty")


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


@dataclass(frozen=True)
class Error(Type):
    """An exception, of one of these classes. With none, its class is not known."""

    classes: tuple[type[BaseException], ...]
    # The object, if its class has code of its own. In Lean it is that, or else `Unit`.
    instance: tuple[Type, ...] = ()
    step = ("instance",)

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.instance

    def with_parts(self, new: tuple[Type, ...]) -> Type:
        return Error(self.classes, new)

    def lean_type(self, spelling: Spelling) -> str:
        return product(map(spelling.type, self.instance))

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
        # A model may have a class called `Sum`.
        return spelling.applied("_root_.Sum" if self.name == "Sum" else self.name, *self.parts)
