from _ledger import Entry, Kind


def f(entries: list[Entry]) -> int:
    level = 0
    for entry in entries:
        match entry.kind:
            case Kind.IN:
                level = min(100, level + entry.amount)
            case Kind.OUT:
                level = max(0, level - entry.amount)
    return level
