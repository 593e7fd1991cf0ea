"""The worlds that are still possible after each line of an attempt, and one run through them.

Any run will do to explain a record, so the search begins narrow, and widens where it is stuck. Only
to say that there is none must it have left nothing out. A set of worlds that comes up again is
the same object, and remembers where each line leads from it: a long log of a small system then
costs one look into a table for each line.
"""

from dataclasses import dataclass, field
from heapq import nsmallest
from typing import Any, Final

from msgspec import Struct

from ..._limits import limits
from ..._screens.pictures import Screen
from ..._vocabulary.actions import RESET
from ..._vocabulary.chance import Dice
from ..driver import Raised
from .climb import climbed
from .clues import Clue
from .graph import FAR, Edge, Graph, Node, OutOfSteps, Target

_NARROWEST: Final = 64
_WIDENING: Final = 8
_NEAREST: Final = 3


class Way(Struct, frozen=True):
    """From a world that was possible after the line before, to this line."""

    origin: Node | None
    unlogged: tuple[tuple[Any, Node], ...]
    move: Any
    target: Target

    @property
    def before(self) -> Node | None:
        return self.unlogged[-1][1] if self.unlogged else self.origin


@dataclass(eq=False, slots=True)
class Possible:
    """None stands for the moment before `start`, or after the end."""

    nodes: tuple[Node | None, ...]
    # Whether no world is left out.
    is_whole: bool
    links: dict[tuple[Clue, int], "Link"] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Stuck:
    """No way leads to the line. `tried` counts the worlds in which its action was tried."""

    nearest: tuple[Way, ...]
    tried: int
    results: int
    # False where the search ran out of steps.
    is_certain: bool
    # An unlogged step that was not taken because it raised.
    raising: Edge | None = None


@dataclass(frozen=True, slots=True)
class Link:
    after: Possible
    ways: dict[Node | None, Way]
    stuck: Stuck | None = None

    def way_to(self, wanted: Node | None) -> Way | None:
        """Or else to any world. To a line that nothing explains, the nearest, if there is one."""
        others = self.stuck.nearest if self.stuck else self.ways.values()
        return self.ways.get(wanted) or next(iter(others), None)


class Search:
    """What the attempts at one level share."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.width = graph, _NARROWEST
        self._sets: dict[tuple[tuple[Node | None, ...], bool], Possible] = {}

    def possible(self, nodes: tuple[Node | None, ...], *, is_whole: bool = True) -> Possible:
        if (found := self._sets.get((nodes, is_whole))) is None:
            found = self._sets[nodes, is_whole] = Possible(nodes, is_whole)
        return found

    def link(self, before: Possible, clue: Clue, width: int) -> Link:
        if (found := before.links.get((clue, width))) is None:
            if self.graph.forget():
                for known in self._sets.values():
                    known.links.clear()
                self._sets.clear()
            found = before.links[clue, width] = _Line(self, clue, width).reached_from(before)
        return found


class _Line:
    """Breadth first over unlogged steps, through at most `width` worlds."""

    def __init__(self, search: Search, clue: Clue, width: int) -> None:
        self._search, self._graph, self._clue, self._width = search, search.graph, clue, width
        self._has_gap = bool(self._graph.model.unlogged) and clue.kind in ("step", "loss")
        self._is_drawn = bool(self._graph.model.render) and isinstance(clue.frame.shown, Screen)
        self._named = [self._graph.keyed(RESET if clue.kind == "reset" else clue.action)]
        self._is_whole = True
        self._fitting: list[Way] = []
        self._others: list[Way] = []
        self._raising: Edge | None = None

    def reached_from(self, before: Possible) -> Link:
        # The rest of the width is for the unlogged steps.
        kept = before.nodes[: self._width // (2 if self._has_gap else 1)]
        self._is_whole = before.is_whole and len(kept) == len(before.nodes)
        routes: dict[Node | None, tuple[Node | None, tuple[tuple[Any, Node], ...]]]
        routes = {node: (node, ()) for node in kept}
        for node in (waiting := list(kept)):
            self._try_action(node, *routes[node])
            if self._clue.is_world and self._fitting and not self._is_drawn:
                return self._link(self._fitting[:1], is_whole=True)
            for move, target in self._unlogged(node) if node and self._has_gap else ():
                if isinstance(target, Raised):
                    self._raising = self._raising or (move, target)
                elif isinstance(target, Node) and target not in routes:
                    self._is_whole &= (has_room := len(routes) < self._width)
                    if has_room:
                        routes[target] = routes[node][0], (*routes[node][1], (move, target))
                        waiting.append(target)
        return self._sifted(len(waiting))

    def _unlogged(self, node: Node) -> list[Edge]:
        if node.unlogged is not None:
            return node.unlogged
        offers = self._graph.offers(node, only_unlogged=True)
        each = [self._graph.branches(node, keyed, self._width) for keyed in offers]
        edges = [edge for one in each for edge in one.edges if edge[1] is not node]
        if all(one.are_all for one in each):
            node.unlogged = edges
        else:
            self._is_whole = False
        return edges

    def _try_action(
        self, node: Node | None, origin: Node | None, route: tuple[tuple[Any, Node], ...]
    ) -> None:
        graph, clue = self._graph, self._clue
        is_unnamed = clue.action is None and clue.kind == "step"
        for keyed in (
            graph.offers(node, only_unlogged=False) if node and is_unnamed else self._named
        ):
            branches = graph.branches(node, keyed, self._width, clue)
            edges = branches.edges
            if not branches.are_all:
                self._is_whole = False
                if not any(graph.distance(node, edge, clue) == (0, 0) for edge in edges):
                    edges = [*edges, self._climbed(node, keyed[1])]
            for move, target in edges:
                found = self._fitting if graph.reads_as(target, clue) else self._others
                found.append(Way(origin, route, move, target))

    def _climbed(self, node: Node | None, action: Any) -> Edge:
        def apart(dice: Dice, target: Target) -> tuple[int, int]:
            return self._graph.distance(node, (dice.with_choices(action), target), self._clue)

        call = self._graph.caller(node, action, self._clue)
        dice, target = climbed(call, apart, self._clue.reading, self._width * _WIDENING)
        return dice.with_choices(action), target

    def _distance(self, way: Way) -> tuple[int, int]:
        return self._graph.distance(way.before, (way.move, way.target), self._clue)

    def _sifted(self, tried: int) -> Link:
        fitting, results = self._fitting, len(self._fitting) + len(self._others)
        is_forced = self._is_whole and results == 1
        if self._is_drawn and not is_forced:
            fitting = [way for way in fitting if not any(self._distance(way))]
        if fitting:
            is_whole = self._is_whole or self._clue.is_world or self._clue.outcome is not None
            return self._link(fitting, is_whole=is_whole and (self._is_whole or not self._is_loss))
        ranked = {
            way.target if isinstance(way.target, Node) else FAR: way
            for way in reversed(nsmallest(50, self._fitting or self._others, key=self._distance))
        }
        nearest = tuple(sorted(ranked.values(), key=self._distance)[:_NEAREST])
        stuck = Stuck(nearest, tried, results, self._is_whole, self._raising)
        # A replay goes on after a wrong screen, and from a reading that is a whole world.
        ways = {self._arrival(nearest[0]): nearest[0]} if self._fitting else {}
        if not ways and self._clue.is_world and nearest:
            ways = {self._graph.node(self._clue.reading): nearest[0]}
        return Link(self._search.possible(tuple(ways)), ways, stuck)

    @property
    def _is_loss(self) -> bool:
        return self._clue.kind == "loss"

    def _arrival(self, way: Way) -> Node | None:
        if self._is_loss:
            return way.before
        return way.target if isinstance(way.target, Node) else None

    def _link(self, fitting: list[Way], *, is_whole: bool) -> Link:
        ways: dict[Node | None, Way] = {}
        for way in fitting:
            ways.setdefault(self._arrival(way), way)
        return Link(self._search.possible(tuple(ways), is_whole=is_whole), ways)


class Trail:
    """One attempt, a line at a time."""

    def __init__(self, search: Search, steps: float | None = None) -> None:
        """`steps` is the budget for one line."""
        self._search, self._first = search, search.possible((None,))
        self._steps = steps or limits().inference_steps
        self.clues: list[Clue] = []
        self.links: list[Link] = []

    @property
    def possible(self) -> Possible:
        return self.links[-1].after if self.links else self._first

    def forked(self, position: int, steps: float) -> "Trail":
        """As it was before this line."""
        fork = Trail(self._search, steps)
        fork.clues, fork.links = self.clues[:position], self.links[:position]
        return fork

    def extend(self, clue: Clue) -> Stuck | None:
        """There must be a world that is still `possible`."""
        link = self._search.link(self.possible, clue, self._search.width)
        self.clues.append(clue)
        self.links.append(link)
        if link.stuck and not link.stuck.is_certain:
            self._widen()
        elif not link.after.is_whole:
            self._search.width = _NARROWEST
        return self.links[-1].stuck

    def _widen(self) -> None:
        """Goes over ever more of the last lines again, ever more widely."""
        search, width, back = self._search, _NARROWEST, 1
        search.graph.steps_left = self._steps
        try:
            while (stuck := self.links[-1].stuck) and not stuck.is_certain:
                width, back = width * _WIDENING, back * _WIDENING
                begin = len(self.links) - 1
                while begin > max(0, len(self.links) - back) and not self._before(begin).is_whole:
                    begin -= 1
                # What was remembered costs no call, and the width must not grow for ever.
                search.graph.steps_left -= width / _NARROWEST
                if search.graph.steps_left < 0:
                    return
                self._redo(begin, width)
            # A small system is best searched whole from now on.
            search.width = width if self.possible.is_whole else _NARROWEST
        except OutOfSteps:
            return
        finally:
            search.graph.steps_left = float("inf")

    def _before(self, position: int) -> Possible:
        return self.links[position - 1].after if position else self._first

    def _redo(self, begin: int, width: int) -> None:
        links, possible = [], self._before(begin)
        for clue in self.clues[begin:-1]:
            links.append(link := self._search.link(possible, clue, width))
            if link.stuck:
                return
            possible = link.after
        self.links[begin:] = [*links, self._search.link(possible, self.clues[-1], width)]

    @property
    def last_way(self) -> Way | None:
        return self.links[-1].way_to(None)

    def ways(self) -> list[Way | None]:
        """One run: a way to each line."""
        found: list[Way | None] = []
        wanted: Node | None = None
        for link in reversed(self.links):
            found.append(way := link.way_to(wanted))
            wanted = way.origin if way else None
        return found[::-1]
