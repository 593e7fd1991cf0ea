"""A function's syntax, prepared once for all the types at which it is translated."""

import ast
import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from ..refusals import unsupported
from . import scopes
from .effects import mark_effects
from .liveness import Liveness
from .modules import Defined, Module, Modules
from .scopes import FunctionNode

# Each leaves the meaning of a pure function alone.
_KINDS = {
    "staticmethod": "static",
    "classmethod": "class",
    "property": "property",
    "functools.cached_property": "property",
    "typing.final": "plain",
    "functools.cache": "cached",
    "functools.lru_cache": "cached",
}


@dataclass(eq=False)
class Function:
    module: Module
    node: FunctionNode
    name: str
    kind: str = "plain"
    is_constant: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.module.shown_path}:{self.node.lineno}:{self.node.col_offset})"

    @cached_property
    def body(self) -> list[ast.stmt]:
        return _without_loop_else(scopes.statements(self.node))

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.body, scopes.effects(self.node))

    @cached_property
    def free_names(self) -> list[str]:
        """The variables of enclosing functions that it reads."""
        own = set()
        for node in ast.walk(self.node):
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                own |= scopes.local_names(node)
            elif isinstance(node, ast.comprehension):
                own.update(scopes.bindings([node.target]))
        read = scopes.mentions(scopes.statements(self.node))
        return sorted({name for name in read if scopes.is_local(name)} - own)

    @cached_property
    def steady_names(self) -> frozenset[str]:
        """The variables that keep one value, unchanged, for as long as the function runs."""
        bound = [*scopes.bindings(self.body), *(p.arg for p in scopes.parameters(self.node))]
        loops = [n for s in self.body for n in ast.walk(s) if isinstance(n, ast.For | ast.While)]
        once = {name for name in bound if bound.count(name) == 1} | set(self.free_names)
        once -= scopes.effects(self.node)
        return frozenset(once - scopes.mutated_names(self.body) - set(scopes.bindings(loops)))


def _without_opening_imports(module: Module, node: ast.FunctionDef) -> ast.FunctionDef:
    """Moves the imports that open a function to its module, under names of their own."""
    node = copy.deepcopy(node)
    opening = takewhile(
        lambda statement: isinstance(statement, ast.Import | ast.ImportFrom),
        node.body[ast.get_docstring(node) is not None :],
    )
    parts = [part for statement in node.body for part in ast.walk(statement)]
    assigned = {parameter.arg for parameter in ast.walk(node) if isinstance(parameter, ast.arg)}
    assigned |= {p.id for p in parts if isinstance(p, ast.Name) and not isinstance(p.ctx, ast.Load)}
    defined = [
        name for part in parts if isinstance(part, ast.stmt) for name in scopes.bindings([part])
    ]
    for statement in list(opening):
        aliases = {alias.asname or alias.name: alias for alias in getattr(statement, "names", ())}
        if any(name in assigned or defined.count(name) != 1 for name in aliases):
            break
        node.body.remove(statement)
        for name, alias in aliases.items():
            alias.asname = f"{name}@{node.lineno}"
            module.bindings[alias.asname] = [(statement, True)]
        for part in parts:
            if isinstance(part, ast.Name) and part.id in aliases:
                part.id = aliases[part.id].asname
    return node


def _without_loop_else(body: list[ast.stmt]) -> list[ast.stmt]:
    """Rewrites each loop's `else` as a test of a flag that `break` clears."""
    rewritten: list[ast.stmt] = []
    for statement in body:
        if not isinstance(statement, ast.FunctionDef):
            for owner in [statement, *getattr(statement, "cases", ())]:
                for part in ("body", "orelse"):
                    if isinstance(getattr(owner, part, None), list):
                        setattr(owner, part, _without_loop_else(getattr(owner, part)))
        if not (isinstance(statement, ast.For | ast.While) and statement.orelse):
            rewritten.append(statement)
            continue
        flag = scopes.temporary("completed", statement)
        _clear_on_break(statement, "body", flag)
        otherwise = ast.If(ast.Name(flag, ast.Load()), statement.orelse, [])
        statement.orelse = []
        rewritten += [_setting(flag, True, statement), statement]
        rewritten.append(ast.copy_location(otherwise, statement))
    return rewritten


def _setting(flag: str, value: bool, place: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Assign([ast.Name(flag, ast.Store())], ast.Constant(value)), place)


def _clear_on_break(owner: ast.AST, part: str, flag: str) -> None:
    body: list[ast.stmt] = []
    for statement in getattr(owner, part):
        if isinstance(statement, ast.Break):
            body.append(_setting(flag, False, statement))
        elif isinstance(statement, ast.If):
            _clear_on_break(statement, "body", flag)
            _clear_on_break(statement, "orelse", flag)
        for case in getattr(statement, "cases", ()):
            _clear_on_break(case, "body", flag)
        body.append(statement)
    setattr(owner, part, body)


@dataclass
class Functions:
    modules: Modules
    nonlocal_names: set[str] = field(default_factory=set)
    _prepared: dict[object, Function] = field(default_factory=dict)

    def top_level(self, module: Module, node: ast.FunctionDef, owner: str = "") -> Function:
        if node not in self._prepared:
            name = f"{owner}_{node.name.strip('_')}" if owner else node.name
            self.modules.slices(module).require_settled(node)
            renamed = self._renamed(_without_opening_imports(module, node))
            self._prepared[node] = Function(module, renamed, name, self._kind(module, node))
        return self._prepared[node]

    def nested(self, outer: Function | None, module: Module, node: FunctionNode) -> Function:
        if node not in self._prepared:
            name = scopes.written(getattr(node, "name", "lambda"))
            is_renamed = all(scopes.is_local(p.arg) for p in scopes.parameters(node))
            renamed = node if is_renamed else scopes.with_distinct_names(node)
            name = f"{outer.name}_{name}" if outer else name
            self._prepared[node] = Function(module, renamed, name, self._kind(module, node))
        return self._prepared[node]

    def constant(self, symbol: Defined) -> Function:
        """The statements that build a constant, as a function without parameters."""
        if symbol not in self._prepared:
            module, name = symbol.module, symbol.name
            body = self.modules.slices(module).of(name)[0] or [symbol.statement]
            result = ast.copy_location(ast.Return(ast.Name(name, ast.Load())), body[-1])
            node = ast.parse("def constant(): pass").body[0]
            assert isinstance(node, ast.FunctionDef)
            binders = [statement for statement, _ in module.bindings[name]]
            node.body, node.returns = [*body, result], getattr(binders[0], "annotation", None)
            ast.copy_location(node, body[0]).end_lineno = body[-1].end_lineno
            self._prepared[symbol] = Function(module, self._renamed(node), name, is_constant=True)
        return self._prepared[symbol]

    def _renamed(self, node: ast.FunctionDef) -> FunctionNode:
        renamed = scopes.with_distinct_names(node)
        mark_effects(renamed)
        declarations = [n for n in ast.walk(renamed) if isinstance(n, ast.Nonlocal)]
        self.nonlocal_names.update(scopes.mentions(declarations))
        return renamed

    def _kind(self, module: Module, node: FunctionNode) -> str:
        kind = "plain"
        for position, decorator in enumerate(getattr(node, "decorator_list", ())):
            head = decorator.func if isinstance(decorator, ast.Call) else decorator
            name = (
                self.modules.external(module, head)
                if not scopes.is_local(ast.unparse(head))
                else ""
            )
            if position or name not in _KINDS:
                refusal = unsupported("this decorator", "call the plain function", decorator)
                refusal.module = module
                raise refusal
            kind = _KINDS[name]
        return kind
