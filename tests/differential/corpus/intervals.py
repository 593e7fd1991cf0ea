"""Intervals and schedules."""

Interval = tuple[int, int]


def overlap(a: Interval, b: Interval) -> Interval | None:
    low, high = max(a[0], b[0]), min(a[1], b[1])
    return (low, high) if low < high else None


def merge(intervals: list[Interval]) -> list[Interval]:
    merged: list[Interval] = []
    for start, end in sorted(intervals):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


def merge_as_lists(intervals: list[Interval]) -> list[list[int]]:
    merged = []
    for start, end in sorted(intervals, key=lambda pair: pair[0]):
        if not merged or merged[-1][1] < start:
            merged.append([start, end])
        else:
            merged[-1][1] = max(merged[-1][1], end)
    return merged


def subtract(whole: Interval, hole: Interval) -> list[Interval]:
    pieces = [(whole[0], min(whole[1], hole[0])), (max(whole[0], hole[1]), whole[1])]
    return [(a, b) for a, b in pieces if a < b]


def gaps(busy: list[Interval], day_end: int) -> list[Interval]:
    free, now = [], 0
    for start, end in sorted(busy):
        if start > now:
            free.append((now, start))
        now = max(now, end)
    if now < day_end:
        free.append((now, day_end))
    return free


def rooms_needed(meetings: list[Interval]) -> int:
    events = [(s, 1) for s, _ in meetings] + [(e, -1) for _, e in meetings]
    events.sort()
    peak = current = 0
    for _, change in events:
        current += change
        peak = max(peak, current)
    return peak


def most_meetings(meetings: list[Interval]) -> int:
    count, free_at = 0, None
    for start, end in sorted(meetings, key=lambda m: m[1]):
        if free_at is None or start >= free_at:
            count, free_at = count + 1, end
    return count


def summarise(xs: set[int]) -> str:
    spans = []
    for x in sorted(xs):
        if spans and spans[-1][1] == x - 1:
            spans[-1] = (spans[-1][0], x)
        else:
            spans.append((x, x))
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in spans)


def best_stretch(xs: list[int]) -> int:
    best = here = xs[0]
    for x in xs[1:]:
        here = max(x, here + x)
        best = max(best, here)
    return best


def align(interval: Interval, size: int) -> Interval:
    start, end = interval
    return start - start % size, -(-end // size) * size


def token_bucket(times: list[int], capacity: int) -> list[bool]:
    tokens, last, allowed = float(capacity), 0, []
    for now in sorted(times):
        tokens = min(float(capacity), tokens + (now - last) * 0.5)
        last = now
        allowed.append(tokens >= 1)
        if allowed[-1]:
            tokens -= 1
    return allowed
