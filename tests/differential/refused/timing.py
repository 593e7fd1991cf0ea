"""A value is read, and changes before Python uses it."""


def target_then_name(n: int) -> list[int]:
    a = [0]
    a[0], x = n, a  # refused: a value that is being assigned
    return x


def target_then_row(n: int) -> list[int]:
    g = [[0]]
    g[0][0], r = n, g[0]  # refused: a value that is being assigned
    return r


def slice_target_then_name(n: int) -> list[int]:
    a = [0, n]
    a[:1] = x = a  # refused: a value that is being assigned
    return x


def popped_row(n: int) -> list[int]:
    a = [0]
    g = [a]
    x = g.pop()
    a.append(n)  # refused: `x` would see that
    return x


def loop_over_popped_row(n: int) -> int:
    a = [1, 2]
    g, t = [a], 0
    for x in g.pop():
        a[1] = 10  # refused: a loop over it
        t += x
    return t


def row_from_setdefault(n: int) -> list[int]:
    d = {0: [0]}
    x = d.setdefault(0, [1])
    d[0].append(n)  # refused: `x` would see that
    return x


def position_and_item_share_a_name(n: int) -> int:
    a, t = [1, 2, 0], 0
    for i, i in enumerate(a):
        a[i] = 0  # refused: a loop over it
        t += i
    return t


def filter_reads_what_it_extends(n: int) -> list[int]:
    out = [0]

    def new(x):
        return x not in out

    out.extend(filter(new, [1, 1]))  # refused: changing `out` from an iterator that reads it
    return out


def local_key_reads_the_list(n: int) -> list[int]:
    out = [2, 1]

    def k(x):
        return x * len(out)

    out.sort(key=k)  # refused: a key that reads `out` while it is sorted
    return out


def argument_rebinds_a_captured_name(n: int) -> int:
    def f(x):
        return n

    return f(n := n + 1)  # refused: assigning `n` in a statement that uses a function


def argument_rebinds_the_receiver(n: int) -> list[int]:
    a = [1]
    b = [2]
    a.append(len(a := b + b))  # refused: twice at once
    return a


def index_rebinds_the_list(n: int) -> list[int]:
    a = [1, 2]
    a[len(a := [5])] = 7  # refused: twice at once
    return a


def index_removes_the_row(n: int) -> dict[int, list[int]]:
    d = {0: [1]}
    d[0][len(d.pop(0)) - 1] = 5  # refused: twice at once
    return d


def augmented_index_removes_the_row(n: int) -> list[list[int]]:
    g = [[1], [2]]
    g[-1][len(g.pop()) - 1] += 5  # refused: twice at once
    return g


def deleted_index_removes_the_row(n: int) -> list[list[int]]:
    g = [[1], [2]]
    del g[-1][len(g.pop()) - 1]  # refused: twice at once
    return g


def walrus_from_an_earlier_round(xs: list[int]) -> list[int]:
    return [y for x in xs if x > 0 and (y := x) or True]  # refused: used before it is assigned


def loop_over_one_of_two(n: int) -> int:
    a, t = [1, 2], 0
    for x in a if n % 2 else (1, 2):
        a[1] = 9  # refused: a loop over it
        t += x
    return t


def captured_twice(n: int) -> list[int]:
    match ([n], 1):
        case (x, _) as t:
            x.append(1)  # refused: something else may refer to it
            return t[0]


def set_loop_reads_through_a_closure(s: set[int]) -> int:
    t = 0

    def f(x):
        return x if t == 0 else 0

    for x in {8, 1}:  # refused: order
        t += f(x)
    return t


def lazy_test_reads_an_alias(n: int) -> int:
    a = [1, 2]
    b = a
    for x in (v for v in [1, 2] if len(b) < 3):
        a.append(x)  # refused: changed in place
    return len(a)
