def f(first: int, most: int, tries: int) -> list[int]:
    delays = []
    delay = first
    while len(delays) < tries:
        delays.append(min(delay, most))
        delay += first
    return delays
