"""Settling a claim on one level by trying every action in every world."""

import re
from array import array
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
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
from .restarts import Restarting, beginnings, restarting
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
    # With `restart`: the first world that follows each. They are those of the `closure`, if the
    # claim's own search does not serve as that.
    restarts: list[Count] = []
    closure: "Certificate | None" = None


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
        return [*super().imports, "Extract.Claims.Refutation", STATEMENTS]


@dataclass(frozen=True, eq=False)
class _Ranked(Level):
    @property
    def imports(self) -> list[str]:
        return [*super().imports, RANKS]


def _on_level(number: int, term: str) -> str:
    return re.sub(r"(?<![\w.«])layout(?![\w.»])", f"(Replay.levelLayout {number})", term)


def _limited(stated: Stated, level: Level, watch: Watch | None) -> Level:
    """With only the actions that are allowed. Only its Lean is of use if there is no `watch`."""

    def is_allowed(w: Any, action: Any) -> bool:
        assert watch is not None
        assert stated.claim.banned is not None
        return not watch.value(stated.claim.banned, w, action=action)

    if stated.claim.banned:
        allowed = _on_level(level.number, f"fun w a => {stated.test(Not(stated.claim.banned))}")
        level = level.only(Condition(is_allowed, allowed, _WORDS))
    return level


def _insisting(stated: Stated, level: Level, watch: Watch | None) -> Level:
    """Likewise the level on which a step fails if it breaks the claim's rule."""

    def insist(w: Any, action: Any) -> bool:
        assert watch is not None
        if watch.take(0, w, action)[1]:
            raise _RuleFails
        return True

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
    level = _limited(stated, watch.level, watch)
    if not stated.restarts:
        return _from_the_starts(watch, level, lambda run: run)
    level = restarting(level)
    with prints_aside():
        if level.fault is not None and (sighting := watch.follow(level.fault)):
            return Searched(sighting)
    found = _from_the_starts(watch, level, level.whole)
    if found.certificate is None:
        return found
    if level.stopped:
        return Searched(reason=level.stopped)
    closed = exhaust(level, goal=lambda _: False)
    if not closed.is_complete:
        return Searched(reason=_SOLVE_FLAG.sub("", closed.stopped or ""))
    more: dict[str, Any] = {"restarts": level.hints(closed.worlds)}
    if claim.count or claim.rule:
        more["closure"] = _certificate(level, closed)
    return replace(found, certificate=found.certificate | more)


def _from_the_starts(watch: Watch, level: Level, whole: Callable[[Run], Run]) -> Searched:
    """`whole` gives a run of the search as the watch takes it."""
    claim, level, goal = watch.claim, _insisting(watch.stated, level, watch), None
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
            if run is not None and (sighting := watch.follow(whole(run))):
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
                run = whole(found)
                return Searched(watch.follow(run)) if claim.within else Searched(dead_end=run)
            ranks = found
    return Searched(None, _certificate(level, explored, ranks), is_exhausted=True, reason=reason)


def _certificate(level: Level, explored: Exploration, ranks: Ranks | None = None) -> Any:
    members = t.parts(level.game.source.act)
    certificate = Certificate(
        worlds=list(map(level.game.world_data, explored.worlds)),
        depths=explored.depths,
        hints=list(explored.hints),
        has_win=explored.has_win,
        ignored=list(map(members.index, level.ignored)),
        ranks=ranks,
    )
    return msgspec.to_builtins(certificate)


@dataclass(frozen=True, eq=False)
class _StoredGame(Game):
    """A game of which only the source and a certificate are at hand. Its worlds are data."""

    kinds: tuple[t.Type, ...] = ()

    def world_data(self, w: Any) -> Data:
        return w

    @cached_property
    def ignored(self) -> tuple[t.Type, ...]:
        return self.kinds


def _from_each_start(stated: Stated, level: Level, starts: str, theorem: str, proof: str) -> str:
    """The proof has a `{}` for what `start` gives, and one for the theorem about that world."""
    if stated.restarts:
        each = proof.format("known.1", f"({theorem} _ known.2)")
        return (
            f"fun{stated.origins} => Exists.elim ({starts}{stated.origins}) fun _ known => {each}"
        )
    if not level.has_many_starts:
        return proof.format(f"({starts})" if " " in starts else starts, theorem)
    each = proof.format("known.1", "known.2")
    return f"fun choices => Exists.elim ({theorem} choices) fun _ known => {each}"


def _opened(stated: Stated, number: int, stored: Certificate) -> tuple[Level, Exploration]:
    source = stated.claims.source
    members = source.act.members if isinstance(source.act, t.Union) else ()
    if len(stored.depths) != len(stored.worlds) or any(n >= len(members) for n in stored.ignored):
        raise ValueError("its parts do not fit together")
    worlds = [source.world.validate(world) for world in stored.worlds]
    explored = Exploration(worlds, stored.depths, array("I", stored.hints), has_win=stored.has_win)
    kinds = tuple(members[n] for n in stored.ignored)
    game = _StoredGame(cast(Model, None), source, (), BUDGET, kinds)
    level = (_Ranked if stated.claim.within else Level)(game, number, None, None)
    if stated.after is not None:
        level = Resumed(game, number, None, None, first=_on_level(number, stated.start))
    level = _limited(stated, level, None)
    return Restarting.in_lean(level) if stated.restarts else level, explored


def certified(stated: Stated, number: int, data: Any) -> tuple[dict[str, str], str]:
    """The modules of a stored certificate, and the term that proves the claim on its level.

    Raises `ValueError`, `ValueMismatch` or msgspec's `ValidationError` for data of a wrong form.
    """
    stored, starts = msgspec.convert(data, Certificate), f"Levels.L{number}_starts"
    earlier: Mapping[str, str] = {}
    if stated.after is not None:
        starts = 'Replay.ok_valueOf (by_kernel "in Lean, the run leads to no world")'
    elif stated.restarts:
        level, closed = _opened(stated, number, stored.closure or stored)
        assert isinstance(level, Restarting)
        earlier, starts = beginnings(level, closed, stored.restarts)
    modules, proof = _concluded(stated, number, stored, starts)
    return {**earlier, **modules}, proof


def _concluded(
    stated: Stated, number: int, stored: Certificate, starts: str
) -> tuple[dict[str, str], str]:
    claim = stated.claim
    if claim.count and max(stored.depths, default=0) > claim.count - 2:
        raise ValueError("it is about longer runs")
    level, explored = _opened(stated, number, stored)
    level = _insisting(stated, level, None)
    from_each = partial(_from_each_start, stated, level, starts)
    if claim.is_over_time:
        if stored.ranks is None:
            raise ValueError("it has no ranks")
        tests = _on_level(number, stated.tests)
        modules, theorem = ranked(stated, level, explored, stored.ranks, tests)
        return dict(modules), from_each(theorem, "Claim.started {} {}")
    label = f"{claim.name}_L{number}"
    drawn, name = Conclusions(level, label), f"Game.Search.{label}"
    proof = from_each(name, "⟨_, {}, {}⟩")
    if claim.condition:
        test = _on_level(number, f"fun w => {stated.test(claim.condition)}")
        drawn.always(name, Condition(bool, test, _WORDS), claim.kind == "always", explored)
    elif claim.rule:
        drawn.always(name, Condition(bool, "fun _ => .ok true"), True, explored)
        obeys = (
            "Claim.Obeys.bySearch {} (fun as => ({} as).1)\n"
            '    fun _ _ _ _ => by first | rfl | fail "the rule depends on `k`"'
        )
        proof = from_each(name, obeys)
    elif claim.count:
        drawn.needs(name, claim.count, explored)
    else:
        drawn.unwinnable(name, explored)
    return dict(drawn.addition.modules), proof
