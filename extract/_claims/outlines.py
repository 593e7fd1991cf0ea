"""The loops and recursions that a model's steps run, as the induction over laws sees them."""

from dataclasses import dataclass
from functools import lru_cache

from .. import _types as t
from .._induction.outline import Outline, StateNames
from .._proof.source import ModelSource
from .predicates import claims_path, read_claims


@dataclass(frozen=True)
class Recompiled:
    """The model in a compiler of its own, which may be asked for more until it is outlined."""

    source: ModelSource
    state_names: StateNames

    @classmethod
    def of(cls, source: ModelSource) -> "Recompiled":
        again = ModelSource(source.root, source.python, source.shapes, source.engine)
        again.observer = names = StateNames()
        read_claims(again)
        return cls(again, names)

    def outline(self) -> Outline:
        """Each invariant may read the layout, and the world in which the step began."""
        source, translation = self.source, self.source.translation
        assert source.step is not None
        inputs = dict(zip(("layout", "w"), source.step.parameters, strict=False))
        where = (source.root, claims_path(source.root))
        found = Outline(translation, source.step.name, inputs, self.state_names, *where)
        if source.restart:
            found.entered(source.restart.name)
        return found

    def ported(self, type_: t.Type) -> t.Type:
        """Each compiler has its own type for a class."""
        if not isinstance(type_, t.Record | t.Enum):
            return type_.with_parts(tuple(map(self.ported, type_.parts)))
        source = self.source
        for own in t.within(t.Tuple((source.layout, source.world, source.act))):
            if isinstance(own, type(type_)) and (own.name, own.origin) == (
                type_.name,
                type_.origin,
            ):
                return own
        return source.compiler.own_class(source.root / type_.origin.path, type_.name)


@lru_cache(maxsize=4)
def outline_of(source: ModelSource) -> Outline:
    return Recompiled.of(source).outline()
