"""Violations and mismatches, grouped: one of each group in full, and where the others are."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from .._check.verdicts import Difference, Mismatch, Violation
from .._errors import Place
from .._runner.model import Region
from .._screens.pictures import Screen
from .._text import counted, ranges
from .pictures import Panel, comparison, print_panels
from .text import labelled, new_console, print_table, say

_NUMBERS = re.compile(r"-?\d+")


def _group_of(failure: Violation | Mismatch) -> Hashable:
    if isinstance(failure, Violation):
        return failure.rule, failure.trace[-1:], _NUMBERS.sub("", failure.cause)
    if failure.kind == "pixels":
        return failure.kind
    fields = frozenset(re.split(r"[.\[ ]", d.field)[0] for d in failure.differences)
    return failure.kind, failure.trace[-1:], _NUMBERS.sub("", failure.cause), fields


def print_failures(
    failures: Sequence[Violation | Mismatch], undrawn: Sequence[Region] = (), *, in_full: int = 1
) -> None:
    """Show the first `in_full` of each group in full."""
    groups = defaultdict[Hashable, list[Violation | Mismatch]](list)
    for failure in failures:
        groups[_group_of(failure)].append(failure)
    for group in groups.values():
        say(_heading(group), "bold red")
        for failure in group[:in_full]:
            _print_failure(failure, undrawn)
        lines = defaultdict[Place, list[int]](list)
        for failure in group[in_full:]:
            lines[Place(failure.frame.path)].append(failure.frame.line)
        for place, numbers in lines.items():
            noun = "line" if len(numbers) == 1 else "lines"
            say(f"  also {place}, {noun} {ranges(sorted(numbers))}")
        say()


def _heading(group: list[Violation | Mismatch]) -> str:
    first = group[0]
    if isinstance(first, Violation):
        return f"Rule {first.rule}: {counted(len(group), 'violation')}"
    part = "Pixels" if first.kind == "pixels" or first.cause.startswith("render") else "Replay"
    return f"{part}: {counted(len(group), 'mismatch', 'mismatches')}"


def _moment(failure: Violation | Mismatch) -> str:
    frame = failure.frame
    if not failure.action:
        return f"level {frame.shown_level}, at the start"
    is_won = frame.played_level != frame.shown_level or frame.state == "WIN"
    return f"level {frame.played_level}, after {failure.action}" + ", which wins it" * is_won


def _print_failure(failure: Violation | Mismatch, undrawn: Sequence[Region]) -> None:
    frame = failure.frame
    say(labelled(f"  {frame.place}", "bold", _moment(failure)))
    say(f"  {failure.cause}")
    for place in failure.trace:
        say(labelled(f"    {place}", "cyan", place.source or ""))
    if isinstance(failure, Violation):
        print_differences(failure.compared, "compared", "left", "right")
        if failure.inputs:
            print_table(("where", "is"), failure.inputs.items(), indent=4)
        print_differences(failure.changes, "changed", "w", "nw")
        return
    print_differences(failure.differences, "field", "expected", "recorded")
    if failure.expected and isinstance(frame.shown, Screen):
        sides = Panel("expected", failure.expected), Panel("recorded", frame.shown)
        print_panels(new_console(), comparison(*sides, undrawn), zoom=True)


def print_differences(found: Sequence[Difference], *headings: str) -> None:
    if found:
        rows = ((one.field or "(the values)", one.left, one.right) for one in found)
        print_table(headings, rows, indent=4)
