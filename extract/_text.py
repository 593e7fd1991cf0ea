"""Showing users' text in a terminal, where control characters would act as commands."""


def printable(text: str) -> str:
    """The text with each unprintable character but the newline spelled as an escape."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def one_line(text: object) -> str:
    """Printable, with no newline either, so that no part of it can pass for a line of ours."""
    return printable(str(text)).replace("\n", "\\n")
