"""The search for a short list of edits that explains how the board changes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..library.looking import Pixels
from ..seeing.scenes import Scene
from .choices import ERROR, Guard, best_guard
from .edits import Changes, Option, repainting
from .memory import memories
from .table import Edit, Table, packed

_MOST_EDITS = 12
# An account as short as this is not worth a wider search.
_SHORT_ENOUGH = 20


class _Account(NamedTuple):
    # A later one may paint over an earlier one.
    edits: list[Edit]
    length: float
    # By change: whether no edit makes it.
    is_left: Pixels


def _account(table: Table, changes: Changes, options: list[Option]) -> _Account:
    total = len(table.rows)
    is_left, is_spoilt = np.ones(len(changes.cells), bool), np.zeros(total, bool)
    sizes = np.maximum(1, np.bincount(changes.rows, minlength=total))
    guards: dict[bytes, Guard] = {}
    edits: list[Edit] = []
    while len(edits) < _MOST_EDITS and is_left.any():
        bounded = []
        for one in options:
            shares = np.bincount(changes.rows[one.right[is_left[one.right]]], minlength=total) / sizes
            # Of two that mend the same rows, the one that mends more of their cells.
            weight = 0.6 + 0.4 * shares.sum() / max(1, mended := np.count_nonzero(shares))
            bounded.append((weight * ERROR * mended - one.edit.effect.cost, weight, shares > 0, one))
        best, most = None, 0.0
        for bound, weight, good, one in sorted(bounded, key=lambda entry: -entry[0]):
            if bound <= most:
                break
            bad = one.is_wrong.copy()
            bad[changes.rows[one.astray[is_left[one.astray]]]] = True
            masks = packed(np.array([good & ~bad, bad]))
            if weight * ERROR * (good & ~bad).sum() - one.edit.effect.cost <= most:
                continue
            if (key := masks.tobytes()) not in guards:
                guards[key] = best_guard(table, *masks)
            if (gain := weight * guards[key].gain - one.edit.effect.cost) > most:
                best, most = (one, guards[key], bad), gain
        if best is None:
            break
        one, guard, bad = best
        tests, bits, _ = table.tests
        holds = table.unpacked(bits[list(guard.tests)]).all(axis=0)
        is_left[one.right[holds[changes.rows[one.right]]]] = False
        is_spoilt |= holds & bad
        edits.insert(0, replace(one.edit, tests=tuple(tests[n] for n in guard.tests)))
    is_spoilt[changes.rows[is_left]] = True
    length = sum(1 + one.effect.cost + sum(test.cost for test in one.tests) for one in edits)
    return _Account(edits, length + ERROR * is_spoilt.sum() + is_left.mean(), is_left)


def edits_of(table: Table, scene: Scene) -> tuple[Edit, ...]:
    """Each looks at the board as it was."""
    changes = Changes(table, scene)
    if not len(changes.cells):
        return ()
    options = list(changes.options())
    best = _account(table, changes, options)
    if best.is_left.any() or best.length > 3 * _SHORT_ENOUGH:
        options += changes.local_options(best.is_left | (not best.is_left.any()))
        best = min(best, _account(table, changes, options), key=lambda one: one.length)
    if best.length > _SHORT_ENOUGH and table.has_time:
        with table.offering(memories(table)):
            best = min(best, _account(table, changes, options), key=lambda one: one.length)
    table.adopt(test for edit in best.edits for test in edit.tests)
    return _merged(best.edits)


def _merged(edits: list[Edit]) -> tuple[Edit, ...]:
    """One edit for neighbours that repaint the same cells under the same tests."""
    merged = edits[:1]
    for edit in edits[1:]:
        last = merged[-1]
        if edit.site and edit.changes and last.changes and (last.site, last.tests) == (edit.site, edit.tests):
            merged[-1] = replace(repainting(edit.site, last.changes | edit.changes), tests=edit.tests)
        else:
            merged.append(edit)
    return tuple(merged)


def source_of(edits: tuple[Edit, ...]) -> str:
    """One expression for the next board."""
    source = "w.board"
    for edit in edits:
        guard = " and ".join(test.source for test in edit.tests) or "True"
        done = f"(board := {edit.effect.source}) if {guard} else None"
        source += f", {done}"
    return f"((board := w.board), {source}, board)[-1]"
