"""Kinds of action whose contents `step` never looks at, such as clicks in a game of keys.

One action stands for all of such a kind. Lean proves that it may, for every layout and world.
"""

from collections.abc import Collection

from .. import _types as t
from .._lean.checker import check_text
from .._proof.interface import model_module
from .._proof.source import ModelSource

_HEARTBEATS = 20_000


def is_ignored(source: ModelSource, member: t.Type) -> bool:
    """Ask Lean whether `step` computes the same for every action of this kind."""
    assert source.step is not None
    spelling = source.translation.spelling
    kind, first = spelling.case(source.act, member), spelling.argument(member.values()[0], member)
    step = f"Model.{source.step.name} layout w"
    question = (
        f"namespace Game\nopen Extract Extract.Py Game.Model\n"
        f"set_option maxHeartbeats {_HEARTBEATS} in\n"
        f"example : ∀ layout w value, {step} (.{kind} {first}) ="
        f" {step} (.{kind} value) := fun _ _ _ => rfl\n"
    )
    return check_text(model_module(source) + question).ok


def lean_actions(source: ModelSource, ignored: Collection[t.Type]) -> str:
    """A term of type `Search.Actions (step layout)`, with one action for each ignored kind."""
    assert isinstance(source.act, t.Union)
    listing, made, alike = source.act.listing_parts(source.translation.spelling, ignored)
    return f"Search.Listing.standingFor {listing}\n    (fun {made})\n    (fun _ => fun {alike})"
