"""Which variables may still be read, after each statement. It keeps loop states and joins small."""

import ast
from dataclasses import dataclass

from ..sources.scopes import in_scope, mentions
from .nodes import Inline

Names = frozenset[str]


@dataclass(frozen=True)
class _Loop:
    head: Names
    after: Names


class Liveness:
    def __init__(self, body: list[ast.stmt]) -> None:
        self.after: dict[ast.stmt, Names] = {}
        self.during: dict[ast.stmt, Names] = {}
        # What a loop must carry from one round to the next, or past its end.
        self.carried: dict[ast.stmt, Names] = {}
        # A local function reads its variables when it is called, which can be any time.
        nodes = list(in_scope(body))
        inline = {node.definition for node in nodes if isinstance(node, Inline)}
        named = [node for node in nodes if isinstance(node, ast.FunctionDef) and node not in inline]
        self._always = _read(*named)
        self._block(body, self._always, _Loop(self._always, self._always))

    def _block(self, body: list[ast.stmt], live: Names, loop: _Loop) -> Names:
        for statement in reversed(body):
            self.after[statement] = live | self._always
            live = self._before(statement, live, loop) | self._always
            self.during[statement] = live | self.after[statement] | _read(statement)
        return live

    def _before(self, statement: ast.stmt, live: Names, loop: _Loop) -> Names:
        match statement:
            case ast.Return() | ast.Raise():
                self.after[statement] = self._always
                return _read(statement)
            case ast.Break():
                return loop.after
            case ast.Continue():
                return loop.head
            case ast.Assign(targets):
                return live - _overwritten(*targets) | _read(statement)
            case ast.AnnAssign(target, value=ast.expr()):
                return live - _overwritten(target) | _read(statement)
            case ast.FunctionDef(name):
                return live - {name}
            case ast.If(test, body, orelse):
                return _read(test) | self._block(body, live, loop) | self._block(orelse, live, loop)
            case ast.For() | ast.While():
                return self._loop(statement, live, loop)
            case ast.With():
                return _read(statement) | self._block(statement.body, live, loop)
            case ast.Try():
                return self._try(statement, live, loop)
        return live | _read(statement)

    def _loop(self, statement: ast.For | ast.While, live: Names, outer: _Loop) -> Names:
        head = live
        while True:
            body = self._block(statement.body, head, _Loop(head, live))
            if isinstance(statement, ast.For):
                body = body - _overwritten(statement.target) | _read(statement.target)
            else:
                body |= _read(statement.test)
            if body <= head:
                break
            head |= body
        self.carried[statement] = head
        return head | (_read(statement.iter) if isinstance(statement, ast.For) else head)

    def _try(self, statement: ast.Try, live: Names, loop: _Loop) -> Names:
        """Control can leave the body anywhere, so what the handlers read is live all through it."""
        outer = self._always
        if statement.finalbody:
            self._always |= self._block(statement.finalbody, live | loop.head | loop.after, loop)
        handled = [self._block(handler.body, live, loop) for handler in statement.handlers]
        live = self._block(statement.orelse, live, loop)
        self._always = self._always.union(*handled)
        live, self._always = self._block(statement.body, live, loop) | self._always, outer
        return live


def _read(*nodes: ast.AST) -> Names:
    return frozenset(mentions(nodes))


def _overwritten(*targets: ast.expr) -> Names:
    names: set[str] = set()
    for target in targets:
        match target:
            case ast.Name():
                names.add(target.id)
            case ast.Tuple(items) | ast.List(items):
                names |= _overwritten(*items)
    return frozenset(names)
