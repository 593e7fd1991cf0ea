"""Importing this fills the table."""

from . import classes, drawing, iterables, numbers, searching, sequences, strings, tables, text

__all__ = [
    "classes",
    "drawing",
    "iterables",
    "numbers",
    "searching",
    "sequences",
    "strings",
    "tables",
    "text",
]
