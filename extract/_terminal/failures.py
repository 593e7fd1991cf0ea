"""Violations and mismatches, grouped: one of each group in full, and where the others are."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from .._check.verdicts import Difference, Mismatch, Nearest, Violation
from .._errors import Place
from .._runner.model import Region
from .._runner.readings import Inferred
from .._screens.pictures import Screen
from .._text import counted, ranges
from .pictures import Panel, comparison, print_panels
from .text import labelled, new_console, print_table, say

_NUMBERS = re.compile(r"-?\d+")


def _group_of(failure: Violation | Mismatch) -> Hashable:
    if isinstance(failure, Violation):
        return failure.rule, failure.trace[-1:], _NUMBERS.sub("", failure.cause)
    if failure.kind in ("pixels", "layers"):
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
    is_drawn = first.kind == "pixels" or first.cause.startswith(("render", "animate"))
    part = "Layers" if first.kind == "layers" else "Pixels" if is_drawn else "Replay"
    return f"{part}: {counted(len(group), 'mismatch', 'mismatches')}"


def _moment(failure: Violation | Mismatch) -> str:
    frame = failure.frame
    if not failure.action:
        return f"level {frame.shown_level}, at the start"
    is_won = frame.played_level != frame.shown_level or frame.state == "WIN"
    text = f"level {frame.played_level}, after {failure.action}" + ", which wins it" * is_won
    return text + ", a step that is inferred before this line" * isinstance(frame, Inferred)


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
    for number, near in enumerate(failure.nearest):
        _print_nearest(near, "also near" if number else "nearest")
    if not failure.nearest:
        print_differences(failure.differences, "field", "expected", "recorded")
    recorded = frame.shown if failure.layer is None else frame.layers[failure.layer]
    if failure.expected and isinstance(recorded, Screen):
        sides = Panel("expected", failure.expected), Panel("recorded", recorded)
        print_panels(new_console(), comparison(*sides, undrawn), zoom=True)


def _print_nearest(near: Nearest, label: str) -> None:
    say(labelled(f"  {label}", "bold", ", then ".join(near.steps) or "the start"))
    say(f"    gives {near.result}")
    print_differences(near.differences, "ruled out by", "expected", "recorded")


def print_differences(found: Sequence[Difference], *headings: str) -> None:
    if found:
        rows = ((one.field or "(the values)", one.left, one.right) for one in found)
        print_table(headings, rows, indent=4)
