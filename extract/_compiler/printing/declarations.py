"""Types and definitions as Lean declarations, each with its docstring and its source line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ... import _types as t
from ..._types import Origin, Type
from ..._types.names import docstring
from ..._types.spelling import Spelling
from .. import ir
from ..ir import Definition, Term
from ..lattice import has_order
from .terms import Printer, indented

# The `Same` and `Ordered` of a type with one value.
_SINGLETON = (" := ⟨fun _ _ => true, fun _ => rfl, fun _ => rfl⟩", " := ⟨fun _ _ => .eq⟩")


@dataclass(frozen=True)
class Declaration:
    """Functions that call each other share one `mutual` block, in the `lean` of the first."""

    name: str
    kind: Literal["type", "function", "constant"]
    lean: str
    python: str
    origin: Origin | None
    uses: tuple[str, ...] = ()


def _heading(origin: Origin | None) -> str:
    if origin is None or not origin.path:
        return ""
    source = f"`{origin.path}:{origin.line}`"
    return docstring(f"{origin.doc}\n\n{source}" if origin.doc else source) + "\n"


def type_declaration(spelling: Spelling, type_: Type, python: str) -> Declaration:
    name, origin = spelling.type(type_), getattr(type_, "origin", None)
    if isinstance(type_, t.Record):
        shape, same, order = _structure(spelling, type_, name)
    elif isinstance(type_, t.Union):
        shape, same, order = _union(spelling, type_, name)
    else:
        assert isinstance(type_, t.Enum | t.Choice)
        shape, same, order = _enumeration(spelling, type_, name)
    pieces = [_heading(origin) + shape, f"instance : Same {name}{same}"]
    if has_order(type_):
        pieces.append(f"instance : Ordered {name}{order}")
    uses = [spelling.declared[inner] for inner in t.within(type_)[1:] if inner in spelling.declared]
    return Declaration(
        name, "type", "\n\n".join(pieces), python, origin, tuple(dict.fromkeys(uses))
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
    order = _nested("Py.thenCmp", [f"cmp a.{field} b.{field}" for field in fields])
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


def called(body: Term) -> list[Definition]:
    found = (
        getattr(part, "definition", None) or getattr(part, "named", None) for part in ir.walk(body)
    )
    return list(dict.fromkeys(filter(None, found)))


def definition_group(
    spelling: Spelling,
    group: list[Definition],
    names: Mapping[Definition, str],
    fuelled: Mapping[Definition, str],
    taken: set[str],
) -> list[Declaration]:
    """One definition, or several that are recursive and so count down their fuel."""
    inside = {
        definition: f"{fuelled[definition]} fuel" for definition in group if definition in fuelled
    }
    recursive, texts = [], []
    for definition in group:
        printer = Printer(spelling, {**names, **inside}, taken)
        with printer.binding(definition.parameters, definition.body) as binders:
            signature = "".join(f" ({binder})" for binder in binders)
            signature += f" : {printer.result(definition.result, definition.fails)} :="
            body = printer.body(definition.body, definition.result, definition.fails)
            arguments = "".join(
                f" {printer.names[parameter]}" for parameter in definition.parameters
            )
        if inside:
            counted = f"match fuel with\n| .zero => .unknown\n| .succ fuel =>\n{indented(body)}"
            head = f"def {fuelled[definition]} (fuel : Nat){signature}"
            recursive.append(f"{head}\n{indented(counted)}\ntermination_by structural fuel\n")
            body = f"{fuelled[definition]} Py.depth{arguments}"
        texts.append(
            f"{_heading(definition.origin)}def {names[definition]}{signature}\n{indented(body)}"
        )
    if recursive:
        texts[0] = "mutual\n" + "\n".join(recursive) + f"end\n\n{texts[0]}"
    return [
        Declaration(
            names[definition],
            "constant" if definition.is_constant else "function",
            text,
            definition.python,
            definition.origin if definition.origin.path else None,
            tuple(names[callee] for callee in called(definition.body)),
        )
        for definition, text in zip(group, texts, strict=True)
    ]
