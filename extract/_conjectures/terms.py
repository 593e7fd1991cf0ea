"""The expressions that can be made of typed variables: fields, lengths, sums and items."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final

from .._types import (
    BOOL,
    INT,
    STR,
    Array,
    Bounded,
    Container,
    Dict,
    Optional,
    Record,
    Scalar,
    Sequence,
    Tuple,
    Type,
    Union,
)

_DEEPEST: Final = 4


@dataclass(frozen=True)
class Term:
    text: str
    type: Type
    # The variables that it reads.
    roots: frozenset[str]
    size: int = 1
    # It has a value only where all of these are false, such as `w.holder is None`.
    escapes: tuple[str, ...] = ()

    def then(self, text: str, type_: Type, cost: int = 0, *escapes: str) -> "Term":
        return Term(text, plain(type_), self.roots, self.size + cost, (*self.escapes, *escapes))


def plain(type_: Type) -> Type:
    return INT if isinstance(type_, Bounded | Scalar) else type_


def measures(array: str) -> list[str]:
    """Integers that all the cells of an array make together."""
    return [f"int({array}.sum())", f"int(({array} != 0).sum())"]


def member_type(container: Container) -> Type:
    """What `in` looks for."""
    return plain(container.parts[0])


def parts_of(term: Term, depth: int = _DEEPEST) -> Iterator[Term]:
    """The term, and all that is read from it alone."""
    yield term
    if depth:
        for part in _steps(term):
            yield from parts_of(part, depth - 1)


def _steps(term: Term) -> Iterator[Term]:
    text = term.text
    match term.type:
        case Record() as record:
            for name, type_ in record.fields.items():
                access = f"[{name!r}]" if record.is_mapping else f".{name}"
                yield term.then(text + access, type_)
        case Tuple(items):
            yield from (term.then(f"{text}[{at}]", type_) for at, type_ in enumerate(items))
        case Optional(value):
            yield term.then(text, value, 0, f"{text} is None")
        case Union(members):
            for member in members:
                if isinstance(member, Record):
                    yield term.then(text, member, 0, f"not isinstance({text}, {member})")
                elif isinstance(member, Sequence) and member.maxlen is not None:
                    # No annotation says a `maxlen`, so such a field's type has other deques too.
                    yield term.then(f"({text}.maxlen == {member.maxlen})", BOOL)
                    yield term.then(text, member)
        case Container() as container:
            yield term.then(f"len({text})", INT, 1)
            yield from _sums(term, container)
            if isinstance(container, Sequence) and not isinstance(container.item, Container):
                for end in (0, -1):
                    yield term.then(f"{text}[{end}]", container.item, 3, f"not {text}")
        case Array(ranks, is_blank=False):
            yield from [term.then(f"{text}.ndim", INT)] * (len(ranks) > 1)
            yield from (term.then(f"{text}.shape[{at}]", INT) for at in range(min(max(ranks), 2)))
            for extreme in ("min", "max"):
                yield term.then(f"int({text}.{extreme}())", INT, 1, f"{text}.size == 0")
            yield from (term.then(one, INT, 2) for one in measures(text))
        case _ if term.type == STR:
            yield term.then(f"len({text})", INT, 3)


def _sums(term: Term, container: Container) -> Iterator[Term]:
    items = f"{term.text}.values()" if isinstance(container, Dict) else term.text
    if plain(container.parts[-1]) == INT:
        yield term.then(f"sum({items})", INT, 2)
        return
    for part in parts_of(Term("each", container.parts[-1], term.roots), 1):
        if not part.escapes and part.type == INT and not part.text.startswith("sum("):
            yield term.then(f"sum({part.text} for each in {items})", INT, 1 + part.size)
        elif not part.escapes and part.type == BOOL:
            yield term.then(f"sum(1 for each in {items} if {part.text})", INT, 2)


def lookups(containers: Iterable[Term], keys: list[Term]) -> Iterator[Term]:
    """The items that some terms select in others, with their parts."""
    for whole in containers:
        for key in (key for key in keys if key.size == 1):
            roots, escapes = whole.roots | key.roots, (*whole.escapes, *key.escapes)
            both = Term("", whole.type, roots, whole.size + 2, escapes)
            item = f"{whole.text}[{key.text}]"
            match whole.type:
                case Dict(kind, value) if plain(kind) == key.type and plain(value) == INT:
                    yield both.then(f"{whole.text}.get({key.text}, 0)", INT)
                case Dict(kind, value) if plain(kind) == key.type:
                    yield from parts_of(
                        both.then(item, value, 0, f"{key.text} not in {whole.text}")
                    )
                case Sequence(value) if key.type == INT:
                    outside = f"not 0 <= {key.text} < len({whole.text})"
                    yield from parts_of(both.then(item, value, 1, outside))
