"""The tactics that take an induction across loops and recursion. See `Claims/Loops.lean`.

Lean itself finds out which guesses each loop keeps. They come from the types of its variables:
that a number stays, rises or falls, that two change together, and that the claim's own invariant
holds of the world in which they stand for its fields.
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Final, Literal

from .. import _types as t
from .._compiler.ir import terms as ir
from .._compiler.ir.runtime import loops
from .._compiler.program import Declaration
from .._types.products import Product
from .statements import Stated

# How each kind of loop begins once `simp` has been at it, and how many types and terms follow.
_KINDS: Final = {
    loops.FOLD.pure: ("fold", "@List.foldl ({}) _ _ _ _"),
    loops.FOLD.failing: ("foldM", "@Py.foldM _ ({}) _ _ _"),
    loops.LOOP.pure: ("loop", "@Py.loop _ ({}) _ _ _ _"),
    loops.LOOP.failing: ("loopM", "@Py.loopM _ ({}) _ _ _ _"),
    loops.WHILE: ("whileM", "@Py.whileM ({}) _ _ _"),
}
Guessing = Literal["none", "invariant", "all"]
_MOST_PAIRED: Final = 5
_MOST_PLACES: Final = 8


@dataclass(frozen=True)
class _Place:
    """A part of a loop's state. `path` follows the state's name. `name` is Python's."""

    path: str
    type: t.Type
    name: str = ""


class Crossings:
    """`declarations` are all that the claim's induction may meet."""

    def __init__(self, stated: Stated, declarations: Sequence[Declaration]) -> None:
        self._stated, self._source = stated, stated.claims.source
        self._spelling = self._source.translation.spelling
        self._total = str(stated.is_total).lower()
        self.recursive = [one for one in declarations if one.is_recursive]
        bodies = (one.definition.body for one in declarations if one.definition)
        terms = (term for body in bodies for term in ir.walk(body))
        self._loops = [x for x in terms if isinstance(x, ir.Apply) and x.primitive in _KINDS]

    @property
    def has_fuel(self) -> bool:
        return bool(self.recursive) or any(one.primitive is loops.WHILE for one in self._loops)

    @property
    def cannot_fail(self) -> bool:
        """Then an induction often need not know what the loops do."""
        pure = (loops.FOLD.pure, loops.LOOP.pure)
        return not self.recursive and all(loop.primitive in pure for loop in self._loops)

    @property
    def is_needed(self) -> bool:
        return bool(self._loops or self.recursive)

    def tactic(self, invariant: Sequence[str], names: str, guessing: Guessing = "none") -> str:
        """It leaves goals that have no loop. `names` open the invariant."""
        guesses: dict[tuple[str, str], dict[str, None]] = {}
        variants: dict[str, None] = {}
        for loop in self._loops:
            first = loop.arguments[-2]
            state, (kind, pattern) = self._state_of(loop), _KINDS[loop.primitive]
            own = guesses.setdefault((pattern.format(self._spelling.type(state)), kind), {})
            places = self._variables(first, state)
            if guessing == "invariant":
                own |= dict.fromkeys(islice(self._kept(places, invariant), 1))
            elif guessing == "all":
                own |= dict.fromkeys([*self._related(places), *self._kept(places, invariant)])
            if kind == "whileM" and self._stated.is_total:
                for number in self._numbers(self._inside(places)):
                    variant = f"fun (s : {self._spelling.type(state)}) => Int.toNat {number}"
                    variants[variant.replace("§", "s")] = None
        prover = "finish_goal" if guessing == "invariant" else "try_briefly"
        steps = [
            f"cross {pattern} using Claim.{kind}_ends {self._total} with ["
            + ",".join(f"\n      fun first s => {guess}" for guess in own)
            + f"] from [{names if own else ''}] by {prover}"
            for (pattern, kind), own in guesses.items()
        ]
        steps += (f"bounded_by {variant}" for variant in variants)
        marks = dict.fromkeys(pattern.split()[0][1:] for pattern, _ in guesses)
        marks |= {"Claim.Endless": None} if variants else {}
        marks |= {"Claim.Roughly": None}
        marks |= {} if self._stated.is_total else {"Claim.Answers": None}
        for n, one in enumerate(self.recursive):
            given = _arguments(one)
            steps.append(f"simp only [fun {given} => Claim.Answers.opened (safe{n} {given})]")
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
        crossed = textwrap.indent(f"{self.tactic((), '')}\nall_goals parts_briefly", "     ")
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

    def _inside(self, places: Sequence[_Place]) -> list[_Place]:
        """With the fields of a record in its place."""
        found: list[_Place] = []
        for place in places:
            if isinstance(kind := place.type, Product):
                found += map(_Place, kind.places(place.path, self._spelling), kind.parts)
            else:
                found.append(place)
        return found[:_MOST_PLACES]

    def _numbers(self, places: Sequence[_Place]) -> Iterator[str]:
        """`§` stands for the state."""
        for place in places:
            if place.type == t.INT:
                yield f"§{place.path}"
            elif isinstance(place.type, t.Container):
                yield f"(§{place.path}.length : Int)"
                if place.type.parts[-1] == t.INT:
                    values = ".map Prod.snd" * isinstance(place.type, t.Dict)
                    yield f"(§{place.path}{values}).sum"

    def _related(self, variables: Sequence[_Place]) -> Iterator[str]:
        """Between a state `s` and the `first`."""
        places = self._inside(variables)
        numbers = [(n.replace("§", "s"), n.replace("§", "first")) for n in self._numbers(places)]
        for place in places:
            now, before = f"s{place.path}", f"first{place.path}"
            if len(places) > 1:
                yield f"{now} = {before}"
            if isinstance(place.type, t.Container):
                yield f"∀ x ∈ {now}, x ∈ {before}"
        for now, before in numbers:
            yield from (f"{before} ≤ {now}", f"{now} ≤ {before}")
            yield from [f"0 ≤ {now}"] * (".length" not in now)
        for (a, old_a), (b, old_b) in combinations(numbers[:_MOST_PAIRED], 2):
            yield from (f"{a} {sign} {b} = {old_a} {sign} {old_b}" for sign in "+-")

    def _kept(self, places: Sequence[_Place], invariant: Sequence[str]) -> Iterator[str]:
        """The whole invariant, and then each part, of the world that the state suggests."""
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
            parts = dict.fromkeys([" ∧ ".join(invariant), *invariant])
            yield from (f"(fun w : World => {part}) {whole}" for part in parts)

    def recursions(self, names: str) -> Iterator[str]:
        """That each recursive function does not raise, and what can be shown of its result."""
        for n, declaration in enumerate(self.recursive):
            assert declaration.definition is not None
            definition, name = declaration.definition, f"Model.{declaration.fuelled}"
            given = _arguments(declaration)
            call, opening = f"{name} {given}", f"\n  from [{name}, {names}]"
            yield f"by_fuel safe{n} : ∀ {given}, Claim.Answers ({call}) fun _ => True{opening}"
            for guess in self._results(definition):
                yield f"by_fuel gives{n} : ∀ {given} s, {call} = .ok s → {guess}{opening}"

    def _results(self, definition: ir.Definition) -> Iterator[str]:
        result = [_Place("", definition.result)]
        for number in self._numbers(self._inside(result)):
            yield from (f"{low} ≤ {number.replace('§', 's')}" for low in (0, 1))
        for at, parameter in enumerate(definition.parameters):
            if self._spelling.type(parameter.type) == self._spelling.type(definition.result):
                yield from (f"(fun first => {guess}) a{at}" for guess in self._related(result))


def _arguments(recursive: Declaration) -> str:
    count = len(recursive.definition.parameters) if recursive.definition else 0
    return " ".join(["fuel", *(f"a{at}" for at in range(count))])
