"""Dicts, which keep the order of insertion and compare without it."""


def lookup(d: dict[int, int], k: int) -> int:
    return d[k]


def get(d: dict[str, int], k: str) -> tuple[int | None, int]:
    return d.get(k), d.get(k, -1)


def get_stored_none(d: dict[int, int | None], k: int) -> tuple[int | None, int | None]:
    return d.get(k), d.get(k, 5)


def default_is_evaluated(d: dict[int, int], k: int) -> int:
    return {**d, 0: 1}.get(k, 1 // k)


def membership(d: dict[int, int], k: int) -> tuple[bool, bool, bool, bool]:
    return k in d, k not in d.keys(), k in d.values(), (k, k) in d.items()


def views(d: dict[str, int]) -> tuple[list[str], list[int], list[tuple[str, int]]]:
    return list(d), list(d.values()), list(d.items())


def repeated_key_in_display(a: int, b: int) -> dict[int, str]:
    return {a: "first", 1: "second", b: "third"}


def from_pairs(pairs: list[tuple[int, int]]) -> dict[int, int]:
    return dict(pairs)


def from_zip(keys: list[str], values: list[int]) -> dict[str, int]:
    return dict(zip(keys, values))


def comprehension_keeps_first_place(xs: list[int]) -> dict[int, int]:
    return {x % 2: x for x in xs}


def inverted(d: dict[str, int]) -> dict[int, str]:
    return {value: key for key, value in d.items()}


def equality_ignores_order(d: dict[int, int]) -> tuple[bool, bool]:
    turned = dict(reversed(list(d.items())))
    return d == turned, [d] != [turned]


def equality(a: dict[int, bool], b: dict[int, bool]) -> bool:
    return a == b


def merged(a: dict[int, int], b: dict[int, int]) -> tuple[dict[int, int], dict[int, int]]:
    return a | b, {**b, 1: 0, **a}


def size_and_truth(d: dict[int, int]) -> tuple[int, bool]:
    return len(d), not d


def histogram(s: str) -> dict[str, int]:
    counts = {}
    for c in s:
        counts[c] = counts.get(c, 0) + 1
    return counts


def increment_or_fail(d: dict[int, int], k: int) -> dict[int, int]:
    out = dict(d)
    out[k] += 1
    return out


def group_with_setdefault(xs: list[int]) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for x in xs:
        groups.setdefault(x % 3, []).append(x)
    return groups


def group_with_test(words: list[str]) -> dict[int, list[str]]:
    groups = {}
    for word in words:
        if len(word) not in groups:
            groups[len(word)] = []
        groups[len(word)].append(word)
    return groups


def reinsertion_moves_to_the_end(d: dict[int, int], k: int) -> dict[int, int]:
    out = d.copy()
    del out[k]
    out[k] = 0
    return out


def popped(d: dict[int, int], k: int) -> tuple[int, int, dict[int, int]]:
    out = dict(d)
    first = out.pop(0, -1)
    second = out.pop(k)
    return first, second, out


def updated(a: dict[str, int], b: dict[str, int]) -> dict[str, int]:
    out = {"a": 0}
    out.update(a)
    out |= b
    return out


def most_common(d: dict[str, int]) -> str:
    return max(d, key=lambda k: d[k] % 2)


def best_by_get(d: dict[str, int]) -> str:
    return min(d, key=d.get)


def ranking(d: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(d.items(), key=lambda item: item[1], reverse=True)


def loop_in_order(d: dict[int, int]) -> int:
    total = 0
    for key, value in d.items():
        total = total * 3 + key - value
    return total


def first_key(d: dict[int, int]) -> int:
    return next(iter(d))


def deduplicated(xs: list[int]) -> list[int]:
    return list(dict.fromkeys(xs))


def keyed_by_cell(d: dict[tuple[int, int], str], x: int) -> str:
    return d.get((x, 0), ".") + d.get((0, x), ".")


def nested_lookup(d: dict[int, dict[int, int]], a: int, b: int) -> int:
    return d.get(a, {}).get(b, 0)


def two_sum(xs: list[int], target: int) -> tuple[int, int] | None:
    seen: dict[int, int] = {}
    for i, x in enumerate(xs):
        if target - x in seen:
            return seen[target - x], i
        seen[x] = i
    return None


def lists_replaced_while_keys_are_read(table: dict[int, list[int]]):
    for key in table:
        table[key] = [key]


def unpacked_is_a_copy(d: dict[int, int], k: int):
    alone = {**d}
    later = {**d, -1: d.pop(k, 0), **d, k: 0.5}
    alone[k] = 9
    return d, alone, later, {**{}}, {**{}, k: 1}
