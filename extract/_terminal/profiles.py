"""What `extract prove --profile` prints."""

from .._pipeline.profile import Profiled
from .._profile.forecast import roughly
from .._profile.profiler import LineCost
from .._text import clipped, counted
from .proofs import print_checked
from .text import plain, print_table, say

_MOST_ROWS = 12
_LEAST_SHARE = 0.01
_LEAST_SHARE_FOR_ADVICE = 0.05
_WIDEST_SOURCE = 60


def print_profile(profiled: Profiled) -> None:
    print_checked(profiled.verdict)
    if (profile := profiled.profile) is None:
        return
    functions = [one for one in profile.functions[:_MOST_ROWS] if one.share >= _LEAST_SHARE]
    rows = (
        (f"{one.share:.0%}", one.name, plain(f"{one.path}:{one.line}" if one.path else "", "dim"))
        for one in functions
    )
    say()
    print_table(("Share", "Function", ""), rows, ["Share"])
    if lines := [one for one in profile.lines[:_MOST_ROWS] if one.share >= _LEAST_SHARE]:
        say()
        print_table(("Share", "Runs", "Line", ""), map(_cells, lines), ["Share", "Runs"])
    _print_advice(lines)
    say()
    say("Runs: how often the kernel evaluates the line, for a transition.", "dim")
    say(
        f"The kernel takes {profile.seconds_per_transition * 1000:,.0f} ms for a transition, so "
        f"about {roughly(profile.estimated_seconds)} of CPU for the record."
    )
    sample = f"{profile.sampled:,} of {counted(profile.transitions, 'transition')}"
    say(f"PROFILED: {sample}. Nothing is proved.", "bold yellow")


def _cells(line: LineCost) -> tuple[object, ...]:
    runs = f"{line.runs:,.0f}" if line.runs >= 10 else f"{line.runs:.2g}"
    source = plain(clipped(line.source, _WIDEST_SOURCE), "dim")
    return f"{line.share:.0%}", runs if line.runs else "", f"{line.path}:{line.line}", source


def _print_advice(lines: list[LineCost]) -> None:
    places: dict[str, list[str]] = {}
    for line in lines:
        if line.suggestion and line.share >= _LEAST_SHARE_FOR_ADVICE:
            places.setdefault(line.suggestion, []).append(f"{line.path}:{line.line}")
    for suggestion, named in places.items():
        say()
        say(", ".join(named), "bold")
        say(f"  hint: {suggestion}")
