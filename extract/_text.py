"""Wording for people. In users' text, control characters would act as a terminal's commands."""


def printable(text: str) -> str:
    """The text with each unprintable character but the newline spelled as an escape."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def one_line(text: object) -> str:
    """Printable, with no newline either, so that no part of it can pass for a line of ours."""
    return printable(str(text)).replace("\n", "\\n")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def file_size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60:,} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def ranges(numbers: list[int]) -> str:
    """Sorted numbers, as in `0-3, 7`."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and number <= spans[-1][1] + 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}-{high}" for low, high in spans)


def clipped(text: str, widest: int) -> str:
    return text if len(text) <= widest else text[: widest - 1] + "…"
