"""The result of `extract check`: failures first, then the rules' table and the totals."""

from collections.abc import Iterator, Mapping

from .._check.nearest import inferred_text
from .._check.verdicts import Mismatch, Verdict, Violation
from .._text import counted, ranges
from .failures import print_failures
from .text import plain, print_table, print_warnings, say

_MOST_REASONS = 3


def print_verdict(verdict: Verdict, *, verbose: bool = False) -> None:
    """`verbose` shows every failure in full, and every reason."""
    failures: list[Violation | Mismatch] = [*verdict.violations, *verdict.mismatches]
    undrawn = verdict.pixels.undrawn if verdict.pixels else ()
    print_failures(failures, undrawn, in_full=len(failures) if verbose else 1)
    most = None if verbose else _MOST_REASONS
    rules = (
        (
            rule.name + (" (Python only)" if rule.python_only else ""),
            plain(f"{rule.hits:,}", "" if rule.hits else "yellow"),
            plain(f"{len(rule.violations):,}", "bold red" if rule.violations else ""),
            plain(_reasons(rule.out_of_scope, most), "dim"),
        )
        for rule in verdict.rules.values()
    )
    if verdict.rules:
        print_table(("Rule", "Hits", "Violations", "Out of scope"), rules, ("Hits", "Violations"))
        say()
    print_table(("", ""), ((plain(label, "bold"), text) for label, text in _totals(verdict, most)))
    print_warnings(verdict.warnings)
    say()
    if verdict.ok:
        say("OK: the model fits the record.", "bold green")
    else:
        violations = counted(len(verdict.violations), "violation")
        mismatches = counted(len(verdict.mismatches), "mismatch", "mismatches")
        say(f"FAILED: {violations}, {mismatches}.", "bold red")


def _reasons(counts: Mapping[str, int], most: int | None) -> str:
    items = list(counts.items())
    parts = [f"{reason} ({count:,})" for reason, count in items[:most]]
    if rest := items[len(parts) :]:
        parts.append(f"{counted(len(rest), 'other')} ({sum(count for _, count in rest):,})")
    return "; ".join(parts)


def _totals(verdict: Verdict, most: int | None) -> Iterator[tuple[str, str]]:
    transitions, inference = counted(verdict.transitions, "transition"), verdict.inference
    if inference and inference.unlogged_steps:
        transitions += f" and {inference.unlogged_steps:,} inferred"
    transitions += f" ({verdict.distinct:,} distinct)"
    won = f"; levels won: {ranges(list(verdict.levels_won))}" if verdict.levels_won else ""
    yield "Record", f"{transitions} in {counted(verdict.recordings, 'recording')}{won}"
    if replay := verdict.replay:
        text = f"{counted(replay.steps, 'step')} in {counted(replay.attempts, 'attempt')}"
        text += f", {counted(len(replay.mismatches), 'mismatch', 'mismatches')}"
        yield "Replay", text + f"; {replay.not_replayed:,} not replayed" * (replay.not_replayed > 0)
    else:
        yield "Replay", "not checked: the model has no step"
    if inference:
        yield "Inferred", inferred_text(inference, verdict.transitions)
    if pixels := verdict.pixels:
        text = counted(pixels.screens + pixels.endings, "screen")
        text += (
            " covered"
            if pixels.layers is None
            else f" and {counted(pixels.layers, 'layer')} covered"
        )
        if pixels.undrawn:
            # Rounded down, so that nearly all never reads as all.
            text += f" ({int(pixels.share * 1000) / 10}% of their pixels: the rest is UNDRAWN)"
        text += f", {counted(len(pixels.mismatches), 'mismatch', 'mismatches')}"
        parts = [f"{count:,} that {reason}" for reason, count in pixels.not_covered.items()]
        parts += [counted(pixels.layers_not_covered, "earlier layer")] * bool(
            pixels.layers_not_covered
        )
        why = ", ".join(parts)
        yield "Pixels", f"{text}; not covered: {why or 'none'}"
    else:
        yield "Pixels", "not checked: the model has no render"
    if sizes := verdict.layouts.values():
        values, area = sum(size.values for size in sizes), sum(size.pixels for size in sizes)
        held = counted(values, "value") + f" and {counted(area, 'pixel')}" * (area > 0)
        yield "Layouts", f"{counted(len(sizes), 'level')}, holding {held} in all"
    for rule in verdict.rules.values():
        if rule.python_only:
            yield "Python only", f"{rule.name}: {rule.python_only}"
    if verdict.unreadable:
        yield "Unreadable", _reasons(verdict.unreadable, most)
    if verdict.skipped:
        yield "Skipped", _reasons(verdict.skipped, None)
