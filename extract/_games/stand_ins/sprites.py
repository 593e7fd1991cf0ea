# type: ignore
"""For where the engine's result differs from one process to the next."""

import intrinsic


def set(tags):
    """The tags of two merged sprites, whose order depends on the hashes of strings."""
    distinct = sorted(frozenset(tags))
    intrinsic.known_if(len(distinct) < 2)
    return distinct


class uuid:
    @staticmethod
    def uuid4():
        """The name of a sprite that play makes without one: see `addresses.py`."""
        return "unnamed sprite"
