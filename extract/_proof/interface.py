"""The modules that depend only on the model and its layouts: `Game.Types` to `Game.Interface`.

A translated function returns a `Res` only if it can fail. The interface gives every model the same
names and types, so that theorems are stated alike for all.
"""

import textwrap
from collections.abc import Iterator
from typing import Literal

from .. import _types as t
from .._compiler.program import Function
from .._recordings.episodes import Record
from .._types.names import docstring, identifier
from .._types.spelling import enclosed
from .evidence import Evidence
from .replays import Replays
from .source import ModelSource, TranslatedRule
from .terms import Terms
from .theorems import Theorem, lean_module, quoted
from .twins import binders, twin, twin_of

_NEEDING = {
    ("w", "nw"): "needingBoth",
    ("w",): "needingBefore",
    ("nw",): "needingAfter",
    (): "needingNeither",
}
_WORLD_AND_ACTION = " (w : World) (a : Act)"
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


def call(function: Function, arguments: str) -> str:
    """A call of a translated function, as a `Res`."""
    text = f"Model.{function.name} {arguments}"
    return text if function.fails else f".ok ({text})"


def drawing(function: Function, arguments: str) -> str:
    """For one that `draws`: the call, as a function of the dice."""
    return f"(fun dice => {call(function, f'{arguments} dice')})"


def _acting(source: ModelSource, function: Function) -> str:
    """A call with the action `a`, and its choices if it has any."""
    if not source.step_draws:
        return (
            f"Py.chosen {drawing(function, 'layout w a')} []"
            if function.draws
            else call(function, "layout w a")
        )
    if function.draws:
        return f"Py.chosen {drawing(function, 'layout w a.1')} a.2"
    return call(function, "layout w a.1")


def model_module(
    source: ModelSource, part: Literal["types", "definitions", "text"] = "text"
) -> str:
    """By default the types and the definitions in one, for a check that needs no project."""
    translation, what = source.translation, "The model's types" if part == "types" else "The model"
    imports = ["Game.Types"] if part == "definitions" else translation.imports
    about, text = f"{what}, translated from Python.", getattr(translation, part)
    return lean_module(
        imports,
        about,
        [text],
        namespace="Game.Model",
        opens="Extract Extract.Py",
        is_spare=part != "text",
    )


def interface_module(source: ModelSource, evidence: Evidence, record: Record | None = None) -> str:
    replays = Replays.of(source, evidence, record or Record())
    paragraphs = [*_types(source, replays), *_layouts(source, evidence), *_rules(source)]
    if source.start and source.step:
        paragraphs += _machine(source, source.start, source.step)
        paragraphs += () if source.start_draws else _starts(evidence)
        paragraphs += _checks(source, evidence, replays) if evidence.layouts else ()
    about = "The model and its layouts, under the names that the theorems use."
    parts = ("Attempts", "Tables", "Winning", *replays.modules)
    imports = [*(f"Extract.Replay.{part}" for part in parts), "Game.Model"]
    return lean_module(imports, about, paragraphs, namespace="Game", is_spare=True)


def _types(source: ModelSource, replays: Replays) -> Iterator[str]:
    spell = source.translation.spelling.type
    for name, type_ in (("Layout", source.layout), ("World", source.world)):
        same = spell(type_) == f"Model.{name}"
        yield f"export Model ({name})" if same else f"abbrev {name} := {spell(type_)}"
    parts = " ".join(
        enclosed(spell(part)) for part in (source.reading, source.action, source.context)
    )
    yield f"abbrev Transition := Replay.Transition {parts}"
    if source.step:
        reading, choices = enclosed(spell(source.reading)), ", with any choices" * source.step_draws
        yield f"/-- Every action that `step` takes{choices}. -/\nabbrev Act := {spell(source.move)}"
        yield f"abbrev Attempt := Replay.Attempt World {reading} {replays.move_type}"
        yield f"abbrev Attempt.Frame := Replay.Frame World {reading}"
        yield f"abbrev Attempt.Moves := List (Replay.Move World {reading} {replays.move_type})"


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
    yield from _score(source) if source.rules else ()


def _score(source: ModelSource) -> Iterator[str]:
    """`Replay.digits`, without the wrappers that would cost the kernel more than most rules do."""
    sum_, proof = "nat_lit 0", "rfl"
    for rule in reversed(source.rules):
        w, nw = (name if name in rule.needs else f"(some {name})" for name in ("w", "nw"))
        given = f"{w} action {nw} ctx"
        scope, holds = (f"Model.{one.name} {given}" for one in (rule.scope, rule.holds))
        counted = f"Bool.rec (nat_lit 65536) (nat_lit 1) ({holds})"
        digit = f"Option.rec ({counted})\n        (fun _ => nat_lit 0) ({scope})"
        is_digit = f"(Replay.digit_plain ({scope})\n        ({holds}))"
        if rule.scope.fails or rule.holds.fails:
            scope, holds = (call(one, given) for one in (rule.scope, rule.holds))
            digit, is_digit = f"Replay.digit (Replay.noReason ({scope}))\n        ({holds})", "rfl"
        sum_ = f"Nat.add\n      ({digit}) <|\n    Nat.mul (nat_lit 4294967296) <| {sum_}"
        proof = f"Replay.digits_cons {is_digit} <|\n      {proof}"
    reading = source.reading
    parameters = {"w": reading, "action": source.action, "nw": reading, "ctx": source.context}
    yield f"noncomputable def Replay.score {binders(source, parameters)} : Nat :=\n    {sum_}"
    called = [one for rule in source.rules for one in (rule.scope, rule.holds)]
    yield twin(source, "Replay.score", parameters, "Nat", called)
    yield (
        "noncomputable def Rules.score' (t : Transition) : Nat :=\n"
        f"  Replay.needingBoth (Replay.digits t rules) {twin_of('Replay.score')} t"
    )
    yield (
        "theorem Rules.spelled' : ∀ t, Rules.score' t = Replay.digits t rules := by\n"
        f"  unfold Rules.score'; rw [{twin_of('Replay.score')}_eq]; delta Replay.score rules\n"
        "  refine Replay.spelled (all := (Replay.digits · _)) _ fun w action nw ctx => ?_\n"
        f"  exact {proof}"
    )


def _wrapper(name: str, parameters: str, result: str, body: str) -> str:
    return f"noncomputable def {name} (layout : Layout){parameters} : Res {result} :=\n  {body}"


def _machine(source: ModelSource, start: Function, step: Function) -> Iterator[str]:
    reading = source.translation.spelling.type(source.reading)
    observed = call(source.observe, "layout w") if source.observe else ".ok w"
    if start.draws:
        chosen = f"Py.chosen {drawing(start, 'layout')} choices"
        yield _wrapper("start", " (choices : List Int)", "World", chosen)
    else:
        yield _wrapper("start", "", "World", call(start, "layout"))
    yield _wrapper("step", _WORLD_AND_ACTION, "(Next World)", _acting(source, step))
    yield _wrapper("observe", " (w : World)", enclosed(reading), observed)
    if source.render:
        yield _wrapper("render", " (w : World)", "Screen", call(source.render, "layout w"))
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


def _passing(source: ModelSource, replays: Replays) -> Iterator[str]:
    for name, function, result in (
        ("animate", source.animate, "(List Screen)"),
        ("renderEnd", source.render_end, "Screen"),
    ):
        if function:
            yield _wrapper(name, _WORLD_AND_ACTION, result, _acting(source, function))
    yield (
        "noncomputable def filmedStep (layout : Layout) :=\n"
        f"  {replays.filming('layout')} (step layout)"
    )


def _logging(source: ModelSource, replays: Replays) -> str:
    """A line has the screens of its step, but not its choices."""
    action = enclosed(source.translation.spelling.type(source.act))
    named, line, own = "a.1" if source.step_draws else "a", action, "a"
    if replays.is_filmed:
        named = f"⟨a.action{named[1:]}, a.layers, a.goesOn, a.ending⟩"
        line, own = f"(Replay.Filmed {action})", "a.action"
    is_unlogged = call(source.is_unlogged, own) if source.is_unlogged else ".ok false"
    return (
        "noncomputable def logging (layout : Layout) :\n"
        f"    Replay.Logging World {replays.acting_type} {line} where\n"
        f"  named a := {named}\n"
        f"  isUnlogged a := {is_unlogged}\n"
        f"  restart w := {call(source.restart, 'layout w') if source.restart else '.raised'}"
    )


def _plainly(source: ModelSource, form: str) -> Iterator[str]:
    reading = enclosed(source.translation.spelling.type(source.reading))
    yield (
        "/-- Without what Python's `==` overlooks, such as a dtype or the order of a dict. -/\n"
        f"noncomputable def plainly (a : {reading}) : {reading} :=\n  {form}"
    )
    observed = "Py.bind (observe layout w) fun seen => .ok (plainly seen)"
    yield _wrapper("observePlainly", " (w : World)", reading, observed)


def _checks(source: ModelSource, evidence: Evidence, replays: Replays) -> Iterator[str]:
    """What the kernel checks of each attempt, and why that is enough."""
    layout = "(Replay.levelLayout level)"
    check = f"Replay.reads ({twin_of(replays.observer)} {layout})"
    yield from _plainly(source, replays.plain_form) if replays.plain_form else ()
    means = {"faithful": (replays.reads, "Replay.reads_true frame h")}
    if source.render:
        draws = "Replay.drawsOutside" if evidence.undrawn else "Replay.draws"
        drawn = f"{draws}{' undrawn' * bool(evidence.undrawn)} ({twin_of('render')} {layout})"
        check = f"Replay.andAlso ({check})\n    ({drawn})"
        means = {
            "faithful": (replays.reads, "Replay.reads_true frame (Replay.both h).1"),
            "pixel_faithful": (replays.draws, f"{draws}_true frame (Replay.both h).2"),
        }
    if source.render and evidence.undrawn:
        regions = ", ".join(f"⟨{', '.join(map(str, region))}⟩" for region in evidence.undrawn)
        yield (
            "/-- The x, y, width and height of what `render` does not draw. -/\n"
            f"def undrawn : List Replay.Region := [{regions}]"
        )
    if replays.is_filmed:
        yield from _passing(source, replays)
        means["frame_faithful"] = means["pixel_faithful"]
    if replays.is_found:
        yield _logging(source, replays)
    twins = list(_twins(source, replays))
    yield from (text for _, text in twins)
    yield f"noncomputable def Attempt.check (level : Nat) : Attempt.Frame → Bool :=\n  {check}"
    yield f"def Attempt.Passed (a : Attempt) : Prop :=\n  {replays.passes()}"
    untwinned = ", ".join(f"{twin_of(name)}_eq" for name, _ in twins)
    for name, (fits, sound) in means.items():
        with_frames = name == "frame_faithful"
        yield (
            f"theorem Attempt.Passed.{name} {{a : Attempt}} (passed : Attempt.Passed a) :\n"
            f"{textwrap.indent(replays.statement(fits, with_frames=with_frames), '    ')} := by\n"
            f"  delta Attempt.Passed Attempt.check at passed\n"
            f"  rw [{untwinned}] at passed\n"
            f"  exact {replays.proof(sound, with_frames=with_frames)}"
        )


def _twins(source: ModelSource, replays: Replays) -> Iterator[tuple[str, str]]:
    """Of the functions that the kernel runs at each step."""
    seen: dict[str, t.Type] = {"layout": source.layout, "w": source.world}
    acted = seen | {"a": source.move}
    reading = enclosed(source.translation.spelling.type(source.reading))
    for name, function, parameters, result in (
        ("step", source.step, acted, "(Next World)"),
        (replays.observer, source.observe, seen, reading),
        ("render", source.render, seen, "Screen"),
        ("animate", source.animate, acted, "(List Screen)"),
        ("renderEnd", source.render_end, acted, "Screen"),
    ):
        if function or name == replays.observer:
            yield (
                name,
                twin(source, name, parameters, f"Res {result}", [function] if function else []),
            )
