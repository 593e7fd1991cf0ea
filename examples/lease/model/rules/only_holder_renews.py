"""A renewal gives the holder a full lease with the same token. Anyone else is refused."""

from dataclasses import replace

from ..objects import Lease, Renew


def scope_(w, action, nw, ctx):
    return None if isinstance(action, Renew) else "not a renewal"


def assert_(w, action, nw, ctx):
    if not w.is_held_by(action.client):
        return nw == w
    lease = Lease(w.lock.token, w.now + ctx["layout"].ttl)
    return nw == replace(w, lock=lease).with_lease(action.client, lease)
