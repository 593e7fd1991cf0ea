"""Two-phase commit between a coordinator and three sites, over a network that loses and reorders.

    python service.py --seed 1 --transactions 40 > recordings/seed-1.jsonl

Each process logs its own decisions, and nobody logs the network. With --bug, the coordinator takes
silence for a yes.
"""

import argparse
import heapq
import json
import random
import sys
from itertools import count

SITES = ("a", "b", "c")
LOSS, REFUSAL, TIMEOUT = 0.08, 0.1, 40


class Network:
    """It also keeps the clock: all that happens is a delivery, if only of a timer."""

    def __init__(self, chance):
        self.now, self._chance = 0.0, chance
        self._queue, self._order = [], count()

    def later(self, delay, handler, *arguments):
        heapq.heappush(self._queue, (self.now + delay, next(self._order), handler, arguments))

    def send(self, handler, *arguments):
        if self._chance.random() >= LOSS:
            self.later(self._chance.expovariate(1 / 8), handler, *arguments)

    def run(self):
        while self._queue:
            self.now, _, handler, arguments = heapq.heappop(self._queue)
            handler(*arguments)


class Site:
    def __init__(self, name, transaction):
        self.name, self.status, self._transaction = name, "working", transaction

    def vote(self):
        if self.status == "working":
            is_willing = self._transaction.chance.random() >= REFUSAL
            self._become("prepared" if is_willing else "aborted", "Vote")
            if is_willing:
                self._transaction.network.send(self._transaction.coordinator.hear, self.name)

    def learn(self, decision):
        self._become(decision, "Learn")

    def _become(self, status, event):
        self.status = status
        action = {"type": event, "site": self.name}
        self._transaction.log(self.name, action, {"sites": {self.name: status}})


class Coordinator:
    def __init__(self, transaction, has_bug):
        self.status, self._votes = "working", set()
        self._transaction, self._has_bug = transaction, has_bug

    def hear(self, site):
        self._votes.add(site)
        if len(self._votes) == len(SITES):
            self._decide("committed")

    def time_out(self):
        self._decide("committed" if self._has_bug and self._votes else "aborted")

    def _decide(self, decision):
        if self.status == "working":
            self.status = decision
            self._transaction.log("coordinator", "Decide", {"coordinator": decision})
            for site in self._transaction.sites:
                self._transaction.network.send(site.learn, decision)


class Transaction:
    def __init__(self, number, network, chance, out, has_bug):
        self.network, self.chance, self._number, self._out = network, chance, number, out
        self.coordinator = Coordinator(self, has_bug)
        self.sites = [Site(name, self) for name in SITES]

    def begin(self):
        self.log("coordinator", None, {"coordinator": "working"})
        self.network.later(TIMEOUT, self.coordinator.time_out)
        for site in self.sites:
            self.network.later(self.chance.expovariate(1 / 6), site.vote)

    def log(self, process, action, state):
        line = {"time": round(self.network.now, 3), "process": process, "run": self._number}
        line |= {"action": action} if action else {}
        print(json.dumps(line | {"state": state}), file=self._out)


def serve(seed, transactions, out, has_bug=False):
    """The transactions overlap, so their lines interleave."""
    chance = random.Random(seed)
    network = Network(chance)
    for number in range(transactions):
        network.later(25 * number, Transaction(number, network, chance, out, has_bug).begin)
    network.run()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--transactions", type=int, default=40)
    parser.add_argument("--bug", action="store_true")
    options = parser.parse_args()
    serve(options.seed, options.transactions, sys.stdout, options.bug)
