"""A complete exploration as Lean modules. `Search/Certificates.lean` says what they show."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .._proof.theorems import lean_module, nested, quoted
from .._types.rows import Rows, literal, side_by_side
from .levels import Condition, Level
from .search import Exploration

# Lake checks modules in parallel.
_THEOREMS_IN_A_MODULE = 80
FITS = '(by_kernel "the certificate does not fit the level")'


@dataclass(frozen=True)
class Certificate:
    """`theorem` is declared in the last of the modules."""

    modules: Mapping[str, str]
    theorem: str
    states: int


def closed_set(level: Level, explored: Exploration) -> Certificate:
    """Its theorem is a `Search.Closed`."""
    may_win = str(explored.has_win).lower()
    return of_steps(
        level,
        explored,
        certificate_name(level, "closed"),
        "no step from one of them fails or leaves them",
        [],
        f"Search.closedTest actions worlds {may_win}",
        _from_the_start(
            level,
            explored,
            f"Search.Closed {level.lean_step} {level.lean_start} worlds {may_win}",
            "Search.Closed.checked (actions := actions)",
        ),
    )


def _from_the_start(
    level: Level, explored: Exploration, statement: str, lemma: str, test: str | None = None
) -> str:
    """The lemma is about any of the worlds, by its number `n`, for which the test holds."""
    if not level.has_many_starts:
        return f"{statement} :=\n  {lemma} 0 passes" + f"\n    {FITS}" * (3 if test else 2)
    each = f"{lemma} n passes\n      {FITS} found{' holds' * bool(test)}"
    proof = level.from_each_start(explored.depths.count(0), test or "true", each, FITS)
    return f"{level.of_every_start(statement)} :=\n  {proof}"


def bound_statement(level: Level, least: int) -> str:
    game = f"{level.lean_step} {level.lean_start}"
    return (
        f"∀ as : List Act, as.length < {least} →\n"
        f"  everWon {game} as = false ∧\n  everFails {game} as = false"
    )


def lower_bound(level: Level, explored: Exploration, least: int) -> Certificate:
    """Its theorem states `bound_statement`."""
    spare = Rows((least - 2 - depth,) for depth in explored.depths)
    return of_steps(
        level,
        explored,
        certificate_name(level, f"needs{least}"),
        f"no run of fewer than {least:,} actions wins or fails",
        [spare.definitions("spare", "Nat", str)],
        "Search.boundTest actions worlds spare",
        _from_the_start(
            level,
            explored,
            bound_statement(level, least),
            "Search.needs (actions := actions) (worlds := worlds) (spare := spare)",
            f"Nat.ble {least} (spare n + 2)",
        ),
    )


def constant_on(
    level: Level, closed: Certificate, condition: Condition, value: bool
) -> Certificate:
    """Its theorem says that no run fails, and that the condition always has the value."""
    name = certificate_name(level, "always", condition.lean, value)
    worlds = closed.theorem.replace(".certified", ".worlds")
    arguments = f"{worlds} ({condition.lean}) {str(value).lower()}"
    modules = checked_modules(
        name,
        [list(closed.modules)[-1], *condition.imports],
        f"A condition has one value in all the worlds that level {level.number} can reach.",
        [f"noncomputable def test : Nat → Nat → Bool := Search.valueTest {arguments}"],
        [0] * closed.states,
        "in Lean, the condition fails or has another value than in Python",
        f"{level.of_every_start(always_statement(level, condition, value))} :=\n  "
        + level.for_every_start(f"{{}}.always passes {FITS}", closed.theorem),
        level.steps_in_a_theorem,
    )
    return Certificate({**closed.modules, **modules}, f"{name}.certified", closed.states)


def always_statement(level: Level, condition: Condition, value: bool) -> str:
    game = f"{level.lean_step} {level.lean_start}"
    return (
        f"∀ as : List Act, everFails {game} as = false ∧\n"
        f"  ∀ w : {level.lean_world}, Replay.play {game} as = .ok (.world w) →\n"
        f"    ({condition.lean} : {level.lean_world} → Res Bool) w = .ok {str(value).lower()}"
    )


def certificate_name(level: Level, kind: str, *about: object) -> str:
    """Questions that need the same certificate give it the same name, and so share it."""
    name = f"Game.Search.L{level.number}_{kind}"
    if level.is_resumed:
        about += (level.lean_start,)
    if level.limits or about:
        name += "_" + hashlib.sha256(repr((level.lean_step, about)).encode()).hexdigest()[:10]
    return name


def of_steps(
    level: Level,
    explored: Exploration,
    name: str,
    showing: str,
    definitions: list[str],
    test: str,
    conclusion: str,
) -> Certificate:
    states = len(explored.worlds)
    for_actions, actions = (
        level.lean_branches(len(explored.hints) // states)
        if level.game.source.step_draws
        else level.lean_actions(explored.regions)
    )
    for_worlds, worlds = level.lean_worlds(explored.worlds, name)
    needed, type_ = {**for_actions, **for_worlds}, level.lean_world
    data = [
        *actions,
        *worlds,
        f"noncomputable def worlds : Search.Worlds {type_} := ⟨{literal(states)}, world⟩",
        *definitions,
        f"noncomputable def test : Nat → Nat → Bool := {test}",
    ]
    about = f"{states:,} worlds of level {level.number}, which show that {showing}."
    cause = "in Lean, a step fails, runs out of fuel, or leads elsewhere than in Python"
    imports, size = [*level.imports, *needed], level.steps_in_a_theorem
    modules = checked_modules(name, imports, about, data, explored.hints, cause, conclusion, size)
    return Certificate(needed | modules, f"{name}.certified", states)


def checked_modules(
    name: str,
    imports: Sequence[str],
    about: str,
    data: list[str],
    hints: Sequence[int],
    cause: str,
    conclusion: str,
    size: int,
) -> dict[str, str]:
    """`data` defines `test`; `passes` says that each hint passes it; the conclusion follows."""

    def module(imports: Sequence[str], paragraphs: Sequence[str]) -> str:
        return lean_module(imports, about, paragraphs, namespace=name)

    def joined(theorem: str, low: int, high: int, parts: list[str]) -> str:
        proof = nested("Search.Passes.append", parts, "")
        return (
            f"theorem {theorem} : Search.Passes test {literal(low)} {literal(high)} :=\n  {proof}"
        )

    def checked(theorem: str, low: int, high: int) -> list[str]:
        lows = range(low, high, size)
        pieces = [_piece(n, hints[n : min(n + size, high)], cause) for n in lows]
        return [*pieces, joined(theorem, low, high, [f"from{n}" for n in lows])]

    total, each = len(hints), size * _THEOREMS_IN_A_MODULE
    conclusion = f"theorem certified : {conclusion}"
    if total <= each:
        return {name: module(imports, [*data, *checked("passes", 0, total), conclusion])}
    parts = {
        f"{name}.Part{n}": module(
            [f"{name}.Data"], checked(f"part{n}", low, min(low + each, total))
        )
        for n, low in enumerate(range(0, total, each))
    }
    passes = joined("passes", 0, total, [f"part{n}" for n in range(len(parts))])
    return {
        f"{name}.Data": module(imports, data),
        **parts,
        name: module(list(parts), [passes, conclusion]),
    }


def _piece(low: int, hints: Sequence[int], cause: str) -> str:
    width = max(hints, default=0).bit_length()
    return (
        f"theorem from{low} : Search.Passes test {literal(low)} {literal(low + len(hints))} :=\n"
        f"  .checked _ _ _ {literal(width)} {side_by_side(hints, width)}\n"
        f"    (by_kernel {quoted(cause)})"
    )
