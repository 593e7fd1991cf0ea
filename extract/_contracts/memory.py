"""The invariants that proved each law, kept so that the next proof need not search.

They are only hints: Lean checks them again, and a file that cannot be read is ignored.
"""

import ast
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from .._compiler.program import Translation
from .._induction.sites import Part


class _Kept(msgspec.Struct):
    key: str
    parts: list[Part]


def key(translation: Translation, stated: Sequence[Part]) -> str:
    """It changes with the code, but not with its comments or its lines."""
    code = [(one.opening, one.code) for one in translation.declarations]
    return hashlib.sha256(repr((code, stated)).encode()).hexdigest()


def _file(implementation: Path) -> Path:
    return implementation.parent / ".extract" / "invariants" / f"{implementation.stem}.json"


def _read(implementation: Path) -> dict[str, _Kept]:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode(_file(implementation).read_bytes(), type=dict[str, _Kept])
    return {}


def recall(implementation: Path, law: str, wanted: str) -> list[Part] | None:
    kept = _read(implementation).get(law)
    if kept is None or kept.key != wanted:
        return None
    with suppress(SyntaxError, ValueError):
        trees = [ast.parse(part.text, mode="eval") for part in kept.parts]
        return kept.parts if all(ast.unparse(tree).isprintable() for tree in trees) else None
    return None


def remember(implementation: Path, law: str, key_: str, parts: list[Part]) -> None:
    file, laws = _file(implementation), _read(implementation) | {law: _Kept(key_, parts)}
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(msgspec.json.format(msgspec.json.encode(laws)) + b"\n")
