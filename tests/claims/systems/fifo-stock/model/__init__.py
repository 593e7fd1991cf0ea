from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Layout:
    shelf: int


@dataclass(frozen=True)
class World:
    lots: tuple[int, ...]
    bought: int
    sold: int


@dataclass(frozen=True)
class Buy:
    size: int


@dataclass(frozen=True)
class Sell:
    size: int


Action = Buy | Sell
LAYOUTS = [Layout(6)]


def start(layout):
    return World((), 0, 0)


def step(layout, w, action):
    if action.size <= 0:
        return w
    if isinstance(action, Buy):
        if len(w.lots) >= layout.shelf:
            return w
        return replace(w, lots=(*w.lots, action.size), bought=w.bought + action.size)
    need, kept, sold = action.size, [], w.sold
    for lot in w.lots:
        taken = min(lot, need)
        need -= taken
        sold += taken
        if lot > taken:
            kept.append(lot - taken)
    return World(tuple(kept), w.bought, sold)


def accounted(layout, w) -> bool:
    return sum(w.lots) + w.sold == w.bought


def fits(layout, w) -> bool:
    return len(w.lots) <= layout.shelf
