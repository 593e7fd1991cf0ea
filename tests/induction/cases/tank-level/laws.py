from _ledger import Entry


def law(f, entries: list[Entry]) -> bool:
    return 0 <= f(entries) <= 100
