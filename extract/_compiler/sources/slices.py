"""The statements that build a constant, where one assignment is not the whole story.

Which statements change a name is only guessed here, from their form. A wrong guess is safe: one
too many is translated with the rest, or refused, and `changes/` refuses a change outside the slice.
"""

import ast
from collections.abc import Iterable
from functools import cached_property
from itertools import compress

from ..refusals import Refusal
from .files import Definition, Module, bound_names, module_statements
from .harmless import READING_METHODS
from .scopes import bindings, in_scope, local_names, mentions, root_name, with_distinct_names


class Slices:
    def __init__(self, module: Module) -> None:
        self.module = module
        self._position = {statement: at for at, statement in enumerate(module.body)}
        self._led: dict[str, tuple[set[str], set[str]]] = {}
        self._fillers: dict[str, list[bool]] = {}
        self._bound = {
            statement: {n for s, _ in module_statements([statement]) for n in bound_names(s)}
            for statement in module.body
        }

    @cached_property
    def builders(self) -> dict[str, list[ast.stmt]]:
        """For each variable, the top-level statements that bind it or seem to change it."""
        body, variables = self.module.body, self._variables
        builders: dict[str, list[ast.stmt]] = {name: [] for name in variables}
        helpers: dict[str, tuple[ast.FunctionDef, set[str]]] = {}
        for statement in body:
            changed = self._changed([statement]) | self._bound[statement]
            used = [statement]
            if isinstance(statement, ast.FunctionDef):
                inside = self._changed(statement.body)
                for name in helpers.keys() & set(mentions(statement.body)):
                    inside |= helpers[name][1]
                if inside := (inside - local_names(statement)) & variables:
                    helpers[statement.name] = statement, inside
            elif helpers and not isinstance(statement, Definition):
                for name in helpers.keys() & self._reached(_read([statement])):
                    used.append(helpers[name][0])
                    changed |= helpers[name][1]
            for name in changed & variables:
                builders[name] += used
        return {name: self._in_order(found) for name, found in builders.items()}

    def _in_order(self, statements: Iterable[ast.stmt]) -> list[ast.stmt]:
        return sorted(set(statements), key=self._position.__getitem__)

    def _changed(self, body: list[ast.stmt]) -> set[str]:
        changed: list[ast.expr] = []
        nodes = list(in_scope(body))
        for node in nodes:
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    changed.append(node)
                case ast.Call(ast.Attribute(owner, name)) if name in _CHANGING_METHODS:
                    changed.append(owner)
                case ast.Expr(ast.Call(ast.Name(name), arguments)):
                    changed += compress(arguments, self._fills(name))
        names = set(filter(None, map(root_name, changed)))
        for node in nodes:
            if isinstance(node, ast.For):
                names |= _holders(node.target, node.iter, names - set(bindings(node.body)))
        return names

    def _fills(self, name: str) -> list[bool]:
        """For each parameter of a function of the module's, whether it seems to be changed."""
        if name not in self._fillers:
            self._fillers[name] = []
            for node, _ in self.module.bindings.get(name, ()):
                if isinstance(node, ast.FunctionDef):
                    changed = self._changed(node.body) - set(bindings(node.body))
                    given = [*node.args.posonlyargs, *node.args.args]
                    self._fillers[name] = [a.arg in changed for a in given]
        return self._fillers[name]

    def bound_by(self, statement: ast.stmt) -> set[str]:
        return self._bound[statement]

    def is_built(self, name: str) -> bool:
        found = self.builders.get(name, [])
        plain = (type(one).__name__ in ("Assign", "AnnAssign", "TypeAlias") for one in found)
        return len(found) > 1 or not all(plain)

    def _is_unfinished(self, name: str, statement: ast.stmt) -> bool:
        last = self.builders[name][-1] if self.is_built(name) else None
        return last is not None and self._position[last] >= self._position[statement]

    def of(self, name: str) -> tuple[list[ast.stmt], set[str]]:
        """The statements that give a variable its last value, and the names that they share."""
        names = {name}
        while True:
            chosen = self._in_order(s for one in names for s in self.builders.get(one, ()))
            bound = {n for statement in chosen for n in self._bound[statement]}
            needed = {
                read
                for statement in chosen
                for read in _exposed([statement], set())
                if read in bound or self._is_unfinished(read, statement)
            }
            if needed <= names:
                break
            names |= needed
        for statement in chosen:
            read = _exposed([statement], set())
            self._require_finished(read - bound, statement)
        if outside := sorted(names & bound - self.builders.keys() - _defined(chosen)):
            raise _too_early(outside[0], self.module, chosen[0])
        return chosen, names | bound

    def require_settled(self, definition: ast.FunctionDef | ast.ClassDef) -> None:
        """Defaults and class attributes are computed where they stand."""
        for member in definition.body if isinstance(definition, ast.ClassDef) else [definition]:
            evaluated: list[ast.AST | None] = [member]
            if isinstance(member, ast.FunctionDef):
                evaluated = [*member.args.defaults, *member.args.kw_defaults]
            self._require_finished(_read(filter(None, evaluated)), definition)

    def _require_finished(self, read: Iterable[str], statement: ast.stmt) -> None:
        """A function is translated with each constant's last value, so none may run earlier."""
        is_at_risk = statement in self._position and any(map(self.is_built, self.builders))
        for name in sorted(self._reached(read)) if is_at_risk else ():
            if self._is_unfinished(name, statement):
                raise _too_early(name, self.module, statement)

    def _reached(self, names: Iterable[str]) -> set[str]:
        """These, and the globals that calling any of them, or what they hold, may read."""
        read = set(names)
        pending = list(read & self._holding_code)
        for name in pending:
            inside, outside = self._leads(name)
            read |= inside
            pending += sorted((inside | outside) & self._holding_code - set(pending))
        return read | {name for name in pending if name not in self._variables}

    @cached_property
    def _variables(self) -> set[str]:
        return {
            name
            for name, binders in self.module.bindings.items()
            if not any(isinstance(s, Definition | ast.Import | ast.ImportFrom) for s, _ in binders)
        }

    def _leads(self, name: str) -> tuple[set[str], set[str]]:
        """The globals that its statements mention inside functions, and anywhere."""
        if name not in self._led:
            own = [s for s in self.module.body if name in self._bound[s] | self._changed([s])]
            nodes = [node for statement in own for node in ast.walk(statement)]
            functions = [n for n in nodes if isinstance(n, ast.FunctionDef | ast.Lambda)]
            inside = {n for f in functions for n in set(mentions([f])) - local_names(f)}
            self._led[name] = inside, set(mentions(own))
        return self._led[name]

    @cached_property
    def _holding_code(self) -> set[str]:
        """The variables whose statements lead to a function or a class of the module."""
        found = {
            s.name for s, _ in module_statements(self.module.body) if isinstance(s, Definition)
        }
        statements = [s for s in self.module.body if not isinstance(s, Definition)]
        while True:
            count = len(found)
            for statement in statements:
                has_lambda = any(isinstance(node, ast.Lambda) for node in ast.walk(statement))
                if has_lambda or found.intersection(mentions([statement])):
                    found |= self._bound[statement] | self._changed([statement])
            if len(found) == count:
                return found


_CHANGING_METHODS = {
    name for kind in (list, dict, set) for name in dir(kind) if name[0] != "_"
} - READING_METHODS | {"appendleft", "extendleft", "popleft", "rotate", "fill"}


def _holders(target: ast.expr, items: ast.expr, changed: set[str]) -> set[str]:
    """The variables whose parts a loop changes, if it changes these of its own."""
    if not changed.intersection(bindings([target])):
        return set()
    match target, items:
        case ast.Tuple(parts), ast.Call(ast.Name("zip"), inner):
            pairs = zip(parts, inner, strict=False)
            return {name for part, one in pairs for name in _holders(part, one, changed)}
        case _, ast.Call(ast.Attribute(owner, "values" | "items")):
            inner = [owner]
        case _, ast.Call(ast.Name("enumerate" | "reversed" | "sorted" | "list" | "tuple"), inner):
            pass
        case _, ast.Tuple(inner) | ast.List(inner):
            pass
        case _:
            return set(filter(None, [root_name(items)]))
    return {name for one in inner for name in _holders(target, one, changed)}


def _too_early(name: str, module: Module, statement: ast.stmt) -> Refusal:
    cause = f"`{name}` may be read here before it has its last value"
    hint = f"if its last value is meant, finish building `{name}` above this line"
    refusal = Refusal("rebound", cause, hint, statement)
    refusal.module = module
    return refusal


def _defined(statements: list[ast.stmt]) -> set[str]:
    return {s.name for s in statements if isinstance(s, ast.FunctionDef)}


def _read(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that are read, but for those of a lambda or a comprehension."""
    nodes = list(nodes)
    if not any(isinstance(n, ast.comprehension | ast.arg) for r in nodes for n in ast.walk(r)):
        return set(mentions(nodes))
    nothing = ast.arguments([], [], None, [], [], None, [])
    read: set[str] = set()
    for node in nodes:
        renamed = with_distinct_names(ast.Lambda(nothing, node))  # type: ignore[arg-type]
        own = set(bindings([node])) & set(mentions([node]))
        read |= own | {name for name in mentions([renamed]) if name.isidentifier()}
    return read


def _exposed(body: list[ast.stmt], assigned: set[str]) -> set[str]:
    """The names whose earlier value these may read. `assigned` gains those that they surely set."""
    read: set[str] = set()
    for statement in body:
        match statement:
            case ast.For(target, items, inner, otherwise):
                read |= (_read([items]) | _read([target])) - assigned
                read |= _exposed(inner, assigned | set(bindings([target])))
                read |= _exposed(otherwise, set(assigned))
            case ast.If(test, inner, otherwise) | ast.While(test, inner, otherwise):
                first, second = set(assigned), set(assigned)
                read |= _read([test]) - assigned
                read |= _exposed(inner, first) | _exposed(otherwise, second)
                assigned |= first & second if isinstance(statement, ast.If) else set()
            case _:
                read |= _read([statement]) - assigned
                if isinstance(statement, ast.Assign):
                    assigned.update(bindings(statement.targets))
    return read
