"""Types and definitions as Lean declarations, each with its docstring and its source line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ... import _types as t
from ..._types import Origin, Type
from ..._types.names import docstring
from ..._types.spelling import Spelling
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.terms import Definition
from ..lattice import has_order
from ..representation.searches import has_hash
from .terms import Printer, indented

# The `Same` and `Ordered` of a type with one value.
_SINGLETON = (" := ⟨fun _ _ => true, fun _ => rfl, fun _ => rfl⟩", " := ⟨fun _ _ => .eq⟩")


@dataclass(frozen=True)
class Declaration:
    """Functions that call each other share one `mutual` block, the `opening` of the first.

    Later stages go by the other fields, and never search the text.
    """

    name: str
    kind: Literal["type", "function", "constant", "loop"]
    # Without its docstring.
    code: str
    python: str
    origin: Origin | None
    uses: tuple[str, ...] = ()
    # For a type: how its values are compared and ordered.
    instances: str = ""
    is_recursive: bool = False
    primitives: frozenset[Primitive] = frozenset()
    integers: frozenset[int] = frozenset()
    # How many terms it is made of.
    size: int = 0
    # A type's fields or constructors.
    members: tuple[str, ...] = ()
    # What must stand before it: the block in which a recursion counts down its fuel.
    opening: str = ""
    # The name of a recursive function's form that takes the fuel.
    fuelled: str = ""
    # For a loop that has a fast copy: its name, and the text that defines it and proves it equal.
    fast_copy: str = ""
    closing: str = ""
    definition: Definition | None = field(default=None, compare=False, repr=False)

    @property
    def lean(self) -> str:
        return self.opening + _heading(self.origin) + self.code + self.closing


def _heading(origin: Origin | None) -> str:
    if origin is None or not origin.path:
        return ""
    source = f"`{origin.path}:{origin.line}`"
    return docstring(f"{origin.doc}\n\n{source}" if origin.doc else source) + "\n"


def type_declaration(
    spelling: Spelling, type_: Type, python: str, modifier: str, *, is_hashed: bool
) -> Declaration:
    name, origin = spelling.type(type_), getattr(type_, "origin", None)
    if isinstance(type_, t.Record):
        shape, same, order = _structure(spelling, type_, name)
    elif isinstance(type_, t.Union):
        shape, same, order = _union(spelling, type_, name)
    else:
        assert isinstance(type_, t.Enum | t.Choice)
        shape, same, order = _enumeration(spelling, type_, name)
    instances = [f"{modifier}instance : Same {name}{same}"]
    if has_order(type_):
        instances.append(f"{modifier}instance : Ordered {name}{order}")
    if is_hashed and isinstance(type_, t.Record):
        fields = ", ".join(
            x for x, held in type_.paired(type_.places("a", spelling)) if has_hash(held)
        )
        instances.append(f"instance : Py.Hashed {name} := ⟨fun a => Py.Hashed.hash ({fields})⟩")
    uses = [spelling.declared[inner] for inner in t.within(type_)[1:] if inner in spelling.declared]
    names = type_.fields if isinstance(type_, t.Record) else getattr(type_, "members", ())
    return Declaration(
        *(name, "type", shape, python, origin, tuple(dict.fromkeys(uses)), "\n\n".join(instances)),
        members=tuple(spelling.case(type_, member) for member in names),
    )


def _nested(head: str, terms: list[str]) -> str:
    return "".join(f"{head} ({term}) <|\n    " for term in terms[:-1]) + terms[-1]


def _structure(spelling: Spelling, record: t.Record, name: str) -> tuple[str, str, str]:
    fields = {
        spelling.field(record, key): spelling.type(held) for key, held in record.fields.items()
    }
    shape = f"structure {name} where" + "".join(
        f"\n  {key} : {held}" for key, held in fields.items()
    )
    if not fields:
        return shape, *_SINGLETON
    conjunction = "Py.and_eq, Bool.and_eq_true, " * (len(fields) > 1)
    # The kernel's cache knows a field that it has compared before, but not a projection of it.
    left, right = ([f"{side}{n}" for n in range(len(fields))] for side in "ab")
    opened = f"a.casesOn fun {' '.join(left)} => b.casesOn fun {' '.join(right)} =>"
    compared = _nested("Py.and", [f"same {a} {b}" for a, b in zip(left, right, strict=True)])
    same = (
        f" where\n  same a b := {opened}\n    {compared}\n"
        "  same_iff {a b} := by\n    cases a; cases b\n"
        f"    simp only [{conjunction}same_iff, {name}.mk.injEq]"
    )
    order = _nested("Py.thenCmp", [f"cmp a.{key} b.{key}" for key in fields])
    return shape, same, f" where\n  cmp a b :=\n    {order}"


def _enumeration(spelling: Spelling, type_: t.Enum | t.Choice, name: str) -> tuple[str, str, str]:
    cases = [spelling.case(type_, member) for member in type_.members]
    shape = f"inductive {name} where" + "".join(f"\n  | {case}" for case in cases)
    if len(cases) == 1:
        return shape, *_SINGLETON
    listed = ", ".join(f".{case}" for case in cases)
    same = f" :=\n  .byList {name}.ctorIdx [{listed}] fun a => by cases a <;> rfl"
    return shape, same, " := ⟨fun a b => cmp a.ctorIdx b.ctorIdx⟩"


def _union(spelling: Spelling, union: t.Union, name: str) -> tuple[str, str, str]:
    cases = {spelling.case(union, member): spelling.type(member) for member in union.members}
    shape = f"inductive {name} where" + "".join(
        f"\n  | {case} (value : {held})" for case, held in cases.items()
    )

    def paired(operation: str) -> str:
        return f" where\n  {operation}" + "".join(
            f"\n    | .{c} a, .{c} b => {operation} a b" for c in cases
        )

    same = (
        paired("same")
        + "\n    | _, _ => false\n  same_iff {a b} := by cases a <;> cases b <;> simp"
    )
    return shape, same, paired("cmp") + "\n    | a, b => cmp a.ctorIdx b.ctorIdx"


def definition_group(
    spelling: Spelling,
    group: list[Definition],
    names: Mapping[Definition, str],
    calls: Mapping[Definition, str],
    fuelled: Mapping[Definition, str],
    taken: set[str],
    modifier: str,
) -> list[Declaration]:
    """One definition, or several that are recursive and so count down their fuel."""
    inside = {
        definition: f"{fuelled[definition]} fuel" for definition in group if definition in fuelled
    }
    recursive, texts = [], []
    for definition in group:
        printer = Printer(spelling, {**calls, **inside}, taken)
        with printer.binding(definition.parameters, definition.body) as binders:
            signature = "".join(f" ({binder})" for binder in binders)
            signature += f" : {printer.result(definition.result, definition.fails)} :="
            body = printer.body(definition.body, definition.result, definition.fails)
            arguments = "".join(
                f" {printer.names[parameter]}" for parameter in definition.parameters
            )
        if inside:
            counted = f"match fuel with\n| .zero => .unknown\n| .succ fuel =>\n{indented(body)}"
            head = f"{modifier}def {fuelled[definition]} (fuel : Nat){signature}"
            recursive.append(f"{head}\n{indented(counted)}\ntermination_by structural fuel\n")
            body = f"{fuelled[definition]} Py.depth{arguments}"
        # A loop unfolds with the function that it came from.
        marks = "@[simp] " * (definition.kind == "loop") + modifier
        head = f"{marks}def {names[definition]}{signature}"
        texts.append(f"{head}\n{indented(body)}")
    found = [
        _declaration(definition, text, names, fuelled.get(definition, ""))
        for definition, text in zip(group, texts, strict=True)
    ]
    opening = "mutual\n" + "\n".join(recursive) + "end\n\n" if recursive else ""
    return [replace(found[0], opening=opening), *found[1:]]


def _declaration(
    definition: Definition, text: str, names: Mapping[Definition, str], fuelled: str
) -> Declaration:
    inside = list(ir.walk(definition.body))
    return Declaration(
        names[definition],
        definition.kind,
        text,
        definition.python,
        definition.origin if definition.origin.path else None,
        tuple(names[callee] for callee in ir.called(definition.body)),
        is_recursive=bool(fuelled),
        fuelled=fuelled,
        primitives=frozenset(term.primitive for term in inside if isinstance(term, ir.Apply)),
        integers=frozenset(n for n in map(ir.known_int, inside) if n is not None),
        size=len(inside),
        definition=definition,
    )
