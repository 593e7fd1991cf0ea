"""What a translation takes the running modules to hold."""

import ast
from collections.abc import Iterable, Iterator

from ..._imports.expectations import Definition, Expectation, Link
from .classes import Class
from .modules import Defined, External, Module, Modules


def expectations(
    modules: Modules, used: Iterable[Defined], classes: Iterable[Class]
) -> Iterator[Expectation]:
    for (module, name), symbol in modules.consulted.items():
        # The others stand for imports inside functions.
        if not (modules.is_users(module) and name.isidentifier()):
            continue
        line = next((statement.lineno for statement, _ in module.bindings.get(name, ())), None)
        match symbol:
            case None:
                yield Link(module.path, name)
            case External(dotted):
                yield Link(module.path, name, line, outside=dotted)
            case Module():
                yield Link(module.path, name, line, (symbol.path, None))
            case Defined(home, own) if modules.is_users(home):
                yield Link(module.path, name, line, (home.path, own))
    types = [Defined(found.module, found.statement.name, found.statement) for found in classes]
    for symbol in dict.fromkeys([*used, *types]):
        if modules.is_users(symbol.module):
            statements = [symbol.statement]
            if not isinstance(symbol.statement, ast.FunctionDef | ast.ClassDef):
                statements = modules.slices(symbol.module).of(symbol.name)[0]
            if statements and statements[-1] in symbol.module.body:
                line = symbol.statement.lineno
                yield Definition(symbol.module.path, symbol.name, line, tuple(statements))
