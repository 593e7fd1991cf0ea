from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Layout:
    owner: str


@dataclass(frozen=True)
class World:
    visits: dict[str, int]
    current: str | None
    total: int


@dataclass(frozen=True)
class Login:
    user: str


@dataclass(frozen=True)
class Logout:
    pass


Action = Login | Logout
LAYOUTS = [Layout("root")]


def start(layout):
    return World({layout.owner: 1}, None, 1)


def step(layout, w, action):
    if isinstance(action, Logout):
        return replace(w, current=None)
    visits = {**w.visits, action.user: w.visits.get(action.user, 0) + 1}
    return World(visits, action.user, w.total + 1)


def current_is_known(layout, w) -> bool:
    return w.current is None or w.visits[w.current] > 0


def counted(layout, w) -> bool:
    return sum(w.visits.values()) == w.total


def owner_stays(layout, w) -> bool:
    return w.visits[layout.owner] >= 1
