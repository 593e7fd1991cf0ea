"""Tuples, lists, sets and dicts that are written out."""

import ast
from functools import partial, reduce

from ... import _types as t
from ..._types import Type
from ..emitter.arrays import as_key
from ..emitter.cases import in_each
from ..emitter.conversion import items_of
from ..emitter.fit import accepts, common_type
from ..ir import terms as ir
from ..ir.runtime import tables
from ..ir.terms import Term
from ..lattice import family, is_fixed, members, require_key
from ..library.arithmetic import concatenated
from ..library.dicts import merged_dicts, note_entry, unpacked_dict
from ..library.iteration import as_kind, drained, listed, storable
from ..library.sets import to_set
from ..refusals import Refusal
from .frames import Inferrer

# A longer tuple of like constants is a table to go through, not a record to unpack.
_LONGEST_RECORD = 4


def _hinted(hint: Type | None, kind: object) -> Type | None:
    kin = [member for member in members(hint or t.NEVER) if family(member) == kind]
    return getattr(kin[0], "content", kin[0]) if len(kin) == 1 else None


def _items(b: Inferrer, nodes: list[ast.expr], hint: Type | None) -> list[Term | list[Term]]:
    """The values. A starred iterable of unknown length stands alone in a list."""
    hints: tuple[Type | None, ...] = (None,) * len(nodes)
    if isinstance(hint, t.Sequence | t.Set):
        hints = (hint.item,) * len(nodes)
    elif isinstance(hint, t.Tuple) and len(hint.items) == len(nodes):
        hints = hint.items
    values: list[Term | list[Term]] = []
    for node, item_hint in zip(nodes, hints, strict=True):
        if not isinstance(node, ast.Starred):
            values.append(storable(b, b.expression(node, item_hint)))
            continue
        spread = b.expression(node.value)
        values += (
            items_of(b, spread)
            if is_fixed(spread.type)
            else [[as_kind(b, drained(b, spread), "list")]]
        )
    return values


def _spread(b: Inferrer, values: list[Term | list[Term]], kind: t.SequenceKind) -> Term:
    pieces = [
        as_kind(b, value[0], kind) if isinstance(value, list) else listed(b, [value], kind)
        for value in values
    ]
    return reduce(partial(concatenated, b), pieces)


def _fixed(items: list[Term], is_list: bool) -> Term:
    return ir.Build(t.Tuple(tuple(item.type for item in items), is_list), tuple(items))


def _are_alike(items: list[Term]) -> bool:
    try:
        alternatives = [member for member in members(common_type(items)) if member != t.NONE]
    except Refusal:
        return False
    named = all(isinstance(m, t.Record | t.Enum | t.Tuple | t.Closure) for m in alternatives)
    return len(alternatives) <= 1 or named


def tuple_display(b: Inferrer, node: ast.Tuple, hint: Type | None) -> Term:
    hint = _hinted(hint, "tuple")
    values = _items(b, node.elts, hint)
    items = [value for value in values if isinstance(value, Term)]
    if len(items) < len(values):
        return _spread(b, values, "tuple")
    if isinstance(hint, t.Sequence) and all(accepts(hint.item, item) for item in items):
        return listed(b, items, "tuple", hint.item)
    is_table = b.instance.definition.kind == "constant" or all(
        isinstance(i, ir.Const) for i in items
    )
    if hint is None and is_table and len(items) > _LONGEST_RECORD and _are_alike(items):
        return listed(b, items, "tuple")
    tag = ir.known(items[0]) if items and items[0].type == t.STR else None
    if isinstance(tag, str) and hint is None:
        items[0] = ir.Const(t.Choice((tag,)), tag)
    return _fixed(items, is_list=False)


def list_display(b: Inferrer, node: ast.List, hint: Type | None) -> Term:
    hint = _hinted(hint, "list")
    values = _items(b, node.elts, hint)
    items = [value for value in values if isinstance(value, Term)]
    if len(items) < len(values):
        return _spread(b, values, "list")
    item = hint.item if isinstance(hint, t.Sequence) else None
    if (
        len(items) < 2
        or _are_alike(items)
        or (item and all(accepts(item, value) for value in items))
    ):
        return listed(b, items, "list", item)
    return _fixed(items, is_list=True)


def set_items(b: Inferrer, node: ast.Set, hint: Type | None) -> Term:
    values = _items(b, node.elts, _hinted(hint, t.Set))
    plain = [value for value in values if isinstance(value, Term)]
    items = listed(b, plain, "list") if plain == values else _spread(b, values, "list")
    items = as_key(b, items)
    require_key(t.parts(items.type)[0])
    return items


def set_display(b: Inferrer, node: ast.Set, hint: Type | None) -> Term:
    return to_set(b, set_items(b, node, hint), frozen=False)


def dict_display(b: Inferrer, node: ast.Dict, hint: Type | None) -> Term:
    hint = _hinted(hint, t.Dict)
    hints = t.parts(hint) if hint else (None, None)
    pieces: list[Term] = []
    entries: list[tuple[Term, Term]] = []
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            pieces += [dict_of(b, entries, hint)] if entries else []
            pieces.append(in_each(b, b.expression(value), partial(unpacked_dict, b)))
            entries = []
        else:
            entries.append((as_key(b, b.expression(key, hints[0])), b.expression(value, hints[1])))
    pieces += [dict_of(b, entries, hint)] if entries or not pieces else []
    return reduce(partial(merged_dicts, b), pieces)


def dict_of(b: Inferrer, entries: list[tuple[Term, Term]], hint: Type | None = None) -> Term:
    hints = t.parts(hint) if hint else (None, None)
    for entry in entries:
        note_entry(b, *entry)
    columns = [listed(b, [entry[at] for entry in entries], "list", hints[at]) for at in (0, 1)]
    keys, values = (items_of(b, column) for column in columns)
    type_ = t.Dict(*(t.parts(column.type)[0] for column in columns))
    require_key(type_.key)
    pairs: Term = ir.Build(
        type_, tuple(ir.bundle([*pair]) for pair in zip(keys, values, strict=True))
    )
    constants = {repr(key.value) for key in keys if isinstance(key, ir.Const)}
    if len(keys) > 1 and len(constants) < len(keys):
        pairs = b.op(tables.TO_DICT, pairs)
    return pairs
