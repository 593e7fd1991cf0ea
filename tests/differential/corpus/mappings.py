from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field


def counted(items: list[int], key: int):
    counts = Counter(items)
    return counts, counts[key], key in counts, counts.total(), counts.get(key), len(counts)


def commonest(text: str, n: int):
    counts = Counter(text)
    return counts.most_common(), counts.most_common(n), list(counts.elements())


def counter_changes(counts: Counter[int], items: list[int], more: dict[int, int], key: int):
    counts[key] += 2
    counts.update(items)
    counts.subtract(more)
    counts.subtract(x + 1 for x in items)
    del counts[key + 1]
    return counts.pop(0, None)


def counter_of_names(text: str, given: dict[str, int]):
    counts = Counter(text, a=2)
    counts.update(given, b=1)
    return counts, Counter(given), Counter(x=1, y=0)


def counter_operators(a: Counter[bool], b: Counter[bool]):
    return a + b, a - b, a | b, a & b, +a, -a


def counter_operators_in_place(a: Counter[bool], b: Counter[bool]):
    c, d, e = a.copy(), a.copy(), a.copy()
    a += b
    c -= b
    d |= b
    e &= b
    return c, d, e


def counter_comparisons(a: Counter[bool], b: Counter[bool], key: bool):
    c = a.copy()
    c[key] += 0
    return a == b, a <= b, a < b, a > b, a == c, dict(a) == c, [a] == [c], a < c


def grouped(pairs: list[tuple[bool, int]], probe: bool):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    before = len(groups), groups.get(probe) is None, probe in groups
    groups[probe]
    return before, groups


def nested_defaults(triples: list[tuple[bool, bool, int]]):
    table = defaultdict(lambda: defaultdict(int))
    for a, b, n in triples:
        table[a][b] += n
    return {a: dict(row) for a, row in table.items()}


def default_that_can_fail(keys: list[int], given: dict[int, int]):
    table = defaultdict(lambda: [][0], given)
    return [table[key] for key in keys]


def no_factory(given: dict[int, int], key: int):
    return defaultdict(None, given)[key]


def reading_grows_what_a_loop_reads(table: defaultdict[int, int]):
    return [table[key - key % 2] for key in table]


def _visit(edges, node):
    return len(edges[node])


def helper_reads_and_so_writes(edges: defaultdict[int, set[int]], node: int):
    return _visit(edges, node), len(edges)


def recently_used(cache: OrderedDict[int, int], key: int, last: bool):
    cache[key] = 0
    cache.move_to_end(next(iter(cache)), last=last)
    cache.move_to_end(key, not last)
    return cache.popitem(last), cache.popitem()


def stored_while_read(table: OrderedDict[int, int], grows: bool):
    for key in table:
        table[key + grows] = key


def order_counts_between_ordered_dicts(a: OrderedDict[int, int]):
    b = OrderedDict(reversed(a.items()))
    return a == b, dict(a) == b, list(OrderedDict.fromkeys(a.values()))


def class_of_a_merge(a: dict[int, int], b: defaultdict[int, int], c: Counter[int]):
    return a | b, b | c, c | a, {**b, **c}, isinstance(c, dict), isinstance(a, Counter)


def dict_or_counter(items: list[int], key: int):
    table = Counter(items) if len(items) > 1 else {0: 1}
    return table[key]


def last_entry(table: dict[int, str]):
    return table.popitem()


def views_as_sets(a: dict[int, int], b: dict[int, int], names: frozenset[int]):
    compared = a.keys() == names, names <= a.keys(), a.keys() != b.keys(), a.items() >= b.items()
    return compared, a.keys() & b.keys(), names - a.keys(), a.items() ^ b.items()


@dataclass(frozen=True)
class Stock:
    counts: Counter[str]
    shelves: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


def in_fields(text: str):
    stock = Stock(Counter(text))
    return stock.counts["a"], stock


def turned(items: deque[int], steps: int, more: list[int]):
    items.rotate(steps % 20 - 10)
    items.extendleft(more)
    items.rotate()


def stepped_slices(items: list[int], start: int | None, step: int):
    items[start::step] = sorted(items[start::step])
    rest = list(items)
    del rest[:start:step]
    return rest


def stepped_slice_of_another_length(items: list[int], step: int):
    items[::step] = (1, 2)


def deleted_name(n: int):
    total = n
    if n > 2:
        del total
    return total


def kind_of_a_number(n: int):
    value = max(n, 0.5)
    return isinstance(value, int), isinstance(value, float), isinstance(value, (int, float))


def deque_limits(items: list[int], is_bounded: bool):
    recent = deque(items, maxlen=2) if is_bounded else deque(items)
    return recent.maxlen, len(recent) == recent.maxlen, deque(items, 0).maxlen


def bounded_history(items: list[int], at: int):
    recent = deque(items, maxlen=3)
    recent.appendleft(-1)
    other = recent.copy()
    other += items[:2]
    other.append(9)
    other *= 2
    recent.insert(at % 4, 7)
    return recent, other, other[0], deque(items, 0)
