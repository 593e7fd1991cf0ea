"""The methods that `dataclass` and `total_ordering` give a class, as Python."""

from ..versions import PythonVersion
from .classes import ORDERS, Class

_SYMBOLS = dict(zip(("__eq__", *ORDERS), ("==", "<", "<=", ">", ">="), strict=True))
# For each order that a class may write: the three others, from its result.
_FROM_ONE_ORDER = {
    "__lt__": ("__le__", "__gt__", "__ge__"),
    "__le__": ("__lt__", "__ge__", "__gt__"),
    "__gt__": ("__ge__", "__lt__", "__le__"),
    "__ge__": ("__gt__", "__le__", "__lt__"),
}
_OF_A_STRICT_ORDER = ("holds or self == other", "not holds and self != other", "not holds")
_OF_A_WEAK_ORDER = ("holds and self != other", "not holds or self == other", "not holds")


def initial_fields(owner: Class) -> list[str]:
    """Those to which the dataclass's `__init__` gives a value."""
    return [n for n, one in owner.fields.items() if one.is_taken or owner.default_owner(n)]


def method_text(found: Class, name: str, python: PythonVersion) -> str:
    owner = found.owner_of(name)
    if owner is None:
        return _derived(name, "__eq__", "not holds")
    if name == "__init__":
        return _initialiser(owner)
    if name == "__repr__":
        shown = [n for n, one in owner.fields.items() if one.is_shown and one.is_stored]
        inside = ", ".join(f"{n}={{self.{n}!r}}" for n in shown)
        return f"def __repr__(self): return f'{{type(self).__name__}}({inside})'"
    if name == "__eq__" or getattr(owner.type, "is_ordered", False):
        return _comparison(owner, name, python)
    root = next(one for one in ORDERS if owner.writes(one))
    results = _OF_A_STRICT_ORDER if root[3] == "t" else _OF_A_WEAK_ORDER
    return _derived(name, root, results[_FROM_ONE_ORDER[root].index(name)])


def _derived(name: str, root: str, result: str) -> str:
    return (
        f"def {name}(self, other):\n holds = self.{root}(other)\n"
        f" return holds if holds is NotImplemented else {result}"
    )


def _initialiser(owner: Class) -> str:
    """It takes a value for each of the `initial_fields`."""
    names = {name: f"{name}_" for name in initial_fields(owner)}
    store = "self.{} = {}" if owner.type.is_mutable else "object.__setattr__(self, {!r}, {})"
    lines = [store.format(n, given) for n, given in names.items() if owner.fields[n].is_stored]
    if owner.owner_of("__post_init__"):
        passed = (given for n, given in names.items() if not owner.fields[n].is_stored)
        lines.append(f"self.__post_init__({', '.join(passed)})")
    return "\n ".join([f"def __init__(self, {', '.join(names.values())}):", *lines, "pass"])


def _comparison(owner: Class, name: str, python: PythonVersion) -> str:
    names = [n for n, one in owner.fields.items() if one.is_compared and one.is_stored]
    sides = [f"({''.join(f'{side}.{n}, ' for n in names)})" for side in ("self", "other")]
    result = f" {_SYMBOLS[name]} ".join(sides)
    if name == "__eq__" and python >= (3, 13):
        each = " and ".join(f"self.{n} == other.{n}" for n in names) or "True"
        result = f"intrinsic.is_itself(self, other) or {each}"
    return (
        f"def {name}(self, other):\n"
        f" return {result} if type(other) is type(self) else NotImplemented"
    )
