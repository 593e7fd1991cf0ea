"""Kinds of action whose contents `step` never looks at, such as clicks in a game of keys.

One action stands for all of such a kind. Lean proves that it may, for every layout and world.
"""

from collections.abc import Collection

from .._compiler import types as t
from .._compiler.printing.spelling import enclosed
from .._lean.checking import check_text
from .._proof.interface import model_module
from .._proof.translating import ModelSource
from .listing import alternatives, chained, every_value, lean_listing

_HEARTBEATS = 20_000


def _representative(source: ModelSource, member: t.Type) -> str:
    return enclosed(source.translation.spelling.term(every_value(member)[0], member))


def is_ignored(source: ModelSource, member: t.Type) -> bool:
    """Ask Lean whether `step` computes the same for every action of this kind."""
    assert source.step is not None
    kind = source.translation.spelling.case(source.act, member)
    step = f"Model.{source.step.name} layout w"
    question = (
        f"namespace Game\nopen Extract Extract.Py Game.Model\n"
        f"set_option maxHeartbeats {_HEARTBEATS} in\n"
        f"example : ∀ layout w value, {step} (.{kind} {_representative(source, member)}) ="
        f" {step} (.{kind} value) := fun _ _ _ => rfl\n"
    )
    return check_text(model_module(source) + question).ok


def lean_actions(source: ModelSource, ignored: Collection[t.Type]) -> str:
    """A term of type `Search.Actions (step layout)`, with one action for each ignored kind."""
    spelling, members = source.translation.spelling, t.parts(source.act)
    listings = [lean_listing(t.NONE if m in ignored else m, spelling) for m in members]
    sides = alternatives(["()" if member in ignored else "value" for member in members])
    made, alike = [], []
    for member, side in zip(members, sides, strict=True):
        kind = spelling.case(source.act, member)
        value = _representative(source, member) if member in ignored else "value"
        made.append(f"| {side} => .{kind} {value}")
        alike.append(f"| .{kind} value => ⟨{side}, rfl⟩")
    return (
        f"Search.Listing.standingFor {chained('sum', listings)}\n"
        f"    (fun {' '.join(made)})\n    (fun _ => fun {' '.join(alike)})"
    )
