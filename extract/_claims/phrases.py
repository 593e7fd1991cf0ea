"""The expressions in a model's own source that read only the layout and the world.

What the model tests and counts is what its invariants are most likely about.
"""

import ast
import builtins
import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Final

from .. import _types as t
from .._compiler.program import Declaration
from .namespace import Row, value_in
from .statements import Stated
from .syntax import names_in

_MOST: Final = 8
_LONGEST: Final = 100
_TYPES: Final[dict[type, t.Type]] = {bool: t.BOOL, int: t.INT}


def phrases(stated: Stated, rows: Sequence[Row]) -> dict[str, t.Type]:
    """Those that give a bool or an integer in each of the rows."""
    claims, claim = stated.claims, stated.claim
    given = {name.text for one in (claim.condition, claim.helper) for name in names_in(one)}
    texts = {
        f"{name}(layout, w{', k' * (one.extra == 'k')})": None
        for name, one in claims.predicates.items()
        if one.extra in (None, *["k"] * (not claim.is_over_time)) and name not in given
    }
    roles = {claims.source.layout: "layout", claims.source.world: "w"}
    # Lean can say little about the result of a loop in an invariant.
    looping = _looping(claims.source.translation.declarations)
    texts = {text: None for text in texts if text.partition("(")[0] not in looping}
    known = {*rows[0], *vars(builtins)} - {"layout", "w", "k", "wait", *looping}
    written = (
        text
        for declaration in claims.source.translation.declarations
        for text in _written(declaration, roles, known)
    )
    texts |= dict.fromkeys(sorted(written, key=len))
    found: dict[t.Type, list[str]] = {t.BOOL: [], t.INT: []}
    for text in texts:
        if (type_ := _type_of(text, rows)) and len(found[type_]) < _MOST:
            found[type_].append(text)
    return {text: type_ for type_, own in found.items() for text in own}


def _looping(declarations: Sequence[Declaration]) -> set[str]:
    """Each declaration follows those that it uses."""
    found = set[str]()
    for one in declarations:
        if one.kind == "loop" or one.is_recursive or not found.isdisjoint(one.uses):
            found.add(one.name)
    return found


def _type_of(text: str, rows: Sequence[Row]) -> t.Type | None:
    kinds = set()
    for row in rows:
        w = deepcopy(row["w"])
        kinds.add(type(value_in(row | {"w": w}, text)))
        if len(kinds) > 1 or repr(w) != repr(row["w"]):
            return None
    return _TYPES.get(kinds.pop())


def _written(
    declaration: Declaration, roles: dict[t.Type, str], known: Collection[str]
) -> Iterator[str]:
    if declaration.kind != "function" or declaration.definition is None:
        return
    with suppress(SyntaxError, ValueError):
        match ast.parse(textwrap.dedent(declaration.python)).body:
            case [ast.FunctionDef() as function]:
                pairs = zip(function.args.args, declaration.definition.parameters, strict=True)
                renamed = {name.arg: roles[one.type] for name, one in pairs if one.type in roles}
                hidden = {one.arg for one in function.args.args} | _bound(function)
                for node in (node for part in function.body for node in ast.walk(part)):
                    yield from _closed(node, renamed, {*known} - hidden)


def _closed(node: ast.AST, renamed: dict[str, str], known: set[str]) -> Iterator[str]:
    if not isinstance(node, ast.Call | ast.BinOp | ast.Compare | ast.Subscript):
        return
    node = deepcopy(node)
    names = [one for one in ast.walk(node) if isinstance(one, ast.Name)]
    free = {name.id for name in names} - _bound(node)
    if _is_plain(node) or free.isdisjoint(renamed) or not free <= {*renamed, *known}:
        return
    for name in names:
        name.id = renamed.get(name.id, name.id)
    text = ast.unparse(node)
    if len(text) <= _LONGEST:
        yield f"({text})" if isinstance(node, ast.BinOp | ast.Compare) else text


def _is_plain(node: ast.AST) -> bool:
    """Whether it is proposed in any case: a field, a length, a sum, or a comparison of such."""
    match node:
        case ast.Name() | ast.Constant():
            return True
        case ast.Attribute(inner) | ast.Call(ast.Name("len"), [inner]):
            return _is_plain(inner)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return _is_plain(left) and _is_plain(right)
        case ast.Compare(_, [_, _, *_]):
            return True
        case ast.Compare(left, signs, others):
            is_ground = isinstance(signs[0], ast.In | ast.NotIn) and isinstance(left, ast.Constant)
            return not is_ground and all(map(_is_plain, (left, *others)))
    return False


def _bound(node: ast.AST) -> set[str]:
    names = (one for one in ast.walk(node) if isinstance(one, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
