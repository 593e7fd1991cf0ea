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


def beginning(stated: Stated, name: str) -> str:
    """What must hold of the first world of an attempt."""
    invariant = f"({name}.Invariant layout)"
    return (
        f"(Claim.Waits {stated.tests} {invariant} 0)" if stated.claim.within else f"({invariant} 0)"
    )


def landing(stated: Stated, name: str) -> str:
    """What must hold of the result of the step by `a` from `w`."""
    claim, invariant = stated.claim, f"({name}.Invariant layout)"
    if claim.within:
        return f"Claim.Lands (Claim.Waits {stated.tests} {invariant} k) (fun _ => True)"
    if claim.is_about_dead_ends:
        return f"Claim.Lands ({invariant} (k + 1)) (fun _ => True)"
    moves, ends = _besides(stated)
    inside = f"{invariant} (k + 1) next ∧ ({moves}) k w a next"
    return f"Claim.Lands (fun next => {inside}) (({ends}) k)"


def lands(stated: Stated, name: str) -> str:
    return f"Claim.Gives ({stated.step} w a) ({landing(stated, name)})"


def induction_rule(
    stated: Stated,
    name: str,
    conclusion: str,
    facts: Sequence[str] = (),
    moves: Sequence[str] = (),
    measures: Sequence[str] = (),
    sound: Sequence[str] = (),
) -> Iterator[str]:
    """`name.Invariant`, which includes the facts, and the theorem `name.by_induction`."""
    # What is known of arrays comes first, since the rest is simplified with it.
    known = [*(f"({one})" for one in sound), *facts] if sound else []
    claim, parts = stated.claim, invariant_parts(stated, () if sound else facts)
    implied = f"fun _ _ holds => holds{'.2' * len(known)}{'.1' * (len(parts) > 1)}"
    invariant, based = f"({name}.Invariant layout)", "(first level listed)"
    chooses = stated.claims.source.start_draws and stated.after is None
    if chooses:
        based = f"(Claim.gives_chosen {based} choices)"
    given = f"{based} (kept level listed _ rfl)"
    if stated.restarts:
        kind = "LeadsTo" if claim.within else "Escapes" if claim.is_about_dead_ends else "Keeps"
        again = "again level listed _ rfl"
        if not stated.is_total:
            again = f"fun k w holds => Claim.gives_orStart {based} ({again} k w holds)"
        based = f"(Claim.{kind}.restarted {given}\n    ({again}) earlier)"
        given = f"{based}\n    (kept level listed _ rfl)"
    first, stays = beginning(stated, name), lands(stated, name)
    if claim.within:
        kept = f"∀ k w a, {invariant} k w →\n      {stays}"
        proof = f"Claim.LeadsTo.byInduction {given} {implied}"
    elif claim.is_about_dead_ends:
        target = f"(Claim.endsWith {stated.tests})" if claim.goal else "Claim.isWin"
        falling = ", ".join(f"fun w => {one}" for one in measures)
        kept = (
            f"∀ k w, {invariant} k w →\n      (∀ a, {stays}) ∧\n"
            f"      Claim.Nears {stated.step} {target}\n        [{falling}] [{', '.join(moves)}] w"
        )
        proof = f"Claim.{stated.word}.byEscapes <| Claim.Escapes.byMeasures {given}"
    else:
        kept = f"Claim.Keeps {stated.step} {invariant}\n      ({') ('.join(_besides(stated))})"
        proof = f"Claim.Keeps.{stated.word[0].lower()}{stated.word[1:]} {given}"
        proof += f" {implied}" * bool(claim.condition)
    base = f"Claim.Gives {'(start layout)' if stated.restarts else stated.start} {first}"
    if chooses and (start := stated.claims.source.start):
        base = f"Search.always {drawing(start, 'layout')} (fun w => decide ({first} w)) = true"
    holds = " ∧\n  ".join([*known, *parts]) or "True"
    yield f"abbrev {name}.Invariant (layout : Layout) (k : Nat) (w : World) : Prop :=\n  {holds}"
    each = f"∀ level ∈ {stated.levels}, ∀ layout, layout = Replay.levelLayout level →"
    restarted = f"{stated.calls[1]} layout w"
    again = f"∀ k w, {invariant} k w → Claim.Gives ({restarted}) {first}"
    again += f" ∨ {restarted} = .unknown" * (not stated.is_total)
    again = f"\n    (again : {each}\n      {again})" * stated.restarts
    yield f"""\
theorem {name}.by_induction
    (kept : {each}
      {kept}){again}
    (first : {stated.each_level}
      {base} := by decide +kernel) :
    {conclusion} := fun level listed{stated.origins} =>
  {proof}"""


def _besides(stated: Stated) -> tuple[str, str]:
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
    return moves, ends
