"""Importing this fills the table."""

from . import (
    chance,
    combinators,
    copies,
    dicts,
    drawing,
    iterators,
    mappings,
    matches,
    numbers,
    reductions,
    sequences,
    sets,
    specials,
    standard,
    strings,
    templates,
    text,
)
from .arrays import arrangements, builtins

specials.extend_builtins()

__all__ = [
    "arrangements",
    "builtins",
    "chance",
    "combinators",
    "copies",
    "dicts",
    "drawing",
    "iterators",
    "mappings",
    "matches",
    "numbers",
    "reductions",
    "sequences",
    "sets",
    "standard",
    "strings",
    "templates",
    "text",
]
