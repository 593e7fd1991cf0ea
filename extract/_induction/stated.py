"""The invariants that a user states, as `INVARIANTS = {"search": _narrows}`."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from .._compiler.sources import scopes
from .._errors import Place, Problem, refused
from .._imports.parser import parsed
from .sites import Part, Site

_TABLE: Final = "INVARIANTS"
_HINT: Final = f'write {_TABLE} = {{"search": _narrows}}, where `_narrows` is a `def` of this file'


@dataclass(frozen=True)
class Stated:
    """A predicate whose parameters are variables of the site."""

    site: str
    name: str
    parameters: tuple[str, ...]
    place: Place


def stated_in(
    path: Path, parameters_of: Callable[[str], Sequence[str] | None], code: str
) -> Iterator[Stated | Problem]:
    """`parameters_of` gives None for a name that is no predicate. `code` is that of a problem."""
    for node in (node for node in parsed(path).body if _TABLE in scopes.bindings([node])):
        if not isinstance(table := getattr(node, "value", None), ast.Dict):
            yield Problem(f"{_TABLE} must be a dict", Place(path, node.lineno), _HINT, code)
            continue
        for key, value in zip(table.keys, table.values, strict=True):
            site, place = scopes.constant_of(key), Place(path, value.lineno)
            name = getattr(value, "id", "")
            if isinstance(site, str) and name and (found := parameters_of(name)) is not None:
                yield Stated(site, name, tuple(found), place)
            else:
                yield Problem("this is not a loop's name and a predicate", place, _HINT, code)


def stated_parts(stated: Iterable[Stated], sites: Mapping[str, Site], code: str) -> list[Part]:
    """Of those that have one of these sites. Refuses one that reads what its site does not have."""
    parts = []
    for one in (one for one in stated if one.site in sites):
        variables = sites[one.site].variables
        for name in (name for name in one.parameters if name not in variables):
            cause = f"`{one.name}` reads `{name}`, which has no value at `{one.site}`"
            hint = f"its parameters can be {', '.join(variables)}"
            raise refused(cause, one.place, hint, code)
        parts.append(Part(one.site, f"{one.name}({', '.join(one.parameters)})"))
    return parts
