"""The variables that have been learnt, in the order in which a move changes them."""

from typing import Any

from ..program import Program
from ..seeing.scenes import Scene
from .table import Branch, Choice, Edit, Effect, Effort, Table, Variable


class Ledger:
    def __init__(
        self, scene: Scene, program: Program, layouts: dict[int, Any], effort: Effort
    ) -> None:
        self.scene, self.table = scene, Table(scene.footage, program, layouts, effort)
        self.variables: dict[str, Variable] = {}

    def adopt(self, change: Choice | tuple[Edit, ...]) -> None:
        """With the hidden variables that it needs. Those that wait for a piece come after that."""
        parts = change.branches if isinstance(change, Choice) else change
        self.table.adopt(test for part in parts for test in part.tests if test.cost)
        waiting = {test for test, _ in self.table.coming}
        for name, one in self.table.adopted.items():
            assert isinstance(one.change, Choice)
            if not any(waiting.intersection(branch.tests) for branch in one.change.branches):
                self.variables.setdefault(name, one)

    def settle(self, variable: Variable) -> None:
        self.adopt(variable.change)
        self.table.run(variable.name, variable.source, variable.start)
        self.variables[variable.name] = variable

    def remember(self, name: str, kind: str, start: str, about: str, *branches: Branch) -> None:
        """A hidden variable that changes in a known way. It is dropped if nothing uses it."""
        same = [Branch((), Effect(f"w.{name}", "stays", 0))] if branches[-1].tests else []
        self.settle(Variable(name, Choice((*branches, *same)), start, kind, about))
