def law(f, hours: int, minutes: int) -> bool:
    return not (0 <= hours < 24 and 0 <= minutes < 60) or len(f(hours, minutes)) == 5
