"""Which way each decision has gone, in the game's file and in the model's.

Python's own monitoring tells of jumps, and falls silent about one that has gone both ways. It came
with 3.12, which the engine needs too.
"""

import dis
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

from .._documents import Count, Document
from .._errors import Place


class Taken(Document):
    """The branches of the functions that ran. A decision has two."""

    taken: Count
    total: Count
    # Decisions that went only one way.
    one_way: list[str]


class Branches:
    def __init__(self, game: Path, model: Path) -> None:
        # It grows with each branch that is taken for the first time.
        self.count = 0
        self._game, self._model = game, model
        self._ways = defaultdict[tuple[CodeType, int], set[int]](set)
        self._is_followed: dict[str, bool] = {}
        self._monitoring: Any = getattr(sys, "monitoring")  # noqa: B009

    @contextmanager
    def watched(self) -> Iterator[None]:
        monitoring = self._monitoring
        tool = next(n for n in (4, 3, 5, 2, 1, 0) if monitoring.get_tool(n) is None)
        monitoring.use_tool_id(tool, "extract")
        try:
            monitoring.register_callback(tool, monitoring.events.BRANCH, self._jumped)
            monitoring.set_events(tool, monitoring.events.BRANCH)
            monitoring.restart_events()
            yield
        finally:
            monitoring.set_events(tool, 0)
            monitoring.register_callback(tool, monitoring.events.BRANCH, None)
            monitoring.free_tool_id(tool)

    def _jumped(self, code: CodeType, at: int, to: int) -> Any:
        if (name := code.co_filename) not in self._is_followed:
            path = Path(name)
            self._is_followed[name] = path == self._game or self._is_models(path)
        if not self._is_followed[name]:
            return self._monitoring.DISABLE
        ways = self._ways[code, at]
        self.count += to not in ways
        ways.add(to)
        return self._monitoring.DISABLE if len(ways) > 1 else None

    def _is_models(self, path: Path) -> bool:
        return path.is_relative_to(self._model) and "site-packages" not in path.parts

    def taken(self, *, in_game: bool) -> Taken:
        ways = {
            (code, at): len(found)
            for (code, at), found in self._ways.items()
            if (Path(code.co_filename) == self._game) == in_game
        }
        total, lines = 0, set()
        for code in {code for code, _ in ways}:
            for one in dis.get_instructions(code):
                total += 2 * (one.opname.startswith("POP_JUMP_IF") or one.opname == "FOR_ITER")
                if ways.get((code, one.offset)) == 1 and one.positions and one.positions.lineno:
                    lines.add((code.co_filename, one.positions.lineno))
        listed = [str(Place(Path(name), line)) for name, line in sorted(lines)]
        return Taken(sum(ways.values()), max(total, sum(ways.values())), listed)
