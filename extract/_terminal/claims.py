"""What `extract prove` says about claims."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

from .._claims.findings import Example
from .._claims.results import ClaimResult
from .._text import counted, one_line, ranges
from .text import block, plain, print_table, say

_STYLES = {"proved": "green", "refuted": "bold red", "open": "bold red"}
_METHODS = {
    "runs": "by a run",
    "induction": "by induction",
    "induction-on-these-layouts": "by induction",
    "search": "by trying every action",
    "own-proof": "by your proof",
}
_MOST_LINES = 30
_MOST_ACTIONS = 200


def print_claims(claims: Sequence[ClaimResult]) -> None:
    if not claims:
        return
    rows = ((claim.text, ranges(claim.levels) or "-", _verdict(claim)) for claim in claims)
    print_table(("Claim", "Levels", "Verdict"), rows)
    say()
    for claim in (one for one in claims if one.status == "proved" and any(_found(one))):
        say(f"model/claims.txt:{claim.line}: found for the proof of: {claim.text}", "bold")
        say(block(textwrap.indent("\n".join(_found(claim)), "  ")))
        say()
    for claim in (claim for claim in claims if claim.status in ("refuted", "open")):
        say(f"model/claims.txt:{claim.line}: {claim.status}: {claim.text}", "bold")
        say(block(textwrap.indent("\n".join(_details(claim)), "  ")))
        say()


def _verdict(claim: ClaimResult) -> Text:
    verdict = plain(claim.status, _STYLES.get(claim.status, "yellow"))
    if claim.status == "proved":
        verdict += plain(f" {_METHODS[claim.method or '']}", "dim")
    if claim.terminates is False:
        verdict += plain(", where steps end: termination is not proved", "yellow")
    if claim.refutation:
        verdict += plain(", and proved false", "dim")
    if claim.status == "skipped":
        verdict += plain(f": {claim.cause}", "yellow")
    elif claim.skipped_levels:
        verdict += plain(f"; no layout, so skipped: {ranges(claim.skipped_levels)}", "yellow")
    return verdict


def _found(claim: ClaimResult) -> Iterator[str]:
    """As Python, which can be pasted into a predicate."""
    if claim.invariant and claim.status == "open":
        yield "with this, no step was found that breaks the induction, but Lean did not prove it:"
    elif claim.invariant:
        yield "from then on, this always holds:" if claim.run else "this always holds:"
    yield from (f"  {one_line(text)}" for text in claim.invariant)
    if claim.moves:
        nearer = f", or lowers ({', '.join(claim.measures)})" * bool(claim.measures)
        yield one_line(f"one of these actions meets the goal{nearer}:")
        yield from (f"  {one_line(text)}" for text in claim.moves)
    for site, texts in sorted(claim.invariants.items()):
        yield from (one_line(f"{site} keeps") + f"  {one_line(text)}" for text in texts)
    for site, text in claim.variants.items():
        yield one_line(f"{site} ends, since this falls:") + f"  {one_line(text)}"


def _details(claim: ClaimResult) -> Iterator[str]:
    cause, _, more = (claim.cause or "").partition("\n")
    yield cause
    yield from map(one_line, _example(claim.run)) if claim.run else ()
    yield from [_cut(more)] if more else ()
    yield from _found(claim)
    if claim.run and claim.run.origin and claim.goal:
        yield "hint: if no run reaches that world, say why in a predicate, and add `using` it"
    if claim.goal and claim.skeleton:
        file = claim.name.title().replace("_", "")
        yield f"\nTo prove it in Lean, begin lean/Proofs/{file}.lean with"
        yield textwrap.indent(claim.skeleton.rstrip(), "    ")
        first, *others = claim.goal.split("\n\n")
        goals = f"{1 + len(others)} goals, the first of which is" if others else "this goal"
        yield f"where `sorry` stands for {goals}"
        yield textwrap.indent(_cut(first), "    ")


def _example(example: Example) -> Iterator[str]:
    if example.origin:
        yield f"  on level {example.level}, from {example.origin}"
        yield f"  the action {' '.join(example.actions)}"
    elif example.actions:
        count = counted(len(example.actions), "action")
        yield f"  on level {example.level}, after {count}: {_actions(example.actions)}"
    else:
        yield f"  at the start of level {example.level}"
    if example.world:
        yield f"  in {example.world}"
    yield from (f"  at {place}" for place in reversed(example.trace))


def _actions(actions: Sequence[str]) -> str:
    more = len(actions) - _MOST_ACTIONS
    rest = f" … and {more:,} more, which --json has" if more > 0 else ""
    return " ".join(actions[:_MOST_ACTIONS]) + rest


def _cut(text: str) -> str:
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"… and {len(lines) - _MOST_LINES:,} more lines, which --json has"]
    return "\n".join(lines)
