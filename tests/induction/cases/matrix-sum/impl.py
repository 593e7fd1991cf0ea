def f(rows: list[list[int]]) -> int:
    total = 0
    for row in rows:
        for x in row:
            total += x
    return total
