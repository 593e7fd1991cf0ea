"""What the lemma library must be told about a translation's own types."""

from collections.abc import Iterator

from .. import _types as t
from .._compiler.lattice import has_order
from .._compiler.program import Translation
from .._types import Type
from .._types.spelling import Spelling
from .sites import is_plain


def type_instances(translation: Translation) -> str:
    """That each has a value, which `Py.nth` needs, and that its order has no ties, for sets."""
    spelling = translation.spelling
    plain = [one for one in spelling.declared if is_plain(one)]
    used = [
        p.type for d in translation.declarations if d.definition for p in d.definition.parameters
    ]
    inside = dict.fromkeys(inner for one in [*plain, *used] for inner in t.within(one))
    lines = [
        f"instance : Nonempty ({spelling.type(one)}) := ⟨⟨{one.low}, rfl⟩⟩"
        for one in inside
        if isinstance(one, t.Bounded)
    ]
    lines += (line for one in plain for line in _instances(one, spelling))
    return "".join(f"{line}\n" for line in lines)


def _instances(type_: Type, spelling: Spelling) -> Iterator[str]:
    name = spelling.type(type_)
    yield f"deriving instance Nonempty for {name}"
    if not has_order(type_) or any(isinstance(one, t.Array) for one in t.within(type_)):
        return
    if isinstance(type_, t.Record) and type_.fields:
        fields = [spelling.field(type_, key) for key in type_.fields]
        *earlier, last = (f"(cmp a.{field} b.{field})" for field in fields)
        order = "".join(f"(Py.thenCmp {one} " for one in earlier) + last + ")" * len(earlier)
        proof = f"show {order} = .eq ↔ _; cases a; cases b; simp"
    else:
        proof = "cases a <;> cases b <;> untied"
    yield f"instance : Py.Untied {name} := ⟨fun a b => by {proof}⟩"
