"""Expressions with holes, taken from a law and from a loop, for a site's variables to fill.

An invariant is mostly the law itself, said of the items seen so far; or it says what the loop's
body has added up, or has found of no item yet.
"""

import ast
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Final

from .._compiler.sources import scopes
from .._types import INT, Type
from .sites import Site, names_in

_COUNT: Final = "count_"
_MOST_HOLES: Final = 4
_WORTH_TAKING: Final = (
    ast.Compare,
    ast.BoolOp,
    ast.Call,
    ast.BinOp,
    ast.ListComp,
    ast.SetComp,
    ast.IfExp,
)
_PAIRS: Final = ((ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot))
_OPPOSITES: Final[dict[type, type[ast.cmpop]]] = {
    a: b for pair in _PAIRS for a, b in (pair, pair[::-1])
}


@dataclass(frozen=True)
class Template:
    text: str
    # A hole is a name in the text.
    holes: tuple[tuple[str, Type], ...]


class _Replacer(ast.NodeTransformer):
    """It also shortens what comes of slices and neighbours, which the runs then confirm."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._replacements = replacements

    def visit_Name(self, node: ast.Name) -> ast.expr:
        text = self._replacements.get(node.id)
        return ast.parse(text, mode="eval").body if text else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match self.generic_visit(node):
            case ast.Subscript(ast.Subscript(whole, ast.Slice(None, _, None)), ast.Name() as at):
                return ast.Subscript(whole, at, ast.Load())
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match self.generic_visit(node):
            case ast.Call(
                ast.Name("len") as size, [ast.Subscript(whole, ast.Slice(low, high, None))]
            ):
                end = high or ast.Call(size, [whole], [])
                return ast.BinOp(end, ast.Sub(), low) if low else end
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        match self.generic_visit(node):
            case ast.BinOp(ast.BinOp(inner, first, ast.Constant(1)), second, ast.Constant(1)):
                if {type(first), type(second)} == {ast.Add, ast.Sub}:
                    return inner
        return node


def written(text: str) -> str:
    """As people write it, without second brackets around a lone generator."""
    spelled = bytearray(ast.unparse(ast.parse(text)).encode())
    calls = (node for node in ast.walk(ast.parse(spelled)) if isinstance(node, ast.Call))
    lone = [
        c.args[0]
        for c in calls
        if len(c.args) == 1 and not c.keywords and isinstance(c.args[0], ast.GeneratorExp)
    ]
    ends = (at for one in lone for at in (one.col_offset, (one.end_col_offset or 0) - 1))
    for at in sorted(ends, reverse=True):
        del spelled[at]
    return spelled.decode()


def replaced(text: str, replacements: Mapping[str, str]) -> str:
    """With expressions for names. What a comprehension binds is renamed if it would capture one."""
    tree = ast.parse(text)
    bound = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} - names_in(text)
    captured = bound & set().union(*map(names_in, replacements.values()))
    return ast.unparse(_Replacer({**replacements, **{n: f"{n}_" for n in captured}}).visit(tree))


def of_law(law: ast.FunctionDef, types: Mapping[str, Type], result: Type) -> list[Template]:
    """Its expressions. Its variables, and its calls of the implementation, are the holes."""
    implementation = scopes.parameters(law)[0].arg
    calls: dict[str, str] = {}

    class Results(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            if getattr(node.func, "id", None) != implementation:
                return self.generic_visit(node)
            return ast.Name(
                calls.setdefault(ast.unparse(node), f"result_{len(calls)}_"), ast.Load()
            )

    tree = Results().visit(deepcopy(law))
    known = {**types, _COUNT: INT, **dict.fromkeys(calls.values(), result)}
    local = scopes.local_names(law) | {_COUNT, *calls.values()}
    found = []
    for text in dict.fromkeys(ast.unparse(one) for s in tree.body for one in _expressions(s)):
        holes = sorted(names_in(text) & local)
        if 0 < len(holes) <= _MOST_HOLES and known.keys() >= set(holes):
            found.append(Template(text, tuple((name, known[name]) for name in holes)))
    return found


def _negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), ast.Call() | ast.Compare() | ast.BoolOp() as inner):
            return inner
        case ast.Compare(left, [sign], sides) if opposite := _OPPOSITES.get(type(sign)):
            return ast.Compare(left, [opposite()], sides)
    return ast.UnaryOp(ast.Not(), test)


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, _WORTH_TAKING):
        yield node
    if isinstance(node, ast.Compare) and len(node.ops) > 1:
        sides = [node.left, *node.comparators]
        yield from (
            ast.Compare(a, [op], [b]) for a, op, b in zip(sides, node.ops, sides[1:], strict=False)
        )
    if isinstance(node, ast.If) and isinstance(first := node.body[-1], ast.Return) and first.value:
        yield ast.BoolOp(ast.Or(), [_negated(node.test), first.value])
    if isinstance(node, ast.If):
        yield _negated(node.test)
    match deepcopy(node) if isinstance(node, ast.Call) else None:
        case ast.Call(_, [ast.GeneratorExp(_, [loop, *_])]) as shorter:
            if isinstance(numbers := loop.iter, ast.Call) and ast.unparse(numbers.func) == "range":
                numbers.args[min(len(numbers.args), 2) - 1] = ast.Name(_COUNT, ast.Load())
                yield shorter
    if not isinstance(node, scopes.COMPREHENSIONS):
        for child in ast.iter_child_nodes(node):
            yield from _expressions(child)


def of_loop(loop: ast.For | ast.While, site: Site, counters: list[str]) -> Iterator[str]:
    """Comprehensions over the rounds so far. `counters` are the integers that may count them."""
    for target, source, renamed in _rounds(loop, site, counters):
        for conditions, step in _steps(loop.body, []):
            tests = " and ".join(f"({replaced(ast.unparse(one), renamed)})" for one in conditions)
            clause = f"for {target} in {source}"
            if step is None:
                yield from (f"{word}({tests} {clause})" for word in ("all", "any", "not any"))
                continue
            kept = f"{replaced(ast.unparse(step), renamed)} {clause}" + f" if {tests}" * bool(tests)
            yield from (f"[{kept}]", f"sum({kept})")


def _rounds(
    loop: ast.For | ast.While, site: Site, counters: list[str]
) -> Iterator[tuple[str, str, dict[str, str]]]:
    """The ways to go over earlier rounds: a target, its items, and what to rename."""
    index = next(name for name in ("j", "k", "j_") if name not in site.variables)
    match loop:
        case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [*start, _])) if (
            site.walk == "range"
        ):
            yield index, f"range({site.cursor})", {name: index}
            yield from (
                (index, f"range({ast.unparse(s)}, {site.cursor})", {name: index}) for s in start
            )
        case ast.For(ast.Tuple([_, item]), _) if site.walk == "enumerate":
            yield ast.unparse(item), str(site.cursor), {}
        case ast.For(target, _) if site.walk in ("list", "chars"):
            yield ast.unparse(target), str(site.cursor), {}
        case ast.While(test):
            for name in sorted(names_in(ast.unparse(test)).intersection(counters)):
                yield index, f"range({name})", {name: index}


def _steps(
    body: list[ast.stmt], conditions: list[ast.expr]
) -> Iterator[tuple[list[ast.expr], ast.expr | None]]:
    """What is added to something, and under which conditions. None goes with each `if`."""
    named: dict[str, str] = {}

    def expanded(node: ast.expr) -> ast.expr:
        return ast.parse(replaced(ast.unparse(node), named), mode="eval").body

    for statement in body:
        match statement:
            case ast.If(test, yes, no):
                met, unmet = [*conditions, expanded(test)], [*conditions, _negated(expanded(test))]
                yield met, None
                for inner, own in ((yes, met), (no, unmet)):
                    yield from (
                        ([expanded(c) for c in cs], step and expanded(step))
                        for cs, step in _steps(inner, own)
                    )
                if isinstance(yes[-1], ast.Continue | ast.Break | ast.Return):
                    conditions = unmet
            case ast.For(target, items, rounds):
                clause = f"for {ast.unparse(target)} in {ast.unparse(items)}"
                for tests in (tests for tests, step in _steps(rounds, []) if step is None):
                    some = f"any({ast.unparse(ast.BoolOp(ast.And(), tests))} {clause})"
                    yield [*conditions, expanded(ast.parse(some, mode="eval").body)], None
            case ast.AugAssign(value=value) | ast.Expr(ast.Call(ast.Attribute(), [value])):
                yield conditions, expanded(value)
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), _, value)) if name == same:
                yield conditions, expanded(value)
            case ast.Assign([ast.Name(name)], value):
                named[name] = ast.unparse(expanded(value))
