"""Which variables may still be read, after each statement. It keeps loop states and joins small."""

import ast
from dataclasses import dataclass

from .scopes import mentions

Names = frozenset[str]


@dataclass(frozen=True)
class _Loop:
    head: Names
    after: Names


class Liveness:
    def __init__(self, body: list[ast.stmt], handed_back: Names) -> None:
        self.after: dict[ast.stmt, Names] = {}
        self.during: dict[ast.stmt, Names] = {}
        # What a loop must carry from one round to the next, or past its end.
        self.carried: dict[ast.stmt, Names] = {}
        # A local function reads its variables when it is called, which can be any time.
        stored = [n for s in body for n in ast.walk(s) if _stores_function(n)]
        self.always = frozenset(mentions(stored)) | handed_back
        self._block(body, self.always, _Loop(self.always, self.always))

    def _block(self, body: list[ast.stmt], live: Names, loop: _Loop) -> Names:
        for statement in reversed(body):
            self.after[statement] = live
            live = self._before(statement, live, loop) | self.always
            self.during[statement] = live | self.after[statement] | _read(statement)
        return live

    def _before(self, statement: ast.stmt, live: Names, loop: _Loop) -> Names:
        match statement:
            case ast.Return() | ast.Raise():
                self.after[statement] = self.always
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
            case ast.Match(subject, cases):
                tests = [part for case in cases for part in (case.pattern, case.guard) if part]
                bodies = [self._block(case.body, live, loop) for case in cases]
                return live.union(_read(subject, *tests), *bodies)
        return live | _read(statement)

    def _loop(self, statement: ast.For | ast.While, live: Names, outer: _Loop) -> Names:
        head = self._block(statement.orelse, live, outer)
        while True:
            body = self._block(statement.body, head, _Loop(head, live))
            if isinstance(statement, ast.For):
                body = body - _overwritten(statement.target) | _read(statement.target)
            else:
                body |= _read(statement.test)
            if body <= head:
                break
            head |= body
        self.carried[statement] = head | live
        return head | live | (_read(statement.iter) if isinstance(statement, ast.For) else head)


def _stores_function(node: ast.AST) -> bool:
    assigned = isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Lambda)
    return assigned or isinstance(node, ast.FunctionDef)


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
