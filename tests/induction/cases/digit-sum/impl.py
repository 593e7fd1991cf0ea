def f(n: int) -> int:
    total = 0
    while True:
        total += n % 10
        n //= 10
        if n == 0:
            return total
