"""Classes whose values are more than their fields."""

from dataclasses import dataclass, field
from enum import Enum, Flag


@dataclass(frozen=True)
class OwnEquality:
    x: int

    def __eq__(self, other):  # refused: __eq__
        return True


@dataclass(frozen=True)
class OwnTruth:
    x: int

    def __bool__(self):  # refused: __bool__
        return self.x > 0


@dataclass(frozen=True)
class Sized:
    x: int

    def __len__(self):  # refused: __len__
        return 0


@dataclass(frozen=True, eq=False)  # refused: the option `eq`
class ComparedByIdentity:
    x: int


@dataclass(frozen=True)
class PartlyCompared:
    x: int
    note: int = field(default=0, compare=False)  # refused: `compare` on a field


@dataclass  # refused: a mutable dataclass
class Mutable:
    x: int


class Plain:  # refused: the class `Plain`
    def __init__(self, x):
        self.x = x


@dataclass(frozen=True)
class Base:
    x: int

    def size(self) -> int:
        return self.x


@dataclass(frozen=True)
class Derived(Base):  # refused: inheritance
    y: int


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


def own_equality(n: int) -> bool:
    return OwnEquality(n) == OwnEquality(0)


def own_truth(n: int) -> bool:
    return bool(OwnTruth(n))


def truth_from_length(n: int) -> bool:
    return bool(Sized(n))


def compared_by_identity(n: int) -> bool:
    return ComparedByIdentity(n) == ComparedByIdentity(n)


def partly_compared(n: int) -> bool:
    return PartlyCompared(0, n) == PartlyCompared(0, 1)


def mutable(n: int) -> int:
    return Mutable(n).x


def plain(n: int) -> int:
    return Plain(n).x


def derived(n: int) -> int:
    return Derived(n, 1).y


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
