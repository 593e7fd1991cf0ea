"""Settling a claim on one level by trying every action in every world."""

import re
from array import array
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Final, cast

import msgspec

from .. import _types as t
from .._runner.crashes import prints_aside
from .._runner.model import Model
from .._solve.budget import Budget
from .._solve.conclusions import Conclusions
from .._solve.levels import Condition, Game, Level
from .._solve.search import Exploration, Run, exhaust, shorter_than, wander
from .._types.base import Data
from .ranks import RANKS, Count, Graph, Ranks, ranked
from .statements import STATEMENTS, Stated
from .syntax import Not
from .watch import Sighting, Watch

# The seconds only stop an endless loop. The states run out long before, alike on every machine.
BUDGET: Final = Budget(states=100_000, seconds=120)
EVALUATION: Final = "Extract.Claims.Evaluation"
_WORDS: Final = ("Extract.Claims.Statements",)
_SOLVE_FLAG: Final = re.compile(r"(:|, or) raise --max-\w+")


class Certificate(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A complete `Exploration`. `ignored` numbers the kinds of action of which one was tried."""

    worlds: Annotated[list[Any], msgspec.Meta(min_length=1)]
    depths: list[Count]
    hints: Annotated[list[Count], msgspec.Meta(min_length=1)]
    has_win: bool
    ignored: list[Count]
    ranks: Ranks | None = None


@dataclass(frozen=True)
class Searched:
    """`reason` says how all runs were tried, if the search `is_exhausted`, or else why not."""

    sighting: Sighting | None = None
    certificate: Any = None
    is_exhausted: bool = False
    reason: str = ""
    dead_end: Run | None = None


class _RuleFails(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Resumed(Level):
    """A level that begins where a run has led."""

    first: str = ""

    @property
    def is_resumed(self) -> bool:
        return True

    @property
    def lean_start(self) -> str:
        return f'(Replay.valueOf {self.first} (by_kernel "in Lean, the run leads to no world"))'

    @property
    def imports(self) -> list[str]:
        return [*super().imports, "Extract.Claims.Refutation"]


@dataclass(frozen=True, eq=False)
class _Ranked(Level):
    @property
    def imports(self) -> list[str]:
        return [*super().imports, RANKS]


def _on_level(number: int, term: str) -> str:
    return re.sub(r"(?<![\w.«])layout(?![\w.»])", f"(Replay.levelLayout {number})", term)


def _limited(stated: Stated, level: Level, watch: Watch | None) -> Level:
    """The level that is searched. Only its Lean is of use if there is no `watch`."""

    def is_allowed(w: Any, action: Any) -> bool:
        assert watch is not None
        assert stated.claim.banned is not None
        return not watch.value(stated.claim.banned, w, action=action)

    def insist(w: Any, action: Any) -> bool:
        assert watch is not None
        if watch.take(0, w, action)[1]:
            raise _RuleFails
        return True

    if stated.claim.banned:
        allowed = _on_level(level.number, f"fun w a => {stated.test(Not(stated.claim.banned))}")
        level = level.only(Condition(is_allowed, allowed, _WORDS))
    if stated.claim.rule:
        passes = f"Claim.verdict {stated.rule} (transitionOf {level.number} layout 0 w a next)"
        test = (
            f"Claim.insisting {level.lean_step} fun w a next => {_on_level(level.number, passes)}"
        )
        level = level.only(Condition(insist, test, (STATEMENTS, EVALUATION), takes_choices=True))
    return level


def searched(watch: Watch) -> Searched:
    stated, claim = watch.stated, watch.claim
    if stated.claims.counts_actions(claim.condition):
        return Searched(reason="the condition takes `k`, which has no bound")
    level, goal = _limited(stated, watch.level, watch), None
    if (condition := claim.condition) is not None:

        def goal(w: Any) -> bool:
            return watch.value(condition, w) != (claim.kind == "always")

    elif claim.rule or claim.is_over_time:

        def goal(w: Any) -> bool:
            for condition in filter(None, (claim.goal, claim.premise)):
                watch.value(condition, w)
            return False

    if claim.count:
        explored = shorter_than(level, claim.count)
    else:
        explored = wander(level, goal) if claim.is_about_some_run else exhaust(level, goal=goal)
    for run in (explored.found, explored.fault.run if explored.fault else None):
        with prints_aside():
            if run is not None and (sighting := watch.follow(run)):
                return Searched(sighting)
    if explored.fault:
        error = explored.fault.crash.error
        return Searched(reason="the rule depends on `k`" if claim.rule else f"one raises {error}")
    if not explored.is_complete:
        return Searched(reason=_SOLVE_FLAG.sub("", explored.stopped or ""))
    reason = (
        f"every action was tried in each of the {len(explored.worlds):,} worlds that runs reach"
    )
    ranks = None
    if claim.is_over_time:
        with prints_aside():
            graph = Graph(watch, level, explored)
            found = graph.waits() if claim.within else graph.escapes()
            if not isinstance(found, Ranks):
                return Searched(watch.follow(found)) if claim.within else Searched(dead_end=found)
            ranks = found
    members = t.parts(level.game.source.act)
    certificate = Certificate(
        worlds=list(map(level.game.world_data, explored.worlds)),
        depths=explored.depths,
        hints=list(explored.hints),
        has_win=explored.has_win,
        ignored=list(map(members.index, level.ignored)),
        ranks=ranks,
    )
    return Searched(None, msgspec.to_builtins(certificate), is_exhausted=True, reason=reason)


@dataclass(frozen=True, eq=False)
class _StoredGame(Game):
    """A game of which only the source and a certificate are at hand. Its worlds are data."""

    kinds: tuple[t.Type, ...] = ()

    def world_data(self, w: Any) -> Data:
        return w

    @cached_property
    def ignored(self) -> tuple[t.Type, ...]:
        return self.kinds


def _from_each_start(level: Level, starts: str, theorem: str, proof: str) -> str:
    """The proof has a `{}` for what `start` gives, and one for the theorem about that world."""
    if not level.has_many_starts:
        return proof.format(f"({starts})" if " " in starts else starts, theorem)
    each = proof.format("known.1", "known.2")
    return f"fun choices => Exists.elim ({theorem} choices) fun _ known => {each}"


def certified(stated: Stated, number: int, data: Any) -> tuple[dict[str, str], str]:
    """The modules of a stored certificate, and the term that proves the claim on its level.

    Raises `ValueError`, `ValueMismatch` or msgspec's `ValidationError` for data of a wrong form.
    """
    source, claim = stated.claims.source, stated.claim
    stored = msgspec.convert(data, Certificate)
    members = source.act.members if isinstance(source.act, t.Union) else ()
    if len(stored.depths) != len(stored.worlds) or any(n >= len(members) for n in stored.ignored):
        raise ValueError("its parts do not fit together")
    if claim.count and max(stored.depths) > claim.count - 2:
        raise ValueError("it is about longer runs")
    worlds = [source.world.validate(world) for world in stored.worlds]
    explored = Exploration(worlds, stored.depths, array("I", stored.hints), has_win=stored.has_win)
    kinds = tuple(members[n] for n in stored.ignored)
    game = _StoredGame(cast(Model, None), source, (), BUDGET, kinds)
    level = (_Ranked if claim.within else Level)(game, number, None, None)
    starts = f"Levels.L{number}_starts"
    if stated.after is not None:
        level = Resumed(game, number, None, None, first=_on_level(number, stated.start))
        starts = 'Replay.ok_valueOf (by_kernel "in Lean, the run leads to no world")'
    level = _limited(stated, level, None)
    if claim.is_over_time:
        if stored.ranks is None:
            raise ValueError("it has no ranks")
        tests = _on_level(number, stated.tests)
        modules, theorem = ranked(stated, level, explored, stored.ranks, tests)
        return dict(modules), _from_each_start(level, starts, theorem, "Claim.started {} {}")
    label = f"{claim.name}_L{number}"
    drawn, name = Conclusions(level, label), f"Game.Search.{label}"
    proof = _from_each_start(level, starts, name, "⟨_, {}, {}⟩")
    if claim.condition:
        test = _on_level(number, f"fun w => {stated.test(claim.condition)}")
        drawn.always(name, Condition(bool, test, _WORDS), claim.kind == "always", explored)
    elif claim.rule:
        drawn.always(name, Condition(bool, "fun _ => .ok true"), True, explored)
        obeys = (
            "Claim.Obeys.bySearch {} (fun as => ({} as).1)\n"
            '    fun _ _ _ _ => by first | rfl | fail "the rule depends on `k`"'
        )
        proof = _from_each_start(level, starts, name, obeys)
    elif claim.count:
        drawn.needs(name, claim.count, explored)
    else:
        drawn.unwinnable(name, explored)
    return dict(drawn.addition.modules), proof
