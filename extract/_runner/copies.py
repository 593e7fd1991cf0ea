"""`copy.deepcopy`, several times as fast on what worlds are made of.

Every step of a search begins with a copy, which `deepcopy` makes by way of pickle's protocol, with
a call for each number in it. What has its own way of being copied is still left to `deepcopy`.
"""

import copyreg
from collections.abc import Callable
from copy import deepcopy
from enum import Enum
from operator import is_
from random import Random
from types import FunctionType
from typing import Any

from .._portable import attributes, is_numpy
from .._screens.pictures import Screen, Sprite

# As `deepcopy` has it: the copies so far, by the `id` of their originals.
_Memo = dict[int, Any]
_Copier = Callable[[Any, _Memo], Any]

_UNCHANGING = (int, bool, str, float, type(None), bytes, range, type, FunctionType, Screen, Sprite)
_HOOKS = ("__deepcopy__", "__reduce_ex__", "__reduce__", "__getstate__", "__setstate__", "__new__")
_ALSO_HOOKS = ("__getnewargs__", "__getnewargs_ex__", "__getattr__", "__getattribute__")
# Each load of a model has classes of its own.
_MOST_KINDS = 2000


def copied(value: Any) -> Any:
    if len(_copiers) + len(_kept) > _MOST_KINDS:
        _copiers.clear()
        _kept.intersection_update(_UNCHANGING)
    return _copy(value, {})


def _copy(value: Any, memo: _Memo) -> Any:
    if (made := memo.get(id(value))) is not None:
        return made
    if (copier := _copiers.get(kind := type(value))) is None:
        copier = _copiers[kind] = _copier_for(value)
    return copier(value, memo)


def _copier_for(value: Any) -> _Copier:
    kind = type(value)
    if kind in _kept or isinstance(value, Enum):
        _kept.add(kind)
        return lambda value, _: value
    if is_numpy(value) and kind.__name__ == "ndarray":
        return _array
    return _BUILT_IN.get(kind) or (_instance if _is_plain(value) else deepcopy)


def _is_plain(value: Any) -> bool:
    """Whether it is no more than its `__dict__`."""
    kind = type(value)
    if attributes(value) is None or isinstance(value, tuple) or kind in copyreg.dispatch_table:
        return False
    bases = [vars(base) for base in kind.__mro__[:-1]]
    is_hooked = any(name in base for base in bases for name in (*_HOOKS, *_ALSO_HOOKS))
    has_slots = any(base.get("__slots__") for base in bases)
    return hasattr(value, "__dict__") and not (is_hooked or has_slots)


def _instance(value: Any, memo: _Memo) -> Any:
    made = memo[id(value)] = object.__new__(type(value))
    held = made.__dict__
    held.update(value.__dict__)
    for name, part in held.items():
        if (kind := type(part)) not in _kept:
            # This is `_copy`, with one call less.
            known = memo.get(id(part))
            held[name] = _copiers.get(kind, _copy)(part, memo) if known is None else known
    return made


def _list(value: list[Any], memo: _Memo) -> Any:
    made = memo[id(value)] = value.copy()
    if not _kept.issuperset(map(type, value)):
        made[:] = [_copy(item, memo) for item in value]
    return made


def _tuple(value: Any, memo: _Memo) -> Any:
    if _kept.issuperset(map(type, value)):
        return value
    items = [_copy(item, memo) for item in value]
    # A circle may have led back to it meanwhile.
    return memo.setdefault(id(value), value if all(map(is_, items, value)) else tuple(items))


def _dict(value: dict[Any, Any], memo: _Memo) -> Any:
    made = memo[id(value)] = {}
    for key, item in value.items():
        made[key if type(key) in _kept else _copy(key, memo)] = (
            item if type(item) in _kept else _copy(item, memo)
        )
    return made


def _set(value: Any, memo: _Memo) -> Any:
    return memo.setdefault(id(value), type(value)([_copy(item, memo) for item in value]))


def _array(value: Any, memo: _Memo) -> Any:
    if value.dtype.hasobject:
        return deepcopy(value, memo)
    made = memo[id(value)] = value.copy("K")
    return made


def _random(value: Random, memo: _Memo) -> Any:
    made = memo[id(value)] = Random(0)
    made.setstate(value.getstate())
    return made


_BUILT_IN: dict[type, _Copier] = {
    list: _list,
    tuple: _tuple,
    dict: _dict,
    set: _set,
    frozenset: _set,
    Random: _random,
}
_copiers: dict[type, _Copier] = {}
# The classes whose values need no copy.
_kept: set[type] = set(_UNCHANGING)
