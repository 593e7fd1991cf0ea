"""The types that a model declares, as the compiler reads them, and values drawn from them."""

from typing import Any

from hypothesis import strategies as st

from .. import _types as t
from .._errors import ExtractError
from .._proof.source import ModelSource
from .._runner.crashes import USER_ERRORS
from .._runner.project import Project
from .._types.draws import Draws
from .._types.samples import examples

# Models loop over their integers, and draw pictures of that size.
_LARGEST = 300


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
        self.reading, self.move = self._known("reading"), self._known("act")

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
