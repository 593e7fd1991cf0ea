"""A client that releases forgets its lease. That frees the lock only if it was the holder."""

from dataclasses import replace

from ..objects import NO_LEASE, Lease, Release


def scope_(w, action, nw, ctx):
    return None if isinstance(action, Release) else "not a release"


def assert_(w, action, nw, ctx):
    expires = w.now if w.is_held_by(action.client) else w.lock.expires
    return nw == replace(w, lock=Lease(w.lock.token, expires)).with_lease(action.client, NO_LEASE)
