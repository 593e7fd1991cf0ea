"""A run as Lean: its actions, and the theorem that they win."""

from .._proof.terms import Terms
from .._proof.theorems import nested
from .._runner.crashes import prints_aside
from .._types.base import to_data
from .._vocabulary.chance import opened
from .._vocabulary.outcomes import WON
from .levels import Level
from .search import Run

_ACTIONS_IN_A_LEG = 20
_PLAYED = 'same_iff.mp (by_kernel "in Lean, the run fails or leads elsewhere than in Python")'


def winning_run(level: Level, run: Run, namespace: str) -> list[str]:
    """Declares `run` and `wins`."""
    game, terms = level.game, Terms(level.game.source.translation)
    paragraphs, w, first, (choices, run) = [], level.start, level.lean_start, opened(run)
    if level.has_many_starts:
        with prints_aside():
            w, first = game.driver.start(level.layout, choices), "first"
        world = terms.term(game.world_data(w), game.source.world)
        start = f"start (Replay.levelLayout {level.number}) {list(choices)}"
        paragraphs += [
            f"noncomputable def first : World := {world}",
            f"theorem started : {start} = .ok first :=\n  {_PLAYED}",
        ]
    before, move = first, game.source.move
    lows = range(0, len(run), _ACTIONS_IN_A_LEG)
    for n, low in enumerate(lows):
        leg = run[low : low + _ACTIONS_IN_A_LEG]
        with prints_aside():
            for action in leg:
                w = level.step(w, action)
        actions = (terms.term(to_data(action, move), move) for action in leg)
        listed = ",\n   ".join(actions)
        paragraphs.append(f"noncomputable def leg{n} : List Act :=\n  [{listed}]")
        after = f"world{n}"
        result = ".ok (.ended .WON)" if w is WON else f".ok (.world {after})"
        if w is not WON:
            world = terms.term(game.world_data(w), game.source.world)
            paragraphs.append(f"noncomputable def {after} : World := {world}")
        paragraphs.append(
            f"theorem played{n} : Replay.play {level.lean_step} {before} leg{n} = {result} :=\n"
            f"  {_PLAYED}"
        )
        before = after
    legs, played = ([f"{name}{n}" for n in range(len(lows))] for name in ("leg", "played"))
    paragraphs += [
        f"noncomputable def run : List Act := {nested('List.append', legs, '')}",
        f"theorem wins : everWon {level.lean_step} {first} run = true :=\n"
        f"  Search.won {nested('Search.play_append', played, '')}",
    ]
    return [f"namespace {namespace}", *terms.resolved(paragraphs), f"end {namespace}"]
