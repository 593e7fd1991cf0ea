"""The form in which a model's record is replayed, and in which its theorems say so.

In the plain form a recorded move is an action. It is `Filmed` where the model draws what passes
during a step, and `Found` where the record leaves something out, or a RESET carries state over.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Self

from .._recordings.episodes import UNNAMED, Record
from .evidence import Evidence
from .likeness import plain_form
from .source import ModelSource
from .twins import twin_of

LAYOUT: Final = "(Replay.levelLayout a.level)"


@dataclass(frozen=True)
class Replays:
    source: ModelSource
    has_undrawn: bool
    is_filmed: bool
    is_found: bool
    # What a reading `a` is compared as, unless it is compared as it is.
    plain_form: str | None

    @classmethod
    def of(cls, source: ModelSource, evidence: Evidence, record: Record) -> Self:
        has_chance = source.step_draws or source.start_draws
        is_found = has_chance or bool(source.restart or source.is_unlogged)
        is_found = is_found or any(frame.action == UNNAMED for frame in record.frames)
        is_filmed = bool(source.animate or source.render_end)
        return cls(
            source, bool(evidence.undrawn), is_filmed, is_found, plain_form(source, evidence)
        )

    @property
    def observer(self) -> str:
        """The function whose result is compared with the readings."""
        return "observePlainly" if self.plain_form else "observe"

    @property
    def modules(self) -> list[str]:
        return ["Frames"] * self.is_filmed + ["Explained"] * self.is_found

    @property
    def acting_type(self) -> str:
        return "(Replay.Filmed Act)" if self.is_filmed else "Act"

    @property
    def move_type(self) -> str:
        return f"(Replay.Found {self.acting_type})" if self.is_found else self.acting_type

    def start(self, layout: str, first: str, choices: str) -> str:
        start = f"start {layout}" + f" {choices}" * self.source.start_draws
        return f"(Replay.resume ({start}) {first})" if self.source.engine else f"({start})"

    def _step(self, layout: str, *, with_frames: bool) -> str:
        if not self.is_filmed:
            return f"(step {layout})"
        return f"(filmedStep {layout})" if with_frames else f"(Replay.unfilmed (step {layout}))"

    def filming(self, layout: str, named: Callable[[str], str] = str) -> str:
        """What makes a `step` compare the screens that pass. `named` may choose the twins."""
        drawing = {"animate": self.source.animate, "renderEnd": self.source.render_end}
        functions = (
            f"({named(name)} {layout})" if function else "(fun _ _ => .raised)"
            for name, function in drawing.items()
        )
        return f"Replay.filmed {'undrawn' if self.has_undrawn else '[]'} {' '.join(functions)}"

    def checked_step(self, layout: str, *, with_frames: bool = True) -> str:
        """The one that the kernel runs on the stored moves."""
        step = f"({twin_of('step')} {layout})"
        if self.is_filmed:
            step = f"({self.filming(layout, twin_of) if with_frames else 'Replay.unfilmed'} {step})"
        return f"(Replay.taking {step} (logging {layout}))" if self.is_found else step

    def passes(self) -> str:
        """What is checked of the attempt `a`."""
        machine = f"{self.start(LAYOUT, 'a.first', 'choices')} {self.checked_step(LAYOUT)}"
        passes = f"a.Passes {machine}\n    (Attempt.check a.level)"
        return f"∃ choices : List Int, {passes}" if self.is_found else passes

    def statement(self, fits: str, *, with_frames: bool = False) -> str:
        """About the attempt `a`."""
        step, start = (
            self._step(LAYOUT, with_frames=with_frames),
            self.start(LAYOUT, "a.first", "choices"),
        )
        if not self.is_found:
            return f"a.Replays {start} {step}\n  ({fits})"
        start = f"(fun {'choices' if self.source.start_draws else '_'} => {start[1:]}"
        return f"a.Explained {start}\n  {step} (logging {LAYOUT})\n  ({fits})"

    def proof(self, sound: str, *, with_frames: bool = False) -> str:
        """Of a `statement`, from `passed`. `sound` says why a `frame` that passes, by `h`, fits."""
        proof = f"Replay.Attempt.Passes.replays passed fun frame h => {sound}"
        if self.is_found:
            proof = f"Replay.Attempt.Replays.explained choices\n    ({proof})"
        if self.is_filmed and not with_frames:
            kind = "Explained" if self.is_found else "Replays"
            proof = f"Replay.Attempt.{kind}.mono\n    ({proof})\n    Replay.filmed_ok"
        return f"passed.elim fun choices passed => {proof}" if self.is_found else proof

    @property
    def reads(self) -> str:
        return f"Replay.Reads ({self.observer} {LAYOUT})"

    @property
    def draws(self) -> str:
        draws = "Replay.DrawsOutside undrawn" if self.has_undrawn else "Replay.Draws"
        return f"{draws} (render {LAYOUT})"
