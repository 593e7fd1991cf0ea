"""The names that can come up while a level is played, going by the text alone.

A name that is mentioned is taken to reach every definition of that name. So no attribute that is
read can be missing from the result, unless its name is computed, which the compiler refuses.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

# What `playing.py` touches. It counts actions only for a game that reads the count.
_PLAYED = """step camera render current_level get_sprites display_to_grid settled_screen _score
_state _action_complete _next_level _available_actions"""
_CONSTRUCTORS = ("__init__", "__post_init__")
_OTHER_LEVELS, _ALL_DATA = "<other levels>", "<all data>"
# These of the engine's methods name a level's data or the list of levels, but look at no more of it
# than their callers ask for.
_PASSING_ON = ("current_level", "is_last_level", "get_data", "clone")
_MANGLED = re.compile(r"\A_[^_]\w*?(?=__)")


@dataclass(frozen=True)
class Reach:
    names: frozenset[str]

    @property
    def has_other_levels(self) -> bool:
        return _OTHER_LEVELS in self.names

    def _touches(self, attribute: str) -> bool:
        return attribute in self.names or _MANGLED.sub("", attribute) in self.names

    def kept(self, held: Mapping[str, Any], *, of_level: bool = False) -> dict[str, Any]:
        """Those of an object's attributes that play can touch."""
        kept = {name: value for name, value in held.items() if self._touches(name)}
        if of_level and "_data" in kept and _ALL_DATA not in self.names:
            kept["_data"] = {key: one for key, one in kept["_data"].items() if key in self.names}
        return kept

    def is_counted(self, table: str) -> bool:
        return f"len({table})" in self.names

    def is_whole(self, table: str) -> bool:
        """Whether it has a use other than `len(table)` and `table["key"]`."""
        return f"<{table}>" in self.names


def reach_of(
    played: Iterable[ast.Module],
    asking: Iterable[ast.Module],
    predicates: Iterable[str],
    given: Collection[str],
) -> Reach:
    """`played` are the game's and the engine's modules. Rules and claims may ask for more: all of
    `asking` counts, and the `predicates`. Play builds none of the classes and constants that are `given`.
    """
    definitions = defaultdict[str, set[str]](set)
    pending = [*_PLAYED.split(), *predicates]
    pending += [name for tree in asking for name in _mentions(tree)]
    for statement in (statement for tree in played for statement in tree.body):
        for name, mentioned in _definitions(statement, given):
            definitions[name].update(mentioned)
    # Python calls special methods by itself.
    pending += [name for name in definitions if name[:2] == name[-2:] == "__" and name != "__all__"]
    found: set[str] = set()
    for name in pending:
        if name not in found:
            found.add(name)
            pending += definitions.get(name, ())
    return Reach(frozenset(found))


def _definitions(
    statement: ast.stmt, given: Collection[str]
) -> Iterator[tuple[str, Iterable[str]]]:
    """Each name that a statement defines or builds on, with what that mentions."""
    if isinstance(statement, ast.FunctionDef):
        excused = {_OTHER_LEVELS, _ALL_DATA} if statement.name in _PASSING_ON else set()
        yield statement.name, set(_mentions(statement)) - excused
    elif isinstance(statement, ast.ClassDef):
        yield statement.name, [name for base in statement.bases for name in _mentions(base)]
        for member in statement.body:
            is_constructor = getattr(member, "name", None) in _CONSTRUCTORS
            if not is_constructor:
                yield from _definitions(member, given)
            elif statement.name not in given:
                yield statement.name, _mentions(member)
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        yield from (
            (alias.asname, [alias.name, f"<{alias.name}>"])
            for alias in statement.names
            if alias.asname
        )
    else:
        # Such a statement may build on any constant that it begins with, as `TABLE.append(x)` does.
        targets = getattr(statement, "targets", None) or [getattr(statement, "target", statement)]
        targets = [statement] if isinstance(statement, ast.For) else targets
        names = {n.id for one in targets for n in ast.walk(one) if isinstance(n, ast.Name)}
        if built := names - set(given):
            mentioned = set(_mentions(statement))
            is_one = isinstance(statement, ast.Assign | ast.AnnAssign)
            yield from ((name, mentioned) for name in built if is_one or name not in vars(builtins))


def _mentions(tree: ast.AST) -> Iterator[str]:
    pending = [tree]
    while pending:
        match node := pending.pop():
            case ast.Call(ast.Name("len"), [ast.Attribute(inner, "_levels")]):
                pending.append(inner)
                continue
            case ast.Call(ast.Name("len"), [ast.Name(name)]):
                yield from (name, f"len({name})")
                continue
            case ast.Subscript(ast.Name(name), ast.Constant(str(key))):
                yield from (name, key)
                continue
            case ast.Call(ast.Attribute(inner, "get_data"), [ast.Constant(str(key))]):
                yield from ("get_data", key)
                pending.append(inner)
                continue
            case ast.Attribute(_, "get_data" | "_data" as name, ast.Load()):
                yield from (name, _ALL_DATA)
            case ast.Name(name):
                yield from (name, f"<{name}>")
            case ast.Attribute(attr="_levels") | ast.Attribute(
                _, "_current_level_index", ast.Store()
            ):
                yield from (node.attr, _OTHER_LEVELS)
            case ast.Attribute(attr=name) | ast.Constant(str(name)):
                yield from (name, f"<{name}>")
            case ast.MatchClass():
                yield from node.kwd_attrs
        for field, value in ast.iter_fields(node):
            if field not in ("annotation", "returns"):
                children = value if isinstance(value, list) else [value]
                pending += [child for child in children if isinstance(child, ast.AST)]
