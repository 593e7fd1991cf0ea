"""The cells of a table are text. Which value one spells depends on the type that reads it."""

import ast
import json
import re
from contextlib import suppress
from typing import Any, Final

_WORDS: Final = {"": None, "null": None, "none": None, "true": True, "false": False}
_INTEGER = re.compile(r"[+-]?[0-9]{1,4000}")
_DECIMAL = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
# One thousand in some countries, and one in others.
GROUPED: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


class Cell(str):
    __slots__ = ()

    def spelled(self) -> Any:
        """A number, a truth value, None, or a literal of JSON or Python; else the text itself."""
        text = str(self)
        if text.lower() in _WORDS:
            return _WORDS[text.lower()]
        if _INTEGER.fullmatch(text):
            return int(text)
        if _DECIMAL.fullmatch(text) and not ("," in text and GROUPED.fullmatch(text)):
            return float(text.replace(",", "."))
        if text.startswith(("[", "{", "(", "set()")):
            for parse in (json.loads, _python_literal):
                with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                    return parse(text)
        return text


def _python_literal(text: str) -> Any:
    # To an accountant, (3) is -3.
    if not isinstance(value := ast.literal_eval(text), tuple | list | set | dict):
        raise ValueError(text)
    return json.loads(json.dumps(value, default=sorted))


def as_cells(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_cells(part) for key, part in value.items()}
    return Cell(value) if isinstance(value, str) else value


def is_blank(value: Any, kind: type = Cell) -> bool:
    """Whether it is an empty cell, or an object of nothing else. `kind` is that of cells."""
    if isinstance(value, dict):
        return bool(value) and all(is_blank(part, kind) for part in value.values())
    return type(value) is kind and not value
