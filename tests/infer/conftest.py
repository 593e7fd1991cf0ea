"""A system with a log, one mechanic to a field, and a model that has only its types."""

import random

import pytest

TYPES = '''
"""A depot."""
from dataclasses import dataclass
from enum import Enum

class Mode(Enum):
    OPEN = "open"
    SHUT = "shut"

@dataclass(frozen=True)
class Layout:
    capacity: int

@dataclass(frozen=True)
class World:
    version: int
    fuel: int
    phase: int
    lit: bool
    mode: Mode
    holder: str | None
    queue: tuple[int, ...]
    seen: frozenset[int]
    stock: dict[str, int]
    total: int

@dataclass(frozen=True)
class Tick: ...

@dataclass(frozen=True)
class Put:
    job: int

@dataclass(frozen=True)
class Buy:
    who: str
    amount: int

Action = Tick | Put | Buy
'''


def depot_log(seed, steps=120, cheat_at=None):
    chance, capacity = random.Random(seed), 3 + seed % 2
    w = {"version": 7, "fuel": 0, "phase": 0, "lit": False, "mode": "open", "holder": None}
    w |= {"queue": [], "seen": [], "stock": {}, "total": 0}
    lines = [{"layout": {"capacity": capacity}, "state": w}]
    for at in range(steps):
        w, kind = dict(w), chance.choice(["Tick", "Put", "Put", "Buy"])
        action = {"type": kind}
        if kind == "Tick":
            w |= {"fuel": min(w["fuel"] + 1, capacity), "phase": (w["phase"] + 1) % 3}
            w |= {"lit": not w["lit"], "holder": None, "queue": w["queue"][1:], "mode": "open"}
        elif kind == "Put":
            action["job"] = job = chance.randrange(10, 99)
            w["seen"] = sorted({*w["seen"], job})
            if len(w["queue"]) < capacity:
                w["queue"] = [*w["queue"], job]
        else:
            who, amount = chance.choice(["ann", "bo", "cy"]), chance.randrange(1, 4)
            action |= {"who": who, "amount": amount}
            w |= {"holder": who, "mode": "shut"}
            if amount <= w["fuel"]:
                w["stock"] = w["stock"] | {who: w["stock"].get(who, 0) + amount}
                w |= {"fuel": w["fuel"] - amount, "total": w["total"] + amount}
        w["version"] += at == cheat_at
        lines.append({"action": action, "state": w})
    return [line | {"level": seed % 2} for line in lines]


@pytest.fixture
def depot(folder):
    folder.write("model/__init__.py", TYPES)
    for seed in (1, 2):
        folder.write_lines(depot_log(seed), f"recordings/run-{seed}.jsonl")
    folder.write_lines(depot_log(3, 80), "recordings/short.jsonl")
    return folder


@pytest.fixture
def log():
    return depot_log
