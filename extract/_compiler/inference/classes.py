"""Making instances of users' classes."""

import ast
import inspect

from ... import _types as t
from ..emitter.cases import by_case, unwrapped
from ..emitter.environment import UNASSIGNED
from ..emitter.growth import for_field, made_at
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import is_object
from ..library.comparison import equal
from ..library.iteration import storable
from ..library.table import function, kind_of, nearest
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.generated import initial_fields
from ..sources.scopes import written
from ..syntax import nodes
from . import attributes, inlining
from .arguments import for_function, values_for
from .frames import Inferrer
from .names import class_value
from .variables import static


def _built(b: Inferrer, record: t.Record, values: dict[str, Term]) -> Term:
    given = dict.fromkeys(record.fields, UNASSIGNED.term) | values
    held = {name: for_field(b, record, name, storable(b, value)) for name, value in given.items()}
    return ir.Build(record, tuple(held[name] for name in record.fields))


@function(nodes.MADE)
def _made(b: Inferrer, nascent: Term, is_seen: Term, /) -> Term:
    """Unless the constructor goes on to show it, the object counts as made by the call."""
    found = b.class_of(nascent.type)
    assert found is not None and isinstance(found.type, t.Record)
    keys = [key for key in b.variables if key in (b.frame.function.attributes or ())]
    built = _built(b, found.type, {written(key): b.variables.pop(key).term for key in keys})
    return built if ir.known(is_seen) else b.let(built, "self")


@function("intrinsic.instance")
def _instance(b: Inferrer, kind: Term, /, **held: Term) -> Term:
    """With these attributes, and no constructor."""
    if not ((found := attributes.class_named(kind)) and isinstance(found.type, t.Record)):
        raise mistyped("this is not a class", "name a class")
    return _built(b, found.type, held)


def construction(b: Inferrer, node: ast.Call, found: Class) -> Term:
    if found.is_abstract:
        for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
            b.expression(argument)
        b.fail(TypeError)
    if not found.writes("__init__"):
        return _from_fields(b, node, found, field_values(b, node, found))
    maker = b.program.functions.constructor(found, b.program.method(found, "__init__"))
    return made_at(b, node, b.call(maker, for_function(b, node, maker, [_nascent(found)], None)))


def _nascent(found: Class) -> Term:
    return static("self", attributes.Nascent(found))


def field_values(
    b: Inferrer, node: ast.Call, found: Class, original: Term | None = None
) -> dict[str, Term]:
    """The arguments of a generated `__init__`. The `original`'s fields go before defaults."""
    owner, kinds = found.owner_of("__init__") or found, inspect.Parameter
    record = found.type
    assert isinstance(record, t.Record)
    fields = owner.fields if "__init__" in owner.generated or record.is_tuple else {}
    parameters = [
        kinds(
            name,
            kinds.KEYWORD_ONLY if one.is_keyword else kinds.POSITIONAL_OR_KEYWORD,
            default=name
            if owner.default_owner(name) or (original and one.is_stored)
            else kinds.empty,
        )
        for name, one in sorted(fields.items(), key=lambda pair: pair[1].is_keyword)
        if one.is_taken
    ]
    parameters += [kinds("message", kinds.VAR_POSITIONAL)] * (found.is_exception and not fields)

    def fitted(name: str, value: Term) -> Term:
        """At once, so that a refusal is told at the argument."""
        is_declared = (record, name) in b.decisions.declared
        return for_field(b, record, name, storable(b, value)) if is_declared else value

    def default(name: str) -> Term:
        if original and fields[name].is_taken and fields[name].is_stored:
            return attributes.read(b, original, name)
        home = owner.default_owner(name)
        assert home is not None
        if not (fields[name].is_taken or name in home.made_afresh or home.slots is not None):
            # Python leaves this one on the class, where a subclass may have another.
            home = found.owner_of(name) or home
        with b.standing_at((home.module, home.values[name])):
            value = b.guarded(ast.Load(), lambda: fitted(name, class_value(b, home, name)))
        return value if name in home.made_afresh else inlining.lasting(b, value)

    signature = inspect.Signature(parameters, __validate_parameters__=False)
    values = values_for(b, node, [], signature, record.fields, default, fitted)
    return {n: values.get(n) or default(n) for n in initial_fields(owner) if n in fields}


def _from_fields(b: Inferrer, node: ast.AST, found: Class, values: dict[str, Term]) -> Term:
    record, owner = found.type, found.owner_of("__init__")
    assert isinstance(record, t.Record)
    if owner and owner.owner_of("__post_init__") and not _only_checks(found):
        maker = b.program.functions.constructor(found, b.program.method(found, "__init__"))
        return made_at(b, node, b.call(maker, [_nascent(found), *values.values()]))
    built = _built(
        b, record, {n: value for n, value in values.items() if found.fields[n].is_stored}
    )
    if owner and owner.owner_of("__post_init__"):
        b.method(built := b.atom(built), "__post_init__")
    if is_object(record):
        return made_at(b, node, built)
    # Ownership must see that a change is inside such an instance, so it does not stay open.
    return b.operand(built) if "cached_property" in found.words else built


def _only_checks(found: Class) -> bool:
    is_plain = getattr(found.type, "takes_fields", False) and not is_object(found.type)
    return is_plain and "__setattr__" not in found.words


def replaced(b: Inferrer, node: ast.Call, original: Term) -> Term:
    found, original = b.class_of(original.type), b.atom(original)
    assert found is not None
    if found.writes("__init__"):
        raise unsupported(
            f"replace on {found.type}, which has its own `__init__`,", "call the class"
        )
    for change in (one for one in node.keywords if one.arg and one.arg not in found.fields):
        cause = f"{found.type} has no field `{change.arg}`"
        raise Refusal("name", cause, nearest(str(change.arg), found.fields), change.value)

    changes = ast.Call(node.func, [], node.keywords)
    return _from_fields(b, node, found, field_values(b, changes, found, original))


def replace_call(b: Inferrer, node: ast.Call) -> Term:
    def one(value: Term) -> Term:
        found = b.class_of(value.type)
        if not (found and any(each.generated for each in found.lineage)) or kind_of(value.type):
            raise mistyped(f"replace needs a dataclass, not {value.type}", "test its type first")
        return replaced(b, node, value)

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
