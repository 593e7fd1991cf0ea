"""`itertools`. Most of the work is done in the prelude."""

from functools import partial, reduce

from ... import _types as t
from ..emitter.emitter import Emitter
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.runtime import lists
from ..ir.terms import Term
from ..lattice import members
from ..refusals import mistyped, unsupported
from .iteration import as_kind, drained, iterable, spread
from .iterators import NOTHING, cursors_of, iterator_of, started, tuples
from .scalars import integer, integer_or_none, number, optional_integer, or_none, require_at_least
from .table import SPREADING, Items, function, is_spread

# A longer product has tuples of no fixed length.
_MOST_REPEATS = 8


def _of_two(name: str, in_prelude: str) -> None:
    function(name)(lambda b, first, second, /: b.prelude(in_prelude, first, second))


_of_two("itertools.takewhile", "while_true")
_of_two("itertools.dropwhile", "from_first_false")
_of_two("itertools.filterfalse", "rejected")
_of_two("itertools.starmap", "star_mapped")
function("itertools.compress")(lambda b, data, selectors: b.prelude("selected", data, selectors))


@function("itertools.count")
def _count(b: Emitter, start: Term | None = None, step: Term | None = None) -> Term:
    first = start or ir.constant(0)
    if any(one == t.BOOL or isinstance(one, t.Enum) for one in members(first.type)):
        raise mistyped(f"a count does not start at {first.type}", "wrap it in int(...)")
    return b.prelude("counted", number(b, first), number(b, step or ir.constant(1)))


@function("itertools.repeat")
def _repeat(b: Emitter, object: Term, times: Term | None = None) -> Term:
    return b.prelude("repeated", object, integer(b, times) if times else ir.constant(None))


@function("itertools.islice")
def _islice(
    b: Emitter, items: Term, first: Term, stop: Term | None = None, step: Term | None = None, /
) -> Term:
    bounds = (first, stop, step) if stop else (None, first, None)
    return b.prelude("sliced", items, *(integer_or_none(b, bound) for bound in bounds))


@function("itertools.permutations")
def _permutations(b: Emitter, iterable: Items, r: Term | None = None) -> Term:
    items = as_kind(b, iterable, "tuple")
    return b.prelude("arrangements", items, integer_or_none(b, r), ir.constant(False))


@function("itertools.combinations_with_replacement")
def _with_replacement(b: Emitter, iterable: Items, r: Term) -> Term:
    items = as_kind(b, iterable, "tuple")
    return b.prelude("arrangements", items, integer(b, r), ir.constant(True))


@function("itertools.product")
def _product(b: Emitter, *sources: Items, repeat: Term | None = None) -> Term:
    times = ir.known_int(repeat) if repeat else 1
    if sources and not is_spread(sources) and times is not None and 0 < times <= _MOST_REPEATS:
        pools = [b.atom(as_kind(b, one, "tuple")) for one in sources]
        return tuples(b, lists.PRODUCT, pools * times)
    rows = mapped(b, spread(b, sources), lambda one: as_kind(b, drained(b, one), "tuple"))
    return b.prelude("products", rows, integer(b, repeat or ir.constant(1)))


@function("itertools.zip_longest")
def _zip_longest(b: Emitter, *sources: Term, fillvalue: Term | None = None) -> Term:
    if is_spread(sources):
        return b.prelude("columns_to_the_longest", spread(b, sources), or_none(fillvalue))
    return b.prelude("zipped_to_the_longest", cursors_of(b, sources), or_none(fillvalue))


@function("itertools.tee")
def _tee(b: Emitter, source: Term, count: Term | None = None, /) -> Term:
    copies = ir.known_int(count) if count else 2
    if copies is None or not 0 < copies <= _MOST_REPEATS:
        raise unsupported("this number of copies", f"write a number from 1 to {_MOST_REPEATS}")
    items = b.atom(iterable(b, source))
    return ir.bundle([b.atom(as_kind(b, items, "cursor")) for _ in range(copies)])


@function("itertools.pairwise")
def _pairwise(b: Emitter, source: Term, /) -> Term:
    items = b.atom(iterable(b, source))
    later = b.op(lists.SLICE, items, optional_integer(b, ir.constant(1)), optional_integer(b, None))
    return tuples(b, lists.ZIP, [items, later])


@function("itertools.combinations")
def _combinations(b: Emitter, iterable: Items, r: Term) -> Term:
    items, size = as_kind(b, iterable, "tuple"), b.atom(integer(b, r))
    require_at_least(b, 0, size)
    item = t.parts(items.type)[0]
    if ir.known_int(size) == 2:
        return iterator_of(b, t.Tuple((item, item)), lists.PAIRS, items)
    return iterator_of(b, t.Sequence(item, "tuple"), lists.COMBINATIONS, items, size)


@function("itertools.chain")
def _chain(b: Emitter, *sources: Term) -> Term:
    if not sources:
        return ir.Build(NOTHING, ())
    if is_spread(sources):
        return b.prelude("flattened", spread(b, sources))
    return reduce(partial(b.prelude, "chained"), sources[1:], started(b, sources[0]))


function("itertools.chain.from_iterable")(lambda b, rows, /: b.prelude("flattened", rows))
SPREADING.update((_product, _zip_longest, _chain))
