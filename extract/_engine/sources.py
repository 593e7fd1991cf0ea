"""A game's own Python, from a path that the user gives. It is loaded as arc-agi loads it."""

import inspect
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from .._errors import ExtractError, Place, refused, trying_to
from .._runner.crashes import USER_ERRORS, Crash
from .catalogue import Description, find_game


@dataclass(frozen=True)
class GameSource:
    description: Description
    path: Path

    @property
    def id(self) -> str:
        return self.description.game_id

    @property
    def class_name(self) -> str:
        return self.description.class_name

    @cached_property
    def module(self) -> ModuleType:
        with trying_to("read the game", self.path, "engine"):
            text = self.path.read_bytes()
        module = ModuleType(f"arc_agi_3.{self.id}")
        try:
            # The file's name lets a tracer, and a traceback, find the game's lines.
            exec(compile(text, str(self.path), "exec", dont_inherit=True), vars(module))
        except USER_ERRORS as error:
            raise Crash.of(error).refusal("loading the game raised", Place(self.path)) from None
        return module

    @cached_property
    def game_class(self) -> type:
        from arcengine import ARCBaseGame

        found = getattr(self.module, self.class_name, None)
        if not (isinstance(found, type) and issubclass(found, ARCBaseGame)):
            cause = f"there is no subclass of ARCBaseGame named {self.class_name}"
            hint = 'give the name as "class_name" in metadata.json'
            raise refused(cause, Place(self.path), hint, "engine")
        return found

    def new_game(self) -> Any:
        """An instance, before the RESET that opens every recording."""
        takes_seed = "seed" in inspect.signature(self.game_class).parameters
        try:
            return self.game_class(**({"seed": 0} if takes_seed else {}))
        except USER_ERRORS as error:
            raise Crash.of(error).refusal("the game does not start", Place(self.path)) from None


def find_source(given: Path) -> GameSource:
    """`given` is a game's folder, the folder of one version, or its .py file."""
    given = given.resolve()
    if not given.exists():
        hint = "give a game's folder, which holds <version>/metadata.json"
        raise refused("there is no such game", Place(given), hint, "engine")
    folder = given if given.is_dir() else given.parent
    source = source_of(find_game(folder, None, is_one_game=True))
    if given.is_file() and given != source.path.resolve():
        raise _elsewhere(source.description, given)
    return source


def source_of(description: Description) -> GameSource:
    for name in (description.class_name.lower(), description.class_name):
        if (path := description.folder / f"{name}.py").is_file():
            return GameSource(description, path)
    raise _elsewhere(description, description.folder)


def _elsewhere(description: Description, given: Path) -> ExtractError:
    name = f"{description.class_name.lower()}.py"
    cause = f"the engine looks for the game {description.game_id} in {name}"
    return refused(cause, Place(given), code="engine")
