"""The one place that calls a model's `start` and `step`, and the functions of a world.

It holds each result to its kind. What a fault means, a mismatch or a counterexample or a refusal,
is for the caller to say.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from .._errors import ExtractError
from .._screens.pictures import Screen, is_integer_matrix
from .._vocabulary.chance import Chosen, Dice, drawing_from
from .._vocabulary.outcomes import Outcome
from .branches import every_branch
from .copies import copied
from .crashes import USER_ERRORS, Crash
from .mistakes import mutation, wrong_result
from .model import Function, Model
from .stops import refuse_memory_error
from .values import is_settled, snapshot

_MOST_REMEMBERED = 256
_OWNING_THE_WORLD = frozenset({"step", "restart", "animate", "render_end"})
_SCREEN = "a Screen, or a 2-D array of integers"
_SCREENS = "a list of the screens before the settled one, which may be empty"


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


def caught(call: Function, *arguments: Any) -> Any:
    """What a method of the driver gives, or its `Raised`."""
    try:
        return call(*arguments)
    except Raised as raised:
        return raised


def resumed(model: Model, started: Any, reading: Any) -> Any:
    """Where an attempt begins. A game's source keeps state over a RESET or a win, so there it is
    what the real engine has."""
    return reading if model.game and reading is not None else started


class Driver:
    """No call changes the world that it is given, so a caller may keep worlds, and branch.

    `step` gets a copy of its own, and a result shares nothing with the layout or a constant, just
    as in Lean. `is_steady` spares all that, where the compiler has shown that nothing can tell.
    A game that `is_translated` has no layout to share with, and changes no constant, so its results
    need no second copy.
    """

    def __init__(
        self, model: Model, *, is_steady: bool = False, is_translated: bool = False
    ) -> None:
        self._model, self._is_steady = model, is_steady
        # By id. A search passes the same worlds and actions again and again.
        self._settled: dict[int, object] = {}
        self._keeps_results = is_translated and model.game is not None

    def start(self, layout: Any, choices: Sequence[int] | Dice = ()) -> Any:
        dice = choices if isinstance(choices, Dice) else Dice(choices)
        return self._world("start", self._drawing(dice, "start", layout))

    def restart(self, layout: Any, world: Any) -> Any:
        """Only for a model that has it."""
        return self._world("restart", self._call("restart", layout, self._own(world)))

    def step(self, layout: Any, world: Any, move: Any, dice: Dice | None = None) -> Any:
        """The next world, or an `Outcome`. The move is an action, or a `Chosen` one."""
        result = self._acting("step", layout, world, move, dice)
        if type(result) is not self._model.world_type and not isinstance(result, Outcome):
            raise self._wrong("step", result, "a World, WON or LOST")
        return result if self._keeps_results else self._own(result)

    def starts(self, layout: Any) -> Iterator[tuple[Chosen | None, Any]]:
        """Each way to choose, with its first world or its `Raised`. There may be no end to them."""
        for dice, result in every_branch(lambda dice: caught(self.start, layout, dice)):
            yield dice.with_choices(None), result

    def branches(self, layout: Any, world: Any, action: Any) -> Iterator[tuple[Any, Any]]:
        """Likewise each move that takes this action, with what `step` gives."""
        for dice, result in every_branch(partial(caught, self.step, layout, world, action)):
            yield dice.with_choices(action), result

    def _world(self, name: str, world: Any) -> Any:
        if type(world) is not self._model.world_type:
            raise self._wrong(name, world, "a World")
        return self._own(world)

    def _acting(self, name: str, layout: Any, world: Any, move: Any, dice: Dice | None) -> Any:
        action, given = (move.action, move.choices) if type(move) is Chosen else (move, ())
        return self._drawing(dice or Dice(given), name, layout, self._own(world), action)

    def _drawing(self, dice: Dice, name: str, *arguments: Any) -> Any:
        with drawing_from(dice):
            result = self._call(name, *arguments)
            # A generator runs the model's code only now.
            is_lazy = name == "animate" and isinstance(result, Iterator)
            return self._run(name, list, result) if is_lazy else result

    def _own(self, world: Any) -> Any:
        return world if self._is_steady or self._is_settled(world) else copied(world)

    def _is_settled(self, value: object) -> bool:
        if id(value) in self._settled:
            return True
        if not is_settled(value):
            return False
        if len(self._settled) == _MOST_REMEMBERED:
            self._settled.clear()
        self._settled[id(value)] = value
        return True

    def observe(self, layout: Any, world: Any) -> Any:
        """The reading that the world would give."""
        return self._call("observe", layout, world) if self._model.observe else world

    def render(self, layout: Any, world: Any) -> Screen:
        return self._screen("render", self._call("render", layout, world), _SCREEN)

    def animate(self, layout: Any, world: Any, move: Any) -> list[Screen]:
        """It is given the choices that `step` is. So is `render_end`."""
        layers = self._acting("animate", layout, world, move, None)
        if not isinstance(layers, list | tuple):
            raise self._wrong("animate", layers, _SCREENS)
        return [self._screen("animate", layer, _SCREENS) for layer in layers]

    def render_end(self, layout: Any, world: Any, move: Any) -> Screen:
        screen = self._acting("render_end", layout, world, move, None)
        return self._screen("render_end", screen, _SCREEN)

    def _screen(self, name: str, screen: Any, wanted: str) -> Screen:
        if is_integer_matrix(screen):
            return self._run(name, Screen.from_rows, screen)  # type: ignore[no-any-return]
        if not isinstance(screen, Screen):
            raise self._wrong(name, screen, wanted)
        return screen

    def actions(self, layout: Any, world: Any) -> list[Any]:
        """What the model suggests. A set is sorted: the same model must give the same run."""
        result = self._call("actions", layout, world)
        if not isinstance(result, Iterable):
            raise self._wrong("actions", result, "a list of actions")
        if isinstance(result, set | frozenset):
            return sorted(result, key=repr)
        # A generator runs the model's code only now.
        listed: list[Any] = self._run("actions", list, result)
        return listed

    def _call(self, name: str, *arguments: Any) -> Any:
        function, owns_world = getattr(self._model, name), name in _OWNING_THE_WORLD
        lent = arguments[1 + owns_world :]
        is_ours = self._model.game and name in ("render", "actions")
        is_safe = self._is_steady or is_ours or all(map(self._is_settled, lent))
        before = None if is_safe else snapshot(lent)
        result = self._run(name, function, *arguments)
        if not is_safe and snapshot(lent) != before:
            raise mutation(function, name, "its action" if owns_world else "its world")
        return result

    def _run(self, name: str, function: Function, *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except USER_ERRORS as error:
            refuse_memory_error(error)
            raise Raised(name, error) from None

    def _wrong(self, name: str, value: object, wanted: str) -> WrongResult:
        return WrongResult(name, getattr(self._model, name), value, wanted)
