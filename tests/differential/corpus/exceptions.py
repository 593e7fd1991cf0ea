"""Exceptions that are caught, with what was changed before them; and generators."""


def caught_by_its_class(xs: list[int], i: int, d: int) -> int:
    try:
        return xs[i] // d
    except IndexError:
        return -1
    except ArithmeticError:
        return -2


def not_caught_by_another_class(table: dict[int, int], key: int) -> int:
    try:
        return table[key]
    except IndexError:
        return -1


def changes_before_the_failure_stay(xs: list[int]) -> list[int]:
    out = []
    try:
        for x in xs:
            out.append(x)
            out.append(12 // x)
    except ZeroDivisionError:
        out.append(-1)
    return out


def _halved_into(out, x):
    out.append(x)
    if x % 2:
        raise ValueError("odd")
    out.append(x // 2)


def changes_in_a_callee_stay(xs: list[int]) -> list[int]:
    out = []
    for x in xs:
        try:
            _halved_into(out, x)
        except ValueError:
            continue
        else:
            out.append(0)
    return out


def finally_runs_on_every_way_out(xs: list[int]) -> list[int]:
    out = []
    for x in xs:
        try:
            if x < 0:
                break
            if x == 0:
                continue
            out.append(x)
        finally:
            out.append(100)
    return out


def raised_again(xs: list[int], i: int) -> int:
    try:
        try:
            return xs[i]
        except LookupError:
            if i > 0:
                raise
            return 0
    except Exception:
        return 1


def _evens(xs):
    for x in xs:
        if x < -5:
            return
        if x % 2 == 0:
            yield x


def _twice(xs):
    yield from _evens(xs)
    yield 0
    yield from xs


def generator_in_a_loop(xs: list[int]) -> int:
    total = 0
    for x in _twice(xs):
        if x > 8:
            break
        total = 2 * total + x
    return total


def generator_as_an_argument(xs: list[int]) -> tuple[list[int], int]:
    return sorted(_evens(xs)), sum(_twice(xs))
