"""A loop over a set is translated only if every order of the items gives the same result.

That holds when the rounds never read what other rounds write, and each variable is only added to.
"""

import ast

from ... import _types as t
from ..._types import Type
from ..lattice import family
from ..refusals import order_dependent
from ..sources.scopes import changed_names, mentions, written
from .builder import Builder

_COMMUTING = {
    ast.Add: "+",
    ast.Sub: "+",
    ast.Mult: "*",
    ast.BitXor: "^",
    ast.BitOr: "|",
    ast.BitAnd: "&",
}
_SET_METHODS = {"add": "|", "update": "|", "discard": "-", "difference_update": "-"}


def require_order_free(
    b: Builder, loop: ast.For, state: dict[str, Type], can_fail: bool
) -> list[str]:
    """Gives the lists that the loop appends to: their order is not defined either."""
    if clash := set(state) & b.instance.liveness.always:
        raise order_dependent(f"`{written(min(clash))}`, which a local function reads,", loop.iter)
    extremes = [name for name in ("min", "max") if not b.instances.modules.defines(b.module, name)]
    ways: dict[str, str] = {}
    returns: set[str] = set()
    if clash := changed_names([loop.target]) & set(state):
        raise order_dependent(f"the last value of `{written(min(clash))}`", loop.target)

    def independent(*nodes: ast.AST) -> bool:
        return not set(state) & {*mentions(nodes), *changed_names(nodes)}

    def check(body: list[ast.stmt], depth: int) -> None:
        for statement in body:
            match statement:
                case ast.If(test, yes, no) if independent(test):
                    check(yes + no, depth)
                case ast.For(target, source, inner) if independent(target, source):
                    check(inner, depth + 1)
                case ast.Return(ast.Constant() | None as value) if not can_fail:
                    returns.add(ast.dump(value or ast.Constant(None)))
                    if len(returns) > 1:
                        raise order_dependent("which `return` comes first", statement)
                case ast.Break() if depth:
                    pass
                case _ if (found := _accumulation(statement, state, extremes)) and independent(
                    *found[2]
                ):
                    if ways.setdefault(found[0], found[1]) != found[1]:
                        raise order_dependent(f"the value of `{written(found[0])}`", statement)
                case _:
                    exits = any(isinstance(n, ast.Return | ast.Break) for n in ast.walk(statement))
                    if exits or not independent(statement):
                        raise order_dependent("what this loop computes", loop.iter)

    check(loop.body, 0)
    return [name for name, way in ways.items() if way == "append"]


def _accumulation(
    statement: ast.stmt, state: dict[str, Type], extremes: list[str]
) -> tuple[str, str, list[ast.expr]] | None:
    """The variable that the statement adds to, in which way, and what it adds."""
    match statement:
        case ast.AugAssign(ast.Name(name), operator, value) if type(operator) in _COMMUTING:
            if state.get(name) in (t.INT, t.FRACTION, t.BOOL):
                return name, _COMMUTING[type(operator)], [value]
            if isinstance(state.get(name), t.Set):
                return name, _COMMUTING[type(operator)].replace("+", "-"), [value]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method), values, [])):
            if isinstance(state.get(name), t.Set) and method in _SET_METHODS:
                return name, _SET_METHODS[method], values
            if family(state.get(name, t.NEVER)) == "list" and method in ("append", "extend"):
                return name, "append", values
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(callee), [ast.Name(own), value], [])):
            if own == name and state.get(name) == t.INT and callee in extremes:
                return name, callee, [value]
        case ast.Assign([ast.Name(name)], ast.Constant() as value) if name in state:
            return name, ast.dump(value), []
    return None
