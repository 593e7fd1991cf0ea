"""Copying a running game, so that the copy and the original go their own ways.

`deepcopy` alone would not do: it shares closures, which hold the original's objects, and what the
game keeps in its module and its classes.
"""

import gc
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from enum import Enum
from types import BuiltinMethodType, CellType, FunctionType, ModuleType
from typing import Any

from .game import Game


class Surroundings:
    """One game's values of all that lies outside its instance."""

    def __init__(self, module: ModuleType) -> None:
        import numpy as np

        self._module, self._numpy = module, np.random
        self.values = self._current()
        self._chance = random.getstate(), np.random.get_state()

    def _owners(self) -> list[Any]:
        classes = (one for one in vars(self._module).values() if isinstance(one, type))
        own = (one for one in classes if one.__module__ == self._module.__name__)
        return [self._module, *(one for one in own if not issubclass(one, Enum))]

    def _current(self) -> dict[tuple[Any, str], Any]:
        return {
            (owner, name): value
            for owner in self._owners()
            for name, value in vars(owner).items()
            if _is_data(name, value)
        }

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """The caller's own random numbers are not disturbed."""
        for owner, name in self._current().keys() - self.values.keys():
            delattr(owner, name)
        for (owner, name), value in self.values.items():
            setattr(owner, name, value)
        outer = self._swap_chance(self._chance)
        try:
            yield
        finally:
            self.values, self._chance = self._current(), self._swap_chance(outer)

    def _swap_chance(self, new: Any) -> Any:
        old = random.getstate(), self._numpy.get_state()
        random.setstate(new[0])
        self._numpy.set_state(new[1])
        return old


def _is_data(name: str, value: Any) -> bool:
    is_code = callable(value) or hasattr(value, "__get__") or isinstance(value, ModuleType)
    is_machinery = name.startswith(("__", "_abc_")) or type(value).__module__ == "typing"
    return not (is_code or is_machinery)


def branched(game: Game, surroundings: Surroundings) -> tuple[Game, Surroundings]:
    """Raises what `deepcopy` does, as for a generator."""
    twin, others = copy(game), copy(surroundings)
    twin.engine, values = _copied((game.engine, list(surroundings.values.values())))
    others.values = dict(zip(surroundings.values, values, strict=True))
    twin.joiner = game.joiner.branched()
    return twin, others


def _copied(root: Any) -> Any:
    memo: dict[int, Any] = {}
    cells: dict[int, tuple[CellType, CellType]] = {}
    closures, methods = _callables(root)
    for old in closures:
        own = tuple(cells.setdefault(id(c), (c, CellType()))[1] for c in old.__closure__ or ())
        memo[id(old)] = FunctionType(old.__code__, old.__globals__, old.__name__, None, own)
    for method in methods:
        memo[id(method)] = getattr(deepcopy(method.__self__, memo), method.__name__)
    result = deepcopy(root, memo)
    for old in closures:
        new = memo[id(old)]
        parts = (old.__defaults__, old.__kwdefaults__, old.__dict__)
        new.__defaults__, new.__kwdefaults__, new.__dict__ = deepcopy(parts, memo)
    for cell, new_cell in cells.values():
        # A variable that has no value yet.
        with suppress(ValueError):
            new_cell.cell_contents = deepcopy(cell.cell_contents, memo)
    return result


def _callables(root: Any) -> tuple[list[FunctionType], list[Any]]:
    """The inner functions that the value holds, and the methods of its lists and the like."""
    seen, waiting, closures, methods = {id(root)}, [root], [], []
    for value in waiting:
        if isinstance(value, FunctionType):
            is_inner = "<locals>" in value.__qualname__
            closures += [value] * is_inner
            parts: list[Any] = [value.__closure__, value.__defaults__, value.__kwdefaults__]
            held = parts * is_inner
        elif isinstance(value, BuiltinMethodType):
            is_bound = isinstance(value.__self__, list | dict | set)
            methods += [value] * is_bound
            held = [value.__self__] * is_bound
        else:
            held = [] if isinstance(value, type | ModuleType | Enum) else gc.get_referents(value)
        for part in held:
            if gc.is_tracked(part) and id(part) not in seen:
                seen.add(id(part))
                waiting.append(part)
    return closures, methods
