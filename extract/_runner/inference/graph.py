"""The worlds of one level that a search has met, and the moves between them."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import Any, Final

from msgspec import Struct

from ..._errors import Place
from ..._screens.pictures import Screen
from ..._vocabulary.actions import Move
from ..._vocabulary.chance import Dice
from ..._vocabulary.outcomes import Outcome
from ..branches import every_branch
from ..crashes import place_of
from ..driver import Driver, Raised, caught, resumed
from ..every_value import TooMany, every_value, members_of
from ..mistakes import mistake
from ..model import Model
from ..values import by_fields
from .clues import Clue, pixels_apart
from .patterns import distance

_MOST_KEPT: Final = 100_000
# Further than any world can be.
FAR: Final = 10**9


class OutOfSteps(Exception):
    pass


@dataclass(eq=False, slots=True)
class Node:
    world: Any
    # What `observe` gives, or its `Raised`.
    seen: Any
    branches: dict[Hashable, "Edges"] = field(default_factory=dict)
    # The unlogged actions to try, and then all actions, each with its key.
    offers: dict[bool, list[tuple[Hashable, Any]]] = field(default_factory=dict)
    # Those of the unlogged actions that lead elsewhere, once all are known.
    unlogged: "list[Edge] | None" = None


Target = Node | Outcome | Raised
# A move, with its choices, and where it leads.
Edge = tuple[Any, Target]


class Edges(Struct, frozen=True):
    edges: list[Edge]
    # Whether they are all that there are.
    are_all: bool


class Graph:
    """It calls the model at most once for a move, until it has met too many worlds to keep."""

    def __init__(self, model: Model, layout: Any) -> None:
        self.model, self._layout, self._driver = model, layout, Driver(model)
        self._nodes: dict[Hashable, Node] = {}
        self._starts = Node(None, None)
        self._keys: dict[Hashable, int] = {}
        self.steps_left: float = float("inf")

    def node(self, world: Any) -> Node:
        if (found := self._nodes.get(key := by_fields(world))) is None:
            seen = caught(self._driver.observe, self._layout, world)
            found = self._nodes[key] = Node(world, seen)
        return found

    def forget(self) -> bool:
        """Between two lines, if there is need."""
        if len(self._nodes) < _MOST_KEPT:
            return False
        for node in self._nodes.values():
            node.branches, node.unlogged = {}, None
        self._nodes.clear()
        return True

    def keyed(self, action: Any) -> tuple[Hashable, Any]:
        return self._keys.setdefault(by_fields(action), len(self._keys)), action

    def caller(self, node: Node | None, action: Any, clue: Clue | None) -> Callable[[Dice], Target]:
        """With no node it calls `start`."""
        driver, layout = self._driver, self._layout

        def call(dice: Dice) -> Target:
            if (left := self.steps_left - 1) < 0:
                raise OutOfSteps
            self.steps_left = left
            if node is None:
                result = resumed(
                    self.model, caught(driver.start, layout, dice), clue and clue.reading
                )
            elif clue and clue.kind == "reset":
                result = caught(driver.restart, layout, node.world)
            else:
                result = caught(driver.step, layout, node.world, action, dice)
            if node and result is node.world:
                return node
            return result if isinstance(result, Outcome | Raised) else self.node(result)

        return call

    def branches(
        self, node: Node | None, keyed: tuple[Hashable, Any], width: int, clue: Clue | None = None
    ) -> Edges:
        """The first `width` ways in which the action can go."""
        (key, action), known = keyed, (node or self._starts).branches
        key = clue if node is None and self.model.game else key
        found = known.get(key)
        if found is None or (not found.are_all and len(found.edges) < width):
            tried = islice(every_branch(self.caller(node, action, clue)), width + 1)
            edges = [(dice.with_choices(action), target) for dice, target in tried]
            found = known[key] = Edges(edges, len(edges) <= width)
        return found

    def offers(self, node: Node, *, only_unlogged: bool) -> list[tuple[Hashable, Any]]:
        listed = self._unlogged if only_unlogged else self._every
        if listed is not None:
            return listed
        if only_unlogged not in node.offers:
            try:
                actions = self._driver.actions(self._layout, node.world)
            except Raised as raised:
                raise raised.crash.refusal("actions raised", place_of(self.model.actions)) from None
            wanted = filter(self.model.is_unlogged, actions) if only_unlogged else actions
            node.offers[only_unlogged] = list(map(self.keyed, wanted))
        return node.offers[only_unlogged]

    @cached_property
    def _unlogged(self) -> list[tuple[Hashable, Any]] | None:
        return self._listed(self.model.unlogged, "UNLOGGED")

    @cached_property
    def _every(self) -> list[tuple[Hashable, Any]] | None:
        return self._listed(members_of(self.model.action_type or Move), "a line with no action")

    def _listed(self, kinds: Any, asker: str) -> list[tuple[Hashable, Any]] | None:
        """None where they are too many, and the model's `actions` has to say which to try."""
        try:
            each = (
                [kind] if isinstance(kind, Enum | str | int) else every_value(kind, kind.__name__)
                for kind in kinds
            )
            return [self.keyed(action) for actions in each for action in actions]
        except TooMany as many:
            if self.model.actions:
                return None
            cause = f"{asker} needs every such action tried, but {many} has too many values"
            hint = (
                "define actions(layout, w), which lists those that can happen in a world; or give "
                "it a small type: an Enum, a Literal, a bool or Annotated[int, Between(low, high)]"
            )
            raise mistake(cause, Place(self.model.root / "model" / "__init__.py"), hint) from None

    def reads_as(self, target: Target, clue: Clue) -> bool:
        """Whether it ends as the line does, and has its reading."""
        if type(target) is not Node:
            return target is clue.outcome
        if clue.outcome or isinstance(target.seen, Raised):
            return False
        return clue.reading is None or clue.matches(target.seen)

    def distance(self, before: Node | None, edge: Edge, clue: Clue) -> tuple[int, int]:
        """In fields, and then in pixels."""
        if self.reads_as(target := edge[1], clue):
            return 0, self.pixels(before, edge, clue)
        if not isinstance(target, Node) or clue.outcome or isinstance(target.seen, Raised):
            return FAR + isinstance(target, Raised), 0
        return max(1, distance(clue.reading, target.seen)), 0

    def pixels(self, before: Node | None, edge: Edge, clue: Clue) -> int:
        """How many differ, of all that the model draws of this frame."""
        try:
            pairs = list(self._drawn(before, edge, clue))
        except Raised:
            return FAR
        undrawn = self.model.undrawn
        return sum(pixels_apart(a, b, undrawn) if a and b else 1 for a, b in pairs)

    def _drawn(
        self, before: Node | None, edge: Edge, clue: Clue
    ) -> Iterator[tuple[Screen | None, Screen | None]]:
        (move, target), frame, model = edge, clue.frame, self.model
        if not (model.render and isinstance(frame.shown, Screen)):
            return
        if isinstance(target, Node):
            yield self._driver.render(self._layout, target.world), frame.shown
        if before is None or clue.kind == "reset":
            return
        if model.animate and frame.keeps_layers:
            layers = self._driver.animate(self._layout, before.world, move)
            yield from zip(layers, frame.layers, strict=False)
            if len(layers) != len(frame.layers) and not (
                model.game and frame.won_level is not None
            ):
                yield None, None
        if model.render_end and frame.ends_game:
            yield self._driver.render_end(self._layout, before.world, move), frame.shown
