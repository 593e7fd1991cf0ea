"""What each action does."""

from dataclasses import replace

from .objects import (
    NO_LEASE,
    Acquire,
    Action,
    Client,
    Layout,
    Lease,
    Release,
    Renew,
    Tick,
    World,
    Write,
)


def start(layout: Layout) -> World:
    """The lock is free, and the store is empty."""
    return World(now=0, lock=NO_LEASE, alice=NO_LEASE, bob=NO_LEASE, fence=0, writes=0)


def step(layout: Layout, w: World, action: Action) -> World:
    """A request that is refused changes nothing. The system never ends."""
    match action:
        case Tick():
            return replace(w, now=w.now + 1)
        case Acquire(client):
            return w if w.is_live(w.lock) else grant(layout, w, client, w.lock.token + 1)
        case Renew(client):
            return grant(layout, w, client, w.lock.token) if w.is_held_by(client) else w
        case Release(client):
            lock = Lease(w.lock.token, expires=w.now) if w.is_held_by(client) else w.lock
            return replace(w, lock=lock).with_lease(client, NO_LEASE)
        case Write(client):
            token = w.lease_of(client).token
            if token == 0 or token < w.fence:
                return w
            return replace(w, fence=token, writes=w.writes + 1)


def grant(layout: Layout, w: World, client: Client, token: int) -> World:
    """The server and the client both note a lease that runs from now."""
    lease = Lease(token, expires=w.now + layout.ttl)
    return replace(w, lock=lease).with_lease(client, lease)
