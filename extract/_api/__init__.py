"""The Python API: `verdicts` on a model, recorded `runs`, and live `games`."""

from .._runner.model import Model
from .games import Game
from .runs import Frame, Run, read_runs
from .verdicts import Result, check, load, prove

__all__ = ["Frame", "Game", "Model", "Result", "Run", "check", "load", "prove", "read_runs"]
