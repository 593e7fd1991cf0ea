"""Judging each implementation: CPython finds out what happens, and the kernel confirms it."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .._compiler.ir.runtime.numbers import CHECKED_POWER
from .._compiler.program import Translation
from .._errors import ExtractError, Place, Problem, trying_to
from .._portable import equal
from .._progress import note_progress, showing_progress
from .._types import FLOAT, Record, Tuple, within
from .._types.base import Data, Leeway, Type, ValueMismatch
from .._types.expectations import Incomparable, fitted
from .._types.names import identifier
from . import invocation, theorems
from .contract import Contract
from .fixtures import Call, Fixture, Returned, Stopped
from .induction import Induction
from .inference import is_mixed
from .kernel import NO_LEAN, Goal, Section, prove
from .laws import Law, read_laws
from .sandbox import Sandbox
from .scripts import run_script, shortened
from .symbolic import solve_for_failure
from .translation import (
    TypedCall,
    parameter_names,
    translate_apart,
    translate_calls,
    translate_law,
    with_room_for_ints,
)
from .trials import Counterexample, Experiment, try_input, try_law
from .verdicts import DISAGREEMENT, FixtureVerdict, Implementation, LawVerdict

_FAULT = "this is a fault of the toolkit, or the file changes its own definitions: please report it"
_NO_RESULT = (
    "its result is unknown in Lean: a loop or a recursion runs out of fuel, "
    "or an operation depends on the platform"
)
# With the least for the solver, a law then takes under 30 s.
PROVER_SECONDS = 25
# So much of a law's tests counts against that. Whoever asks for more still wants the proof.
_MOST_FOR_TESTS = 10
_LEAST_FOR_SOLVER, _MOST_FOR_SOLVER = 2, 5
# In thousands of heartbeats: the least that Lean does in a second.
_SLOWEST_PACE = 2500


@dataclass(frozen=True)
class Effort:
    # Of processor time, for one call.
    seconds: float
    examples: int
    seed: int
    # Of processor time, to test each law and look for its proof.
    prover_seconds: float = PROVER_SECONDS
    # Of processor time, for a solver to look for a counterexample to each open law.
    solver_seconds: float | None = None
    requires_proof: bool = False

    def for_solver(self, unused: float) -> float:
        """Unless the user has chosen, it gets more of what the prover has not used."""
        if self.solver_seconds is not None:
            return self.solver_seconds
        return min(_LEAST_FOR_SOLVER + max(unused, 0), _MOST_FOR_SOLVER)

    def patience(self, calls: int = 1) -> float:
        """How long by the clock to wait for code that sleeps, or is deaf to its time limit."""
        return 3 + 3 * self.seconds * calls


def judge(contract: Contract, effort: Effort) -> Iterator[Implementation]:
    laws = read_laws(contract.laws, contract.function) if contract.laws else []
    with Sandbox() as sandbox:
        for path in contract.implementations:
            result = Implementation(path, contract.function, laws=list(map(LawVerdict, laws)))
            try:
                with showing_progress(path.name, "the fixtures"):
                    _Hearing(result, sandbox, effort).hold(contract.fixtures)
            except ExtractError as error:
                if any(problem.code in NO_LEAN for problem in error.problems):
                    raise
                result.problems += error.problems
            yield result


class _Hearing:
    """Fills in the verdict on one implementation."""

    def __init__(self, result: Implementation, sandbox: Sandbox, effort: Effort) -> None:
        self.result, self.sandbox, self.effort = result, sandbox, effort
        self.path, self.function = result.path, result.function
        self.goals: list[tuple[Goal, FixtureVerdict]] = []
        self.laws: list[tuple[LawVerdict, Section, Induction]] = []
        self.testing_seconds: dict[str, float] = {}
        self.at_mixed_types: set[int] = set()
        self.untranslated: set[int] = set()
        # Of two ints, which is unknown at first where the exponent is negative.
        self.has_powers = False

    def hold(self, fixtures: Sequence[Fixture] | None) -> None:
        self.result.sha256 = _sha256(self.path)
        names = parameter_names(self.path, self.function)
        self._state_fixtures(*(self._run_script() if fixtures is None else self._run(fixtures)))
        for verdict in self.result.laws:
            note_progress(f"testing {verdict.law.name}")
            try:
                self._state_law(verdict, names)
            except ExtractError as error:
                self.result.problems += [p for p in error.problems if p not in self.result.problems]
        self._warn_of_idle_invariants()
        if _sha256(self.path) != self.result.sha256:
            raise self._refusal("the file changed while it was being judged", "run this again")
        note_progress("checking with Lean")
        together = prove(self.result.sections)
        self._narrow_the_unknown()
        for goal, fixture in self.goals:
            self._settle_fixture(goal, fixture)
        for verdict, section, induction in self.laws:
            note_progress(f"looking for a proof of {verdict.law.name}")
            share = min(together, section.goals[0].work / _SLOWEST_PACE)
            testing = min(self.testing_seconds[verdict.law.name], _MOST_FOR_TESTS)
            seconds = self.effort.prover_seconds - share - testing
            self._settle_law(self._pursue(verdict, section, induction, seconds), verdict)

    def _warn_of_idle_invariants(self) -> None:
        """No error, since another implementation may have the loop."""
        sites = {name for _, _, induction in self.laws for name in induction.outline.sites}
        stated = self.laws[0][0].law.invariants if self.laws else ()
        for one in (one for one in stated if one.site not in sites):
            known = f"the loops are {', '.join(sorted(sites))}" if sites else "no law runs a loop"
            self.result.warnings.append(f"the invariant of {one.site!r} is not used: {known}")

    def _refusal(self, cause: str, hint: str | None = None) -> ExtractError:
        return ExtractError(Problem(cause, Place(self.path), hint, "undecided"))

    def _leave_open(self, cause: str, hint: str | None = None, code: str = "undecided") -> None:
        self.result.problems.append(Problem(cause, Place(self.path), hint, code))

    def _load(self, path: Path, name: str) -> None:
        seconds = self.effort.seconds
        if stopped := self.sandbox.run(
            self.effort.patience(), invocation.load, path, name, seconds
        ):
            raise ExtractError(Problem(f"cannot import: {stopped}", Place(path), code="undecided"))

    def _require_as_translated(self, translation: Translation) -> None:
        self._load(self.path, self.function)
        job = (self.path, translation.expectations, self.effort.seconds)
        found = self.sandbox.run(self.effort.patience(), invocation.differences, *job)
        if isinstance(found, Stopped):
            raise self._refusal(f"the file {found}")
        if found:
            raise ExtractError(*found)

    def _run(self, fixtures: Sequence[Fixture]) -> tuple[Translation, list[TypedCall]]:
        self._load(self.path, self.function)
        calls = [fixture.call for fixture in fixtures]
        from_json = all(fixture.from_json for fixture in fixtures)
        try:
            translation, typed = translate_calls(
                self.path, self.function, calls, from_json=from_json
            )
        except ExtractError:
            self._call_each(fixtures, [None] * len(fixtures))
            raise
        self._call_each(fixtures, typed)
        self._require_as_translated(translation)
        return translation, typed

    def _call_each(self, fixtures: Sequence[Fixture], typed: Sequence[TypedCall | None]) -> None:
        effort = self.effort
        for number, (fixture, one) in enumerate(zip(fixtures, typed, strict=True), 1):
            given = Call(one.arguments, fixture.call.keywords) if one else fixture.call
            types = one.function.parameters if one else None
            job = (self.path, self.function, given, types, effort.seconds)
            reply = self.sandbox.run(effort.patience(), invocation.call, *job)
            made, outcome = (fixture.call, reply) if isinstance(reply, Stopped) else reply
            if isinstance(outcome, Stopped):
                effort = replace(effort, seconds=shortened(effort.seconds))
            verdict = FixtureVerdict(number, replace(fixture, call=made), outcome)
            if types and not isinstance(outcome, Stopped):
                verdict = self._as_written(fixture, types, verdict)
            self.result.fixtures.append(verdict)

    def _as_written(
        self, fixture: Fixture, types: tuple[Type, ...], widened: FixtureVerdict
    ) -> FixtureVerdict:
        """A call with 3.0 in a field stands for one with 3 only if both give the same."""
        records = (one for one in within(Tuple(types)) if isinstance(one, Record))
        if not any(FLOAT in within(record) for record in records):
            return widened
        roomy = tuple(map(with_room_for_ints, types))
        data = map(partial(fitted, leeway=Leeway.JSON), fixture.call.arguments, roomy)
        job = (self.path, self.function, Call(tuple(data), fixture.call.keywords), roomy)
        reply = self.sandbox.run(self.effort.patience(), invocation.call, *job, self.effort.seconds)
        made, outcome = (fixture.call, reply) if isinstance(reply, Stopped) else reply
        if repr(made) == repr(widened.fixture.call):
            return widened
        subject = f"fixture {widened.number} has a whole number in a field that is declared a float"
        match outcome, widened.outcome:
            case Returned(one), Returned(other) if equal(one, other, from_json=False):
                pass
            case one, other if one != other:
                cause = f"{subject}, and with a float there the result is another: {other}"
                self._leave_open(cause, "write 3.0 for 3, or declare the field `int | float`")
                self.untranslated.add(widened.number)
                return FixtureVerdict(widened.number, replace(fixture, call=made), outcome)
        self.result.warnings.append(f"{subject}: Lean gets a float, and CPython finds both alike")
        return widened

    def _run_script(self) -> tuple[Translation, list[TypedCall]]:
        job = (self.path, self.function, self.effort.seconds)
        run = self.sandbox.run(self.effort.patience(3), run_script, *job)
        if isinstance(run, Stopped):
            raise self._refusal(f"the script {run}")
        self.result.fixtures = [FixtureVerdict(n, *pair) for n, pair in enumerate(run.fixtures, 1)]
        if run.cut_short:
            self._leave_open(f"the script {run.cut_short}, so it may have more fixtures")
        form = f"check(label, {self.function}(...), expected)"
        if not run.fixtures:
            hint = "make such calls, or put the fixtures in a contract.json beside it"
            raise self._refusal(f"the script makes no call {form}, so it has no fixture", hint)
        for label, holds in run.other_checks:
            other = f"the check {label!r} is not of the form {form}"
            if holds:
                self.result.warnings.append(f"{other}: it holds in Python, and is not proved")
            else:
                self._leave_open(f"{other}, and is false in Python")
        all_met = all(fixture.is_met_by(outcome) for fixture, outcome in run.fixtures)
        if run.exits_with_failure and all_met and not self.result.problems:
            self._leave_open("the script reports a failure, though all its fixtures pass by ==")
        elif not (run.exits_with_failure or all_met or run.cut_short):
            self.result.warnings.append("the script exits with 0, but its fixtures go by == here")
        calls = [fixture.call for fixture, _ in run.fixtures]
        return translate_calls(self.path, self.function, calls, from_json=False, may_list=False)

    def _section(self, name: str, translation: Translation) -> Section:
        section = Section(f"Contract.{identifier(self.path.stem)}.{name}", translation)
        self.result.sections.append(section)
        return section

    def _state_fixtures(self, translation: Translation, typed: list[TypedCall]) -> None:
        section = self._section("Fixtures", translation)
        self.has_powers = translation.uses(CHECKED_POWER)
        for verdict, call in zip(self.result.fixtures, typed, strict=True):
            number, outcome = verdict.number, verdict.outcome
            if number in self.untranslated:
                continue
            if isinstance(outcome, Stopped):
                self._leave_open(f"fixture {number} {outcome}", "--timeout gives it more time")
                continue
            try:
                spelling = translation.spelling
                goal = theorems.fixture_goal(spelling, number, verdict.fixture, call, outcome)
            except Incomparable as error:
                self._leave_open(f"fixture {number}: {error}")
            except ValueMismatch as error:
                cause = f"CPython and Lean disagree on the type of fixture {number}: {error}"
                self._leave_open(cause, _FAULT, DISAGREEMENT)
            else:
                if self.has_powers or any(map(is_mixed, call.function.parameters)):
                    self.at_mixed_types.add(number)
                section.goals.append(goal)
                self.goals.append((goal, verdict))

    def _narrow_the_unknown(self) -> None:
        """What is unknown at a mixed type, like `str` of an int or a float, may be known at one."""
        unknown = [
            (goal, verdict)
            for goal, verdict in self.goals
            if getattr(goal.theorem, "finding", None) == theorems.UNKNOWN
            and verdict.number in self.at_mixed_types
        ]
        if not unknown:
            return
        with suppress(ExtractError, ValueMismatch, Incomparable):
            calls = [verdict.fixture.call for _, verdict in unknown]
            translation, typed = translate_apart(
                self.path, self.function, calls, negative_powers=self.has_powers
            )
            section = self._section("Narrowed", translation)
            for (_, one), call in zip(unknown, typed, strict=True):
                assert not isinstance(one.outcome, Stopped)
                stated = (translation.spelling, one.number, one.fixture, call, one.outcome)
                section.goals.append(theorems.fixture_goal(*stated))
            prove([section])
            narrowed = dict(zip((goal for goal, _ in unknown), section.goals, strict=True))
            self.goals = [(narrowed.get(goal, goal), verdict) for goal, verdict in self.goals]

    def _state_law(self, verdict: LawVerdict, names: list[str]) -> None:
        law, effort = verdict.law, self.effort
        translated = translate_law(self.path, self.function, law)
        translation, function = translated.translation, translated.function
        self._load(law.place.path, law.name)
        self._require_as_translated(translation)
        types = function.parameters
        samples = tuple(self._samples(names, *p) for p in zip(law.parameters, types, strict=True))
        experiment = Experiment(
            self.path, self.function, law, types, samples, effort.examples, effort.seed
        )
        trial = self.sandbox.run(effort.patience(5 + effort.examples // 100), try_law, experiment)
        if isinstance(trial, Stopped):
            raise _law_error(law, f"{trial} on some input", "narrow its types with Between")
        verdict.trial, self.testing_seconds[law.name] = trial, self.sandbox.took
        induction = Induction(experiment, translated, self.sandbox)
        if trial.counterexample:
            goal = theorems.refutation_goal(translation.spelling, function, trial.counterexample)
        elif trial.tested:
            goal = theorems.law_goal(translation, function, law, trial)
        else:
            cause = f"says nothing: on no input tried does it call `{self.function}` and end"
            raise _law_error(law, cause, "loosen its precondition, or narrow its types")
        section = self._section(f"Law.{identifier(law.name)}", translation)
        section.goals.append(goal)
        self.laws.append((verdict, section, induction))

    def _pursue(
        self, verdict: LawVerdict, section: Section, induction: Induction, seconds: float
    ) -> Goal:
        """A law that the quick ways leave open is tried by induction, and then attacked again."""
        (goal,), trial, experiment = section.goals, verdict.trial, induction.experiment
        if goal.theorem or trial.counterexample:
            return goal
        suspect: list[Data] | Stopped | None = None
        if not verdict.law.known_false:
            outcome = induction.attempt(section.namespace, trial.seeds, goal.work, seconds)
            verdict.invariants, verdict.ends = outcome.parts, outcome.ends
            verdict.obstacle, suspect = outcome.obstacle, outcome.counterexample
            if outcome.section:
                self.result.sections[self.result.sections.index(section)] = outcome.section
                return outcome.section.goals[0]
            verdict.out_of_time, seconds = induction.is_out_of_time, induction.seconds_left
        if suspect is None and (seconds := self.effort.for_solver(seconds)):
            suspect = self.sandbox.run(30 + 10 * seconds, solve_for_failure, experiment, seconds)
        if isinstance(suspect, list):
            found = self.sandbox.run(self.effort.patience(), try_input, experiment, suspect)
            if isinstance(found, Counterexample):
                trial.counterexample, verdict.obstacle, verdict.invariants = found, None, []
                verdict.out_of_time = False
                function = induction.translated.function
                section.goals = [
                    theorems.refutation_goal(section.translation.spelling, function, found)
                ]
                prove([section])
        return section.goals[0]

    def _samples(self, names: list[str], name: str, type_: Type) -> list[Data]:
        """The fixtures' arguments of this name, or else of any name, that have this type."""
        samples = []
        for verdict in self.result.fixtures:
            call = verdict.fixture.call
            given = dict(zip(names, call.positional, strict=False)) | dict(call.named)
            for value in (v for key, v in given.items() if key == name or name not in names):
                with suppress(ValueMismatch):
                    samples.append(fitted(value, type_, Leeway.WIDENED))
        return samples

    def _is_confirmed(self, goal: Goal, subject: str) -> bool:
        finding = goal.theorem.finding if goal.theorem else None
        if finding == theorems.DISAGREES:
            self._leave_open(f"CPython and Lean disagree on {subject}", _FAULT, DISAGREEMENT)
        elif finding == theorems.UNKNOWN:
            self._leave_open(f"{subject}: {_NO_RESULT}")
        elif finding is None:
            self._leave_open(f"{subject}: the kernel gave up on it", "try a smaller input")
        return finding in (theorems.PASSES, theorems.FAILS)

    def _settle_fixture(self, goal: Goal, verdict: FixtureVerdict) -> None:
        if self._is_confirmed(goal, f"fixture {verdict.number}") and goal.theorem:
            verdict.status = "passed" if goal.theorem.finding == theorems.PASSES else "failed"
            verdict.theorem = goal.theorem

    def _settle_law(self, goal: Goal, verdict: LawVerdict) -> None:
        law = verdict.law
        if not verdict.trial.counterexample:
            verdict.status, verdict.theorem = "proved" if goal.theorem else "tested", goal.theorem
        elif self._is_confirmed(goal, f"the counterexample to `{law.name}`"):
            verdict.status, verdict.theorem = "refuted", goal.theorem
        if law.known_false and verdict.status == "tested":
            cause = "is listed as false, but no counterexample was found"
            self.result.problems += _law_error(law, cause, "try more --examples").problems
        elif self.effort.requires_proof and verdict.status == "tested":
            hint = (
                "--require-proof asks for a proof; see the lines below the law for what is missing"
            )
            self.result.problems += _law_error(law, "is only tested", hint).problems


def _law_error(law: Law, cause: str, hint: str) -> ExtractError:
    return ExtractError(Problem(f"the law `{law.name}` {cause}", law.place, hint, "undecided"))


def _sha256(path: Path) -> str:
    with trying_to("read this file", path):
        return hashlib.sha256(path.read_bytes()).hexdigest()
