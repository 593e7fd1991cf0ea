"""Saying where a model was when a limit stopped it."""

import re
import sysconfig
from pathlib import Path

from .._errors import ExtractError, Place, refused
from .._limits import Excess
from .crashes import Crash, source_place
from .timer import Board, board

# A function's name, and the line that it had reached.
Call = tuple[str, Place]

_CALL = re.compile(r'^  File "([^<].*)", line (\d+) in (.*)$', re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")
_TOOLKIT = Path(__file__).parents[1]


def users_calls(dump: str) -> list[Call]:
    """From the stacks that `faulthandler` prints, the user's own calls, outermost first."""
    main_thread = dump.strip().rpartition("\n\n")[2]
    text = _ESCAPE.sub(lambda found: chr(int(found[0][2:], 16)), main_thread)
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    calls, waiting = list[Call](), list[Call]()
    for path, line, name in _CALL.findall(text):
        if Path(path).is_relative_to(_TOOLKIT):
            calls, waiting = calls + waiting, []
            # Further out is the program that called the toolkit.
            if Path(path).name == "worker.py":
                break
        elif not any(map(Path(path).is_relative_to, libraries)):
            waiting.append((name, source_place(path, int(line))))
    # Of a deep recursion only the inner end is printed.
    return (calls + waiting if main_thread.endswith("...") else calls)[::-1]


def doing(state: Board, calls: list[Call]) -> tuple[str, str]:
    """What runs, and the words that say on which line of a recording."""
    if line := state.line:
        subject, _, path = state.task.decode(errors="replace").partition("\n")
        return subject, f" on {Place(Path(path), line)}"
    if not calls:
        return "Python", ""
    name, place = calls[0]
    if name == "<module>":
        return f"the import of {Place(place.path)}", ""
    return f"the rule {place.path.stem}" if name in ("scope_", "assert_") else name, ""


def stop(excess: Excess, state: Board, calls: list[Call]) -> ExtractError:
    subject, where = doing(state, calls)
    return ExtractError(excess.problem(subject, calls[-1][1] if calls else None, where))


def refuse_memory_error(error: BaseException) -> None:
    """On a recorded line, memory that the system denies is no evidence against the model."""
    if isinstance(error, MemoryError) and board().line:
        subject, where = doing(board(), [])
        cause = f"{subject} asked for more memory than the machine has{where}"
        place = next(reversed(Crash.of(error).trace), None)
        raise refused(cause, place, "this is no verdict", "memory-limit") from None
