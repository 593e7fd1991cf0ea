"""Having Lean's kernel evaluate the translation, and compare it with what Python gave."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from .._errors import Place, refused
from .._lean.checker import check_text
from .._lean.messages import Message
from .._proof import interface
from .._proof.source import ModelSource
from .._proof.terms import Terms
from .._recordings.actions import as_python
from .._runner.crashes import source_place
from .._runner.importer import without_prefix
from .._text import clipped
from .calls import Call
from .findings import Comparison, Disagreement

_OPENING = """\
namespace Game.Fuzz
open Extract Extract.Py Game.Model
set_option maxErrors 100000
set_option maxHeartbeats 40000"""
# Each call gets a word from Lean, so that silence is never taken for agreement.
_JUDGE = """\
noncomputable def verdict' {α : Type} [Same α] (lean python : Res α) : Nat :=
  match lean with
  | .unknown => 1
  | _ => cond (Same.same lean python) 0 2
macro "judge'" : tactic => `(tactic| first
  | (refine ⟨0, ?_⟩; decide +kernel; trace "agrees")
  | (refine ⟨1, ?_⟩; decide +kernel; trace "unknown")
  | (refine ⟨2, ?_⟩; decide +kernel; trace "differs"))"""
_cut = partial(clipped, widest=600)


def compare(source: ModelSource, calls: Sequence[Call]) -> Comparison:
    terms = Terms(source.translation, "value'")
    goals = [
        f"example : ∃ n, Nat.beq (verdict' ({_call(call, terms)}) ({_expected(call, terms)})) n"
        " = true := by judge'"
        for call in calls
    ]
    values, *goals = terms.resolved(goals)
    before, said = _run([interface.model_module(source), _OPENING, _JUDGE, values], goals)
    if errors := [message for message in before if message.severity == "error"]:
        cause = f"Lean rejects the translation: {errors[0].text}"
        return Comparison({}, 0, (Disagreement("the model", Place(source.path), cause, {}),))
    words = [
        next((m.text.strip() for m in messages), "")
        if all(m.severity != "error" for m in messages)
        else ""
        for messages in said
    ]
    agreed = Counter({call.name: 0 for call in calls})
    agreed.update(call.name for call, word in zip(calls, words, strict=True) if word == "agrees")
    differing = [call for call, word in zip(calls, words, strict=True) if word == "differs"]
    # Of each function's, the one with the least to read.
    smallest = {c.name: c for c in sorted(differing, key=lambda c: -len(repr(c.arguments)))}
    undecided = len(calls) - agreed.total() - len(differing)
    return Comparison(dict(agreed), undecided, _explained(source, list(smallest.values())))


def _call(call: Call, terms: Terms) -> str:
    pairs = zip(call.arguments, call.function.parameters, strict=True)
    function, arguments = call.function, " ".join(terms.term(*pair) for pair in pairs)
    if function.draws:
        return f"Py.chosen {interface.drawing(function, arguments)} {list(call.choices)}"
    text = interface.call(function, arguments)
    return text if function.fails else f"Extract.Res{text}"


def _expected(call: Call, terms: Terms) -> str:
    return ".raised" if call.raised else f".ok {terms.term(call.result, call.function.result)}"


def _run(opening: list[str], commands: list[str]) -> tuple[list[Message], list[list[Message]]]:
    """Lean's messages on the opening, and on each command."""
    parts = [f"{text}\n" for text in ("\n".join(opening), *commands)]
    run = check_text("".join(parts))
    if not run.ok and not run.errors:
        cause = f"Lean stopped before it had compared the calls: {run.output.strip()[-200:]}"
        raise refused(cause, code="no-lean")
    first, *rest = ([m for m in said if m.severity != "warning"] for said in run.by_part(parts))
    return first, rest


def _explained(source: ModelSource, calls: list[Call]) -> tuple[Disagreement, ...]:
    if not calls:
        return ()
    terms = Terms(source.translation, "value'")
    values, *commands = terms.resolved(f"#eval {_call(call, terms)}" for call in calls)
    opening = (interface.model_module(source), _OPENING, _printers(source), values)
    _, said = _run([re.sub(r"(?m)^noncomputable ", "", text) for text in opening], commands)
    found = []
    for call, messages in zip(calls, said, strict=True):
        printed = " ".join(" ".join(m.text for m in messages if m.severity == "info").split())
        lean = _cut(re.sub(r"\b(?:Game\.Model|Extract\.Res|Extract)\.(?:ok )?", "", printed))
        cause = f"Python {call.outcome}, but Lean gives {lean or 'something else'}"
        origin = call.function.origin
        names = ("w", "action", "nw", "ctx") if "." in call.name else ("layout", "w", "action")
        arguments = {
            name: _cut(without_prefix(as_python(value)))
            for name, value in zip(names, call.values, strict=False)
        }
        arguments |= {"choices": str(list(call.choices))} if call.choices else {}
        place = source_place(str(source.root / origin.path), origin.line)
        found.append(Disagreement(call.name, place, cause, arguments))
    return tuple(found)


def _printers(source: ModelSource) -> str:
    """Where one of these fails, the value is left out of the message."""
    translation = source.translation
    pictures = ("Screen", "Sprite") if translation.draws else ()
    types = (each.name for each in translation.declarations if each.kind == "type")
    return "\n".join(
        [
            *(f'instance : Repr {name} := ⟨fun _ _ => "another {name}"⟩' for name in pictures),
            *(f"deriving instance Repr for Game.Model.{name}" for name in types),
        ]
    )
