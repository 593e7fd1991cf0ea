"""Watching a model's code run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from .importer import PREFIX


def is_projects(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(PREFIX)


def is_written(frame: FrameType) -> bool:
    """Whether it runs the project's own source, and not what a dataclass has made from that."""
    return is_projects(frame) and not frame.f_code.co_filename.startswith("<")


@contextmanager
def traced(
    on_event: Callable[[FrameType, str], object], follows: Callable[[FrameType], bool]
) -> Iterator[None]:
    """Hears of each line, return and exception in the calls that it follows."""

    def within(frame: FrameType, event: str, _: object) -> Any:
        on_event(frame, event)
        return within

    earlier = sys.gettrace()
    sys.settrace(lambda frame, *_: within if follows(frame) else None)
    try:
        yield
    finally:
        sys.settrace(earlier)
