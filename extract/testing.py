"""For a pytest suite: the checks of `extract fuzz`, and driving a real system with the model.

from extract.testing import fuzz_tests

test_model = fuzz_tests("path/to/project")
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from typing import Any

from ._api.verdicts import PathName, load, model_of, recording_paths
from ._errors import ExtractError, refused
from ._fuzz.campaign import Campaign
from ._fuzz.driving import Divergence, Driving
from ._fuzz.findings import Counterexample
from ._fuzz.implementation import Comparer
from ._fuzz.invariants import invariants_of
from ._fuzz.machine import Subject
from ._fuzz.options import Options
from ._fuzz.plain_runs import run_of
from ._fuzz.simulation import Simulator
from ._limits import Limits, limited
from ._recordings.actions import format_action
from ._runner.model import Model
from ._runner.project import project_of
from ._runner.worker import in_worker
from ._terminal.fuzz import counterexample_lines, unpinned_lines
from ._text import one_line, printable

__all__ = ["drive", "fuzz_tests", "play"]


def fuzz_tests(
    project: PathName | Model = ".",
    *,
    recordings: PathName | Iterable[PathName] | None = None,
    seed: int = Options.seed,
    steps: int = Options.steps,
    calls: int = Options.calls,
    unpinned: Collection[str] = (),
    timeout: float | None = None,
    lean_timeout: float | None = None,
    max_memory: float | None = None,
    max_inference: int | None = None,
) -> Callable[..., None]:
    """A pytest test for each rule and each invariant, and `step`, `pinned` and `translation`.

    Assign the result to a name that begins with `test_`. `unpinned` lists the fields that may be
    so. With `calls=0` there is no `translation` test, and no need of Lean.
    """
    import pytest

    if steps < 1 or calls < 0:
        raise refused("steps must be at least 1, and calls at least 0", code="usage")
    chosen = Limits(timeout, lean_timeout, max_memory, max_inference)
    if not isinstance(project, Model):
        project = load(project, timeout=timeout, max_memory=max_memory)
    model, options = project, Options(seed, steps, calls, recording_paths(recordings))
    allowed = {unpinned} if isinstance(unpinned, str) else set(unpinned)
    subjects = [Subject("rule", rule.name) for rule in model.rules]
    subjects += [Subject("invariant", invariant.name) for invariant in invariants_of(model)]
    checks: dict[str, Callable[[Campaign], Iterable[str]]] = {
        "-".join(subject): partial(_complaints, subject) for subject in subjects
    }
    if model.step:
        checks["step"] = _machine_complaints
    checks["pinned"] = partial(_unpinned_complaints, allowed)
    if calls:
        checks["translation"] = _translation_complaints

    def complaints_of(names: list[str]) -> dict[str, list[str]]:
        campaign = Campaign(model, options)
        return {name: list(checks[name](campaign)) for name in names}

    @cache
    def results(*, need_lean: bool) -> dict[str, list[str]] | ExtractError:
        """One worker serves many tests. An error is kept too: a stop takes long to reach."""
        names = [name for name in checks if (name == "translation") == need_lean]
        try:
            with limited(chosen):
                return in_worker(partial(complaints_of, names))
        except ExtractError as error:
            return error

    @pytest.mark.parametrize("check", list(checks))
    def test(check: str) -> None:
        if isinstance(found := results(need_lean=check == "translation"), ExtractError):
            raise found
        if complaints := found[check]:
            pytest.fail(printable("\n".join(complaints)), pytrace=False)

    return test


def play(
    project: PathName | Model = ".",
    *,
    level: int,
    actions: Iterable[Any],
    start: str | None = None,
    recordings: PathName | Iterable[PathName] | None = None,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_inference: int | None = None,
) -> None:
    """Take these actions, and raise `AssertionError` if a rule, an invariant or `step` fails.

    The run begins at the level's start, or at the recorded state `start`, given as `FILE:LINE`.
    It stops where the level ends.
    """
    __tracebackhide__ = True
    options = Options(paths=recording_paths(recordings))

    def first_failure() -> list[str]:
        if (model := model_of(project)).step is None:
            cause = "the model has no step, so it cannot be played"
            raise refused(cause, code="usage")
        campaign = Campaign(model, options)
        run = run_of(campaign.project, campaign.machine, level, actions, start)
        for fault, failing in campaign.judge.faults(run):
            return list(counterexample_lines(campaign.counterexample(fault, failing)))
        return []

    with limited(Limits(timeout, None, max_memory, max_inference)):
        if lines := in_worker(first_failure):
            raise AssertionError(printable("\n".join(lines)))


def drive(
    project: PathName | Model,
    system: Callable[..., Any],
    *,
    runs: int = 100,
    steps: int = 30,
    seed: int = 0,
    traces: PathName | Iterable[PathName] | None = None,
    ignore: Collection[str] = (),
    max_inference: int | None = None,
) -> dict[str, int]:
    """Take runs of the model on a real system, and raise `AssertionError` where the two differ.

    `system` makes a fresh one for each run, with the methods `step(action)` and `state()`. The runs
    are random, or else those in `traces`. `ignore` names fields of the model's state that the
    system does not show. The result counts the steps that had an effect, by kind of action.
    """
    __tracebackhide__ = True
    if runs < 1 or steps < 1:
        raise refused("runs and steps must be at least 1", code="usage")
    paths = recording_paths(traces)
    with limited(Limits(max_inference=max_inference)):
        opened = project_of(model_of(project), paths, need_record=bool(paths))
    driving = Driving(system, Comparer({ignore} if isinstance(ignore, str) else set(ignore)))
    if paths:
        found = driving.along(opened)
    else:
        found = driving.at_random(Simulator(opened, seed), runs, steps)
    if found:
        raise AssertionError(printable("\n".join(_divergence_lines(found, seed)))) from found.error
    if not any(driving.coverage.effective.values()):
        raise AssertionError("No step changed the model's state, so nothing was tested.")
    return dict(sorted(driving.coverage.effective.items()))


def _divergence_lines(found: Divergence, seed: int) -> Iterator[str]:
    what = f"raised {found.error!r}" if found.error else "differs from the model"
    when = "after the last of these" if found.moves else "at the start"
    source = found.source or f"level {found.level}, seed {seed}"
    yield f"The system {what} {when} ({source}):"
    yield from (f"  {n}. {one_line(format_action(move))}" for n, move in enumerate(found.moves, 1))
    if found.allowed > 1:
        yield f"The model allows {found.allowed:,} results there. This is the nearest:"
    for one in found.differences:
        yield f"{one.field}: the model has {one.left}, and the system {one.right}"


def _told(counterexamples: Iterable[Counterexample]) -> Iterator[str]:
    for found in counterexamples:
        yield from (*counterexample_lines(found), "", found.test)


def _complaints(subject: Subject, campaign: Campaign) -> Iterator[str]:
    if found := [each for each in campaign.counterexamples if each.subject == subject]:
        yield from _told(found)
    elif any(each.subject.kind == "timeout" for each in campaign.counterexamples):
        yield "The model hangs, so the walks stopped early: see the test `step`."
    elif subject.kind == "invariant":
        if not (campaign.walks and campaign.walks.invariants[subject.name]):
            yield f"No walk reaches a state to which {subject.name} applies."
    elif subject.name in campaign.strength.never_in_scope:
        yield f"Rule {subject.name} is never in scope, in the record or in a walk."
    elif subject.name in campaign.strength.never_failing:
        yield f"Rule {subject.name} accepts every corrupted reading and outcome."


def _machine_complaints(campaign: Campaign) -> Iterator[str]:
    found = campaign.counterexamples
    return _told(each for each in found if each.subject.kind not in ("rule", "invariant"))


def _unpinned_complaints(allowed: set[str], campaign: Campaign) -> Iterator[str]:
    strength = campaign.strength
    if reason := campaign.not_checked.get("fields"):
        yield f"Not checked: {reason}."
    if fields := [field for field in strength.unpinned if field not in allowed]:
        yield "No rule fixes these fields of the next reading:"
        yield from (f"  {line}" for field in fields for line in unpinned_lines(strength, field))
        yield f"Add a rule, or allow them with unpinned={strength.unpinned!r}."


def _translation_complaints(campaign: Campaign) -> Iterator[str]:
    for found in campaign.disagreements:
        yield from counterexample_lines(found)
    if reason := campaign.not_checked.get("translation"):
        yield f"Not checked: {reason}. To do without this test, pass calls=0."
