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
from .arrays import arrangements, builtins

__all__ = [
    "arrangements",
    "builtins",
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
