"""Taking out of a draft what explains nothing, since it only misleads the reader."""

from dataclasses import replace

from .learning.dynamics import Dynamics, fields_in, needed
from .learning.table import Branch, Choice, Edit, Variable
from .library.mechanics import ABSENT
from .seeing.scenes import Scene

# The length of a branch with two plain tests.
_PLAIN = 12


def _is_plain(part: Branch | Edit) -> bool:
    return part.effect.cost + sum(test.cost for test in part.tests) <= _PLAIN


def _plain_choice(choice: Choice) -> Choice:
    *others, last = choice.branches
    return replace(choice, branches=(*filter(_is_plain, others), last)) if choice.errors else choice


def _plain(variable: Variable) -> Variable:
    if isinstance(change := variable.change, Choice):
        return replace(variable, change=_plain_choice(change))
    return replace(variable, change=tuple(filter(_is_plain, change)))


def without_guesswork(dynamics: Dynamics) -> Dynamics:
    """For a draft that is mostly wrong, whose long branches are likely to fit by chance."""
    variables = tuple(map(_plain, dynamics.variables))
    return replace(dynamics, variables=variables, ending=_plain_choice(dynamics.ending))


def without_idlers(scene: Scene, dynamics: Dynamics, is_strict: bool) -> tuple[Scene, Dynamics]:
    """Without the gauges that nothing reads and that are never predicted to change.

    If `is_strict`, also without those that are wrong at a third of their changes.
    """
    variables = {one.name: one for one in dynamics.variables}
    for gauge in reversed(scene.gauges):
        own = variables[gauge.name]
        effects = {source for source in own.sources if "ABSENT" not in source}
        firsts = {
            str(v)
            for frame, v in enumerate(gauge.values)
            if not scene.footage.follows[frame] and frame not in gauge.leftovers
        }
        is_still = effects == {f"w.{own.name}"} or effects == firsts - {"None", str(ABSENT)}
        is_poor = isinstance(own.change, Choice) and 3 * own.change.errors >= gauge.changes
        others = [source for one in variables.values() if one is not own for source in one.sources]
        is_read = own.name in fields_in([*others, dynamics.ending.source])
        if (is_still or (is_strict and is_poor)) and not is_read:
            del variables[own.name]
    gauges = [gauge for gauge in scene.gauges if gauge.name in variables]
    kept = needed(variables, dynamics.ending, dynamics.shorthands)
    return replace(scene, gauges=gauges), replace(dynamics, variables=kept)
