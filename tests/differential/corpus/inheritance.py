"""Subclasses, special methods and exceptions with code."""

import heapq
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import total_ordering


class Shape(ABC):
    sides = 0

    def __init__(self, name):
        self.name = name

    @abstractmethod
    def area(self): ...

    def describe(self):
        return f"{type(self).__name__} {self.name}: {self.area()}, {self.sides}"

    def grow(self):
        self.name += "+"


class Rectangle(Shape):
    sides = 4

    def __init__(self, width, height):
        super().__init__("rectangle")
        self.width, self.height = width, height

    def area(self):
        return self.width * self.height

    def grow(self):
        super().grow()
        self.width += 1


class Square(Rectangle):
    def __init__(self, side):
        Rectangle.__init__(self, side, side)

    def grow(self):
        super().grow()
        self.height += 1


class Dot(Shape):
    def area(self):
        return 0


@dataclass(frozen=True)
class Event:
    time: int

    def cost(self) -> int:
        return 1


@dataclass(frozen=True)
class Purchase(Event):
    price: int = 3

    def cost(self) -> int:
        return super().cost() + self.price


@dataclass
class Account:
    balance: int = 0


class Savings(Account):
    def __init__(self, balance):
        super().__init__(balance=balance * 2)
        self.rate = 1


class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(self.x + other.x, self.y + other.y)

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __isub__(self, other):
        self.x -= other.x
        return self

    def __eq__(self, other):
        return isinstance(other, Vector) and self.x == other.x

    def __bool__(self):
        return self.x != 0

    def __abs__(self):
        return abs(self.x) + abs(self.y)

    def __repr__(self):
        return f"<{self.x}, {self.y}>"


@total_ordering
class Version:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __lt__(self, other):
        return self.number < other.number


class Task:
    def __init__(self, priority, name):
        self.priority, self.name = priority, name

    def __lt__(self, other):
        return self.priority < other.priority


class Shelf:
    def __init__(self, items):
        self.items = list(items)

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        return self.items[index]

    def __setitem__(self, index, value):
        self.items[index] = value + 1

    def __delitem__(self, index):
        self.items[index] = 0

    def __call__(self, n):
        return n in self


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n <= 0:
            raise StopIteration
        self.n -= 1
        return self.n


class Evens:
    def __init__(self, numbers):
        self.numbers = numbers

    def __iter__(self):
        return (n for n in self.numbers if n % 2 == 0)


@dataclass(order=True)
class Entry:
    priority: int
    note: list[int] = field(default_factory=list, compare=False, repr=False)


class Overdrawn(ValueError):
    def __init__(self, missing):
        super().__init__(f"{missing} short")
        self.missing = missing


class BadlyOverdrawn(Overdrawn):
    pass


def _shapes(n):
    return [Rectangle(n, 2), Square(n), Dot("dot")]


def overridden(n: int) -> list[str]:
    shapes = _shapes(n % 50)
    for shape in shapes:
        shape.grow()
    return [shape.describe() for shape in shapes]


def subclasses_are_instances(n: int) -> tuple[bool, bool, bool]:
    shape = _shapes(n)[n % 3]
    return isinstance(shape, Rectangle), type(shape) is Rectangle, isinstance(shape, Shape)


def attribute_of_some(n: int) -> int:
    return _shapes(n)[n % 3].width


def abstract_cannot_be_made(n: int) -> str:
    return (Shape("x") if n > 1 else Dot("y")).name


def base_stands_for_all(events: list[Event]) -> int:
    return sum(event.cost() for event in events)


def subclass_is_not_equal(n: int) -> tuple[bool, bool]:
    return Event(n) == Purchase(n), Purchase(n) == Purchase(1, 3)


def dataclass_as_a_base(n: int) -> tuple[int, bool]:
    savings = Savings(n)
    return savings.balance + savings.rate, savings == Savings(1)


def operators(a: int, b: int) -> tuple[int, int, bool]:
    total = sum([Vector(a, b), 2 * Vector(b, 1)]) * 3
    alias = total
    total -= Vector(1, 0)
    return alias.x, abs(total), bool(total)


def operator_declines(a: int) -> int:
    return (Vector(a, 0) + (1 if a > 1 else Vector(1, 1))).x


def own_equality(a: int, b: int) -> tuple[bool, bool, bool, bool]:
    vectors = [Vector(a, 0), Vector(1, 1)]
    wanted = Vector(b, 5)
    return vectors[0] != wanted, wanted in vectors, vectors == [wanted, wanted], wanted == 3


def own_text(a: int) -> str:
    return f"{Vector(a % 9, 1)} {[Vector(2, 3)]} {Entry(a % 9, [1])}"


def derived_orders(a: int, b: int) -> tuple[bool, bool, bool]:
    return Version(a) <= Version(b), Version(a) > Version(b), Version(a) >= Version(b)


def sorted_by_own_order(numbers: list[int]) -> tuple[list[int], int]:
    tasks = [Task(n % 3, index) for index, n in enumerate(numbers)]
    return [task.name for task in sorted(tasks, reverse=True)], max(tasks).name


def heap_of_objects(numbers: list[int]) -> list[int]:
    heap = []
    for index, n in enumerate(numbers):
        heapq.heappush(heap, Task(n % 3, index))
    return [heapq.heappop(heap).name for _ in numbers]


def tie_reaches_an_object(a: int, b: int) -> bool:
    return (a % 2, Dot("a")) < (b % 2, Dot("b"))


def field_left_out_of_comparison(a: int, b: int) -> tuple[bool, bool]:
    return Entry(a, [1]) == Entry(b, [2]), Entry(a, [2]) <= Entry(b, [1])


def container_methods(numbers: list[int], n: int) -> tuple[list[int], bool, bool]:
    shelf = Shelf(numbers)
    if shelf:
        shelf[0] += 1
        del shelf[-1]
    return list(shelf), shelf(n), len(shelf) > 1


def own_iterator(n: int) -> tuple[int, list[int], int]:
    countdown = Countdown(n % 6)
    first = next(countdown, -1)
    seen = []
    for value in countdown:
        seen.append(value)
        if value == 2:
            break
    return first, seen, countdown.n


def iterated_twice(numbers: list[int]) -> tuple[int, list[int]]:
    evens = Evens(numbers)
    return sum(evens), [n + 1 for n in evens]


def _withdraw(account, amount):
    account.balance -= amount
    if account.balance < -3:
        raise BadlyOverdrawn(-account.balance)
    if account.balance < 0:
        raise Overdrawn(-account.balance)


def exception_with_attributes(balance: int, amount: int) -> tuple[int, int, bool]:
    account = Account(balance)
    try:
        _withdraw(account, amount)
    except Overdrawn as error:
        return error.missing, account.balance, isinstance(error, BadlyOverdrawn)
    return 0, account.balance, False


def exception_is_raised_again(balance: int) -> int:
    try:
        try:
            _withdraw(Account(balance), 1)
        except BadlyOverdrawn as error:
            error.missing *= 2
            raise
    except Overdrawn as outer:
        return outer.missing
    return 0


def class_of_an_exception(balance: int) -> tuple[bool, bool]:
    try:
        _withdraw(Account(balance), 1)
    except ValueError as error:
        return type(error) is Overdrawn, type(error) in (BadlyOverdrawn, KeyError)
    return False, False


@dataclass
class Monster:
    name: str
    health: int = field(default=1, init=False)


class Dragon(Monster):
    health = 5

    def __repr__(self):
        return f"<{super().__repr__()}>"


def default_left_on_the_class(n: int) -> tuple[int, str]:
    return Dragon("d").health + n, repr(Dragon("d"))


class Gauge:
    def __init__(self, n):
        self._level = n
        if n > 1:
            self.high = n

    @property
    def level(self):
        return self._level

    @level.setter
    def level(self, n):
        self._level = n + 1

    reading = level

    def __len__(self):
        return self._level % 5 - 1

    def __iter__(self):
        return iter([self._level, 2])


def pattern_needs_the_attribute(n: int) -> int:
    match Gauge(n):
        case Gauge(high=high):
            return high
    return 0


def second_name_for_a_property(n: int) -> int:
    gauge = Gauge(0)
    gauge.reading = n
    return gauge.level


def negative_length_raises(n: int) -> int:
    return len(Gauge(n))


def loop_over_a_returned_iterator(n: int) -> int:
    total = 0
    for item in Gauge(n):
        total += item
    return total


def arguments_come_before_the_abstract_class(numbers: list[int]) -> int:
    try:
        Shape(numbers.pop())
    except TypeError:
        return len(numbers)
    return -1


class Chooser:
    def __init__(self, n):
        if n > 1:
            self.pick = max

    @staticmethod
    def pick(a, b):
        return a


def attribute_over_a_static_method(n: int) -> int:
    return Chooser(n).pick(0, n)


class _Scout:
    pass


class _Captain(_Scout):
    pass


class _Patrol:
    def __init__(self):
        self.leader = _Scout()


def identity_of_a_class_that_is_no_longer_there(n: int):
    patrol, others = _Patrol(), [_Scout(), _Scout()]
    patrol.leader = _Captain()
    return n + (patrol.leader in others + others)
