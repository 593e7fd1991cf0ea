"""What to do about a write that a plain value could not show to all who would see it."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..._errors import Problem
from ..._types import Type
from ..emitter.decisions import Decisions
from ..ir.paths import Path
from ..ir.terms import Spot
from .effects import Effect, Given, Lasting, Made, Origin, Twin

SEEN = (
    "this changes an object in place, and something else refers to it",
    "if the other should not see the change, change a copy, made with list(...) or .copy()",
)
READ_LATER = (
    "this changes a container while an iterator or a loop is reading it",
    "if that should not see the change, let it go through a copy, made with list(...)",
)
TOLD_APART = (
    "this compares an object by identity, and that one belongs to a constant or a default",
    "compare an attribute that tells the objects apart, such as a name",
)
NOT_AHEAD = (
    "this generator changes something, and is not read to its end at once",
    "if all its changes may come at once, wrap it in list(...); or read it in a for loop",
)
_LASTING = {
    True: (
        "this changes an argument in place, and the caller would see that",
        "if the caller can use a new value, change a .copy() of it, and return that",
    ),
    False: (
        "this changes a constant or a default in place, and later calls would see that",
        "if each call should start afresh, change a .copy(); or else keep it in the world",
    ),
}


@dataclass
class Conflicts:
    """Those of one round. If they lead to no new decision, they are refusals."""

    decisions: Decisions
    problems: list[Problem] = field(default_factory=list)
    # The objects to share, each with a write that asks for it; and the writes that nothing can
    # help.
    _shared: set[tuple[ast.AST, Path, Spot | None]] = field(default_factory=set)
    _hopeless: set[Spot | None] = field(default_factory=set)
    _stepwise: set[ast.AST] = field(default_factory=set)
    # The classes of the objects at stake. A type may allow one that no expression puts there.
    classes: set[Type] = field(default_factory=set)

    def refuse(self, at: Spot | None, cause: str, hint: str) -> None:
        self.problems.append(Problem(cause, at and at[0].place(at[1]), hint, "alias"))

    def refuse_lasting(self, origin: Lasting, at: Spot | None) -> None:
        self._hopeless.add(at)
        self.refuse(at, *_LASTING[origin.is_argument])

    def try_stepwise(self, loops: Iterable[ast.AST]) -> bool:
        """A loop that looks its items up makes each a loan, which is cheaper than a table."""
        untried = set(loops) - self.decisions.stepwise
        self._stepwise |= untried
        return bool(untried)

    def share(self, origins: frozenset[Origin], summary: Effect, at: Spot | None) -> None:
        """Puts the objects into a table from the moment that they are made."""
        made = {(one.node, one.path) for one in origins if isinstance(one, Made) and one.node}
        new = {
            (node, path) for node, path in made if path not in self.decisions.shared.get(node, ())
        }
        self._shared |= {(node, path, at) for node, path in new}
        for origin in origins:
            # A copy that cannot enter a table by itself stands twice, as its original does.
            source = origin.of if isinstance(origin, Twin) and not new else origin
            if isinstance(source, Given):
                summary.shared.setdefault(source, at)
            elif isinstance(source, Made) and source is not origin:
                self.share(frozenset([source]), summary, at)

    def decide(self) -> None:
        decisions = self.decisions
        shared = {(node, path) for node, path, at in self._shared if at not in self._hopeless}
        for node, path in shared:
            decisions.shared.setdefault(node, set()).add(path)
        # Where its objects are now shared, a loop may not need to look them up after all.
        decisions.stepwise = self._stepwise | (set() if shared else decisions.stepwise)
        decisions.is_stale |= bool(shared or self._stepwise)
        if not (decisions.is_stale or self._hopeless):
            decisions.learn(decisions.shared_classes, self.classes)
