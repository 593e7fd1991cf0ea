"""The tactics that pass over `for` loops, and over the functions of a large model that only have to
give an answer. See `Claims/Crossings.lean`.

Of a loop they try only that the claim's own invariant holds of the world in which its variables
stand for fields. Where more must be known, `loops` finds it.
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from .. import _types as t
from .._compiler.ir import terms as ir
from .._compiler.ir.runtime import loops
from .._compiler.program import Declaration
from .statements import Stated

# How each kind of loop begins once `simp` has been at it, and how many types and terms follow.
_KINDS: Final = {
    loops.FOLD.pure: ("fold", "@List.foldl ({}) _ _ _ _"),
    loops.FOLD.failing: ("foldM", "@Py.foldM _ ({}) _ _ _"),
    loops.LOOP.pure: ("loop", "@Py.loop _ ({}) _ _ _ _"),
    loops.LOOP.failing: ("loopM", "@Py.loopM _ ({}) _ _ _ _"),
}


@dataclass(frozen=True)
class _Place:
    """A part of a loop's state. `path` follows the state's name. `name` is Python's."""

    path: str
    type: t.Type
    name: str = ""


class Crossings:
    """`declarations` are all that the claim's induction may meet."""

    def __init__(self, stated: Stated, declarations: Sequence[Declaration]) -> None:
        self._source = stated.claims.source
        self._spelling = self._source.translation.spelling
        bodies = (one.definition.body for one in declarations if one.definition)
        terms = (term for body in bodies for term in ir.walk(body))
        self._loops = [x for x in terms if isinstance(x, ir.Apply) and x.primitive in _KINDS]
        self.has_fuel = any(x.is_recursive or loops.WHILE in x.primitives for x in declarations)

    @property
    def cannot_fail(self) -> bool:
        """Then an induction often need not know what the loops do."""
        pure = (loops.FOLD.pure, loops.LOOP.pure)
        return not self.has_fuel and all(loop.primitive in pure for loop in self._loops)

    @property
    def is_needed(self) -> bool:
        return bool(self._loops) or self.has_fuel

    def tactic(self, invariant: Sequence[str] = (), names: str = "") -> str:
        """It leaves goals that have no loop. `names` open the invariant."""
        guesses: dict[tuple[str, str], dict[str, None]] = {}
        for loop in self._loops:
            first = loop.arguments[-2]
            state, (kind, pattern) = self._state_of(loop), _KINDS[loop.primitive]
            own = guesses.setdefault((pattern.format(self._spelling.type(state)), kind), {})
            own |= dict.fromkeys(self._kept(self._variables(first, state), invariant))
        steps = [
            f"cross {pattern} using Claim.{kind}_ends with ["
            + ",".join(f"\n      fun _ s => {guess}" for guess in own)
            + f"] from [{names if own else ''}]"
            for (pattern, kind), own in guesses.items()
        ]
        marks = dict.fromkeys(
            [*(pattern.split()[0][1:] for pattern, _ in guesses), "Claim.Roughly"]
        )
        steps.append(f"((first | {' | '.join(f'mentions {name}' for name in marks)}); take_apart)")
        listed = "".join(f"\n  | {step}" for step in steps)
        return f"repeat' first{listed}"

    def summary(self, declaration: Declaration, name: str, opening: str) -> str:
        """Tries to show that on this layout the function never fails, so that it can stay shut."""
        assert declaration.definition is not None
        given = [
            "layout" if one.type == self._source.layout else f"a{at}"
            for at, one in enumerate(declaration.definition.parameters)
        ]
        free = " ".join(one for one in given if one != "layout")
        call, function = " ".join(given), f"Model.{declaration.name}"
        safe = f"∀ {free}, " * bool(free) + f"Py.Yields ({function} {call}) fun _ => True"
        crossed = textwrap.indent(f"{self.tactic()}\nall_goals parts_briefly", "     ")
        return (
            f"sum_up {name} : {safe}\n"
            f"  => fun {free} p => Claim.opened_of_safe ({name} {free}) p\n"
            f"  else @{function}.eq_def :=\n"
            f"    (open Claim.Rough in\n     (try simp {opening})\n{crossed})"
        )

    def _state_of(self, loop: ir.Apply) -> t.Type:
        body = loop.arguments[-1]
        return body.parameters[0].type if isinstance(body, ir.Lambda) else loop.arguments[-2].type

    def _variables(self, first: ir.Term, state: t.Type) -> list[_Place]:
        """Python's variables. A loop that has several keeps them in a tuple."""
        if not isinstance(state, t.Tuple) or isinstance(first, ir.Var):
            return [_Place("", state, getattr(first, "name", ""))]
        names = [getattr(one, "name", "") for one in ir.children(first)]
        names = names if len(names) == len(state.items) else [""] * len(state.items)
        return list(map(_Place, state.places("", self._spelling), state.items, names))

    def _kept(self, places: Sequence[_Place], invariant: Sequence[str]) -> Iterator[str]:
        """The invariant, of the world that the state suggests, if it suggests one."""
        world, spelled = self._source.world, self._spelling.type
        whole = next((f"s{place.path}" for place in places if place.type == world), None)
        fields: dict[str, str] = {}
        for place in places if isinstance(world, t.Record) else ():
            assert isinstance(world, t.Record)
            alike = [
                name for name, kind in world.fields.items() if spelled(kind) == spelled(place.type)
            ]
            for name in [place.name] if place.name in alike else alike * (len(alike) == 1):
                fields.setdefault(self._spelling.field(world, name), f"s{place.path}")
        if fields and not whole:
            whole = (
                f"{{ w with {', '.join(f'{name} := {part}' for name, part in fields.items())} }}"
            )
        if whole and invariant:
            yield f"(fun w : World => {' ∧ '.join(invariant)}) {whole}"
