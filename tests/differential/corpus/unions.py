"""Optionals, unions, tagged tuples, narrowing and `match`."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Literal, Optional, Union

from extract import LOST, RESET, WON, Action, Click, Key, Move, Outcome


@dataclass(frozen=True)
class Circle:
    radius: int


@dataclass(frozen=True)
class Square:
    radius: int


@dataclass(frozen=True)
class Box:
    width: int
    height: int


class Light(Enum):
    RED = "r"
    AMBER = "a"
    GREEN = "g"


Shape = Union[Circle, Square, Box]
Target = tuple[Literal["disc"]] | tuple[Literal["switch"], int, int]


def _target(x, y):
    if x == y:
        return ("disc",)
    if x < 0:
        return ("none",)
    return ("switch", x, y)


def _positive(n: int) -> int | None:
    return n if n > 0 else None


def default_if_none(n: Optional[int]) -> int:
    return 7 if n is None else n


def zero_is_falsy_too(n: int | None) -> tuple[int, bool]:
    return n or 7, not n


def narrowed_by_truth(xs: list[int] | None) -> int:
    if xs:
        return xs[0]
    return -1 if xs is None else -2


def narrowed_by_and(a: int | None, b: int | None) -> bool:
    return a is not None and b is not None and a < b


def narrowed_by_or(a: int | None, b: int | None) -> int:
    if a is None or b is None:
        return 0
    return a + b


def narrowed_by_assert(n: int | None) -> int:
    assert n is not None
    return n + 1


def narrowed_by_assignment(n: int | None) -> int:
    if n is None:
        n = 3
    return n * 2


def narrowing_ends_at_assignment(n: int | None) -> int | None:
    if n is not None:
        n = _positive(n)
    return n


def narrowing_ends_in_loop(n: int | None, xs: list[int]) -> int:
    if n is None:
        return -1
    count = 0
    for x in xs:
        if n is None:
            count += 1
        n = _positive(x)
    return count


def narrowed_in_comprehension(xs: list[int | None]) -> list[int]:
    return [x + 1 for x in xs if x is not None]


def narrowed_by_continue(xs: list[int | None]) -> int:
    total = 0
    for x in xs:
        if x is None:
            continue
        total += x
    return total


def narrowed_by_walrus(n: int) -> int:
    if (found := _positive(n)) is not None:
        return found * 2
    return 0


def none_in_arithmetic_raises(n: int | None) -> int:
    return n + 1


def none_has_no_fields(box: Box | None) -> int:
    return box.width


def optional_equality(a: int | None, b: int | None, c: int) -> list[bool]:
    return [a == b, a == c, c != b, a == None, a in (None, 1)]


def optional_boolean(p: bool | None) -> list[bool]:
    return [p is True, p is False, p is None, bool(p)]


def best_so_far(xs: list[int]) -> int | None:
    best = None
    for x in xs:
        if best is None or x > best:
            best = x
    return best


def area(shape: Shape) -> int:
    if isinstance(shape, Circle):
        return 3 * shape.radius**2
    if isinstance(shape, Square):
        return 4 * shape.radius**2
    return shape.width * shape.height


def shared_field(shape: Shape) -> int:
    if isinstance(shape, (Circle, Square)):
        return shape.radius
    return shape.width


def negated_instance_test(shape: Shape | None) -> int:
    if not isinstance(shape, Circle | Box):
        return 0
    return 1 if isinstance(shape, Circle) else shape.height


def same_fields_different_class(a: Shape, n: int) -> tuple[bool, bool]:
    return a == Circle(n), Square(n) == Circle(n)


def builds_a_union(n: int) -> list[Shape]:
    return [Circle(n), Box(n, 1) if n > 0 else Square(n)]


def filters_a_union(shapes: list[Shape]) -> list[int]:
    return [shape.width for shape in shapes if isinstance(shape, Box)]


def integer_or_text(value: int | str) -> int:
    return len(value) if isinstance(value, str) else value


def boolean_is_an_integer(p: bool, n: int) -> list[bool]:
    return [isinstance(p, int), isinstance(p, bool), isinstance(n, float)]


def tagged(target: Target) -> int:
    if target[0] == "switch":
        return target[1] - target[2]
    return len(target)


def tagged_by_inference(x: int, y: int) -> int:
    target = _target(x, y)
    if target == ("disc",):
        return -1
    if target[0] == "switch":
        _, a, b = target
        return a * b
    return -2


def tagged_index_out_of_range(target: Target) -> int:
    return target[1]


def tagged_result(n: int) -> Target:
    return ("switch", n, 3) if n else ("disc",)


def match_tagged(target: Target) -> int:
    match target:
        case ("disc",):
            return 0
        case ("switch", 0, y):
            return y
        case ("switch", x, _):
            return -x


def match_classes(shape: Shape) -> int:
    match shape:
        case Circle(radius=0) | Square(0):
            return -1
        case Circle(r) | Square(r):
            return r
        case Box(w, h) if w == h:
            return 100
        case Box(height=h) as box:
            return h * box.width


def match_integers(n: int) -> str:
    match n:
        case 0:
            return "zero"
        case 1 | 2 | -1:
            return "small"
        case other if other < 0:
            return "negative"
        case _:
            return "large"


def match_falls_through(s: str, n: int) -> int:
    match s:
        case "a":
            n += 1
        case "" | "b":
            n *= 2
    return n


def match_enum(light: Light) -> Light:
    match light:
        case Light.RED:
            return Light.GREEN
        case Light.GREEN:
            return Light.AMBER
        case _:
            return Light.RED


def match_pair(a: int, p: bool) -> int:
    match a % 3, p:
        case 0, True:
            return 1
        case _, False:
            return 2
        case k, _:
            return k + 10


def match_sequence(xs: list[int]) -> int:
    match xs:
        case []:
            return 0
        case [x]:
            return x
        case [0, *rest]:
            return len(rest)
        case [first, *_, last]:
            return first - last
    return -1


def match_optional(n: int | None) -> int:
    match n:
        case None:
            return -1
        case int(k):
            return k + 1


def capture_survives_failed_guard(n: int) -> int:
    k = -5
    match n:
        case k if k > 2:
            return 0
    return k


def match_inside_loop(xs: list[int]) -> int:
    total = 0
    for x in xs:
        match x % 4:
            case 0:
                continue
            case 3:
                break
            case k:
                total += k
        total *= 2
    return total


def action_code(action: Action) -> int:
    if action == RESET:
        return 0
    if isinstance(action, Click):
        return action.x + 64 * action.y
    return action.value if isinstance(action, Key) else -1


def world_or_outcome(box: Box, move: Move) -> Box | Outcome:
    match move:
        case Key.UP:
            return WON if box.height > 1 else Box(box.width, box.height + 1)
        case Click(x, y) if x > y:
            return LOST
    return box
