"""What each kind of action does to each field, and when.

A field is explained by a list: the effect that covers most of its changes under a condition, then
the next among those that are left, and at last that it stays.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from typing import Final

from .. import _types as t
from .._conjectures.tables import Table
from .._conjectures.terms import Term
from .clauses import ActionKind, Clause, Statement, conjunction, listed, negation
from .conditions import Condition, Conditions
from .effects import Effect, effects_of, truth
from .vocabulary import Field, Row, Vocabulary, kind_of

FEWEST_HITS: Final = 3
_MOST_KINDS: Final = 24
_MOST_CASES: Final = 5
_EFFECTS_TRIED: Final = 4
_MOST_STEPS: Final = 3
_LEAST_SHARE: Final = 0.25
_ABOUT_THE_KIND: Final = re.compile(r"isinstance\(action,|\baction [!=]=")


def stays(field: Field) -> Statement:
    return Statement(field.name, field.stays, f"`{field.name}` stays", "keeps")


class Changes:
    """The rows are moves within an attempt."""

    def __init__(self, vocabulary: Vocabulary, rows: list[Row]) -> None:
        self._vocabulary, self._all = vocabulary, _Group(vocabulary, (), rows)
        by_kind = defaultdict[ActionKind | None, list[Row]](list)
        for row in rows:
            by_kind[kind_of(row["action"])].append(row)
        self.kinds = sorted(kind for kind in by_kind if kind)
        if None in by_kind or not 1 < len(by_kind) <= _MOST_KINDS:
            self.kinds = []
        self._rows = {kind: by_kind[kind] for kind in self.kinds}
        self._groups: dict[tuple[ActionKind, ...], _Group] = {(): self._all}

    def _group(self, *kinds: ActionKind) -> "_Group":
        if kinds not in self._groups:
            rows = [row for kind in kinds for row in self._rows[kind]]
            self._groups[kinds] = _Group(self._vocabulary, kinds, rows)
        return self._groups[kinds]

    @cached_property
    def moving(self) -> list[Field]:
        """The others have one value to an attempt, which is too few to show a law."""
        return [field for field in self._vocabulary.fields if self._all.changed(field)]

    def clauses(self) -> Iterator[Clause]:
        for field in self._vocabulary.fields if len(self._all.table.rows) >= FEWEST_HITS else ():
            if field not in self.moving:
                yield Clause("constant", "move", (stays(field),))
                continue
            yield from self._all.trend(field)
            each = [self._group(kind) for kind in self.kinds] or [self._all]
            active = [group for group in each if group.changed(field)]
            for group in each:
                if group not in active and len(group.table.rows) >= FEWEST_HITS:
                    yield Clause("constant", "move", (stays(field),), group.actions)
            # Several kinds may do the same, as when each move costs one.
            if len(active) > 1:
                kinds = [kind for group in active for kind in group.actions]
                together = self._all if len(active) == len(each) else self._group(*kinds)
                found, is_whole = together.explained(field, most=1)
                tests = (code for clause in found for code in clause.when)
                if is_whole and not any(_ABOUT_THE_KIND.search(code) for code in tests):
                    yield from found
                    continue
            for group in active:
                found, is_whole = group.explained(field, _MOST_CASES)
                yield from found
                yield from () if is_whole else group.limits(field)


class _Group:
    """The moves of some kinds of action."""

    def __init__(
        self, vocabulary: Vocabulary, actions: tuple[ActionKind, ...], rows: list[Row]
    ) -> None:
        self._vocabulary, self.actions, self.table = vocabulary, actions, Table(rows)

    @cached_property
    def _terms(self) -> list[Term]:
        return self._vocabulary.terms(self.table)

    @cached_property
    def _conditions(self) -> Conditions:
        return Conditions(self._terms, self.table, self._vocabulary.kinship)

    def changed(self, field: Field) -> int:
        return self.table.everywhere & ~truth(field.stays, self.table)

    def explained(self, field: Field, most: int) -> tuple[list[Clause], bool]:
        """The clauses, and whether they cover every row."""
        changed, left = self.changed(field), self.table.everywhere
        found: list[Clause] = []
        earlier: list[Condition] = []
        while changed & left and len(found) < most:
            if (best := self._best(field, changed & left, left)) is None:
                break
            effect, condition = best
            # An earlier case need be named only where this one would be wrong in it.
            apart = [one for one in earlier if one.mask & condition.mask & ~effect.mask]
            when = (*_unless(apart), *condition.codes)
            found.append(Clause("change", "move", (effect.statement,), self.actions, when))
            earlier.append(condition)
            left &= ~condition.mask
        if not changed & left:
            if left.bit_count() >= FEWEST_HITS:
                found.append(
                    Clause("constant", "move", (stays(field),), self.actions, _unless(earlier))
                )
            return found, True
        # Where the list stays open, a case that explains little is more likely an accident.
        shares = ((one.mask & changed).bit_count() / changed.bit_count() for one in earlier)
        found = [one for one, share in zip(found, shares, strict=True) if share >= _LEAST_SHARE]
        if needed := self._conditions.necessary(changed, self.table.everywhere & ~changed):
            found.append(
                Clause("constant", "move", (stays(field),), self.actions, _unless([needed]))
            )
        return found, False

    def _best(self, field: Field, wanted: int, left: int) -> tuple[Effect, Condition] | None:
        rows = [at for at in range(len(self.table.rows)) if wanted >> 8 * at & 1]
        effects = effects_of(field, self._terms, self.table, rows, self._vocabulary.kinship)
        best, most = None, 0.0

        def promise(effect: Effect) -> tuple[float, ...]:
            return (
                (effect.mask & wanted).bit_count(),
                (effect.mask & left).bit_count(),
                -effect.size,
            )

        for effect in nlargest(_EFFECTS_TRIED, effects, key=promise):
            if (effect.mask & wanted).bit_count() < max(most, FEWEST_HITS):
                break
            if not left & ~effect.mask:
                return effect, self._conditions.always
            if condition := self._conditions.sufficient(effect.mask & wanted, left & ~effect.mask):
                hits = (condition.mask & wanted).bit_count()
                worth = hits - (condition.bits + effect.size) / 20
                if hits >= FEWEST_HITS and worth > most:
                    best, most = (effect, condition), worth
        return best

    def _steps(self, field: Field) -> tuple[str, str, str, Sequence[int]]:
        """The number that stands for the field, in words, before and after; and its changes."""
        texts = [f"`{field.name}`", field.before.text, field.after.text]
        if isinstance(field.after.type, t.Container):
            texts = [f"the length of {texts[0]}", f"len({texts[1]})", f"len({texts[2]})"]
        elif field.after.type != t.INT:
            return "", "", "", ()
        gap = Term(f"{texts[2]} - {texts[1]}", t.INT, frozenset())
        return texts[0], texts[1], texts[2], self.table.column(gap)

    def trend(self, field: Field) -> Iterator[Clause]:
        name, before, after, gaps = self._steps(field)
        if sum(map(bool, gaps)) >= FEWEST_HITS and (min(gaps) >= 0 or max(gaps) <= 0):
            sign, verb = (">=", "falls") if min(gaps) >= 0 else ("<=", "rises")
            words = f"{name} never {verb}"
            then = Statement(field.name, f"{after} {sign} {before}", words, f"never_{verb}")
            yield Clause("bound", "move", (then,))

    def limits(self, field: Field) -> Iterator[Clause]:
        """What can still be said of a field that is not explained."""
        name, before, after, gaps = self._steps(field)
        seen = sorted(set(gaps))
        if not seen or len(seen) > _MOST_STEPS or min(map(gaps.count, seen)) < FEWEST_HITS:
            return
        code = (
            f"{after} - {before} in {tuple(seen)}"
            if seen[1:]
            else f"{after} - {before} == {seen[0]}"
        )
        words = f"{name} changes by {listed([*map(str, seen)], 'or')}"
        if seen == [0]:
            code, words = f"{after} == {before}", f"{name} stays"
        yield Clause("bound", "move", (Statement(field.name, code, words, "limits"),), self.actions)


def _unless(conditions: Sequence[Condition]) -> tuple[str, ...]:
    return tuple(negation(conjunction(one.codes)) for one in conditions)
