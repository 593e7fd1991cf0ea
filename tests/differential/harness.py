"""Comparing the functions of a file in CPython and in Lean."""

from dataclasses import dataclass
from textwrap import indent

from .cases import Program
from .judging import Judgement, judge, kernel_agrees
from .subjects import public_names, subjects_of

FAULTS_SHOWN = 3


@dataclass(frozen=True)
class Comparison:
    """A refusal is safe. A fault is not: a crash, Lean that is rejected, or a disagreement."""

    functions: int
    cases: int
    raised: int
    unknown: int
    refused: dict[str, str]
    faults: dict[str, list[str]]

    def describe_faults(self):
        return "\n".join(
            f"{name}:\n" + indent("\n".join(faults[:FAULTS_SHOWN]), "  ")
            for name, faults in self.faults.items()
        )

    def describe_refusals(self):
        return "\n".join(f"{name}:\n{indent(why, '  ')}" for name, why in self.refused.items())

    def __str__(self):
        return (
            f"{self.functions} functions, {len(self.refused)} refused, {len(self.faults)} faulty; "
            f"{self.cases} cases, {self.raised} raising, {self.unknown} unknown"
        )


def compare(
    path,
    names=None,
    *,
    cases=8,
    seed=0,
    may_be_unknown=(),
    python=None,
    evaluates=True,
    fast_loops=False,
):
    """`python` is the file that CPython runs, where a test wants it to differ from `path`.

    Unless it `evaluates`, `#eval` only explains a fault, and unknown cases are not counted.
    """
    names = names or public_names(path)
    subjects = subjects_of(path, names, fast_loops=fast_loops)
    program = Program(python or path)
    faults = {name: [f"the compiler crashed\n{trace}"] for name, trace in subjects.crashed.items()}
    sound = {}
    for name, function in subjects.functions.items():
        drawn = program.cases(name, function, cases, seed)
        wrong = [f"{c.call}\n  CPython {c.outcome}\n  {c.fault}" for c in drawn if c.fault]
        if wrong and name not in may_be_unknown:
            faults[name] = wrong
        elif drawn:
            sound[name] = drawn
        else:
            faults[name] = ["every input runs too long"]
    is_settled = not evaluates and kernel_agrees(subjects, sound, may_be_unknown)
    judgement = Judgement({}, 0) if is_settled else judge(subjects, sound, may_be_unknown)
    judged = [case for drawn in sound.values() for case in drawn]
    return Comparison(
        functions=len(names),
        cases=len(judged),
        raised=sum(case.raised for case in judged),
        unknown=judgement.unknown,
        refused=subjects.refused,
        faults=faults | judgement.faults,
    )
