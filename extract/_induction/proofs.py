"""The theorem that a law holds, from the invariants of its loops and recursions."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from .._compiler.ir.calls import in_dependency_order
from .._compiler.ir.runtime import loops
from .._compiler.ir.terms import Definition
from .._compiler.program import Declaration, Function, Translation
from .._types import Type
from .._types.names import identifier
from .instances import type_instances
from .marking import TOTAL, Marking
from .outline import Outline
from .sites import Part
from .soundness import soundness

# Heartbeats, unlike seconds, give up at the same point on every machine.
_HEARTBEATS_A_PART: Final = 25_000
_MOST_HEARTBEATS: Final = 300_000
# Each module of lemmas, with how the names of its primitives begin.
_LEMMAS: Final = {
    "Laws.Arrays": ("Np.",),
    "Lemmas.Arrays.Blanks": ("Np.empty", "Np.isWritten"),
    "Lemmas.Arrays.Lines": ("Np.sort", "Np.argsort", "Np.cumsum"),
    "Lemmas.Arrays.Pictures": ("Np.ofScreen", "Np.ofSprite", "Np.toScreen", "Np.toSprite"),
    "Lemmas.Arrays.Places": ("Np.gather", "Np.ndindex", "Np.unravelIndex", "Np.Reduction.arg"),
    "Lemmas.Arrays.Products": ("Np.matmul",),
    "Lemmas.Arrays.Stacks": ("Np.expandDims", "Np.stack", "Np.ofItems", "Np.indices"),
    "Lemmas.Arrays.Tallies": ("Np.unique", "Np.counts", "Np.bincount"),
    "Lemmas.Arrays.Tiles": ("Np.tile", "Np.kron", "Np.diagonals"),
    "Lemmas.Stores": ("Py.Store.", "Py.Numbering."),
    "Lemmas.Numerals": ("Py.decimal", "Py.numeral", "Py.parseInt"),
    "Lemmas.Formats": ("Py.Format.", "Py.Decimals.", "Py.Fraction.text"),
    "Lemmas.Matches": ("Py.Regex.",),
}
_OPEN: Final = re.compile(r"⊢ (?:Extract\.)?Laws\.Open (\d+)")


@dataclass(frozen=True)
class Proof:
    """`ends` is None where nothing has fuel, and else says whether termination is proved too."""

    name: str
    statement: str
    tactics: str
    preamble: str
    ends: bool | None


def unproved(errors: Iterable[str], parts: Iterable[Part]) -> set[Part | None]:
    """The parts that Lean's errors leave open. None stands for the law, and for any other error."""
    by_number: list[Part | None] = [None, *parts]
    return {by_number[int(number)] for error in errors for number in _OPEN.findall(error) or [0]}


def has_fuel(outline: Outline) -> bool:
    return bool(outline.recursions) or any(v.walk is None for v in outline.visits.values())


def lemma_modules(declarations: Iterable[Declaration]) -> tuple[str, ...]:
    """The lemmas that these need beside `Extract.Lemmas`."""
    names = {primitive.lean for one in declarations for primitive in one.primitives}
    needed = (own for own, starts in _LEMMAS.items() if any(n.startswith(starts) for n in names))
    return tuple(f"Extract.{module}" for module in needed)


def modules(translation: Translation) -> tuple[str, ...]:
    """What its proofs import."""
    arrays = ["Extract.Laws.Arrays"] * translation.spelling.has_arrays
    return ("Extract.Laws.Induction", *arrays, *lemma_modules(translation.declarations))


def is_mutual(outline: Outline) -> bool:
    return any(len(group) > 1 for group in in_dependency_order(outline.recursions))


def can_end(outline: Outline) -> bool:
    """Whether variants would do. A recursive function keeps the standard fuel for what it calls."""

    def has_fuel_within(definition: Definition, top: Definition) -> bool:
        declaration = outline.declarations[definition]
        callees = [d for d, one in outline.declarations.items() if one.name in declaration.uses]
        return loops.WHILE in declaration.primitives or any(
            callee in outline.recursions or has_fuel_within(callee, top)
            for callee in callees
            if callee is not top
        )

    is_written = all(visit.site or visit.walk for visit in outline.visits.values())
    return is_written and not any(has_fuel_within(one, one) for one in outline.recursions)


def simplifiers(translation: Translation) -> str:
    """Lets `simp` open every definition that is not recursive."""
    names = [d.name for d in translation.declarations if d.kind != "type" and not d.is_recursive]
    return f"{type_instances(translation)}attribute [local simp] {' '.join(names)}\n"


def proof(
    translation: Translation, outline: Outline, parts: Mapping[Part, Function], work: int
) -> Proof:
    """`work` is the most heartbeats for each of its theorems, in thousands."""
    return _LawWriter(translation, outline, parts, work).proof()


class Stepper:
    """What any theorem about the outlined code needs. Its `preamble` is read once, and first."""

    def __init__(
        self,
        translation: Translation,
        outline: Outline,
        parts: Mapping[Part, Function],
        work: int = _MOST_HEARTBEATS,
    ) -> None:
        self.translation, self.outline = translation, outline
        self.marking = Marking(translation, outline, parts)
        self.copy = self.marking.definitions()
        self.ends = any(part.is_variant for part in parts) if has_fuel(outline) else None
        # With variants, one proof serves for both kinds of fuel.
        self.total = {True: TOTAL, False: "false", None: "true"}[self.ends]
        self.any_fuel = f"({TOTAL} : Bool) " * bool(self.ends)
        self.types = {identifier(f"{name}'"): one.type for name, one in outline.inputs.items()}
        self.inputs, self.binders = " ".join(self.types), self._binders(self.types)
        self.rules: list[str] = []
        # With no invariant to choose anew, there is no later round to save for.
        is_last = not outline.sites and work < _MOST_HEARTBEATS
        heartbeats = work if is_last else min(_HEARTBEATS_A_PART * (3 + len(parts)), work)
        self.limits = f"set_option maxHeartbeats {heartbeats} in\nset_option maxRecDepth 2000 in\n"

    def _binders(self, types: Mapping[str, Type]) -> str:
        spelled = self.translation.spelling.type
        return " ".join(f"({name} : {spelled(type_)})" for name, type_ in types.items())

    @property
    def preamble(self) -> list[str]:
        """The marked copy, and the rule of each recursive function."""
        outline = self.outline
        return [
            simplifiers(self.translation),
            f"section\nopen Extract.Py.Notation\n{self.copy}end\n",
            *(self._recursion(one) for one in outline.bodies if one in outline.recursions),
        ]

    def same(self) -> str:
        """Without the marks the two are the same text, so Lean need not run either."""
        copies = [self.marking.name(one) for one in reversed(self.outline.bodies)]
        return "; ".join(
            [f"unmark {' '.join(copies)}", *self.translation.without_fast_copies, "rfl"]
        )

    def stepping(self, *hypotheses: str) -> list[str]:
        return [
            f"dsimp only [{', '.join(self.marking.names)}]",
            f"step_through [{', '.join([*hypotheses, *self.rules])}]",
            *(f"all_goals clear {name}" for name in hypotheses),
            # With no invariant to choose anew, the first open goal decides.
            "settle_parts" if self.outline.sites else "repeat settle_part",
        ]

    def _recursion(self, definition: Definition) -> str:
        """Its rule is also the hypothesis of the induction on its fuel."""
        marking, total = self.marking, self.total
        own = {f"a{at}''": one.type for at, one in enumerate(definition.parameters)}
        given, arguments = f"{self.inputs} {' '.join(own)}", " ".join(own)
        before, after, variant = (
            f"{marking.name(definition, what)} {given}" for what in ("before", "after", "variant")
        )
        number = marking.variant_number(self.outline.recursions[definition][0][0])
        fuelled = self.outline.declarations[definition].fuelled
        call = f"Laws.Marked.within ({', '.join(self.types)}) ({fuelled} {{}} {arguments})".format
        enough = f"({total} = true → ({variant} + 1).toNat < {{}})".format
        statement = (
            f"{self.any_fuel}{self.binders} (fuel : Nat) :\n"
            f"    ∀ {self._binders(own)} p'',\n"
            f"      {before} Laws.Asked →\n"
            f"      Laws.Asked {number} {enough('fuel')} →\n"
            f"      (∀ r'', {after} r'' Laws.Given → p'' r'') →\n"
            f"      Py.Ends {total} ({call('fuel')}) p''"
        )
        tactics = [
            f"induction fuel <;> intro {arguments} p'' before'' enough'' after''",
            "· exact Laws.out_of_fuel enough''",
            "rename_i fuel deeper''",
            f"refine Py.Ends.mono (p := fun r'' => {after} r'' Laws.Asked) ?_ after''",
            "clear after'' p''",
            f"rw [show {call('(fuel + 1)')} = {marking.name(definition)} {total} fuel {given} by",
            f"  rw [{fuelled}]; {self.same()}]",
            "revert before'' enough''",
            f"show {before} Laws.Given → Laws.Given 0 {enough('fuel + 1')} → _",
            *self.stepping("deeper''"),
        ]
        self.rules.append(rule := marking.name(definition, "rule"))
        return self.theorem(rule, statement, tactics)

    def theorem(self, name: str, statement: str, tactics: list[str]) -> str:
        steps = "".join(f"  {one}\n" for one in tactics)
        return f"{self.limits}theorem {name} {statement} := by\n{steps}"


class _LawWriter(Stepper):
    @cached_property
    def _sound(self) -> list[str]:
        """The one premise on the arrays among the inputs, if there are any."""
        spelling, types = self.translation.spelling, self.types.items()
        facts = [fact for name, type_ in types for fact in soundness(type_, name, spelling)]
        return [" ∧ ".join(facts)] if facts else []

    @property
    def _given(self) -> str:
        return self.inputs + " sound''" * len(self._sound)

    def _result(self, call: str) -> str:
        return f"({call})" if self.outline.entry.fails else f"(Res.ok ({call}))"

    def _copy(self, total: str) -> str:
        name = self.marking.name(self.outline.entry)
        return self._result(f"{name} {total} {self.inputs} {self.inputs}")

    def proof(self) -> Proof:
        outline, inputs = self.outline, self.inputs
        preamble = [*self.preamble, self._copy_holds(), self.limits]
        law = self._result(f"{outline.declarations[outline.entry].name} {inputs}")
        same = f"{law} = {self._copy('true' if self.ends is None else 'false')}"
        name, statement, conclusion = self._conclusion(law, same)
        tactics = [f"intro {self._given}"] * bool(inputs)
        tactics += [f"have same'' : {same} := by", f"  {self.same()}", f"exact {conclusion}"]
        each = f"∀ {self.binders}, " * bool(inputs) + "".join(
            f"{one} →\n    " for one in self._sound
        )
        return Proof(name, each + statement, "\n  ".join(tactics), "".join(preamble), self.ends)

    def _conclusion(self, law: str, same: str) -> tuple[str, str, str]:
        """The theorem's name, its statement, and its proof from `same''`."""

        def holds(total: str) -> str:
            return f"(Proved.copy_holds {total * bool(self.ends)} {self._given})"

        wholly = f"Laws.is_true {holds('true')}"
        if self.ends is None:
            return "for_all_inputs", f"{law} = Res.ok true", f"same''.trans ({wholly})"
        statement = f"{law} = Res.ok true ∨ {law} = Res.unknown"
        partly = f"same'' ▸ Laws.is_true_or_unknown {holds('false')}"
        if not self.ends:
            return "unless_out_of_fuel", statement, partly
        statement = f"({statement}) ∧\n      {same} ∧ {self._copy('true')} = Res.ok true"
        return "with_enough_fuel", statement, f"⟨{partly}, same'', {wholly}⟩"

    def _copy_holds(self) -> str:
        spelling, types = self.translation.spelling, self.types.items()
        ranges = [f"have := {one}" for name, type_ in types for one in type_.ranges(name, spelling)]
        statement = (
            f"{self.any_fuel}{self.binders} :\n    {''.join(f'{one} → ' for one in self._sound)}"
            f"Py.Ends {self.total} {self._copy(self.total)} "
            "fun holds'' => Laws.Asked 0 (holds'' = true)"
        )
        return self.theorem("Proved.copy_holds", statement, [*ranges, *self.stepping()])
