"""The pass `desugar`: Python, with fewer constructs.

What goes: `match`, `assert`, a loop's `else`, `yield from`, f-strings, lambdas and comprehensions.
The last two become functions, so that one mechanism serves all that captures variables.
"""

import ast
import itertools
from collections import Counter
from functools import reduce

from ..sources import scopes
from . import nodes, patterns
from .nodes import Inline, at, builtin

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def desugared(function: scopes.FunctionNode) -> ast.FunctionDef:
    """`function` has distinct names, and is changed."""
    if isinstance(function, ast.Lambda):
        function = nodes.function(function, "lambda", function.args, scopes.statements(function))
    return _Desugarer(function).inside(function)


class _Desugarer(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef) -> None:
        self._mentions = Counter(scopes.mentions([function]))
        self._numbers = itertools.count(1)
        # What comprehensions assign with `:=` for the function around them.
        self._declared: list[ast.stmt] = []

    def _fresh(self, purpose: str) -> str:
        return scopes.temporary(purpose, next(self._numbers))

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(body, [])
        self.generic_visit(holder)
        return holder.body

    def inside(self, function: ast.FunctionDef) -> ast.FunctionDef:
        outer, self._declared = self._declared, []
        function.body = self._block(function.body)
        function.body += self._declared
        self._declared = outer
        return function

    def _defaults(self, spec: ast.arguments) -> list[tuple[str, ast.expr]]:
        """Python evaluates them where the function is defined, so each gets a variable."""
        held = []
        for defaults in (spec.defaults, spec.kw_defaults):
            for position, default in enumerate(defaults):
                if default and not isinstance(default, ast.Constant):
                    held.append((self._fresh(nodes.DEFAULT), self.visit(default)))
                    defaults[position] = nodes.read(default, held[-1][0])
        return held

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        held = [nodes.assignment(value, name, value) for name, value in self._defaults(node.args)]
        return [*held, self.inside(node)]

    def visit_Assign(self, node: ast.Assign) -> object:
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda(spec) as value):
                return self.visit(nodes.function(node, name, spec, scopes.statements(value)))
        return self.generic_visit(node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        held = [nodes.bound(value, name, value) for name, value in self._defaults(node.args)]
        definition = nodes.function(node, "lambda", node.args, scopes.statements(node))
        inline = at(node, Inline(self.inside(definition)))
        return at(node, ast.BoolOp(ast.And(), [*held, inline])) if held else inline

    def _generator(self, node: Comprehension, element: ast.expr) -> ast.expr:
        inner = Counter(scopes.mentions([node]))
        targets = [part.target for part in ast.walk(node) if isinstance(part, ast.NamedExpr)]
        outer = [name for name in targets if self._mentions[name.id] > inner[name.id]]
        self._declared += [at(n, ast.AnnAssign(n, ast.Constant(None), None, 1)) for n in outer]
        source, first = self._fresh(""), node.generators[0].iter
        # A generator expression takes its first iterable at once. The others also run at once.
        is_lazy = isinstance(node, ast.GeneratorExp)
        body: ast.stmt = at(element, ast.Expr(at(element, ast.Yield(element))))
        for clause in reversed(node.generators):
            if clause.ifs:
                test = at(clause.ifs[0], ast.BoolOp(ast.And(), clause.ifs))
                body = at(test, ast.If(test if clause.ifs[1:] else clause.ifs[0], [body], []))
            items = nodes.read(first, source) if is_lazy and clause.iter is first else clause.iter
            kind = ast.AsyncFor if clause.is_async else nodes.Clause
            body = at(clause.iter, kind(clause.target, items, [body], []))
        declared = [at(node, ast.Nonlocal([name.id for name in outer]))] if outer else []
        spec = nodes.taking(source) if is_lazy else nodes.taking()
        definition = nodes.function(node, "comprehension", spec, self._block([*declared, body]))
        arguments = [self.visit(first)] if is_lazy else []
        return at(node, ast.Call(at(node, Inline(definition)), arguments, []))

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        return self._generator(node, node.elt)

    def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
        return builtin(node, "list", self._generator(node, node.elt))

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        return builtin(node, "set", self._generator(node, node.elt))

    def visit_DictComp(self, node: ast.DictComp) -> ast.expr:
        entry = at(node, ast.Tuple([node.key, node.value], ast.Load()))
        return builtin(node, "dict", self._generator(node, entry))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        def piece(part: ast.expr) -> ast.expr:
            if not isinstance(part, ast.FormattedValue):
                return part
            conversion = "" if part.conversion == -1 else chr(part.conversion)
            given = [part.value, ast.Constant(conversion), part.format_spec or ast.Constant("")]
            return builtin(node, nodes.PIECE, *map(self.visit, given))

        pieces = [piece(part) for part in node.values] or [at(node, ast.Constant(""))]
        return reduce(lambda left, right: at(node, ast.BinOp(left, ast.Add(), right)), pieces)

    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        return self._block(patterns.as_ifs(node, self._fresh))

    def visit_Assert(self, node: ast.Assert) -> object:
        error = builtin(node, "AssertionError", *filter(None, [node.msg]))
        return self.visit(at(node, ast.If(node.test, [], [at(node, ast.Raise(error, None))])))

    def visit_Expr(self, node: ast.Expr) -> object:
        if isinstance(node.value, ast.YieldFrom):
            name = self._fresh("item")
            each = at(node, ast.Expr(at(node, ast.Yield(nodes.read(node, name)))))
            target = at(node, ast.Name(name, ast.Store()))
            return self.visit(at(node, ast.For(target, node.value.value, [each], [])))
        return self.generic_visit(node)

    def visit_For(self, node: ast.For | ast.While) -> list[ast.stmt]:
        """A loop's `else` becomes a test of a flag that `break` clears."""
        self.generic_visit(node)
        if not node.orelse:
            return [node]
        flag, otherwise, node.orelse = self._fresh("completed"), node.orelse, []
        node.body = _clearing(flag, node.body)
        return [
            nodes.assignment(node, flag, at(node, ast.Constant(True))),
            node,
            at(node, ast.If(nodes.read(node, flag), otherwise, [])),
        ]

    visit_While = visit_For


def _clearing(flag: str, body: list[ast.stmt]) -> list[ast.stmt]:
    cleared: list[ast.stmt] = []
    for statement in body:
        if isinstance(statement, ast.Break):
            cleared.append(nodes.assignment(statement, flag, at(statement, ast.Constant(False))))
        elif isinstance(statement, ast.If | ast.Try):
            for owner in [statement, *getattr(statement, "handlers", ())]:
                for part in {"body", "orelse", "finalbody"}.intersection(owner._fields):
                    setattr(owner, part, _clearing(flag, getattr(owner, part)))
        cleared.append(statement)
    return cleared
