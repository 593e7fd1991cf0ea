def f(hours: int, minutes: int) -> str:
    return f"{hours:02d}:{minutes:02d}"
