"""The states and the actions, named as the log names them."""

from dataclasses import dataclass, replace
from enum import Enum


class Client(Enum):
    ALICE = "alice"
    BOB = "bob"


@dataclass(frozen=True)
class Lease:
    """The right to the lock until just before `expires`. Real tokens count from 1."""

    token: int
    expires: int


NO_LEASE = Lease(token=0, expires=0)


@dataclass(frozen=True)
class Layout:
    """A lease lasts `ttl` ticks."""

    ttl: int


@dataclass(frozen=True)
class World:
    """The clock, the server's newest lease, each client's own copy of its lease, and the store."""

    now: int
    lock: Lease
    alice: Lease
    bob: Lease
    fence: int
    writes: int

    def lease_of(self, client: Client) -> Lease:
        return self.alice if client == Client.ALICE else self.bob

    def with_lease(self, client: Client, lease: Lease) -> "World":
        return replace(self, alice=lease) if client == Client.ALICE else replace(self, bob=lease)

    def is_live(self, lease: Lease) -> bool:
        return self.now < lease.expires

    def is_held_by(self, client: Client) -> bool:
        """Whether the server counts this client as the holder."""
        return self.is_live(self.lock) and self.lease_of(client).token == self.lock.token


@dataclass(frozen=True)
class Tick:
    """The clock moves on."""


@dataclass(frozen=True)
class Acquire:
    client: Client


@dataclass(frozen=True)
class Renew:
    client: Client


@dataclass(frozen=True)
class Release:
    client: Client


@dataclass(frozen=True)
class Write:
    client: Client


Action = Tick | Acquire | Renew | Release | Write
