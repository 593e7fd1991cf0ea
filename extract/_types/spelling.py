"""The Lean names of types and of their parts, and values as Lean terms."""

import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping

from .base import Data, Type
from .names import MEMBER_NAMES, Pool

# A field's name, an enum's member, or a type in a union.
Member = Type | str
Share = Callable[[Data, Type, str], str]

_OPAQUE = re.compile(r'"(?:[^"\\]|\\.)*"|«[^»]*»')
_BRACKETS = re.compile(r"[][(){}]|[ ×\n!-]")


def _outermost(text: str) -> Iterator[str]:
    """The spaces and operators that no bracket encloses."""
    depth = 0
    for found in _BRACKETS.finditer(_OPAQUE.sub("x", text) if '"' in text or "«" in text else text):
        mark = found[0]
        depth += (mark in "([{") - (mark in ")]}")
        if depth == 0 and mark not in ")]}":
            yield mark


def enclosed(text: str) -> str:
    """The text as one argument of an application."""
    return f"({text})" if next(_outermost(text), None) else text


def product(types: Iterable[str]) -> str:
    return " × ".join(f"({one})" if "×" in _outermost(one) else one for one in types) or "Unit"


def listed(items: list[str], empty: str) -> str:
    """Long lists are joined from pieces, since the elaborator recurses on each item."""
    if len(items) > 64:
        half = len(items) // 2
        return f"Py.append ({listed(items[:half], empty)}) ({listed(items[half:], empty)})"
    return nested("List.cons", [*items, empty])


def nested(head: str, terms: list[str]) -> str:
    return "".join(f"{head} {term} (" for term in terms[:-1]) + terms[-1] + ")" * (len(terms) - 1)


def integer(value: int) -> str:
    number = value if value >= 0 else -value - 1
    digits = hex(number) if number.bit_length() > 4000 else str(number)
    return f"Int.{'ofNat' if value >= 0 else 'negSucc'} (nat_lit {digits})"


def real(value: float) -> str:
    return f"Py.Real.ofBits (nat_lit 0x{struct.pack('>d', value).hex()})"


class Spelling:
    def __init__(self, pool: Pool, aliases: Mapping[Type, str]) -> None:
        self._pool, self._aliases = pool, aliases
        # In an order in which each can be declared.
        self.declared: dict[Type, str] = {}
        # Names for the types that have no alias.
        self.suggested: dict[Type, str] = {}
        self.members: dict[Type, dict[Member, str]] = {}
        self.draws = self.has_arrays = False

    def type(self, type_: Type) -> str:
        return self.declared.get(type_) or type_.lean_type(self)

    def applied(self, head: str, *types: Type) -> str:
        return " ".join([head, *(enclosed(self.type(type_)) for type_ in types)])

    def declare(self, type_: Type, members: Iterable[Member], name: str | None = None) -> str:
        """Names a type that needs a declaration of its own, and its fields or constructors."""
        for part in type_.parts:
            self.type(part)
        names = {one: one if isinstance(one, str) else one.case_name for one in members}
        joined = "Or".join(one[:1].upper() + one[1:] for one in names.values())
        wanted = name or self._aliases.get(type_) or self.suggested.get(type_)
        self.declared[type_] = self._pool.take(
            wanted or (joined if 0 < len(joined) <= 40 else "OneOf")
        )
        pool = Pool(MEMBER_NAMES)
        self.members[type_] = {member: pool.take(one, f"{one}'") for member, one in names.items()}
        return self.declared[type_]

    def case(self, type_: Type, member: Member) -> str:
        """The constructor's own name, without that of its type."""
        self.type(type_)
        return self.members[type_][member] if type_ in self.members else str(member)

    field = case

    def constructor(self, type_: Type, member: Member) -> str:
        return type_.constructor(member, self)

    def term(self, data: Data, type_: Type, share: Share | None = None) -> str:
        text = type_.term(data, self, lambda part, inner: self.argument(part, inner, share))
        return share(data, type_, text) if share and not type_.is_short else text

    def argument(self, data: Data, type_: Type, share: Share | None = None) -> str:
        return enclosed(self.term(data, type_, share))

    def listing(self, type_: Type) -> str:
        return f"({type_.listing(self)} : Search.Listing ({self.type(type_)}))"

    def chained(self, operation: str, types: Iterable[Type]) -> str:
        """The listing of the `sum` or the `product` of the types."""
        listings = [f"\n    {self.listing(type_)}" for type_ in types] or ["Search.Listing.unit"]
        return f"({nested(f'Search.Listing.{operation}', listings)})"
