"""Asking for a value's class: `isinstance`, `type`, and what a pattern tests."""

import ast
from typing import cast

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, plain
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import family, is_fixed, is_lazy
from ..library.arrays.builtins import is_instance
from ..library.scalars import by_kind
from ..library.table import DICTS, function, kind_of
from ..refusals import mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import Defined, External, Module
from ..syntax import nodes
from . import attributes
from .frames import Inferrer
from .names import error_class, global_symbol
from .variables import static

_BUILTIN_CLASSES = {
    **{name: name for name in "int bool float str list tuple set frozenset dict range".split()},  # noqa: SIM905
    "fractions.Fraction": "Fraction",
    **{f"collections.{n}": n for n in ("deque", "Counter", "defaultdict", "OrderedDict")},
    "extract.Screen": "Screen",
    "extract.Sprite": "Sprite",
}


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
    symbol = b.program.modules.symbol(module, node) if module else global_symbol(b, node)
    match error_class(b, symbol) or symbol:
        case Defined(statement=ast.ClassDef()) as named:
            b.program.use(named)
            wanted: object = b.program.annotations.classes[b.program.annotations.defined(named)]
        case Defined(
            home, name, ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value)
        ) if getattr(value, "id", None) != name:
            b.program.use(cast(Defined, symbol))
            return _is_instance(b, type_, value, home)
        case None if not module:
            wanted = getattr(b.expression(node).type, "definition", None)
        case other:
            wanted = other
    return _is_of(b, type_, wanted, place)


def _is_of(b: Inferrer, type_: Type, wanted: object, place: ast.expr | None) -> bool:
    found = b.class_of(type_)
    match wanted:
        case Class() if "typing.Protocol" not in wanted.marks:
            if getattr(wanted.type, "is_tuple", False) and family(type_) == "tuple":
                hint = f"annotate the value as {wanted.type}"
                raise unsupported(f"telling a {wanted.type} from a plain tuple", hint, place)
            return found is not None and wanted in found.lineage
        case type():
            own = found and error_class(b, Defined(found.module, found.type.name, found.statement))
            possible = (own,) if own else type_.classes if isinstance(type_, t.Error) else (int,)
            if len(answers := {issubclass(one, wanted) for one in possible}) == 1:
                return answers.pop()
        case External(name) if (is_it := is_instance(type_, name)) is not None:
            return is_it
        case External("object"):
            return True
        case External(name) if name in _BUILTIN_CLASSES:
            return _is_builtin(type_, _BUILTIN_CLASSES[name], place)
    hint = "name a class of your own, or a builtin type"
    raise unsupported("this class in isinstance", hint, place)


@function("type")
def _type(b: Inferrer, value: Term, /) -> Term:
    def one(type_: Type) -> Term:
        if found := b.class_of(type_):
            return static(found.type.name, found)
        if isinstance(type_, t.Error) and len(type_.classes) == 1:
            return static(type_.classes[0].__name__, type_.classes[0])
        if kind_of(type_) == "tuple":
            b.note_text(of_named_tuples=False)
        for dotted, name in [*_BUILTIN_CLASSES.items(), ("NoneType", "None")]:
            if name == kind_of(type_):
                return static(dotted, External(dotted))
        raise unsupported(f"the class of {type_}", "if subclasses may count too, use isinstance")

    return by_kind(b, value, one)


def _is_builtin(type_: Type, name: str, node: ast.expr | None) -> bool:
    if name == "dict" and kind_of(type_) == "ctx":
        raise unsupported(f"whether {type_} is a dict", "do without the test", node)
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


@function(nodes.HAS)
def _has(b: Inferrer, value: Term, key: Term, /) -> Term:
    """A class pattern does not match an instance that lacks the attribute at a name or position."""

    def one(alternative: Term) -> Term:
        found, name = b.class_of(alternative.type), ir.known(key)
        if found and isinstance(name, int):
            name = "".join(found.positions[name : name + 1])
        held = getattr(found and found.type, "fields", {}).get(name)
        is_open = found and (isinstance(held, t.Unset) or (not held and name in found.assigned))
        is_computed = found and found.writes(str(name))
        return (
            attributes.has(b, alternative, ir.constant(name))
            if is_open or is_computed
            else ir.constant(True)
        )

    return by_case(b, value, one)


@function(nodes.POSITIONAL)
def _positional(b: Inferrer, value: Term, number: Term, /) -> Term:
    """What a class pattern matches at a position."""

    def one(alternative: Term) -> Term:
        found, position = b.class_of(alternative.type), ir.known_int(number) or 0
        if position >= (len(found.positions) if found else 1):
            raise mistyped(f"{alternative.type} has fewer positional fields", "name the fields")
        return (
            plain(b, attributes.read(b, alternative, found.positions[position]))
            if found
            else alternative
        )

    return by_case(b, value, one)
