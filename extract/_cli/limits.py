"""The options that raise the limits of time and memory, for every command that runs a model."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import click

from .._limits import LEAN_TIMEOUT, MAX_INFERENCE, MAX_MEMORY, TIMEOUT, Limits, limited
from .._progress import showing_progress
from .options import wrapped

_RUN_A_MODEL = (
    "check",
    "lean",
    "prove",
    "fuzz",
    "walk",
    "infer",
    "solve",
    "compare",
    "record",
    "report",
    "pack",
)
_RUN_LEAN = ("lean", "prove", "fuzz", "solve", "compare", "contract", "pack", "verify")


def _option(name: str, unit: str, text: str) -> click.Option:
    return click.Option([f"--{name}"], type=float, metavar=unit, help=text)


def _options(name: str) -> list[click.Option]:
    options = []
    if name in _RUN_A_MODEL:
        walks = ", and 5 for a step of a walk" if name == "fuzz" else ""
        text = f"For one call of the model's Python. The default is {TIMEOUT:g}{walks}."
        options.append(_option("timeout", "SECONDS", text))
        text = f"Calls of step, to explain one line by inference. The default is {MAX_INFERENCE:,}."
        options.append(_option("max-inference", "STEPS", text))
    if name in _RUN_LEAN:
        text = f"For one Lean process. The default is {LEAN_TIMEOUT:g}."
        options.append(_option("lean-timeout", "SECONDS", text))
    if options:
        default = "3 for Python, and 1.5 for Lean" if name == "contract" else f"{MAX_MEMORY:g}"
        options.append(_option("max-memory", "GB", f"For one process. The default is {default}."))
    return options


def with_limits(name: str, command: click.Command, *, may_fork: bool) -> click.Command:
    options = _options(name)

    def limited_command(inner: Callable[..., None], /, **arguments: Any) -> None:
        with limited(Limits(**{option.name: arguments.pop(option.name) for option in options})):
            if may_fork and name in _RUN_A_MODEL:
                from .._runner.worker import continue_in_worker

                continue_in_worker()
            # A silence in `record` may be the player's.
            is_long = bool(options) and name != "record"
            label = f"extract {name} is still working"
            with showing_progress(label, is_command=True) if is_long else nullcontext():
                inner(**arguments)

    return wrapped(command, limited_command, options)
