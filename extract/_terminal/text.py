"""The console, and the pieces that every display is made of."""

import sys
from io import TextIOWrapper

from rich.console import Console
from rich.table import Table
from rich.text import Text

from .._text import one_line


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


def new_table(*headings: str, numbers: tuple[str, ...] = ()) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headings))
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in numbers else "left", overflow="fold"
        )
    return table


def print_table(console: Console, table: Table, indent: int = 0) -> None:
    """Print with no padding at the ends of lines."""
    options = console.options.update(width=console.width - indent, no_wrap=False)
    for segments in console.render_lines(table, options, pad=False):
        line = Text.assemble(" " * indent, *((s.text, s.style or "") for s in segments))
        line.rstrip()
        console.print(line)
