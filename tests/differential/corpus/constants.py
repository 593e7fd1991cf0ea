"""Constants that several statements build on import."""

REBOUND = 1
EARLY = REBOUND
REBOUND += 2

SQUARES = {}
for _n in range(4):
    SQUARES[_n] = _n * _n

EVENS, ODDS = [], []
for _n in range(6):
    if _n % 2:
        ODDS.append(_n)
    else:
        EVENS.append(_n)
SO_FAR = len(EVENS)
EVENS.append(100)

if REBOUND > 2:
    CHOSEN = "large"
else:
    CHOSEN = "small"

REGISTRY = {}


def _register(name, value):
    REGISTRY[name] = value


_register("a", 1)
_register("b", SQUARES[3])


def rebound() -> tuple[int, int]:
    return EARLY, REBOUND


def filled_by_a_loop(n: int) -> int:
    return SQUARES[n % 5]


def filled_together() -> tuple[list[int], list[int], int]:
    return EVENS, ODDS, SO_FAR


def chosen() -> str:
    return CHOSEN


def filled_by_a_helper() -> dict[str, int]:
    return REGISTRY


def _extend(table):
    table.append(1)


BY_HELPER = [0]
_extend(BY_HELPER)

BY_LOOP = [[0], [1]]
for _line in BY_LOOP:
    _line.append(1)

BY_GET = {0: [0]}
BY_GET.get(0).append(1)

BY_VALUES = {0: [0]}
for _group in BY_VALUES.values():
    _group.append(1)


def changed_on_import_under_another_name() -> list[list[int]]:
    return [BY_HELPER, *BY_LOOP, BY_GET[0], BY_VALUES[0]]
