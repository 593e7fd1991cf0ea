"""The whole check of a project."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from .._errors import ExtractError, Place, Problem, refused
from .._runner.crashes import prints_aside
from .._runner.mistakes import mutation
from .._runner.project import Project
from .._runner.readings import Inferred, cases_of
from .._runner.series import is_level_reset
from .._runner.values import is_settled, named_parts, size_of, snapshot
from .._text import counted
from .._vocabulary.outcomes import WON
from .nearest import undecided
from .replay import replay
from .rules import judge_rule
from .verdicts import Verdict


def check_project(project: Project) -> Verdict:
    """Run the rules, `step` and `render` over the record. Refuses to pass on no evidence."""
    model, record, readings = project.model, project.record, project.readings
    cases = [case for recording in record.recordings for case in cases_of(recording, readings)]
    shared = (*readings.layouts.values(), *readings.values)
    mutable = [value for value in shared if not is_settled(value)]
    untouched = snapshot(mutable)
    rules, replayed, pixels = {}, None, None
    with prints_aside():
        for rule in model.rules:
            rules[rule.name] = judge_rule(rule, cases)
            if snapshot(mutable) != untouched:
                raise mutation(rule.holds, f"the rule {rule.name}", "a reading or a layout")
        if model.step:
            replayed, pixels = replay(project)
            if snapshot(mutable) != untouched:
                raise mutation(model.step, "start, step, observe or render", "the layout")
    verdict = Verdict(
        recordings=len(record.recordings),
        transitions=sum(type(one.after) is not Inferred for one in record.transitions),
        distinct=len(cases),
        levels_won=tuple(sorted({t.before.level for t in record.transitions if t.outcome is WON})),
        rules=rules,
        replay=replayed,
        pixels=pixels,
        layouts={n: size_of(value) for n, value in readings.layouts.items() if value is not None},
        unreadable=dict(Counter(readings.unreadable.values()).most_common()),
        skipped=dict(record.skipped),
        warnings=(*record.warnings, *readings.warnings),
        inference=readings.inference,
    )
    stuck = readings.unexplained.items()
    if stops := [undecided(frame, one) for frame, one in stuck if not one.is_certain]:
        if verdict.ok:
            raise ExtractError(*stops)
        return replace(verdict, warnings=(*verdict.warnings, *stops))
    if verdict.ok and not any(rule.hits for rule in rules.values()):
        _require_a_replay(project, verdict)
    if verdict.ok and not readings.values:
        reason = next(iter(verdict.unreadable))
        cause = f"every screen is unreadable, so the model is compared with nothing: {reason}"
        hint = "mend `read`: ALLOW_UNREADABLE permits some such screens, but not all"
        raise refused(cause, next(record.frames).place, hint, "unreadable")
    return replace(verdict, warnings=(*verdict.warnings, *_gaps(project, verdict)))


def _require_a_replay(project: Project, verdict: Verdict) -> None:
    """With no rule, the replay must have compared something. Rules that there are must be used."""
    model, folder = project.model, Place(project.model.root / "model" / "rules")
    if verdict.rules and not model.game:
        raise _never_in_scope(verdict, folder)
    if not verdict.replay:
        hint = (
            "add a file there with scope_(w, action, nw, ctx) and assert_(w, action, nw, ctx); "
            "or define start and step"
        )
        raise refused("the model has no rule", folder, hint, "no-hit")
    if not verdict.replay.steps:
        cause = "the model has no rule, and no attempt has both its first frame and a move"
        raise refused(f"{cause}, so nothing is checked", folder, code="no-hit")
    if not (verdict.pixels and verdict.pixels.screens) and not _has_a_value(project):
        cause = "the model has no rule, and no step leads to a recorded value"
        hint = "a state needs at least one of World's fields"
        raise refused(f"{cause}, so nothing is checked", folder, hint, "no-hit")


def _has_a_value(project: Project) -> bool:
    readings = project.readings
    if project.model.partial_log and readings.inference and readings.inference.fields:
        return readings.inference.logged_fields > 0
    later = (move.after for one in project.record.attempts for move in one.moves)
    seen = (readings.reading(frame) for frame in later if type(frame) is not Inferred)
    return any(reading is not None and named_parts(reading) != {} != reading for reading in seen)


def _never_in_scope(verdict: Verdict, folder: Place) -> ExtractError:
    reasons = "; ".join(
        f"{name}: {next(iter(rule.out_of_scope), 'no transition')}"
        for name, rule in verdict.rules.items()
    )
    cause = f"no rule is in scope on any transition, so nothing is checked ({reasons})"
    return refused(cause, folder, "scope_ returns None where a rule applies", "no-hit")


def _gaps(project: Project, verdict: Verdict) -> Iterator[Problem]:
    """What a pass leaves unchecked."""
    if unused := [name for name, rule in verdict.rules.items() if not rule.hits]:
        yield Problem(f"never in scope, so not tested: {', '.join(unused)}")
    if count := sum(not frame.ends_game for frame in project.readings.unreadable):
        permitted = "unreadable screens, which ALLOW_UNREADABLE permits"
        yield Problem(f"{'screens with no state' if project.model.game else permitted}: {count:,}")
    if verdict.replay and not verdict.replay.steps and not verdict.replay.mismatches:
        yield Problem("step is never called: no attempt has both its first frame and a move")
    if verdict.pixels and not verdict.pixels.screens and verdict.ok:
        yield Problem("render is never called: the record has no screen to compare it with")
    if verdict.pixels and verdict.pixels.without_layers:
        steps = counted(verdict.pixels.without_layers, "step")
        yield Problem(f"the layers of {steps} are not compared: only settled screens are recorded")
    elif verdict.pixels and verdict.pixels.layers == 0 and verdict.ok and not project.model.game:
        yield Problem("animate draws nothing that is compared: no replayed frame has two layers")
    if project.model.render_end and verdict.pixels and not verdict.pixels.endings:
        yield from [Problem("render_end is never called: no game ends")] * (not project.model.game)
    if project.model.restart and not any(map(is_level_reset, project.record.transitions)):
        yield Problem("restart is never called: no level is reset")
