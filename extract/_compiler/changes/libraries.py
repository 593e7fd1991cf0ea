"""Calling what is outside the project, by the lists of `harmless.py`."""

import ast
import builtins
import sys
from contextlib import suppress
from functools import cache

from ..sources import harmless
from ..sources.harmless import is_among
from ..sources.modules import External, Modules
from . import arrays
from .calls import Calls
from .heap import ITEMS, KEYS, is_class, namespaces, slot_of
from .references import ANYTHING, Arguments, Box, Code, References

_CONTAINERS = ("list", "dict", "set", "tuple", "frozenset", "collections.deque")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_ROWS = ("zip", "itertools.product", "itertools.zip_longest")


class Libraries(Calls):
    def __init__(self, modules: Modules) -> None:
        super().__init__(modules)
        self._as_class = cache(_as_class)

    def library(self, name: str, given: Arguments) -> References:
        found = self._reflection(name, given)
        if found is None:
            found = self._collection(name, given)
        return self._other(name, given) if found is None else found

    def _written_name(self, name: str) -> str | None:
        """The attribute that a direct call such as `getattr(x, "a")` names."""
        match self.node:
            case ast.Call(callee, [ast.expr() as first, ast.Constant(str(text)), *_]):
                is_direct = (
                    getattr(callee, "id", getattr(callee, "attr", "")) == name.split(".")[-1]
                )
                return text if is_direct and not isinstance(first, ast.Starred) else None
        return None

    def _reflection(self, name: str, given: Arguments) -> References | None:
        first = given.at(0)
        match name:
            case "getattr":
                return self.attribute(first, self._written_name(name)) | given.at(2)
            case "setattr" | "delattr" | "object.__setattr__" | "object.__delattr__":
                self.set_attribute(first, self._written_name(name), given.at(2))
                return set()
            case "type" if len(given.positional) == 1:
                return self.classes_of(first)
            case "vars" if given.positional or given.spread:
                return namespaces(first)
            case "globals" | "locals" | "vars":
                in_function = name != "globals" and isinstance(self.context, _FUNCTIONS)
                own = self.box("dict", self.get(self.context) | self.get(self.module))
                return {own} if in_function else namespaces({self.module})
            case "operator.attrgetter":
                texts = [getattr(part, "value", None) for part in getattr(self.node, "args", [0])]
                is_plain = all(isinstance(text, str) and "__" not in text for text in texts)
                return None if is_plain else {ANYTHING}
        if is_among(name, harmless.WINDOWS):
            return {ANYTHING}
        top = name.split(".")[0]
        is_standard = top in sys.stdlib_module_names and not is_among(name, harmless.CONFINED)
        if name in harmless.RUNNING_TEXT or is_standard or name == "*":
            self.note(ANYTHING, name)
            return set()
        return None

    def _collection(self, name: str, given: Arguments) -> References | None:
        first, positional = given.at(0), Arguments(given.positional, {}, given.spread).all
        owner, _, method = name.rpartition(".")
        if name in harmless.COLLECTORS or name in harmless.CHOOSERS:
            items = self.items(positional)
            is_test = name.endswith(("filter", "while", "filterfalse"))
            self.call(given.named.get("key", first if is_test else set()), Arguments([items]))
            if name in harmless.COLLECTORS:
                if name == "iter" and given.positional[1:]:
                    items |= self.call(first, Arguments())
                return {self.box(harmless.COLLECTORS[name], items)}
            if name == "next":
                self.keep(first, set())
            whole = given.after(1).all if name == "next" or not given.positional[1:] else positional
            return items | whole
        if name in harmless.MAPPINGS:
            default = self.call(first, Arguments()) if name.endswith("defaultdict") else set()
            given = given.after(1) if name.endswith("defaultdict") else given
            first = given.at(0)
            unnamed = Arguments(given.positional, {}, given.spread)
            box = self.box("dict", default | self.entries(unnamed) | given.at(1))
            for key, values in given.named.items():
                self.put(box, slot_of(key), values)
            self.put(box, KEYS, self.items(self.items(first)) | self.items(first))
            return {box}
        if name in _ROWS:
            row = self.row([self.items(one) for one in given.positional])
            self.put(row, ITEMS, self.items(given.spread) | given.named.get("fillvalue", set()))
            if "repeat" in given.named:
                self.put(row, ITEMS, self.items(positional))
            return {self.box("iterator", [row])}
        if owner in _CONTAINERS:
            return self.method(first, method, given.after(1))
        match name:
            case "itertools.chain.from_iterable":
                return {self.box("iterator", self.items(self.items(first)))}
            case "operator.getitem":
                return self.values(first) | self.copies(first, "operator")
            case "enumerate":
                return {self.box("iterator", [self.row([set(), self.items(given.all)])])}
            case "map":
                each = Arguments(list(map(self.items, given.positional[1:])))
                each.spread = self.items(given.spread)
                return {self.box("iterator", self.call(first, each))}
            case "sum":
                added = self.items(first) | given.after(1).all
                return self.copies(added, "sum") | self.implicit(added, added)
            case "copy.copy":
                return self.copies(first)
            case "copy.deepcopy" | "dataclasses.asdict" | "dataclasses.astuple":
                inside = self.within(first)
                kept = {one for one in inside if not isinstance(one, Box)}
                classes = {one.of_class for one in inside if isinstance(one, Box) and one.of_class}
                copies: References = {Box("instance", self.node, code) for code in classes}
                copies.add(self.box("known", kept))
                copies |= {arrays.NEW} if arrays.among(inside) else set()
                for copy in copies:
                    self.put(copy, ITEMS, copies)
                return copies | self.implicit(inside, set())
            case "types.SimpleNamespace":
                made = Box("instance", self.node)
                self.put(made, ITEMS, self.entries(Arguments(given.positional, {}, given.spread)))
                for field, values in given.named.items():
                    self.put(made, field, values)
                return {made}
            case "collections.namedtuple" if not given.spread and not given.named:
                if record := self._as_class(self.node):
                    self.put((Code(record), "bases"), ITEMS, {External("typing.NamedTuple")})
                    return {Code(record)}
            case "random.shuffle":
                for one in given.all:
                    self.change(one, handed=True)
                return self.implicit(given.all, set())
            case "dataclasses.replace":
                return self.replaced(first, given)
            case "dataclasses.field":
                factory = given.named.get("default_factory", set())
                return given.named.get("default", set()) | self.call(factory, Arguments())
        return None

    def _other(self, name: str, given: Arguments) -> References:
        everything, first = given.all, given.at(0)
        last = name.rpartition(".")[2]
        if last in harmless.EXCEPTIONS or last == "*":
            for one in first if last == "update_wrapper" else ():
                self.note(one, None)
            return self.hand_over(everything)
        if name in harmless.WRAPPERS:
            for one in filter(is_class, first) if name in harmless.CLASS_REWRITERS else ():
                if isinstance(one, Code) and self.node not in getattr(
                    one.node, "decorator_list", ()
                ):
                    self.note(one, None)
            if name == "functools.wraps":
                return {External("typing.final")}
            return given.at(1) if name == "typing.cast" else first or {External(name)}
        if is_among(name, harmless.SCALAR_FUNCTIONS):
            if name in ("any", "all"):
                self.keep({one for one in first if getattr(one, "kind", "") == "iterator"}, set())
            return self.implicit(everything, set()) if name in ("abs", "round", "pow") else set()
        if is_among(name, harmless.CHANGING_THE_FIRST) and not is_among(name, harmless.READERS):
            self.keep(first, given.after(1).all)
            return self.items(first)
        reached = self.within(self.iterated(given) if name in harmless.ITERATING else everything)
        if is_among(name, harmless.COPIERS):
            rows = {one for one in reached if getattr(one, "kind", "") in ("list", "tuple")}
            keeps_rows = any(getattr(n, "id", "") == "object" for n in ast.walk(self.node))
            if name.startswith("extract"):
                return {arrays.NEW if name.endswith("to_numpy") else Box("known", "picture")}
            # `np.add.at` is known here as `numpy.add`.
            is_at = getattr(getattr(self.node, "func", None), "attr", "") == "at"
            is_numpy = name.startswith("numpy") and not name.startswith("numpy.random")
            if is_numpy and arrays.is_copying(last) and not keeps_rows and not is_at:
                return self.numpy(last, given)
            results = self.call_back(reached)
            if name.startswith("numpy"):
                made = self.numpy("at" if is_at else last, given)
                others = (reached if keeps_rows else reached - rows) - arrays.among(reached)
                objects = {one for one in others | results if not isinstance(one, External)}
                return made if is_numpy and not objects else made | {self.box("known", objects)}
            for keyword in ("out", "output", "dst"):
                self.keep(arrays.among(given.named.get(keyword, set())), set())
            reached |= arrays.views(reached)
            return {self.box("known", results | (reached if keeps_rows else reached - rows))}
        is_error = isinstance(error := getattr(builtins, name, None), type) and issubclass(
            error, BaseException
        )
        if is_error or is_among(name, harmless.READERS):
            results = self.call_back(reached)
            found: References = {self.box("known", reached | results)}
            if name == "functools.reduce":
                return found | results | (given.after(2).all or self.items(given.at(1)))
            if name in harmless.PASSING_ON:
                found |= reached | results
            return {self.box("iterator", found)} if name.startswith("itertools.") else found
        return self.hand_over(everything)


def _as_class(call: ast.AST) -> ast.ClassDef | None:
    """The class that `namedtuple(...)` makes, if its fields are written out."""
    match call:
        case ast.Call(ast.Name("namedtuple") | ast.Attribute(attr="namedtuple"), [_, written]):
            with suppress(ValueError, TypeError, SyntaxError):
                fields = ast.literal_eval(written)
                names = fields.replace(",", " ").split() if isinstance(fields, str) else fields
                (made,) = ast.parse("class _:" + "".join(f"\n {n}: object" for n in names)).body
                return made if isinstance(made, ast.ClassDef) else None
    return None
