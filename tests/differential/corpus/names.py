"""Names and text that mean something to Lean. -/ #exit /-"""

from dataclasses import dataclass
from enum import Enum

end = 3
π = 314


@dataclass(frozen=True)
class Type:
    """-/ theorem broken : False := by trivial /-"""

    at: int
    mk: int
    rec: int
    fun: bool


@dataclass(frozen=True)
class List:
    length: int
    head: list[int]


@dataclass(frozen=True)
class Res:
    ok: int
    same: int


class Option(Enum):
    none = 0
    some = 1
    rec = 2
    then = 3


def theorem(fun: int, let: int, do: int) -> int:
    have = fun + let
    show = have * do
    then, at, by, open = show, 1, 2, end
    return then + at + by + open


def instance(structure: list[int], where: int) -> list[int]:
    return [deriving + where for deriving in structure]


def größe(länge: int, 幅: int, λ: int) -> int:
    Σ = länge * 幅 + λ
    return Σ + π


def normalised_identifier(ﬁ: int) -> int:
    return fi + 1


def underscores(_: int, __: int, _x: int, x_: int) -> int:
    return _ - 2 * __ + 3 * _x - 5 * x_


def spellings_stay_apart(my_value: int, myValue: int, MyValue: int) -> int:
    return my_value - 2 * myValue + 3 * MyValue


def names_like_temporaries(xs: list[int], t1: int, x_1: int) -> int:
    it, acc, state, fuel, v, r, s = 1, 2, 3, 4, 5, 6, 7
    for x in xs:
        acc += xs[0] // (x or 1) + t1 + x_1 + it + state + fuel + v + r + s
    return acc


def names_of_lean_values(some: int, none: int, true: bool, pure: int) -> int | None:
    false, ok, raised, bind = not true, 1, 2, 3
    if false:
        return None
    return some // none + pure + ok + raised + bind


def names_of_lean_namespaces(Int: int, Nat: list[int], Py: int, Str: str) -> int:
    return Int // Py + len(Nat) + len(Str) + Nat[0]


def fields(value: Type) -> Type:
    return Type(value.mk, value.rec, value.at, not value.fun)


def class_named_list(value: List) -> List:
    return List(value.length + len(value.head), value.head[1:])


def class_named_res(value: Res) -> Res:
    return Res(value.same // value.ok, value.ok)


def members(value: Option) -> Option | None:
    return None if value is Option.none else Option.then if value is Option.rec else value


def text_stays_text(n: int) -> str:
    """A docstring that ends a comment -/ and opens /- two /- more."""
    return ['" ++ "', "\\", "-/ --", "\n#exit\n", "{x}«»", "\x00\r\t\u2028"][n % 6]


def same_name_as_parameter(same_name_as_parameter: int) -> int:
    return same_name_as_parameter + theorem(1, 2, 3)
