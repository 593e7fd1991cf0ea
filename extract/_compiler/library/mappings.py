"""`Counter`, `defaultdict` and `OrderedDict`: dicts whose type has the class."""

from ... import _types as t
from ..emitter.cases import has_cases
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.terms import Term
from ..refusals import unsupported
from .dicts import as_class_of, from_keys, new_dict, pop_entry, set_default
from .table import DICTS, Items, function, kind_of, method

_COUNTER = t.Dict(t.NEVER, t.INT, kind="Counter")
_ORDERED = t.Dict(t.NEVER, t.NEVER, kind="OrderedDict")


@function("collections.OrderedDict")
def _ordered(b: Emitter, source: Term | None = None, /, **named: Term) -> Term:
    return as_class_of(b, _ORDERED, new_dict(b, source, **named))


@function("collections.OrderedDict.fromkeys")
def _ordered_keys(b: Emitter, iterable: Items, value: Term | None = None) -> Term:
    return as_class_of(b, _ORDERED, from_keys(b, iterable, value))


method("OrderedDict", "pop")(lambda b, table, key, default=None: pop_entry(b, table, key, default))
method("OrderedDict", "setdefault")(
    lambda b, table, key, default=None: set_default(b, table, key, default)
)


@function("collections.defaultdict")
def _defaulting(
    b: Emitter, factory: Term | None = None, source: Term | None = None, /, **named: Term
) -> Term:
    maker = factory.type if factory and factory.type != t.NONE else None
    if maker is not None and (not isinstance(maker, t.Closure) or maker.parts):
        hint = "use a dict, and write .setdefault(key, value) where a key may be missing"
        raise unsupported("a defaultdict whose factory reads a variable, or may differ,", hint)
    model = t.Dict(t.NEVER, t.NEVER, kind="defaultdict", factory=maker)
    return as_class_of(b, model, new_dict(b, source, **named))


def _is_mapping(source: Term) -> bool:
    if has_cases(source):
        raise unsupported(f"counting {source.type}", "test its type first")
    return kind_of(source.type) in DICTS.split()


@function("collections.Counter")
def _counter(b: Emitter, source: Term | None = None, /, **named: Term) -> Term:
    if source is None or source.type == t.NONE:
        counts = as_class_of(b, _COUNTER, new_dict(b, **named)) if named else None
        return counts or ir.Build(_COUNTER, ())
    is_mapping = _is_mapping(source)
    counts = as_class_of(b, _COUNTER, new_dict(b, source)) if is_mapping else None
    counts = counts or b.prelude("tallied", source)
    return b.prelude("with_counts", counts, new_dict(b, **named)) if named else counts


def _adjustment(name: str, sign: int) -> None:
    @method("Counter", name)
    def adjust(b: Emitter, counts: Term, source: Term | None = None, /, **named: Term) -> None:
        for given in filter(None, [source, named and new_dict(b, **named)]):
            assert isinstance(given, Term)
            if given.type != t.NONE:
                in_prelude = "add_counts" if _is_mapping(given) else "tally"
                b.prelude(in_prelude, counts, given, ir.constant(sign))


_adjustment("update", 1)
_adjustment("subtract", -1)
