"""Naming the definitions, and putting their text together as one translation."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from ... import _types as t
from ..._errors import Problem
from ..._imports.expectations import Expectation
from ..._types import Origin, Type
from ..._types.names import RUNTIME_NAMES, Pool, identifier
from ..._types.spelling import Spelling
from ..ir import terms as ir
from ..ir.calls import Group, in_dependency_order, is_recursive
from ..ir.primitive import Primitive
from ..ir.runtime import logic
from ..ir.terms import Definition
from ..representation.fast_copies.choice import FastCopies
from ..representation.searches import hashed_records
from ..sources.annotations import Annotations
from .declarations import Declaration, definition_group, type_declaration
from .fast_copies import fast_text_of
from .imports import runtime_imports

_OPENING = """\
section
open Extract.Py.Notation
set_option linter.unusedVariables false
set_option maxRecDepth 20000"""


@dataclass(eq=False)
class Function:
    """A Lean definition from `parameters` to `result`, or to `Res result` if it `fails`.

    That, and which of the types are graphs, is settled only when the compiler has finished.
    """

    name: str
    parameters: tuple[Type, ...]
    result: Type
    fails: bool
    origin: Origin
    # It takes a `Py.Dice` after the parameters, and gives a pair of its result and the dice.
    draws: bool = False


@dataclass(frozen=True)
class Translation:
    # The types come first. Each declaration follows those that it uses.
    declarations: tuple[Declaration, ...]
    spelling: Spelling
    # What the running modules must hold, for this to be their translation.
    expectations: tuple[Expectation, ...] = ()

    # The modules of the runtime that it needs. Each one left out spares a cold build.
    imports: list[str] = field(default_factory=list)
    # Under a host: where a set is taken in sorted order, though another might give another result.
    unordered: tuple[Problem, ...] = ()

    @property
    def draws(self) -> bool:
        return self.spelling.draws

    @property
    def text(self) -> str:
        """All of it, to stand in a namespace after `open Extract`."""
        return f"{self.types}\n\n{self.definitions}".strip() + "\n"

    def uses(self, *primitives: Primitive) -> bool:
        return any(not one.primitives.isdisjoint(primitives) for one in self.declarations)

    @property
    def without_fast_copies(self) -> list[str]:
        """Tactics that open a goal's definitions, until each fast copy has become its loop."""
        leading: dict[str, list[str]] = {}
        for one in self.declarations:
            if not one.is_recursive and (one.fast_copy or not leading.keys().isdisjoint(one.uses)):
                rewriting = [f"(try rewrite [{one.fast_copy}_eq])"] * bool(one.fast_copy)
                leading[one.name] = [*rewriting, f"(try delta {one.name})"]
        return [tactic for tactics in reversed(leading.values()) for tactic in tactics]

    @property
    def types(self) -> str:
        """The types, and below them what is derived from them."""
        types = [one for one in self.declarations if one.kind == "type"]
        derived = ["/-! How values are compared and ordered. -/"] * bool(types)
        return "\n\n".join(
            [*(one.lean for one in types), *derived, *(one.instances for one in types)]
        )

    @property
    def definitions(self) -> str:
        texts = [one.lean for one in self.declarations if one.kind != "type"]
        return "\n\n".join([_OPENING, *texts, "end"] if texts else [])


class Assembly:
    def __init__(self, annotations: Annotations, reserved: Iterable[str]) -> None:
        self._annotations = annotations
        self._pool = Pool([*RUNTIME_NAMES, *reserved])
        self._entry_names: set[str] = set()
        self.spelling = Spelling(self._pool, annotations.aliases)

    def entry_name(self, wanted: str) -> str:
        self._entry_names.add(name := self._free_name(wanted))
        return name

    def _free_name(self, wanted: str) -> str:
        *prefix, last = wanted.split(".")
        # Inside `a.b`, Lean reads a bare `b` as `a.b`, so no other definition may be called `b`.
        if not prefix or identifier(last) in {*self._entry_names, *self.spelling.declared.values()}:
            return self._pool.take("_".join([*prefix, last]))
        self._pool.taken.add(identifier(last))
        owner = ".".join(identifier(part + "'" * (part in RUNTIME_NAMES)) for part in prefix)
        name = f"{owner}.{identifier(last)}"
        if name in self._pool.taken or owner in self.spelling.declared.values():
            return self._pool.take("_".join([*prefix, last]))
        self._pool.taken.add(name)
        return name

    def translation(
        self,
        roots: Iterable[tuple[Definition, Function]],
        needed: Iterable[Type],
        modifier: str,
        name_loops: Callable[
            [list[Group]], tuple[Mapping[Definition, list[Definition]], FastCopies]
        ],
    ) -> Translation:
        names: dict[Definition, str] = {}
        for root, function in roots:
            inner = _wrapped(root)
            names[inner if inner and inner not in names else root] = function.name
            _settle(function, root)
        groups = in_dependency_order(list(names))
        definitions = [definition for group in groups for definition in group]
        types = [*needed, *(type_ for one in definitions for type_ in _types_in(one))]
        for type_ in dict.fromkeys(types):
            self.spelling.type(type_)
        for definition in definitions:
            if definition not in names:
                names[definition] = self._pool.take(definition.wanted_name)
        fuelled = {
            definition: self._pool.take(f"{definition.wanted_name}_fuelled")
            for group in filter(is_recursive, groups)
            for definition in group
        }
        loops, copies = name_loops(groups)
        for definition, own in loops.items():
            stem = "".join(c for c in names[definition].replace(".", "_") if c not in "«»")
            for loop in sorted(own, key=lambda loop: loop.origin.line):
                names[loop] = self._pool.take(f"{stem}_loop")
        calls = names | {loop: self._pool.take(f"{names[loop]}_fast") for loop in copies}
        printed = [
            self._with_fast_copy(declaration, copies, names, calls)
            for group in groups
            for each in [*([loop] for one in group for loop in loops[one]), group]
            for declaration in definition_group(
                self.spelling, each, names, calls, fuelled, self._pool.taken, modifier
            )
        ]
        classes = self._annotations.classes
        sources = {type_: found.module.excerpt(found.statement) for type_, found in classes.items()}
        hashed = hashed_records(term for one in names for term in ir.walk(one.body))
        declared = [
            type_declaration(
                self.spelling, one, sources.get(one, ""), modifier, is_hashed=one in hashed
            )
            for one in list(self.spelling.declared)
        ]
        used = {f"Extract.{p.module}" for one in printed for p in one.primitives if p.module}
        inside = (term for copy in copies.values() for term in ir.walk(copy.body))
        used |= {
            f"Extract.{x.primitive.module}"
            for x in inside
            if isinstance(x, ir.Apply) and x.primitive.module
        }
        used |= {"Extract.Arrays"} if self.spelling.has_arrays else set()
        imports = [*runtime_imports(set(types), self.spelling.draws), *sorted(used)]
        return Translation((*declared, *printed), self.spelling, imports=imports)

    def _with_fast_copy(
        self,
        declaration: Declaration,
        copies: FastCopies,
        names: Mapping[Definition, str],
        calls: Mapping[Definition, str],
    ) -> Declaration:
        if (loop := declaration.definition) is None or loop not in copies:
            return declaration
        text = fast_text_of(self.spelling, loop, copies[loop], names, calls, self._pool.taken)
        return replace(declaration, fast_copy=calls[loop], closing=f"\n\n{text}")


def _settle(function: Function, root: Definition) -> None:
    function.fails, function.result = root.fails, root.result
    function.parameters = tuple(one.type for one in root.parameters)
    if function.parameters and t.parts(function.parameters[-1]) == (t.DICE,):
        function.parameters, function.result = function.parameters[:-1], root.result.parts[0]
        function.draws = True


def _wrapped(root: Definition) -> Definition | None:
    """The definition to which an entry only passes its arguments on."""
    body = root.body
    if isinstance(body, ir.Let) and ir.is_of(body.body, logic.UNREACHABLE):
        body = body.value
    is_same = isinstance(body, ir.Call) and (body.arguments, body.type) == (
        root.parameters,
        root.result,
    )
    return body.definition if isinstance(body, ir.Call) and is_same else None


def _types_in(definition: Definition) -> Iterator[Type]:
    yield from (parameter.type for parameter in definition.parameters)
    yield definition.result
    yield from (part.type for part in ir.walk(definition.body))
