"""The game of a project with `FROM_SOURCE`, whose readings are the real engine's own states."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import Place, Problem, refused
from .._games.addresses import setting_up
from .._games.engine import installed_engine
from .._games.reach import reach_of
from .._imports.parser import parsed
from .._vocabulary.actions import RESET
from .crashes import USER_ERRORS, Crash, prints_aside
from .importer import Importer
from .values import by_fields

if TYPE_CHECKING:
    from .._games.runs import Moment, Run

Result = TypeVar("Result")
# The engine marks these as final, and `playing.step` does their work.
_FINAL = ("perform_action", "_set_action", "is_action_complete")


class SourceGame:
    def __init__(self, importer: Importer, game_class: type) -> None:
        root = importer.resolver.root
        self.engine, self._class = installed_engine(root), game_class
        self._random = importer.random
        self._place = Place(root / "model" / "__init__.py")
        _require_a_game(game_class, self._place)
        # These import the engine, which only such a project needs.
        from .game_globals import Globals, tables_of

        files = {path: module for path, module in importer.imported().items() if path.is_file()}
        asking = [p for p in files if p == self._place.path or p.parent == root / "model" / "rules"]
        played = {path: module for path, module in files.items() if path not in asking}
        claims = root / "model" / "claims.txt"
        words = re.findall(r"\w+", claims.read_text("utf-8", "replace")) if claims.is_file() else []
        self._reach = reach_of(
            played=map(parsed, [*played, *self.engine.files]),
            asking=map(parsed, asking),
            predicates=[word for word in words if word in vars(files[self._place.path])],
            given={*(one.__name__ for one in game_class.__mro__), *tables_of(played)},
        )
        self.globals = Globals(root, played, self._reach)

    def new_run(self) -> "Run":
        from .._games.runs import Run

        self.globals.rewind()
        return self._set_up("the game does not start", partial(Run, self._class, self._reach))

    @property
    def is_seeded(self) -> bool:
        """Whether it has seeded `random` itself, so that it draws here what it drew before."""
        return bool(self._random.was_seeded)

    def first_worlds(self) -> dict[int, Any]:
        """Of every level, for where no recording shows how it begins."""
        return {level: moment.world for level, moment in enumerate(self._first_moments)}

    @cached_property
    def _first_moments(self) -> list["Moment"]:
        return self._set_levels_up()

    def _set_levels_up(self) -> list["Moment"]:
        run, moments = self.new_run(), []
        for level in run.levels:
            work = partial(run.jump, level) if level else partial(run.play, RESET)
            moments.append(self._set_up(f"setting up level {level} raised", work))
            self.globals.note()
        return moments

    @cached_property
    def doubts(self) -> list[Problem]:
        """Why the first worlds may not stand for every run of the game."""
        found = []
        with prints_aside():
            pairs = list(enumerate(zip(self._first_moments, self._set_levels_up(), strict=False)))
        for level in [n for n, (a, b) in pairs if by_fields(a.world) != by_fields(b.world)][:1]:
            cause = f"level {level} is set up differently each time"
            found.append(Problem(cause, self._place, "draw from a random.Random(seed)", "engine"))
        for level in [n for n, (moment, _) in pairs if moment.has_views][:1]:
            cause = (
                f"level {level} keeps an array and a view of it, which Lean takes for two arrays"
            )
            found.append(Problem(cause, self._place, "keep a .copy(), or the indices", "alias"))
        if self._reach.may_read_a_random_name:
            cause = "play makes a sprite with a random name, and reads names"
            found.append(Problem(cause, self._place, "give each new sprite a `name`", "engine"))
        return found

    def _set_up(self, doing: str, work: Callable[[], Result]) -> Result:
        """For the code that runs between attempts, without which nothing can be judged."""
        try:
            with setting_up():
                return work()
        except USER_ERRORS as error:
            raise Crash.of(error).refusal(doing, self._place) from None


def _require_a_game(game_class: type, place: Place) -> None:
    from arcengine import ARCBaseGame

    if not issubclass(game_class, ARCBaseGame):
        cause = "with FROM_SOURCE, World must be a subclass of arcengine's ARCBaseGame"
        raise refused(cause, place, "import the game's class as World", "bad-model")
    for name in (n for n in _FINAL if getattr(game_class, n) is not getattr(ARCBaseGame, n)):
        cause = f"the game overrides `{name}`, which the engine forbids"
        raise refused(cause, place, "move that code into `step`", "bad-model")
