"""The Lean names of types and of their parts, and values as Lean terms."""

import re
import struct
from collections.abc import Callable, Iterator, Mapping

from ..._drawing.packing import lean_literal
from .. import types as t
from ..ir import Member
from ..lattice import family, tags
from ..names import MEMBER_NAMES, Pool, string
from ..types import Type
from ..values import PICTURES, Data, is_outcome, next_world, picture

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
        self._members: dict[Type, dict[Member, str]] = {}
        self._field_names: dict[Type, str] = {}
        self.draws = False

    def type(self, type_: Type) -> str:
        def argument(inner: Type) -> str:
            return enclosed(self.type(inner))

        match type_:
            case t.Basic():
                self.draws |= type_ in PICTURES
                return type_.lean
            case t.Bounded(low, high):
                return "Between " + " ".join(
                    str(n) if n >= 0 else f"({integer(n)})" for n in (low, high)
                )
            case t.Sequence(item) | t.Set(item):
                return f"List {argument(item)}"
            case t.Dict():
                return f"List {argument(t.Tuple(t.parts(type_)))}"
            case t.Optional(value) | t.Unset(value):
                return f"Option {argument(value)}"
            case t.Tuple() | t.Closure():
                items = [self.type(item) for item in t.parts(type_)]
                nested = [f"({item})" if "×" in _outermost(item) else item for item in items]
                return " × ".join(nested) or "Unit"
            case t.Control(name, state, result):
                return f"{name} {argument(state)} {argument(result)}"
            case t.Cell(value):
                return self.type(value)
            case t.Ref():
                return "Py.Ref"
            case t.Table(pool):
                return f"Py.Store {argument(pool.root.content)}"
            case t.Choice((_,)) | t.Error():
                return "Unit"
            case t.Enum() if is_outcome(type_):
                return "Outcome"
            case t.Union() if world := next_world(type_):
                return f"Next {argument(world)}"
        return self.declared.get(type_) or self._declare(type_)

    def _declare(self, type_: Type) -> str:
        for name, held in getattr(type_, "fields", {}).items():
            if isinstance(held, t.Choice):
                self._field_names.setdefault(held, name.title().replace("_", ""))
        for part in t.parts(type_):
            self.type(part)
        alias = self._aliases.get(type_) or self._field_names.get(type_)
        wanted = getattr(type_, "name", alias)
        members: tuple[Member, ...] = tuple(getattr(type_, "fields", getattr(type_, "members", ())))
        names = [member if isinstance(member, str) else _case_name(member) for member in members]
        joined = "Or".join(name[:1].upper() + name[1:] for name in names)
        self.declared[type_] = self._pool.take(
            wanted or (joined if 0 < len(joined) <= 40 else "OneOf")
        )
        pool = Pool(MEMBER_NAMES)
        self._members[type_] = {
            m: pool.take(name, f"{name}'") for m, name in zip(members, names, strict=True)
        }
        return self.declared[type_]

    def case(self, type_: Type, member: Member) -> str:
        """The constructor's own name, without that of its type."""
        if next_world(type_):
            return "ended" if isinstance(member, Type) and is_outcome(member) else "world"
        self.type(type_)
        return self._members[type_][member] if type_ in self._members else str(member)

    def constructor(self, type_: Type, member: Member) -> str:
        if isinstance(type_, t.Choice) and len(type_.members) == 1:
            return "()"
        if isinstance(type_, t.Optional | t.Unset):
            return str(member)
        owner = self.declared.get(type_) or self.type(type_)
        return f"{self.declared.get(type_) or owner.split()[0]}.{self.case(type_, member)}"

    def field(self, record: Type, name: str) -> str:
        return self.case(record, name)

    def term(self, data: Data, type_: Type, share: Share | None = None) -> str:
        """The value in explicit constructors, which Lean elaborates fastest."""

        def argument(part: Data, inner: Type) -> str:
            return enclosed(self.term(part, inner, share))

        def typed(head: str, inner: Type, *arguments: str) -> str:
            return " ".join([f"@{head}", enclosed(self.type(inner)), *arguments])

        match type_:
            case t.Basic() if type_ not in PICTURES and type_ != t.STR:
                return _scalar(data, type_)
            case t.Enum() | t.Choice():
                return self.constructor(type_, data)
            case t.Basic():
                self.type(type_)
                text = string(data) if type_ == t.STR else lean_literal(picture(data, type_))
            case t.Bounded():
                ends = self.type(type_).removeprefix("Between ")
                text = f"@Between.mk {ends} ({integer(data)}) (Eq.refl true)"
            case t.Sequence() | t.Set() | t.Dict():
                item = t.Tuple(t.parts(type_)) if isinstance(type_, t.Dict) else type_.item
                text = _listed([argument(part, item) for part in data], typed("List.nil", item))
            case t.Tuple(items):
                parts = [argument(*pair) for pair in zip(data, items, strict=True)] or ["()"]
                text = (
                    "".join(f"Prod.mk {part} (" for part in parts[:-1])
                    + parts[-1]
                    + ")" * (len(parts) - 1)
                )
            case t.Record():
                fields = map(argument, data, t.parts(type_))
                text = " ".join([f"{self.type(type_)}.mk", *fields])
            case t.Optional(value):
                text = f"some {argument(data[0], value)}" if data else typed("none", value)
            case t.Union(members):
                member, world = members[data[0]], next_world(type_)
                head, payload = self.constructor(type_, member), argument(data[1], member)
                text = typed(head, world, payload) if world else f"{head} {payload}"
            case _:
                raise TypeError(f"{type_} has no values that can be written down")
        return share(data, type_, text) if share else text


def _listed(items: list[str], empty: str) -> str:
    """Long lists are joined from pieces, since the elaborator recurses on each item."""
    if len(items) > 64:
        half = len(items) // 2
        return f"Py.append ({_listed(items[:half], empty)}) ({_listed(items[half:], empty)})"
    return "".join(f"List.cons {item} (" for item in items) + empty + ")" * len(items)


def _scalar(data: Data, type_: Type) -> str:
    if data is None or isinstance(data, bool):
        return "()" if data is None else str(data).lower()
    if isinstance(data, int):
        kind, text = "int", integer(data)
    elif isinstance(data, str):
        kind, text = "float", real(float.fromhex(data))
    else:
        kind, text = "fraction", f"Rat.divInt ({integer(data[0])}) ({integer(data[1])})"
    return f"Number.{kind} ({text})" if type_ == t.NUMBER else text


def _case_name(member: Type) -> str:
    if tags(member):
        return tags(member)[0]
    name = getattr(member, "name", None) or getattr(
        getattr(member, "definition", None), "name", None
    )
    if not isinstance(name, str):
        kind = family(member)
        name = str(getattr(kind, "__name__", kind)).split()[0]
    return name[:1].lower() + name[1:]
