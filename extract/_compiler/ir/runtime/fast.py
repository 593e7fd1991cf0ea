"""The forms in which a loop's fast copy holds the containers that it writes to: see `Py/Fast/`."""

from dataclasses import dataclass, replace

from ..primitive import Primitive
from . import lists, loops, tables

RULES = "Py.Fast.Rules"
_KNOWN = "[Same a] [Ordered a] [Same k] "


@dataclass(frozen=True, eq=False)
class Holder:
    """`reads` and `writes` have what stands for each plain primitive, on its first argument."""

    name: str
    of: Primitive
    finished: Primitive
    reads: dict[Primitive, Primitive]
    writes: dict[Primitive, Primitive]


# What each primitive here stands for. A change of form stands for its argument.
PLAIN: dict[Primitive, Primitive | None] = {}
_BY_ITEMS = (lists.LEN, lists.NON_EMPTY)


def _holder(
    name: str,
    module: str,
    whole: str,
    reads: tuple[Primitive, ...],
    writes: tuple[Primitive, ...],
) -> Holder:
    own = f"Py.Fast.{name} {'k v' if '×' in whole else 'a'}"

    def made(function: str, signature: str, plain: Primitive | None) -> Primitive:
        lean = f"Py.Fast.{name}.{function}"
        primitive = Primitive(lean, _KNOWN + signature, module=f"Py.Fast.{module}")
        PLAIN[primitive] = plain
        return primitive

    def like(plain: Primitive, *, is_write: bool) -> Primitive:
        _, *others, result = plain.signature.rpartition("]")[2].split("→")
        result = (f"Res ({own})" if plain.fails else own) if is_write else result
        function = "append" if plain is lists.APPEND else plain.lean.rpartition(".")[2]
        return made(function, "→".join([own, *others, result]), plain)

    reading = {plain: like(plain, is_write=False) for plain in reads}
    reading |= {tables.BY_HASH[one]: reading[one] for one in reads if one in tables.BY_HASH}
    return Holder(
        f"Py.Fast.{name}",
        made("of", f"{whole} → {own}", None),
        made("finished", f"{own} → {whole}", None),
        reading,
        {plain: like(plain, is_write=True) for plain in (*writes, loops.KEPT)},
    )


QUEUE = _holder(
    "Queue",
    "Queues",
    "List a",
    (*_BY_ITEMS, lists.GET),
    (lists.PUSH, lists.PUSH_LEFT, lists.APPEND, lists.TAIL, lists.DELETE),
)
CELLS = _holder(
    "Cells",
    "Lists",
    "List a",
    (*_BY_ITEMS, lists.GET, lists.GET_OR),
    (lists.PUSH, lists.APPEND, lists.SET, lists.PUT),
)
ROWS = _holder("Rows", "Grids", "List (List a)", (lists.LEN,), ())
MEMBERS = _holder(
    "Members",
    "Sets",
    "List a",
    (*_BY_ITEMS, lists.CONTAINS),
    (tables.SET_ADD, tables.DISCARD, tables.SET_OPERATORS["|"]),
)
_SEARCHES = (tables.LOOKUP, tables.HAS_KEY, tables.DICT_GET, tables.DICT_GET_OR, tables.DICT_FIND)
ENTRIES = _holder(
    "Entries",
    "Dicts",
    "List (k × v)",
    (*_BY_ITEMS, *_SEARCHES),
    (tables.DICT_SET, tables.DICT_DEFAULT),
)
HOLDERS = (QUEUE, CELLS, ROWS, MEMBERS, ENTRIES)

_IN_QUEUE = Primitive(
    "Py.Fast.Queue.contains", "[Same a] Py.Fast.Queue a → a → Bool", module=CELLS.of.module
)
QUEUE.reads.update(dict.fromkeys([lists.CONTAINS, tables.BY_HASH[lists.CONTAINS]], _IN_QUEUE))

# A row is taken only to read its cells, or to write one and put it back.
LINE = "Py.Fast.Line"
WITH_ROW = replace(
    ROWS.of,
    lean="Py.Fast.Rows.get",
    signature=f"Py.Fast.Rows a → Int → Fun ({LINE} a) (Res b) → Res b",
)
SET_CELL = replace(
    ROWS.of,
    lean="Py.Fast.Rows.set",
    signature="Py.Fast.Rows a → Int → Int → a → Res (Py.Fast.Rows a)",
)
ON_LINES = {
    lists.GET: replace(ROWS.of, lean=f"{LINE}.get", signature=f"{LINE} a → Int → Res a"),
    lists.LEN: replace(ROWS.of, lean=f"{LINE}.len", signature=f"{LINE} a → Int"),
}
PLAIN |= {_IN_QUEUE: lists.CONTAINS} | {own: plain for plain, own in ON_LINES.items()}

ON_EXIT = Primitive("Py.Fast.onExit", "Fun s a → Fun r b → Py.Exit s r → Py.Exit a b", module=RULES)
# Those that have a lemma `_is`, and those that have a lemma `_eq`.
WRITES = frozenset(one for holder in HOLDERS for one in (holder.of, *holder.writes.values()))
READS = frozenset(
    [WITH_ROW, *(one for holder in HOLDERS for one in (holder.finished, *holder.reads.values()))]
)
