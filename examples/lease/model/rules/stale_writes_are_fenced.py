"""The store takes a write exactly when it has a token, and the store has seen no newer one."""

from dataclasses import replace

from ..objects import Write


def scope_(w, action, nw, ctx):
    return None if isinstance(action, Write) else "not a write"


def assert_(w, action, nw, ctx):
    token = w.lease_of(action.client).token
    if token > 0 and token >= w.fence:
        return nw == replace(w, fence=token, writes=w.writes + 1)
    return nw == w
