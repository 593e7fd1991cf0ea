"""Plain classes and mutable dataclasses."""

import copy
from dataclasses import InitVar, dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

T = TypeVar("T")


@dataclass
class Sprite:
    x: int
    y: int = 0
    tags: list[str] = field(default_factory=list)

    def move(self, dx, dy):
        self.x += dx
        self.y += dy
        return self


@dataclass
class Scene:
    sprites: list[Sprite]
    ticks: int = 0

    def advance(self):
        self.ticks += 1
        for sprite in self.sprites:
            sprite.x += 1


class Tally:
    STEP = 2
    LIMIT = STEP * 5

    def __init__(self, start=0):
        self.total = start
        self.history = []
        self.__secret = start * 2

    def add(self, amount):
        self.history.append(amount)
        self.total += amount * self.STEP
        if self.total > self.LIMIT:
            self.overflowed = True

    @property
    def secret(self):
        return self.__secret

    @secret.setter
    def secret(self, value):
        if value < 0:
            raise ValueError(value)
        self.__secret = value

    @property
    def count(self):
        return len(self.history)

    @classmethod
    def of(cls, amounts):
        made = cls()
        for amount in amounts:
            made.add(amount)
        return made

    @staticmethod
    def doubled(n):
        return 2 * n


class Grid:
    def __init__(self, width, height):
        self.resize(width % 4, height % 4)
        self.cells = [[0] * self.width for _ in range(self.height)]

    def resize(self, width, height):
        self.width, self.height = width, height
        return self

    def paint(self, x, y, colour):
        row = self.cells[y]
        row[x] = colour


class Early:
    def __init__(self, n):
        if n > 2:
            self.big = n
        if n < 0:
            return
        self.small = -n


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []

    def push(self, item: T) -> None:
        self.items.append(item)

    def pop(self) -> T:
        return self.items.pop()


class Slotted:
    __slots__ = ("x",)

    def __init__(self, x):
        self.x = x


@dataclass
class Derived:
    side: int
    scale: InitVar[int] = 1
    area: int = field(init=False)
    note: Any = None
    KIND: ClassVar[str] = "square"

    def __post_init__(self, scale):
        self.area = self.side * self.side * scale


@dataclass(frozen=True)
class Normalised:
    low: int
    high: int

    def __post_init__(self):
        if self.low > self.high:
            low = self.high
            object.__setattr__(self, "high", self.low)
            object.__setattr__(self, "low", low)


class Lazy:
    def __init__(self, n):
        self.n = n

    @cached_property
    def square(self):
        return self.n * self.n


class Speed:
    limit = 3

    def raise_limit(self):
        self.limit += 1


class Button:
    def __init__(self, action):
        self.action = action


def changes_a_field(sprite: Sprite, dx: int) -> int:
    sprite.x += dx
    sprite.tags.append("moved")
    return sprite.x


def chained_moves(x: int) -> Sprite:
    return Sprite(x).move(1, 2).move(x, 1)


def loop_variable_changes_items(scene: Scene) -> int:
    scene.advance()
    scene.advance()
    return sum(sprite.x for sprite in scene.sprites)


def item_changes_in_place(scene: Scene, index: int) -> None:
    chosen = scene.sprites[index]
    chosen.move(1, 1)
    scene.sprites[0].y = chosen.x


def deep_copy_is_apart(scene: Scene) -> tuple[Scene, bool]:
    other = copy.deepcopy(scene)
    other.advance()
    return other, other == scene


def shallow_copy_shares(sprite: Sprite) -> list[str]:
    other = copy.copy(sprite)
    other.x += 1
    other.tags.append("copy")
    return [*sprite.tags, str(sprite.x)]


def replace_shares(x: int) -> tuple[int, int]:
    scene = Scene([Sprite(x)])
    other = replace(scene, ticks=5)
    other.advance()
    return scene.sprites[0].x, scene.ticks


def attributes_from_any_method(amounts: list[int]) -> tuple[int, int, bool]:
    tally = Tally.of(amounts)
    return tally.total, tally.count, hasattr(tally, "overflowed")


def unassigned_attribute_raises(amounts: list[int]) -> bool:
    return Tally.of(amounts).overflowed


def attribute_or_default(amounts: list[int]) -> bool | None:
    return getattr(Tally.of(amounts), "overflowed", None)


def setter_checks(n: int) -> int:
    tally = Tally(n)
    before = tally.secret
    tally.secret -= 3
    return before + tally.secret + tally.doubled(n) + Tally.LIMIT


def property_without_setter(n: int) -> int:
    tally = Tally(n)
    try:
        tally.count = 1
    except AttributeError:
        return -1
    return 0


def constructor_calls_methods(width: int, height: int, x: int) -> list[list[int]]:
    grid = Grid(width, height)
    grid.paint(x, 0, 7)
    return grid.cells


def constructor_leaves_early(n: int) -> tuple[int, int]:
    made = Early(n)
    return getattr(made, "big", 0), made.small


def deleted_attribute(n: int) -> tuple[bool, int]:
    made = Early(n)
    del made.big
    return hasattr(made, "big"), made.small


def generic_class(numbers: list[int]) -> list[int]:
    stack = Stack[int]()
    for number in numbers:
        stack.push(number)
    return [stack.pop() for _ in numbers]


def slots_refuse_others(n: int) -> int:
    made = Slotted(n)
    if n > 1:
        made.y = 1
    return made.x


def computed_field(side: int) -> tuple[int, str, int | None]:
    made = Derived(side, 2)
    if side > 2:
        made.note = side
    return made.area, made.KIND, made.note


def frozen_but_normalised(a: int, b: int) -> Normalised:
    return replace(Normalised(a, b), low=b + 1)


def cached_once(n: int) -> tuple[int, int]:
    lazy = Lazy(n)
    first = lazy.square
    lazy.n += 1
    return first, lazy.square


def class_attribute_is_shadowed(n: int) -> tuple[int, int]:
    own, other = Speed(), Speed()
    for _ in range(n % 3):
        own.raise_limit()
    return own.limit, other.limit


def function_in_a_field(n: int) -> int:
    button = Button(lambda x: x + n)
    return button.action(1)


def bound_method_changes_its_object(numbers: list[int]) -> int:
    tally = Tally()
    add = tally.add
    for number in numbers:
        add(number)
    return tally.total


def set_by_name(n: int) -> int:
    sprite = Sprite(0)
    setattr(sprite, "x", n)
    return getattr(sprite, "x")


def text_of_a_mutable(sprite: Sprite) -> str:
    return str(Sprite(sprite.x % 10, 1))


def matched_by_position(sprite: Sprite) -> int:
    match sprite:
        case Sprite(0, y):
            return y
        case Sprite(x=x, tags=[]):
            return x
    return -1


def mixed_state_spread(n: int) -> dict[str, int]:
    state = {"count": n, "seen": {"a": n}}
    return {**state["seen"], "b": state["count"] + 1}


def mixed_state(n: int) -> tuple[int, list[int]]:
    state = {"score": 0, "name": "a", "seen": [], "done": False}
    for step in range(n % 4):
        state["score"] += step
        state["seen"].append(state["score"])
        state["done"] = state["score"] > 2
    return state["score"], state["seen"]


def _describe(size, *, colour="red", **extra):
    return size + len(colour) + extra.get("bonus", 0) + len(extra)


def _forward(*args, **kwargs):
    return _describe(*args, **kwargs)


def keywords_are_gathered(n: int) -> tuple[int, int]:
    return _describe(n, bonus=2, other=1), _forward(n, colour="blue")


def keywords_from_a_dict(values: dict[str, int], x: int) -> Sprite:
    chosen = {"x": x} if x > 0 else {}
    if len(values) > 1:
        chosen["y" if x % 2 else "z"] = 4
    return Sprite(**chosen)


def keywords_given_twice(x: int) -> int:
    return _describe(x, **({"size": 1} if x > 1 else {"bonus": 5}))


def list_fills_parameters(x: int, y: int) -> int:
    return Sprite(0).move(*[x + n for n in (y, 1)]).y


def _names(**given):
    return list(given), sum(given.values())


def keywords_keep_their_order(n: int) -> tuple[list[str], int]:
    given = {"a": n, "c": 1}
    return _names(z=1, **given, b=given.pop("a"))
