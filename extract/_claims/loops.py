"""Finding the invariants of a model's loops and recursions, with the search that laws have.

The law is that a step from a world with the claim's invariant keeps it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, Final

from .. import _types as t
from .._errors import ExtractError, Problem
from .._induction import proofs
from .._induction.evidence import FREE, Evidence
from .._induction.runs import Subject
from .._induction.search import Breach, Request, search
from .._induction.sites import Part
from .._induction.stated import stated_in, stated_parts
from .._runner.crashes import prints_aside
from .._types.base import Data
from .._vocabulary.actions import RESET
from .far import bounded_memory, data_of
from .findings import Finding
from .formulas import model_files
from .hints import echoes, templates
from .inventor import Inventor
from .outlines import outline_of
from .statements import move_in_a_run

_WORLDS: Final = 60
# More than for a law, since the candidates also speak of the world's fields.
_MOST_EVALUATIONS: Final = 15_000_000
_SEEDS: Final = 200
_CODE: Final = "bad-predicate"


@dataclass(frozen=True)
class Sought:
    """With no `evidence`, the `obstacle` says why, or else a step has broken the invariant."""

    evidence: Evidence | None = None
    obstacle: str | None = None


class Loops:
    def __init__(self, inventor: Inventor) -> None:
        self._inventor, self._stated = inventor, inventor.stated
        self._source = source = inventor.stated.claims.source
        self.outline = outline_of(source)
        # What is wrong with the user's `INVARIANTS`. A model may have that name for another use.
        self.mistakes: list[str] = []
        self.stated = list(self._stated_parts())

    def _stated_parts(self) -> Iterator[Part]:
        compiler, path, sites = self._source.compiler, self._source.path, self.outline.sites

        def parameters(name: str) -> list[str] | None:
            function = getattr(self._inventor.far.game.model.module, name, None)
            is_own = hasattr(function, "__code__") and compiler.defines(path, name)
            return list(compiler.parameters(path, name)) if is_own else None

        for one in stated_in(path, parameters, _CODE):
            try:
                if isinstance(one, Problem):
                    raise ExtractError(one)
                if one.site not in sites:
                    hint = f"the steps have {', '.join(sites)}"
                    raise ExtractError(Problem(f"there is no `{one.site}`", one.place, hint))
                yield from stated_parts([one], sites, _CODE)
            except ExtractError as error:
                self.mistakes += (f"{x.place}: {x.cause}: {x.hint}" for x in error.problems)

    def sought(self, proof: Finding) -> Sought:
        """For a proof that has the claim's invariant."""
        inventor, source, outline = self._inventor, self._source, self.outline
        far, first = inventor.far, next(iter(outline.sites), "")
        if proofs.is_mutual(outline):
            cause = "there is no induction over functions that call each other"
            return Sought(obstacle=shown(Breach(first, cause, {})))
        if not outline.sites:
            return Sought(Evidence())
        types = (source.layout, source.world, move_in_a_run(source), t.INT, t.INT)

        layouts = [far.layouts[watch.level.number] for watch in inventor.watches]

        def law(layout: Any, w: Any, move: Any, k: int, level: int) -> bool:
            if level not in range(len(layouts)) or data_of([layout], types[0]) != [layouts[level]]:
                return True
            if move is None and not self._stated.restarts:
                return True
            move = RESET if move is None else move
            return not inventor.breaks(inventor.watches[level], k, w, move, proof)

        subject = Subject(law, types, far.built, far.landmarks)
        hints = templates(self._stated, proof.invariant, outline)
        files = reversed(model_files(source))
        modules: dict[Path, Any] = {path: vars(far.game.model.module_at(path)) for path in files}
        with prints_aside(), bounded_memory():
            seeds = list(islice(self._seeds(proof, layouts), _SEEDS))
            request = Request(
                outline.sites, hints, self.stated, seeds, 0, most_evaluations=_MOST_EVALUATIONS
            )
            found = search(request, subject, modules)
            if found.counterexample:
                layout, data, move, k, at = found.counterexample
                state = inventor.state(inventor.watches[at], layout, data, k)
                inventor.suspect(state, far.built(move, types[2]) if move is not None else RESET)
                return Sought()
        if found.breach:
            return Sought(obstacle=shown(found.breach))
        self._grant(found.evidence, proof)
        if not proofs.can_end(outline) or self._stated.claim.is_about_dead_ends:
            found.evidence.variants.clear()
        return Sought(found.evidence)

    def _grant(self, evidence: Evidence, proof: Finding) -> None:
        """A proof mostly needs the claim's own words, even where no run shows that it does."""
        wholes = templates(self._stated, proof.invariant, self.outline, only_whole=True)
        known = evidence.invariants
        for site in self.outline.sites.values():
            for part in (part for part in echoes(wholes, site) if part in known):
                granted = replace(known[part], cost=FREE)
                if granted not in known.values():
                    known[part] = granted

    def _seeds(self, proof: Finding, layouts: list[Data]) -> Iterator[list[Data]]:
        """Steps from worlds that were reached, and from invented ones that have the invariant."""
        inventor, chance = self._inventor, Random(0)
        kind = move_in_a_run(self._source)
        early = inventor.reached[:_WORLDS]
        invented = inventor.allowed(proof) or early
        for _ in range(_SEEDS if early else 0):
            state = chance.choice(chance.choice((early, inventor.reached, invented, invented)))
            moves = list(inventor.actions(state))
            for move in chance.sample(moves, min(len(moves), 2)):
                move = None if move is RESET else state.watch.rolled(state.world, move, chance)
                for data in data_of([move], kind):
                    yield [state.layout, state.data, data, state.k, layouts.index(state.layout)]


def shown(breach: Breach) -> str:
    lines = [f"at `{breach.site}`, {breach.cause.replace('the law is False', 'the claim breaks')}"]
    for word, state in (("state", breach.state), ("then", breach.then)):
        if state:
            lines.append(f"  {word}: {', '.join(f'{n}={value}' for n, value in state.items())}")
    return "\n".join(lines)
