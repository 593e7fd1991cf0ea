"""A copy of the definitions that have loops, with the marks of `Extract.Laws.Marked`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

from .. import _types as t
from .._compiler.ir import terms as ir
from .._compiler.ir.terms import Definition, Term, Var
from .._compiler.printing.terms import Printer, indented
from .._compiler.program import Function, Translation
from .._types import Origin, Type
from .._types.names import RUNTIME_NAMES
from .._types.spelling import enclosed
from .outline import Outline, Scope, Stepped, Visit
from .sites import Part, Site, parameters
from .soundness import soundness

# Whether each `while` loop and recursion has the fuel that its variant asks for.
TOTAL: Final = "is_total'"
_OWN: Final = ("Laws", "Proved", "Contract", TOTAL, "ask'")


class Marking:
    """`parts` are numbered from 1. Each has a function of the variables that it reads."""

    def __init__(
        self, translation: Translation, outline: Outline, parts: Mapping[Part, Function]
    ) -> None:
        self.outline, self.parts, self.spelling = outline, parts, translation.spelling
        self.numbers = {part: number for number, part in enumerate(parts, 1)}
        self._calls = {d: one.name for d, one in outline.declarations.items()}
        declared = (one.fuelled or one.name for one in translation.declarations)
        self._taken = {*RUNTIME_NAMES, *_OWN, *self._calls.values(), *declared}
        self._inputs = tuple(outline.inputs.values())
        # What is to be unfolded before the copy is followed.
        self.names: list[str] = []

    def name(self, definition: Definition, what: str = "marked") -> str:
        return f"Proved.{self._calls[definition]}.{what}"

    def definitions(self) -> str:
        texts = []
        for definition, (call, back) in self.outline.recursions.items():
            result = back[1][back[0].state[0]] if back[0].state else Var(definition.result)
            assert isinstance(result, Var)
            before = self._invariant(*call, *self._inputs, *definition.parameters)
            after = self._invariant(*back, result)
            texts += [
                self._defined(definition, "before", before, "Laws.Parts"),
                self._defined(definition, "after", after, "Laws.Parts", result),
                self._defined(definition, "variant", self._variant(*call), "Int"),
            ]
        for definition, body in self.outline.bodies.items():
            texts.append(self._defined(definition, "marked", self._marked(body, definition)))
        return "\n".join(texts)

    def _defined(
        self, owner: Definition, what: str, body: Term, type_: str = "", *more: Var
    ) -> str:
        printer = _Marker(self.spelling, self._calls, self._taken)
        own = f"({TOTAL} : Bool) " * (what == "marked")
        own += "(fuel : Nat) " * (what == "marked" and owner in self.outline.recursions)
        with printer.binding((*self._inputs, *owner.parameters, *more), body) as binders:
            own += "".join(f"({binder}) " for binder in binders)
            if type_:
                text = printer.expression(body)
            else:
                type_ = printer.result(owner.result, owner.fails)
                text = printer.body(body, owner.result, owner.fails)
        self.names.append(self.name(owner, what))
        marks = "@[reducible, simp] " * (what != "marked")
        return f"{marks}noncomputable def {self.names[-1]} {own}: {type_} :=\n{indented(text)}\n"

    def _lean(self, head: str, *arguments: Term, like: Term | None = None) -> Term:
        """Lean's text, applied to terms. It has the type of `like`, and fails if that does."""
        callee = Definition(head, Origin("", 0), "", fails=bool(like and ir.fails(like)))
        self._calls[callee] = head
        return ir.Call(like.type if like else t.NEVER, callee, arguments)

    def _applied(self, part: Part, values: Scope) -> Term:
        read = (values[name] for name in parameters(part, self.outline.sites[part.site]))
        return self._lean(self.parts[part].name, *read)

    def _own(self, site: Site | None, *, is_variant: bool) -> list[Part]:
        name = site and site.name
        return [one for one in self.parts if (one.site, one.is_variant) == (name, is_variant)]

    def _invariant(self, site: Site | None, values: Scope, *held: Var) -> Term:
        """It also says that the arrays which these variables hold are sound."""
        whole = self._lean("True")
        for part in reversed(self._own(site, is_variant=False)):
            true = self._lean("Res.ok true" if self.parts[part].fails else "true")
            holds = self._lean("Eq", self._applied(part, values), true)
            whole = self._lean(
                "And", self._lean(f"ask' (nat_lit {self.numbers[part]})", holds), whole
            )
        # These come first, since the other parts are simplified with them.
        for one in held:
            if facts := soundness(one.type, "held''", self.spelling):
                said = f"fun (held'' : {self.spelling.type(one.type)}) => {' ∧ '.join(facts)}"
                sound = self._lean("ask' (nat_lit 0)", self._lean(f"({said})", one))
                whole = self._lean("And", sound, whole)
        return self._lean("fun ask' =>", whole)

    def _variant(self, site: Site | None, values: Scope) -> Term:
        own = self._own(site, is_variant=True)
        return self._applied(own[0], values) if own else ir.constant(0)

    def variant_number(self, site: Site | None) -> int:
        return next((self.numbers[one] for one in self._own(site, is_variant=True)), 0)

    def _marked(self, term: Term, owner: Definition) -> Term:
        def marked(inner: Term) -> Term:
            return self._marked(inner, owner)

        match term:
            case ir.Let() if not isinstance(term, Stepped):
                is_branching = ir.continuations(term.value) and ir.fails(term.value)
                whole = _Whole(term.variable.type, term.variable, term.value, marked(term.body))
                return whole if is_branching else replace(term, body=whole.body)
            case ir.Call(definition=callee) if callee in self.outline.bodies:
                return self._call(term, owner)
            case ir.Apply() if visit := self.outline.visits.get(term):
                *items, start, function = term.arguments
                return self._loop(visit, items, start, ir.rebuilt(function, marked))
        return ir.rebuilt(term, marked) if ir.continuations(term) else term

    def _call(self, call: ir.Call, caller: Definition) -> Term:
        callee, given = call.definition, (*self._inputs, *call.arguments)
        if callee not in self.outline.recursions:
            return self._lean(f"{self.name(callee)} {TOTAL}", *given, like=call)
        fuel = self._lean("fuel")
        if callee is not caller:
            variant = self._lean(self.name(callee, "variant"), *given)
            fuel = self._lean(f"Laws.fuel {TOTAL} Py.depth", variant)
        inner = self._lean(self.outline.declarations[callee].fuelled, fuel, *call.arguments)
        return self._lean("Laws.Marked.within", ir.bundle(list(self._inputs)), inner, like=call)

    def _loop(self, visit: Visit, items: Sequence[Term], start: Term, body: Term) -> Term:
        site, kind = visit.site, visit.loop.primitive.lean.removeprefix("Py.")
        holds = self._invariant(site, visit.values, visit.state)
        if not items:
            variant = ir.Lambda(t.INT, (visit.state,), self._variant(site, visit.values))
            head = f"Laws.Marked.whileM {TOTAL} (nat_lit {self.variant_number(site)})"
            invariant = ir.Lambda(t.NEVER, (visit.state,), holds)
            return self._lean(head, invariant, variant, body, start, like=visit.loop)
        over = items if visit.walk == "list" else ir.children(items[0])
        walk = self._lean(f"Laws.Walk.{visit.walk}", *over)
        invariant = ir.Lambda(t.NEVER, (visit.cursor, visit.state), holds)
        return self._lean(f"Laws.Marked.{kind}", walk, invariant, body, start, like=visit.loop)


class _Whole(ir.Let):
    """Its value has paths, which are left to `simp`."""


class _Marker(Printer):
    def body(self, term: Term, type_: Type, monadic: bool) -> str:
        if isinstance(term, _Whole) or (isinstance(term, Stepped) and not ir.fails(term.value)):
            is_whole = isinstance(term, _Whole)
            value = enclosed(self.body(term.value, term.variable.type, is_whole))
            head = (
                f"Py.bind (Laws.Marked.whole {value})" if is_whole else f"Laws.Marked.named {value}"
            )
            with self.binding((term.variable,), term.body) as (binder,):
                return f"{head} fun ({binder}) =>\n{self.body(term.body, type_, monadic)}"
        text = super().body(term, type_, monadic)
        return f"Laws.Marked.branch (\n{indented(text)})" if isinstance(term, ir.Match) else text
