"""The search for a short list of edits that explains how the board changes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..library.editing import paint
from ..library.looking import Pixels
from ..library.mechanics import colour_at
from ..seeing.scenes import Scene
from .choices import ERROR, Guard, best_guard
from .edits import Changes, Option, repainting
from .fitting import fitted
from .memory import memories
from .table import Edit, Table, Variable, packed

_MOST_EDITS = 12
_MOST_TRIED = 40
_FITTED = 8
# An account as short as this is not worth a wider search.
_SHORT_ENOUGH = 24


class _Account(NamedTuple):
    # A later one may paint over an earlier one.
    edits: tuple[Edit, ...]
    length: float
    # By change: whether no edit makes it.
    is_left: Pixels


class _Step(NamedTuple):
    """An option, in the light of the edits that were taken before it."""

    option: Option
    mended: Pixels
    # By row.
    good: Pixels
    bad: Pixels
    weight: float
    is_under: bool


class _Search:
    """Takes one edit after another: the one that gains most, or most for its length."""

    def __init__(self, table: Table, changes: Changes, options: list[Option]) -> None:
        self.table, self.rows, self.options = table, changes.rows, options
        self.guards: dict[bytes, Guard] = {}

    def _guard(self, good: Pixels, bad: Pixels) -> Guard:
        masks = packed(np.array([good, bad]))
        if (key := masks.tobytes()) not in self.guards:
            self.guards[key] = best_guard(self.table, *masks)
        return self.guards[key]

    def _bounded(self, is_left: Pixels, is_astray: Pixels) -> Iterator[_Step]:
        sizes = np.maximum(1, np.bincount(self.rows[is_left], minlength=len(self.table.rows)))
        for one in self.options:
            # What earlier edits have got right, they may go on doing over this one.
            is_under = not is_left[one.astray].all()
            mended = one.right[(is_left & ~(is_astray & is_under))[one.right]]
            if not len(mended):
                continue
            bad = one.is_wrong.copy()
            bad[self.rows[one.astray[is_left[one.astray]]]] = True
            shares = np.bincount(self.rows[mended], minlength=len(bad)) / sizes * ~bad
            # Of two that mend the same rows, the one that mends more of what is left in them.
            weight = 0.6 + 0.4 * shares.sum() / max(1, np.count_nonzero(shares))
            yield _Step(one, mended, shares > 0, bad, weight, is_under)

    def _best(self, steps: Iterator[_Step], is_thrifty: bool) -> tuple[_Step, Guard] | None:
        def worth(step: _Step, gain: float) -> float:
            length = step.option.edit.effect.cost
            net = step.weight * gain - length
            return net / (length + ERROR * step.good.sum() - gain) ** 2 if is_thrifty else net

        best, most = None, 0.0
        bounds = [(worth(step, ERROR * step.good.sum()), step) for step in steps]
        for bound, step in sorted(bounds, key=lambda entry: -entry[0])[:_MOST_TRIED]:
            if bound <= most:
                break
            guard = self._guard(step.good, step.bad)
            if (value := worth(step, guard.gain)) > most:
                best, most = (step, guard), value
        return best

    def account(self, is_thrifty: bool) -> _Account:
        is_left, is_astray = np.ones(len(self.rows), bool), np.zeros(len(self.rows), bool)
        is_spoilt = np.zeros(len(self.table.rows), bool)
        tests, bits, _ = self.table.tests
        edits: list[Edit] = []
        while len(edits) < _MOST_EDITS:
            if not (best := self._best(self._bounded(is_left, is_astray), is_thrifty)):
                break
            step, guard = best
            holds = np.asarray(self.table.unpacked(bits[list(guard.tests)]).all(axis=0))
            is_left[step.mended[holds[self.rows[step.mended]]]] = False
            is_astray[step.option.astray[holds[self.rows[step.option.astray]]]] = True
            is_spoilt |= holds & step.option.is_wrong
            edit = replace(step.option.edit, tests=tuple(tests[n] for n in guard.tests))
            edits.insert(0 if step.is_under else len(edits), edit)
        is_spoilt[self.rows[is_left]] = True
        parts = _merged(edits)
        length = sum(1 + one.effect.cost + sum(test.cost for test in one.tests) for one in parts)
        return _Account(parts, length + ERROR * is_spoilt.sum() + is_left.mean(), is_left)


def _account(table: Table, changes: Changes, options: list[Option]) -> _Account:
    search = _Search(table, changes, options)
    best = search.account(is_thrifty=False)
    if best.length <= _SHORT_ENOUGH / 2:
        return best
    return min(best, search.account(is_thrifty=True), key=lambda one: one.length)


def _sides(changes: Changes, options: list[Option]) -> Iterator[tuple[Pixels, Pixels]]:
    """Where each edit is needed, and where it is wrong: for the busiest, and for rare changes."""
    ranked = sorted(options, key=lambda one: -len(one.right) / one.edit.effect.cost)
    codes = changes.old[changes.cells].astype(int) * 16 + changes.new[changes.cells]
    firsts = {frozenset(codes[one.right].tolist()): one for one in reversed(ranked)}
    plain = [one for own, one in firsts.items() if len(own) == 1]
    for one in ranked[:_FITTED] + plain[:_FITTED]:
        good = np.bincount(changes.rows[one.right], minlength=len(one.is_wrong)) > 0
        yield good & ~one.is_wrong, one.is_wrong


def edits_of(table: Table, scene: Scene) -> tuple[Edit, ...]:
    """Each looks at the board as it was."""
    changes = Changes(table, scene)
    if not len(changes.cells):
        return ()
    options = list(changes.options())
    best = _account(table, changes, options)
    is_open = best.is_left if best.is_left.any() else ~best.is_left
    if best.length > 2 * _SHORT_ENOUGH and (more := list(changes.local_options(is_open))):
        options += more
        best = min(best, _account(table, changes, options), key=lambda one: one.length)
    if best.length > _SHORT_ENOUGH and (offers := fitted(table, _sides(changes, options))):
        with table.offering(offers):
            best = min(best, _account(table, changes, options), key=lambda one: one.length)
    if best.length > _SHORT_ENOUGH and table.effort.is_left:
        with table.offering(memories(table)):
            other = _account(table, changes, options)
        if other.length < 0.8 * best.length:
            best = other
    return best.edits


def _merged(edits: list[Edit]) -> tuple[Edit, ...]:
    """One edit for neighbours that repaint the same cells under the same tests."""
    merged = edits[:1]
    for edit in edits[1:]:
        last = merged[-1]
        if (
            edit.site
            and edit.changes
            and last.changes
            and (last.site, last.tests) == (edit.site, edit.tests)
        ):
            merged[-1] = replace(
                repainting(edit.site, last.changes | edit.changes), tests=edit.tests
            )
        else:
            merged.append(edit)
    return tuple(merged)


def fill_in_hidden(table: Table, scene: Scene, board: Variable) -> None:
    """The cells under pieces were guessed. Now they become what the edits make of them."""
    after, pieces = (
        table.compiled(board.source),
        [m.name for m in scene.movers if m.is_one_cell],
    )
    for row in table.rows if pieces else ():
        made, world = after(row), row["nw"]
        for at in (getattr(world, name) for name in pieces):
            if colour_at(made, at) != colour_at(world.board, at):
                world.board = paint(world.board, [at], colour_at(made, at))
