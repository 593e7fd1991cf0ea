"""The Lean that follows `step` and `restart` through their loops. See `Claims/Loops.lean`.

It is about a copy of the translation in which each loop carries its invariant, as for a law.
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .._compiler.program import Function
from .._induction.proofs import Stepper
from .._proof.theorems import Theorem
from .principles import beginning, landing
from .statements import Stated


def with_enough_fuel(stated: Stated, name: str) -> tuple[Stated, Theorem]:
    """The claim as it is of the copy, and the theorem that shows that the steps end."""
    own = f"Model.{name}.Proved"
    copied = replace(stated, is_total=True, calls=(f"{own}.step' true", f"{own}.restart' true"))
    names = ["step", *["restart"] * bool(stated.claims.source.restart)]
    statement = "".join(f"{own}.{one}' false = {one} ∧\n" for one in names)
    description = (
        f"The claim `{stated.claim.text}` holds in full of a copy of the translation that differs "
        "only in its fuel, which is computed from the variants."
    )
    return copied, Theorem(stated.termination, statement + copied.theorem.statement, description)


class Stepping:
    """Its `lean` stands after the claim's rule, which `name` names.

    `assumed` introduces the level and its layout. `opened` is what `simp` may unfold.
    """

    def __init__(
        self,
        stated: Stated,
        name: str,
        stepper: Stepper,
        assumed: Sequence[str],
        opened: Sequence[str],
    ) -> None:
        self._stated, self._name, self._stepper = stated, name, stepper
        self._source, self._assumed, self._opened = stated.claims.source, assumed, opened
        self.ends = bool(stepper.ends)
        # The fuel of the translation itself.
        self._standard = "true" if stepper.ends is None else "false"

    @property
    def lean(self) -> str:
        parts = [*self._stepper.preamble, f"attribute [local simp] {' '.join(self._opened)}\n"]
        parts += [*self._of_step(), *(self._of_restart() if self._stated.restarts else ())]
        body = "\n".join(parts)
        return f"namespace Model.{self._name}\nopen Game.ByFields\n\n{body}\nend Model.{self._name}"

    def _marked(self, function: Function, total: str, arguments: str) -> str:
        definition = self._stepper.outline.entered(function.name)
        text = f"{self._stepper.marking.name(definition)} {total} layout w layout w {arguments}"
        return text.strip() if function.fails else f"Res.ok ({text.strip()})"

    def _of_step(self) -> Iterator[str]:
        stated, step, total = self._stated, self._source.step, self._stepper.total
        assert step is not None
        body, tactics = self._marked(step, "total", "a"), list[str]()
        if step.draws:
            body = f"Py.chosen (fun dice => {self._marked(step, 'total', 'a.1 dice')}) a.2"
            call = f"(fun dice => {self._marked(step, total, 'a dice')})"
            tactics += [
                "obtain ⟨a, choices⟩ := a",
                f"obtain ⟨dice, rolled⟩ := Claim.rolled {call} choices",
            ]
        copied = replace(stated, is_total=True, calls=(f"Proved.step' {total}", ""))
        rules = ["Proved.step'", "Claim.only_ite", *["rolled"] * step.draws]
        tactics += [f"simp only [{', '.join(rules)}]", *["clear rolled"] * step.draws]
        yield from self._copy("step", " (a : Act)", body)
        yield self._kept("step", " a", f"{copied.step} w a", landing(stated, self._name), tactics)

    def _of_restart(self) -> Iterator[str]:
        restart = self._source.restart
        assert restart is not None
        yield from self._copy("restart", "", self._marked(restart, "total", ""))
        call = f"Proved.restart' {self._stepper.total} layout w"
        wanted = beginning(self._stated, self._name)
        yield self._kept("restart", "", call, wanted, ["simp only [Proved.restart']"])

    def _copy(self, name: str, rest: str, body: str) -> Iterator[str]:
        # Here `World` would be the model's class, which may be only a part of the world.
        layout, world = map(
            self._source.translation.spelling.type, (self._source.layout, self._source.world)
        )
        yield (
            f"noncomputable def Proved.{name}' (total : Bool) (layout : {layout}) (w : {world})"
            f"{rest} :=\n  {body}\n"
        )
        yield (
            f"theorem Proved.{name}_same :\n"
            f"    Proved.{name}' {self._standard} = _root_.Game.{name} := by\n"
            f"  delta Proved.{name}' _root_.Game.{name}\n  {self._stepper.same()}\n"
        )

    def _kept(self, name: str, action: str, call: str, wanted: str, tactics: list[str]) -> str:
        stepper = self._stepper
        statement = (
            f"{stepper.any_fuel}:\n"
            f"    ∀ level ∈ {self._stated.levels}, ∀ layout, layout = Replay.levelLayout level →\n"
            f"    ∀ k w{action}, {self._name}.Invariant layout k w →\n"
            f"      Py.Ends {stepper.total} ({call}) fun r'' => Laws.Asked 0 ({wanted} r'')"
        )
        *following, _ = stepper.stepping()
        # Each part of the invariant is simplified with those before it.
        tactics = [*tactics, f"try simp only [{self._name}.Invariant, and_imp]"]
        steps = ["classical", *self._assumed, f"intro k w{action}", *tactics, *following]
        steps = [textwrap.indent(one, "  ").lstrip() for one in (*steps, "settle_claim")]
        return stepper.theorem(f"Proved.{name}_kept", statement, steps)

    def proof(self, name: str, *, of_copy: bool = False) -> str:
        """That the function `name` keeps the invariant, given all that `Proved.<name>_kept` is."""
        own, stepper = f"Model.{self._name}.Proved.{name}", self._stepper
        fuel = (" true" if of_copy else " false") * bool(stepper.any_fuel)
        given = f"level listed layout laidOut k w{' a' * (name == 'step')} holds"
        if of_copy:
            return f"(fun {given} => Claim.gives_of_ends ({own}_kept{fuel} {given}))"
        lemma = "gives_answering" if name == "step" else "answers_of_ends"
        lemma = "gives_of_ends" if stepper.ends is None else lemma
        return (
            f"(fun {given} => by\n    have ends := {own}_kept{fuel} {given}\n"
            f"    rw [{own}_same] at ends\n    exact Claim.{lemma} ends)"
        )
