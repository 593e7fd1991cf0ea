"""The console, and the pieces that every display is made of."""

import sys
from collections.abc import Collection, Iterable, Sequence
from io import TextIOWrapper

from rich.console import Console
from rich.table import Table
from rich.text import Text

from .._errors import Problem
from .._text import one_line

_MOST_SHOWN = 10


def new_console() -> Console:
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that lacks a character must not cost the user the verdict.
        sys.stdout.reconfigure(errors="backslashreplace")
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    if not console.is_terminal:
        # A file has no right margin, and a script may search it for a whole line.
        console.width = 200
    return console


def plain(text: object, style: str = "") -> Text:
    """One line, whatever the text holds."""
    return Text(one_line(text), style)


def block(text: object, style: str = "") -> Text:
    """For text whose newlines are all ours, such as a `Problem`."""
    return Text("\n").join(plain(line, style) for line in str(text).split("\n"))


def labelled(label: object, style: str, text: object) -> Text:
    return Text.assemble(plain(label, style), "  ", plain(text))


def say(text: object = "", style: str = "") -> None:
    """Print one line, or a `Text` as it is."""
    new_console().print(text if isinstance(text, Text) else plain(text, style))


def print_table(
    headings: Sequence[str],
    rows: Iterable[Iterable[object]],
    numbers: Collection[str] = (),
    indent: int = 0,
) -> None:
    """With no padding at the ends of lines. The columns of `numbers` are aligned to the right."""
    table = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headings))
    for name in headings:
        table.add_column(name, justify="right" if name in numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    console = new_console()
    options = console.options.update(width=console.width - indent, no_wrap=False)
    for segments in console.render_lines(table, options, pad=False):
        line = Text.assemble(" " * indent, *((s.text, s.style or "") for s in segments))
        line.rstrip()
        console.print(line)


def print_some(lines: Sequence[object]) -> None:
    for line in lines[:_MOST_SHOWN]:
        say(line)
    if len(lines) > _MOST_SHOWN:
        say(f"and {len(lines) - _MOST_SHOWN:,} more")


def print_warnings(warnings: Iterable[object]) -> None:
    """A `Problem` keeps its lines."""
    for warning in warnings:
        text = block(warning) if isinstance(warning, Problem) else plain(warning)
        say(Text.assemble(("warning: ", "bold yellow"), text))
