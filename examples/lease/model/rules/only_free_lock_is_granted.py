"""Acquiring a free lock gives a full lease with the next token. A taken lock is refused."""

from dataclasses import replace

from ..objects import Acquire, Lease


def scope_(w, action, nw, ctx):
    return None if isinstance(action, Acquire) else "not an acquire"


def assert_(w, action, nw, ctx):
    if w.is_live(w.lock):
        return nw == w
    lease = Lease(w.lock.token + 1, w.now + ctx["layout"].ttl)
    return nw == replace(w, lock=lease).with_lease(action.client, lease)
