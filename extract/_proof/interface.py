"""The modules that depend only on the model and its layouts: `Game.Types` to `Game.Interface`.

A translated function returns a `Res` only if it can fail. The interface gives every model the same
names and types, so that theorems are stated alike for all.
"""

import textwrap
from collections.abc import Iterator
from typing import Literal

from .._compiler.program import Function
from .._types.names import docstring, identifier
from .._types.spelling import enclosed
from . import dtypes
from .evidence import Evidence
from .source import ModelSource, TranslatedRule
from .terms import Terms
from .theorems import Theorem, lean_module, quoted

_NEEDING = {
    ("w", "nw"): "needingBoth",
    ("w",): "needingBefore",
    ("nw",): "needingAfter",
    (): "needingNeither",
}
_LAYOUT = "(Replay.levelLayout a.level)"
UNSOLVABLE = Theorem(
    "Game.unsolvable_of_invariant",
    """\
∀ (layout : Layout) (P : World → Prop) (first : World), P first →
  (∀ w a, P w → step layout w a = .ok (.ended .LOST) ∨
    ∃ next, step layout w a = .ok (.world next) ∧ P next) →
  ∀ as : List Act,
    everWon (step layout) first as = false ∧ everFails (step layout) first as = false""",
    "A property that `step` keeps, and under which no step wins or fails, rules out every win.",
)


def machine(source: ModelSource, layout: str = _LAYOUT, first: str = "a.first") -> str:
    """The `start` and the `step` of the attempt that has this layout and first frame."""
    start = f"Replay.resume (start {layout}) {first}" if source.engine else f"start {layout}"
    return f"({start}) (step {layout})"


def faithful(source: ModelSource) -> str:
    """A statement about the attempt `a`."""
    return f"a.Replays {machine(source)}\n  (Replay.Reads (observe {_LAYOUT}))"


def pixel_faithful(source: ModelSource, evidence: Evidence) -> str:
    draws = "Replay.DrawsOutside undrawn" if evidence.undrawn else "Replay.Draws"
    return f"a.Replays {machine(source)}\n  ({draws} (render {_LAYOUT}))"


def call(function: Function, arguments: str) -> str:
    """A call of a translated function, as a `Res`."""
    text = f"Model.{function.name} {arguments}"
    return text if function.fails else f".ok ({text})"


def model_module(
    source: ModelSource, part: Literal["types", "definitions", "text"] = "text"
) -> str:
    """By default the types and the definitions in one, for a check that needs no project."""
    translation, what = source.translation, "The model's types" if part == "types" else "The model"
    imports = ["Game.Types"] if part == "definitions" else translation.imports
    about, text = f"{what}, translated from Python.", getattr(translation, part)
    return lean_module(imports, about, [text], namespace="Game.Model", opens="Extract Extract.Py")


def interface_module(source: ModelSource, evidence: Evidence) -> str:
    paragraphs = [*_types(source), *_layouts(source, evidence), *_rules(source)]
    if source.start and source.step:
        paragraphs += [*_machine(source, source.start, source.step), *_starts(evidence)]
        paragraphs += _checks(source, evidence) if evidence.layouts else ()
    about = "The model and its layouts, under the names that the theorems use."
    theory = [f"Extract.Replay.{part}" for part in ("Attempts", "Tables", "Winning")]
    return lean_module([*theory, "Game.Model"], about, paragraphs, namespace="Game")


def _types(source: ModelSource) -> Iterator[str]:
    spell = source.translation.spelling.type
    for name, type_ in (("Layout", source.layout), ("World", source.world)):
        same = spell(type_) == f"Model.{name}"
        yield f"export Model ({name})" if same else f"abbrev {name} := {spell(type_)}"
    parts = " ".join(
        enclosed(spell(part)) for part in (source.reading, source.action, source.context)
    )
    yield f"abbrev Transition := Replay.Transition {parts}"
    if source.step:
        reading = enclosed(spell(source.reading))
        yield f"/-- Every action that `step` takes. -/\nabbrev Act := {spell(source.act)}"
        yield f"abbrev Attempt := Replay.Attempt World {reading} Act"
        yield f"abbrev Attempt.Frame := Replay.Frame World {reading}"
        yield f"abbrev Attempt.Moves := List (Replay.Move World {reading} Act)"


def _layouts(source: ModelSource, evidence: Evidence) -> Iterator[str]:
    if not evidence.layouts:
        return
    terms, levels = Terms(source.translation, "part"), sorted(evidence.layouts)
    yield "namespace Replay"
    yield from terms.resolved(
        f"noncomputable def layout{n} : Layout :=\n  {terms.term(data, source.layout)}"
        for n, data in sorted(evidence.layouts.items())
    )
    yield f"def levels : List Nat := {levels}"
    yield (
        "/-- The layout of each of the `levels`. Other numbers get the last. -/\n"
        "noncomputable def levelLayout (level : Nat) : Layout :=\n"
        + "".join(f"  bif level.beq {n} then layout{n} else\n" for n in levels[:-1])
        + f"  layout{levels[-1]}"
    )
    yield "end Replay"


def rule_name(rule: TranslatedRule) -> str:
    return f"Rules.{identifier(rule.name)}"


def _rules(source: ModelSource) -> Iterator[str]:
    arguments = "w action nw ctx"
    for rule in source.rules:
        needing = f"Replay.{_NEEDING[rule.needs]}"
        yield (
            (docstring(rule.description) + "\n" if rule.description else "")
            + f"noncomputable def {rule_name(rule)} : Replay.Rule Transition where\n"
            f"  name := {quoted(rule.name)}\n"
            f"  inScope := {needing} (.ok false) fun {arguments} =>\n"
            f"    Replay.noReason ({call(rule.scope, arguments)})\n"
            f"  holds := {needing} .raised fun {arguments} =>\n"
            f"    {call(rule.holds, arguments)}"
        )
    listed = ",\n   ".join(map(rule_name, source.rules))
    yield f"noncomputable def rules : List (Replay.Rule Transition) :=\n  [{listed}]"


def _machine(source: ModelSource, start: Function, step: Function) -> Iterator[str]:
    def wrapper(name: str, parameters: str, result: str, body: str) -> str:
        return f"noncomputable def {name} (layout : Layout){parameters} : Res {result} :=\n  {body}"

    reading = source.translation.spelling.type(source.reading)
    observed = call(source.observe, "layout w") if source.observe else ".ok w"
    yield wrapper("start", "", "World", call(start, "layout"))
    yield wrapper("step", " (w : World) (a : Act)", "(Next World)", call(step, "layout w a"))
    if (typed := dtypes.observer(source)) != "observe":
        yield from dtypes.instances(source)
        yield wrapper(typed, " (w : World)", enclosed(reading), observed)
        observed = f"Py.bind ({typed} layout w) fun seen => .ok (Np.untyped seen)"
    yield wrapper("observe", " (w : World)", enclosed(reading), observed)
    if source.render:
        yield wrapper("render", " (w : World)", "Screen", call(source.render, "layout w"))
    yield "export Extract.Replay (everWon everFails)"
    proof = "fun _ P _ initially kept => Replay.unsolvable_of_invariant P initially kept"
    yield UNSOLVABLE.declared(proof, "Game")


def _starts(evidence: Evidence) -> Iterator[str]:
    yield "namespace Levels"
    for n in sorted(evidence.layouts):
        start = f"start (Replay.levelLayout {n})"
        yield (
            f"noncomputable def L{n}_start : World :=\n"
            f'  Replay.valueOf ({start}) (by_kernel "start fails on level {n}")\n'
            f"theorem L{n}_starts : {start} = .ok L{n}_start := Replay.ok_valueOf _"
        )
    yield "end Levels"


def _checks(source: ModelSource, evidence: Evidence) -> Iterator[str]:
    """What the kernel checks of each attempt, and why that is enough."""
    layout = "(Replay.levelLayout level)"
    check = f"Replay.reads (observe {layout})"
    means = {"faithful": (faithful(source), "Replay.reads_true frame h")}
    if source.render:
        draws = "Replay.drawsOutside" if evidence.undrawn else "Replay.draws"
        drawn = f"{draws}{' undrawn' * bool(evidence.undrawn)} (render {layout})"
        check = f"Replay.andAlso ({check})\n    ({drawn})"
        means = {
            "faithful": (faithful(source), "Replay.reads_true frame (Replay.both h).1"),
            "pixel_faithful": (
                pixel_faithful(source, evidence),
                f"{draws}_true frame (Replay.both h).2",
            ),
        }
    if source.render and evidence.undrawn:
        regions = ", ".join(f"⟨{', '.join(map(str, region))}⟩" for region in evidence.undrawn)
        yield (
            "/-- The x, y, width and height of what `render` does not draw. -/\n"
            f"def undrawn : List Replay.Region := [{regions}]"
        )
    yield f"noncomputable def Attempt.check (level : Nat) : Attempt.Frame → Bool :=\n  {check}"
    yield (
        "def Attempt.Passed (a : Attempt) : Prop :=\n"
        f"  a.Passes {machine(source)}\n    (Attempt.check a.level)"
    )
    for name, (statement, sound) in means.items():
        yield (
            f"theorem Attempt.Passed.{name} {{a : Attempt}} (passed : Attempt.Passed a) :\n"
            f"{textwrap.indent(statement, '    ')} :=\n"
            f"  Replay.Attempt.Passes.replays passed fun frame h => {sound}"
        )
