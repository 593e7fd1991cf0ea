"""What each variable, item and attribute may hold, and who must hear when that grows.

A number from a world cannot be told from a list, so each `+` on it may make a box, and each of
those may come to hold all the others. To bound that, the boxes that crowd one slot become one.
No write ever takes a reference away, and a mark is on the reference and not on the box, so a
merged box only says that more is possible.
"""

from collections import defaultdict
from typing import cast

from ..sources.modules import Module
from . import arrays
from .references import FROM_THE_TOOLKIT, FROZEN, Box, Guard, References

_CROWD, _DEEPEST = 24, 4
# Merging can refuse harmless code, so it begins only once this many references have been handled.
_FREE_WORK = 2_000_000


class Slots:
    def __init__(self) -> None:
        self.slots: dict[object, dict[object, References]] = defaultdict(dict)
        self.has_grown = False
        self.work = 0
        # What is being walked: a function with all that is nested in it, or the rest of a module.
        self.unit: object = None
        # The units that have read nothing new since they were last walked.
        self.settled: set[object] = set()
        self.globals_read: dict[object, References] = defaultdict(set)
        self._readers: dict[object, set[object]] = defaultdict(set)
        self._waiting: set[object] = set()
        self._merged: dict[Box, Box] = {}
        self._crowded: dict[tuple[object, object], None] = {}

    def put(self, owner: object, slot: object, values: References) -> None:
        if not values:
            return
        self.work += len(values)
        held = self.slots[owner := self._home_of(owner)].setdefault(slot, set())
        if not values <= held and (fresh := self._current(values - held) - held):
            held |= fresh
            self._wake_readers(owner)
            if len(held) > _CROWD:
                self._crowded[owner, slot] = None

    def names_in(self, owner: object) -> list[object]:
        self._readers[owner := self._home_of(owner)].add(self.unit)
        return list(self.slots.get(owner, ()))

    def get(self, owner: object, *slots: object) -> References:
        """With no slot named, all of them."""
        self._readers[home := self._home_of(owner)].add(self.unit)
        found: References = set()
        if not (table := self.slots.get(home)):
            return found
        for slot in slots or table:
            found.update(table.get(slot, ()))
        self.work += len(found)
        if type(owner) is Module:
            self.globals_read[self.unit] |= found
        if type(owner) is not Box or not (guard := owner.guard):
            return found
        bare: References = {
            one for one in found if type(one) is Box and one.guard in (None, FROZEN)
        }
        return found - bare | marked(bare, guard)

    def merge_crowds(self) -> None:
        while self._crowded and self.work > _FREE_WORK:
            (owner, slot), _ = self._crowded.popitem()
            table = self.slots.get(self._home_of(owner), {})
            if len(held := self._current(table.get(slot, set()))) > _CROWD:
                for alike in self._alike(held):
                    self._merge(*alike)
            if slot in table:
                table[slot] = self._current(table[slot])

    def end_round(self) -> None:
        if self.has_grown or not self._waiting:
            return
        self.settled -= self._waiting
        self.has_grown, self._waiting = True, set()
        # A reference to a merged box stays right, but takes time.
        for table in self.slots.values():
            for slot, held in table.items():
                table[slot] = self._current(held)

    def _alike(self, held: References) -> list[list[Box]]:
        """A row stays apart from a grid, and what holds a constant from what may be changed."""
        groups: dict[object, list[Box]] = defaultdict(list)
        for box in {self._current_box(one) for one in held if type(one) is Box}:
            if box not in (FROM_THE_TOOLKIT, arrays.ELLIPSIS) and not arrays.is_array(box):
                has_mark = any(one.guard not in (None, FROZEN) for one in self._inside({box}))
                groups[box.kind, box.of_class, has_mark, self._depth(box)].append(box)
        return list(groups.values())

    def _inside(self, boxes: set[Box]) -> set[Box]:
        tables = (self.slots.get(box, {}) for box in set(map(self._current_box, boxes)))
        found: References = set().union(*(held for table in tables for held in table.values()))
        return {one for one in found if type(one) is Box}

    def _depth(self, box: Box) -> int:
        layer, depth = {box}, 0
        while depth < _DEEPEST and (layer := self._inside(layer)):
            depth += 1
        return depth

    def _merge(self, kept: Box, *others: Box) -> None:
        for other in others:
            self._merged[other] = kept
            self._wake_readers(other)
        for other in others:
            for slot, held in self.slots.pop(other, {}).items():
                self.put(kept, slot, held)

    def _wake_readers(self, owner: object) -> None:
        readers = self._readers.pop(owner, set())
        if type(owner) is Box and self._merged:
            # A crowded box has many readers. They wait until the calls have passed on all they can.
            self._waiting |= readers
        else:
            self.has_grown = True
            self.settled -= readers

    def _home_of(self, owner: object) -> object:
        is_moved = type(owner) is Box and (owner.guard or self._merged)
        return self._current_box(cast(Box, owner)) if is_moved else owner

    def _current_box(self, box: Box) -> Box:
        """The one that stands for it now, without a mark."""
        box = Box(*box[:3]) if box.guard else box
        while box in self._merged:
            box = self._merged[box]
        return box

    def _current(self, values: References) -> References:
        if not self._merged:
            return values
        return {
            Box(*self._current_box(one)[:3], one.guard) if type(one) is Box else one
            for one in values
        }


def marked(values: References, guard: Guard) -> References:
    """An object inside two constants gets both marks."""
    return {v for v in values if type(v) is not Box or v.guard not in (None, FROZEN)} | {
        Box(v[0], v[1], v[2], guard) for v in values if type(v) is Box
    }
