"""The walk over every statement of the project, repeated until it learns nothing more."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from ..._errors import ExtractError
from ..refusals import Refusal
from ..sources import scopes
from ..sources.modules import External, Module, Modules
from ..sources.scopes import bindings, constant_of, parameters, statements
from . import arrays
from .calls import RESULT
from .heap import ITEMS, KEYS, external, is_class, namespaces, slot_of
from .references import Arguments, Box, Code, Guard, Kind, Reference, References
from .slots import marked
from .variables import Function, Scope, Variables

_CONSTRUCTORS = ("__init__", "__post_init__", "__new__")
_DISPLAYS: dict[type, Kind] = {ast.DictComp: "dict", ast.GeneratorExp: "iterator"}


class Flow(Variables):
    def __init__(self, modules: Modules) -> None:
        super().__init__(modules)
        # After a top-level statement, the variables that hold a translated constant.
        self.marks: dict[ast.stmt, list[tuple[str, Guard]]] = {}
        # Defaults and class attributes, and functions whose results are kept.
        self.guards: dict[ast.AST, Guard] = {}
        self._declared, self._imported = cache(scopes.declared_names), cache(modules.imported)

    def walk(self, module: Module) -> None:
        self.module, self.scope = module, Scope(module, set(module.bindings))
        self.unit, self.changes[module] = module, {}
        for statement in module.body:
            self.context = statement
            self._block([statement])
            for name, guard in self.marks.get(statement, ()):
                self._bind(name, marked(self._variable(name), guard))
        for twin in self.twins.within(module):
            self._function(twin)

    def _assign(self, target: ast.expr, values: References) -> None:
        match target:
            case ast.Name(name):
                self._bind(name, values)
            case ast.Tuple(parts) | ast.List(parts):
                is_fixed = not any(isinstance(part, ast.Starred) for part in parts)
                for position, part in enumerate(parts):
                    self._assign(part, self.items(values, position if is_fixed else None))
            case ast.Starred(inner):
                self.node = target
                self._assign(inner, {self.box("list", values)})
            case ast.Attribute(owner, name):
                owners, self.node = self._value(owner), target
                self.set_attribute(owners, name, values)
            case ast.Subscript(owner, index):
                owners, key, self.node = self._value(owner), self._value(index), target
                kept = self.items(values) if isinstance(index, ast.Slice) else values
                is_block = isinstance(index, ast.Tuple) and ast.Slice in map(type, index.elts)
                if is_block or self.module.array_stores.get((target.lineno, target.col_offset)):
                    kept = kept - arrays.among(kept)
                self.keep(owners, kept, slot_of(constant_of(index)))
                # A list as an index is NumPy's, which keeps none.
                self.keep(owners, {one for one in key if getattr(one, "kind", "") != "list"}, KEYS)

    def _block(self, body: list[ast.stmt]) -> None:
        for statement in body:
            self.node = statement
            self._statement(statement)
            self.merge_crowds()

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign(targets, value):
                values = self._made(value)
                for target in targets:
                    self._assign(target, values)
            case ast.AnnAssign(target, value=ast.expr() as value):
                self._assign(target, self._made(value))
            case ast.AugAssign(target, _, value):
                held, added, self.node = self._value(target), self._value(value), target
                fixed = set(filter(self._is_tuple, held))
                self.keep(held - fixed, self.entries(Arguments([added])))
                immutable = {one for one in held if getattr(one, "kind", "") != "list"}
                self._assign(
                    target, held | self._combined(immutable, added if immutable else set())
                )
            case ast.Delete(targets):
                for target in targets:
                    self._assign(target, set())
            case ast.Return(ast.expr() as value):
                self._give(self._value(value))
            case ast.If(test, body, otherwise):
                self._value(test)
                before = dict(self.scope.now)
                self._block(body)
                first, self.scope.now = self.scope.now, before
                self._block(otherwise)
                for name, values in first.items():
                    self.scope.now[name] = values | self.scope.now.get(name, set())
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._definition(node)
            case ast.Import() | ast.ImportFrom():
                with suppress(Refusal, ExtractError):
                    self._import(node)
            case ast.Raise(ast.expr() as error):
                self.put("raised", ITEMS, self._value(error))
            case ast.Expr() | ast.Assert() | ast.AnnAssign():
                self._children(node)
            case _:
                self._compound(node)

    def _compound(self, node: ast.stmt) -> None:
        subject = self._value(getattr(node, "iter", None) or getattr(node, "subject", None))
        with self._repeated(node):
            self._value(getattr(node, "test", None))
            if isinstance(node, ast.For | ast.AsyncFor):
                self.node = node.iter
                self._assign(node.target, self.items(subject))
            for item in getattr(node, "items", ()):
                values = self._value(item.context_expr)
                if item.optional_vars:
                    self._assign(item.optional_vars, values | self.items(values))
            self._block(getattr(node, "body", []))
        for part in [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            with self._repeated(part):
                caught = self.get("raised") | {Box("known", "raised")}
                if isinstance(part, ast.match_case):
                    for name in bindings([part.pattern]):
                        self._bind(name, self.within(subject))
                    self._value(part.guard)
                elif part.name:
                    self._bind(part.name, caught)
                self._block(part.body)
        for name in ("orelse", "finalbody"):
            if rest := getattr(node, name, None):
                with self._repeated(rest[0]):
                    self._block(rest)

    def _give(self, values: References) -> None:
        guard = self.guards.get(self.context)
        self.put((self.context, RESULT), ITEMS, marked(values, guard) if guard else values)

    def _made(self, node: ast.expr) -> References:
        values = self._value(node)
        if node in self.guards:
            values = marked(values, self.guards[node])
            self.put("defaults", node, values)
        return values

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        def found(dotted: str, level: int = 0) -> References:
            owner = self._imported(self.module, dotted, level)
            return {external(owner.name) if isinstance(owner, External) else owner}

        for alias in node.names:
            if isinstance(node, ast.Import):
                first = alias.name.split(".")[0]
                self._bind(alias.asname or first, found(alias.name if alias.asname else first))
                continue
            (owner,) = found(node.module or "", node.level)
            if alias.name != "*":
                self._bind(alias.asname or alias.name, self.attribute({owner}, alias.name))
            elif isinstance(owner, Module):
                self.put((self.module, "starred"), ITEMS, self.get((owner, "starred")))
                for name in self.names_in(owner):
                    values = self.get(owner, name)
                    self.put(self.module, name, values)
                    self.put((self.module, "foreign"), name, values)
            else:
                self.put((self.module, "starred"), ITEMS, {owner})

    def _definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        values = self._class(node) if isinstance(node, ast.ClassDef) else self._function(node)
        owner = self.scope.owner
        for decorator in reversed(node.decorator_list):
            last = getattr(decorator, "id", getattr(decorator, "attr", ""))
            if last in ("property", "cached_property", "setter", "deleter"):
                self.put((owner, "computed"), node.name, values)
                self.put("computed", node.name, values)
            callees, self.node = self._value(decorator), decorator
            values = self.call(callees, Arguments([values]))
        if isinstance(owner, Code) and node.name[:2] == "__" and node.name not in _CONSTRUCTORS:
            self.put((owner, "special"), ITEMS, values)
        if isinstance(owner, Code):
            self.put("methods", node.name, values)
        self._bind(node.name, values)

    def _function(self, node: Function) -> References:
        spec = node.args
        positional = [*spec.posonlyargs, *spec.args][::-1]
        defaults = [
            *zip(positional, spec.defaults[::-1], strict=False),
            *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
        ]
        for parameter, default in defaults:
            self.put(parameter, ITEMS, self._made(default) if default else set())
        outer, context, unit = self.scope, self.context, self.unit
        if unit is self.module:
            if node in self.settled:
                return {Code(node)}
            self.unit, self.changes[node] = node, {}
            self.settled.add(node)
        names, global_names = self._declared(node)
        self.scope, self.context = Scope(node, names, outer, globals=global_names), node
        for parameter in parameters(node):
            self._bind(parameter.arg, self.get(parameter))
        self._block(statements(node))
        self.scope, self.context, self.unit = outer, context, unit
        return {Code(node)}

    def _class(self, node: ast.ClassDef) -> References:
        code, outer = Code(node), self.scope
        self.put("classes", ITEMS, {code})
        self.put((code, "bases"), ITEMS, self._all(node.bases))
        self.scope = Scope(code, set(bindings(node.body)), outer)
        self._block(node.body)
        self.scope, self.node = outer, node
        lineage = self.lineage(code)
        if any(isinstance(one, External) and one.name.startswith("enum.") for one in lineage):
            member = Box("instance", node, code, self.guards.get(node))
            self.put((code, "members"), ITEMS, {member})
            for statement in (s for s in node.body if isinstance(s, ast.Assign)):
                for name in bindings(statement.targets):
                    self.put(member, ITEMS, self.get(code, name) - {member})
                    self.put(code, name, {member})
        options = self._all(keyword.value for keyword in node.keywords)
        hooks = self.class_attribute(code, "__init_subclass__")
        for metaclass in filter(is_class, options):
            hooks |= self.get(metaclass)
        self.call(hooks, Arguments(spread={code, *lineage, *options, *namespaces({code})}))
        self.implicit(self.get(code), {code})
        return {code}

    def _all(self, nodes: Iterable[ast.expr | None]) -> References:
        return {value for node in nodes for value in self._value(node)}

    def _children(self, node: ast.AST) -> References:
        return self._all(n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr))

    def _is_tuple(self, one: Reference) -> bool:
        return isinstance(one, Box) and (
            one.kind == "tuple" or External("typing.NamedTuple") in self.lineage(one.of_class)
        )

    def _combined(self, left: References, right: References) -> References:
        both = left | right
        containers = {one for one in both if getattr(one, "kind", "") != "instance"}
        tuples = self.items(set(filter(self._is_tuple, both - containers)))
        found = self.copies(containers, "operator") | self.implicit(both, both)
        return found | {self.box("tuple", tuples, "operator")} if tuples else found

    def _in_arrays(self, owners: References, index: ast.expr, key: References) -> References:
        parts = self.items(key) if isinstance(index, ast.Tuple) and arrays.among(owners) else key
        return arrays.subscripted(owners, index, parts)

    def _value(self, node: ast.expr | None) -> References:
        match node:
            case None | ast.Constant():
                return {arrays.ELLIPSIS} if getattr(node, "value", None) is ... else set()
            case ast.Name(name):
                return self._variable(name)
            case ast.Attribute(owner, name):
                owners, self.node = self._value(owner), node
                return self.attribute(owners, name)
            case ast.Call():
                return self._called(node)
            case ast.Subscript(owner, index):
                owners, key, self.node = self._value(owner), self._value(index), node
                found = self.implicit(owners, key) | self._in_arrays(owners, index, key)
                owners = owners - arrays.among(owners)
                if isinstance(index, ast.Slice):
                    return found | self._combined(owners, set())
                if any(getattr(one, "kind", "") == "known" for one in key - arrays.among(key)):
                    sliced = {one for one in owners if getattr(one, "kind", "") != "dict"}
                    found |= self._combined(sliced, set())
                return found | self.values(owners, constant_of(index))
            case ast.Tuple(parts) if not any(isinstance(part, ast.Starred) for part in parts):
                values, self.node = list(map(self._value, parts)), node
                return {self.row(values)}
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                items, self.node = self._all(parts), node
                return {self.box("tuple" if isinstance(node, ast.Tuple) else "list", items)}
            case ast.Dict(keys, parts):
                box = Box("dict", node)
                for one, part in zip(keys, parts, strict=True):
                    items = self._value(part)
                    self.put(box, KEYS, self._value(one) if one else self.items(items))
                    self.put(box, slot_of(constant_of(one)), items if one else self.values(items))
                return {box}
            case ast.Starred(inner):
                return self.items(self._value(inner))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Lambda():
                return self._function(node)
            case ast.NamedExpr(ast.Name(name), value):
                items, home = self._value(value), self.scope
                while isinstance(home.owner, ast.expr) and not isinstance(home.owner, ast.Lambda):
                    home = home.outer or home
                home = home if name in home.names else self._home(name)
                self._bind(name, items | home.now.get(name, set()), home)
                return items
            case ast.IfExp(test, first, second):
                self._value(test)
                return self._all([first, second])
            case ast.BoolOp() | ast.Await():
                return self._children(node)
            case ast.Yield() | ast.YieldFrom():
                items, self.node = self._children(node), node
                items = self.items(items) if isinstance(node, ast.YieldFrom) else items
                self._give({self.box("iterator", items)})
                return set()
            case ast.BinOp() | ast.UnaryOp():
                items, self.node = self._children(node), node
                is_not = isinstance(node.op, ast.Not)
                return set() if is_not else self._combined(items, set())
        items, self.node = self._children(node), node
        is_mask = isinstance(node, ast.Compare) and arrays.among(items)
        return self.implicit(items, items) | ({arrays.NEW} if is_mask else set())

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> References:
        outer, box = self.scope, Box(_DISPLAYS.get(type(node), "list"), node)
        first = self._value(node.generators[0].iter)
        names = set(bindings(clause.target for clause in node.generators))
        self.scope = Scope(node, names, outer)
        if not isinstance(node, ast.GeneratorExp) and not isinstance(outer.owner, Module | Code):
            # It runs at once, so it sees the variables as they are now.
            self.scope.now = {name: self._seen(outer, name) for name in outer.now.keys() - names}
            self.scope.names = names | outer.now.keys()
        for clause in node.generators:
            items = first if clause is node.generators[0] else self._value(clause.iter)
            self._assign(clause.target, self.items(items))
            self._all(clause.ifs)
        if isinstance(node, ast.DictComp):
            self.put(box, KEYS, self._value(node.key))
        self.put(
            box, ITEMS, self._value(node.value if isinstance(node, ast.DictComp) else node.elt)
        )
        self.scope = outer
        return {box}

    def _called(self, node: ast.Call) -> References:
        given, callee = Arguments(), node.func
        has_star = False
        for argument in node.args:
            has_star |= isinstance(argument, ast.Starred)
            if has_star:
                given.spread |= self._value(argument)
            else:
                given.positional.append(self._value(argument))
        for keyword in node.keywords:
            if keyword.arg:
                given.named[keyword.arg] = self._value(keyword.value)
            else:
                given.spread |= self.values(self._value(keyword.value))
        if not isinstance(callee, ast.Attribute):
            callees, self.node = self._value(callee), node
            return self._super() if callees == {External("super")} else self.call(callees, given)
        receivers, self.node = self._value(callee.value), node
        if (receivers, callee.attr) == ({External("importlib")}, "import_module"):
            match node.args:
                case [ast.Constant(str(dotted))] if not node.keywords:
                    with suppress(Refusal, ExtractError):
                        if isinstance(found := self._imported(self.module, dotted, 0), External):
                            return {external(found.name)}
        if not receivers and callee.attr in ("split", "rsplit", "splitlines"):
            return {self.box("list")}
        return self.method(receivers, callee.attr, given)

    def _super(self) -> References:
        """A method's own object stands for it, since a call reaches every class of its lineage."""
        own = parameters(self.context)[:1] if isinstance(self.context, Function) else []
        return {value for parameter in own for value in self.get(parameter)}
