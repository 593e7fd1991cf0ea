"""What `extract contract` prints."""

from collections.abc import Callable, Iterator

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
from .._portable import shown
from .._text import counted
from .text import block, plain, print_table, print_warnings, say

_COLOURS = {"proved": "green", "refuted": "red", "refused": "yellow"}
_MARKS = {"passed": ("pass", "green"), "failed": ("FAIL", "bold red"), "undecided": ("?", "yellow")}
_LONGEST_VALUE = 2000
_ONE_LINE = 100


def print_implementation(implementation: Implementation) -> None:
    say(_line(Place(implementation.path), "bold"))
    if implementation.sha256:
        say(f"SHA-256 {implementation.sha256}", "dim")
    for fixture in implementation.fixtures:
        _print_fixture(fixture, implementation)
    for law in implementation.laws:
        _print_law(law, implementation.function)
    print_warnings(map(_line, implementation.warnings))
    for problem in implementation.problems:
        say(block(f"error: {problem}"))
    verdict = implementation.verdict
    say(f"{verdict.upper()}: {_reason(implementation)}", f"bold {_COLOURS[verdict]}")
    say()


def print_summary(verdict: ContractVerdict) -> None:
    print_warnings(map(_line, verdict.warnings))
    if len(verdict.implementations) > 1:
        counts = ("Passed", "Failed", "Undecided")
        rows = (
            (one.path.stem, *(one.count(n.lower()) for n in counts), _verdict(one))
            for one in verdict.implementations
        )
        print_table(("Implementation", *counts, "Verdict"), rows, counts)
    unended = _named(verdict, lambda law: law.ends is False)
    tested = _named(verdict, lambda law: law.status == "tested")
    for lead, names in (
        ("Termination is not proved", unended),
        ("Only tested, not proved", tested),
    ):
        if names:
            say(plain(f"{lead}: {names}", "yellow"))


def _named(verdict: ContractVerdict, is_meant: Callable[[LawVerdict], bool]) -> str:
    """Laws, each with its implementations if there are several."""
    stems: dict[str, list[str]] = {}
    for implementation in verdict.implementations:
        for law in filter(is_meant, implementation.laws):
            stems.setdefault(law.law.name, []).append(implementation.path.stem)
    is_alone = len(verdict.implementations) == 1
    return ", ".join(
        name if is_alone else f"{name} ({', '.join(own)})" for name, own in stems.items()
    )


def _verdict(implementation: Implementation) -> Text:
    return plain(implementation.verdict, _COLOURS[implementation.verdict])


def _line(text: object, style: str = "") -> Text:
    whole = str(text)
    rest = len(whole) - _LONGEST_VALUE
    return plain(f"{whole[:_LONGEST_VALUE]}... ({rest:,} more)" if rest > 0 else whole, style)


def _print_fixture(verdict: FixtureVerdict, whole: Implementation) -> None:
    fixture, (mark, style) = verdict.fixture, _MARKS[verdict.status]
    number = f"{verdict.number:>{len(str(len(whole.fixtures)))}}"
    label = f"{fixture.label}: " if fixture.label else ""
    call = _line(label + fixture.call.written(whole.function))
    heading = Text.assemble("  ", (f"{mark:<4}", style), f" {number}  ", call)
    actual, expected = _line(verdict.outcome), _line(shown(fixture.expected))
    if len(heading) + len(actual) + len(expected) + 20 <= _ONE_LINE:
        parts = (("  actual ", "dim"), actual, ("  expected ", "dim"), expected)
        say(Text.assemble(heading, *parts))
        return
    indent = " " * (len(number) + 9)
    say(heading)
    say(Text.assemble(indent, ("actual   ", "dim"), actual))
    say(Text.assemble(indent, ("expected ", "dim"), expected))


def _print_law(verdict: LawVerdict, function: str) -> None:
    law, trial, summary = verdict.law, verdict.trial, verdict.summary
    if law.known_false:
        summary += ", as expected" if verdict.is_kept else " (it is listed as false)"
    if verdict.status == "tested":
        left_out = {"outside its scope": trial.out_of_scope, "too slow to try": trial.too_slow}
        summary += "".join(f"; {count} more {why}" for why, count in left_out.items() if count)
    style = "bold red" if verdict.is_broken else "green" if verdict.theorem else "yellow"
    say(Text.assemble("  law  ", plain(law.name), ": ", plain(summary, style)))
    for line in _induction(verdict):
        say(_line(f"         {line}", "dim"))
    if witness := trial.counterexample:
        result = witness.outcome if isinstance(witness.outcome, Raised) else "is False"
        inputs = "".join(f", {k}={shown(value)}" for k, value in witness.arguments.named.items())
        say(_line(f"         {law.name}({function}{inputs}) {result}"))
        for call, outcome in witness.calls:
            sign = "" if isinstance(outcome, Raised | Stopped) else "= "
            say(_line(f"           {call.written(function)} {sign}{outcome}", "dim"))


def _induction(verdict: LawVerdict) -> Iterator[str]:
    for site, texts in sorted(verdict.found(is_variant=False).items()):
        yield from (f"{site} keeps  {text}" for text in texts)
    for site, (text,) in verdict.found(is_variant=True).items():
        yield f"{site} ends, since this falls:  {text}"
    if verdict.ends is False:
        slow = verdict.trial.too_slow
        yield "termination is not proved" + f": {counted(slow, 'input')} took too long" * bool(slow)
    if obstacle := verdict.obstacle:
        yield f"{obstacle.site}: {obstacle.cause}"
        for lead, state in (("", obstacle.state), ("then ", obstacle.then)):
            if state:
                yield f"  {lead}{', '.join(f'{name}={value}' for name, value in state.items())}"
    if verdict.out_of_time:
        yield "the search for a proof ran out of time: --prover gives it more"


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
    proved = sum(law.status == "proved" for law in laws)
    tested = sum(law.status == "tested" for law in laws)
    also = f", and {counted(proved, 'law')}" if proved else ""
    only_tested = f" Only tested: {counted(tested, 'law')}." if tested else ""
    return f"Lean's kernel proves that {passing}{also}.{only_tested}"
