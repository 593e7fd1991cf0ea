"""What Lean and Lake print, as data."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from .process import Usage

_LAKE_HEADING = re.compile(r"(error|warning|info|trace): (?:(.+?\.lean):(\d+):\d+: )?(.*)")
_LAKE_STATUS = re.compile(r"[✔✖⚠ℹ] \[(\d+)/(\d+)\] |Build completed |Some required ")
_FAILED = re.compile(r"^- (\S+)$", re.MULTILINE)
# How `by_kernel` begins when the kernel gives up, and how Lean itself does.
UNDECIDED = "the kernel reached no verdict"
_GAVE_UP = re.compile(rf"{UNDECIDED}|\(kernel\) (deep rec|excessive mem)|maximum recursion depth")


@dataclass(frozen=True)
class Message:
    """`severity` is "error", "warning" or "info". `path` is relative to the project."""

    severity: str
    text: str
    path: str | None = None
    line: int | None = None

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def is_undecided(self) -> bool:
        """Such an error does not say that anything is false."""
        return bool(_GAVE_UP.match(self.text))

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}: " if self.path else ""
        return f"{self.severity}: {place}{self.text}"


@dataclass(frozen=True)
class Run:
    """The outcome of `lake build`, or of `lean` on one text."""

    ok: bool
    messages: tuple[Message, ...]
    output: str
    usage: Usage

    @property
    def errors(self) -> list[Message]:
        return [message for message in self.messages if message.severity == "error"]

    @property
    def failed_modules(self) -> list[str]:
        return _FAILED.findall(self.output)

    def by_part(self, parts: Sequence[str]) -> list[list[Message]]:
        """The messages on each part of a text. Every part ends with a newline."""
        starts = list(accumulate((part.count("\n") for part in parts[:-1]), initial=1))
        said: list[list[Message]] = [[] for _ in parts]
        for message in self.messages:
            said[bisect_right(starts, message.line or 1) - 1].append(message)
        return said

    @property
    def printed(self) -> list[str]:
        """What `#eval` and `#print` said, in order."""
        return [message.text for message in self.messages if message.severity == "info"]


def lake_progress(line: str) -> tuple[int, int] | None:
    """How many jobs are done, and of how many, if this line of Lake's output says so."""
    match = _LAKE_STATUS.match(line)
    return (int(match[1]), int(match[2])) if match and match[1] else None


def lake_messages(output: str) -> tuple[Message, ...]:
    blocks: list[tuple[re.Match[str], list[str]]] = []
    lines: list[str] = []
    for line in output.split("\n"):
        if heading := _LAKE_HEADING.fullmatch(line):
            lines = [heading[4]]
            blocks.append((heading, lines))
        elif _LAKE_STATUS.match(line):
            lines = []
        else:
            lines.append(line)
    return tuple(
        Message(h[1], "\n".join(text).rstrip(), h[2], int(h[3]) if h[3] else None)
        for h, text in blocks
        if h[1] != "trace"
    )


def lean_messages(output: str) -> tuple[Message, ...]:
    """From `lean --json`. Anything else that it prints, such as a crash, counts as an error."""
    return tuple(_lean_message(line) for line in output.split("\n") if line.strip())


def _lean_message(line: str) -> Message:
    try:
        fields = json.loads(line)
        severity = fields["severity"].replace("information", "info")
        return Message(severity, fields["data"].rstrip(), fields["fileName"], fields["pos"]["line"])
    except (ValueError, LookupError, TypeError):
        return Message("error", line)
