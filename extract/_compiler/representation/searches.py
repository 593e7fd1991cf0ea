"""A set, list or dict that is searched often is searched by a hash: see `Py/Buckets.lean`."""

from collections.abc import Iterable
from dataclasses import replace

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime.tables import BY_HASH, TO_DICT, TO_SET, TO_SET_BY_SORTING
from ..ir.terms import Definition, Term

# Up to here, comparing every entry costs no more than finding the bucket.
_FEW = 12


def index_searches(definition: Definition) -> None:
    """Often means in a loop, in a table that is passed in, or in the layout or a constant.

    No caller is asked: a definition's text must stay the same when more functions are translated.
    """

    def indexed(term: Term, in_loop: bool) -> Term:
        term = ir.rebuilt(term, lambda one: indexed(one, in_loop or isinstance(one, ir.Lambda)))
        if not (isinstance(term, ir.Apply) and term.primitive in (*BY_HASH, TO_SET)):
            return term
        table = term.arguments[0]
        is_often = in_loop or table in definition.parameters or _lasts(table)
        return term if is_short(table) else _faster(term, is_often)

    definition.body = indexed(definition.body, False)


def _faster(term: ir.Apply, is_often: bool) -> Term:
    if term.primitive is TO_SET:
        is_numeric = all(
            one == t.INT or isinstance(one, t.Tuple) for one in t.within(term.type)[1:]
        )
        return replace(term, primitive=TO_SET_BY_SORTING) if is_numeric else term
    if term.primitive is TO_DICT:
        pays = has_hash(term.type.parts[0])
    else:
        pays = is_often and has_hash(term.arguments[1].type)
    return replace(term, primitive=BY_HASH[term.primitive]) if pays else term


def has_hash(type_: Type) -> bool:
    return type_ == t.INT or (
        isinstance(type_, t.Tuple | t.Record) and any(map(has_hash, type_.parts))
    )


def hashed_records(terms: Iterable[Term]) -> set[Type]:
    """Those that are part of a key by whose hash one of these terms searches."""
    searches = (x for x in terms if isinstance(x, ir.Apply) and x.primitive in BY_HASH.values())
    keys = (one.arguments[0].type.parts[0] for one in searches)
    return {x for key in keys for x in t.within(key) if isinstance(x, t.Record) and has_hash(x)}


def _lasts(table: Term) -> bool:
    if isinstance(table, ir.Part):
        return str(table.owner) == "Layout" or _lasts(table.whole)
    return isinstance(table, ir.Call) and table.definition.kind == "constant"


def is_short(table: Term) -> bool:
    """Whether it is written out, with few entries."""
    match table:
        case ir.Call(definition=Definition(kind="constant", body=body)):
            return is_short(body)
        case ir.Apply(arguments=(entries,)):
            return is_short(entries)
    return isinstance(table, ir.Build) and len(table.items) <= _FEW
