"""Reading, assigning and deleting `value.name`.

A class's fields are whatever any translated code assigns. One that an instance may lack is `Unset`.
"""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ... import _types as t
from ..emitter.cases import by_case, by_constant, has_cases
from ..emitter.emitter import Emitter
from ..emitter.environment import UNASSIGNED
from ..emitter.growth import for_field
from ..emitter.store import contents, loaded
from ..ir import terms as ir
from ..ir.runtime import logic, tables
from ..ir.terms import Term
from ..lattice import record_of
from ..library import table
from ..library.iteration import storable
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import External
from ..syntax import constructors, nodes
from ..syntax.functions import Function
from . import errors, variables
from .frames import Inferrer
from .inlining import lasting
from .names import class_value, global_symbol, global_value


@dataclass(frozen=True)
class BoundMethod:
    name: str


@dataclass(frozen=True)
class Nascent:
    """`self`, while its attributes are still variables of its constructor."""

    found: Class


@dataclass(frozen=True)
class Inherited:
    """`super()`, in a method of this class. It captures `self`."""

    within: Class


class Missing(Refusal):
    """The value surely has no such attribute, so Python raises."""

    def __init__(self, type_: t.Type, name: str, known: list[str]) -> None:
        super().__init__("name", f"{type_} has no `{name}`", table.nearest(name, known))


def attribute(b: Inferrer, node: ast.Attribute) -> Term:
    if symbol := global_symbol(b, node):
        return global_value(b, symbol)
    return read(b, b.expression(node.value), node.attr)


def read(b: Inferrer, owner: Term, name: str) -> Term:
    return for_each_owner(b, owner, name, lambda value: _attribute_of(b, value, name))


def for_each_owner(b: Inferrer, owner: Term, name: str, write: Callable[[Term], Term]) -> Term:
    """Writes an access for each alternative. It raises in those that lack the attribute."""
    if owner.type == t.NONE:
        b.fail(AttributeError)
    if not has_cases(owner):
        return write(owner)
    found, missing = [], []

    def one(value: Term) -> Term:
        if value.type == t.NONE:
            b.fail(AttributeError)
        try:
            found.append(value)
            return write(value)
        except Missing as refusal:
            missing.append(refusal)
            b.fail(AttributeError)

    try:
        return by_case(b, owner, one)
    finally:
        # Early rounds of inference may not have met the right alternative yet; the last one has.
        if missing and len(missing) == len(found):
            is_optional = isinstance(owner.type, t.Optional)
            raise missing[0] if is_optional else Missing(owner.type, name, [])


def _meaning(term: Term) -> object:
    return term.type.definition if isinstance(term.type, t.Closure) else None


def class_named(term: Term) -> Class | None:
    return found if isinstance(found := _meaning(term), Class) else None


def is_nascent(term: Term) -> bool:
    return isinstance(_meaning(term), Nascent)


def lookup(b: Inferrer, owner: Term) -> tuple[Term, Class | None]:
    """The object, and the class at which the search for its methods begins."""
    if isinstance(inherited := _meaning(owner), Inherited):
        return b.part(owner, 0), inherited.within.base
    return owner, class_named(owner) or b.class_of(owner.type)


@table.function(nodes.SUPER)
def _super(b: Inferrer, instance: Term, /) -> Term:
    within = b.frame.function.outermost.owner
    assert within is not None
    return ir.Build(t.Closure("super", Inherited(within), (("self", instance.type),)), (instance,))


def stored(b: Inferrer, owner: Term, name: str) -> Term | None:
    """What the instance itself holds, if any of its class does."""
    if is_nascent(owner):
        binding = b.variables.get(constructors.key(name))
        return binding.term if binding else None
    record = record_of(owner.type)
    if record is None or record.is_mapping or name not in record.fields:
        return None
    return b.part(loaded(b, owner), list(record.fields).index(name))


def _property(b: Inferrer, found: Class | None, name: str) -> Function | None:
    function = b.program.method(found, name) if found and found.writes(name) else None
    return function if function and function.kind == "property" else None


def _attribute_of(b: Inferrer, owner: Term, name: str) -> Term:
    type_, (instance, found) = owner.type, lookup(b, owner)
    if name == "__class__":
        return b.apply(variables.static("type", External("type")), owner)
    if name in ("__name__", "__qualname__") and isinstance(
        _meaning(owner), Class | External | type
    ):
        return ir.constant(str(getattr(type_, "label", "")).rpartition(".")[2])
    if found and class_named(instance):
        return _class_attribute(b, found, name)
    getter = _property(b, found, name)
    if getter and not (getter.is_cached and found and found.type.is_mutable):
        b.program.remembered += [(instance.type, b.at)] * getter.is_cached
        return b.call(getter, [instance])
    if isinstance(type_, t.Enum) and name in ("value", "_value_"):
        return b.enum_value(owner)
    if isinstance(type_, t.Enum) and name in ("name", "_name_"):
        return b.helper(("name", type_), _member_name, owner)
    if found:
        return _held_or_inherited(b, owner, found, name)
    if (value := stored(b, owner, name)) is not None:
        return value
    if write := table.ATTRIBUTES.get((table.kind_of(type_), name)):
        return write(b, contents(b, owner)) or ir.constant(None)
    if table.has_method(table.kind_of(type_), name):
        return _bound_method(owner, name)
    raise unknown_member(b, type_, name)


def unknown_member(b: Inferrer, type_: t.Type, name: str) -> Refusal:
    builtin = _BUILTINS.get(table.kind_of(type_) or str(type_))
    if builtin is None or hasattr(builtin, name):
        return table.unknown_member(type_, name)
    # A game's dicts of mixed values lead here on paths that no run takes, and its author may not
    # be at hand to change that.
    if b.program.modules.host:
        b.fail(AttributeError)
    return Missing(type_, name, dir(builtin))


def _held_or_inherited(b: Inferrer, owner: Term, found: Class, name: str) -> Term:
    def inherited() -> Term:
        if getter := _property(b, found, name):
            assign(b, owner, name, b.call(getter, [owner]), is_forced=True)
            return b.op(logic.UNWRAP, stored(b, owner, name) or UNASSIGNED.term)
        if found.writes(name):
            return _bound_method(owner, name)
        if found.owner_of(name) is None and name in {*found.assigned, *found.fields}:
            b.fail(AttributeError)
        value = _class_attribute(b, found, name)
        if isinstance(_meaning(value), Function):
            raise unsupported(f"`{name}`, a function in the place of a method,", "use `def`")
        return value

    if (value := stored(b, owner := b.atom(owner), name)) is None:
        return inherited()
    if not isinstance(value.type, t.Unset):
        return value
    held = partial(b.op, logic.UNWRAP, value := b.atom(value), raises=(AttributeError,))
    return b.select(b.op(logic.IS_SOME, value), held, inherited) if found.owner_of(name) else held()


def _bound_method(owner: Term, name: str) -> Term:
    return ir.Build(t.Closure(name, BoundMethod(name), (("self", owner.type),)), (owner,))


def _member_name(b: Emitter, member: Term) -> Term:
    return by_constant(b, member, lambda one: ir.constant(getattr(one, "value", None)))


def _class_attribute(b: Inferrer, found: Class, name: str) -> Term:
    if isinstance(found.type, t.Enum) and name in found.type.members:
        return ir.Const(found.type, name)
    owner = found.owner_of(name)
    is_slot = name in found.fields and (found.slots is not None or table.kind_of(found.type))
    if owner and name in owner.values and not is_slot:
        return lasting(b, class_value(b, owner, name))
    function = b.program.method(found, name) if found.writes(name) else None
    if function and function.kind in ("plain", "static"):
        return variables.static(function.label, function)
    if function and function.kind == "class":
        return _bound_method(variables.static(found.type.name, found), name)
    raise missing_member(found, name)


def missing_member(found: Class, name: str) -> Refusal:
    is_builtin = getattr(found.type, "is_tuple", isinstance(found.type, t.Enum))
    inherited = (tuple, str, int) if is_builtin else (object, *[Exception] * found.is_exception)
    known = [*getattr(found.type, "fields", ())]
    known += [member for one in found.lineage for member in [*one.methods, *one.values]]
    if name.startswith("_" if is_builtin else "__") or any(hasattr(c, name) for c in inherited):
        return unsupported(f"`{name}` of {found.type}", "use its fields or its value")
    if name in known:
        return unsupported(f"`{name}` in this place", "call it on a value")
    return Missing(found.type, name, known)


def assign(b: Inferrer, owner: Term, name: str, value: Term, *, is_forced: bool = False) -> None:
    """`is_forced` passes by what a frozen class and a property without a setter do against it."""
    value = b.atom(storable(b, value)) if has_cases(owner) else storable(b, value)
    for_each_owner(b, owner, name, partial(_assign, b, name, value, is_forced))


def _assign(b: Inferrer, name: str, value: Term, is_forced: bool, owner: Term) -> Term:
    found = b.class_of(owner.type)
    if found is None or not isinstance(record := found.type, t.Record) or name == "__class__":
        hint = "keep what changes in an object of your own, and pass that"
        raise unsupported(f"assigning to an attribute of {owner.type}", hint)
    holder, getter = found.owner_of(name), _property(b, found, name)
    if record.is_frozen and not (is_forced and is_nascent(owner)):
        hint = "if a changed value is meant, make a new one, with dataclasses.replace"
        raise unsupported(f"assigning to an attribute of {record}, which is frozen,", hint)
    if holder and getter and not getter.is_cached:
        if name not in holder.setters or value is UNASSIGNED.term:
            b.fail(AttributeError)
        setter = b.program.functions.top_level(holder.module, holder.setters[name], holder)
        b.call(setter, [owner, value])
    elif found.slots is not None and name not in found.slots:
        b.fail(AttributeError)
    elif is_nascent(owner):
        variables.hold(b, constructors.key(name), value)
    else:
        if name not in record.fields:
            b.decisions.widen(record, name, UNASSIGNED.term.type)
        whole, value = _whole_read_for(value, owner), for_field(b, record, name, value)
        b.update(whole or b.atom(loaded(b, owner)), list(record.fields).index(name), value)
    return ir.constant(None)


def _whole_read_for(value: Term, owner: Term) -> Term | None:
    """`x.items += more` stores into the very entry of the table that it read."""
    whole = getattr(next(iter(getattr(value, "sources", ())), None), "whole", None)
    is_entry = whole is not None and ir.made_by(whole) is tables.LOAD
    return whole if is_entry and owner in ir.children(whole.sources[0]) else None  # type: ignore[union-attr]


def delete(b: Inferrer, owner: Term, name: str) -> None:
    def one(value: Term) -> Term:
        b.require(_is_held(b, value, name), AttributeError)
        return _assign(b, name, UNASSIGNED.term, False, value)

    for_each_owner(b, b.atom(owner), name, one)


def _is_held(b: Inferrer, owner: Term, name: str) -> Term:
    value = stored(b, owner, name)
    is_open = value is not None and isinstance(value.type, t.Unset)
    return b.op(logic.IS_SOME, value) if value and is_open else ir.constant(value is not None)


def _written(name: Term) -> str:
    if not isinstance(text := ir.known(name), str):
        raise unsupported("an attribute with a computed name", "write the name out, or use a dict")
    return text


@table.function("setattr")
def _setattr(b: Inferrer, owner: Term, name: Term, value: Term, /) -> None:
    assign(b, owner, _written(name), value)


@table.function("object.__setattr__")
def _force(b: Inferrer, owner: Term, name: Term, value: Term, /) -> None:
    assign(b, owner, _written(name), value, is_forced=True)


@table.function("delattr")
def _delattr(b: Inferrer, owner: Term, name: Term, /) -> None:
    delete(b, owner, _written(name))


@table.function("getattr")
def _getattr(b: Inferrer, owner: Term, name: Term, default: Term | None = None, /) -> Term:
    if default is None:
        return by_constant(b, name, lambda one: read(b, owner, _written(one)))
    fallback = b.atom(default)
    return _if_present(b, owner, _written(name), lambda get: get(), lambda: fallback)


@table.function("hasattr")
def has(b: Inferrer, owner: Term, name: Term, /) -> Term:
    return _if_present(
        b, owner, _written(name), lambda _: ir.constant(True), lambda: ir.constant(False)
    )


def _if_present(
    b: Inferrer,
    owner: Term,
    name: str,
    yes: Callable[[Callable[[], Term]], Term],
    no: Callable[[], Term],
) -> Term:
    """`yes` is given a way to read the attribute."""

    def one(value: Term) -> Term:
        value, found = b.atom(value), b.class_of(value.type)
        present = partial(yes, partial(_attribute_of, b, value, name))
        if found and _property(b, found, name):
            return errors.unless(
                b, AttributeError, lambda: yes(_constantly(read(b, value, name))), no
            )
        if found and isinstance(found.type, t.Record) and not _may_be_builtin(found, name):
            return (
                present()
                if found.owner_of(name)
                else b.select(_is_held(b, value, name), present, no)
            )
        if found and found.writes(name):
            return present()
        builtin = None if found else _BUILTINS.get(table.kind_of(value.type) or str(value.type))
        if builtin is None:
            raise mistyped(f"whether {value.type} has `{name}` is not known", "use isinstance")
        return present() if hasattr(builtin, name) else no()

    return by_case(b, owner, one)


def _may_be_builtin(found: Class, name: str) -> bool:
    if getattr(found.type, "is_tuple", False):
        return name[0] == "_" or hasattr((), name)
    bases = (getattr(builtins, mark, object) for one in found.lineage for mark in one.marks)
    return name[:2] == "__" or any(hasattr(base, name) for base in bases)


def _constantly(value: Term) -> Callable[[], Term]:
    return lambda: value


_BUILTINS: dict[str, type] = {"None": type(None)} | {
    one.__name__: one for one in (bool, str, list, tuple, set, frozenset, dict, int, float)
}
