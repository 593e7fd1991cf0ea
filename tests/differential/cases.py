"""Inputs for a function, and what CPython does with them.

Lean is a thousand times slower than CPython. So CPython runs many candidates, and Lean gets the
few that differ most: first in the branches that they take, then in their results.
"""

import random
import runpy
import sys
from dataclasses import dataclass

from extract._types.base import ValueMismatch, to_data, within
from extract._types.draws import Draws
from extract._types.graphs import Ref
from extract._types.samples import examples

from .subjects import hands_back

CANDIDATES_PER_CASE = 8
# Beyond these the kernel would take seconds over a single case.
MOST_LINES_RUN = 1500
LONGEST_RESULT = 3000


@dataclass(frozen=True)
class Case:
    """`result` is data. `fault` says why no value of the inferred type could be right."""

    arguments: list
    call: str
    outcome: str
    raised: bool = False
    result: object = None
    fault: str | None = None


class _TooLong(BaseException):
    pass


_POOLS = {}


def pool(type_, count, seed):
    """Up to `count` data of a type. Functions share them, since drawing costs more than running."""
    # Each run of the compiler has types of its own for the same classes.
    form = [
        (type(one), str(one), *getattr(one, "fields", ())) if one.parts or type(one) is Ref else one
        for one in within(type_)
    ]
    if (key := (*form, count, seed)) not in _POOLS:
        _POOLS[key] = examples(Draws().data(type_), count, f"{seed} {type_}")
    return _POOLS[key]


class Program:
    """A file, run by CPython."""

    def __init__(self, path):
        self.path = path
        self.names = runpy.run_path(str(path))

    def cases(self, name, function, count, seed):
        chance = random.Random(f"{seed} {name}")
        candidates = count * CANDIDATES_PER_CASE
        pools = [pool(type_, candidates, seed) for type_ in function.parameters]
        # Hypothesis draws the simplest value first: zero, or empty.
        inputs = [[data[0] for data in pools]]
        inputs += [_arguments(function.parameters, pools, chance) for _ in range(candidates)]
        distinct = {repr(arguments): arguments for arguments in inputs}.values()
        runs = [run for arguments in distinct if (run := self._run(name, function, arguments))]
        return _most_varied(runs, count)

    def outcome(self, name, function, arguments):
        case, _ = self._run(name, function, arguments)
        return "raises" if case.raised else case.outcome

    def _run(self, name, function, arguments):
        values = [
            type_.rebuild(data, lambda _, class_name: self.names[class_name])
            for data, type_ in zip(arguments, function.parameters, strict=True)
        ]
        call, lines = f"{name}({', '.join(map(repr, values))})", []
        try:
            value = self._traced(self.names[name], values, lines)
        except (_TooLong, RecursionError):
            return None
        except Exception as error:
            case = Case(arguments, call, f"raises {error!r}", raised=True)
        else:
            value = (value, *values) if hands_back(function.parameters) else value
            if _is_too_long(value):
                return None
            case = _returned(arguments, call, value, function.result)
        return case, {*zip([0, *lines], [*lines, case.raised], strict=True)}

    def _traced(self, function, values, lines):
        file = str(self.path)

        def trace(frame, event, _):
            if frame.f_code.co_filename != file:
                return None
            if event == "line":
                lines.append(frame.f_lineno)
                if len(lines) > MOST_LINES_RUN:
                    raise _TooLong
            return trace

        previous = sys.gettrace()
        sys.settrace(trace)
        try:
            return function(*values)
        finally:
            sys.settrace(previous)


def _is_too_long(value):
    try:
        return len(repr(value)) > LONGEST_RESULT
    except ValueError:  # An integer with more digits than CPython prints.
        return True


def _returned(arguments, call, value, type_):
    outcome = f"returns {value!r}"
    try:
        return Case(arguments, call, outcome, result=to_data(value, type_))
    except ValueMismatch as mismatch:
        return Case(arguments, call, outcome, fault=f"the result is no {type_}: {mismatch}")


def _arguments(types, pools, chance):
    """Independent draws are seldom equal, so some arguments repeat an earlier one."""
    arguments, last = [], {}
    for type_, data in zip(types, pools, strict=True):
        if type_ not in last or chance.random() > 0.1:
            last[type_] = chance.choice(data)
        arguments.append(last[type_])
    return arguments


def _most_varied(runs, count):
    ranked, branches, outcomes = [], set(), set()
    for case, taken in runs:
        outcome = case.raised or case.outcome
        rank = (case.fault is None, taken <= branches, outcome in outcomes, case.raised)
        ranked.append((rank, case))
        branches |= taken
        outcomes.add(outcome)
    return [case for _, case in sorted(ranked, key=lambda pair: pair[0])[:count]]
