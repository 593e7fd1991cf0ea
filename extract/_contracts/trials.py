"""Trying a law on inputs, in the sandbox."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from .._induction.runs import Subject
from .._induction.search import Findings, Request, search
from .._portable import portable
from .._runner.timer import Overrun, time_limit
from .._runner.tracer import traced
from .._types import Array, Tuple, Type, Union, within
from .._types.base import Data, Infinite
from .._types.draws import Draws
from .._types.landmarks import Landmarks
from .fixtures import Call, Outcome, Returned, Stopped
from .invocation import builder, defined, outcome_of
from .laws import Law
from .scripts import shortened

# A count, unlike a clock, skips the same inputs on every machine.
_MOST_LINES = 50_000
_SECONDS_AN_INPUT = 1
_MOST_TOO_SLOW = 200
_MOST_CALLS_SHOWN = 6
_MOST_EXHAUSTED = 2**16
_NEAR_CONSTANTS = 600
_MOST_SEEDS, _LONGEST_SEED = 60, 200


@dataclass(frozen=True)
class Counterexample:
    data: list[Data]
    arguments: Call
    outcome: Outcome
    # What the law asked of the implementation, and got.
    calls: tuple[tuple[Call, Outcome], ...]


@dataclass
class Trial:
    """Inputs are counted once each. Only those on which the law calls the function are `tested`."""

    tested: int = 0
    out_of_scope: int = 0
    too_slow: int = 0
    lines_run: int = 0
    counterexample: Counterexample | None = None
    # Some short inputs among the tested.
    seeds: list[list[Data]] = field(default_factory=list)


@dataclass(frozen=True)
class Experiment:
    path: Path
    function: str
    law: Law
    types: tuple[Type, ...]
    # For each parameter, the data of the fixtures' arguments that it could stand for.
    samples: tuple[list[Data], ...]
    examples: int
    seed: int


@dataclass
class _Bench:
    experiment: Experiment
    trial: Trial = field(default_factory=Trial)
    seen: dict[str, Counterexample | None] = field(default_factory=dict)
    seconds_an_input: float = _SECONDS_AN_INPUT

    @property
    def is_stuck(self) -> bool:
        return self.trial.too_slow >= _MOST_TOO_SLOW

    def holds(self, data: list[Data]) -> bool:
        if (key := repr(data)) not in self.seen:
            self.seen[key] = self._refutation(data)
        return self.seen[key] is None

    def _refutation(self, data: list[Data]) -> Counterexample | None:
        experiment, law = self.experiment, self.experiment.law
        function = defined(experiment.path, experiment.function)
        predicate = defined(law.place.path, law.name)
        build = builder(experiment.path, law.place.path)
        calls: list[tuple[Call, Outcome]] = []

        def watched(*arguments: Any, **named: Any) -> Any:
            call = Call((*arguments, *named.values()), tuple(named))
            try:
                result = function(*arguments, **named)
            except Exception as error:
                calls.append((call, outcome_of(error)))
                raise
            calls.append((call, Returned(result)))
            return result

        try:
            values = list(map(build, data, experiment.types))
        except Exception:  # The class refuses these fields, so they are no value of it.
            self.trial.out_of_scope += 1
            return None
        outcome = self._limited(lambda: predicate(watched, *values))
        if isinstance(outcome, Stopped):
            self.trial.too_slow += 1
            self.seconds_an_input = shortened(self.seconds_an_input)
        elif not (isinstance(outcome, Returned) and outcome.value):
            arguments = Call(tuple(map(portable, values)), law.parameters)
            shown = tuple(_portable_call(*made) for made in calls[:_MOST_CALLS_SHOWN])
            return Counterexample(data, arguments, outcome, shown)
        elif calls:
            self.trial.tested += 1
            if len(self.trial.seeds) < _MOST_SEEDS and len(repr(data)) < _LONGEST_SEED:
                self.trial.seeds.append(data)
        else:
            self.trial.out_of_scope += 1
        return None

    def _limited(self, work: Callable[[], Any]) -> Outcome:
        lines = 0

        def count(*_: object) -> bool:
            nonlocal lines
            if (lines := lines + 1) > _MOST_LINES:
                raise Overrun
            return True

        try:
            with time_limit(self.seconds_an_input), traced(count, count):
                return Returned(work())
        except (OverflowError, RecursionError) as error:
            # These are mostly limits of the machine, which the translation does not have.
            return Stopped(str(error)) if "float" not in str(error) else outcome_of(error)
        except BaseException as error:
            return outcome_of(error)
        finally:
            self.trial.lines_run += lines


def _portable_call(call: Call, outcome: Outcome) -> tuple[Call, Outcome]:
    if isinstance(outcome, Returned):
        outcome = Returned(portable(outcome.value))
    return Call(tuple(map(portable, call.arguments)), call.keywords), outcome


def _modules(experiment: Experiment) -> dict[Path, dict[str, Any]]:
    """The globals of the user's files: the helpers, the implementation, and last the laws."""
    own = (experiment.path, experiment.law.place.path)
    files = {
        Path(file): vars(module)
        for module in sys.modules.copy().values()
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
        and (Path(file) in own or _is_beside(Path(file), module.__name__, own[0].parent))
    }
    return {
        path: files[path] for path in sorted(files, key=lambda one: (one == own[1], one in own))
    }


def _landmarks(experiment: Experiment) -> Landmarks:
    files = _modules(experiment)
    values = [v for names in files.values() for name, v in names.items() if name[:2] != "__"]
    return Landmarks.of(files, values)


def _near_constants(experiment: Experiment) -> Iterator[list[Data]]:
    seeds, inputs = list(map(list, zip(*experiment.samples, strict=False))), Tuple(experiment.types)
    return _landmarks(experiment).around(seeds, inputs, _NEAR_CONSTANTS, experiment.seed)


def _is_beside(file: Path, module: str, folder: Path) -> bool:
    """Whether the module was imported from the folder, and not from an environment within it."""
    return file.with_suffix("").is_relative_to(folder / module.partition(".")[0])


def is_exhaustible(types: Iterable[Type]) -> bool:
    inputs = Tuple(tuple(types))
    try:
        is_small = inputs.count() <= _MOST_EXHAUSTED
    except Infinite:
        return False
    return is_small and not any(isinstance(inner, Union) for inner in within(inputs))


def _as_sampled(type_: Type, samples: list[Data]) -> Type:
    """An array with open axes is drawn as a matrix, of which a law about vectors says nothing."""
    if isinstance(type_, Array) and samples:
        return replace(type_, ranks=frozenset(len(shape) for _, shape, *_ in samples))
    return type_


def _falsified(bench: _Bench) -> list[Data] | None:
    """Half of the inputs resemble the fixtures, since few others would meet a precondition."""
    from .._types.samples import simplest  # Hypothesis is slow to import.

    experiment, draws = bench.experiment, Draws()
    inputs = draws.product(*map(draws.like, experiment.types, experiment.samples))
    inputs |= draws.product(
        *map(draws.data, map(_as_sampled, experiment.types, experiment.samples))
    )
    return simplest(inputs, lambda x: not bench.holds(x), experiment.examples, experiment.seed)


def try_law(experiment: Experiment) -> Trial:
    """On every input if there are few, and otherwise on those that Hypothesis draws,
    and on those around the constants in the source.
    """
    bench = _Bench(experiment)
    if is_exhaustible(experiment.types):
        inputs = Tuple(experiment.types).values(True)
        found = next((data for data in inputs if not bench.holds(data) or bench.is_stuck), None)
    else:
        found = _falsified(bench)
        if found is None:
            near = takewhile(lambda _: not bench.is_stuck, _near_constants(experiment))
            found = next((data for data in near if not bench.holds(data)), None)
    bench.trial.counterexample = None if found is None else bench.seen[repr(found)]
    return bench.trial


def try_input(experiment: Experiment, data: list[Data]) -> Counterexample | None:
    bench = _Bench(experiment)
    return None if bench.holds(data) else bench.seen[repr(data)]


def subject_of(experiment: Experiment) -> Subject:
    law = experiment.law
    called = partial(
        defined(law.place.path, law.name), defined(experiment.path, experiment.function)
    )
    build = builder(experiment.path, law.place.path)
    return Subject(called, experiment.types, build, _landmarks(experiment))


def seek_invariants(experiment: Experiment, request: Request) -> Findings:
    return search(request, subject_of(experiment), _modules(experiment))
