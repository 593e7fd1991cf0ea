"""Sets, dicts, and the tables that hold shared objects."""

from dataclasses import replace

from ..primitive import Lens, Primitive
from .lists import CONTAINS

_SETS = "List a → List a → "
_DICT = "List (k × v)"
_KEYED = f"[Same k] {_DICT} → k → "

# A set's items, in one of the orders that Python may give them; and those items, sorted again.
UNORDERED = Primitive("", "List a → List a", order="ignores", purpose="unordered")
ORDERED = Primitive("", "List a → List a", order="ignores", purpose="ordered")
TO_SET = Primitive("Py.toSet", "[Ordered a] List a → List a", order="ignores")
SET_ADD = Primitive("Py.setAdd", "[Ordered a] List a → a → List a", commutes="|")
DISCARD = Primitive("Py.discard", "[Same a] List a → a → List a", commutes="-")
SET_OPERATORS = {
    "|": Primitive("Py.union", f"[Ordered a] {_SETS}List a", commutes="|"),
    "&": Primitive("Py.intersection", f"[Same a] {_SETS}List a", commutes="&"),
    "-": Primitive("Py.minus", f"[Same a] {_SETS}List a", commutes="-"),
    "^": Primitive("Py.symmetricDifference", f"[Same a] [Ordered a] {_SETS}List a", commutes="^"),
}
SUBSET = Primitive("Py.subset", f"[Same a] {_SETS}Bool")
PROPER_SUBSET = Primitive("Py.properSubset", f"[Same a] {_SETS}Bool")
DISJOINT = Primitive("Py.disjoint", f"[Same a] {_SETS}Bool")

DICT_SET = Primitive("Py.dictSet", f"{_KEYED}v → {_DICT}", order="keeps", only_stores=True)
DICT_DEFAULT = Primitive("Py.dictDefault", f"{_KEYED}v → {_DICT}", order="keeps", only_stores=True)
DICT_GET_OR = Primitive("Py.dictGetOr", f"{_KEYED}v → v", order="ignores")
_ENTRY = Lens(DICT_SET, DICT_GET_OR)
DICT_GET = Primitive("Py.dictGet", f"{_KEYED}Res v", (KeyError,), order="ignores", lens=_ENTRY)
# For a key that is known to be there.
DICT_FIND = Primitive("Py.dictGetOr", f"{_KEYED}v → v", order="ignores", lens=_ENTRY)
LOOKUP = Primitive("Py.lookup", f"{_KEYED}Option v", order="ignores")
HAS_KEY = Primitive("Py.hasKey", f"{_KEYED}Bool", order="ignores")
DICT_DISCARD = Primitive("Py.dictDiscard", f"{_KEYED}{_DICT}", order="keeps")
DICT_UPDATE = Primitive("Py.dictUpdate", f"[Same k] {_DICT} → {_DICT} → {_DICT}", order="keeps")
TO_DICT = Primitive("Py.toDict", f"[Same k] {_DICT} → {_DICT}", order="keeps")
KEYS = Primitive("Py.keys", f"{_DICT} → List k", order="keeps")
VALUES = Primitive("Py.values", f"{_DICT} → List v", order="keeps")
ITEMS = Primitive("", "List a → List a", order="keeps", purpose="items")
BY_KEY = Primitive("Py.byKey", f"[Ordered k] {_DICT} → {_DICT}", order="ignores")
# The same searches, among only the entries with the key's hash.
BY_HASH = {
    plain: replace(plain, lean=plain.lean.replace("Py.", "Py.Buckets."), module="Py.Buckets")
    for plain in (CONTAINS, LOOKUP, HAS_KEY, DICT_GET, TO_DICT)
}
TO_SET_BY_SORTING = replace(TO_SET, lean="Py.toLargeSet")

EMPTY_STORE = Primitive("Py.Store.empty", "Py.Store a")
NEXT_REF = Primitive("Py.Store.next", "Py.Store a → Py.Ref")
ALLOCATE = Primitive("Py.Store.add", "Py.Store a → a → Py.Store a")
STORE = Primitive("Py.Store.set", "Py.Store a → Py.Ref → a → Py.Store a")
LOAD_OR = Primitive("Py.Store.getOr", "Py.Store a → Py.Ref → a → a")
LOAD = Primitive("Py.Store.get", "Py.Store a → Py.Ref → Res a", lens=Lens(STORE, LOAD_OR))
# A dict's keys, for a loop that itself notices entries that are added or replaced.
LIVE_KEYS = Primitive("Py.keys", f"{_DICT} → List k", order="keeps")

REF_AT = Primitive("Nat.add", "Py.Ref → Py.Ref → Py.Ref")
NO_NUMBERS = Primitive("Py.Numbering.start", "Py.Store a → Py.Numbering")
MEET = Primitive("Py.Numbering.meet", "Py.Numbering → Py.Ref → Py.Numbering")
NUMBER_OF = Primitive("Py.Numbering.number", "Py.Numbering → Py.Ref → Py.Ref")
HAS_UNREAD = Primitive("Py.Numbering.hasUnread", "Py.Numbering → Bool")
FIRST_UNREAD = Primitive("Py.Numbering.firstUnread", "Py.Numbering → Py.Ref")
ADVANCE = Primitive("Py.Numbering.advance", "Py.Numbering → Py.Numbering")
MET = Primitive("Py.Numbering.olds", "Py.Numbering → List Py.Ref")
