"""Claims over time, on a level all of whose worlds are known. See `Claims/Ranks.lean`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Final

import msgspec

from .._solve.certificates import FITS, certificate_name, checked_modules, closed_set, of_steps
from .._solve.levels import Level
from .._solve.search import Exploration, Run
from .._types.base import to_data
from .._types.rows import Rows
from .._vocabulary.outcomes import WON, Outcome
from .statements import Stated
from .watch import Watch

RANKS: Final = "Extract.Claims.Ranks"
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_CAUSE: Final = "in Lean, a condition or a step gives something else than in Python"


class Ranks(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """For each world: how far the goal is, and, about dead ends, the hint for its way there."""

    ranks: list[Count]
    hints: list[Count] = []
    moves: list[Any] = []


class Graph:
    """Of a complete exploration. An edge leads to a world's number, or to an outcome."""

    def __init__(self, watch: Watch, level: Level, explored: Exploration) -> None:
        self._watch, self._worlds = watch, explored.worlds
        self._moves = list(map(level.every, explored.worlds))
        self._edges: list[list[int | Outcome]] = []
        hints = iter(explored.hints)
        for w, moves in zip(explored.worlds, self._moves, strict=True):
            self._edges.append(own := [])
            for move in moves:
                # The hint 0 stands for the first world, and also for no world.
                after = (hint := next(hints)) or level.step(w, move)
                own.append(after if isinstance(after, Outcome) else hint)
        # The first worlds come first, each with what `start` chooses for it.
        firsts = {level.key(w): opening for opening, w in level.starts}
        self._openings = list(firsts.values())

    @cached_property
    def _sources(self) -> list[list[tuple[int, int]]]:
        """For each world, the world and the action of each edge that leads to it."""
        sources: list[list[tuple[int, int]]] = [[] for _ in self._worlds]
        for n, edges in enumerate(self._edges):
            for position, end in enumerate(edges):
                if isinstance(end, int):
                    sources[end].append((n, position))
        return sources

    def _meeting(self) -> list[int]:
        goal = self._watch.claim.goal
        return [n for n, w in enumerate(self._worlds) if goal and self._watch.meets(goal, w)]

    def _run_to(self, n: int) -> Run:
        run = []
        while n >= len(self._openings):
            n, position = self._sources[n][0]
            run.append(self._moves[n][position])
        return (*filter(None, [self._openings[n]]), *reversed(run))

    def escapes(self) -> Ranks | Run:
        """Or a shortest run to a dead end."""
        ranks = dict.fromkeys(self._meeting(), 0)
        ways: dict[int, tuple[int, int]] = {}
        if self._watch.claim.goal is None:
            ways = {n: (own.index(WON), 0) for n, own in enumerate(self._edges) if WON in own}
            ranks = dict.fromkeys(ways, 1)
        # The list grows while it is read.
        for end in (due := list(ranks)):
            for n, position in self._sources[end]:
                if n not in ranks:
                    ranks[n], ways[n] = ranks[end] + 1, (position, end)
                    due.append(n)
        every = range(len(self._worlds))
        if (stuck := next((n for n in every if n not in ranks), None)) is not None:
            return self._run_to(stuck)
        kind = self._watch.stated.claims.source.move
        taken = {n: to_data(self._moves[n][position], kind) for n, (position, _) in ways.items()}
        moves = {repr(data): data for data in taken.values()}
        places = {text: at for at, text in enumerate(moves)}
        hints = [
            ways[n][1] * len(moves) + places[repr(taken[n])] if n in ways else 0 for n in every
        ]
        return Ranks([ranks[n] for n in every], hints, list(moves.values()))

    def waits(self) -> Ranks | Run:
        """Or a run that waits too long."""
        claim, ranks = self._watch.claim, dict.fromkeys(self._meeting(), 0)
        unranked = [sum(isinstance(end, int) for end in own) for own in self._edges]
        ranks |= {n: 1 for n, count in enumerate(unranked) if not count and n not in ranks}
        for end in (due := list(ranks)):
            for n, _ in self._sources[end]:
                unranked[n] -= 1
                if not unranked[n] and n not in ranks:
                    ranks[n] = ranks[end] + 1
                    due.append(n)
        capped = [
            min(ranks.get(n, claim.within + 1), claim.within + 1) for n in range(len(unranked))
        ]
        for n, w in enumerate(self._worlds):
            if capped[n] > claim.within and claim.premise and self._watch.meets(claim.premise, w):
                run, at = list(self._run_to(n)), n
                for _ in range(claim.within):
                    ends = [(e, p) for p, e in enumerate(self._edges[at]) if isinstance(e, int)]
                    end, position = max(ends, key=lambda pair: capped[pair[0]])
                    run.append(self._moves[at][position])
                    at = end
                return tuple(run)
        return Ranks(capped)


def ranked(
    stated: Stated, level: Level, explored: Exploration, stored: Ranks, tests: str
) -> tuple[Mapping[str, str], str]:
    """The modules of a certificate, and its theorem: the claim, from the first world."""
    claim, source, count = stated.claim, stated.claims.source, len(explored.worlds)
    if len(stored.ranks) != count or len(stored.hints) != count * claim.is_about_dead_ends:
        raise ValueError("its parts do not fit together")
    name = certificate_name(level, claim.kind, claim.name)
    ranks = Rows((rank,) for rank in stored.ranks).definitions("rank", "Nat", str)
    said = f"Claim.{stated.word} (.ok {level.lean_start}) {level.lean_step} {tests}"
    if claim.within:
        steps = of_steps(
            level,
            explored,
            owner := f"{name}_steps",
            "each step from a world that waits comes nearer to the goal",
            [ranks],
            f"Claim.descentTest actions worlds rank {claim.within}",
            f"Claim.Descends {level.lean_step} worlds rank {claim.within} :=\n"
            f"  Claim.Descends.checked (actions := actions) passes {FITS}",
        )
        data, test = [], f"Claim.waitTest {tests} {owner}.worlds {owner}.rank {claim.within}"
        proof = f"Claim.LeadsTo.byRanks {steps.theorem} passes {FITS}"
        if level.has_many_starts:
            proof = level.from_each_start(explored.depths.count(0), "true", f"{proof} found", FITS)
            data.append(f"open {owner} (worlds)")
        else:
            proof += f" (at' := 0) {FITS}"
        said += f" {claim.within}"
    else:
        steps, moves = closed_set(level, explored), list(map(source.move.validate, stored.moves))
        worlds = steps.theorem.replace(".certified", ".worlds")
        target = f"(Claim.endsWith {tests})" if claim.goal else "Claim.isWin"
        data = [ranks, f"noncomputable def moves : List Act :=\n  {stated.run(moves)}"]
        test = f"Claim.escapeTest {level.lean_step} {target} {worlds} rank moves"
        proof = f"Claim.{stated.word}.byEscapes <| Claim.Escapes.byRanks {{}} passes {FITS}"
        proof = level.for_every_start(proof, steps.theorem)
    modules = checked_modules(
        name,
        [RANKS, list(steps.modules)[-1]],
        f"How far each world of level {level.number} is from the goal of a claim.",
        [*data, f"noncomputable def test : Nat → Nat → Bool :=\n  {test}"],
        stored.hints or [0] * count,
        _CAUSE,
        f"{level.of_every_start(said)} :=\n  {proof}",
        level.steps_in_a_theorem,
    )
    return {**steps.modules, **modules}, f"{name}.certified"
