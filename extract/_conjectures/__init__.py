"""Guesses at what always holds, as Python text that the compiler translates. None is trusted.

`terms` lists what can be said of typed variables, and `tables` holds their values in the samples.
`literals` and `linear` compare terms, `scopes` puts them under a case or an `all`, and `proposer`
keeps what every sample meets.
"""

from .proposer import Conjecture, Conjecturer
from .tables import Sample

__all__ = ["Conjecture", "Conjecturer", "Sample"]
