def law(f, rows: list[list[int]]) -> bool:
    return f(rows) == sum(sum(row) for row in rows)
