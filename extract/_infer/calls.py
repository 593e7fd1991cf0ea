"""Calls of the model's own functions and methods. They are the words in which its author thinks."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from types import CodeType, FunctionType
from typing import Any, Final, get_type_hints

from .. import _types as t
from .._conjectures.tables import Table
from .._conjectures.terms import Term
from .._runner.crashes import USER_ERRORS
from .._runner.importer import PREFIX
from .._runner.model import Model
from .._runner.values import is_settled

_MOST_CALLS: Final = 48
_MOST_OF_ONE: Final = 8
_MOST_PARAMETERS: Final = 3
_VARIABLES: Final = ("w", "action", "nw", "ctx", "layout")


def functions_of(model: Model) -> dict[str, FunctionType]:
    """Those that `step` may come to call."""
    waiting = [model.step] if isinstance(model.step, FunctionType) and not model.game else []
    found: dict[str, FunctionType] = {}
    for function in waiting:
        for name in _names_in(function.__code__):
            callee: Any = function.__globals__.get(name)
            is_own = isinstance(callee, FunctionType) and callee.__module__.startswith(PREFIX)
            if is_own and callee.__name__ == name and name not in (*found, *_VARIABLES, "step"):
                found[name] = callee
                waiting.append(callee)
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names_in(inner) if isinstance(inner, CodeType) else ()


def calls(functions: Mapping[str, FunctionType], terms: Sequence[Term], table: Table) -> list[Term]:
    """Those that give a value in every row. Their type is not known yet.

    They get only arguments that cannot change, so the record stays as it was read.
    """
    kinds = t.Record | t.Enum | t.Union | t.Tuple
    values = {
        term: list({type(value): value for value in table.column(term)}.values())
        for term in terms
        if isinstance(term.type, kinds) and term.size == 1 and not table.absent(term)
    }
    values = {term: some for term, some in values.items() if is_settled(tuple(some))}
    found = [one for name, function in functions.items() for one in _calls(name, function, values)]
    for term, (value, *others) in values.items():
        is_own = not others and type(value).__module__.startswith(PREFIX)
        for name, member in vars(type(value)).items() if is_own else ():
            if isinstance(member, property):
                found.append(term.then(f"{term.text}.{name}", t.NONE))
            elif isinstance(member, FunctionType) and not name.startswith("_"):
                found += _calls(f"{term.text}.{name}", member, values, term)
    # The shortest first, and those that look at the action.
    found.sort(key=lambda one: ("action" not in one.roots, len(one.text)))
    tried = (one for one in found[: 2 * _MOST_CALLS] if one.roots != {"layout"})
    return list(islice((one for one in tried if not table.absent(one)), _MOST_CALLS))


def _calls(
    callee: str, function: FunctionType, values: Mapping[Term, list[Any]], owner: Term | None = None
) -> Iterator[Term]:
    names = list(inspect.signature(function).parameters)[owner is not None :]
    choices = None
    # An annotation may name what is not there, or be no class.
    with suppress(*USER_ERRORS):
        hints = get_type_hints(function)
        choices = [
            [term for term, some in values.items() if all(isinstance(v, hints[name]) for v in some)]
            for name in names
        ]
    if choices is None or len(names) > _MOST_PARAMETERS:
        return
    for arguments in islice(product(*choices), _MOST_OF_ONE):
        used = [*arguments, owner] if owner else arguments
        if used and len(set(used)) == len(used):
            text = f"{callee}({', '.join(one.text for one in arguments)})"
            yield Term(text, t.NONE, frozenset().union(*(one.roots for one in used)))
