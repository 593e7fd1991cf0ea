def f(cents: int) -> tuple[int, int, int]:
    quarters = dimes = 0
    while cents >= 25:
        cents -= 25
        quarters += 1
    while cents >= 10:
        cents -= 10
        dimes += 1
    return quarters, dimes, cents
