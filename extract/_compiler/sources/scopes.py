"""Which names a piece of a function binds and reads."""

import ast
import copy
import itertools
from collections.abc import Iterable, Iterator

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NAMING = (ast.FunctionDef, ast.MatchAs, ast.MatchStar, ast.ExceptHandler)
_MARK = "#"

FunctionNode = ast.FunctionDef | ast.Lambda


def root_name(node: ast.expr) -> str | None:
    """The `grid` of `grid[y].cells`."""
    match node:
        case ast.Attribute(value) | ast.Subscript(value):
            return root_name(value)
        case ast.Call(ast.Attribute(value, "setdefault" | "get")):
            return root_name(value)
    return node.id if isinstance(node, ast.Name) else None


def constant_of(node: ast.expr | None) -> object:
    return node.value if isinstance(node, ast.Constant) else None


def parameters(function: FunctionNode | ast.AsyncFunctionDef) -> list[ast.arg]:
    arguments = function.args
    listed = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs]
    return [parameter for parameter in [*listed, arguments.kwarg] if parameter]


def statements(function: FunctionNode | ast.AsyncFunctionDef) -> list[ast.stmt]:
    if not isinstance(function, ast.Lambda):
        return function.body
    return [ast.copy_location(ast.Return(function.body), function.body)]


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes that belong to the scope of the given ones."""
    pending = list(nodes)
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        elif not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            pending += ast.iter_child_nodes(node)


def bindings(nodes: Iterable[ast.AST]) -> list[str]:
    """The names that are bound, once for each place that binds them."""
    names = []
    for node in in_scope(nodes):
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()):
                names.append(node.id)
            case ast.MatchMapping(rest=str(rest)):
                names.append(rest)
            case ast.alias():
                names.append(node.asname or node.name.split(".")[0])
            case ast.AST() if isinstance(name := getattr(node, "name", None), str):
                names.append(name)
    return names


def local_names(function: FunctionNode | ast.AsyncFunctionDef) -> set[str]:
    body = statements(function)
    outer = [node for node in in_scope(body) if isinstance(node, ast.Global | ast.Nonlocal)]
    own = {*bindings(body), *(parameter.arg for parameter in parameters(function))}
    return own - {name for node in outer for name in node.names}


def declared_names(function: FunctionNode | ast.AsyncFunctionDef) -> tuple[set[str], set[str]]:
    """Its variables, and the names that it declares global."""
    nodes = in_scope(statements(function))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return local_names(function), shared


def mentions(nodes: Iterable[ast.AST]) -> list[str]:
    """Each name that is read, nested functions included."""
    found = []
    for node in itertools.chain.from_iterable(map(ast.walk, nodes)):
        match node:
            case ast.Name(name, ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(name)):
                found.append(name)
            case ast.Nonlocal(names):
                found += names
    return found


def written(name: str) -> str:
    """A name as its author wrote it."""
    return name.partition(_MARK)[0]


def with_distinct_names(function: FunctionNode) -> FunctionNode:
    """A copy in which no nested function or comprehension reuses a name from another scope."""
    function = copy.deepcopy(function)
    numbers = itertools.count(1)

    def fresh(names: Iterable[str]) -> dict[str, str]:
        return {name: f"{name}{_MARK}{next(numbers)}" for name in sorted(set(names))}

    def visit(node: ast.AST, names: dict[str, str]) -> None:
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
        elif isinstance(node, _NAMING) and node.name:
            node.name = names.get(node.name, node.name)
        elif isinstance(node, ast.MatchMapping) and node.rest:
            node.rest = names.get(node.rest, node.rest)
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
                visit(default, names)
            names = names | fresh(local_names(node))
            for parameter in parameters(node):
                parameter.arg = names[parameter.arg]
            inner: list[ast.AST] = list(statements(node))
        elif isinstance(node, COMPREHENSIONS):
            # Only the first iterable is evaluated in the enclosing scope.
            first, *others = node.generators
            visit(first.iter, names)
            names = names | fresh(bindings(clause.target for clause in node.generators))
            results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
            inner = [first.target, *first.ifs, *others, *results]
        else:
            inner = list(ast.iter_child_nodes(node))
        for child in inner:
            visit(child, names)

    # The function's own locals are renamed too, so that a local never looks like a global.
    name = getattr(function, "name", "")
    visit(function, {})
    if isinstance(function, ast.FunctionDef):
        function.name = name
    return function


def is_local(name: str) -> bool:
    return _MARK in name


def temporary(purpose: str, number: int) -> str:
    """A local name that no Python source can spell."""
    return f"{purpose}{_MARK}0{number}"
