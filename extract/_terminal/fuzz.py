"""The result of `extract fuzz`: counterexamples, then what is weak or untried, then the totals."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.text import Text

from .._fuzz.findings import Branches, Counterexample, Findings, Strength, Tally, Tolerance
from .._fuzz.plain_runs import repeats
from .._text import counted
from .text import block, labelled, plain, print_table, print_warnings, say

_HEADINGS = {
    "rule": "Rule {} fails",
    "invariant": "Invariant {} fails",
    "range": "Field {} leaves its range",
    "function": "The model's {} fails",
    "timeout": "The model hangs",
    "translation": "Python and Lean disagree on {}",
}
_WHERE = {"changes": "where it changes", "stays": "where it stays", "begins": "as attempts begin"}


def print_findings(findings: Findings) -> None:
    for found in findings.counterexamples:
        heading, *lines = counterexample_lines(found)
        say(heading, "bold red")
        say(Text("\n").join(map(plain, lines)))
        # At the margin, so that it can be pasted as it is.
        say(block("  This test fails until that is mended:\n"))
        say(block(found.test, "cyan"))
    _print_strength(findings.strength)
    if findings.corrupted_lines:
        _print_tolerance(findings.corrupted_lines)
    if findings.branches:
        _print_branches(findings.branches)
    totals = [(plain(label, "bold"), text) for label, text in _totals(findings)]
    for part, reason in findings.not_checked.items():
        totals.append((plain("Not checked", "bold yellow"), f"{part}: {reason}"))
    print_table(("", ""), totals)
    print_warnings(findings.warnings)
    say()
    style = "bold red" if not findings.ok else "bold yellow" if findings.is_weak else "bold green"
    say(_conclusion(findings), style)


def counterexample_lines(found: Counterexample) -> Iterator[str]:
    yield _HEADINGS[found.subject.kind].format(found.subject.name)
    if found.run:
        yield f"  {_run(found.run)}"
    if found.frame:
        yield f"  in the record, at {found.frame}"
    yield f"  {found.cause}"
    yield from (f"    {place}  {place.source or ''}" for place in found.trace)
    for each in found.compared:
        yield f"    {each.field or 'compared'}: {each.left} against {each.right}"
    yield from (f"  {name:6} = {text}" for name, text in found.values.items())


def _run(run: Mapping[str, Any]) -> str:
    where = f"level {run['level']}" + (f" from {run['start']}" if "start" in run else "")
    actions = run["actions"]
    if actions and isinstance(actions[0], dict) and actions[0].get("action", ...) is None:
        where, actions = f"{where}, {_action(actions[0])}", actions[1:]
    if not actions:
        return f"{where}, before any action"
    listed = (_action(action) + f" ×{count}" * (count > 1) for action, count in repeats(actions))
    return f"{where}, {counted(len(actions), 'action')}: {' '.join(listed)}"


def _action(action: Any) -> str:
    if isinstance(action, dict) and action.keys() == {"action", "choosing"}:
        name = "start" if action["action"] is None else _action(action["action"])
        return f"{name}{action['choosing']}".replace(", ", ",")
    if isinstance(action, dict):
        name, *values = action.values()
        return f"{name}({', '.join(map(_action, values))})"
    return str(action)


def unpinned_lines(strength: Strength, field: str) -> Iterator[str]:
    for situation, tally in strength.fields[field].weak.items():
        yield f"{field}, {_WHERE[situation]}: {_weakness(tally)}"
        if each := tally.accepted:
            moment = f"{each.frame or f'level {each.level}'}, after {each.action}"
            yield f"  {moment}: every rule accepts {each.wrong} in place of {each.right}"


def _weakness(tally: Tally) -> str:
    tried = f"{counted(tally.trials, 'transition')} tried"
    if 2 * tally.free > tally.trials:
        return f"no wrong value is rejected on {tally.free} of {tried}"
    return f"some wrong value is accepted on each of {tried}"


def _print_strength(strength: Strength) -> None:
    columns = ("In record", "In walks")
    rows = []
    for name, rule in strength.rules.items():
        if rule.is_in_scope:
            remark = "" if rule.can_fail else "never fails, on any corruption"
        else:
            remark = "never in scope"
        hits = f"{rule.recorded_hits:,}", f"{rule.walked_hits:,}"
        rows.append((name, *hits, plain(remark, "yellow")))
    if strength.rules:
        print_table(("Rule", *columns, ""), rows, columns)
        say()
    if strength.unpinned:
        say("Unpinned: no rule fixes these fields of the next reading", "yellow")
        for field in strength.unpinned:
            for line in unpinned_lines(strength, field):
                say(f"  {line}", "dim" if line.startswith(" ") else "")
        say()


def _print_tolerance(tolerance: Tolerance) -> None:
    if tolerance.accepted:
        say("Wrong lines that the model would explain as well", "yellow")
        for field, one in tolerance.fields.items():
            if each := one.example:
                say(f"  {field}: {one.accepted:,} of {one.tried:,}")
                say(f"    {each.frame}: {each.wrong} in place of {each.right}", "dim")
        say()


def _print_branches(branches: Branches) -> None:
    if branches.untried:
        say("To play next: no recording has a step in which", "yellow")
        for branch in branches.untried:
            say(labelled(f"  {branch}", "cyan", branch.condition))
            way = _run(branch.run) if branch.run else "no walk found one either"
            say(f"    {way}", "dim")
        say()


def _totals(findings: Findings) -> Iterator[tuple[str, str]]:
    if walks := findings.walks:
        text = f"{counted(walks.steps, 'step')} through {counted(walks.states, 'state')}"
        text += f" of {counted(walks.levels, 'level')}, with seed {findings.seed}"
        earlier = f"; {counted(walks.remembered, 'earlier failure')} tried again"
        yield "Walks", text + earlier * (walks.remembered > 0)
        for name, count in walks.invariants.items():
            yield "Invariant", f"{name} (checked {counted(count, 'time')})"
    strength = findings.strength
    fields = f"{counted(len(strength.fields), 'field')} corrupted in the {strength.source}"
    yield "Strength", f"{fields}, {len(strength.unpinned)} unpinned"
    if lines := findings.corrupted_lines:
        text = f"the model accepts {lines.accepted:,} of {counted(lines.tried, 'corrupted line')}"
        text += f" ({lines.accepted / lines.tried:.0%})"
        yield "Lines", text + f"; {lines.undecided:,} more undecided" * bool(lines.undecided)
    if (branches := findings.branches) and branches.total:
        taken = branches.total - len(branches.untried)
        yield "Branches", f"the recordings take {taken} of the {branches.total} in step"
    if comparison := findings.comparison:
        calls = counted(sum(comparison.agreed.values()), "call")
        text = f"the kernel agrees with Python on {calls}"
        text += f" of {counted(len(comparison.agreed), 'function')}"
        yield "Lean", text + f"; {comparison.undecided} undecided" * (comparison.undecided > 0)


def _conclusion(findings: Findings) -> str:
    if findings.counterexamples:
        return f"FAILED: {counted(len(findings.counterexamples), 'counterexample')}."
    strength, lines = findings.strength, findings.corrupted_lines
    weaknesses = ", ".join(
        f"{counted(len(names), noun)} {state}"
        for names, noun, state in (
            (strength.unpinned, "field", "unpinned"),
            (lines.unchecked if lines else (), "logged field", "never rejected"),
            (strength.never_failing, "rule", "never failing"),
            (strength.never_in_scope, "rule", "never in scope"),
        )
        if names
    )
    verdict = "OK" if findings.ok else "FAILED"
    return f"{verdict}: no counterexample" + f", but {weaknesses}" * bool(weaknesses) + "."
