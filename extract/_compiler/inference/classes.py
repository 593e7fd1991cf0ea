"""Making and testing instances of users' classes."""

import ast

from ... import _types as t
from ..._types import Type
from ..emitter.arrays import for_field
from ..emitter.cases import by_case, plain, unwrapped
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import family, is_fixed, is_lazy
from ..library.arrays.builtins import is_instance
from ..library.comparison import equal
from ..library.iteration import storable
from ..library.scalars import by_kind
from ..library.table import DICTS, function, kind_of, nearest
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import Defined, External, Module
from ..syntax import nodes
from .frames import Inferrer
from .names import global_symbol

_BUILTIN_CLASSES = {
    **{name: name for name in "int bool float str list tuple set frozenset dict range".split()},  # noqa: SIM905
    "fractions.Fraction": "Fraction",
    **{f"collections.{n}": n for n in ("deque", "Counter", "defaultdict", "OrderedDict")},
    "extract.Screen": "Screen",
    "extract.Sprite": "Sprite",
}


def field_value(b: Inferrer, node: ast.expr, record: t.Record, name: str) -> Term:
    def value() -> Term:
        given = storable(b, b.expression(node, record.fields[name]))
        return b.convert(for_field(b, record, name, given), record.fields[name])

    return b.guarded(node, value)


def construct(b: Inferrer, record: t.Record, values: dict[str, Term]) -> Term:
    built: Term = ir.Build(record, tuple(values[name] for name in record.fields))
    if "__post_init__" in b.program.annotations.classes[record].methods:
        b.method(built := b.atom(built), "__post_init__")
    return built


def replaced(b: Inferrer, original: Term, changes: list[ast.keyword]) -> Term:
    record = original.type
    assert isinstance(record, t.Record)
    values = dict(zip(record.fields, items_of(b, original), strict=True))
    for change in changes:
        if (name := str(change.arg)) not in record.fields:
            cause = f"{record} has no field `{name}`"
            raise Refusal("name", cause, nearest(name, record.fields), change.value)
        values[name] = field_value(b, change.value, record, name)
    return construct(
        b,
        record,
        {n: b.convert(for_field(b, record, n, v), record.fields[n]) for n, v in values.items()},
    )


def replace_call(b: Inferrer, node: ast.Call) -> Term:
    def one(value: Term) -> Term:
        if not isinstance(value.type, t.Record) or kind_of(value.type):
            raise mistyped(f"replace needs a dataclass, not {value.type}", "test its type first")
        return replaced(b, value, node.keywords)

    if len(node.args) != 1:
        raise mistyped("replace takes one value, and fields by name", "give it one value")
    return by_case(b, unwrapped(b, b.expression(node.args[0])), one)


def enum_member(b: Inferrer, found: Class, value: Term, /) -> Term:
    """`Colour(3)`"""
    enum, value = found.type, b.atom(value)
    assert isinstance(enum, t.Enum)
    if value.type == enum:
        return value
    if any(inner == enum for inner in t.within(value.type)):
        raise unsupported(f"{enum}(...) of {value.type}", "test its type first")

    def among(names: tuple[str, ...]) -> Term:
        if not names:
            b.fail(ValueError)
        member = ir.Const(enum, names[0])
        matches = equal(b, b.enum_value(member), value)
        return b.select(matches, lambda: member, lambda: among(names[1:]))

    return among(enum.members)


def isinstance_call(b: Inferrer, node: ast.Call) -> Term:
    if len(node.args) != 2 or node.keywords:
        raise mistyped("isinstance takes a value and a class", "give it both")
    value, classes = b.expression(node.args[0]), node.args[1]
    return by_kind(b, value, lambda one: ir.constant(_is_instance(b, one, classes, None)))


def _is_instance(b: Inferrer, type_: Type, node: ast.expr, module: Module | None) -> bool:
    """`isinstance` for every value of one alternative. `module` is that of an alias."""
    match node:
        case ast.Tuple(options):
            return any([_is_instance(b, type_, option, module) for option in options])  # noqa: C419
        case ast.BinOp(left, ast.BitOr(), right):
            return _is_instance(b, type_, left, module) | _is_instance(b, type_, right, module)
        case ast.Constant(None):
            return type_ == t.NONE
    place = None if module else node
    match symbol := b.program.modules.symbol(module, node) if module else global_symbol(b, node):
        case Defined(statement=ast.ClassDef()):
            b.program.use(symbol)
            wanted = b.program.annotations.defined(symbol)
            if getattr(wanted, "is_tuple", False) and family(type_) == "tuple":
                hint = f"annotate the value as {wanted}"
                raise unsupported(f"telling a {wanted} from a plain tuple", hint, place)
            return type_ == wanted
        case Defined(
            home, name, ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value)
        ):
            if getattr(value, "id", None) != name:
                b.program.use(symbol)
                return _is_instance(b, type_, value, home)
        case External(name) if (is_it := is_instance(type_, name)) is not None:
            return is_it
        case External(name) if name in _BUILTIN_CLASSES:
            return _is_builtin(type_, _BUILTIN_CLASSES[name], place)
    hint = "name a dataclass, an enum or a builtin type"
    raise unsupported("this class in isinstance", hint, place)


def _is_builtin(type_: Type, name: str, node: ast.expr | None) -> bool:
    if name == "dict" and kind_of(type_) == "ctx":
        raise unsupported(f"whether {type_} is a dict", "leave the test out", node)
    kind = kind_of(getattr(type_, "mixin", None) or type_)
    bases = {"bool": "int", "NamedTuple": "tuple"} | dict.fromkeys(DICTS.split(), "dict")
    return name in (kind, bases.get(kind))


function(nodes.HOLDS)(lambda b, value, /: ir.constant(True))


@function(nodes.IS_SEQUENCE)
def _is_sequence(b: Emitter, value: Term, /) -> Term:
    def one(alternative: Term) -> Term:
        type_ = getattr(alternative.type, "content", alternative.type)
        return ir.constant(
            is_fixed(type_) or (isinstance(type_, t.Sequence) and not is_lazy(type_))
        )

    return by_case(b, value, one)


@function(nodes.POSITIONAL)
def _positional(b: Emitter, value: Term, number: Term, /) -> Term:
    """What a class pattern matches at a position."""

    def one(alternative: Term) -> Term:
        found, position = b.class_of(alternative.type), ir.known_int(number) or 0
        if not (found and isinstance(found.type, t.Record)):
            count = int(found is None)
        else:
            count = 0 if found.keyword_only else len(found.type.fields)
        if position >= count:
            raise mistyped(f"{alternative.type} has fewer positional fields", "name the fields")
        return plain(b, b.part(alternative, position)) if found else alternative

    return by_case(b, value, one)
