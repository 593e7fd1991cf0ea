def law(f, row: list[int]) -> bool:
    return len(f(row)) == len(row)
