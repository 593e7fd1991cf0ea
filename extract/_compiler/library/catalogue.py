"""Importing this fills the table."""

from . import (
    copies,
    dicts,
    drawing,
    iterators,
    mappings,
    numbers,
    reductions,
    sequences,
    sets,
    standard,
    strings,
    text,
)

__all__ = [
    "copies",
    "dicts",
    "drawing",
    "iterators",
    "mappings",
    "numbers",
    "reductions",
    "sequences",
    "sets",
    "standard",
    "strings",
    "text",
]
