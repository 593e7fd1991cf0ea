"""The files of a drafted project."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from .._recordings.actions import format_action
from .._recordings.episodes import Record
from .._text import one_line
from .cuttings import cuttings
from .library.mechanics import Box
from .misses import Miss, Replay
from .program import bracketed, docstring, names_in
from .search import Draft
from .spelling import listing
from .writing.playing import account
from .writing.rules import Rule, named, rule_parts, rules_of

_ABOUTS = {
    "world": "The things in the game.",
    "playing": "How the game plays. Lean gets a translation of this.",
    "drawing": "How the game looks. Lean gets a translation of this.",
    "reading": "From screens to things. This is not translated, so it may be any Python.",
    "scopes": "Shared by the rules.",
}
_HOMES = {"render": "drawing", "read": "reading", "read_layout": "reading"}
_MOST_TOLD = 60
_README = """# A draft of a recorded game

`extract init` wrote this model from the files in `recordings/`, and from nothing else. It is the
shortest account of them that was found: where they show little, it guesses.

| File | Holds |
|---|---|
| `UNEXPLAINED.md` | What the draft gets wrong or leaves out. Begin here |
| `model/world.py` | Sprites, bars and panels; `World` and `Layout` |
| `model/playing.py` | `start` and `step`, with a function for each thing that changes |
| `model/drawing.py`, `model/reading.py` | From a world to a screen, and back |
| `model/rules/` | What held on every recorded transition |
| Any other file in `model/` | General code that those use, yours to change |

    extract show FILE --line N --diff       # what an action changed
    extract check                           # the model against the recordings, in Python
    extract prove                           # the same, as theorems that Lean's kernel checks

Things are named after their colours: rename them as you learn what they are.
"""


@dataclass(frozen=True)
class Claim:
    """How much of a draft is put before the check."""

    rules: Collection[str]
    # Which of `read`, `step` and `render` the record refutes.
    left_out: tuple[str, ...] = ()
    undrawn: tuple[Box, ...] = ()


def candidate_rules(draft: Draft) -> dict[str, Rule]:
    return named(rules_of(draft.scene, draft.dynamics))


def _quoted(text: str) -> str:
    return json.dumps(text) if text.isascii() else repr(text)


def _imports(names: list[str]) -> list[str]:
    def home(name: str) -> str:
        return _HOMES.get(name, "world" if name.istitle() else "playing")

    groups = groupby(sorted(sorted(names), key=home), home)
    return [f"from .{module} import {', '.join(group)}" for module, group in groups]


def _package(draft: Draft, claim: Claim, game: str | None) -> str:
    along = {"read": ["observe"] * (draft.reading == "View"), "step": ["start"], "render": []}
    along["step"] += ["restart"] * bool(draft.dynamics.lasting)
    along["step"] += ["actions"] * ("actions" in draft.program.names)
    parts_of = {name: [name, *others] for name, others in along.items()}
    left_out = [one for name in claim.left_out for one in parts_of.pop(name)]
    names = ["Layout", "World", "read_layout", *(one for own in parts_of.values() for one in own)]
    settings = {"GAME": _quoted(game)} if game else {}
    if draft.scene.footage.has_other_sizes and "read" not in claim.left_out:
        settings["ALLOW_UNREADABLE"] = "True"
    if claim.undrawn:
        settings["UNDRAWN"] = bracketed("(", (str(tuple(box)) for box in claim.undrawn), ")", 10)
    told = "\n".join(f"- {line}" for line in account(draft.dynamics))
    parts = [docstring(f"A draft, from recordings alone.\n\n{told}".strip())]
    parts.append("\n".join(_imports(names)))
    if left_out:
        why = "# Left out of the theorems, since they do not fit the record: see UNEXPLAINED.md."
        parts.append("\n".join([why, *(f"# {line}" for line in _imports(left_out))]))
    parts += ["\n".join(f"{name} = {value}" for name, value in settings.items())] * bool(settings)
    parts.append(
        bracketed("__all__ = [", (f'"{name}"' for name in [*settings, *sorted(names)]), "]")
    )
    return "\n\n".join(parts) + "\n"


def model_files(draft: Draft, claim: Claim, game: str | None) -> dict[str, str]:
    program = draft.program
    rules = {name: rule for name, rule in candidate_rules(draft).items() if name in claim.rules}
    parts = {name: rule_parts(rule, draft.dynamics, program) for name, rule in rules.items()}
    roots = {"read", "read_layout", "start", "step", "render", "observe", "actions"}
    roots |= {"restart"} if draft.dynamics.lasting else set()
    roots |= names_in("\n".join(part for own in parts.values() for part in own))
    modules = program.modules(roots, _ABOUTS)
    files = {f"model/{name}.py": text for name, text in modules.items()}
    for name, own in parts.items():
        files[f"model/rules/{name}.py"] = program.module(rules[name].about, own, dots="..")
    return {"README.md": _README, "model/__init__.py": _package(draft, claim, game), **files}


def _plain(name: str) -> str:
    return one_line(name).replace("`", "'")


def _gaps(draft: Draft, claim: Claim, record: Record, replay: Replay) -> Iterator[str]:
    if claim.left_out:
        names = listing(f"`{name}`" for name in claim.left_out)
        yield f"`model/__init__.py` leaves {names} out of the theorems."
    if "read" in claim.left_out:
        yield "`read` does not always find what `step` predicts, so the pixels are the check."
    elif "step" in claim.left_out and replay.moves and not replay.misses:
        yield "`read` does not always find what `step` predicts: `extract check` will say where."
    if claim.undrawn:
        boxes = listing(f"the {w}×{h} at ({x}, {y})" for x, y, w, h in claim.undrawn)
        yield f"`UNDRAWN` keeps {boxes} out of the theorems."
    animated = [frame for frame in record.frames if frame.layers]
    if animated:
        first = f"line {animated[0].line} of `{_plain(animated[0].path.name)}`"
        yield (
            f"{len(animated):,} frames are animated, the first on {first}. The draft sees only "
            "their last layers: `extract show FILE --line N --layers` draws the others."
        )
    endings = {branch.effect.source for branch in draft.dynamics.ending.branches}
    for outcome in ("WON", "LOST"):
        if outcome not in endings:
            is_seen = any(t.outcome and t.outcome.name == outcome for t in record.transitions)
            why = "no reason was found for it" if is_seen else "the record never shows it"
            yield f"`step` never returns `{outcome}`: {why}."
    if unopened := sum(len(one.moves) for one in record.attempts) - replay.moves:
        yield f"{unopened:,} moves were not replayed: their attempts have no first screen."


def _listed(misses: list[Miss], is_told: set[Miss]) -> Iterator[str]:
    """Like faults are one entry."""
    groups = defaultdict[str, list[int]](list)
    for miss in misses:
        action = format_action(miss.frame.action).partition(":")[0]
        told = str(miss) if miss in is_told else f"other faults after {action}"
        groups[told].append(miss.frame.line)
    for told, lines in groups.items():
        yield f"- Line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}: {told}."


def _notes(draft: Draft, claim: Claim, record: Record, replay: Replay, has_spares: bool) -> str:
    count = f"{len(replay.misses):,}" if replay.misses else "none"
    lines = ["# What the draft does not explain", ""]
    lines.append(f"Of {replay.moves:,} replayed moves, `step` and `render` get {count} wrong.")
    if replay.misses:
        lines.append("A move is wrong if it leaves a wrong pixel that was right before it.")
    gaps = list(_gaps(draft, claim, record, replay))
    gaps += ["`model/spares.py` has sprites that show where `render` is wrong."] * has_spares
    lines += [""] * bool(gaps) + [f"- {gap}" for gap in gaps]
    is_told = set(replay.misses[:_MOST_TOLD])
    for recording in record.recordings:
        if misses := [miss for miss in replay.misses if miss.frame.path == recording.path]:
            lines += ["", f"## `{_plain(recording.name)}`", "", *_listed(misses, is_told)]
    return "\n".join(lines) + "\n"


def unexplained_files(draft: Draft, claim: Claim, record: Record, replay: Replay) -> dict[str, str]:
    spares = cuttings(replay.misses)
    files = {"UNEXPLAINED.md": _notes(draft, claim, record, replay, bool(spares))}
    if spares:
        about = "Cut from screens that the draft gets wrong. Nothing uses them yet."
        files["model/spares.py"] = draft.program.module(about, spares)
    return files
