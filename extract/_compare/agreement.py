"""A level of the model and of the game's translation as one game, which fails where they part.

A closed set of that game shows that they agree on every run: see `Search/Agreement.lean`. Both
translations are generated as the project `Game`, so the game's is then renamed.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Self

from .._check.pixels import pixel_fault
from .._proof.evidence import Evidence
from .._proof.interface import interface_module, model_module
from .._proof.source import ModelSource
from .._proof.theorems import Addition, Theorem, lean_module
from .._solve import clicks
from .._solve.certificates import closed_set, constant_on
from .._solve.clicks import ClickLevel
from .._solve.levels import Condition, Level
from .._solve.regions import SCREEN, Region
from .._solve.search import Exploration
from .._vocabulary.outcomes import Outcome

_REAL: Final = "RealGame"
_SENT: Final = "Game.Search.Sent"
_HEADING = re.compile(r"^(import|namespace|open|end) .*", re.MULTILINE)
_PROJECT = re.compile(r"(?<= )Game\b")


class Parted(Exception):
    """The model and the game differ after this step."""


def _real_module(name: str) -> str:
    return name.replace("Game.", "Game.Real.", 1)


def _renamed(modules: Mapping[str, str]) -> dict[str, str]:
    def line(found: re.Match[str]) -> str:
        return _PROJECT.sub("Game.Real" if found[1] == "import" else _REAL, found[0])

    return {_real_module(name): _HEADING.sub(line, text) for name, text in modules.items()}


def shared_modules(model: ModelSource, game: ModelSource, evidence: Evidence) -> dict[str, str]:
    """The game's translation, and `sent`."""
    own, real = (clicks.other_actions(source) for source in (model, game))
    (case, _), (real_case, _) = (clicks.case_of(one, SCREEN.first) for one in (model, game))
    arms = [f"| .{case} ⟨x, y⟩ => .{real_case} ⟨x, y⟩"]
    arms += [
        f"| {one} => {other.replace('Model.', f'{_REAL}.Model.')}"
        for one, other in zip(own, real, strict=True)
    ]
    sent = "\n  ".join([f"def sent : Act → {_REAL}.Act", *arms])
    imports = ["Extract.Search.Agreement", "Game.Interface", _real_module("Game.Interface")]
    about = "Each translation has a type of actions. This is the same action in the game's."
    translation = {
        "Game.Types": model_module(game, "types"),
        "Game.Model": model_module(game, "definitions"),
        "Game.Interface": interface_module(game, evidence),
    }
    opens = "Extract Extract.Py"
    return _renamed(translation) | {
        _SENT: lean_module(imports, about, [sent], namespace="Game", opens=opens)
    }


@dataclass(frozen=True, eq=False)
class PairLevel(ClickLevel):
    """Its worlds are pairs: the model's, and the game's."""

    sides: tuple[Level, Level] = field(kw_only=True)

    @classmethod
    def of(cls, model: Level, game: Level) -> Self:
        start = (model.start, game.start)
        return cls(model.game, model.number, model.layout, start, sides=(model, game))

    def step(self, w: Any, action: Any) -> Any:
        results = tuple(side.step(one, action) for side, one in zip(self.sides, w, strict=True))
        if any(isinstance(one, Outcome) for one in results):
            if results[0] is not results[1]:
                raise Parted
            return results[0]
        drawn, shown = (
            side.game.driver.render(side.layout, one)
            for side, one in zip(self.sides, results, strict=True)
        )
        if pixel_fault(drawn, shown, self.game.model.undrawn):
            raise Parted
        return results

    def key(self, w: Any) -> Hashable:
        return tuple(side.key(one) for side, one in zip(self.sides, w, strict=True))

    def refined(self, w: Any, regions: Sequence[Region]) -> Sequence[Region] | None:
        coarse = self.sides[0].refined(w[0], regions)
        return coarse and self.sides[1].refined(w[1], coarse)

    def suggested(self, w: Any) -> list[Any]:
        return self.every(w)

    def lean_of(self, function: str) -> tuple[str, str]:
        """The function at this level's layout, in the model and in the game."""
        own, real = (
            f"({space}{function} ({space}Replay.levelLayout {self.number}))"
            for space in ("", f"{_REAL}.")
        )
        return own, real

    @property
    def lean_step(self) -> str:
        return f"(Search.paired {' '.join(self.lean_of('step'))} sent)"

    @property
    def lean_start(self) -> str:
        return f"({self.sides[0].lean_start}, {_REAL}.{self.sides[1].lean_start})"

    @property
    def lean_world(self) -> str:
        return f"(World × {_REAL}.World)"

    @property
    def lean_asking(self) -> str:
        asking = " ".join(self.lean_of("Search.Clicks.asking"))
        return f"(Search.Regions.Asking.paired {asking} sent fun _ _ => rfl)"

    @property
    def asking_modules(self) -> Mapping[str, str]:
        real = {clicks.MODULE: clicks.asking_module(self.sides[1].game.source)}
        return {**super().asking_modules, **_renamed(real)}

    @property
    def is_on_engine(self) -> bool:
        return True

    @property
    def imports(self) -> list[str]:
        return [*super().imports, _SENT]

    def lean_worlds(self, worlds: Sequence[Any], name: str) -> tuple[Mapping[str, str], list[str]]:
        own, real = (
            side.lean_worlds([pair[n] for pair in worlds], name)[1]
            for n, side in enumerate(self.sides)
        )
        about, space = "One side of each pair of worlds.", f"{name}.Side"
        modules = [
            {space: lean_module(["Game.Interface"], about, paragraphs, namespace=space)}
            for paragraphs in (own, real)
        ]
        pair = f"({space}.world i, {space.replace('Game', _REAL, 1)}.world i)"
        definition = f"noncomputable def world (i : Nat) : {self.lean_world} :=\n  {pair}"
        return modules[0] | _renamed(modules[1]), [definition]


def agreement(level: PairLevel, explored: Exploration, shared: Mapping[str, str]) -> Addition:
    regions = level.game.model.undrawn
    undrawn = f"[{', '.join('⟨{}, {}, {}, {}⟩'.format(*one) for one in regions)}]"
    (render, real_render), (step, real_step) = level.lean_of("render"), level.lean_of("step")
    looks = Condition(bool, f"Search.looksSame {undrawn} {render} {real_render}")
    certificate = constant_on(level, closed_set(level, explored), looks, True)
    start = level.sides[0].lean_start
    theorem = Theorem(
        f"Game.Levels.L{level.number}_same",
        f"∀ as : List Act, Search.Agree {undrawn}\n"
        f"  (Search.shown {render}\n    (Replay.play {step} {start} as))\n"
        f"  (Search.shown {real_render}\n"
        f"    (Replay.play {real_step} {_REAL}.{start} (as.map sent)))",
        f"After any actions in level {level.number}, the model and the game show the same screen"
        f"{' outside UNDRAWN' * bool(regions)}, or have ended the level in the same way. "
        "Neither ever fails.",
    )
    proof = theorem.declared(f"Search.agree {certificate.theorem}", "Game")
    about = f"Level {level.number} of the model is that of the game."
    last = lean_module(list(certificate.modules)[-1:], about, [proof], namespace="Game")
    modules = {**shared, **certificate.modules, f"Game.Search.L{level.number}": last}
    return Addition(modules, (theorem,), f"level {level.number}")
