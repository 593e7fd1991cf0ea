"""The theorems about the record: what they state, and how the recordings' checks add up to them."""

from collections.abc import Iterator, Sequence

from .._check.pixels import drawn_pixels
from .._screens.pictures import Screen
from .._vocabulary.outcomes import WON
from .evidence import Evidence
from .recordings import RecordingModule
from .replays import Replays
from .source import ModelSource
from .theorems import Coverage, Theorem, lean_module, nested, quoted

Proved = tuple[Theorem, str]


def total_hits(source: ModelSource, modules: Sequence[RecordingModule]) -> dict[str, int]:
    return {rule.name: sum(m.hits[n] for m in modules) for n, rule in enumerate(source.rules)}


def record_module(source: ModelSource, modules: Sequence[RecordingModule]) -> str:
    def joined(function: str, name: str) -> str:
        items = [f"\n  {module.name.removeprefix('Game.')}.{name}" for module in modules]
        return nested(function, items, "").replace(" \n", "\n")

    paragraphs = []
    if source.rules:
        hits = list(total_hits(source, modules).values())
        paragraphs += [
            "/-- Duplicates within a recording are listed once. -/\n"
            "noncomputable def transitions : List Transition := "
            + joined("List.append", "transitions"),
            f"theorem tallied : Replay.Tallied rules transitions {hits} := Replay.Tallied.total "
            f"{joined('Replay.Tallied.append', 'tallied')}\n  (by decide +kernel)",
        ]
    if source.step:
        paragraphs += [
            "/-- Every attempt whose first frame is recorded. -/\n"
            f"noncomputable def attempts : List Attempt := {joined('List.append', 'attempts')}",
            "theorem passed : Replay.Each Attempt.Passed attempts := "
            + joined("Replay.Each.append", "passed"),
        ]
    text = (paragraph.replace(" \n", "\n") for paragraph in paragraphs)
    imports = [module.name for module in modules]
    return lean_module(
        imports, "All the recordings together.", text, namespace="Game", is_spare=True
    )


def compared_screens(modules: Sequence[RecordingModule]) -> list[Screen]:
    attempts = [attempt for module in modules for attempt in module.attempts.values()]
    frames = [attempt.first for attempt in attempts]
    frames += [move.after for attempt in attempts for move in attempt.moves if not move.outcome]
    return [frame.shown for frame in frames if isinstance(frame.shown, Screen)]


def record_theorems(
    replays: Replays, evidence: Evidence, modules: Sequence[RecordingModule], coverage: Coverage
) -> Iterator[Proved]:
    """A theorem that would be about nothing is left out."""
    hits = total_hits(replays.source, modules)
    if any(hits.values()):
        yield from _rule_theorems(hits, coverage)
    if coverage.steps:
        statement = f"∀ a ∈ attempts, {replays.statement(replays.reads)}"
        theorem = Theorem("faithful", statement, _faithful_in_words(replays, coverage))
        yield theorem, "fun a recorded => (passed a recorded).faithful"
    if coverage.screens:
        yield _pixel_theorem(replays, evidence, compared_screens(modules))
    if coverage.screens and (coverage.endings or coverage.animated):
        yield _frame_theorem(replays, coverage)
    yield from _wins(replays, modules)


def _faithful_in_words(replays: Replays, coverage: Coverage) -> str:
    source = replays.source
    follows = "`start` gives the first reading and `step` every later one, and "
    if source.engine:
        follows = "`step` leads from the engine's first state to each of its later ones, and "
    elif source.is_partial:
        follows = "`start` and `step` give every field that is logged, and "
    elif source.render and not source.compiler.defines(source.path, "read") and coverage.screens:
        follows = ""
    some = ["choices"] * (source.step_draws or source.start_draws)
    some += ["unlogged steps"] * bool(source.is_unlogged)
    with_some = f"with some {' and some '.join(some)}, " if some else ""
    inferred = f"; Python's run has {coverage.inferred:,} more" * bool(coverage.inferred)
    restarts = " After a level's RESET, `restart` takes the place of `start`." * bool(
        source.restart
    )
    return (
        f"In each of the {coverage.attempts:,} attempts, {with_some}{follows}the level is won or "
        f"lost exactly where the record says ({coverage.steps:,} steps{inferred}).{restarts}"
    )


def _frame_theorem(replays: Replays, coverage: Coverage) -> Proved:
    source, drawn = replays.source, []
    if coverage.animated:
        layers = f"{coverage.layers:,} in {coverage.animated:,} steps"
        if coverage.animated < coverage.steps:
            layers += "; those of the other steps are not recorded"
        if source.engine:
            layers += "; of a step that wins a level, also those before the next is set up"
        drawn.append(f"`animate` gives exactly the layers before each settled screen ({layers})")
    if coverage.endings:
        drawn.append(f"`render_end` each of the {coverage.endings:,} screens that end a game")
    outside = ", outside the undrawn regions" * replays.has_undrawn
    description = f"In the same replay, {', and '.join(drawn)}{outside}."
    if not coverage.animated:
        description = description.replace("`render_end`", "`render_end` gives")
    statement = f"∀ a ∈ attempts, {replays.statement(replays.draws, with_frames=True)}"
    proof = "fun a recorded => (passed a recorded).frame_faithful"
    return Theorem("frame_faithful", statement, description), proof


def _rule_theorems(hits: dict[str, int], coverage: Coverage) -> Iterator[Proved]:
    statement = """\
∀ t ∈ transitions, ∀ rule ∈ rules,
  rule.inScope t = .ok false ∨ (rule.inScope t = .ok true ∧ rule.holds t = .ok true)"""
    description = (
        f"On each of the {coverage.transitions:,} distinct recorded transitions, "
        "every rule in scope holds."
    )
    yield Theorem("consistent", statement, description), "tallied.accepted"
    counts = ",\n   ".join(f"({quoted(name)}, {count})" for name, count in hits.items())
    statement = f"rules.map (fun rule => (rule.name, rule.hits transitions)) =\n  [{counts}]"
    description = "How many transitions each rule is in scope for."
    yield Theorem("guard_hits", statement, description), "tallied.named"


def _pixel_theorem(replays: Replays, evidence: Evidence, screens: list[Screen]) -> Proved:
    statement = f"∀ a ∈ attempts, {replays.statement(replays.draws)}"
    description = (
        "`render` of the worlds that `start` and `step` compute equals "
        f"each of the {len(screens):,} screens, pixel for pixel"
    )
    proof = "fun a recorded => (passed a recorded).pixel_faithful"
    if not evidence.undrawn:
        return Theorem("pixel_faithful", statement, f"{description}."), proof
    statement, shares, proofs = f"({statement})", [], [proof]
    for width, height in sorted({(screen.width, screen.height) for screen in screens}):
        drawn, total = drawn_pixels(width, height, evidence.undrawn), width * height
        statement += f" ∧\nReplay.pixelsOutside undrawn {width} {height} = {drawn}"
        shares.append(f"{drawn:,} of its {total:,} pixels ({drawn * 1000 // max(total, 1) / 10}%)")
        proofs.append("by decide +kernel")
    description += f" outside the undrawn regions: {', or '.join(shares)}."
    return Theorem("pixel_faithful", statement, description), f"⟨{', '.join(proofs)}⟩"


def _wins(replays: Replays, modules: Sequence[RecordingModule]) -> Iterator[Proved]:
    shortest: dict[int, tuple[int, str]] = {}
    for module in modules:
        for name, attempt in module.attempts.items():
            if attempt.moves and attempt.moves[-1].outcome is WON and name not in module.resumed:
                win = (len(attempt.moves), name)
                shortest[attempt.level] = min(win, shortest.get(attempt.level, win))
    source = replays.source
    for n, (length, name) in sorted(shortest.items()):
        layout = f"(Replay.levelLayout {n})"
        first = "first" if source.start_draws else f"L{n}_start"
        statement = f"∃ as : List Act, everWon (step {layout}) {first} as = true"
        lucky = ", with some choices" * (source.step_draws or source.start_draws)
        description = f"Level {n} can be won{lucky}: the record does it in {length:,} actions."
        starts = f"L{n}_starts"
        starts = f"(Replay.resume_eq {starts} (by decide +kernel))" if source.engine else starts
        won = "(by decide +kernel)" if replays.is_found else f"{starts} (by decide +kernel)"
        proof = f"{name}_passed.faithful.winnable {won}"
        unfilmed = "Replay.wins_unfilmed " * replays.is_filmed
        if source.start_draws:
            statement = f"∃ choices first, start {layout} choices = .ok first ∧\n  {statement}"
            proof = f"({proof}).imp fun _ => .imp fun _ => .imp_right fun won => {unfilmed}won"
        else:
            proof = f"Replay.from_only_start {starts} ({proof})" if replays.is_found else proof
            proof = f"{unfilmed}({proof})" if unfilmed else proof
        yield Theorem(f"Game.Levels.L{n}_winnable", statement, description), proof
