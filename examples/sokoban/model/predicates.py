"""The conditions that claims and rules about this model are made of."""

from .objects import Action, Cell, Layout, World


def is_free(layout: Layout, w: World, cell: Cell) -> bool:
    """The cell is floor, with no box on it."""
    return cell in layout.floor and cell not in w.boxes


def player_on_free_floor(layout: Layout, w: World) -> bool:
    """The player is neither in a wall nor in a box."""
    return is_free(layout, w, w.player)


def boxes_on_floor(layout: Layout, w: World) -> bool:
    """No box is in a wall."""
    return w.boxes <= layout.floor


def boxes_kept(layout: Layout, w: World) -> bool:
    """There are as many boxes as goals."""
    return len(w.boxes) == len(layout.goals)


def box_in_corner(layout: Layout, w: World) -> bool:
    """A box that is on no goal stands in a corner, from which nothing can push it."""
    return any(
        box not in layout.goals
        and (box - 1 not in layout.floor or box + 1 not in layout.floor)
        and (box - layout.width not in layout.floor or box + layout.width not in layout.floor)
        for box in w.boxes
    )


def pushes(layout: Layout, w: World, action: Action) -> bool:
    """The move pushes a box."""
    ahead = layout.next_to(w.player, action)
    return ahead in w.boxes and is_free(layout, w, layout.next_to(ahead, action))
