"""Results that depend on the order in which CPython happens to keep a set."""


def _first(items):
    return next(iter(items))  # refused: order


def as_list(xs: set[int]) -> list[int]:
    return list(xs)  # refused: order


def as_tuple(xs: frozenset[int]) -> tuple[int, ...]:
    return tuple(xs)  # refused: order


def comprehension(xs: set[int]) -> list[int]:
    return [x + 1 for x in xs]  # refused: order


def inner_loop_of_a_comprehension(xs: set[int]) -> list[int]:
    return [x + k for k in range(2) for x in xs]  # refused: order


def starred(xs: set[int]) -> list[int]:
    return [0, *xs]  # refused: order


def indexed(xs: set[int]) -> int:
    return list(xs)[0]  # refused: order


def compared(xs: set[int]) -> bool:
    return list(xs) == sorted(xs)  # refused: order


def joined(xs: set[str]) -> str:
    return "".join(xs)  # refused: order


def printed(xs: set[int]) -> str:
    return f"{xs}"  # refused: order


def first(xs: set[int]) -> int:
    return next(x for x in xs if x > 0)  # refused: order


def first_in_a_helper(xs: set[int]) -> int:
    return _first(xs)


def popped(xs: set[int]) -> int:
    rest = set(xs)
    return rest.pop()  # refused: order


def unpacked(xs: set[int]) -> int:
    a, b = xs  # refused: order
    return a - b


def numbered(xs: set[int]) -> int:
    return sum(i * x for i, x in enumerate(xs))  # refused: order


def zipped(xs: set[int], ys: list[int]) -> set[tuple[int, int]]:
    return set(zip(xs, ys))  # refused: order


def keys_of_a_dict(xs: set[int]) -> list[int]:
    return list({x: 0 for x in xs})  # refused: order


def extends_a_list(xs: set[int]) -> list[int]:
    out = [0]
    out.extend(xs)
    return out  # refused: order


def ties_in_min(xs: set[int]) -> int:
    return min(xs, key=lambda x: x % 2)  # refused: order


def ties_in_sorted(xs: set[int]) -> list[int]:
    return sorted(xs, key=lambda x: x % 2)  # refused: order


def float_sum(xs: set[int]) -> float:
    return sum((x / 3 for x in xs), 0.0)  # refused: order


def signed_zeros_in_max(xs: set[int]) -> float:
    return max(x * 0.0 for x in xs)  # refused: order


def sum_of_lists(xs: set[int]) -> list[int]:
    return sum(([x] for x in xs), [])  # refused: order


def loop_that_appends(xs: set[int]) -> list[int]:
    out = []
    for x in xs:
        out.append(x)
    return out  # refused: order


def loop_that_returns_an_item(xs: set[int]) -> int:
    for x in xs:  # refused: order
        if x > 0:
            return x
    return 0


def loop_that_keeps_the_last(xs: set[int]) -> int:
    last = 0
    for x in xs:  # refused: order
        last = x
    return last


def loop_that_reads_its_total(xs: set[int]) -> int:
    total = 0
    for x in xs:  # refused: order
        if total < 3:
            total += x
    return total


def loop_that_adds_and_multiplies(xs: set[int]) -> int:
    total = 0
    for x in xs:
        total += x
        total *= 2  # refused: order
    return total


def loop_that_adds_and_discards(xs: set[int]) -> set[int]:
    out = set()
    for x in xs:
        out.add(x)
        out.discard(x + 1)  # refused: order
    return out


def loop_that_builds_text(xs: set[str]) -> str:
    out = ""
    for x in xs:
        out += x
    return out  # refused: order


def difference_of_keys(d: dict[int, int]) -> list[int]:
    return list(d.keys() - {0})  # refused: order of a set


def sets_have_no_total_order(rows: list[frozenset[int]]) -> list[frozenset[int]]:
    return sorted(rows)  # refused: have no order


def last_of_each_key(items: set[int]) -> int:
    return {item % 2: item for item in items}[0]  # refused: order of a set


def half_of_the_item_as_key(cells: set[tuple[int, int]]) -> int:
    return {x: y for x, y in cells}[0]  # refused: order of a set


def inverse_of_a_dict_from_a_set(items: set[int]) -> int:
    table = {item: item % 2 for item in items}
    return {value: key for key, value in table.items()}[0]  # refused: order of a set


def first_key_of_a_dict_from_a_set(items: set[int]) -> int:
    return list(dict.fromkeys(items))[0]  # refused: order of a set


def numbered_as_they_come(items: set[int]) -> int:
    table = {}
    for item in items:  # refused: order of a set
        table[item] = len(table)
    return table[0]


def reads_another_rounds_entry(items: set[int]) -> int:
    table = {}
    for item in items:  # refused: order of a set
        table[item] = table.get(item - 1, 0) + 1
    return table[0]


def keys_held_in_two_ways(cells: set[tuple[int, int]]) -> int:
    table = {}
    for x, y in cells:
        table[x, y] = 0
        table[y, x] = x  # refused: order of a set
    return table[0, 1]


def entry_moved_to_another_key(items: set[int]) -> int:
    table = {}
    for item in items:  # refused: order of a set
        table[item % 2] = table.get(item % 3, 0) + 1
    return table[0]


def default_differs_by_round(items: set[int]) -> int:
    table = {}
    for item in items:  # refused: order of a set
        table[0] = table.get(0, item) + 1
    return table[0]


def first_of_a_group(items: set[int]) -> int:
    groups = {}
    for item in items:
        groups.setdefault(item % 2, []).append(item)
    return groups[0][0]  # refused: order of a set


def own_key_and_a_shared_one(items: set[int]) -> bool:
    table = {}
    for item in items:  # refused: order of a set
        table.setdefault(item % 2, False)
        table[item] = item in table
    return table[0]
