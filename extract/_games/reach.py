"""The names that can come up while a level is played, going by the text alone.

A name that is mentioned is taken to reach every definition of that name, and a string every
method. So no attribute that is read can be missing, unless its name is computed, and that the
compiler refuses.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

# A `global` is any use of a name that could be one; `whole` and `length` say more about that use.
# A `member` is an attribute or a string.
Mention = tuple[Literal["global", "whole", "length", "member"], str]

# What `playing.py` touches. It counts actions only for a game that reads the count.
_PLAYED = """step camera render current_level get_sprites display_to_grid settled_screen _score
_state _action_complete _next_level _available_actions"""
_CONSTRUCTORS = ("__init__", "__post_init__")
_OTHER_LEVELS: Mention = ("whole", "the list of levels")
_ALL_DATA: Mention = ("whole", "a level's data")
_NAMES: Mention = ("whole", "a sprite's name")
_UNNAMED: Mention = ("whole", "a new sprite with no name")
# These of the engine's methods come by one of those, but look at no more than their callers do.
_PASSING_ON = "current_level is_last_level get_data clone merge name get_sprites_by_name"
_MANGLED = re.compile(r"\A_[^_]\w*?(?=__)")


@dataclass(frozen=True)
class Reach:
    _mentions: frozenset[Mention]

    @property
    def has_other_levels(self) -> bool:
        return _OTHER_LEVELS in self._mentions

    @property
    def may_read_a_random_name(self) -> bool:
        return {_NAMES, _UNNAMED} <= self._mentions

    def uses(self, table: str) -> bool:
        return ("global", table) in self._mentions

    def attributes(self, held: Mapping[str, Any], *, of_level: bool = False) -> dict[str, Any]:
        """Those that play can touch."""
        kept = {n: v for n, v in held.items() if self._has(n) or self._has(_MANGLED.sub("", n))}
        if of_level and "_data" in kept and _ALL_DATA not in self._mentions:
            kept["_data"] = self._entries(kept["_data"])
        return kept

    def table(self, name: str, value: Any) -> Any:
        """Play may only ask for a constant's length, or for keys that it writes out."""
        if ("whole", name) in self._mentions:
            return value
        if isinstance(value, dict):
            return value if ("length", name) in self._mentions else self._entries(value)
        return (None,) * len(value) if isinstance(value, list | tuple) else value

    def _entries(self, table: dict[Any, Any]) -> dict[Any, Any]:
        return {key: value for key, value in table.items() if self._has(key)}

    def _has(self, member: str) -> bool:
        return ("member", member) in self._mentions


def reach_of(
    played: Iterable[ast.Module],
    asking: Iterable[ast.Module],
    predicates: Iterable[str],
    given: Collection[str],
) -> Reach:
    """`played` are the game's and the engine's modules. Rules and claims may ask for more: all of
    `asking` counts, and the `predicates`. Play builds none of the classes and constants `given`.
    """
    definitions = defaultdict[Mention, set[Mention]](set)
    for statement in (statement for tree in played for statement in tree.body):
        for defined, mentioned in _definitions(statement, given):
            definitions[defined].update(mentioned)
    # Python calls special methods by itself.
    pending = [one for one in definitions if one[0] == "member" and one[1].endswith("__")]
    pending += [("member", name) for name in _PLAYED.split()]
    pending += [("global", name) for name in predicates]
    pending += [mention for tree in asking for mention in _mentions(tree)]
    found: set[Mention] = set()
    for mention in pending:
        if mention not in found:
            found.add(mention)
            pending += definitions.get(mention, ())
    return Reach(frozenset(found))


def _definitions(
    statement: ast.stmt, given: Collection[str]
) -> Iterator[tuple[Mention, Iterable[Mention]]]:
    """Each name that a statement defines or builds on, with what that mentions."""
    if isinstance(statement, ast.ClassDef):
        own: Mention = ("global", statement.name)
        yield own, [_UNNAMED] * ("Sprite" in map(ast.unparse, statement.bases))
        yield own, [mention for base in statement.bases for mention in _mentions(base)]
        for member in statement.body:
            if getattr(member, "name", None) not in _CONSTRUCTORS:
                for (_, name), mentioned in _definitions(member, ()):
                    excused = (
                        {_OTHER_LEVELS, _ALL_DATA, _NAMES} if name in _PASSING_ON.split() else set()
                    )
                    yield ("member", name), set(mentioned) - excused
            elif statement.name not in given:
                yield own, _mentions(member)
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        for alias in (alias for alias in statement.names if alias.asname):
            yield ("global", str(alias.asname)), [("global", alias.name), ("whole", alias.name)]
    elif names := _built(statement) - set(given):
        mentioned = set(_mentions(statement))
        yield from ((("global", name), mentioned) for name in names)


def _built(statement: ast.stmt) -> set[str]:
    """Any statement but a definition may build on every name in it, as `TABLE.append(x)` does."""
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    parts = getattr(statement, "targets", None) or [getattr(statement, "target", statement)]
    nodes = (node for part in (parts if is_assignment else [statement]) for node in ast.walk(part))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names if is_assignment else names - vars(builtins).keys()


def _mentions(tree: ast.AST) -> Iterator[Mention]:
    pending = [tree]
    while pending:
        match node := pending.pop():
            case ast.Call(ast.Name("len"), [ast.Attribute(inner, "_levels")]):
                pending.append(inner)
            case ast.Call(ast.Attribute(inner, "get_data"), [ast.Constant(str(key))]):
                yield from (("member", "get_data"), ("member", key))
                pending.append(inner)
            case ast.Call(ast.Name("len"), [ast.Name(name)]):
                yield from (("global", name), ("length", name))
            case ast.Subscript(ast.Name(name), ast.Constant(str(key))):
                yield from (("global", name), ("member", key))
            case _:
                yield from _own_mentions(node)
                for field, value in ast.iter_fields(node):
                    children = value if isinstance(value, list) else [value]
                    is_run = field not in ("annotation", "returns")
                    pending += [one for one in children if is_run and isinstance(one, ast.AST)]


def _own_mentions(node: ast.AST) -> Iterator[Mention]:
    match node:
        case ast.Name(name):
            yield from (("global", name), ("whole", name))
        case ast.Constant(str(name)):
            yield "member", name
        case ast.Call(ast.Name("Sprite") | ast.Attribute(attr="Sprite"), [] | [_], keywords):
            names = [ast.unparse(one.value) for one in keywords if one.arg == "name"]
            yield from [_UNNAMED] * (names in ([], ["None"]))
        case ast.MatchClass():
            yield from (("member", name) for name in node.kwd_attrs)
        case ast.Attribute(_, name, context):
            # Its owner may be a module.
            yield from (("member", name), ("global", name), ("whole", name))
            is_read = isinstance(context, ast.Load)
            if name == "_levels" or (name == "_current_level_index" and not is_read):
                yield _OTHER_LEVELS
            if name in ("get_data", "_data") and is_read:
                yield _ALL_DATA
            if name in ("name", "_name") and is_read:
                yield _NAMES
