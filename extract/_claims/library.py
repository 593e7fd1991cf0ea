"""The modules that bring the lemma library to a model. They are built only for who needs them."""

from collections.abc import Sequence
from typing import Final

from .. import _types as t
from .._induction.instances import type_instances
from .._proof.source import ModelSource
from .principles import induction_rule, rule_imports
from .statements import STATEMENTS, Stated, claims_module

LIBRARY: Final = "Game.Library"
CLAIMED: Final = "Game.Claimed"
_MOST_CASES: Final = 8


def library_module(source: ModelSource) -> str:
    imports = ["Extract.Claims.Finish", "Extract.Lemmas", "Extract.Claims.Dicts", STATEMENTS]
    held = (inner for one in source.translation.spelling.declared for inner in t.within(one))
    imports += ["Extract.Lemmas.Arrays"] * any(isinstance(one, t.Array) for one in held)
    about = "What the lemma library must know of the model's types."
    return claims_module(imports, about, [_about_types(source)])


def claimed_module(stated: Sequence[Stated]) -> str:
    """What a proof by hand imports."""
    paragraphs = [
        paragraph
        for one in stated
        if not (one.claim.is_about_some_run or one.claim.is_about_dead_ends)
        for paragraph in induction_rule(one, f"Claimed.{one.name}", f"Claimed.{one.name}")
    ]
    imports = [LIBRARY, "Extract.Claims.Evaluation", *(m for x in stated for m in rule_imports(x))]
    about = "All that a proof by hand may use. `Game/Statements.lean` has what it is to prove."
    return claims_module(imports, about, paragraphs)


def _about_types(source: ModelSource) -> str:
    """With `ByFields` open, records with equal fields are equal, and a field of a few values has
    one of them."""
    spelling = source.translation.spelling
    records = [one for one in spelling.declared if isinstance(one, t.Record) and one.fields]
    flat = (spelling.type(one) for one in records if not _holds_itself(one))
    extensional = "".join(f"attribute [scoped grind ext] {name}\n" for name in flat)
    for record in records:
        for place, kind in zip(record.places("x", spelling), record.parts, strict=True):
            if isinstance(kind, t.Enum | t.Choice) and 1 < len(kind.members) <= _MOST_CASES:
                name = f"cases{extensional.count('grind_pattern')}"
                each = " ∨ ".join(f"{place} = {spelling.term(one, kind)}" for one in kind.members)
                extensional += (
                    f"theorem {name} (x : {spelling.type(record)}) : {each} := by\n"
                    f"  cases {place} <;> simp\nscoped grind_pattern {name} => {place}\n"
                )
    return (
        f"namespace Model\n{type_instances(source.translation)}end Model\n\n"
        f"namespace ByFields\n{extensional}end ByFields"
    )


def _holds_itself(record: t.Type) -> bool:
    return any(record in inner.parts for inner in t.within(record))
