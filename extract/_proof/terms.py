"""Data as Lean terms, with a name for each part that is worth one.

Elaborating data costs more than checking it, so nothing large is spelled twice in a module.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from .._compiler import types as t
from .._compiler.printing.spelling import enclosed
from .._compiler.program import Translation
from .._drawing.packing import colour_bits, lean_flips, lean_literal
from .._drawing.pictures import Screen

_REFERENCE = re.compile(r"\0(\d+)\0")
# A definition takes Lean about as long as this many words of a term.
_WORDS_IN_A_DEFINITION = 16
_CHARACTERS_IN_A_WORD = 40


class Terms:
    """The values of one module. Its text holds references to them until `resolved` is called."""

    def __init__(self, translation: Translation, prefix: str = "v") -> None:
        self._spelling, self._prefix = translation.spelling, prefix
        self._numbers: dict[tuple[t.Type, str], int] = {}

    def term(self, data: Any, type_: t.Type) -> str:
        """The value, ready to stand as an argument."""
        return enclosed(self._spelling.term(data, type_, self._share))

    def _share(self, _data: Any, type_: t.Type, text: str) -> str:
        return f"\0{self._numbers.setdefault((type_, text), len(self._numbers))}\0"

    def resolved(self, paragraphs: Iterable[str]) -> list[str]:
        """The definitions of the repeated values, and then the paragraphs, which use them."""
        paragraphs = list(paragraphs)
        texts = [*paragraphs, *(text for _, text in self._numbers)]
        uses = Counter(int(number) for text in texts for number in _REFERENCE.findall(text))
        spelled: list[str] = []
        definitions: list[str] = []

        def filled(text: str) -> str:
            return _REFERENCE.sub(lambda match: spelled[int(match[1])], text)

        # A part is numbered before the whole.
        for number, (type_, text) in enumerate(self._numbers):
            text = filled(enclosed(text))
            words = text.count(" ") + len(text) // _CHARACTERS_IN_A_WORD
            if (uses[number] - 1) * words > _WORDS_IN_A_DEFINITION:
                name = f"{self._prefix}{len(definitions)}"
                lean_type = self._spelling.type(type_)
                definitions.append(f"noncomputable def {name} : {lean_type} := {text}")
                text = name
            spelled.append(text)
        return ["\n".join(definitions), *map(filled, paragraphs)]


class Screens:
    """The recorded screens of one module, each stored as its difference from an earlier one."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._names: dict[Screen, str] = {}
        self._whole: list[tuple[Screen, int]] = []
        self._previous: list[tuple[Screen, int]] = []

    def begin_piece(self) -> None:
        """The kernel forgets between theorems, so a chain of differences must not span many."""
        self._previous = []

    def name(self, screen: Screen) -> str:
        bits = colour_bits(screen)
        if screen not in self._names:
            text = self._spelled(screen, bits)
            self._names[screen] = name = f"screen{len(self._names)}"
            self.definitions.append(f"noncomputable def {name} : Screen := {text}")
        self._previous = [(screen, bits)]
        return self._names[screen]

    def _spelled(self, screen: Screen, bits: int) -> str:
        alike = [
            (other, other_bits ^ bits)
            for other, other_bits in self._previous + self._whole[-16:]
            if (other.width, other.height) == (screen.width, screen.height)
        ]
        if alike:
            nearest, changes = min(alike, key=lambda pair: pair[1].bit_count())
            text = lean_flips(self._names[nearest], changes)
            if len(text) < bits.bit_length() // 4 * 0.75:
                return text
        self._whole.append((screen, bits))
        return lean_literal(screen)
