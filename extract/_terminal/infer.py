"""The result of `extract infer`."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import indent

from .._infer.findings import Inference, Proposal
from .._text import counted
from .text import block, labelled, plain, print_table, say

_HEADINGS = {
    "confirmed": ("Confirmed on what was held out", "bold green"),
    "untested": ("Untested: nothing new that was held out is in their scope", "bold yellow"),
    "refused": ("True of the record, but refused by the compiler", "bold yellow"),
    "refuted": ("Refuted by what was held out", "bold red"),
}
_FILES = {
    "written": "written",
    "present": "already written",
    "taken": "NOT written: the name is taken",
}


def print_inference(found: Inference, *, verbose: bool = False) -> None:
    for status, proposals in groupby(found.proposals, key=lambda one: one.status):
        say(*_HEADINGS[status])
        for one in proposals:
            say(labelled(f"  {one.name}", "cyan", "; ".join(_notes(one))))
            say(block(indent(f"{one.source}\n", "    ")) if verbose else f"    {one.description}")
        say()
    print_table(("", ""), ((plain(label, "bold"), text) for label, text in _totals(found)))
    for warning in found.warnings:
        say(block(f"warning: {warning}", "yellow"))
    say()
    say(_conclusion(found), "bold")


def _notes(one: Proposal) -> Iterator[str]:
    yield f"{counted(one.hits, 'hit')}, and {one.held_out_hits:,} held out"
    if one.counterexample:
        yield f"false at {one.counterexample}"
    if one.refusal:
        yield one.refusal
    if one.file:
        yield _FILES[one.file]


def _totals(found: Inference) -> Iterator[tuple[str, str]]:
    yield "Searched", counted(found.searched, "transition")
    yield (
        "Held out",
        f"{counted(found.held_out, 'transition')}: {', '.join(found.held_out_from) or 'none'}",
    )
    yield "Unpinned", ", ".join(found.unpinned) or "none found"
    if found.unpinned:
        yield (
            "With these",
            f"{', '.join(found.still_unpinned) or 'no field'} would be left unpinned",
        )


def _conclusion(found: Inference) -> str:
    confirmed = [one for one in found.proposals if one.status == "confirmed"]
    if written := sum(one.file == "written" for one in found.proposals):
        return f"Wrote {counted(written, 'rule')} in model/rules/. Each is a guess: read it."
    text = f"{len(confirmed):,} of {counted(len(found.proposals), 'proposal')} confirmed."
    if any(one.file is None for one in confirmed):
        text += " --write makes rule files of them, and --only NAME of one."
    return text
