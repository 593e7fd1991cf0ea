"""A lease lock with fencing tokens, and a driver that logs a random workload as JSON lines.

This is the system under test. It knows nothing of the model, and needs only the standard library.
"""

import argparse
import json
import random
from collections.abc import Iterator


class Clock:
    def __init__(self) -> None:
        self.now = 0


class LockServer:
    """Grants the lock for `ttl` ticks at a time. Each grant carries a new, larger token."""

    def __init__(self, clock: Clock, ttl: int, *, careless_renew: bool = False) -> None:
        self.clock = clock
        self.ttl = ttl
        self.careless_renew = careless_renew
        self.token = 0
        self.expires = 0

    def is_taken(self) -> bool:
        return self.clock.now < self.expires

    def acquire(self) -> tuple[int, int] | None:
        if self.is_taken():
            return None
        self.token += 1
        self.expires = self.clock.now + self.ttl
        return self.token, self.expires

    def renew(self, token: int) -> int | None:
        # The planted bug: a careless server sees that the lock is taken, but not by whom.
        if not self.is_taken() or (token != self.token and not self.careless_renew):
            return None
        self.expires = self.clock.now + self.ttl
        return self.expires

    def release(self, token: int) -> None:
        if self.is_taken() and token == self.token:
            self.expires = self.clock.now


class Store:
    """What the lock protects. It refuses a write once it has seen a newer token."""

    def __init__(self) -> None:
        self.fence = 0
        self.entries: list[str] = []

    def append(self, token: int, entry: str) -> None:
        if token >= self.fence:
            self.fence = token
            self.entries.append(entry)


class Worker:
    """A client. It may have stalled for any time, so it sends its token even after expiry."""

    def __init__(self, name: str, server: LockServer, store: Store) -> None:
        self.name = name
        self.server = server
        self.store = store
        self.token = 0
        self.expires = 0

    def acquire(self) -> None:
        if grant := self.server.acquire():
            self.token, self.expires = grant

    def renew(self) -> None:
        if self.token and (expires := self.server.renew(self.token)):
            self.expires = expires

    def release(self) -> None:
        if self.token:
            self.server.release(self.token)
            self.token = self.expires = 0

    def write(self) -> None:
        if self.token:
            self.store.append(self.token, self.name)


def workload(seed: int, steps: int, ttl: int, *, careless_renew: bool = False) -> Iterator[dict]:
    """The log of one random run: the first state, then each action with the state after it."""
    clock, store = Clock(), Store()
    server = LockServer(clock, ttl, careless_renew=careless_renew)
    workers = [Worker(name, server, store) for name in ("alice", "bob")]

    def state() -> dict:
        return {
            "now": clock.now,
            "lock": {"token": server.token, "expires": server.expires},
            **{w.name: {"token": w.token, "expires": w.expires} for w in workers},
            "fence": store.fence,
            "writes": len(store.entries),
        }

    yield {"layout": {"ttl": ttl}, "state": state()}
    chance = random.Random(seed)
    for _ in range(steps):
        if chance.random() < 0.35:
            clock.now += 1
            yield {"action": "tick", "state": state()}
        else:
            worker = chance.choice(workers)
            [call] = chance.choices(["acquire", "renew", "write", "release"], [3, 2, 3, 1])
            getattr(worker, call)()
            yield {"action": {"type": call, "client": worker.name}, "state": state()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Log a random run of the lease lock.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=120)
    parser.add_argument("--ttl", type=int, default=3, help="how many ticks a lease lasts")
    parser.add_argument("--careless-renew", action="store_true", help="turn the planted bug on")
    given = parser.parse_args()
    for line in workload(given.seed, given.steps, given.ttl, careless_renew=given.careless_renew):
        print(json.dumps(line))


if __name__ == "__main__":
    main()
