"""What the commands print under `--json`. Each object is a type, from which its schema follows."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec

from ._errors import Place, Problem

Count = Annotated[int, msgspec.Meta(ge=0)]


class Document(msgspec.Struct):
    """A comment above a field is its description in the schema."""

    @classmethod
    def of(cls, source: object, /, **given: Any) -> Self:
        """Each field that is not given is the source's attribute of that name."""
        given |= {"version": 1} if issubclass(cls, Result) else {}
        others = (name for name in cls.__struct_fields__ if name not in given)
        return cls(**given, **{name: getattr(source, name) for name in others})

    def as_json(self) -> dict[str, Any]:
        """A path, or a problem, stands as its text."""
        return dict(json.loads(json.dumps(self, default=_plain)))


def _plain(value: object) -> object:
    # Not msgspec's encoder, which refuses the half of a surrogate pair that users' text may hold.
    return msgspec.structs.asdict(value) if isinstance(value, msgspec.Struct) else str(value)


class Result(Document):
    version: Literal[1]
    ok: bool


class PlaceJson(Document):
    path: str
    line: int | None
    source: str | None

    def __str__(self) -> str:
        return str(Place(Path(self.path), self.line))


class ProblemJson(Document):
    cause: str
    path: str | None
    line: int | None
    column: int | None
    hint: str | None
    code: str | None


class ErrorJson(Document):
    ok: Literal[False]
    errors: Annotated[list[ProblemJson], msgspec.Meta(min_length=1)]


def problem_json(problem: Problem) -> ProblemJson:
    place = {name: getattr(problem.place, name, None) for name in ("path", "line", "column")}
    return ProblemJson.of(problem, **place)
