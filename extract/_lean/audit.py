"""Which axioms a theorem rests on. Anything off the allow-list is a hole in the proof.

A list of what to forbid would not do: `sorry` is one axiom, but each use of native evaluation
makes a new one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from .messages import Message

ALLOWED_AXIOMS: Final = frozenset({"propext", "Quot.sound", "Classical.choice"})
_REPORT = re.compile(r"'(.+?)' (?:does not depend on any axioms|depends on axioms: \[(.*)\])", re.S)


@dataclass(frozen=True)
class Audit:
    """`axioms` has each theorem that Lean reported on. `faults` is empty if all is well."""

    axioms: dict[str, tuple[str, ...]]
    faults: dict[str, str]


def print_axioms(theorems: Iterable[str]) -> str:
    """The Lean commands whose answers `audit` reads. They go outside any namespace."""
    return "".join(f"#print axioms {name}\n" for name in theorems)


def audit(theorems: Iterable[str], messages: Iterable[Message]) -> Audit:
    # Reports on one name are merged, so a printed imitation cannot hide what Lean said.
    reported: dict[str, set[str]] = {}
    for message in messages:
        if message.severity == "info" and (match := _REPORT.match(message.text)):
            names = {name.strip() for name in (match[2] or "").split(",")} - {""}
            reported.setdefault(_bare(match[1]), set()).update(names)
    axioms, faults = {}, {}
    for theorem in theorems:
        used = reported.get(_bare(theorem))
        if used is None:
            faults[theorem] = "Lean did not list its axioms"
            continue
        axioms[theorem] = tuple(sorted(used))
        if foreign := sorted(used - ALLOWED_AXIOMS):
            faults[theorem] = f"it rests on {', '.join(foreign)}, which is not an allowed axiom"
    return Audit(axioms, faults)


def _bare(name: str) -> str:
    """Lean prints the quotes around a name only where they are needed."""
    return name.replace("«", "").replace("»", "")
