"""The values of one module, stored in tables that the kernel unpacks.

Lean reads a large number at once, and a term only slowly. Each value gets a code: an integer is its
own, and anything else has the number of its row.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from .base import Type
from .rows import Rows
from .spelling import Spelling


@dataclass
class _Table:
    rows: Rows = field(default_factory=Rows)
    # For arrays: the rows, one array after another.
    items: Rows = field(default_factory=Rows)
    # What else the type numbers: its distinct lists, the members in use, or whole terms.
    choices: dict[Any, int] = field(default_factory=dict)

    def choice(self, key: Hashable) -> int:
        return self.choices.setdefault(key, len(self.choices))


class Tables(defaultdict[Type, _Table]):
    """First ask for every `code`. Then `unpacked` spells them, and fills `definitions`."""

    def __init__(self, spelling: Spelling) -> None:
        super().__init__(_Table)
        self.spelling = spelling
        self.definitions: list[str] = []
        self._names: dict[Type, str] = {}

    def function(self, type_: Type) -> str:
        """The name of the Lean function from a code to its value."""
        if type_ not in self._names:
            words = re.findall(r"[A-Za-z0-9]+", self.spelling.type(type_).replace("Model.", ""))
            self._names[type_] = name = f"the{''.join(words)[:40]}_{len(self._names)}"
            self.definitions.append(type_.unpacker(name, self))
        return self._names[type_]
