"""Making and testing instances of users' classes."""

import ast

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import family
from ..lowering.builder import Builder
from ..lowering.cases import by_case, present
from ..lowering.ownership import require_storable
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import Defined, External
from ..sources.scopes import is_local, root_name
from .comparison import equal
from .subscripts import context_field
from .table import function, kind_of, located, method, nearest

_BUILTIN_CLASSES = {
    **{name: name for name in "int bool float str list tuple set frozenset dict range".split()},  # noqa: SIM905
    "fractions.Fraction": "Fraction",
    "collections.deque": "deque",
    "extract.Screen": "Screen",
    "extract.Sprite": "Sprite",
}


def field_value(b: Builder, node: ast.expr, type_: Type) -> Term:
    return located(node, lambda: b.convert(b.expression(node, type_), type_))


def construct(b: Builder, record: t.Record, values: dict[str, Term]) -> Term:
    items = tuple(values[name] for name in record.fields)
    built = b.fresh(ir.Build(record, items), max(map(b.shared, items), default=0))
    require_storable(b, built)
    if "__post_init__" in b.instances.annotations.classes[record].methods:
        built = b.atom(built)
        b.method(built, "__post_init__")
    return built


def _replaced(b: Builder, original: Term, changes: dict[str, ast.expr]) -> Term:
    record = original.type
    assert isinstance(record, t.Record)
    for name, node in changes.items():
        if name not in record.fields:
            raise Refusal(
                "name", f"{record} has no field `{name}`", nearest(name, record.fields), node
            )
    original = b.atom(original)
    values = {name: ir.part(original, name) for name in record.fields}
    values |= {name: field_value(b, node, record.fields[name]) for name, node in changes.items()}
    return construct(b, record, values)


@function("dataclasses.replace")
def _replace(b: Builder, original: Term, /, **changes: ast.expr) -> Term:
    def one(value: Term) -> Term:
        if not isinstance(value.type, t.Record) or kind_of(value.type):
            raise mistyped(f"replace needs a dataclass, not {value.type}", "test its type first")
        return _replaced(b, value, changes)

    return by_case(b, present(b, original), one)


@method("NamedTuple", "_replace")
def _replace_in_tuple(b: Builder, original: Term, /, **changes: ast.expr) -> Term:
    return _replaced(b, original, changes)


@method("ctx", "get")
def _context_get(b: Builder, context: Term, key: Term, default: Term | None = None, /) -> Term:
    assert isinstance(context.type, t.Record)
    return ir.part(context, context_field(context.type, key))


def enum_member(b: Builder, found: Class, value: Term, /) -> Term:
    """`Colour(3)`"""
    enum, value = found.type, b.atom(value)
    assert isinstance(enum, t.Enum)
    if value.type == enum:
        return value
    if any(inner == enum for inner in t.within(value.type)):
        raise unsupported(f"{enum}(...) of {value.type}", "test its type first")

    def among(names: tuple[str, ...]) -> Term:
        if not names:
            b.fail()
        member = ir.Const(enum, names[0])
        matches = equal(b, b.instances.enum_value(b, member), value)
        return b.select(matches, lambda: member, lambda: among(names[1:]))

    return among(enum.members)


@function("isinstance")
def _isinstance(b: Builder, value: Term, classes: ast.expr, /) -> Term:
    return by_case(b, value, lambda one: ir.constant(is_instance(b, one.type, classes)))


def is_instance(b: Builder, type_: Type, node: ast.expr) -> bool:
    """`isinstance` for every value of one alternative."""
    match node:
        case ast.Tuple(options):
            return any([is_instance(b, type_, option) for option in options])  # noqa: C419
        case ast.BinOp(left, ast.BitOr(), right):
            return is_instance(b, type_, left) | is_instance(b, type_, right)
        case ast.Constant(None):
            return type_ == t.NONE
    is_global = not is_local(root_name(node) or "#")
    match symbol := b.instances.modules.symbol(b.module, node) if is_global else None:
        case Defined(statement=ast.ClassDef()):
            b.instances.use(symbol)
            wanted = b.instances.annotations.defined(symbol)
            if getattr(wanted, "is_tuple", False) and family(type_) == "tuple":
                hint = f"annotate the value as {wanted}"
                raise unsupported(f"telling a {wanted} from a plain tuple", hint, node)
            return type_ == wanted
        case Defined(module, _, ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value)):
            b.instances.use(symbol)
            with b.reading(module):
                return is_instance(b, type_, value)
        case External(name) if name in _BUILTIN_CLASSES:
            return _is_builtin(type_, _BUILTIN_CLASSES[name], node)
    raise unsupported(
        "this class in isinstance", "name a dataclass, an enum or a builtin type", node
    )


def _is_builtin(type_: Type, name: str, node: ast.expr) -> bool:
    if type_ == t.NUMBER and name in ("int", "float", "Fraction"):
        raise unsupported(
            "the kind of a number that may be an int or a float", "keep it to one kind", node
        )
    if name == "dict" and kind_of(type_) == "ctx":
        raise unsupported(f"whether {type_} is a dict", "leave the test out", node)
    kind = kind_of(getattr(type_, "mixin", None) or type_)
    return name in (kind, {"bool": "int", "NamedTuple": "tuple"}.get(kind))
