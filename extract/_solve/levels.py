"""A level as a search sees it: a first world, a step and the actions, in Python and in Lean."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import Any, Self

from .. import _types as t
from .._errors import Place, refused
from .._proof.interface import drawing
from .._proof.source import ModelSource
from .._runner.crashes import USER_ERRORS, place_of, prints_aside
from .._runner.driver import Driver, Raised, WrongResult
from .._runner.model import Function, Model
from .._runner.project import Project
from .._runner.timer import Overrun, time_limit
from .._types.base import Data, Infinite, ValueMismatch, to_data
from .._types.rows import Rows, literal
from .._types.tables import Tables
from .._vocabulary.chance import Chosen, bare
from .._vocabulary.outcomes import LOST, Outcome
from .alike import is_ignored, lean_actions
from .branching import Branching
from .budget import Budget, affordable_steps
from .keys import key_of
from .regions import Region, refined

# Beyond this many actions, not even a search in Python tries them all.
_MOST_ACTIONS = 100_000
# Asking Lean about a kind of action is not worth it for fewer.
_MANY_OF_A_KIND = 64
_STEPS_IN_A_SAMPLE = 300
_STARTS_TRIED = 100
# The kernel frees its memory after each theorem. A step on the engine takes much.
_STEPS_IN_A_THEOREM = 128
_ENGINE_STEPS_IN_A_THEOREM = 32


@dataclass(frozen=True)
class Condition:
    """A test of a world, or of a world and an action. The Lean function gives a `Res Bool`."""

    python: Function
    lean: str
    imports: tuple[str, ...] = ()
    # Python's is given the action with its choices.
    takes_choices: bool = False


@dataclass(frozen=True, eq=False)
class Game:
    """What the levels share."""

    model: Model
    source: ModelSource
    layouts: tuple[Any, ...]
    budget: Budget

    @cached_property
    def driver(self) -> Driver:
        return Driver(self.model, is_steady=self.source.compiler.is_steady, is_translated=True)

    @property
    def has_chance(self) -> bool:
        return self.source.step_draws or self.source.start_draws

    @cached_property
    def key(self) -> Callable[[Any], Hashable] | None:
        """What tells worlds apart as Lean does. None where Python's `==` and `hash` do."""
        return key_of(self.source.world, self.world_data)

    def world_data(self, w: Any) -> Data:
        try:
            return to_data(w, self.source.world)
        except ValueMismatch as mismatch:
            cause = f"a world that the model reaches does not have its declared type: {mismatch}"
            hint = "Lean holds a value to its annotation, so change one or the other"
            place = place_of(self.model.step)
            raise refused(cause, place, hint, "wrong-type") from None

    def is_action(self, value: Any) -> bool:
        try:
            to_data(bare(value), self.source.act)
        except ValueMismatch:
            return False
        return True

    @cached_property
    def unlisted(self) -> str | None:
        """Why there can be no certificate that tries every action."""
        # A plan is another matter: the real engine plays it.
        for problem in self.source.translation.unordered:
            return f"the order of a set may matter at {problem.place}: write sorted(...) there"
        for problem in self.source.doubts:
            return f"{problem.cause}: {problem.hint}"
        try:
            size = self.source.act.count("the action")
        except Infinite as infinite:
            name, part = infinite.args
            advice = "Annotated[int, Between(low, high)]"
            advice = advice if part == t.INT else f"an Enum, a Literal, a bool or {advice}"
            return (
                f"there are infinitely many actions, since {name} is any {part}, and a "
                f"certificate has to try each: declare it as {advice}"
            )
        if size > max(self.budget.steps or 0, _MOST_ACTIONS):
            return (
                f"there are {size:,} actions, and a certificate has to try each: "
                "narrow their type, or raise --max-steps"
            )
        return None

    @cached_property
    def _every(self) -> list[tuple[Data, Any]]:
        act = self.source.act
        return [(data, act.rebuild(data, self.model.find_class)) for data in act.values()]

    def actions(self, ignored: tuple[t.Type, ...] = ()) -> list[Any]:
        """Every action, but only the first of each ignored kind."""
        members = t.parts(self.source.act)
        firsts = {members.index(member): member.values()[0] for member in ignored}
        return [
            action
            for data, action in self._every
            if not firsts or firsts.get(data[0], data[1]) == data[1]
        ]

    def count(self, ignored: tuple[t.Type, ...]) -> int:
        """Of those `actions`, with no need of the model."""
        return self.source.act.count() - sum(member.count() - 1 for member in ignored)

    @cached_property
    def ignored(self) -> tuple[t.Type, ...]:
        """The large kinds of action of which `step` provably treats all alike."""
        act = self.source.act
        return tuple(
            member
            for n, member in enumerate(act.members if isinstance(act, t.Union) else ())
            if member.count() >= _MANY_OF_A_KIND
            and self._seem_alike([action for data, action in self._every if data[0] == n])
            and is_ignored(self.source, member)
        )

    def _seem_alike(self, actions: list[Any]) -> bool:
        start, step = self.driver.start, self.driver.step
        try:
            with prints_aside(), time_limit(self.budget.seconds):
                w = start(layout := self.layouts[0])
                first = step(layout, w, actions[0])
                return all(step(layout, w, action) == first for action in actions)
        except (*USER_ERRORS, Overrun):
            return False


@dataclass(frozen=True, eq=False)
class Level:
    """Where there are `limits`, an action that one of them does not allow loses at once."""

    game: Game
    number: int
    layout: Any
    start: Any
    limits: tuple[Condition, ...] = ()

    def only(self, allowed: Condition) -> Self:
        return replace(self, limits=(*self.limits, allowed))

    def step(self, w: Any, action: Any) -> Any:
        """Raises what the model raises, as a condition does."""
        for allowed in reversed(self.limits):
            if not allowed.python(w, action if allowed.takes_choices else bare(action)):
                return LOST
        try:
            return self.game.driver.step(self.layout, w, action)
        except Raised as raised:
            raise raised.error from None

    @property
    def ignored(self) -> tuple[t.Type, ...]:
        return () if self.limits else self.game.ignored

    @property
    def actions(self) -> list[Any]:
        """What a certificate tries in each world. There is no such list if `game.unlisted`."""
        width = self.branching.width
        return self._actions * width if width > 1 else self._actions

    @cached_property
    def branching(self) -> Branching:
        return Branching()

    @property
    def has_many_starts(self) -> bool:
        return self.game.source.start_draws and not self.is_resumed

    @cached_property
    def starts(self) -> list[tuple[Chosen | None, Any]]:
        """Each first world, or the `Raised` in its place, with the choices that give it."""
        if not self.has_many_starts:
            return [(None, self.start)]
        return self.branching.listed("start", self.game.driver.starts(self.layout))

    def ways(self, w: Any, action: Any) -> list[Any]:
        """The action, with each of the choices that it can make."""
        if not self.game.source.step_draws:
            return [action]
        found = self.branching.listed("step", self.game.driver.branches(self.layout, w, action))
        return [move for move, _ in found]

    @cached_property
    def _actions(self) -> list[Any]:
        return self.game.actions(self.ignored)

    @cached_property
    def most_steps(self) -> int:
        """How many steps a certificate may ask of the kernel."""
        if self.game.budget.steps is not None:
            return self.game.budget.steps
        return affordable_steps(partial(self._walk, self.actions), on_engine=self.is_on_engine)

    def _walk(self, actions: list[Any]) -> int:
        random, w, taken = Random(0), self.start, 0
        with suppress(*USER_ERRORS, Overrun), prints_aside(), time_limit(1):
            while taken < _STEPS_IN_A_SAMPLE:
                taken += 1
                w = self.step(w, random.choice(actions))
                w = self.start if isinstance(w, Outcome) else w
        return taken

    def key(self, w: Any) -> Hashable:
        return self.game.key(w) if self.game.key else w

    def every(self, w: Any) -> list[Any]:
        if not self.game.source.step_draws:
            return self.actions
        each = (self.branching.padded(self.ways(w, action)) for action in self._actions)
        return [move for moves in each for move in moves]

    def refined(self, w: Any, regions: Sequence[Region]) -> Sequence[Region] | None:
        return refined(self.game.model, self.layout, w, regions)

    def learn(self, _worlds: Iterable[Any]) -> None:
        """These worlds may tell more `actions` apart."""

    @property
    def regions(self) -> Sequence[Region] | None:
        """Those for which `actions` has one click each, if it is so."""
        return None

    def suggested(self, w: Any) -> list[Any]:
        """The model's `actions` if it has them, else all that there are."""
        suggest = self.game.model.actions
        if suggest is None:
            return [] if self.game.unlisted else self.every(w)
        try:
            actions = self.game.driver.actions(self.layout, w)
            return [move for action in actions for move in self.ways(w, action)]
        except Raised as raised:
            raise raised.crash.refusal("actions raised", place_of(suggest)) from None
        except WrongResult as error:
            raise error.refusal() from None

    @property
    def lean_step(self) -> str:
        text = f"(step (Replay.levelLayout {self.number}))"
        for allowed in self.limits:
            text = f"(Search.only ({allowed.lean}) {text})"
        return text

    @property
    def lean_start(self) -> str:
        return "first" if self.has_many_starts else f"Levels.L{self.number}_start"

    def of_every_start(self, statement: str) -> str:
        """The statement is about `lean_start`."""
        if not self.has_many_starts:
            return statement
        begins = f"start (Replay.levelLayout {self.number}) choices = .ok first"
        return f"∀ choices, ∃ first, {begins} ∧\n  {statement}"

    def from_each_start(self, count: int, test: str, each: str, fits: str) -> str:
        """The first worlds are among the first `count` of `worlds`. `each` is about the `n`th."""
        return (
            f"Search.from_each_start (worlds := worlds) {count} (fun n => {test})\n"
            f"    (fun n first found holds => {each})\n    {fits}"
        )

    def for_every_start(self, proof: str, *known: str) -> str:
        """The proof has a `{}` for each of one or two theorems that are `of_every_start`."""
        if not self.has_many_starts:
            return proof.format(*known)
        given = known[0] if len(known) == 1 else f"(Search.both_starts {' '.join(known)})"
        parts = ["known"] if len(known) == 1 else ["known.1", "known.2"]
        return f"Search.each_start {given} fun first known => {proof.format(*parts)}"

    @property
    def is_resumed(self) -> bool:
        """Whether it begins in a later world than the first."""
        return False

    @property
    def lean_world(self) -> str:
        return "World"

    @property
    def is_on_engine(self) -> bool:
        return self.game.source.engine is not None

    @property
    def steps_in_a_theorem(self) -> int:
        return _ENGINE_STEPS_IN_A_THEOREM if self.is_on_engine else _STEPS_IN_A_THEOREM

    def lean_worlds(self, worlds: Sequence[Any], name: str) -> tuple[Mapping[str, str], list[str]]:
        """The modules and the paragraphs that define `world`, from a number to one of these."""
        tables, world = Tables(self.game.source.translation.spelling), self.game.source.world
        codes = Rows((world.code(self.game.world_data(w), tables),) for w in worlds)
        last = codes.definitions("world", "World", lambda code: world.unpacked(code, tables))
        return {}, [*tables.definitions, last]

    def lean_actions(
        self, _regions: Sequence[Region] | None
    ) -> tuple[Mapping[str, str], list[str]]:
        """Likewise for `actions`."""
        source = self.game.source
        term = f"Search.Listing.actions\n  {source.translation.spelling.listing(source.act)} _"
        if self.ignored:
            # With the layout left open, Lean has nothing to evaluate while it compares the steps.
            term = (
                "(fun layout => show Search.Actions (step layout) from\n"
                f"  {lean_actions(source, self.ignored)})\n  (Replay.levelLayout {self.number})"
            )
        return {}, [self.actions_as(term)]

    def lean_branches(self, in_a_world: int) -> tuple[Mapping[str, str], list[str]]:
        """In the place of `lean_actions` where `step` chooses, with so many steps in a world."""
        source, layout = self.game.source, f"(Replay.levelLayout {self.number})"
        assert source.step is not None
        listing, made, alike = (
            source.translation.spelling.listing(source.act),
            "a => a",
            "a => ⟨a, rfl⟩",
        )
        if self.ignored and isinstance(source.act, t.Union):
            listing, made, alike = source.act.listing_parts(
                source.translation.spelling, self.ignored
            )
        step = self.lean_step.replace(layout, "layout")
        around = step.replace("(step layout)", "(fun (_ : World) (_ : Act) => result)")
        width = max(1, in_a_world // self.game.count(self.ignored))
        # With the layout left open, Lean has nothing to evaluate while it compares the steps.
        term = (
            f"(fun layout => show Search.Actions {step} from\n"
            f"  Search.withChance {listing}\n    (fun {made})\n"
            f"    (fun w a => {drawing(source.step, 'layout w a')})\n"
            f"    (fun w a result => {around} w (a, []))\n"
            f"    (fun _ => fun {alike})\n"
            f"    {literal(width)} (by decide) (fun _ _ => rfl))\n  {layout}"
        )
        return {}, [self.actions_as(term)]

    def actions_as(self, term: str) -> str:
        return (
            "/-- The type of this includes the proof that no action is left out. -/\n"
            f"noncomputable def actions : Search.Actions {self.lean_step} :=\n  {term}"
        )

    @property
    def imports(self) -> list[str]:
        needed = (name for allowed in self.limits for name in allowed.imports)
        chance = ["Extract.Search.Chance"] * self.game.has_chance
        return ["Extract.Search", *chance, "Game.Interface", *needed]


def levels_of(project: Project, source: ModelSource, budget: Budget) -> dict[int, Level]:
    model, layouts = project.model, dict(sorted(project.readings.layouts.items()))
    source.translation  # noqa: B018 (What the compiler refuses is not worth a search.)
    if model.start is None or model.step is None:
        hint = "define start(layout) and step(layout, w, action)"
        cause = "the model has no start and step, so there is nothing to search"
        raise refused(cause, Place(source.path), hint, "no-step")
    if not layouts:
        hint = "list the levels in LAYOUTS, or add a recording"
        raise refused("there is no level", Place(source.path), hint, "no-level")
    game = Game(model, source, tuple(layouts.values()), budget)
    levels = {}
    for number, layout in layouts.items():
        try:
            with prints_aside():
                levels[number] = Level(game, number, layout, _a_start(game.driver, layout))
        except WrongResult as error:
            raise error.refusal() from None
        except Raised as raised:
            doing = f"start raised on level {number}"
            raise raised.crash.refusal(doing, place_of(model.start)) from None
    return levels


def _a_start(driver: Driver, layout: Any) -> Any:
    """With the first choices with which it does not raise."""
    results = (result for _, result in islice(driver.starts(layout), _STARTS_TRIED))
    if not isinstance(first := next(results), Raised):
        return first
    if (later := next((one for one in results if not isinstance(one, Raised)), None)) is None:
        raise first
    return later
