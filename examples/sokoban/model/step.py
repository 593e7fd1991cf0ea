"""The game as a state machine."""

from extract import WON, Outcome

from .objects import Action, Layout, World


def start(layout: Layout) -> World:
    """The position that the level's text shows."""
    return layout.first


def step(layout: Layout, w: World, action: Action) -> World | Outcome:
    """Walk or push. A blocked move changes nothing, and the push that covers the last goal wins."""
    ahead = layout.next_to(w.player, action)
    if ahead not in w.boxes:
        return World(ahead, w.boxes) if ahead in layout.floor else w
    beyond = layout.next_to(ahead, action)
    if beyond in w.boxes or beyond not in layout.floor:
        return w
    boxes = (w.boxes - {ahead}) | {beyond}
    return WON if boxes == layout.goals else World(ahead, boxes)


def actions(layout: Layout, w: World) -> list[Action]:
    """All four directions are worth trying."""
    return list(Action)
