"""Values whose type varies at run time, as in JSON-shaped data."""


def summary(xs: list[int]) -> dict[str, int | bool]:
    return {"count": len(xs), "empty": not xs}


def read_back(n: int, name: str) -> int:
    record = {"n": n, "name": name, "ok": n > 0}
    return record["n"] + len(record["name"]) + record["ok"]


def method_of_one_alternative(n: int, name: str) -> str:
    record = {"n": n, "name": name}
    return record["name"].strip() + str(record["n"] % 7)


def change_inside(xs: list[int]) -> dict[str, int | list[int]]:
    state = {"total": 0, "seen": []}
    for x in xs:
        state["total"] += x
        if x not in state["seen"]:
            state["seen"].append(x)
    return state


def true_equals_one(flag: bool, n: int) -> tuple[bool, bool, bool]:
    value = flag if n < 0 else n % 3
    return value == 1, [value] == [True], {"v": value} == {"v": 0}


def true_stays_true(flag: bool, n: int) -> tuple[bool, str]:
    value = flag or n % 2
    return isinstance(value, bool), str(value)


def bool_among_ints(flag: bool, xs: list[int]) -> tuple[bool, int]:
    values = [*xs, flag]
    return True in values, values.count(0)


def larger_of_bool_and_int(flag: bool, n: int) -> int | bool:
    return max(flag, n % 3)


def ordered_field(n: int, name: str) -> bool:
    record = {"n": n, "name": name}
    return record["n"] < 3 and record["name"] >= "b"


def sorted_by_optional(pairs: list[tuple[int, int]]) -> list[int]:
    ranks = dict(pairs)
    return sorted(ranks, key=ranks.get)


def optional_float_is_zero(x: float | None) -> tuple[bool, bool]:
    return x == 0.0, 0 == x


def optional_dicts_equal(a: dict[int, int] | None, b: dict[int, int] | None) -> tuple[bool, bool]:
    return a == b, [a] == [b]


def import_at_the_top(a: int, b: int) -> int:
    """An import that opens a function belongs to that function alone."""
    import math
    from math import lcm as multiple

    return math.gcd(a, b) + multiple(a, b)


def deep_copy_of_a_new_grid(n: int) -> list[list[list[int]]]:
    import copy

    grid = [[0, 0] for _ in range(2)]
    other = copy.deepcopy(grid)
    other[0][1] = n
    return [grid, other]
