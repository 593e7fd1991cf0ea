from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Layout:
    span: int
    most: int


@dataclass(frozen=True)
class World:
    now: int
    stamps: tuple[int, ...]


@dataclass(frozen=True)
class Tick:
    by: int


@dataclass(frozen=True)
class Ask:
    pass


Action = Tick | Ask
LAYOUTS = [Layout(10, 3)]


def start(layout):
    return World(0, ())


def fresh(stamps: tuple[int, ...], oldest: int) -> tuple[int, ...]:
    if stamps and stamps[0] < oldest:
        return fresh(stamps[1:], oldest)
    return stamps


def step(layout, w, action):
    if isinstance(action, Tick):
        now = w.now + max(0, action.by)
        return World(now, fresh(w.stamps, now - layout.span))
    return replace(w, stamps=(*w.stamps, w.now)) if len(w.stamps) < layout.most else w


def limited(layout, w) -> bool:
    return len(w.stamps) <= layout.most


def past(layout, w) -> bool:
    return all(s <= w.now for s in w.stamps)
