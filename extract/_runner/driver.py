"""The one place that calls a model's `start` and `step`, and the functions of a world.

It holds each result to its kind. What a fault means, a mismatch or a counterexample or a refusal,
is for the caller to say.
"""

from collections.abc import Iterable
from typing import Any

from .._errors import ExtractError
from .._screens.pictures import Screen, is_integer_matrix
from .._vocabulary.outcomes import Outcome
from .crashes import USER_ERRORS, Crash
from .mistakes import mutation, wrong_result
from .model import Function, Model
from .stops import refuse_memory_error
from .values import apart, is_settled, snapshot


class Raised(Exception):
    """The model's function of this name raised `error`."""

    def __init__(self, name: str, error: BaseException) -> None:
        self.name, self.error = name, error

    @property
    def crash(self) -> Crash:
        return Crash.of(self.error)

    def __str__(self) -> str:
        return f"{self.name} raised {self.crash.error}"


class WrongResult(Exception):
    """The model's function of this name returned another kind of thing than is `wanted`."""

    def __init__(self, name: str, function: Function, value: object, wanted: str) -> None:
        self.name, self.function, self.value, self.wanted = name, function, value, wanted

    def refusal(self) -> ExtractError:
        return wrong_result(self.function, self.name, self.value, self.wanted)

    def __str__(self) -> str:
        return self.refusal().problems[0].cause


def resumed(model: Model, started: Any, reading: Any) -> Any:
    """Where an attempt begins. A game's source keeps state over a RESET or a win, so there it is
    what the real engine has."""
    return reading if model.game and reading is not None else started


class Driver:
    """No call changes the world that it is given, so a caller may keep worlds, and branch.

    `step` gets a copy of its own, and a result shares nothing with the layout or a constant, just
    as in Lean. `is_steady` spares all that, where the compiler has shown that nothing can tell.
    """

    def __init__(self, model: Model, *, is_steady: bool = False) -> None:
        self._model, self._is_steady = model, is_steady

    def start(self, layout: Any) -> Any:
        world = self._call("start", self._model.start, layout)
        if type(world) is not self._model.world_type:
            raise self._wrong("start", world, "a World")
        return self._own(world)

    def step(self, layout: Any, world: Any, action: Any) -> Any:
        """The next world, or an `Outcome`."""
        result = self._call("step", self._model.step, layout, self._own(world), action)
        if type(result) is not self._model.world_type and not isinstance(result, Outcome):
            raise self._wrong("step", result, "a World, WON or LOST")
        return self._own(result)

    def _own(self, world: Any) -> Any:
        return world if self._is_steady else apart(world)

    def observe(self, layout: Any, world: Any) -> Any:
        """The reading that the world would give."""
        observe = self._model.observe
        return self._call("observe", observe, layout, world) if observe else world

    def render(self, layout: Any, world: Any) -> Screen:
        screen = self._call("render", self._model.render, layout, world)
        if is_integer_matrix(screen):
            return self._call("render", Screen.from_rows, screen)  # type: ignore[no-any-return]
        if not isinstance(screen, Screen):
            raise self._wrong("render", screen, "a Screen, or a 2-D array of integers")
        return screen

    def actions(self, layout: Any, world: Any) -> list[Any]:
        """What the model suggests. A set is sorted: the same model must give the same run."""
        result = self._call("actions", self._model.actions, layout, world)
        if not isinstance(result, Iterable):
            raise self._wrong("actions", result, "a list of actions")
        if isinstance(result, set | frozenset):
            return sorted(result, key=repr)
        # A generator runs the model's code only now.
        listed: list[Any] = self._call("actions", list, result)
        return listed

    def _call(self, name: str, function: Function | None, *arguments: Any) -> Any:
        assert function is not None
        lent = arguments[2:] if name == "step" else arguments[1:]
        is_ours = self._model.game and name == "render"
        is_safe = self._is_steady or is_ours or is_settled(lent)
        before = None if is_safe else snapshot(lent)
        try:
            result = function(*arguments)
        except USER_ERRORS as error:
            refuse_memory_error(error)
            raise Raised(name, error) from None
        if not is_safe and snapshot(lent) != before:
            raise mutation(function, name, "its action" if name == "step" else "its world")
        return result

    def _wrong(self, name: str, value: object, wanted: str) -> WrongResult:
        return WrongResult(name, getattr(self._model, name), value, wanted)
