"""The types that a model declares, as the compiler reads them, and values drawn from them."""

from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from .. import _types as t
from .._errors import ExtractError
from .._proof.source import ModelSource
from .._runner.crashes import USER_ERRORS
from .._runner.project import Project
from .._types.base import ValueMismatch, to_data
from .._types.draws import Draws
from .._types.samples import examples

# Models loop over their integers, and draw pictures of that size.
_LARGEST = 300
_MOST_TRIED = 200


class Declared:
    """A type is None where the compiler cannot read it. Python can run such a model anyway."""

    def __init__(self, project: Project) -> None:
        self._model = project.model
        self.source: ModelSource | None = None
        self.refusal: ExtractError | None = None
        try:
            self.source = ModelSource(project.model.root, shapes=project.shapes)
        except ExtractError as error:
            self.refusal = error
        self.layout, self.world = self._known("layout"), self._known("world")
        self.reading = _by_keys(self._known("reading"), project.readings.values)
        self.move = self._known("act")

    def _known(self, name: str) -> t.Type | None:
        type_: t.Type = getattr(self.source, name, t.NEVER)
        is_known = self.source and t.NEVER not in t.within(type_)
        return self.source.compiler.outside(type_) if self.source and is_known else None

    def values(self, type_: t.Type | None) -> st.SearchStrategy[Any]:
        """Python values of the type, without those that its own constructor rejects."""
        if type_ is None:
            return st.nothing()
        built = Draws(largest=_LARGEST).data(type_).map(lambda data: self._built(data, type_))
        return built.filter(bool).map(lambda found: found[0])

    def some(self, type_: t.Type | None, count: int, seed: int) -> list[Any]:
        return examples(self.values(type_), count, f"{seed} {type_}") if type_ else []

    def _built(self, data: Any, type_: t.Type) -> list[Any]:
        try:
            return [type_.rebuild(data, self._model.find_class)]
        except USER_ERRORS:
            return []


def _by_keys(
    type_: t.Type | None, values: Sequence[Any], *, is_part: bool = False
) -> t.Type | None:
    """To the compiler a dict has one type of value. With fixed keys, it has fields to its author.

    Inside the reading, that takes values of several kinds too: `stock: dict[str, int]` is a table.
    """
    held = type_.value if isinstance(type_, t.Dict) else None
    is_fixed = all(type(one) is dict and one.keys() == values[0].keys() for one in values)
    if not (values and is_fixed and {*map(type, values[0])} == {str}):
        return type_
    if is_part and len({*map(type, values[0].values())}) == 1:
        return type_
    fields = {}
    for key in values[0]:
        own = [one[key] for one in values]
        if found := _by_keys(_narrowed(held, own), own, is_part=True):
            fields[key] = found
    return t.Record("dict", t.Origin("", 0), fields, is_mapping=True)


def _narrowed(type_: t.Type | None, values: Sequence[Any]) -> t.Type | None:
    """The member of a union that these values have, if it is one."""
    inner = type_.value if isinstance(type_, t.Optional) else type_
    present = [one for one in values[:_MOST_TRIED] if one is not None]
    members = inner.members if isinstance(inner, t.Union) else [inner] if inner else []
    found = next((one for one in members if present and _holds(one, present)), None)
    return t.Optional(found) if found and any(one is None for one in values) else found


def _holds(type_: t.Type, values: Sequence[Any]) -> bool:
    try:
        for value in values:
            to_data(value, type_)
    except ValueMismatch:
        return False
    return True
