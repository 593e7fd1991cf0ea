"""A value that holds shared objects, as it enters and leaves a translation.

Its data is `[root, objects of the first pool, ...]`, with a number for each reference. Objects are
numbered as they are met: in the root, and then in the unread objects of each pool in turn, until
none is left. `emitter/graphs.py` numbers them alike, so equal graphs are equal terms.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from .base import Argument, Basic, Data, FindClass, Leeway, Type, ValueMismatch, to_data, within
from .containers import Sequence
from .draws import Draws, Strategy, st
from .expectations import Expectations, Incomparable
from .numbers import INT
from .products import Product, Record, Tuple
from .spelling import Spelling

# How often a drawn object may hold one of its own pool.
_NESTING = 3


DICE = Basic("dice", "Py.Dice")


@dataclass(eq=False)
class Pool:
    """The shared objects that can stand for one another, which are kept in one table."""

    number: int
    content: Type
    merged_into: "Pool | None" = None

    @property
    def root(self) -> "Pool":
        return self.merged_into.root if self.merged_into else self


@dataclass
class _Walk:
    """One pass over a graph. `given` has each pool's data, where that is what is read."""

    given: dict[Pool, list[Data]] = field(default_factory=dict)
    met: dict[Pool, list[Any]] = field(default_factory=dict)
    numbers: dict[Hashable, tuple[Pool, int]] = field(default_factory=dict)
    unfilled: list[Callable[[], None]] = field(default_factory=list)

    def number(self, pool: Pool, key: Hashable, make: Callable[[], Any]) -> int:
        if key not in self.numbers:
            made, objects = make(), self.met.setdefault(pool, [])
            self.numbers[key] = pool, len(objects)
            objects.append(made)
        if self.numbers[key][0] is not pool:
            raise ValueMismatch("", "this object also stands where the model never puts it")
        return self.numbers[key][1]


_WALK = ContextVar[_Walk | None]("walk", default=None)


@contextmanager
def _walking(walk: _Walk) -> Iterator[_Walk]:
    token = _WALK.set(walk)
    try:
        yield walk
    finally:
        _WALK.reset(token)


@dataclass(frozen=True, eq=False)
class Ref(Type):
    """`Py.Ref`: the number of a shared object in its pool's table."""

    pool: Pool
    lean = "Py.Ref"
    is_short = True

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

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return f"nat_lit {data}"

    def is_meant_by(self, value: Any) -> bool:
        return self.content.is_meant_by(value)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        walk, content = _WALK.get(), self.content
        if is_alike := not (content.parts or isinstance(content, Product)):
            # An array, say. It holds no other object, so it can be tried at once.
            content.encode(value, leeway)
        is_alike = (
            is_alike or content.is_meant_by(value) or type(value) is type(_blank(content, None))
        )
        if walk is None or not (is_alike or isinstance(value, dict)):
            raise self.mismatch(value)
        # What cannot change is written out each time, since Lean does not know it again either.
        is_known = content.is_mutable or getattr(content, "compared", None) == "identity"
        return walk.number(self.pool.root, id(value) if is_known else object(), lambda: value)

    def validate(self, data: Data) -> Data:
        """A drawn one has a new object, and may say which earlier one it would rather be."""
        if (walk := _WALK.get()) is None:
            return data
        pool = self.pool.root
        if not walk.given:
            earlier, new = data
            count = len(walk.met.get(pool, ()))
            return earlier if earlier < count else walk.number(pool, object(), lambda: new)
        if not 0 <= INT.validate(data) < len(walk.given[pool]):
            raise self.mismatch(data)
        return walk.number(pool, (pool, data), lambda: walk.given[pool][data])

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        walk, pool, content = _WALK.get(), self.pool.root, self.content
        assert walk is not None

        def whole() -> Any:
            return content.rebuild(walk.given[pool][data], find_class)

        def blank() -> Any:
            made = _blank(content, find_class)
            walk.unfilled.append(lambda: _fill(made, whole()))
            return made

        may_circle = content.is_mutable and (content.parts or isinstance(content, Product))
        number = walk.number(pool, (pool, data), blank if may_circle else whole)
        return walk.met[pool][number]

    def strategy(self, draws: Draws) -> Strategy:
        if draws.opened.count(self) > _NESTING:
            return st.nothing()
        draws.opened.append(self)
        new = self.content.strategy(draws)
        draws.opened.pop()
        never = st.just(1 << 30)
        return st.tuples(
            draws.mostly(never, st.integers(0, 2)) if self.content.is_mutable else never, new
        )


@dataclass(frozen=True)
class Table(Type):
    """`Py.Store content`: the objects of a pool. The dice are passed along in the same way."""

    pool: Pool
    is_mutable = True
    step = ("[]",)

    def __str__(self) -> str:
        return f"table[{self.pool.root.content}]"

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.pool.root.content,)

    def lean_type(self, spelling: Spelling) -> str:
        return DICE.lean if self.parts == (DICE,) else spelling.applied("Py.Store", *self.parts)


def _blank(type_: Type, find_class: FindClass | None) -> Any:
    if isinstance(type_, Record):
        return object.__new__(type_.python_class(find_class)) if find_class else type_
    return [] if isinstance(type_, Tuple) else type_.rebuild([], find_class or getattr)


def _fill(blank: Any, whole: Any) -> None:
    if (attributes := Record.attributes(whole)) is None:
        (getattr(blank, "extend", None) or blank.update)(whole)
    for name, value in (attributes or {}).items():
        object.__setattr__(blank, name, value)


def pools_in(type_: Type) -> tuple[Pool, ...]:
    """Those that a value can reach."""
    found: dict[Pool, None] = {}
    for whole in (pending := [type_]):
        for inner in within(whole):
            if isinstance(inner, Ref) and inner.pool.root not in found:
                found[inner.pool.root] = None
                pending.append(inner.content)
    return tuple(found)


@dataclass(frozen=True)
class Graph(Product):
    root: Type
    pools: tuple[Pool, ...]

    def __str__(self) -> str:
        return str(self.root)

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.root, *(Sequence(pool.root.content, "tuple") for pool in self.pools))

    @property
    def is_own_key(self) -> bool:
        return False

    def part_name(self, _at: int, whole: str = "") -> str:
        return whole

    def is_meant_by(self, value: Any) -> bool:
        return self.root.is_meant_by(value)

    def term(self, data: Data, spelling: Spelling, argument: Argument) -> str:
        return Tuple(self.parts).term(data, spelling, argument)

    def equality(self, _expected: Any, _tests: Expectations) -> str:
        raise Incomparable("a result that holds shared objects is not compared with `==`")

    def _walked(self, walk: _Walk, root: Any, read: Callable[[Any, Type], Data]) -> Data:
        with _walking(walk):
            data, done = read(root, self.root), {pool.root: list[Data]() for pool in self.pools}
            while any(len(own) < len(walk.met.get(pool, ())) for pool, own in done.items()):
                for pool, own in done.items():
                    while len(own) < len(walk.met.get(pool, ())):
                        own.append(read(walk.met[pool][len(own)], pool.content))
        return [data, *done.values()]

    def encode(self, value: Any, leeway: Leeway) -> Data:
        return self._walked(_Walk(), value, lambda one, type_: to_data(one, type_, leeway))

    def _given(self, data: Data) -> _Walk:
        is_row = isinstance(data, list) and len(data) == len(self.parts)
        if not is_row or not all(isinstance(objects, list) for objects in data[1:]):
            raise self.mismatch(data)
        return _Walk(dict(zip((pool.root for pool in self.pools), data[1:], strict=True)))

    def validate(self, data: Data) -> Data:
        return self._walked(self._given(data), data[0], lambda one, type_: type_.validate(one))

    def rebuild(self, data: Data, find_class: FindClass) -> Any:
        with _walking(self._given(data)) as walk:
            root = self.root.rebuild(data[0], find_class)
            while walk.unfilled:
                walk.unfilled.pop()()
        return root

    def strategy(self, draws: Draws) -> Strategy:
        def numbered(drawn: Data) -> Data:
            # Two keys of a dict may turn out to be one object.
            with suppress(ValueMismatch):
                return self._walked(_Walk(), drawn, lambda one, type_: type_.validate(one))
            return None

        return self.root.strategy(draws).map(numbered).filter(bool)

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        return Type.like(self, samples, draws)
