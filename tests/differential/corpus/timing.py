"""A value is read, and changes before Python uses it."""


def target_then_name(n: int) -> list[int]:
    a = [0]
    a[0], x = n, a
    return x


def target_then_row(n: int) -> list[int]:
    g = [[0]]
    g[0][0], r = n, g[0]
    return r


def slice_target_then_name(n: int) -> list[int]:
    a = [0, n]
    a[:1] = x = a
    return x


def popped_row(n: int) -> list[int]:
    a = [0]
    g = [a]
    x = g.pop()
    a.append(n)
    return x


def loop_over_popped_row(n: int) -> int:
    a = [1, 2]
    g, t = [a], 0
    for x in g.pop():
        a[1] = 10
        t += x
    return t


def row_from_setdefault(n: int) -> list[int]:
    d = {0: [0]}
    x = d.setdefault(0, [1])
    d[0].append(n)
    return x


def position_and_item_share_a_name(n: int) -> int:
    a, t = [1, 2, 0], 0
    for i, i in enumerate(a):
        a[i] = 0
        t += i
    return t


def filter_reads_what_it_extends(n: int) -> list[int]:
    out = [0]

    def new(x):
        return x not in out

    out.extend(filter(new, [1, 1]))
    return out


def local_key_reads_the_list(n: int) -> list[int]:
    out = [2, 1]

    def k(x):
        return x * len(out)

    out.sort(key=k)
    return out


def argument_rebinds_a_captured_name(n: int) -> int:
    def f(x):
        return n

    return f(n := n + 1)


def argument_rebinds_the_receiver(n: int) -> list[int]:
    a = [1]
    b = [2]
    a.append(len(a := b + b))
    return a


def index_rebinds_the_list(n: int) -> list[int]:
    a = [1, 2]
    a[len(a := [5])] = 7
    return a


def index_removes_the_row(n: int) -> dict[int, list[int]]:
    d = {0: [1]}
    d[0][len(d.pop(0)) - 1] = 5
    return d


def augmented_index_removes_the_row(n: int) -> list[list[int]]:
    g = [[1], [2]]
    g[-1][len(g.pop()) - 1] += 5
    return g


def deleted_index_removes_the_row(n: int) -> list[list[int]]:
    g = [[1], [2]]
    del g[-1][len(g.pop()) - 1]
    return g


def walrus_from_an_earlier_round(xs: list[int]) -> list[int]:
    return [y for x in xs if x > 0 and (y := x) or True]


def captured_twice(n: int) -> list[int]:
    match ([n], 1):
        case (x, _) as t:
            x.append(1)
            return t[0]


def lazy_test_reads_an_alias(n: int) -> int:
    a = [1, 2]
    b = a
    for x in (v for v in [1, 2] if len(b) < 3):
        a.append(x)
    return len(a)
