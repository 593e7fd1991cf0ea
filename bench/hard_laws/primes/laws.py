def law(f, n: int) -> bool:
    product = 1
    for factor in f(n):
        product *= factor
    return n < 1 or product == n
