"""What ties the fields of every reading to each other, and to the layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any, Final

from .. import _types as t
from .._conjectures import Conjecture, Conjecturer
from .._conjectures.tables import Table
from .._fuzz.corrupter import Corrupter
from .._fuzz.parts import parts_of
from .changes import FEWEST_HITS
from .clauses import Clause, Statement
from .effects import truth
from .kinship import Kinship
from .observed import OPAQUE
from .vocabulary import Field, Row, Vocabulary, lengths_of_labels

_MOST_RELATIONS: Final = 8
_LARGEST_RELATION: Final = 5
_MOST_SAMPLES: Final = 100
_MOST_OF_LAYOUT: Final = 8
_READINGS_CORRUPTED: Final = 40
# Of the corruptions of a field, the share that a relation must object to.
_LEAST_SHARE: Final = 0.05


def relations(
    vocabulary: Vocabulary, moving: list[Field], rows: list[Row], corrupter: Corrupter
) -> Iterator[Clause]:
    """Those that would notice a wrong reading. The others only say that two ranges lie apart."""
    if len(rows) < FEWEST_HITS:
        return
    table, chosen = Table(rows), Random(0).sample(rows, min(len(rows), _MOST_SAMPLES))
    varying = [one for one in vocabulary.fields if len(set(map(repr, table.column(one.after)))) > 1]
    samples = [{name: row[name] for name in ("nw", "layout")} for row in chosen]
    variables = {"nw": vocabulary.reading, "layout": OPAQUE}
    found = Conjecturer(variables, samples, about=["nw"], terms=_of_layout(vocabulary, varying))
    wrong = _corrupted(samples, corrupter)
    senseless = lengths_of_labels((field.after for field in varying), table)

    def read_by(one: Conjecture) -> list[Field]:
        return [field for field in varying if _reads(one.text, field)]

    def is_wanted(one: Conjecture) -> bool:
        if one.size > _LARGEST_RELATION or one.kind in ("bound", "case"):
            return False
        if any(length in one.text for length in senseless):
            return False
        fields, is_copy = read_by(one), re.fullmatch(r"nw\S* == layout\S*", one.text)
        is_supported = one.hits >= len(samples) / 4 and any(is_copy or f in moving for f in fields)
        return is_supported and _is_worth_saying(one, len(fields), vocabulary.kinship)

    ranked = {}
    for one in (one for one in found.conjectures(width=1, wanted=is_wanted) if not one.is_implied):
        noticed = (sum(not one.holds(each) for each in some) / len(some) for some in wrong)
        share = max(noticed, default=0)
        if share >= _LEAST_SHARE and truth(one.text, table) == table.everywhere:
            ranked[one.text] = (one.size, -share, [field.name for field in read_by(one)])
    # Of those about the same terms, an equation says most, and then a strict order.
    weakest_first = sorted(ranked, key=lambda text: (" == " in text, not re.search("[<>]=", text)))
    strongest = {frozenset(re.findall(r"[a-z][\w.]*", text)): text for text in weakest_first}
    ranked = {text: ranked[text] for text in strongest.values()}
    # That two records are equal says it of their fields too.
    wholes = {text: re.sub(r"\.(\w+)( == .*)\.\1$", r"\2", text) for text in ranked}
    kept = (text for text, whole in wholes.items() if whole == text or whole not in ranked)
    for text in sorted(kept, key=ranked.__getitem__)[:_MOST_RELATIONS]:
        then = (Statement(name, text, f"always `{text}`", "relation") for name in ranked[text][2])
        yield Clause("relation", "always", tuple(then))


def _of_layout(vocabulary: Vocabulary, fields: Sequence[Field]) -> dict[str, t.Type]:
    """The parts that a reading has something in common with."""
    kinds = {
        one for one in t.within(vocabulary.reading) if isinstance(one, t.Record | t.Tuple | t.Enum)
    }
    is_possible, found = vocabulary.kinship.is_possible, dict[str, t.Type]()
    for term in vocabulary.layout_terms:
        is_akin = any(is_possible(term.text, field.after.text) for field in fields)
        item = term.type.parts[0] if isinstance(term.type, t.Container) else term.type
        is_inside = term.text.startswith(tuple(f"{text}." for text in found))
        is_plain = term.size == 1 and not term.escapes and not is_inside and term.text != "layout"
        if is_plain and (
            item in kinds or (is_akin and (item != term.type or item in (t.INT, t.STR)))
        ):
            found[term.text] = term.type
    return dict(list(found.items())[:_MOST_OF_LAYOUT])


def _is_worth_saying(one: Conjecture, fields: int, kinship: Kinship) -> bool:
    body = one.text.partition(" for ")[0].rpartition(" or ")[2]
    # What holds of a collection's single items is mostly an echo of what holds of all.
    is_of_one_item = re.match(r"not ([\w.\[\]']+ or|0 <=) ", one.text)
    is_product = re.search(r"([a-zA-Z_]\w*|[)\]]) \* ", body)
    if is_of_one_item or is_product or " != " in body:
        return False
    if " in " in body or " == " in body:
        return True
    # One field against the layout is a bound, of which `invariants` asks more.
    terms = re.findall(r"\b(?:nw|layout|x|y)\b(?:\.\w+|\[[^]]*\])*", body)
    if len(terms) < 2 or "0 <= " in body or ("layout" in one.roots and fields == 1):
        return False
    is_akin = kinship.is_possible if len(terms) == 2 and " + " not in body else kinship.is_evident
    return all(is_akin(*pair) for pair in combinations(terms, 2))


def _reads(code: str, field: Field) -> bool:
    """The field itself, or a record that holds it."""
    read = re.findall(r"\bnw(?:\.\w+|\[[^]]*\])*", code)
    own = field.after.text
    return any(
        re.match(rf"{re.escape(a)}(?!\w)", b) for one in read for a, b in ((one, own), (own, one))
    )


def _corrupted(
    samples: Sequence[dict[str, Any]], corrupter: Corrupter
) -> list[list[dict[str, Any]]]:
    """For each field, samples in which it is wrong."""
    chance, found = Random(0), dict[str, list[dict[str, Any]]]()
    chosen = chance.sample(samples, min(len(samples), _READINGS_CORRUPTED))
    parts = [list(parts_of(sample["nw"], None)) for sample in chosen]
    corrupter.learn(part for own in parts for part in own)
    for sample, own in zip(chosen, parts, strict=True):
        for part in {part.field: part for part in chance.sample(own, len(own))}.values():
            for _, whole in corrupter.corruptions(part):
                found.setdefault(part.field, []).append(sample | {"nw": whole})
    return list(found.values())
