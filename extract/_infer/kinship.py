"""Which numbers it makes sense to compare. Among many, most pairs that fit are accidents."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Final

from .._imports.parser import parsed

# With no more numbers than this, every pair is tried.
_FEW: Final = 12
_PARTS_OF_CODE: Final = frozenset(
    {"w", "nw", "layout", "len", "sum", "int", "each", "for", "in", "if", "get", "values"}
)


@lru_cache(maxsize=4096)
def _word(code: str) -> str:
    """What a term is called: its last name, apart from arguments and keys."""
    code = re.sub(r"^(?:len|sum|int)\((.*)\)$", r"\1", code).partition(" for ")[0]
    bare = re.sub(r"\([^()]*\)|\[[^]']*\]", "", code)
    words = [word for word in re.findall(r"[^\W\d]\w*", bare) if word not in _PARTS_OF_CODE]
    return words[-1] if words else code


def _words(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) | ast.Subscript(_, ast.Constant(str(name))):
            return {name}
        case ast.Call(ast.Name("len" | "sum" | "min" | "max" | "abs"), arguments):
            return {word for one in arguments for word in _words(one)}
        case ast.Call(inner) | ast.Subscript(inner) | ast.UnaryOp(_, inner):
            return _words(inner)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return _words(left) | _words(right)
    return set()


class Kinship:
    """Two terms are akin if they have one name, or the model's source puts them together."""

    def __init__(self, files: Iterable[Path], numbers: int) -> None:
        self._are_few = numbers <= _FEW
        self._pairs: set[tuple[str, str]] = set()
        # Those that the source spells out.
        self.integers = {0, 1}
        for node in (node for file in files for node in ast.walk(parsed(file))):
            together: set[str] = set()
            match node:
                case ast.Constant(int(number)):
                    self.integers.add(int(number))
                case ast.Compare(left, _, others) | ast.Assign(others, left):
                    together = _words(left).union(*map(_words, others))
                case ast.AugAssign(left, _, right) | ast.Subscript(left, right):
                    together = _words(left) | _words(right)
                case ast.keyword(str(name), value):
                    together = {name} | _words(value)
                case ast.BinOp() | ast.Call():
                    together = _words(node)
            self._pairs.update(product(together, together))

    def is_evident(self, one: str, other: str) -> bool:
        """What an action carries is akin to anything."""
        if any(re.fullmatch(r"action[.\w]*", code) for code in (one, other)):
            return True
        return _word(one) == _word(other) or (_word(one), _word(other)) in self._pairs

    def is_possible(self, one: str, other: str) -> bool:
        return self._are_few or self.is_evident(one, other)
