"""How types combine where control flow meets, and what holds of a type's values."""

from collections.abc import Iterable
from functools import reduce

from .. import _types as t
from .._types import Type, tags
from . import array_types
from .refusals import mistyped, unsupported

NUMBERS = (t.INT, t.FLOAT, t.FRACTION, t.NUMBER)
_MOST_TAGS = 40


def members(type_: Type) -> tuple[Type, ...]:
    """The alternatives of a type, `None` among them."""
    match type_:
        case t.Optional(value):
            return (*members(value), t.NONE)
        case t.Union(alternatives):
            return alternatives
    return () if type_ == t.NEVER else (type_,)


def with_tag(type_: Type, tag: str) -> Type:
    return t.Tuple((t.Choice((tag,)), *t.parts(type_)[1:]))


def family(type_: Type) -> object:
    """Types of one family merge into one type. Different families make a union."""
    match type_:
        case t.Bounded():
            return "number"
        case t.Choice():
            return t.STR
        case t.Array() | t.Scalar() | t.DType():
            return type(type_)
        case t.Ref():
            return family(type_.content)
        case t.Graph():
            return family(type_.root)
        case t.Sequence():
            return type_.kind
        case t.Tuple():
            return "list" if type_.is_list else "tuple"
        case t.Dict() if type_.kind != "dict":
            return type_.kind, type_.factory
        case t.Set() | t.Dict() | t.Cell():
            return type(type_)
    return "number" if type_ in NUMBERS else type_


def join(first: Type, second: Type, *, loosely: bool = False) -> Type:
    """The type that holds the values of both, unchanged.

    `loosely` keeps only what `==` can see: `True` may become 1, and a set a frozenset.
    """
    if first == second:
        return first
    if t.REFUSED in (first, second):
        return t.REFUSED
    if isinstance(first, t.Unset) or isinstance(second, t.Unset):
        values = [side.value if isinstance(side, t.Unset) else side for side in (first, second)]
        return t.Unset(join(*values))
    alternatives = [*members(first), *members(second)]
    present = [member for member in alternatives if member != t.NONE]
    if not present:
        return t.NONE
    merged = _merged(_as_compared(present, loosely), loosely)
    joined = merged[0] if len(merged) == 1 else t.Union(tuple(sorted(merged, key=_rank)))
    return t.Optional(joined) if len(present) < len(alternatives) else joined


def join_all(types: Iterable[Type], *, loosely: bool = False) -> Type:
    start: Type = t.NEVER
    return reduce(lambda a, b: join(a, b, loosely=loosely), types, start)


def _rank(type_: Type) -> tuple[str, str]:
    named = family(type_)
    return str(type_), named.origin.path if isinstance(named, t.Record | t.Enum) else ""


def _as_compared(types: list[Type], loosely: bool) -> list[Type]:
    """Python's `==` crosses some classes. Those must meet in one type, or not at all."""
    types = array_types.met(types, loosely)
    families = {family(type_) for type_ in types}
    named = {type_ for type_ in types if isinstance(type_, t.Record) and type_.is_tuple}
    if "tuple" in families or (loosely and len(named) > 1):
        types = [t.Tuple(t.parts(type_)) if type_ in named else type_ for type_ in types]
    if loosely and len({family(one) for one in types if isinstance(one, t.Dict)}) > 1:
        types = [t.Dict(*one.parts) if isinstance(one, t.Dict) else one for one in types]
    bases = {type_: t.INT if type_ == t.BOOL else getattr(type_, "mixin", None) for type_ in types}
    kinds = [family(base or type_) for type_, base in bases.items()]
    clashing = {own: base for own, base in bases.items() if base and kinds.count(family(base)) > 1}
    return [clashing.get(type_, type_) for type_ in types] if loosely else types


def loosened(type_: Type) -> Type:
    """The type as `==` sees it: no two of its alternatives have values that are equal."""
    match type_:
        case t.Union() | t.Optional():
            return join_all(map(loosened, members(type_)), loosely=True)
        case t.Sequence(item, kind):
            return t.Sequence(loosened(item), kind)
        case t.Tuple(items, is_list):
            return t.Tuple(tuple(map(loosened, items)), is_list)
        case t.Dict(key, value):
            return type_.with_parts((key, loosened(value)))
        case t.Scalar(is_tagged=True) | t.NP_FLOAT:
            return array_types.in_python(type_)
    return type_


def _merged(types: list[Type], loosely: bool) -> list[Type]:
    groups: dict[object, list[Type]] = {}
    for type_ in types:
        groups.setdefault(family(type_), []).append(type_)
    merged: list[Type] = []
    for group in groups.values():
        if all(map(tags, group)) and not _alike(group):
            by_tag: dict[str, Type] = {}
            for type_ in group:
                for tag in tags(type_):
                    one = with_tag(type_, tag)
                    by_tag[tag] = _merge(by_tag.get(tag, one), one, loosely)
            if all(map(tags, by_tag.values())):
                merged += by_tag.values()
                continue
        merged.append(reduce(lambda a, b: _merge(a, b, loosely), group))
    if len(merged) == 1:
        return merged
    return [one for type_ in merged for one in [with_tag(type_, g) for g in tags(type_)] or [type_]]


def _alike(tuples: list[Type]) -> bool:
    def outline(type_: Type) -> tuple[frozenset[object], ...]:
        return tuple(
            frozenset(family(member) for member in members(item)) for item in t.parts(type_)
        )

    return len({outline(type_) for type_ in tuples}) == 1


def _merge(first: Type, second: Type, loosely: bool) -> Type:
    def both(a: Type, b: Type) -> Type:
        return join(a, b, loosely=loosely)

    if first == second:
        return first
    if graphs := [side for side in (first, second) if isinstance(side, t.Graph)]:
        return graphs[0]
    if references := [side for side in (first, second) if isinstance(side, t.Ref)]:
        # Converting to it will make room in its pool for the other side.
        return min(references, key=lambda reference: reference.pool.root.number)
    match first, second:
        case t.Array() | t.Scalar() | t.DType(), _:
            return first.merged(second)  # type: ignore[arg-type]
        case t.Cell(), t.Cell():
            return t.Cell(both(first.value, second.value))
        case t.Choice(left), t.Choice(right):
            names = tuple(sorted({*left, *right}))
            return t.Choice(names) if len(names) <= _MOST_TAGS else t.STR
        case t.Tuple(left_items), t.Tuple(right_items) if len(left_items) == len(right_items):
            return t.Tuple(tuple(map(both, left_items, right_items)), first.is_list)
        case t.Sequence() | t.Tuple(), t.Sequence() | t.Tuple():
            item = join_all(map(untagged, (*t.parts(first), *t.parts(second))), loosely=loosely)
            kinds = [side.kind for side in (first, second) if isinstance(side, t.Sequence)]
            if not kinds:
                return t.Sequence(item, "list" if family(first) == "list" else "tuple")
            return t.Sequence(item, kinds[0])
        case t.Set(), t.Set():
            if first.frozen != second.frozen and not loosely:
                raise mistyped(
                    "this is sometimes a set and sometimes a frozenset",
                    "convert one of them, with frozenset(...) or set(...)",
                )
            return t.Set(both(first.item, second.item), first.frozen)
        case t.Dict(), t.Dict():
            return first.with_parts(tuple(map(both, first.parts, second.parts)))
    if family(first) == t.STR:
        return t.STR
    whole = all(side == t.INT or isinstance(side, t.Bounded) for side in (first, second))
    return t.INT if whole else t.NUMBER


def untagged(type_: Type) -> Type:
    return t.STR if isinstance(type_, t.Choice) and len(type_.members) == 1 else type_


def is_object(type_: Type) -> bool:
    """Whether it can matter that two names refer to one such value."""
    return type_.is_mutable or getattr(type_, "compared", None) == "identity"


def holds_mutable(type_: Type) -> bool:
    """Whether a change in place could show in a value of this type."""
    if isinstance(type_, t.Basic):
        return False
    return is_object(type_) or is_lazy(type_) or any(map(holds_mutable, t.parts(type_)))


def holds_reference(type_: Type) -> bool:
    return any(isinstance(inner, t.Ref) for inner in t.within(type_))


def is_generator(type_: Type) -> bool:
    return isinstance(type_, t.Closure) and type_.is_generator


def is_single_use(type_: Type) -> bool:
    """Whether reading it uses it up, though its Lean form stays as it was."""
    return any(
        is_generator(member) or getattr(member, "kind", None) == "iterator"
        for member in members(type_)
    )


def record_of(type_: Type) -> t.Record | None:
    """For an instance of a class, whether it is in a table or not."""
    named = type_.content if isinstance(type_, t.Ref) else type_
    return named if isinstance(named, t.Record) else None


def has_special(type_: Type, *names: str) -> bool:
    """Whether some alternative's class has one of these special methods."""
    records = filter(None, map(record_of, members(type_)))
    return any(record.specials.intersection(names) for record in records)


def has_identity(type_: Type) -> bool:
    """Whether `==` means `is`. Ownership puts such an object into a table if it is compared."""
    return getattr(record_of(type_), "compared", None) == "identity"


def compared_within(type_: Type) -> list[Type]:
    """The type, and those inside it that `==` looks at."""
    if has_identity(type_):
        return []
    return [type_, *(inner for part in t.parts(type_) for inner in compared_within(part))]


def is_hashable(type_: Type) -> bool:
    inside = compared_within(type_)
    return not any(one.is_mutable or is_lazy(one) or isinstance(one, t.Ref) for one in inside)


def is_structural(type_: Type) -> bool:
    """Whether Python's `==` on this type is equality of the Lean forms."""
    return not any(
        inner in (t.FLOAT, t.NUMBER, t.NP_FLOAT)
        or isinstance(inner, t.Dict | t.Ref | t.Array)
        or (isinstance(inner, t.Union | t.Scalar) and loosened(inner) != inner)
        or (isinstance(inner, t.Record) and not inner.compares_all)
        for inner in compared_within(type_)
    )


def has_order(type_: Type) -> bool:
    """Whether the Lean form has an `Ordered` instance."""
    unordered = (t.FLOAT, t.NUMBER, t.NP_FLOAT, t.SCREEN, t.SPRITE)
    return not any(inner in unordered for inner in t.within(type_))


def is_fixed(type_: Type) -> bool:
    """Whether it is a sequence whose type gives its length: a tuple, or a NamedTuple."""
    return isinstance(type_, t.Tuple) or (isinstance(type_, t.Record) and type_.is_tuple)


def is_lazy(type_: Type) -> bool:
    """Whether it reads its source only when it is itself read."""
    return isinstance(type_, t.Sequence) and type_.kind in ("iterator", "cursor", "view")


def require_comparable(type_: Type) -> None:
    """Refuses the types on which `==` means identity, or follows a dict."""
    for inner in compared_within(type_):
        if isinstance(inner, t.Array):
            cause = f"`==` on {type_} compares arrays, which gives no one answer"
            raise mistyped(cause, "compare the arrays with np.array_equal")
        if getattr(inner, "maxlen", None) is not None:
            raise mistyped(
                f"values of type {inner} cannot be compared",
                "if both are deques, wrap each in list(...)",
            )
        if inner in (t.RANDOM, t.UNSEEDED):
            hint = "if it need not count, compare the other parts"
            raise mistyped("a Random is equal only to itself", hint)
        # Two Counters, or two OrderedDicts, are not compared as each is with a dict.
        kinds = {one.kind for one in members(inner) if isinstance(one, t.Dict)}
        if len(kinds) > 1 and kinds & {"Counter", "OrderedDict"}:
            hint = "if they should be compared as plain dicts, wrap each in dict(...)"
            raise mistyped(f"values of type {inner} cannot be compared", hint)
        if is_lazy(inner) or isinstance(inner, t.Closure) or getattr(inner, "is_mapping", False):
            hint = "if their items are meant, compare lists, or the parts"
            raise mistyped(f"values of type {inner} cannot be compared", hint)


def require_key(type_: Type) -> None:
    """Refuses a type that cannot be in a set, or be a dict's key."""
    if any(map(array_types.may_be_scalar, compared_within(type_))):
        raise mistyped("this may be a row, which cannot be hashed", "wrap a cell in int(...)")
    for inner in [type_, *(part for one in compared_within(type_) for part in one.parts)]:
        is_partly_compared = not (has_identity(inner) or getattr(inner, "compares_all", True))
        if has_special(inner, "__hash__", "__eq__") or is_partly_compared:
            what = f"{inner}, which has its own `==` or `hash`, in a set or as a dict's key"
            raise unsupported(what, "use a tuple of its fields as the key")
    if not is_hashable(type_) or t.SLICE in compared_within(type_):
        raise mistyped(f"{type_} cannot be hashed", "use a tuple or a frozenset")
    if not all(has_order(one) for one in compared_within(type_) if not t.parts(one)):
        raise mistyped(
            f"{type_} is not translated in a set or as a dict's key",
            "floats and pictures can be kept in a list or a tuple",
        )
    require_comparable(type_)
    if not is_structural(type_):
        cause = f"{type_} has values of different classes that Python takes for one key"
        raise mistyped(cause, "keep to one class, with int(...) for a bool")
