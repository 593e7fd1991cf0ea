"""What `extract contract` prints."""

from rich.console import Console
from rich.text import Text

from .._contracts.fixtures import Raised, Stopped
from .._contracts.verdicts import (
    DISAGREEMENT,
    ContractVerdict,
    FixtureVerdict,
    Implementation,
    LawVerdict,
)
from .._errors import Place
from .._text import counted
from .._types.portable import shown
from .text import block, new_console, new_table, plain, print_table

_COLOURS = {"proved": "green", "refuted": "red", "refused": "yellow"}
_MARKS = {"passed": ("pass", "green"), "failed": ("FAIL", "bold red"), "undecided": ("?", "yellow")}
_LONGEST_VALUE = 2000
_ONE_LINE = 100


def print_implementation(implementation: Implementation) -> None:
    console = new_console()
    console.print(_line(Place(implementation.path), "bold"))
    if implementation.sha256:
        console.print(plain(f"SHA-256 {implementation.sha256}", "dim"))
    for fixture in implementation.fixtures:
        _print_fixture(console, fixture, implementation)
    for law in implementation.laws:
        _print_law(console, law, implementation.function)
    for warning in implementation.warnings:
        console.print(_line(f"warning: {warning}", "yellow"))
    for problem in implementation.problems:
        console.print(block(f"error: {problem}"))
    verdict = implementation.verdict
    console.print(
        plain(f"{verdict.upper()}: {_reason(implementation)}", f"bold {_COLOURS[verdict]}")
    )
    console.print()


def print_summary(verdict: ContractVerdict) -> None:
    console = new_console()
    for warning in verdict.warnings:
        console.print(_line(f"warning: {warning}", "yellow"))
    if len(verdict.implementations) > 1:
        counts = ("Passed", "Failed", "Undecided")
        table = new_table("Implementation", *counts, "Verdict", numbers=counts)
        for one in verdict.implementations:
            numbers = (str(one.count(status.lower())) for status in counts)
            table.add_row(_line(one.path.stem), *numbers, plain(one.verdict, _COLOURS[one.verdict]))
        print_table(console, table)


def _line(text: object, style: str = "") -> Text:
    whole = str(text)
    rest = len(whole) - _LONGEST_VALUE
    return plain(f"{whole[:_LONGEST_VALUE]}... ({rest:,} more)" if rest > 0 else whole, style)


def _print_fixture(console: Console, verdict: FixtureVerdict, whole: Implementation) -> None:
    fixture, (mark, style) = verdict.fixture, _MARKS[verdict.status]
    number = f"{verdict.number:>{len(str(len(whole.fixtures)))}}"
    label = f"{fixture.label}: " if fixture.label else ""
    call = _line(label + fixture.call.written(whole.function))
    heading = Text.assemble("  ", (f"{mark:<4}", style), f" {number}  ", call)
    actual, expected = _line(verdict.outcome), _line(shown(fixture.expected))
    if len(heading) + len(actual) + len(expected) + 20 <= _ONE_LINE:
        parts = (("  actual ", "dim"), actual, ("  expected ", "dim"), expected)
        console.print(Text.assemble(heading, *parts))
        return
    indent = " " * (len(number) + 9)
    console.print(heading)
    console.print(Text.assemble(indent, ("actual   ", "dim"), actual))
    console.print(Text.assemble(indent, ("expected ", "dim"), expected))


def _print_law(console: Console, verdict: LawVerdict, function: str) -> None:
    law, trial, summary = verdict.law, verdict.trial, verdict.summary
    if law.known_false:
        summary += ", as expected" if verdict.is_kept else " (it is listed as false)"
    if verdict.status == "tested":
        left_out = {"outside its scope": trial.out_of_scope, "too slow to try": trial.too_slow}
        summary += "".join(f"; {count} more {why}" for why, count in left_out.items() if count)
    style = "bold red" if verdict.is_broken else "green" if verdict.theorem else "yellow"
    console.print(Text.assemble("  law  ", plain(law.name), ": ", plain(summary, style)))
    if witness := trial.counterexample:
        result = witness.outcome if isinstance(witness.outcome, Raised) else "is False"
        inputs = "".join(f", {k}={shown(value)}" for k, value in witness.arguments.named.items())
        console.print(_line(f"         {law.name}({function}{inputs}) {result}"))
        for call, outcome in witness.calls:
            sign = "" if isinstance(outcome, Raised | Stopped) else "= "
            console.print(_line(f"           {call.written(function)} {sign}{outcome}", "dim"))


def _reason(implementation: Implementation) -> str:
    fixtures, laws = implementation.fixtures, implementation.laws
    if implementation.verdict == "refused":
        if any(problem.code == DISAGREEMENT for problem in implementation.problems):
            return "CPython and Lean DISAGREE, so none of this can be trusted."
        known = implementation.count("passed")
        return f"{known} of {len(fixtures)} fixtures proved." if known else "nothing is proved."
    if implementation.verdict == "refuted":
        failed = implementation.count("failed")
        reasons = [f"{failed} of {counted(len(fixtures), 'fixture')} false"] if failed else []
        for status, truth in (("refuted", "false"), ("proved", "true, though listed as false")):
            if broken := sum(law.is_broken and law.status == status for law in laws):
                reasons.append(f"{counted(broken, 'law')} {truth}")
        return f"Lean's kernel proves {', and '.join(reasons)}."
    few = {1: "the fixture passes", 2: "both fixtures pass"}
    passing = few.get(len(fixtures), f"all {len(fixtures)} fixtures pass")
    tested = sum(law.status == "tested" for law in laws)
    only_tested = f" Only tested: {counted(tested, 'law')}." if tested else ""
    return f"Lean's kernel proves that {passing}.{only_tested}"
