"""Functions, renamed and desugared, and what their syntax says of their variables."""

import ast
import copy
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from ..refusals import unsupported
from ..sources import scopes
from ..sources.classes import Class, mangled
from ..sources.modules import Defined, Module, Modules
from ..sources.scopes import FunctionNode
from . import nodes
from .constructors import constructor
from .desugar import desugared
from .liveness import Liveness

# Each leaves the meaning of a pure function alone.
_KINDS = {
    "staticmethod": "static",
    "classmethod": "class",
    "property": "property",
    "functools.cached_property": "property",
    "functools.cache": "cached",
    "functools.lru_cache": "cached",
}
_MARKS = ("typing.final", "typing.override", "abc.abstractmethod")


@dataclass(eq=False)
class Function:
    module: Module
    node: ast.FunctionDef
    name: str
    # `inline` is for a lambda, a comprehension or a default.
    kind: str = "plain"
    outer: "Function | None" = None
    # The class in whose body it stands.
    owner: Class | None = None
    # For a constructor: the variables that hold the attributes until the object is made.
    attributes: frozenset[str] | None = None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.module.shown_path}:{self.node.lineno}:{self.node.col_offset})"

    @property
    def outermost(self) -> "Function":
        """Within it, no two variables have one name."""
        return self.outer.outermost if self.outer else self

    @property
    def is_cached(self) -> bool:
        """Whether its results outlive the call."""
        return self.kind == "cached" or "cached" in "".join(
            map(ast.unparse, self.node.decorator_list)
        )

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.node.body)

    @cached_property
    def is_generator(self) -> bool:
        inside = scopes.in_scope(self.node.body)
        return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in inside)

    @cached_property
    def passed_on(self) -> set[str]:
        """Its `*args` and `**kwargs`, if all that it does with them is to pass them on."""
        calls = [node for node in ast.walk(self.node) if isinstance(node, ast.Call)]
        stars = [x.value for call in calls for x in call.args if isinstance(x, ast.Starred)]
        stars += [x.value for call in calls for x in call.keywords if x.arg is None]
        uses = [n.id for n in ast.walk(self.node) if isinstance(n, ast.Name) and n not in stars]
        rests = filter(None, [self.node.args.vararg, self.node.args.kwarg])
        return {scopes.written(one.arg) for one in rests if one.arg not in uses}

    @cached_property
    def own_names(self) -> set[str]:
        return scopes.local_names(self.node)

    @cached_property
    def free_names(self) -> list[str]:
        """The variables of enclosing functions that it reads."""
        inner = (node for node in ast.walk(self.node) if isinstance(node, ast.FunctionDef))
        own = set[str]().union(*map(scopes.local_names, inner))
        read = scopes.mentions([self.node.args, *self.node.body])
        return sorted({name for name in read if scopes.is_local(name)} - own)

    @cached_property
    def captured_names(self) -> set[str]:
        """The variables that its inner functions take from outside themselves."""
        inner = [node for node in ast.walk(self.node) if isinstance(node, ast.FunctionDef)][1:]
        names = set[str]().union(*({*scopes.mentions([f])} - scopes.local_names(f) for f in inner))
        return {name for name in names if scopes.written(name) != nodes.DEFAULT}

    @cached_property
    def assigned_from_within(self) -> set[str]:
        """What an inner function may assign, or `:=` while an inner function is waiting to run."""
        inside = list(ast.walk(self.node))
        walruses = {node.target.id for node in inside if isinstance(node, ast.NamedExpr)}
        declared = scopes.mentions(node for node in inside if isinstance(node, ast.Nonlocal))
        return walruses & self.captured_names | set(declared)

    @cached_property
    def assigned_first(self) -> set[str]:
        """The variables that get their first value outside every branch and loop."""
        first: dict[str, bool] = {}
        for statement in self.node.body:
            is_plain = isinstance(statement, ast.Assign | ast.AnnAssign) and bool(statement.value)
            first = dict.fromkeys(scopes.bindings([statement]), is_plain) | first
        return {name for name, is_plain in first.items() if is_plain}

    @cached_property
    def read_once(self) -> set[str]:
        """The variables whose every value is read at most once."""
        counts = Counter(scopes.mentions(self.node.body))
        for node in scopes.in_scope(self.node.body):
            if isinstance(node, ast.FunctionDef):
                counts.update(scopes.mentions([node]))
            elif isinstance(node, ast.For | ast.While):
                repeated = node.body if isinstance(node, ast.For) else [node]
                counts.update(set(scopes.mentions(repeated)) & self.liveness.carried[node])
        return {name for name in self.own_names | set(self.free_names) if counts[name] <= 1}

    @cached_property
    def steady_names(self) -> set[str]:
        """Those of its variables, and of its inner functions', that are assigned only once."""
        inside = list(ast.walk(self.node))
        functions = [node for node in inside if isinstance(node, ast.FunctionDef)]
        loops = [node for node in inside if isinstance(node, ast.For | ast.While)]
        counts = Counter(scopes.bindings([*(s for f in functions for s in f.body), *loops]))
        counts.update(parameter.arg for f in functions for parameter in scopes.parameters(f))
        return {name for name, count in counts.items() if count == 1}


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


def _in_class(method: ast.FunctionDef, owner: str) -> ast.FunctionDef:
    """Spells out what Python's compiler adds there: private names, and what `super()` is about."""
    own = [one.arg for one in scopes.parameters(method)[:1]]
    for node in ast.walk(method):
        match node:
            case ast.Attribute():
                node.attr = mangled(node.attr, owner)
            case ast.Call(ast.Name("super") as callee, given, []) if own:
                if list(map(ast.unparse, given)) in ([], [owner, *own]):
                    callee.id, node.args = nodes.BUILTIN + nodes.SUPER, [nodes.read(node, own[0])]
    return method


def _prepared(node: FunctionNode) -> ast.FunctionDef:
    return desugared(scopes.with_distinct_names(node))


@dataclass
class Functions:
    modules: Modules
    _prepared: dict[object, Function] = field(default_factory=dict)

    def top_level(
        self, module: Module, node: ast.FunctionDef, owner: Class | None = None
    ) -> Function:
        if node not in self._prepared:
            name = f"{owner.type.name}_{node.name.strip('_')}" if owner else node.name
            self.modules.slices(module).require_settled(node)
            own = _without_opening_imports(module, node)
            renamed = _prepared(_in_class(own, owner.type.name) if owner else own)
            self._prepared[node] = Function(
                module, renamed, name, self._kind(module, node), owner=owner
            )
        return self._prepared[node]

    def constructor(self, found: Class, init: Function) -> Function:
        def prepare(owner: Class, method: ast.FunctionDef) -> ast.FunctionDef:
            return self.top_level(owner.module, method, owner).node

        if found not in self._prepared:
            node, keys = constructor(found, init.owner or found, init.node, prepare)
            name = f"{found.type.name}_new"
            self._prepared[found] = replace(init, node=node, name=name, attributes=keys)
        return self._prepared[found]

    def generated(self, module: Module, found: Class, text: str) -> Function:
        """A method that a decorator gives a class."""
        if (found, text) not in self._prepared:
            (node,) = ast.parse(text).body
            assert isinstance(node, ast.FunctionDef)
            name = f"{found.type.name}_{node.name.strip('_')}"
            self._prepared[found, text] = Function(module, _prepared(node), name, owner=found)
        return self._prepared[found, text]

    def nested(self, outer: Function, node: ast.FunctionDef, *, is_inline: bool) -> Function:
        if node not in self._prepared:
            name = f"{outer.name}_{scopes.written(node.name)}"
            kind = "inline" if is_inline else self._kind(outer.module, node)
            self._prepared[node] = Function(outer.module, node, name, kind, outer)
        return self._prepared[node]

    def own(self, module: Module, node: ast.FunctionDef, user: ast.AST | None = None) -> Function:
        """A function of the prelude. Each user gets a generator whose objects are its own."""
        key = node, user if any(isinstance(one, ast.Yield) for one in ast.walk(node)) else None
        if key not in self._prepared:
            self._prepared[key] = Function(module, _prepared(node), node.name)
        return self._prepared[key]

    def of_lambda(self, module: Module, node: ast.Lambda) -> Function:
        if node not in self._prepared:
            self._prepared[node] = Function(module, _prepared(node), "lambda")
        return self._prepared[node]

    def of_expression(self, module: Module, node: ast.expr) -> Function:
        """An expression outside any function, such as a default, as a function that returns it."""
        if (node, "value") not in self._prepared:
            body: list[ast.stmt] = [nodes.at(node, ast.Return(node))]
            function = _prepared(nodes.function(node, "value", nodes.taking(), body))
            self._prepared[node, "value"] = Function(module, function, "value", "inline")
        return self._prepared[node, "value"]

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
            self._prepared[symbol] = Function(module, _prepared(node), name, "constant")
        return self._prepared[symbol]

    def _kind(self, module: Module, node: FunctionNode) -> str:
        kind = "plain"
        for decorator in getattr(node, "decorator_list", ()):
            head = decorator.func if isinstance(decorator, ast.Call) else decorator
            if ast.unparse(head) == f"{getattr(node, 'name', '')}.setter":
                continue
            name = (
                self.modules.external(module, head)
                if not scopes.is_local(ast.unparse(head))
                else ""
            )
            if name in _MARKS:
                continue
            if kind != "plain" or name not in _KINDS:
                refusal = unsupported("this decorator", "call the plain function", decorator)
                refusal.module = module
                raise refusal
            kind = _KINDS[name]
        return kind
