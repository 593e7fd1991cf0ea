"""The one error type for bad input, usage or set-up: what the command line reports as status 2."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ._text import one_line


@dataclass(frozen=True)
class Place:
    """Where something is in a user's file. Lines and columns count from 1."""

    path: Path
    line: int | None = None
    column: int | None = None
    width: int = 1
    source: str | None = None

    def __str__(self) -> str:
        here = Path.cwd()
        path = self.path.relative_to(here) if self.path.is_relative_to(here) else self.path
        return ":".join(str(part) for part in (path, self.line, self.column) if part is not None)


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, where it is, and what to do about it."""

    cause: str
    place: Place | None = None
    hint: str | None = None
    code: str | None = None

    def __str__(self) -> str:
        place = self.place
        # A cause may quote Lean or an exception at length. The bar marks those lines as quoted.
        first, *quoted = self.cause.split("\n")
        heading = f"{place}: {first}" if place else first
        lines = [f"{heading} [{self.code}]" if self.code else heading]
        lines += [f"  | {line}" for line in quoted]
        if place and place.source is not None:
            lines.append("    " + place.source.replace("\t", " "))
            if place.column is not None:
                lines.append("    " + " " * (place.column - 1) + "^" * max(place.width, 1))
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(map(one_line, lines))

    def relative_to(self, *folders: Path) -> "Problem":
        """For a place in a temporary folder, whose name would tell the user nothing."""
        for folder in folders:
            if (place := self.place) and place.path.is_relative_to(folder):
                return replace(self, place=replace(place, path=place.path.relative_to(folder)))
        return self


class ExtractError(Exception):
    """The input cannot be judged. A false model is a verdict, never this error."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


def refused(
    cause: str, place: Place | None = None, hint: str | None = None, code: str | None = None
) -> ExtractError:
    """The error of a single problem."""
    return ExtractError(Problem(cause, place, hint, code))


@contextmanager
def trying_to(
    verb: str, path: Path, code: str | None = None, hint: str | None = None
) -> Iterator[None]:
    """An error of the system becomes "cannot <verb>", with its reason."""
    try:
        yield
    except OSError as error:
        cause = f"cannot {verb}: {error.strerror}"
        raise refused(cause, Place(path), hint, code) from None
