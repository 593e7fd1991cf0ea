from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Layout:
    wages: tuple[int, ...]


@dataclass(frozen=True)
class World:
    cash: int
    owed: int
    rounds: int
    income: int


@dataclass(frozen=True)
class Earn:
    amount: int


@dataclass(frozen=True)
class Pay:
    pass


Action = Earn | Pay
LAYOUTS = [Layout((30, 20, 45)), Layout((5, 70))]


def start(layout):
    return World(0, 0, 0, 0)


def step(layout, w, action):
    if isinstance(action, Earn):
        amount = abs(action.amount)
        return replace(w, cash=w.cash + amount, income=w.income + amount)
    left, short = w.cash, 0
    for wage in layout.wages:
        if wage <= left:
            left -= wage
        else:
            short += wage
    return replace(w, cash=left, owed=w.owed + short, rounds=w.rounds + 1)


def no_overdraft(layout, w) -> bool:
    return 0 <= w.cash <= w.income


def square(layout, w) -> bool:
    return w.owed < 500
