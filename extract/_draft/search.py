"""The search for a draft: each way to see the screens is learnt, and the best replay wins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from .._recordings.episodes import Record
from .._vocabulary.outcomes import Outcome
from .footage import Footage, footage_of
from .learning.dynamics import Dynamics, dynamics_of, fields_in
from .learning.table import Choice, Effort
from .library.looking import misfit
from .program import Program
from .pruning import without_guesswork, without_idlers
from .seeing.scenes import Scene, scenes_of
from .writing.drawing import define_render
from .writing.playing import define_actions, define_playing
from .writing.reading import define_readers
from .writing.world import Field, define_things, define_types

_THING, _BRANCH, _WRONG = 12, 2, 1.5
# A draft as short as this is not worth a rival.
_SHORT_ENOUGH = 180
# For wider searches in the first scene: a few seconds. Each later scene adds half as much.
_EFFORT = 4e8


@dataclass(frozen=True)
class Draft:
    scene: Scene
    dynamics: Dynamics
    program: Program
    # The name of the type that `read` gives.
    reading: str


def _layouts(footage: Footage, program: Program) -> dict[int, Any]:
    read_layout = program.names["read_layout"]
    return {n: read_layout(n, [footage.screens[k] for k in f]) for n, f in footage.frames.items()}


def _draft(scene: Scene, effort: Effort) -> Draft:
    program = Program()
    define_things(scene, program)
    define_readers(scene, program, define_types(scene, program, []))
    dynamics = dynamics_of(scene, program, _layouts(scene.footage, program), effort)
    return _written(program, *without_idlers(scene, dynamics, is_strict=False))


def _written(program: Program, scene: Scene, dynamics: Dynamics) -> Draft:
    hidden = [Field(one.name, one.kind, one.about) for one in dynamics.variables if one.start]
    reading = define_types(scene, program, hidden)
    define_readers(scene, program, reading)
    define_playing(scene, dynamics, program, reading)
    define_actions(dynamics, scene, program)
    define_render(scene, program)
    return Draft(scene, dynamics, program, reading)


def _replayed(draft: Draft) -> Iterator[bool]:
    """Whether each move that changes the screen is predicted, from the start of its attempt."""
    footage, names = draft.scene.footage, draft.program.names
    layouts, worlds = _layouts(footage, draft.program), dict[int, Any]()
    for turn in footage.turns:
        layout, frame = layouts[footage.levels[turn.before]], turn.before
        if frame not in worlds:
            last = worlds.get(footage.resets.get(frame, -1)) if draft.dynamics.lasting else None
            worlds[frame] = names["restart"](layout, last) if last else names["start"](layout)
            if frame in footage.resets:
                yield bool(names["render"](layout, worlds[frame]) == footage.screens[frame])
        result = names["step"](layout, worlds[frame], turn.action)
        if not turn.outcome:
            worlds[frame + 1] = worlds[frame] if isinstance(result, Outcome) else result
        if isinstance(result, Outcome) or turn.outcome:
            yield result is turn.outcome
        elif footage.screens[frame + 1] != footage.screens[frame]:
            yield bool(names["render"](layout, result) == footage.screens[frame + 1])


def _outlasting(draft: Draft) -> Iterator[set[str]]:
    """What a RESET may leave: a mark, or a gauge that it has left, with what is behind that."""
    scene, variables = draft.scene, {one.name: one for one in draft.dynamics.variables}
    for name in (*["mark"] * bool(scene.mark), *scene.flashes):
        yield {name, f"{name}_age"}
    for gauge in scene.gauges:
        firsts = {gauge.values[own[0]] for own in scene.footage.frames.values()}
        if len(firsts | {gauge.values[frame] for frame in scene.footage.resets}) > 1:
            behind = fields_in(variables[gauge.name].sources) & variables.keys()
            yield {gauge.name, *(name for name in behind if variables[name].start)}


def _with_restart(draft: Draft, right: int) -> Draft:
    """With each thing outlasting a RESET for which more than `right` screens are then predicted."""

    def keeping(names: frozenset[str]) -> Draft:
        return _written(draft.program, draft.scene, replace(draft.dynamics, lasting=names))

    lasting = frozenset[str]()
    for names in _outlasting(draft) if draft.scene.footage.resets else ():
        if (more := sum(_replayed(keeping(lasting | names)))) > right:
            lasting, right = lasting | names, more
    return keeping(lasting)


def _length(draft: Draft) -> float:
    """Of the program, roughly in bits."""
    changes = [one.change for one in draft.dynamics.variables]
    parts = [
        part
        for one in (*changes, draft.dynamics.ending)
        for part in (one.branches if isinstance(one, Choice) else one)
    ]
    length = sum(_BRANCH + part.effect.cost + sum(t.cost for t in part.tests) for part in parts)
    return _THING * len(changes) + length


def _is_plain_grid(scene: Scene) -> bool:
    """Whether little lies over the cells."""
    firsts = {level: scene.footage.pixels[own[0]] for level, own in scene.footage.frames.items()}
    shares = [misfit(firsts[n], grid) / firsts[n].size for n, grid in (scene.grids or {}).items()]
    return scene.is_tidy and min(shares) < 0.04


def best_draft(record: Record) -> Draft:
    """The record must be of screens, and have a transition."""
    rivals, effort = list[tuple[float, list[bool], Draft]](), Effort()
    for scene in scenes_of(footage_of(record)):
        if not scene.grids and any(2 * length <= _SHORT_ENOUGH for length, *_ in rivals):
            break
        effort.allowed += _EFFORT / 2 ** len(rivals)
        results = list(_replayed(draft := _draft(scene, effort)))
        length = _length(draft) + _WRONG * results.count(False)
        # A grid carries over to new levels better, so pixels must be clearly shorter.
        weight = 1 if not scene.grids else 0.5 if _is_plain_grid(scene) else 0.9
        rivals.append((length * weight, results, draft))
        if length <= _SHORT_ENOUGH and 30 * results.count(False) <= len(results):
            break
    _, results, best = min(rivals, key=lambda rival: rival[0])
    if 2 * sum(results) >= len(results):
        return best if all(results) else _with_restart(best, sum(results))
    plainer = without_guesswork(best.dynamics)
    return _written(best.program, *without_idlers(best.scene, plainer, is_strict=True))
