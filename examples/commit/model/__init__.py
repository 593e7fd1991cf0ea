"""Two-phase commit. Each site votes, the coordinator decides, and the sites learn the decision.

A site that is willing prepares, and sends its vote. The coordinator commits once it has all three,
and may abort before that. Any message may be late, overtaken or lost, and no log says which.
"""

from .objects import Action, Deliver, Lose, World
from .protocol import agreement, start, step

__all__ = ["Action", "World", "agreement", "start", "step"]

UNLOGGED = (Deliver, Lose)
PARTIAL_LOG = True
