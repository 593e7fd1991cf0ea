"""The cheaper form of what a line spends the kernel's time on."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Final, NamedTuple

# By the runtime's names of the operations. The first pattern that fits decides.
_ADVICE: Final = {
    "*.fromRows *.rows Screen.*.of Screen.Row.items": (
        "this converts every pixel: keep the picture as a Screen or a Sprite from the start, and "
        "draw on it with `stamp` and `fill`"
    ),
    "*.pixel": "this reads pixels one by one: `crop` the part, and compare it as a whole",
    "*.rotate *.scale *.mirror": (
        "this goes over the picture piece by piece: make each form once, in the layout"
    ),
    "Screen.Grid.* Screen.Row.*": (
        "this draws cell by cell: draw what never moves once, in the layout, and the rest in loops "
        "that only write, which the kernel remembers"
    ),
    "Screen.* Sprite.*": (
        "draw what never moves once, in the layout, and last what changes most often: the kernel "
        "remembers the beginning from the step before"
    ),
    "Np.*": (
        "work on whole arrays and slices rather than cell by cell, and compute what never changes "
        "once, in the layout"
    ),
    "Py.get Py.getOr Py.set Py.put Py.delete Py.insertAt Py.slice Py.setSlice Py.stride Py.len": (
        "a list is walked from its start again after each change: loop over its items, "
        "or keep a grid in a Screen or a NumPy array"
    ),
    "Py.push ++": "each `append` or `+` copies the list: build it in one comprehension",
    "Py.sorted*": (
        "sorting compares items many times: use `min` or `max` if one item is enough, or sort "
        "once, in the layout"
    ),
    "Py.*contains Py.index*": (
        "`in` looks at the items one by one: test bounds by arithmetic, or keep the members as the "
        "bits of an int or the pixels of a Screen"
    ),
    "Py.to*Set Py.setAdd Py.union Py.intersection Py.minus Py.discard Py.disjoint Py.*ubset": (
        "a set is walked for each item that is added or sought: build it once, in the layout, or "
        "keep small numbers as the bits of an int"
    ),
    "Py.*dict* Py.*lookup Py.*hasKey Py.*toDict Py.byKey": (
        "a dict is searched from its first key: keep it small, build it once, or keep a grid in a "
        "Screen or a NumPy array"
    ),
    "== !=": "this compares item by item: compare only the part that can differ",
    "Float.* Number.* Py.Real.* Py.Fraction.*": (
        "floats and fractions are worked out in software: use ints, with `//`"
    ),
    "Py.Regex.* Py.Format.* Py.Decimals.* Py.*[sS]plit* Py.join Py.replace Py.find Py.decimal": (
        "text is handled letter by letter: use an Enum or numbers, and parse in `read`"
    ),
}
_OFTEN = (
    "the kernel pays for every round of a loop: skip the rounds that change nothing, or compute "
    "this once, in the layout"
)
_RUNS_OF_A_LOOP = 20
# An operation that takes less is as cheap as it can be, and a line that does is not worth a hint.
_WORK_OF_A_SLOW_RUN, _WORK_OF_A_SLOW_LINE = 400, 2000
_LEAST_PART = 0.3


class Cost(NamedTuple):
    """For one transition. Entering a small function is 16 of work."""

    work: float
    runs: float


def advice_for(costs: Mapping[str, Cost]) -> str | None:
    """For a line, from the cost of each of its operations."""
    if (total := sum(cost.work for cost in costs.values())) < _WORK_OF_A_SLOW_LINE:
        return None
    parts = {
        text: sum(
            cost.work
            for operation, cost in costs.items()
            if _advice(operation) == text and cost.work >= _WORK_OF_A_SLOW_RUN * cost.runs
        )
        for text in _ADVICE.values()
    }
    if parts[best := max(parts, key=parts.__getitem__)] >= _LEAST_PART * total:
        return best
    return _OFTEN if any(cost.runs >= _RUNS_OF_A_LOOP for cost in costs.values()) else None


def _advice(operation: str) -> str | None:
    fitting = (key for key in _ADVICE if any(fnmatchcase(operation, one) for one in key.split()))
    return next((_ADVICE[key] for key in fitting), None)
