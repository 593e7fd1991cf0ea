"""Running a rule on a transition, and on all of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._errors import Place
from .._recordings.actions import format_action
from .._recordings.episodes import Transition
from .._runner.crashes import USER_ERRORS, Crash, place_of
from .._runner.mistakes import described, mistake, wrong_result
from .._runner.model import Rule
from .._runner.readings import Case
from .._runner.stops import refuse_memory_error
from .._runner.timer import working_on
from .differences import differences
from .explanations import explain
from .verdicts import Difference, RuleVerdict, Violation


@dataclass(frozen=True)
class Failure:
    """Why a rule fails on some arguments, recorded or not."""

    cause: str
    trace: tuple[Place, ...]
    compared: tuple[Difference, ...] = ()
    # False where `scope_` itself raised.
    is_hit: bool = True
    inputs: Mapping[str, str] = field(default_factory=dict)


def apply_rule(rule: Rule, w: Any, action: Any, nw: Any, ctx: Any) -> str | Failure | None:
    """None if the rule holds; the reason if it is out of scope; or else how it fails."""
    if w is None and "w" in rule.needs:
        return "no reading before"
    if nw is None and "nw" in rule.needs:
        return "no reading after"
    try:
        reason = rule.scope(w, action, nw, ctx)
    except USER_ERRORS as error:
        refuse_memory_error(error)
        crash = Crash.of(error)
        return Failure(f"scope_ raised {crash.error}", crash.trace, is_hit=False)
    if isinstance(reason, str):
        return reason
    if reason is not None:
        cause = f"scope_ must return None or a string, but returned {described(reason)}"
        hint = 'write `return None if applies else "the reason why not"`'
        raise mistake(cause, place_of(rule.scope), hint)
    try:
        holds = rule.holds(w, action, nw, ctx)
    except USER_ERRORS as error:
        refuse_memory_error(error)
        crash = Crash.of(error)
        return Failure(f"assert_ raised {crash.error}", crash.trace)
    # A tuple or a generator would always count as true. NumPy has a boolean of its own.
    if type(holds).__name__ not in ("bool", "bool_"):
        raise wrong_result(rule.holds, "assert_", holds, "True or False")
    if holds:
        return None
    found = explain(rule.holds, (w, action, nw, ctx))
    trace = (found.place,) if found.place else ()
    return Failure(found.cause, trace, found.compared, inputs=found.inputs)


def apply_to_case(rule: Rule, case: Case) -> str | Failure | None:
    with working_on(f"the rule {rule.name}", case.transition.after):
        return apply_rule(rule, case.w, case.action, case.nw, case.ctx)


def violation_of(rule: Rule, case: Case, failure: Failure) -> Violation:
    before, after = case.transition.before, case.transition.after
    # The start of another level is no change of this one.
    is_comparable = before.shown_level == after.shown_level
    is_comparable &= case.w is not None and case.nw is not None
    return Violation(
        rule=rule.name,
        frame=after,
        action=format_action(case.action),
        cause=failure.cause,
        trace=failure.trace,
        compared=failure.compared,
        changes=differences(case.w, case.nw) if is_comparable else (),
        inputs=failure.inputs,
    )


def judge_rule(rule: Rule, cases: Sequence[Case]) -> RuleVerdict:
    hits, reasons = 0, Counter[str]()
    violations: list[Violation] = []
    covered: list[Transition] = []
    for case in cases:
        result = apply_to_case(rule, case)
        if isinstance(result, str):
            reasons[result] += 1
            continue
        if result is not None:
            violations.append(violation_of(rule, case, result))
        if result is None or result.is_hit:
            hits += 1
            covered += case.transitions
    return RuleVerdict(
        name=rule.name,
        description=rule.description,
        python_only=rule.python_only,
        hits=hits,
        violations=tuple(violations),
        out_of_scope=dict(reasons.most_common()),
        covered=tuple(covered),
    )
