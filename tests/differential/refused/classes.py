"""Classes that change what Python does with their instances."""

import copy
from dataclasses import dataclass, field
from enum import Enum, Flag
from functools import cached_property
from typing import ClassVar


class OwnEquality:
    def __init__(self, x):
        self.x = x

    def __eq__(self, other):
        return self.x == other.x

    def __hash__(self):
        return 0


class Fuzzy:
    def __eq__(self, other):
        return 1


class Forwarding:
    def __getattr__(self, name):  # refused: __getattr__
        return 0


class Copying:
    def __deepcopy__(self, memo):
        return self


class Listing(list):  # refused: inheritance from `list`
    pass


class Plain:
    def __init__(self, following=None):
        self.following = following


class Mixed(Plain, Fuzzy):  # refused: a second base class
    pass


class Growing:
    def __init__(self):
        self.inside = 0

    def wrap(self):
        self.inside = (self.inside,)  # refused: keeps growing


@dataclass
class Rows:
    first: list[int]


SENTINEL = Fuzzy()
CHAIN = Plain(Plain())
CHAINS = [CHAIN]  # refused: compared by identity


@dataclass(frozen=True)
class Base:
    x: int

    def size(self) -> int:
        return self.x


@dataclass(frozen=True)
class Patched:
    x: int

    def size(self) -> int:
        return self.x


Patched.size = lambda self: 0  # refused: changes `Patched`


class Synonyms(Enum):
    FIRST = 1
    ALSO_FIRST = 1  # refused: `ALSO_FIRST`, a second name for a member


class Forgiving(Enum):
    ONLY = 1

    @classmethod
    def _missing_(cls, value):  # refused: _missing_
        return cls.ONLY


class Permission(Flag):  # refused: inheritance
    READ = 1
    WRITE = 2


def own_equality_as_a_key(n: int) -> int:
    return len({OwnEquality(n)})  # refused: has its own `==` or `hash`


def equality_gives_no_bool() -> bool:
    return Fuzzy() == Fuzzy()  # refused: gives int here


def forwarded() -> int:
    return Forwarding().anything


def own_deep_copy() -> bool:
    return bool(copy.deepcopy(Copying()))  # refused: __deepcopy__


def from_a_builtin() -> int:
    return len(Listing())


def two_bases() -> bool:
    return bool(Mixed())


def ever_deeper() -> None:
    Growing().wrap()


def frozen_is_assigned(base: Base) -> None:
    base.x = 1  # refused: which is frozen


def argument_is_changed(rows: Rows) -> None:
    rows.first = []  # refused: changes an argument


def identity_of_a_constant() -> bool:
    return Fuzzy() is SENTINEL  # refused: by identity


def identity_inside_a_constant() -> bool:
    return CHAINS[0].following is CHAIN.following


def computed_name(name: str) -> int:
    return getattr(Base(1), name)  # refused: a computed name


def address_as_text() -> str:
    return str(Plain())  # refused: the text of Plain


def patched(n: int) -> int:
    return Patched(n).size()


def synonyms() -> bool:
    return Synonyms.FIRST == Synonyms.ALSO_FIRST


def forgiving(n: int) -> bool:
    return Forgiving(n) is Forgiving.ONLY


def flags(n: int) -> bool:
    return Permission(n) == Permission.READ


def unordered(a: Base, b: Base) -> bool:
    return a < b  # refused: have no order


NOTHING: list[int] = []


def copy_of_one_constant_twice(n: int) -> list[list[int]]:
    rows = copy.deepcopy([NOTHING for _ in range(2)])  # refused: something else refers to it
    rows[0].append(n)
    return rows


@dataclass(frozen=True)
class Summed:
    items: list[int]
    note: int = field(default=0, compare=False)

    @cached_property
    def total(self):
        return sum(self.items)


@dataclass(frozen=True)
class Noted:
    note: int = field(compare=False)


class Computed(Rows):
    @property
    def first(self):  # refused: a field in only one of two classes
        return []


@dataclass
class Shared(Rows):
    first: ClassVar[int] = 0  # refused: a field in only one of two classes


@dataclass(slots=True)
class Slim(Rows):  # refused: `super` in a dataclass
    def text(self):
        return super().__repr__()


class Backwards(Exception, Plain):  # refused: a second base class
    def __init__(self):
        self.n = 1


class Careless:
    def __bool__(self):
        return 1

    def __iter__(self):
        return [1]


def cached_and_then_changed() -> tuple[int, int]:
    summed = Summed([1])
    before = summed.total  # refused: inside which something is changed
    summed.items.append(2)
    return before, len(summed.items)


def partly_compared_as_a_key() -> int:
    return len({Noted(1), Noted(2)})  # refused: has its own `==` or `hash`


def property_over_a_field() -> bool:
    return bool(Computed([]))


def class_value_over_a_field() -> bool:
    return bool(Shared())


def class_that_is_made_anew() -> str:
    return Slim([]).text()


def exception_comes_first() -> int:
    return Backwards().n


def truth_is_no_bool() -> bool:
    return bool(Careless())  # refused: where bool is needed


def iterator_is_a_list() -> list[int]:
    return list(Careless())  # refused: which is no iterator
