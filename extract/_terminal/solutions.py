"""What `extract solve` prints."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from .._recordings.actions import format_action
from .._solve.answers import Answer, Solution
from .._solve.search import Run
from .._text import counted, ranges
from .._vocabulary.chance import bare, opened
from .text import plain, print_table, say

_STYLES = {"winnable": "green", "unwinnable": "cyan", "unknown": "yellow"}


def print_solution(solution: Solution) -> None:
    rows = ((number, *_cells(one)) for number, one in solution.answers.items())
    print_table(("Level", "Verdict", "Actions", "The kernel checked"), rows, ["Actions"])
    if plans := {number: one.plan for number, one in solution.answers.items() if one.plan}:
        say()
    for number, plan in plans.items():
        say(f"Plan for level {number}: {spelled(plan)}")
    _print_troubles(solution)
    say()
    about = "These verdicts are about the model. `extract prove` shows whether it fits a record."
    if any(one.wins_on_engine for one in solution.answers.values()):
        about = "These verdicts are about the game's translation. The real engine played the plans."
    say(about, "dim")
    say(_summary(solution), "bold green" if solution.ok else "bold red")


def _cells(answer: Answer) -> tuple[object, ...]:
    length = f"{len(opened(answer.plan)[1]):,}" if answer.plan else ""
    return plain(answer.verdict, _STYLES[answer.verdict]), length, _checked(answer)


def _checked(answer: Answer) -> str:
    states = f" ({counted(answer.states, 'state')})" if answer.states else ""
    if answer.verdict == "unwinnable":
        return f"that no run wins or fails{states}"
    if answer.shortest:
        return f"the plan, and that it is shortest{states}"
    if answer.none_shorter:
        return f"the plan, and that no shorter run wins{states}"
    return "the plan" if answer.plan else "nothing"


def spelled(run: Run) -> str:
    """An enum's members go without its name, and repeats are counted."""
    words = (format_action(move).removeprefix(f"{type(bare(move)).__name__}.") for move in run)
    words = (f"({word})" if " choosing " in word else word for word in words)
    repeats = ((word, len(list(group))) for word, group in groupby(words))
    return " ".join(word if times == 1 else f"{word}*{times}" for word, times in repeats)


def print_notes(by_level: Mapping[int, Iterable[str]]) -> None:
    """Each once, with the levels that have it."""
    notes: dict[str, list[int]] = {}
    for number, listed in by_level.items():
        for note in listed:
            notes.setdefault(note, []).append(number)
    if notes:
        say()
    for note, levels in notes.items():
        say(f"Level{'s' * (len(levels) > 1)} {ranges(levels)}: {note}", "yellow")


def _notes(answer: Answer) -> Iterator[str]:
    yield from answer.warnings
    if answer.reason and not answer.fault:
        doubt = "not proved shortest" if answer.plan else "unknown"
        doubt = "a longer run may fail" if answer.none_shorter else doubt
        yield f"{doubt}, because {answer.reason}"


def _print_troubles(solution: Solution) -> None:
    print_notes({number: _notes(answer) for number, answer in solution.answers.items()})
    for number, answer in solution.answers.items():
        if fault := answer.fault:
            say()
            say(f"Level {number}: step raises {fault.crash.error}", "red")
            say(f"  at the end of: {spelled(fault.run)}")
            for place in fault.crash.trace:
                say(f"  {place}: {place.source or ''}")


def _summary(solution: Solution) -> str:
    answers = solution.answers.values()
    verdicts = Counter[str](answer.verdict for answer in answers)
    parts = [f"{verdicts[name]:,} {name}" for name in _STYLES if verdicts[name]]
    troubles = {
        "step raises": sum(answer.fault is not None for answer in answers),
        "the plan fails on the engine": sum(one.wins_on_engine is False for one in answers),
        "Lean and Python disagree": sum(answer.rejected for answer in answers),
    }
    more = "".join(f"; {what} in {counted(n, 'level')}" for what, n in troubles.items() if n)
    return f"{'SOLVED' if solution.ok else 'NOT SOLVED'}: {', '.join(parts)}{more}."
