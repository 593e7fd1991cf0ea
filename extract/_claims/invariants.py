"""Finding what else must be said for an induction to go through, all in Python.

Candidates hold in the worlds that walks reached. The inventor shows steps that break the induction
with the candidates chosen so far. Houdini's rule drops the candidates that cannot be kept over the
steps seen, and a few of the rest are chosen to rule out the worlds that those steps begin in. Where
none can, longer candidates are made for those very worlds, as in Endive. Only Lean's proof counts.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial, reduce
from itertools import islice
from operator import or_
from random import Random
from typing import Final

from msgspec.structs import replace

from .. import _types as t
from .._conjectures import Conjecture, Conjecturer
from .findings import Finding
from .formulas import counter_of
from .inventor import TRIES, Breach, Inventor, State
from .namespace import value_in
from .phrases import phrases

_SAMPLES: Final = 400
_MOST_CANDIDATES: Final = 800
_MOST_CHOSEN: Final = 40
_MOST_ROUNDS: Final = 200
_SIMPLE: Final = 7.5
_MOST_GRANTED: Final = 30
_MOST_ENRICHMENTS: Final = 1
_MOST_WIDENED: Final = 40
_BREACHES_IN_A_ROUND: Final = 12
# How many more worlds are tried, once one has broken the induction.
_PATIENCE: Final = 150
_WORLDS_TO_WIDEN_FOR: Final = 4


class Strengthener:
    """A set of candidates is a mask: an integer with a bit for each."""

    def __init__(self, inventor: Inventor) -> None:
        self.inventor = inventor
        self._candidates: list[Conjecture] = []
        self._costs: list[float] = []
        self._breaches: list[Breach] = []
        # For each state, how many candidates were evaluated in it, and which of those are false.
        self._falsehoods: dict[State, tuple[int, int]] = {}
        # Those that a reached world refutes ,and those that no reached one does.
        self._refuted = self._confirmed = 0
        self._rare: list[State] = []
        self._enrichments = 0
        self._widened: set[State] = set()
        self._chosen = self._ample = self._floor = 0

    def strengthened(self, proof: Finding, effort: int = 1) -> Finding | None:
        """The proof with a small invariant that no invented step breaks, if one is found.

        It is found with all the simplest candidates assumed, so that none of them can hide a real
        fault by accident. Only then is it cut down.
        """
        among = self._ample or -1
        for _ in range(_MOST_ROUNDS):
            tried = replace(proof, invariant=self._texts(self._chosen))
            if breaches := self._broken(tried, effort * TRIES):
                self._breaches += breaches
                if among == -1 or (chosen := self._choice(self._chosen, among)) is None:
                    among, chosen = -1, self._enough()
                if chosen is None:
                    return None
                self._chosen = chosen
                continue
            if among == -1:
                among = self._ample = self._chosen
            choices = filter(None, [self._choice(self._floor, among)])
            fewer = min(map(self._trimmed, [self._chosen, *choices]), key=self._total_cost)
            if fewer == self._chosen:
                return tried
            self._chosen = fewer
        return None

    def ample(self, proof: Finding) -> Finding | None:
        """With all the candidates that cost Lean little, whether they seem needed or not.

        They mostly rule out the odd worlds that Lean thinks of and the inventor does not.
        """
        if not self._ample:
            self._chosen = self._enough() or 0
            self.strengthened(proof)
        self._floor = sum(1 << n for n in _members(self._ample) if _is_cheap(self._candidates[n]))
        self._chosen |= self._floor
        return self.strengthened(proof)

    def _enough(self) -> int | None:
        if not self._candidates:
            self._propose()
        simple = (n for n in _members(self._kept()[0]) if _is_simple(self._candidates[n]))
        granted = sum(1 << n for n in islice(filter(self._is_true, simple), _MOST_GRANTED))
        while (chosen := self._choice(self._chosen | self._ample | granted)) is None:
            if not (self._widen() or self._enrich()):
                return None
        return chosen if (chosen & ~granted).bit_count() <= _MOST_CHOSEN else None

    def stalled(self) -> list[State]:
        """Those that nothing rules out, and in which no move helped. They are now forgotten."""
        kept, stalls = self._kept()[0], [one for one in self._breaches if not one.sighting.run]
        self._breaches = [one for one in self._breaches if one.sighting.run]
        return [one.before for one in stalls if not kept & self._false_in(one.before)]

    def _broken(self, proof: Finding, tries: int) -> list[Breach]:
        found: list[Breach] = []
        for n, breach in enumerate(self.inventor.breaches(proof, tries, varies_layouts=True)):
            if breach and not found:
                tries = n + _PATIENCE
            found += filter(None, [breach])
            if n >= tries or len(found) == _BREACHES_IN_A_ROUND:
                break
        return found

    @cached_property
    def _conjecturer(self) -> Conjecturer:
        inventor = self.inventor
        stated, reached = inventor.stated, inventor.reached
        source, claim, counter = stated.claims.source, stated.claim, counter_of(stated.claim)
        early, late = reached[: _SAMPLES // 2], reached[_SAMPLES // 2 :]
        states = early + Random(0).sample(late, min(len(late), _SAMPLES // 2))
        states += self._rare
        variables = {"w": source.world, "layout": source.layout}
        terms = phrases(stated, [state.row for state in states[:: 1 + len(states) // 25]])
        constants = {n for one in source.translation.declarations for n in one.integers}
        reads_k = any(re.search(r"\bk\b", one.python) for one in source.translation.declarations)
        if reached[0].watch.counts_actions and (reads_k or not claim.rule):
            variables[counter] = t.INT
        if claim.within:
            terms[f"({counter} > 0)"] = t.BOOL
            constants |= {claim.within, claim.within + 1}
        elif claim.count:
            terms |= {f"({n} * {counter})": t.INT for n in (2, 3, 4)}
        return Conjecturer(
            variables,
            [{name: state.row[name] for name in variables} for state in states],
            constants={n + step for n in constants for step in (-1, 0, 1)},
            terms=terms,
            names=inventor.names,
            parameters=["layout"],
        )

    def _enrich(self) -> bool:
        """Walks miss rare worlds, and candidates then say that there are none. Steps show some."""
        seen = [
            one.after for one, _ in self._kept()[1] if one.after and one.after not in self._rare
        ]
        if not seen or self._enrichments == _MOST_ENRICHMENTS:
            return False
        fatal = [one.before for one in self._breaches if not one.after]
        hiding = reduce(or_, map(self._false_in, fatal), 0)
        self._rare += [one for one in seen if self._false_in(one) & hiding][: _SAMPLES // 10]
        self._enrichments += 1
        del self._conjecturer
        self._widened.clear()
        self._propose()
        return True

    def _propose(self) -> None:
        for width in (1, 2):
            wanted = partial(_is_wanted, is_plain=width == 1)
            self._add(self._conjecturer.conjectures(_MOST_CANDIDATES, width, wanted))

    def _add(self, conjectures: list[Conjecture]) -> None:
        known = {one.text for one in self._candidates}
        self._candidates += (new := [one for one in conjectures if one.text not in known])
        self._costs += map(_cost, new)

    def _texts(self, mask: int) -> tuple[str, ...]:
        found = sorted((self._candidates[n] for n in _members(mask)), key=lambda one: one.size)
        return tuple(one.text for one in found)

    def _false_in(self, state: State) -> int:
        count, mask = self._falsehoods.get(state, (0, 0))
        for n in range(count, len(self._candidates)):
            mask |= (not value_in(state.row, self._candidates[n].text)) << n
        self._falsehoods[state] = len(self._candidates), mask
        return mask

    def _kept(self, among: int = -1) -> tuple[int, list[tuple[Breach, int]]]:
        """The most candidates that all steps seen keep together, and where the others were lost."""
        kept, losses = (1 << len(self._candidates)) - 1 & among & ~self._refuted, []
        while True:
            before = kept
            for breach in self._breaches:
                is_inside = breach.after and not kept & self._false_in(breach.before)
                if is_inside and breach.after and (lost := kept & self._false_in(breach.after)):
                    kept &= ~lost
                    losses.append((breach, lost))
            if kept == before:
                return kept, losses

    def _left(self, chosen: int) -> list[int]:
        """For each step that breaks the induction with these, the candidates that rule it out."""
        return [
            self._false_in(one.before)
            for one in self._breaches
            if not chosen & self._false_in(one.before)
            and (one.after is None or chosen & self._false_in(one.after))
        ]

    def _choice(self, chosen: int, among: int = -1) -> int | None:
        """Enough candidates, which include those of the chosen that can be kept."""
        kept = self._kept(among)[0]
        chosen &= kept
        while left := [mask & kept for mask in self._left(chosen)]:
            if not all(left):
                return None
            counts = Counter(n for mask in left for n in _members(mask))
            best = max(counts, key=lambda n: (counts[n] / self._costs[n] ** 2, -n))
            if self._is_true(best):
                chosen |= 1 << best
            else:
                kept = self._kept(among)[0]
                chosen &= kept
        return chosen

    def _is_true(self, n: int) -> bool:
        """The candidates were made from only some of the worlds that were reached."""
        if not self._confirmed >> n & 1:
            for state in self.inventor.reached:
                if not value_in(state.row, self._candidates[n].text):
                    self._refuted |= self._false_in(state)
                    return False
            self._confirmed |= 1 << n
        return True

    def _total_cost(self, mask: int) -> float:
        return sum(self._costs[n] for n in _members(mask))

    def _trimmed(self, chosen: int) -> int:
        for n in sorted(_members(chosen & ~self._floor), key=lambda n: -self._costs[n]):
            if not self._left(fewer := self._kept(chosen & ~(1 << n))[0]):
                chosen = fewer
        return chosen

    def _widen(self) -> bool:
        """Make candidates for the worlds that break the claim, or lose what ruled those out."""
        kept, losses = self._kept()
        fatal = [one for one in self._breaches if not one.after]
        due = [one.before for one in fatal if not kept & self._false_in(one.before)][:2]
        for state in due:
            wanted = self._false_in(state) & ~self._refuted
            causes = [
                (min(self._costs[n] for n in _members(lost & wanted)), at)
                for at, (_, lost) in enumerate(losses)
                if lost & wanted
            ]
            earlier = (losses[at][0].before for _, at in sorted(causes)[:3])
            due += (one for one in earlier if one not in due)
        fresh = [one for one in due if one not in self._widened][:_WORLDS_TO_WIDEN_FOR]
        for state in fresh:
            self._widened.add(state)
            self._add(list(filter(_is_wanted, self._conjecturer.against(state.row, 60))))
        return bool(fresh) and len(self._widened) < _MOST_WIDENED


def _members(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask).bit_length() - 1
        mask ^= lowest


def _is_wanted(candidate: Conjecture, *, is_plain: bool | None = None) -> bool:
    """Of a few layouts, nearly anything is true. So only the plainest is said of those alone."""
    is_split = " or " in candidate.text
    is_rich = candidate.roots == {"layout"} and re.search(
        r" or | \+ |enumerate|zip", candidate.text
    )
    return not is_rich and is_plain != is_split


def _is_cheap(candidate: Conjecture) -> bool:
    is_sign = bool(re.search(r" >=? 0 for ", candidate.text))
    # That a total is at least the number of its items takes a count of them.
    counts = (
        candidate.kind == "order" and "len(" in candidate.text and "layout" not in candidate.roots
    )
    return _is_simple(candidate) and not counts and (is_sign or candidate.kind != "all")


def _is_simple(candidate: Conjecture) -> bool:
    text = candidate.text
    if candidate.is_implied and not re.search(r" >= 0( for |$)", text):
        return False
    is_loose = " != " in text or " or " in text or (candidate.kind == "linear" and "==" not in text)
    is_loose |= bool(re.search(r"(?<!len)(?<!all)(?<!sum)(?<!values)\(", text))
    return candidate.kind != "case" and not is_loose and _cost(candidate) < _SIMPLE


def _cost(candidate: Conjecture) -> float:
    """To a reader and to Lean. What excepts a number, or counts actions, is mostly an accident."""
    text = candidate.text
    odd = len(re.findall(r"(?<![\w.\[])(?!0)\d+", text)) + len(re.findall(r"!= -?[1-9]", text)) * 3
    is_counted = "k" in candidate.roots
    calls = 3 * text.count("(layout, w") + 2 * len(re.findall(r"\b(?:max|min|abs)\(", text))
    # What follows from two sizes being equal takes a count of items, which Lean does not make.
    odd += 3 * bool(
        re.fullmatch(r"len\([\w.]+\) [<>=]=? len\([\w.]+\)", text) and "layout" not in text
    )
    odd += 3 * (candidate.is_loose and not text.rstrip(")").split(" for ")[0].endswith(" 0"))
    calls += 3 * (candidate.kind == "case" and " for " in text)
    return 2 + candidate.size + len(text) / 30 + odd + 2 * is_counted + calls
