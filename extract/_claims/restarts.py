"""A search of a level whose attempts may follow a RESET. See `Claims/Restarts.lean`.

It first finds every world in which an attempt can begin. The claim is then searched from each.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

from .._proof.theorems import lean_module
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.driver import Raised
from .._runner.timer import time_limit
from .._solve.certificates import FITS, certificate_name, checked_modules, closed_set
from .._solve.levels import Level
from .._solve.search import Exploration, Run
from .._types.rows import literal
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Chosen
from .._vocabulary.outcomes import Outcome
from .statements import RESTARTS, STATEMENTS

# Where the actions cannot all be tried, the first worlds only serve to find a counterexample.
_STEPS_IN_A_GLANCE: Final = 20_000
_CAUSE: Final = "in Lean, restart fails or leads elsewhere than in Python"
# A run, as the trail before its last action and that action.
_Trail = tuple["_Trail", Any] | None


def stepped(level: Level, w: Any, move: Any) -> Any:
    """As `Level.step`, but the move may be a RESET."""
    if move is not RESET or not level.game.source.restart:
        return level.step(w, move)
    try:
        return level.game.driver.restart(level.layout, w)
    except Raised as raised:
        raise raised.error from None


def _run(trail: _Trail) -> Run:
    actions = []
    while trail:
        trail, action = trail
        actions.append(action)
    return tuple(reversed(actions))


@dataclass(frozen=True, eq=False)
class Restarting(Level):
    """`module` numbers the `firsts` in Lean. They may be only some, if the search `stopped`."""

    module: str = ""
    firsts: Sequence[tuple[_Trail, Any]] = ()
    stopped: str | None = None
    # A run whose last move raises.
    fault: Run | None = None

    @classmethod
    def in_lean(cls, level: Level, **found: Any) -> "Restarting":
        own = (level.game, level.number, level.layout, level.start, level.limits)
        return cls(*own, certificate_name(level, "firsts"), **found)

    @cached_property
    def starts(self) -> list[tuple[Chosen | None, Any]]:
        """A run of the search opens with the number of its first world."""
        return [(Chosen(None, (n,)), w) for n, (_, w) in enumerate(self.firsts)]

    def whole(self, run: Run) -> Run:
        """A run of the search, with the earlier attempts in the place of that number."""
        return (*_run(self.firsts[run[0].choices[0]][0]), *run[1:])

    def hints(self, worlds: Sequence[Any]) -> list[int]:
        """For each world, the number of the first world to which a RESET leads."""
        numbers = {self.key(w): n for n, (_, w) in enumerate(self.firsts)}
        with prints_aside():
            return [numbers[self.key(stepped(self, w, RESET))] for w in worlds]

    @property
    def has_many_starts(self) -> bool:
        return True

    @property
    def is_resumed(self) -> bool:
        return True

    @property
    def imports(self) -> list[str]:
        return [*super().imports, self.module]

    def of_every_start(self, statement: str) -> str:
        return f"∀ first, {self.module}.firsts.Has first →\n  {statement}"

    def from_each_start(self, count: int, test: str, each: str, fits: str) -> str:
        return (
            f"Claim.from_each_first (worlds := worlds) (fun n => {test})\n"
            f"    (fun n first found holds => {each})\n    {fits}"
        )

    def for_every_start(self, proof: str, *known: str) -> str:
        return "fun first among => " + proof.format(*(f"({one} first among)" for one in known))


def restarting(level: Level) -> Restarting:
    game, firsts = level.game, dict[Hashable, tuple[_Trail, Any]]()
    most = _STEPS_IN_A_GLANCE if game.unlisted else level.most_steps
    fault = stopped = None
    with prints_aside(), time_limit(game.budget.seconds):
        for steps, (trail, w, is_first) in enumerate(_arrivals(level)):
            if steps > most:
                stopped = f"with RESET among the actions, the search stopped after {most:,} steps"
                break
            if isinstance(w, BaseException):
                fault, stopped = fault or _run(trail), "one raises"
            elif is_first:
                firsts.setdefault(level.key(w), (trail, w))
    stopped = game.unlisted or stopped or level.branching.left_out
    return Restarting.in_lean(level, firsts=[*firsts.values()], stopped=stopped, fault=fault)


def _arrivals(level: Level) -> Iterator[tuple[_Trail, Any, bool]]:
    """Breadth first: each run, what it gives or raises, and whether an attempt begins there."""
    moves = level.suggested if level.game.unlisted else level.every
    due, seen = list[tuple[_Trail, Any]](), set[Hashable]()

    def arriving(trail: _Trail, w: Any) -> tuple[_Trail, Any]:
        if not isinstance(w, BaseException | Outcome) and (key := level.key(w)) not in seen:
            seen.add(key)
            due.append((trail, w))
        return trail, w

    for opening, w in level.starts:
        yield *arriving((None, opening) if opening else None, w), True
    # The list grows while it is read.
    for trail, w in due:
        for move in (RESET, *moves(w)):
            try:
                after = stepped(level, w, move)
            except USER_ERRORS as error:
                after = error
            yield *arriving((trail, move), after), move is RESET


def beginnings(
    level: Restarting, closed: Exploration, hints: Sequence[int]
) -> tuple[Mapping[str, str], str]:
    """The modules, and the theorem that each attempt begins in one of the first worlds."""
    if len(hints) != len(closed.worlds):
        raise ValueError("its parts do not fit together")
    count, layout = closed.depths.count(0), f"(Replay.levelLayout {level.number})"
    needed, world = level.lean_worlds(closed.worlds[:count], level.module)
    numbered = f"noncomputable def firsts : Search.Worlds World := ⟨{literal(count)}, world⟩"
    about = f"The worlds in which an attempt at level {level.number} can begin."
    imports = [RESTARTS, STATEMENTS, "Extract.Search", *needed]
    listed = lean_module(imports, about, [*world, numbered], namespace=level.module)
    steps, name = closed_set(level, closed), certificate_name(level, "restarts")
    worlds, firsts = steps.theorem.replace(".certified", ".worlds"), f"{level.module}.firsts"
    choices, begun = "", FITS
    if level.game.source.start_draws:
        choices, begun = " choices", f"(Claim.gives_chosen {FITS} choices)"
    first = (
        f"(Claim.restarted (start {layout}{choices}) {level.lean_step} (restart {layout}) earlier)"
    )
    modules = checked_modules(
        name,
        [list(steps.modules)[-1], *["Extract.Claims.Chance"] * bool(choices)],
        f"On level {level.number}, a RESET leads from each world to one of the first worlds.",
        [f"noncomputable def test := Claim.restartTest (restart {layout}) {worlds} {firsts}"],
        hints,
        _CAUSE,
        f"∀{choices} earlier, Claim.Gives\n    {first}\n    {firsts}.Has :=\n  fun{choices} earlier"
        f" => Claim.restarted_has {steps.theorem} passes\n    {FITS}\n    {begun} earlier",
        level.steps_in_a_theorem,
    )
    return {**needed, level.module: listed, **steps.modules, **modules}, f"{name}.certified"
