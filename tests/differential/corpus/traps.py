"""Corners of Python where an obvious translation is wrong."""


def _integer(x: int) -> int:
    return x


def optional_floats_equal(a: float | None, b: float | None) -> bool:
    return a == b


def optional_dicts_equal(d: dict[int, int] | None) -> bool:
    return d == (None if d is None else dict(sorted(d.items())))


def boolean_in_a_union_equals_integer(a: bool | str, b: int | None) -> bool:
    return a == b


def literals_are_integers_not_naturals(n: int) -> bool:
    return {1: 2}.get(n, 0) - 5 < 0


def boolean_finds_integer_key(p: bool) -> int:
    return {1: 5, 0: 6}[p]


def dict_found_whatever_its_order(d: dict[int, int]) -> bool:
    return dict(sorted(d.items())) in [d]


def sequence_against_pair(a: tuple[int, ...], b: tuple[int, int]) -> tuple[bool, bool]:
    return a == b, a < b


def tags_sort_as_text(n: int) -> str:
    return sorted({("b", n), ("a", n), ("B", 0)})[0][0]


def integer_zero_has_no_sign(n: int) -> float:
    v = 0 if n % 2 else 0.0
    return -v * 1.0


def equal_zeros_keep_their_order(xs: list[float]) -> list[float]:
    return sorted([0.0, -0.0, 0.0] + xs[:1], reverse=True)


def alternatives_bind_one_name(p: tuple[int, int]) -> int:
    match p:
        case (0, a) | (a, 0) | (1, a) if a > 1:
            return a
        case [a, b] if a == b:
            return -1
    return -2


def match_rebinds_subject(v: int | None) -> int:
    match v:
        case int(v) if v > 2:
            return v
        case None:
            return 0
    return v - 1


def narrowing_ends_at_walrus(n: int | None, m: int | None) -> int:
    t = (n, 1)
    if t[0] is not None and (t := (m, 2)):
        return 1 if t[0] is None else 2
    return 0


def signed_formats(n: int, x: float) -> str:
    return f"{n:+b}|{n:08x}|{x:+08.2f}|{x:^9.1f}|{n:+03}"


def boolean_with_a_width(p: bool) -> str:
    return f"{p:>5}|{p:d}|{p!s:>5}"


def one_does_not_match_true(n: int) -> int:
    match n:
        case True:
            return 1
        case False:
            return 2
    return 0


def narrowing_ends_at_mutation(n: int | None) -> int:
    a = [n, None]
    if a[0] is not None:
        a.reverse()
        return 1 if a[0] is None else 2
    return 0


def narrowing_does_not_reach_a_closure(n: int | None) -> int:
    if n is None:
        return 0

    def f():
        return 1 if n is None else 2

    n = None
    return f()


def second_target_sees_the_first(n: int) -> list[int]:
    s = [1, 2, 0]
    i = n % 3
    s[i], s[s[i]] = s[s[i]], s[i]
    return s


def key_runs_before_value(xs: list[int]) -> dict[int, int]:
    s = list(xs)
    return {s.pop(): s.pop()}


def local_function_is_bound_late(n: int) -> int:
    def f():
        return 1

    def g():
        return f()

    a = g()

    def f():
        return 2

    return a * 10 + g()


def failed_pattern_binds_nothing(p: tuple[int, int]) -> int:
    a = 100
    match p:
        case (a, 0):
            return 0
    return a


def while_else_continue(n: int) -> int:
    t = 0
    for i in range(3):
        k = n % 3
        while k:
            k -= 1
            if k == i:
                break
        else:
            continue
        t += 1
    return t


def stop_iteration_ends_a_map(rows: list[list[int]]) -> list[int]:
    return list(map(lambda r: next(iter(r)), rows))


def float_divmod(x: float, y: float) -> tuple[float, float]:
    return divmod(x, y)


def find_between(s: str, p: str, i: int, j: int) -> tuple[int, int]:
    return s.find(p, i), s.find(p, i, j)


def boolean_passed_as_integer(p: bool) -> str:
    return str(_integer(p))


def optionals_sorted(xs: list[int | None]) -> list[int | None]:
    return sorted(xs)
