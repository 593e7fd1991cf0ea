"""Branches, loops, early exits and failures."""


def grade(score: int) -> str:
    if score >= 5:
        return "high"
    elif score >= 2:
        return "middle"
    elif score < 0:
        raise ValueError(f"negative score {score}")
    else:
        return "low"


def branches_join(a: int, b: int) -> tuple[int, int]:
    c = 0
    if a > b:
        a, c = b, 1
    elif a == b:
        b += 1
    else:
        pass
    return a + c, b


def defined_in_both_branches(a: int) -> int:
    if a % 2:
        b = 3 * a + 1
    else:
        b = a // 2
    return b


def defined_where_it_goes_on(a: int) -> int:
    if a > 0:
        b = a
    elif a < -1:
        return 0
    else:
        raise RuntimeError
    return b


def nested_early_return(a: int, b: int) -> int:
    if a > 0:
        if b > 0:
            return 1
        a -= b
    b += a
    return b


def falls_off_the_end(a: int) -> int | None:
    if a > 0:
        return a


def bare_return(a: int) -> None:
    if a:
        return
    assert a > 0


def variable_changes_type(a: int) -> int:
    value = a + 1
    value = str(value)
    value = [value, value]
    return len(value[0])


def conditional_expressions(a: int) -> int:
    return -1 if a < 0 else 0 if a == 0 else 10 // a


def and_guards_failure(xs: list[int], i: int) -> bool:
    return 0 <= i < len(xs) and xs[i] > 0


def or_guards_failure(a: int, b: int) -> bool:
    return b == 0 or a % b == 0


def failure_comes_before_guard(a: int, b: int) -> bool:
    return a % b == 0 or b == 0


def chain_stops_before_failure(a: int, b: int) -> bool:
    return 0 < b <= a // b


def unused_value_still_fails(a: int) -> int:
    _ = 1 // a
    return 5


def statement_still_fails(xs: list[int]) -> int:
    xs[1]
    return 5


def unused_item_still_fails(a: int) -> int:
    return (a, 1 // a)[0]


def length_of_display_still_fails(a: int) -> int:
    return len((1 // a, 2))


def constant_condition_still_fails(a: int) -> bool:
    return (1 // a) is None


def truth_of_tuple_still_fails(a: int) -> int:
    return 1 if (1 // a, 2) else 0


def type_test_still_fails(a: int) -> bool:
    return isinstance(1 // a, int)


def times_zero_still_fails(a: int) -> int:
    return 0 * (1 // a)


def asserts(a: int, b: int) -> int:
    assert a >= 0, "a is negative"
    assert b
    return a - b


def assertion_message_is_lazy(a: int) -> int:
    assert a == 0, f"{1 // a}"
    return a


def always_raises(a: int) -> int:
    raise NotImplementedError("not yet")


def mixed_truthiness(xs: list[int], s: str, n: int) -> bool:
    if xs and not s or n:
        return True
    return False


def walrus(xs: list[int]) -> int:
    if (n := len(xs)) > 2:
        return n * 2
    return n


def walrus_after_earlier_read(n: int) -> int:
    return n + (n := n * 2) + n


def running_total(xs: list[int]) -> int:
    total = 0
    for x in xs:
        if x < 0:
            continue
        if x > 100:
            break
        total += x
    return total


def find(xs: list[int], wanted: int) -> int:
    for i, x in enumerate(xs):
        if x == wanted:
            return i
    return -1


def return_from_depth(rows: list[list[int]]) -> tuple[int, int] | None:
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            for k in range(2):
                if value == k:
                    return x, y
    return None


def break_leaves_inner_loop(rows: list[list[int]]) -> int:
    total = 0
    for row in rows:
        for value in row:
            if value < 0:
                break
            if value == 0:
                continue
            total += value
        total *= 2
    return total


def for_else(xs: list[int]) -> int:
    for x in xs:
        if x < 0:
            result = x
            break
    else:
        result = 0
    return result


def else_continues_outer_loop(rows: list[list[int]]) -> int:
    count = 0
    for row in rows:
        for value in row:
            if value < 0:
                break
        else:
            count += 1
            continue
        break
    return count


def else_breaks_outer_loop(rows: list[list[int]]) -> int:
    count = 0
    for row in rows:
        for value in row:
            if value > 0:
                break
        else:
            break
        count += 1
    return count


def else_without_break(xs: list[int]) -> int:
    total = 0
    for x in xs:
        total += x
    else:
        total -= 1
    return total


def loop_variable_survives(xs: list[int]) -> int:
    x = -99
    for x in xs:
        if x > 2:
            break
    return x


def loop_variable_replaces_parameter(i: int, n: int) -> int:
    for i in range(n % 3):
        pass
    return i


def loop_variable_is_reassigned(n: int) -> int:
    total = 0
    for i in range(n % 6):
        i *= 2
        total += i
    return total


def inner_loop_reuses_variable(n: int) -> int:
    total = 0
    for i in range(n % 4):
        for i in range(i + 2):
            total += 1
        total += i
    return total


def bound_is_read_once(n: int) -> int:
    n %= 5
    for _ in range(n):
        n += 1
    return n


def iterable_is_rebound(xs: list[int]) -> list[int]:
    for x in xs:
        xs = xs + [x]
    return xs


def carried_between_rounds(xs: list[int]) -> int:
    previous = None
    rises = 0
    for x in xs:
        if previous is not None and x > previous:
            rises += 1
        previous = x
    return rises


def raise_inside_loop(xs: list[int]) -> int:
    total = 0
    for x in xs:
        if x == 1:
            return total
        if x < 0:
            raise ValueError(x)
        total += x
    return total


def loop_over_literal(x: int, y: int) -> int:
    total = 0
    for dx, dy in ((0, 1), (1, 0), (-1, 0)):
        total = total * 3 + (x + dx) * (y + dy)
    return total


def fibonacci(n: int) -> int:
    a, b = 0, 1
    for _ in range(n % 30):
        a, b = b, a + b
    return a


def euclid(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return a


def digit_sum(n: int) -> int:
    n = abs(n)
    total = 0
    while n > 0:
        n, digit = divmod(n, 10)
        total += digit
    return total


def collatz_steps(n: int) -> int:
    n = n % 12 + 1
    steps = 0
    while True:
        if n == 1:
            return steps
        n = 3 * n + 1 if n % 2 else n // 2
        steps += 1


def while_else(xs: list[int]) -> int:
    i = 0
    while i < len(xs):
        i += 1
        if xs[i - 1] == 0:
            continue
        if xs[i - 1] < 0:
            break
    else:
        return -1
    return i


def while_condition_fails(xs: list[int]) -> int:
    i = 0
    while xs[i] > 0:
        i += 1
    return i


def defined_before_the_only_break(n: int) -> int:
    n %= 50
    while True:
        half = n // 2
        if half < 3:
            break
        n = half
    return half


def binary_search(xs: list[int], wanted: int) -> int:
    xs = sorted(xs)
    low, high = 0, len(xs)
    while low < high:
        middle = (low + high) // 2
        if xs[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def bound_in_one_branch(n: int) -> int:
    if n > 0:
        m = n
    return m


def bound_in_a_loop(xs: list[int]) -> int:
    for x in xs:
        last = x
    return last


def loop_variable_of_an_empty_loop(xs: list[int]) -> int:
    for x in xs:
        pass
    return x


def walrus_that_may_not_run(n: int) -> int:
    m = 0
    if n > 0 and (m := n) > 1:
        return 0
    return m
