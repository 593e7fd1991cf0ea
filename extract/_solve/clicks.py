"""A level of an ARC game, in which one click stands for each region of the screen."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

from .. import _types as t
from .._lean.messages import UNDECIDED, Message
from .._proof.source import ModelSource
from .._proof.theorems import lean_module
from .._runner.crashes import prints_aside
from .._runner.timer import Overrun, time_limit
from .._types.base import to_data
from .._types.rows import Rows, literal
from .._vocabulary.actions import OFF_GRID, Key
from .levels import Level
from .questions import asking_step
from .regions import SCREEN, Region

MODULE: Final = "Game.Search.Clicks"
LOST_TRACK: Final = "Lean could not show that `step` treats the clicks in a region alike"
_OTHERS = (*Key, OFF_GRID)
# A search for a plan looks for new regions only now and then. A certificate does in every world.
_WORLDS_BETWEEN_LOOKS = 8
_HEARTBEATS = 400_000


def lost_track(error: Message) -> bool:
    """The kernel is stuck on a click that no question has settled, or the rewriting is wrong."""
    is_stuck = error.headline in (UNDECIDED, f"{UNDECIDED} (application type mismatch)")
    return is_stuck or (error.path or "").endswith("/Search/Clicks.lean")


def case_of(source: ModelSource, action: object) -> tuple[str, t.Type]:
    """The constructor of `Act` that holds such an action, and the type that it holds."""
    assert isinstance(source.act, t.Union)
    name = type(action).__name__
    member = next(one for one in source.act.members if getattr(one, "name", None) == name)
    return source.translation.spelling.case(source.act, member), member


def other_actions(source: ModelSource) -> list[str]:
    spelling = source.translation.spelling
    return [spelling.term(to_data(action, source.act), source.act) for action in _OTHERS]


def asking_module(source: ModelSource) -> str:
    """It defines `asking`, which is a `Search.Regions.Asking (step layout)`."""
    case, click = case_of(source, SCREEN.first)
    assert isinstance(click, t.Record)
    paragraphs = [
        f"section\nopen Extract.Py.Notation\n{asking_step(source, click)}\nend",
        # As a closed equation, it goes straight to the kernel.
        f"set_option maxHeartbeats {_HEARTBEATS} in\n"
        "theorem agrees : (fun layout w x y => run (.plain x y) layout w) =\n"
        f"    fun layout w x y => step layout w (.{case} ⟨x, y⟩) := by\n"
        "  with_unfolding_all eq_refl",
        "noncomputable def asking (layout : Layout) : Search.Regions.Asking (step layout) where\n"
        f"  others := [{', '.join(other_actions(source))}]\n"
        f"  click x y := .{case} ⟨x, y⟩\n"
        "  onto action := by\n"
        "    rcases action with value | value | value <;> cases value <;> simp\n"
        "  run asker := run asker layout\n"
        "  agrees w x y := congrFun (congrFun (congrFun (congrFun agrees layout) w) x) y",
    ]
    about = "`step` on a click, by what it asks about the click's coordinates."
    imports = ["Extract.Search.Regions", "Game.Interface"]
    return lean_module(imports, about, paragraphs, namespace=MODULE, opens="Extract Extract.Py")


@dataclass
class _Split:
    # None once there are too many.
    regions: Sequence[Region] | None = (SCREEN,)
    moves: list[Any] = field(default_factory=list)
    looks: int = 0
    known: set[Any] = field(default_factory=set)


@dataclass(frozen=True, eq=False)
class ClickLevel(Level):
    """Its regions get finer as worlds are met. With too many, every click is tried by itself."""

    _split: _Split = field(default_factory=_Split)

    def learn(self, worlds: Iterable[Any]) -> None:
        split = self._split
        for w in worlds:
            if split.regions is not None and (key := self.key(w)) not in split.known:
                found = self.refined(w, split.regions)
                if not found or len(found) + len(_OTHERS) != len(split.moves):
                    firsts = (one.first for one in found or ())
                    split.moves = [*firsts, *_OTHERS] if found else self.game.actions()
                    split.regions = found
                split.known.add(key)

    @property
    def actions(self) -> list[Any]:
        if not self._split.moves:
            self._split.moves = self.game.actions()
            with suppress(Overrun), prints_aside(), time_limit(self.game.budget.seconds):
                self.learn([self.start])
            self._split.regions = self._split.regions if self._split.known else None
        return self._split.moves

    @property
    def regions(self) -> Sequence[Region] | None:
        return self._split.regions

    @property
    def ignored(self) -> tuple[t.Type, ...]:
        return ()

    def every(self, w: Any) -> list[Any]:
        if self._split.looks % _WORLDS_BETWEEN_LOOKS == 0:
            self.learn([w])
        self._split.looks += 1
        return self.actions

    @property
    def lean_asking(self) -> str:
        return f"({MODULE}.asking (Replay.levelLayout {self.number}))"

    @property
    def asking_modules(self) -> Mapping[str, str]:
        return {MODULE: asking_module(self.game.source)}

    def lean_actions(self, regions: Sequence[Region] | None) -> tuple[Mapping[str, str], list[str]]:
        if regions is None:
            return super().lean_actions(None)
        masks = (Rows((sum(1 << n for n in one[axis]),) for one in regions) for axis in (0, 1))
        names = ("columns", "rows")
        covers = '(by_kernel "the regions leave a click out")'
        return self.asking_modules, [
            *(rows.definitions(name, "Nat", str) for name, rows in zip(names, masks, strict=True)),
            "noncomputable def regions : Search.Regions :=\n"
            f"  ⟨{literal(len(regions))}, columns, rows⟩",
            self.actions_as(f"regions.actions {self.lean_asking}\n    {covers}"),
        ]


def by_regions(level: Level) -> Level:
    if level.game.model.action_type is not None or level.game.has_chance:
        return level
    return ClickLevel(level.game, level.number, level.layout, level.start)
