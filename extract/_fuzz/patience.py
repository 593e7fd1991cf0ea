"""How long the model may take over one step of a walk."""

from contextlib import AbstractContextManager

from .._limits import limits
from .._model.timer import time_limit

SECONDS = 5


def patience() -> AbstractContextManager[None]:
    return time_limit(limits().timeout or SECONDS)
