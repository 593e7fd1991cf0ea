"""Fuzzing one project. Each part is done when it is first asked for, and then kept."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from .._check.differences import differences, shown
from .._check.rules import Failure, apply_to_case
from .._errors import ExtractError, Place, Problem, refused
from .._progress import showing_progress
from .._recordings.actions import format_action
from .._runner.crashes import prints_aside
from .._runner.mistakes import mutation
from .._runner.model import Model
from .._runner.project import project_of
from .._runner.readings import Case, cases_of
from .._runner.values import is_settled, snapshot
from .branches import untried_branches
from .calls import Chooser
from .comparison import compare
from .declared import Declared
from .findings import (
    Branches,
    Comparison,
    Counterexample,
    Findings,
    RuleStrength,
    Strength,
    Tolerance,
    Walks,
)
from .invariants import invariants_of
from .judge import Judge
from .machine import Fault, Machine, Run, State, Step, Subject
from .memory import Remembered, recall, remember
from .options import Options
from .plain_runs import pasted_test, run_of, shown_path, spelled
from .shrinker import shortened, simplified
from .strength import Gauge
from .tolerance import tolerance
from .walks import Walked, walk

_STEPS_TO_SHRINK = 40_000
_WITHOUT_LEAN = Problem("the walks found no counterexample", hint="--no-lean does all the rest")


class Campaign:
    def __init__(self, model: Model, options: Options) -> None:
        self.model, self.options = model, options
        self.project = project_of(model, options.paths, need_record=bool(options.paths))
        self.machine, self._declared = Machine(self.project), Declared(self.project)
        self.judge = Judge(self.machine, self._declared, invariants_of(model))
        record, readings = self.project.record, self.project.readings
        self._cases = [case for each in record.recordings for case in cases_of(each, readings)]
        self._remembered, warnings = recall(model.root)
        self._warnings = [*record.warnings, *readings.warnings, *warnings]
        # Why a part, or some of it, was left out.
        self.not_checked: dict[str, str] = {}
        if not self._cases and not (model.step and self.machine.layouts):
            lacking = "no level has a layout" if model.step else "the model has no step"
            hint = "add recordings, or give the model start, step and LAYOUTS"
            cause = f"there is nothing to fuzz: no transition is recorded, and {lacking}"
            raise refused(cause, Place(model.root), hint, "no-transition")

    def findings(self, *, is_strict: bool) -> Findings:
        counterexamples = (*self.counterexamples, *self.disagreements)
        parts = (self.walks, self.strength, self.branches, self.comparison, self.tolerance)
        notes = (dict(self.not_checked), tuple(self._warnings))
        return Findings(self.options.seed, is_strict, counterexamples, *parts, *notes)

    @cached_property
    def _walked(self) -> Walked:
        if self.model.step is None:
            self.not_checked["walks and invariants"] = "the model has no step"
            return Walked()
        if self._declared.world is None:
            self.not_checked["ranges"] = "the compiler cannot read the type World"
        if self._declared.move is None:
            self.not_checked["generated actions"] = "the compiler cannot read the type Action"
        known = []
        for run in self._remembered:
            # It may be from other recordings, or from an earlier model.
            with suppress(ExtractError):
                known.append(run_of(self.project, self.machine, run.level, run.actions, run.start))
        mutable = [layout for layout in self.machine.layouts.values() if not is_settled(layout)]
        untouched, options = snapshot(mutable), self.options
        with showing_progress("Walking"), prints_aside():
            walked = walk(
                self.project, self.judge, self._declared, known, options.steps, options.seed
            )
        if snapshot(mutable) != untouched:
            raise mutation(self.model.step, "step, or a rule,", "the layout")
        if not walked.steps and not walked.faults:
            hint = "define actions(layout, w), which lists the moves worth trying"
            cause = "no walk can take a step: there is no action to try"
            raise refused(cause, Place(self.model.root), hint, "no-transition")
        return walked

    @cached_property
    def walks(self) -> Walks | None:
        walked = self._walked
        if self.model.step is None:
            return None
        checked = {
            invariant.name: len(walked.hits[Subject("invariant", invariant.name)])
            for invariant in self.judge.invariants
        }
        if idle := [name for name, count in checked.items() if not count]:
            self.not_checked["invariants"] = f"no walk is in the levels of {', '.join(idle)}"
        counts = len(walked.steps), walked.states, len(self.machine.layouts), len(self._remembered)
        return Walks(*counts, checked)

    @cached_property
    def _on_record(self) -> dict[str, dict[Case, Failure | None]]:
        """For each rule, the recorded transitions in its scope, and how it fails there."""
        with prints_aside():
            return {
                rule.name: {
                    case: result
                    for case in self._cases
                    if not isinstance(result := apply_to_case(rule, case), str)
                }
                for rule in self.model.rules
            }

    def _walked_hits(self, rule: str) -> list[Step]:
        return [hit for hit in self._walked.hits[Subject("rule", rule)] if isinstance(hit, Step)]

    @cached_property
    def counterexamples(self) -> tuple[Counterexample, ...]:
        """Those of the walks and of the record. Refuses to find none by checking nothing."""
        with prints_aside():
            found = [self._shrunk(*failing) for failing in self._walked.faults.values()]
        if runs := [Remembered(**each.run) for each in found if each.run]:
            self._warnings += remember(self.model.root, runs)
        refuted = {each.subject for each in found}
        found += [each for each in self._recorded_violations() if each.subject not in refuted]
        # Of a model that needs no rule, it is worth knowing that it never raises.
        needs_no_rule = self.model.game or (self._walked.recorded and not self.model.rules)
        if not (found or needs_no_rule) and not any(
            (*self._on_record.values(), *self._walked.hits.values())
        ):
            state = "no rule is ever in scope" if self.model.rules else "the model has no rule"
            hint = "a rule is a file in model/rules/, whose scope_ returns None where it applies"
            cause = f"{state}, and no invariant applies, so nothing is checked"
            raise refused(cause, Place(self.model.root / "model"), hint, "no-hit")
        return tuple(found)

    def _test(self, subject: Subject, module: str, call: str, **arguments: Any) -> str:
        if self.options.paths:
            arguments["recordings"] = list(map(shown_path, self.options.paths))
        return pasted_test(subject.name, module, call, self.model.root, arguments)

    def _shrunk(self, fault: Fault, run: Run) -> Counterexample:
        def failing(candidate: Run) -> tuple[Fault, Run] | None:
            faults = self.judge.faults(candidate, fault.subject)
            return next((pair for pair in faults if pair[0].identity == fault.identity), None)

        def trial(candidate: Run) -> Run | None:
            return found[1] if (found := failing(candidate)) else None

        # Each try at a run that hangs would take seconds.
        if fault.subject.kind == "timeout":
            return self.counterexample(fault, run)
        run = shortened(run, trial, _STEPS_TO_SHRINK)
        if self.model.action_type is not None and self.model.actions is None:
            run = simplified(run, trial, self._declared.values(self._declared.move))
        if again := failing(run):
            return self.counterexample(*again)
        found = self.counterexample(fault, run)
        return replace(found, cause=f"{found.cause}, but not again: the model is not deterministic")

    def counterexample(self, fault: Fault, run: Run) -> Counterexample:
        subject, failure, arguments = fault.subject, fault.failure, spelled(run, self.model)
        test = self._test(subject, "extract.testing", "play", **arguments)
        values = {} if subject.kind == "timeout" else self._last_values(run, subject)
        return Counterexample(
            subject, failure.cause, failure.trace, test, arguments, None, failure.compared, values
        )

    def _last_values(self, run: Run, subject: Subject) -> dict[str, str]:
        moments: list[State | Step] = []
        with suppress(Fault):
            moments.extend(self.machine.play(run))
        if not moments:
            return {}
        last = moments[-1]
        if subject.kind == "rule" and isinstance(last, Step):
            return _values(last)
        state = (last.after or last.before) if isinstance(last, Step) else last
        return {"w": shown(state.world)}

    def _recorded_violations(self) -> Iterator[Counterexample]:
        for name, results in self._on_record.items():
            for case, failure in [pair for pair in results.items() if pair[1]][:1]:
                assert failure is not None
                subject = Subject("rule", name)
                yield Counterexample(
                    subject,
                    failure.cause,
                    failure.trace,
                    self._test(subject, "extract", "assert check"),
                    frame=case.transition.after.place,
                    compared=failure.compared,
                    values=_values(case),
                )

    @cached_property
    def strength(self) -> Strength:
        refuted = {
            each.subject.name for each in self.counterexamples if each.subject.kind == "rule"
        }
        violating = {c for results in self._on_record.values() for c in results if results[c]}
        examples: Sequence[Case | Step] = [c for c in self._cases if c not in violating]
        rules = self.model.rules
        if not self._cases:
            # A rule that is false would reject right and wrong readings alike.
            examples, rules = self._walked.steps, tuple(r for r in rules if r.name not in refuted)
        gauge = Gauge(rules, self._declared, self.options.seed)
        with showing_progress("Trying the rules on wrong readings"), prints_aside():
            fields, measured = gauge.fields(examples if rules and not self.model.game else []), {}
            for rule in self.model.rules:
                recorded, walked = list(self._on_record[rule.name]), self._walked_hits(rule.name)
                can_fail = (
                    rule.name in refuted
                    or gauge.can_fail(rule, recorded)
                    or gauge.can_fail(rule, walked)
                )
                measured[rule.name] = RuleStrength(len(recorded), len(walked), can_fail)
        tallies = {name: each.tallies.values() for name, each in fields.items()}
        if untested := [name for name in fields if not any(t.trials for t in tallies[name])]:
            self.not_checked["fields"] = f"no wrong value was found for {', '.join(untested)}"
        if self.model.game:
            self.not_checked["fields"] = "the model is the game, so no rule need pin them"
        elif not self.model.rules:
            self.not_checked["fields"] = "the model has no rule, and `step` pins them"
        elif not fields:
            self.not_checked["fields"] = "no transition has a next reading with a field to corrupt"
        return Strength("recordings" if self._cases else "walks", fields, measured)

    @cached_property
    def tolerance(self) -> Tolerance | None:
        readings = self.project.readings
        if not self._walked.is_complete:
            return None
        is_inferred = readings.inference and self.model.read
        if not (self.model.step and (readings.logged_actions or is_inferred)):
            return None
        with showing_progress("Trying corrupted lines"), prints_aside():
            found = tolerance(self.project, self._declared, self.options.seed)
        if not found.tried:
            self.not_checked["corrupted lines"] = "none could be made and judged"
        return found if found.tried else None

    @cached_property
    def branches(self) -> Branches | None:
        if self.model.step is None:
            self.not_checked["branches"] = "the model has no step"
        elif not self._walked.is_complete:
            self.not_checked["branches"] = "the model hangs"
        elif not self._walked.recorded:
            self.not_checked["branches"] = "there is no recorded move to replay"
        else:
            with prints_aside():
                return untried_branches(self.machine, self._walked)
        return None

    @cached_property
    def comparison(self) -> Comparison | None:
        source = self._declared.source
        if reason := self._why_no_comparison():
            self.not_checked["translation"] = reason
            return None
        assert source is not None
        if source.python_only:
            self.not_checked["Python-only rules in Lean"] = ", ".join(source.python_only)
        steps, options = self._walked.steps, self.options
        chooser = Chooser(self.machine, self._declared, options.calls, options.seed)
        with prints_aside():
            calls = list(chooser.machine_calls(source, steps))
            for rule in (rule for rule in self.model.rules if rule.name not in source.python_only):
                hits: list[Case | Step] = [
                    *self._on_record[rule.name],
                    *self._walked_hits(rule.name),
                ]
                calls += chooser.rule_calls(source, rule, [*self._cases, *steps], hits)
        try:
            found = compare(source, calls)
        except ExtractError as error:
            if not self.counterexamples:
                raise ExtractError(*error.problems, _WITHOUT_LEAN) from None
            # Trouble with Lean must not hide what the walks found.
            self.not_checked["translation"] = error.problems[0].cause
            return None
        names = [name for name in ("start", "step", "observe", "render") if getattr(source, name)]
        names += [f"{rule.name}.{part}" for rule in source.rules for part in ("scope_", "assert_")]
        missed = [name for name in names if not found.agreed.get(name)]
        if missed and not found.disagreements:
            self.not_checked["translation"] = f"Lean confirmed no call of {', '.join(missed)}"
        return found

    def _why_no_comparison(self) -> str | None:
        if not self.options.calls:
            return "Lean was left out on request"
        if not self._walked.is_complete:
            return "the model hangs"
        source, refusal = self._declared.source, self._declared.refusal
        try:
            if source and source.translation and not source.step and not source.rules:
                return "nothing in the model is translated"
        except ExtractError as error:
            refusal = error
        if refusal is None:
            return None
        first = refusal.problems[0]
        where = f"{first.place}: " if first.place else ""
        return f"the compiler refuses the model ({where}{first.cause}); `extract lean` lists all"

    @cached_property
    def disagreements(self) -> tuple[Counterexample, ...]:
        options = self.options
        arguments: dict[str, Any] = {
            "seed": options.seed,
            "steps": options.steps,
            "calls": options.calls,
        }
        if options.paths:
            arguments["recordings"] = list(map(shown_path, options.paths))
        listed = "".join(f", {key}={value!r}" for key, value in arguments.items())
        call = f"fuzz_tests({shown_path(self.model.root)!r}{listed})"
        test = f"from extract.testing import fuzz_tests\n\ntest_fuzz = {call}\n"
        return tuple(
            Counterexample(
                Subject("translation", each.function),
                each.cause,
                (each.place,),
                test,
                values=each.arguments,
            )
            for each in (self.comparison.disagreements if self.comparison else ())
        )


def _values(example: Case | Step) -> dict[str, str]:
    ctx = ", ".join(f"{k}={v!r}" for k, v in example.ctx.items() if not k.startswith("layout"))
    action = format_action(example.action)
    values = {"w": shown(example.w), "action": action, "nw": shown(example.nw), "ctx": ctx}
    if example.w is not None and example.nw is not None:
        changes = (f"{d.field} {d.left} → {d.right}" for d in differences(example.w, example.nw))
        values["change"] = "; ".join(changes) or "none"
    return values
