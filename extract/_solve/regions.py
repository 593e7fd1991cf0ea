"""The regions of the screen in which `step` cannot tell one click from another.

`step` is run on a click whose coordinates stand for many numbers at once. Arithmetic goes on with
all of them. Where the code looks at one, by a comparison or a division, those that would give
another answer are split off, for a later run. This only guesses: see `questions` for the proof.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from math import ceil, floor, trunc
from numbers import Real
from typing import Any, Final, NamedTuple

from .._recordings.actions import GRID
from .._runner.crashes import USER_ERRORS
from .._runner.model import Model
from .._runner.values import apart
from .._vocabulary.actions import Click

# With more, there is little to gain over trying every click.
_MOST_REGIONS: Final = 1200
_MOST_SINGLE_CLICKS: Final = 100


class Region(NamedTuple):
    """The clicks in these columns and rows."""

    xs: tuple[int, ...]
    ys: tuple[int, ...]

    @property
    def first(self) -> Click:
        return Click(self.xs[0], self.ys[0])


SCREEN: Final = Region(tuple(GRID), tuple(GRID))


class _Run:
    """For each axis, the coordinates that have so far done as the first does."""

    def __init__(self, region: Region) -> None:
        self.alike = list(region)
        self.others: list[Region] = []

    def decide(self, axis: int, answer: Callable[[int], Any]) -> Any:
        first, *rest = self.alike[axis]
        given = answer(first)
        kept = (first, *(one for one in rest if answer(one) == given))
        if len(kept) <= len(rest):
            self.alike[axis] = tuple(one for one in rest if one not in kept)
            self.others.append(Region(*self.alike))
            self.alike[axis] = kept
        return given


class _Many:
    """A number that depends on one coordinate of the click."""

    __slots__ = ("_axis", "_run", "_values")
    # NumPy's scalars then leave their operators to ours.
    __array_ufunc__ = None

    def __init__(self, run: _Run, axis: int, values: dict[int, Any]) -> None:
        self._run, self._axis, self._values = run, axis, values

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._values[self._run.alike[self._axis][0]])

    def decided(self, look: Callable[[Any], Any] = lambda value: value) -> Any:
        return self._run.decide(self._axis, lambda at: look(self._values[at]))

    def carried(self, change: Callable[[Any], Any]) -> Any:
        values = {at: change(self._values[at]) for at in self._run.alike[self._axis]}
        distinct = set(values.values())
        return distinct.pop() if len(distinct) == 1 else _Many(self._run, self._axis, values)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.decided(), name)

    def __deepcopy__(self, _memo: object) -> Any:
        return self.decided()

    def __round__(self, digits: int | None = None) -> Any:
        return self.decided(lambda value: round(value, digits))

    def __format__(self, form: str) -> Any:
        return self.decided(lambda value: format(value, form))


def _binary(function: Callable[[Any, Any], Any], way: str) -> Callable[[_Many, Any], Any]:
    def method(self: _Many, other: Any) -> Any:
        if type(other) is _Many:
            # A region is a product of columns and rows, so one of the two must be a single number.
            if self._axis > other._axis:
                return function(self.decided(), other)
            other = other.decided()
        if not isinstance(other, Real):
            return function(self.decided(), other) if hasattr(other, "dtype") else NotImplemented
        return getattr(self, way)(lambda value: function(value, other))

    return method


def _define_operators() -> None:
    ways = {
        "carried": "add sub mul truediv pow lshift",
        "decided": "floordiv mod rshift and or xor divmod",
    }
    for way, names in ways.items():
        for name in names.split():
            function = getattr(operator, f"__{name}__", divmod)
            setattr(_Many, f"__{name}__", _binary(function, way))
            setattr(_Many, f"__r{name}__", _binary(lambda a, b, f=function: f(b, a), way))  # type: ignore[misc]
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        setattr(_Many, f"__{name}__", _binary(getattr(operator, name), "decided"))
    carried = (operator.neg, operator.pos, abs)
    for unary in (*carried, bool, int, float, hash, str, repr, operator.index, floor, ceil, trunc):
        way = "carried" if unary in carried else "decided"
        setattr(_Many, f"__{unary.__name__}__", lambda s, f=unary, w=way: getattr(s, w)(f))


_define_operators()


class _ManyClicks(Click):
    """Looking it up among keys, as in `action in MOVES`, need not look at its coordinates."""

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return Click

    __hash__ = object.__hash__


class _LikeInt(type):
    """Of what stands in for `int`, which would insist on one number."""

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        is_many = len(arguments) == 1 and type(arguments[0]) is _Many
        if is_many and isinstance(arguments[0], int):
            return arguments[0]
        return int(*arguments, **options)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, int)

    @property
    def dtype(cls) -> Any:
        import numpy

        return numpy.dtype(int)


class _Int(int, metaclass=_LikeInt):
    pass


@contextmanager
def _lenient_int(model: Model) -> Iterator[None]:
    model.importer.builtins["int"] = _Int
    try:
        yield
    finally:
        model.importer.builtins["int"] = int


def _raises(model: Model, layout: Any, w: Any, click: Click) -> bool:
    assert model.step is not None
    try:
        with _lenient_int(model) if type(click) is _ManyClicks else nullcontext():
            result = model.step(layout, apart(w), click)
        # A coordinate that the world keeps is looked at later.
        deepcopy(result)
    except USER_ERRORS:
        return True
    return False


def refined(model: Model, layout: Any, w: Any, regions: Sequence[Region]) -> list[Region] | None:
    """Splits these as far as `step` does in this world. None if that gives too many."""
    found, waiting, singles = [], list(reversed(regions)), 0
    while waiting:
        run = _Run(region := waiting.pop())
        x, y = (_Many(run, axis, {n: n for n in region[axis]}).carried(int) for axis in (0, 1))
        if _raises(model, layout, w, _ManyClicks(x, y)) and not _raises(
            model, layout, w, region.first
        ):
            # The code needs real numbers.
            for axis in (0, 1):
                run.decide(axis, int)
        found.append(Region(*run.alike))
        waiting += run.others
        singles += all(len(alike) == 1 for alike in run.alike)
        if len(found) + len(waiting) > _MOST_REGIONS or singles > _MOST_SINGLE_CLICKS:
            return None
    return found
