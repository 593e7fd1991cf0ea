"""The plans for a game's source, played one after another on the real engine.

A level is solved from one first state, but a game may carry something over from the level before.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .._games.addresses import setting_up
from .._recordings.actions import format_action
from .._runner.crashes import USER_ERRORS, Crash, prints_aside
from .._runner.source_game import SourceGame
from .._runner.values import by_fields
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Chosen, Dice, bare, drawing_from
from .answers import Answer

_RECORD_IT = "record the way there with `extract record --plan`, and solve again"


def played_in_order(
    game: SourceGame, answers: Mapping[int, Answer], unrecorded: Mapping[int, Any] | None = None
) -> dict[int, Answer]:
    """After a level that is not won, a new game is set to the next.

    `unrecorded` has the first worlds that come from such a jump.
    """
    result, run, arrived, world = dict(answers), None, None, None
    for number, answer in sorted(answers.items()):
        if unrecorded and number in unrecorded:
            arrival: Any = world if number == arrived else None
            answer = result[number] = _after_a_jump(answer, unrecorded[number], arrival)
        if answer.plan is None:
            continue
        after = "the plans before it" if number == arrived else "the start of the level"
        strange: set[str] = set()
        try:
            with prints_aside(), setting_up():
                if run is None or number != arrived:
                    run = game.new_run()
                    run.play(RESET)
                    if number:
                        run.jump(number)
                arrived, trouble = None, "does not win"
                for move in answer.plan:
                    action = bare(move)
                    strange |= set() if run.offers(action) else {format_action(action)}
                    moment = _played(run, move)
                    if moment.level > number or moment.state == "WIN":
                        arrived, trouble, world = moment.level, "", moment.world
                    if not trouble or moment.state == "GAME_OVER":
                        break
        except USER_ERRORS as error:
            arrived, trouble = None, f"raises {Crash.of(error).error}"
        notes = [f"on the real engine, after {after}, this plan {trouble}"] * bool(trouble)
        notes += [f"this plan has {min(strange)}, which the game does not offer"] if strange else []
        result[number] = replace(
            answer, wins_on_engine=not trouble, warnings=(*answer.warnings, *notes)
        )
    return result


def _played(run: Any, move: Any) -> Any:
    """The game draws what the plan chooses."""
    with drawing_from(Dice(move.choices) if type(move) is Chosen else None):
        return run.play(bare(move))


def _after_a_jump(answer: Answer, first: Any, arrival: Any) -> Answer:
    """A verdict about every run is worth little if the level never begins as it was taken to."""
    if answer.states is None or (arrival is not None and by_fields(arrival) == by_fields(first)):
        return answer
    if arrival is None:
        doubt = "no recording or plan leads to this level, so it was begun with set_level"
        return replace(answer, warnings=(*answer.warnings, doubt))
    reason = f"the plans before it lead to another first state than set_level gives: {_RECORD_IT}"
    return replace(answer.fallback or Answer("unknown"), reason=reason, fault=answer.fault)
