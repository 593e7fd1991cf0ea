"""The hints that the compiler's source holds, with `…` for each part that is filled in."""

import ast
from collections import Counter
from pathlib import Path

from extract._compiler import refusals
from extract._compiler.library import table
from extract._compiler.ownership import conflicts

HOLE = "…"
_POSITIONS = {"unsupported": 1, "mistyped": 1, "Refusal": 2, "Problem": 2}
# Hints that come from one of the tables, or from another refusal, or that name something close.
_FOUND_ELSEWHERE = ("REWRITES", "_RESTLESS", "*what", ".hint", "nearest(")


def _in_tables():
    pairs = [*refusals.REWRITES.values(), *conflicts._LASTING.values()]
    pairs += [one for name, one in vars(conflicts).items() if name.isupper() and type(one) is tuple]
    return [*{hint for _, hint in pairs}, *table._REWRITES.values(), *table._RESTLESS.values()]


def _texts(node):
    match node:
        case ast.Constant(str(text)):
            return [text] if text else []
        case ast.JoinedStr(parts):
            return ["".join(one.value if type(one) is ast.Constant else HOLE for one in parts)]
        case ast.IfExp(_, yes, no):
            return _texts(yes) + _texts(no)
        case ast.BoolOp(_, values):
            return [text for one in values for text in _texts(one)]
    return []


def written_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Assign([ast.Name("hint")], value):
                yield from _texts(value)
            case ast.Call(ast.Attribute(ast.Name("REWRITES"), "get"), [_, ast.Tuple([_, value])]):
                yield from _texts(value)
            case ast.Call(ast.Name(name), given, named) if name in _POSITIONS:
                hints = [one for one in given if isinstance(one, ast.Starred)]
                hints = hints or given[_POSITIONS[name] :][:1]
                for hint in [*hints, *(one.value for one in named if one.arg == "hint")]:
                    written = ast.unparse(hint)
                    is_known = written == "hint" or any(s in written for s in _FOUND_ELSEWHERE)
                    # What cannot be read here stands as code, and so has no entry.
                    yield from _texts(hint) or ([] if is_known else [written])


def all_hints():
    """Each with the number of places that give it."""
    files = Path(refusals.__file__).parent.rglob("*.py")
    return Counter(_in_tables() + [h for one in files for h in written_in(one.read_text("utf-8"))])
