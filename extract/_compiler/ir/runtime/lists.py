"""Lists, which also stand for tuples of any length, ranges, iterators and the text of strings."""

from functools import cache

from ..primitive import Lens, Primitive

_INDEX = (IndexError,)
_SPAN = "List a → Option Int → Option Int → "

# Another container, of the same items.
COPY = Primitive("", "List a → List a", order="keeps", purpose="copy")
# The same items, which Python would read one by one from the second argument.
READ_FROM = Primitive("", "List a → b → List a", order="keeps", purpose="read_from")
LEN = Primitive("Py.len", "List a → Int", order="ignores")
NON_EMPTY = Primitive("Py.nonEmpty", "List a → Bool", order="ignores")
CONTAINS = Primitive("Py.contains", "[Same a] List a → a → Bool", order="ignores")
SUM = Primitive("Py.sum", "List Int → Int", order="ignores")

PUT = Primitive("Py.put", "List a → Int → a → List a")
GET_OR = Primitive("Py.getOr", "List a → Int → a → a")
GET = Primitive("Py.get", "List a → Int → Res a", _INDEX, lens=Lens(PUT, GET_OR))
SET = Primitive("Py.set", "List a → Int → a → Res (List a)", _INDEX)
DELETE = Primitive("Py.delete", "List a → Int → Res (List a)", _INDEX)
HEAD = Primitive("List.head?", "List a → Option a")
TAIL = Primitive("List.tail", "List a → List a")
SLICE = Primitive("Py.slice", _SPAN + "List a")
FIRST_FEW = Primitive("Py.firstFew", "List a → Int → List a")
LAST_FEW = Primitive("Py.lastFew", "List a → Int → List a")
STRIDE = Primitive("Py.stride", _SPAN + "Int → List a")
SET_SLICE = Primitive("Py.setSlice", _SPAN + "List a → List a")
INSERT = Primitive("Py.insertAt", "List a → Int → a → List a")
PUSH = Primitive("Py.push", "List a → a → List a", order="keeps", commutes="append")
PUSH_LEFT = Primitive("Py.pushLeft", "List a → a → List a")
APPEND = Primitive("++", "List a → List a → List a", order="keeps", commutes="append")
TIMES = Primitive("Py.times", "List a → Int → List a", order="keeps", repeats=True)
REVERSE = Primitive("Py.reverse", "List a → List a", order="keeps")
CLEAR = Primitive("Py.cleared", "List a → List a", order="ignores")

RANGE = Primitive("Py.range", "Int → Int → List Int")
RANGE_BY = Primitive("Py.rangeBy", "Int → Int → Int → List Int")
ENUMERATE = Primitive("Py.enumerate", "List a → Int → List (Int × a)")
ZIP = Primitive("Py.zip", "List a → List b → List (a × b)")
PRODUCT = Primitive("Py.product", "List a → List b → List (a × b)", repeats=True)
TRANSPOSE = Primitive("Py.transpose", "List (List a) → List (List a)")
RECTANGULAR = Primitive("Py.rectangular", "List (List a) → Bool")
PAIRS = Primitive("Py.pairs", "List a → List (a × a)", repeats=True)
COMBINATIONS = Primitive("Py.choose", "List a → Int → List (List a)", repeats=True)

SORTED = Primitive("Py.sorted", "[Ordered a] List a → List a", order="ignores")
_BY_KEY = "[Ordered k] List (k × a) → Bool → List a"
SORTED_BY = Primitive("Py.sortedByKey", _BY_KEY)
# For keys that hold all of their items, so that none can tie.
SORTED_WITHOUT_TIES = Primitive("Py.sortedByKey", _BY_KEY, order="ignores")


@cache
def extreme(name: str, before: str, *, keyed: bool, has_ties: bool) -> Primitive:
    """`least` or `greatest`, by a function of the runtime that compares two keys."""
    signature = "List (k × a) → Option (k × a)" if keyed else "List a → Option a"
    lean = f"Py.{name}{'By' * keyed} {before}"
    return Primitive(lean, signature, order="shows" if has_ties else "ignores")
