"""Data as Lean terms, with a name for each part that is worth one.

This suits a few values that people may want to read, such as layouts. Many go in `Tables`.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from .. import _types as t
from .._compiler.program import Translation
from .._types.spelling import enclosed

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
        return self._spelling.argument(data, type_, self._share)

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
