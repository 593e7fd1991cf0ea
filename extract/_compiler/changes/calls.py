"""Calling the project's functions, classes and methods, and the methods of containers."""

import ast
from collections import defaultdict

from ..._screens.pictures import Screen, Sprite
from ..sources import harmless
from ..sources.modules import External, Module, Modules
from . import arrays
from .heap import ITEMS, KEYS, Heap, is_class, is_plain
from .references import (
    ANYTHING,
    FROM_THE_TOOLKIT,
    FROZEN,
    Anything,
    Arguments,
    Box,
    Code,
    Method,
    Namespace,
    Reference,
    References,
)
from .twins import Twins

RESULT = "result"
_DRAWING = {name for kind in (Screen, Sprite) for name in dir(kind) if name[0] != "_"}
_TAKING = ("get", "pop", "popleft", "setdefault", "__getitem__")
_KEEPING_WHOLE = ("add", "append", "appendleft", "insert", "put", "put_nowait", "setdefault")


class Calls(Heap):
    def __init__(self, modules: Modules) -> None:
        super().__init__(modules)
        self.twins = Twins()
        self.callers: dict[ast.AST, set[ast.AST]] = defaultdict(set)
        self._open: set[object] = set()

    def library(self, name: str, arguments: Arguments) -> References:
        raise NotImplementedError

    def call(self, callees: References, arguments: Arguments) -> References:
        found: References = set()
        for callee in callees - self._open:
            self._open.add(callee)
            found |= self._call(callee, arguments)
            self._open.remove(callee)
        return found

    def _call(self, callee: Reference, arguments: Arguments) -> References:
        match callee:
            case Code(ast.ClassDef()):
                return self._construct(callee, arguments)
            case Code(node):
                self.callers[node].add(self.context)
                twin = self.twins.at(node, self.node, self.unit)
                self.has_grown |= twin not in self.callers
                self._enter(twin, arguments)
                return self.get((twin, RESULT))
            case Method(receiver, name):
                return self._method(receiver, name, arguments)
            case External(name):
                return self.library(name, arguments)
            case Box("instance"):
                return self.implicit({callee}, arguments.all)
            case Box("known"):
                held = self.get(callee)
                results = self.call_back(reached := self.within(arguments.all | held))
                # Unless it wraps a function, as `partial` does, it may be an `itemgetter`.
                if not any(isinstance(one, Code | Method) for one in held):
                    results |= self.within(self.values(arguments.all))
                return {self.box("known", reached | results)} | results
            case Box("opaque"):
                return self.hand_over(arguments.all | self.get(callee))
            case Anything():
                self.note(callee, None)
                return {callee}
        return set()

    def _enter(self, node: ast.AST, arguments: Arguments) -> None:
        assert isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        self.callers[node].add(self.context)
        spec = node.args
        positional = [*spec.posonlyargs, *spec.args]
        for parameter, values in zip(positional, arguments.positional, strict=False):
            self.put(parameter, ITEMS, values)
        for parameter in [*positional[len(arguments.positional) :], *spec.kwonlyargs]:
            self.put(parameter, ITEMS, arguments.spread | arguments.named.get(parameter.arg, set()))
        if spec.vararg:
            self.put(spec.vararg, ITEMS, {rest := Box("tuple", spec.vararg)})
            self.put(rest, ITEMS, Arguments(arguments.positional[len(positional) :]).all)
            self.put(rest, ITEMS, arguments.spread)
        if spec.kwarg:
            self.put(spec.kwarg, ITEMS, {rest := Box("dict", spec.kwarg)})
            self.put(rest, ITEMS, arguments.after(len(arguments.positional)).all)

    def _construct(self, code: Code, arguments: Arguments) -> References:
        if members := self.get((code, "members")):
            return members
        is_shared = is_plain(arguments.all) or not self._reaches_a_mutable_constant(arguments.all)
        # Those made on import stay apart, or a constant would seem to hold what all the others do.
        made = Box("instance", isinstance(self.unit, Module) if is_shared else self.node, code)
        lineage = self.lineage(code)
        fields = [
            member.target.id
            for one in reversed(lineage)
            for member in (getattr(one.node, "body", []) if isinstance(one, Code) else [])
            if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name)
        ]
        nodes = [one.node for one in lineage if isinstance(one, Code)]
        fields = list(dict.fromkeys(fields))
        is_in_order = (len(nodes) == 1 or all(map(self._is_a_link, lineage))) and all(
            not isinstance(part, ast.keyword) or part.arg not in ("init", "kw_only")
            for node in nodes
            for part in self._declarations(node)
        )
        for position, values in enumerate(arguments.positional):
            for name in fields[position : position + 1] if is_in_order else fields:
                self.put(made, name, values)
        for name in fields:
            self.put(made, name, arguments.named.get(name, set()) | arguments.spread)
        self.call(self.class_attribute(code, "__init__"), arguments.behind({made}))
        later = Arguments([{made}], {}, arguments.all)
        self.call(self.class_attribute(code, "__post_init__"), later)
        if not self.class_attribute(code, "__init__"):
            self._inherited(made, "__init__", arguments)
        return {made} | self.call(self.class_attribute(code, "__new__"), arguments.behind({code}))

    def _is_a_link(self, one: Reference) -> bool:
        """Of a chain of plain dataclasses, whose fields follow each other."""
        decorators = getattr(one.node, "decorator_list", ()) if isinstance(one, Code) else ()
        written = [ast.unparse(decorator).removeprefix("dataclasses.") for decorator in decorators]
        is_simple = written in (["dataclass"], ["dataclass(frozen=True)"])
        return is_simple and len(self.get((one, "bases"))) <= 1

    def _declarations(self, node: ast.AST) -> list[ast.AST]:
        """Any keyword that moves a field. A class variable counts as one."""
        fields = [m for m in getattr(node, "body", []) if isinstance(m, ast.AnnAssign)]
        parts = [part for member in fields for part in ast.walk(member)]
        names = {getattr(part, "id", getattr(part, "attr", None)) for part in parts}
        return [ast.keyword("init", ast.Constant(0))] if names & {"ClassVar", "KW_ONLY"} else parts

    def _inherited(self, receiver: Box, name: str, arguments: Arguments) -> References:
        """From a base class outside the project."""
        bases = [one.name for one in self.lineage(receiver.of_class) if isinstance(one, External)]
        if all(harmless.is_among(base, harmless.PLAIN_BASES) for base in bases):
            return set()
        if all(base in (*harmless.MAPPINGS, *harmless.COLLECTORS) for base in bases):
            self.put(receiver, ITEMS, self.within(arguments.all))
            return self.get(receiver)
        return self.hand_over(arguments.all | {receiver})

    def method(self, receivers: References, name: str, arguments: Arguments) -> References:
        found: References = set()
        self.keep(arrays.among(arguments.named.get("out", set())), set())
        for receiver in receivers:
            if name == "_make" and is_class(receiver):
                found |= self.call({receiver}, Arguments(spread=self.items(arguments.all)))
            if isinstance(receiver, Box | Namespace):
                found |= self._method(receiver, name, arguments)
            # A field may hold a function, which is then called as a method is.
            has_fields = isinstance(receiver, Box) and receiver.kind == "instance"
            if has_fields or not isinstance(receiver, Box | Namespace):
                found |= self.call(self.attribute({receiver}, name), arguments)
        return found

    def _defined_method(
        self, receiver: Box | Code, functions: References, arguments: Arguments
    ) -> References:
        found: References = set()
        for function in functions:
            if not isinstance(function, Code) or is_class(function):
                continue
            decorators = {
                getattr(d, "id", "") for d in getattr(function.node, "decorator_list", ())
            }
            given = arguments.behind({receiver})
            if "classmethod" in decorators:
                owners: References = {receiver}
                given = arguments.behind(owners if is_class(receiver) else self.classes_of(owners))
            elif "staticmethod" in decorators or is_class(receiver):
                given = arguments
            found |= self.call({function}, given)
        return found

    def _method(self, receiver: Box | Code | Namespace, name: str, given: Arguments) -> References:
        if isinstance(receiver, Code):
            return self._defined_method(receiver, self.class_attribute(receiver, name), given)
        if arrays.is_array(receiver) and name not in harmless.KEEPING_METHODS:
            return self.numpy(name, given.behind({receiver}), is_method=True)
        if name in ("__setattr__", "__delattr__"):
            self.set_attribute({receiver}, None, given.all)
        if isinstance(receiver, Box) and receiver.kind == "instance":
            if functions := self.class_attribute(receiver.of_class, name):
                return self._defined_method(receiver, functions, given)
            if name == "_replace":
                return self.replaced({receiver}, given)
            if name == "_asdict":
                return {self.box("dict", self.get(receiver))}
            return self._inherited(receiver, name, given)
        if not isinstance(receiver, Box) or receiver.kind not in ("known", "opaque"):
            return self._container_method(receiver, name, given)
        functions = self.get("methods", name)
        found = self._defined_method(receiver, functions, given)
        if name in harmless.READING_METHODS | harmless.KEEPING_METHODS:
            return found | self._container_method(receiver, name, given)
        if name in _DRAWING:
            return found | {Box("known", "picture")}
        is_known = receiver.kind == "known" and name not in harmless.EXCEPTIONS
        is_ours = is_known or receiver.site == FROM_THE_TOOLKIT.site
        if functions and (is_ours or not self._reaches_a_mutable_constant(given.all | {receiver})):
            return found | {receiver}
        self.change(receiver)
        if name == "shuffle" and receiver.kind == "known" and given.positional:
            self.keep(given.at(0), set())
            return found
        if is_known or name in harmless.ARGUMENT_READERS:
            read = self.iterated(given) if name in harmless.DRAWS else given.all
            found |= self.values(given.at(0)) if name == "choice" else set()
            reached = self.within(read | self.get(receiver))
            return found | {self.box(receiver.kind, reached | self.call_back(reached))}
        return found | self.hand_over(given.all | {receiver})

    def numpy(self, name: str, given: Arguments, *, is_method: bool = False) -> References:
        changed = arrays.written(name, given, is_method=is_method)
        self.keep(arrays.among(self.within(changed)), set())
        if name == "tolist":
            self.put(rows := self.box("list"), ITEMS, {rows})
            return {rows}
        reached = self.within(given.all)
        return arrays.result(name, self.node, reached)

    def _reaches_a_mutable_constant(self, values: References) -> bool:
        return any(
            type(one) is Box
            and (one.kind in ("list", "dict") or arrays.is_array(one))
            and one.guard not in (None, FROZEN)
            for one in self.within(values)
        )

    def replaced(self, records: References, given: Arguments) -> References:
        is_shared = not self._reaches_a_mutable_constant(given.all)
        shared = {one for one in records if is_shared and is_plain({one})}
        copies = shared | self.copies(records - shared)
        for copy in copies:
            self.put(copy, ITEMS, given.spread)
            for name, values in given.named.items():
                self.put(copy, name, values)
        return copies

    def _container_method(self, receiver: Reference, name: str, given: Arguments) -> References:
        own: References = {receiver}
        if name in harmless.SCALAR_METHODS:
            return set()
        if name not in harmless.READING_METHODS | harmless.KEEPING_METHODS:
            if name.startswith("__") and name not in harmless.PLAIN_SPECIALS:
                self.change(receiver)
                return {ANYTHING}
            # A container has no other method, so this receiver is here only by approximation.
            exists = name[0] in "_*" or name in ("send", "throw", "fromkeys")
            return self.hand_over(given.all | own) if exists else set()
        if name in harmless.KEEPING_METHODS:
            is_whole = name in _KEEPING_WHOLE or name == "__setitem__"
            self.keep(own, given.all if is_whole else self.entries(given))
            self.keep(own, given.at(0) if is_whole else self.items(given.all), KEYS)
            self.call(given.named.get("key", set()), Arguments([self.items(own)]))
        if name in _TAKING:
            return self.values(own, self._written_key(name, given)) | given.after(1).all
        pair = self.row([self.items(own), self.values(own)], "pair")
        match name:
            case "copy":
                return self.copies(own)
            case "popitem":
                return {pair}
            case "items" | "most_common":
                return {self.box("list", [pair])}
            case "values":
                return {self.box("list", self.values(own))}
        return {self.box("list", self.items(own | given.all))}

    def _written_key(self, name: str, given: Arguments) -> str | None:
        """The key in a direct call such as `d.get("a")`."""
        match self.node:
            case ast.Call(ast.Attribute(attr=called), [ast.Constant(str(key)), *rest]):
                return key if called == name and len(given.positional) == 1 + len(rest) else None
        return None

    def iterated(self, given: Arguments) -> References:
        """The arguments, with the items of the first in its place."""
        return self.items(given.at(0)) | given.after(1).all

    def entries(self, given: Arguments) -> References:
        """What `update` or `extend` may take from its arguments."""
        sources = Arguments(given.positional, {}, given.spread).all
        found = self.values(sources) | Arguments([], given.named, given.spread).all
        return found | self.items({one for one in found if getattr(one, "kind", "") == "tuple"})
