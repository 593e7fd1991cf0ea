"""What `extract compare` prints."""

from collections import Counter

from .._compare.branches import Taken
from .._compare.findings import Comparison, Finding
from .._errors import Place
from .._text import counted
from .failures import print_failures
from .solutions import print_notes, spelled
from .text import plain, print_table, say

_STYLES = {"same": "green", "differs": "red", "unknown": "yellow"}
_MOST_PLACES = 6


def print_comparison(comparison: Comparison) -> None:
    findings = comparison.findings
    for number, one in findings.items():
        if one.mismatch and one.run is not None:
            where = f"after: {spelled(one.run)}" if one.run else "in its first screen"
            say(f"Level {number} differs {where}", "bold red")
            print_failures([one.mismatch], comparison.undrawn)
    headings = ("Level", "Verdict", "Actions", "States", "Won", "Game's branches", "Model's", "")
    rows = ((number, *_cells(one)) for number, one in findings.items())
    print_table(headings, rows, ["Actions", "States", "Game's branches", "Model's"])
    print_notes({number: _notes(one) for number, one in findings.items()})
    say()
    _print_scope(comparison)
    verdicts = Counter[str](one.verdict for one in findings.values())
    parts = ", ".join(f"{verdicts[name]:,} {name}" for name in _STYLES if verdicts[name])
    headline = "SAME" if comparison.ok else "DIFFERS" if verdicts["differs"] else "UNKNOWN"
    say(f"{headline}: {parts}.", "bold green" if comparison.ok else "bold red")


def _cells(one: Finding) -> tuple[object, ...]:
    result = f"saved as {Place(one.recording)}" if one.recording else ""
    if one.verdict == "same":
        result = f"the kernel checked every run ({counted(one.states or 0, 'pair')} of states)"
    counts: tuple[str, ...] = ("",) * 5
    if covered := one.covered:
        branches = map(_share, (covered.game_branches, covered.model_branches))
        won = "yes" if covered.won else "no"
        counts = (f"{covered.actions:,}", f"{covered.states:,}", won, *branches)
    return plain(one.verdict, _STYLES[one.verdict]), *counts, result


def _share(branches: Taken) -> str:
    return f"{branches.taken:,} of {branches.total:,}"


def _notes(one: Finding) -> list[str]:
    notes = list(one.warnings)
    if one.reason:
        notes.append(f"unknown, because {one.reason}" if one.verdict == "unknown" else one.reason)
    return notes


def _print_scope(comparison: Comparison) -> None:
    findings = comparison.findings.values()
    covered = [one.covered for one in findings if one.covered]
    if covered and any(one.verdict == "unknown" for one in findings):
        first, *others = ([*c.game_branches.one_way, *c.model_branches.one_way] for c in covered)
        if places := [place for place in first if all(place in listed for listed in others)]:
            more = f", and {len(places) - _MOST_PLACES} more" * (len(places) > _MOST_PLACES)
            say(f"Went only one way in every level: {', '.join(places[:_MOST_PLACES])}{more}")
    if any(one.verdict == "same" for one in findings):
        say(
            "A proof covers every run from a level's first state. RESETs were only searched.", "dim"
        )
    if comparison.compared == "readings":
        say("The model has no render, so its readings were compared, and not the screens.", "dim")
    if comparison.undrawn:
        say(f"Not compared: the {counted(len(comparison.undrawn), 'region')} of UNDRAWN.", "yellow")
