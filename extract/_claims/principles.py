"""For each kind of claim, the theorem that reduces it to a step from a world with an invariant."""

from collections.abc import Iterator, Sequence

from .._proof.interface import drawing
from .statements import Stated


def rule_imports(stated: Stated) -> list[str]:
    source = stated.claims.source
    time = ["Extract.Claims.Time"] * stated.claim.is_over_time
    return time + ["Extract.Claims.Chance"] * (source.start_draws or source.step_draws)


def invariant_parts(stated: Stated, facts: Sequence[str]) -> list[str]:
    claim, parts = stated.claim, []
    if claim.condition:
        parts.append(f"{stated.test(claim.condition)} = .ok {str(claim.kind == 'always').lower()}")
    elif claim.within:
        parts.append(f"k ≤ {claim.within}")
    if claim.helper:
        parts.append(f"{stated.test(claim.helper)} = .ok true")
    return [*parts, *facts]


def induction_rule(
    stated: Stated,
    name: str,
    conclusion: str,
    facts: Sequence[str] = (),
    moves: Sequence[str] = (),
    measures: Sequence[str] = (),
) -> Iterator[str]:
    """`name.Invariant`, which includes the facts, and the theorem `name.by_induction`."""
    claim, parts = stated.claim, invariant_parts(stated, facts)
    implied = f"fun _ _ holds => holds{'.1' * (len(parts) > 1)}"
    invariant, based = f"({name}.Invariant layout)", "(first level listed)"
    chooses = stated.claims.source.start_draws and stated.after is None
    if chooses:
        based = f"(Claim.gives_chosen {based} choices)"
    given = f"{based} (kept level listed _ rfl)"
    if stated.restarts:
        kind = "LeadsTo" if claim.within else "Escapes" if claim.is_about_dead_ends else "Keeps"
        based = f"(Claim.{kind}.restarted {given} (again level listed _ rfl) earlier)"
        given = f"{based}\n    (kept level listed _ rfl)"
    first = f"({name}.Invariant layout 0)"
    if claim.within:
        waits = f"Claim.Waits {stated.tests} {invariant}"
        first = f"({waits} 0)"
        kept = f"∀ k w a, {invariant} k w →\n      {_lands(stated, f'{waits} k')}"
        proof = f"Claim.LeadsTo.byInduction {given} {implied}"
    elif claim.is_about_dead_ends:
        target = f"(Claim.endsWith {stated.tests})" if claim.goal else "Claim.isWin"
        falling = ", ".join(f"fun w => {one}" for one in measures)
        kept = (
            f"∀ k w, {invariant} k w →\n      (∀ a, {_lands(stated, f'{invariant} (k + 1)')}) ∧\n"
            f"      Claim.Nears {stated.step} {target}\n        [{falling}] [{', '.join(moves)}] w"
        )
        proof = f"Claim.{stated.word}.byEscapes <| Claim.Escapes.byMeasures {given}"
    else:
        kept = f"Claim.Keeps {stated.step} {invariant}\n      {_besides(stated)}"
        proof = f"Claim.Keeps.{stated.word[0].lower()}{stated.word[1:]} {given}"
        proof += f" {implied}" * bool(claim.condition)
    base = f"Claim.Gives {'(start layout)' if stated.restarts else stated.start} {first}"
    if chooses and (start := stated.claims.source.start):
        base = f"Search.always {drawing(start, 'layout')} (fun w => decide ({first} w)) = true"
    holds = " ∧\n  ".join(parts) or "True"
    yield f"abbrev {name}.Invariant (layout : Layout) (k : Nat) (w : World) : Prop :=\n  {holds}"
    each = f"∀ level ∈ {stated.levels}, ∀ layout, layout = Replay.levelLayout level →"
    again = f"∀ k w, {invariant} k w → Claim.Gives (restart layout w) {first}"
    again = f"\n    (again : {each}\n      {again})" * stated.restarts
    yield f"""\
theorem {name}.by_induction
    (kept : {each}
      {kept}){again}
    (first : {stated.each_level}
      {base} := by decide +kernel) :
    {conclusion} := fun level listed{stated.origins} =>
  {proof}"""


def _lands(stated: Stated, inside: str) -> str:
    return (
        f"Claim.Gives ({stated.step} w a) (Claim.Lands (fun next => {inside} next) fun _ => True)"
    )


def _besides(stated: Stated) -> str:
    """What else holds of a step that stays in the level, and of one that ends it."""
    claim, moves, ends = stated.claim, "fun _ _ _ _ => True", "fun _ _ => True"
    if claim.rule:
        moves = (
            "fun k w a next =>\n"
            f"        Claim.Gives (transitionOf level layout k w a next) {stated.rule}.Accepts"
        )
    elif claim.count:
        ends = f"fun k outcome => outcome = .WON → {claim.count} ≤ k + 1"
    elif not claim.condition:
        ends = "fun _ outcome => outcome = .LOST"
    return f"({moves}) ({ends})"
