"""A lease lock with fencing tokens, shared by two clients.

A client that acquires the free lock gets a lease: a token larger than any before it, and a time at
which it expires. Until then, that client alone can renew or release it. A client may stall and
write after its lease has expired, so the store keeps a fence, the newest token that it has seen,
and refuses older ones. Everyone reads the same clock.

The service logs its states as JSON, so there is no reader: the types say how to read the log.
"""

from .behaviour import start, step
from .invariants import lock_is_free, mutual_exclusion
from .objects import Action, Layout, World

__all__ = ["Action", "Layout", "World", "lock_is_free", "mutual_exclusion", "start", "step"]
