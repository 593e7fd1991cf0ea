"""The choices of invariants that are put to Lean, one after another."""

from collections.abc import Callable, Collection, Generator
from typing import Final

from .evidence import Evidence
from .sites import Part

_MOST_ROUNDS: Final = 4


def rounds(
    evidence: Evidence, stated: Collection[Part], is_late: Callable[[], bool] = lambda: False
) -> Generator[list[Part], set[Part | None], None]:
    """It is sent what Lean left unproved of each. That is replaced; and where nothing can replace
    it, more is assumed."""
    banned, failures = set[Part](), 0
    parts, is_wide = evidence.choose(stated, banned), False
    while parts is not None:
        unproved = yield parts
        is_last = (failures := failures + 1) >= _MOST_ROUNDS or is_late()
        failed = {part for part in unproved if part and part not in stated}
        if unproved and all(part and part.is_variant for part in unproved):
            if is_last or any(one.is_variant for one in banned):
                evidence.variants.clear()
                parts = [part for part in parts if not part.is_variant]
                continue
        elif is_last:
            break
        if failed and (chosen := evidence.choose(stated, banned | failed)) is not None:
            # The narrow choice alone has failed before, so what was added and holds must stay.
            added = [one for one in parts if is_wide and not one.is_variant and one not in failed]
            parts, banned = list(dict.fromkeys([*added, *chosen])), banned | failed
        elif not is_wide and (wide := evidence.widened(parts, stated, banned)) != parts:
            parts, is_wide = wide, True
        else:
            break
