"""Users' classes, as their statements declare them.

A hook that would change what making an object or naming an attribute means is refused.
"""

import ast
import builtins
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ... import _types as t
from ..._types import Type
from ..refusals import Refusal, unsupported
from .modules import Module, Modules
from .scopes import bindings, constant_of, mentions, parameters

NameOf = Callable[[ast.expr], str | None]

_ENUMS: dict[tuple[str | None, ...], Type | None] = {
    ("enum.Enum",): None,
    ("enum.IntEnum",): t.INT,
    ("int", "enum.Enum"): t.INT,
    ("enum.StrEnum",): t.STR,
    ("str", "enum.Enum"): t.STR,
}
# They give an instance nothing.
_EMPTY_BASES = ("object", "abc.ABC", "typing.Generic", "typing.Protocol", "typing.TypedDict")
_HOOKS = """new del getattr getattribute setattr delattr get set delete set_name init_subclass class
class_getitem dict instancecheck subclasscheck subclasshook reduce reduce_ex getstate setstate
getnewargs getnewargs_ex replace"""
_OPERATORS = "add sub mul truediv floordiv mod and or xor lshift rshift pow matmul neg invert"
_OF_ENUMS = f"{_OPERATORS} contains getitem str repr"
_DATACLASS = {"init": True, "repr": True, "eq": True, "match_args": True} | dict.fromkeys(
    ("frozen", "order", "slots", "kw_only", "unsafe_hash", "weakref_slot"), False
)
ORDERS = ("__lt__", "__le__", "__gt__", "__ge__")


@dataclass(frozen=True)
class Field:
    """Of a dataclass or a `NamedTuple`."""

    owner: "Class"
    annotation: ast.expr
    is_keyword: bool = False
    is_taken: bool = True
    is_compared: bool = True
    is_shown: bool = True
    # An `InitVar` only goes to `__post_init__`.
    is_stored: bool = True
    # Otherwise it may inherit a default.
    is_assigned: bool = False


@dataclass(eq=False)
class Class:
    type: t.Record | t.Enum
    module: Module
    statement: ast.ClassDef
    base: "Class | None" = None
    methods: dict[str, ast.FunctionDef] = field(default_factory=dict)
    setters: dict[str, ast.FunctionDef] = field(default_factory=dict)
    # A field's default, a class constant, or an enum member's value.
    values: dict[str, ast.expr] = field(default_factory=dict)
    # The fields whose default comes from a factory.
    made_afresh: set[str] = field(default_factory=set)
    # With those that it inherits.
    fields: dict[str, Field] = field(default_factory=dict)
    # The methods that a decorator writes.
    generated: set[str] = field(default_factory=set)
    # What a class pattern's positions stand for, and the only attributes that can be set.
    positions: tuple[str, ...] = ()
    slots: set[str] | None = None
    # Whether its text is just its name and all its fields.
    has_plain_text: bool = True
    # The external classes among its bases.
    marks: set[str] = field(default_factory=set)

    @property
    def lineage(self) -> list["Class"]:
        return [self, *self.base.lineage] if self.base else [self]

    def owner_of(self, name: str) -> "Class | None":
        """The class in which Python finds this attribute."""
        for one in self.lineage:
            is_value = name in one.values and name not in one.made_afresh
            if is_value or name in one.methods or name in one.generated:
                return one
        return None

    def writes(self, name: str) -> bool:
        """Whether the user wrote the method that has this name."""
        owner = self.owner_of(name)
        return owner is not None and name in owner.methods

    def answers(self, name: str) -> bool:
        """Whether `generated.py` has the method that has this name."""
        owner = self.owner_of(name) or (self.owner_of("__eq__") if name == "__ne__" else None)
        return (
            owner is not None and name != "__init__" and name not in {*owner.methods, *owner.values}
        )

    def default_owner(self, name: str) -> "Class | None":
        owner = self.fields[name].owner
        found = (
            owner if name in owner.values or self.fields[name].is_assigned else owner.owner_of(name)
        )
        return found if found and name in found.values else None

    @property
    def is_abstract(self) -> bool:
        visible = {name: node for one in self.lineage[::-1] for name, node in one.methods.items()}
        return "typing.Protocol" in self.marks or (
            any({"abc.ABC", "typing.Protocol"} & one.marks for one in self.lineage)
            and any(
                self.writes(name) and ast.unparse(decorator).endswith("abstractmethod")
                for name, node in visible.items()
                for decorator in node.decorator_list
            )
        )

    @property
    def is_dict(self) -> bool:
        """A `TypedDict` has no instances: calling it gives a plain dict."""
        return "typing.TypedDict" in self.lineage[-1].marks

    @property
    def is_exception(self) -> bool:
        return any(_is_exception(name) for one in self.lineage for name in one.marks)

    @cached_property
    def words(self) -> set[str]:
        """The names and attributes that its text mentions, and that of its bases."""
        nodes = (node for one in self.lineage for node in ast.walk(one.statement))
        return {getattr(node, "attr", getattr(node, "id", "")) for node in nodes}

    @cached_property
    def assigned(self) -> set[str]:
        """The attributes that the text of its methods assigns to `self`."""
        return {
            mangled(node.attr, one.type.name)
            for one in self.lineage
            for method in [*one.methods.values(), *one.setters.values()]
            for own in parameters(method)[:1]
            for node in ast.walk(method)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if getattr(node.value, "id", None) == own.arg
        }


def mangled(name: str, owner: str) -> str:
    is_private = name.startswith("__") and not name.endswith("__") and owner.strip("_")
    return f"_{owner.lstrip('_')}{name}" if is_private else name


def _is_among(name: str, words: str) -> bool:
    return name[:2] == name[-2:] == "__" and name[2:-2] in words.split()


def _is_exception(name: str) -> bool:
    return isinstance(found := getattr(builtins, name, None), type) and issubclass(found, Exception)


def _head(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(inner) | ast.Subscript(inner):
            return inner
    return node


def read_class(
    modules: Modules,
    module: Module,
    statement: ast.ClassDef,
    class_of: Callable[[ast.expr], Class],
) -> Class:
    """Its fields have no types yet. `class_of` reads a base."""

    def name_of(node: ast.expr) -> str | None:
        return modules.external(module, _head(node))

    found = _with_bases(module, statement, name_of, class_of)
    options: dict[str, bool] | None = None
    is_total = False
    for decorator in statement.decorator_list:
        name = name_of(decorator)
        is_plain = isinstance(found.type, t.Record) and not found.type.is_tuple
        if name == "dataclasses.dataclass" and is_plain and options is None:
            options = _options(decorator)
        elif name == "functools.total_ordering" and is_plain:
            is_total = True
        elif name not in ("typing.final", "enum.unique", "typing.runtime_checkable"):
            hint = "write what it does into the class itself"
            raise unsupported("this decorator of a class", hint, decorator)
    if options is not None or getattr(found.type, "is_tuple", False) or found.is_dict:
        _read_fields(found, name_of, (options or {}).get("kw_only", False))
    for member in statement.body:
        _read_member(found, member, name_of)
    for method in found.methods.values():
        defaults = [*method.args.defaults, *filter(None, method.args.kw_defaults)]
        if clash := {*found.values, *found.methods}.intersection(mentions(defaults)):
            what = f"a default that reads the class's own `{min(clash)}`"
            raise unsupported(what, "use a constant of the module", method)
    if isinstance(found.type, t.Enum):
        _number_members(found, name_of, tuple(map(name_of, statement.bases)))
        found.type.members = tuple(found.values)
    elif not found.type.is_tuple:
        _describe(found, found.type, options, is_total)
    return found


def _with_bases(
    module: Module, statement: ast.ClassDef, name_of: NameOf, class_of: Callable[[ast.expr], Class]
) -> Class:
    names, origin = tuple(map(name_of, statement.bases)), module.origin(statement)
    marks = set(filter(None, names))
    for keyword in statement.keywords:
        if (keyword.arg, name_of(keyword.value)) != ("metaclass", "abc.ABCMeta"):
            hint = "write what they do into the class itself"
            raise unsupported("a class with options", hint, keyword.value)
        marks.add("abc.ABC")
    if names in _ENUMS:
        enum = t.Enum(statement.name, origin, mixin=_ENUMS[names])
        return Class(enum, module, statement, has_plain_text=enum.mixin is None)
    record = t.Record(statement.name, origin, is_tuple=names[:1] == ("typing.NamedTuple",))
    found = Class(record, module, statement, marks=marks)
    for node, name in list(zip(statement.bases, names, strict=True))[record.is_tuple :]:
        if name in _EMPTY_BASES or _is_exception(name or ""):
            continue
        if name:
            hint = "keep such a value in an attribute, and call its methods"
            raise unsupported(f"inheritance from `{name}`", hint, node)
        if found.base or any(
            _is_exception(one or "") for one in names[: statement.bases.index(node)]
        ):
            raise unsupported("a second base class", "move its methods into the first", node)
        found.base = base = class_of(_head(node))
        if not isinstance(base.type, t.Record) or base.type.is_tuple:
            raise unsupported(f"inheritance from {base.type}", "define the class in full", node)
        found.fields, found.positions = dict(base.fields), base.positions
    return found


def _flags(call: ast.expr, known: tuple[str, ...]) -> Iterator[tuple[str, bool]]:
    for keyword in call.keywords if isinstance(call, ast.Call) else ():
        if keyword.arg in known and type(value := constant_of(keyword.value)) is bool:
            yield str(keyword.arg), value
        elif keyword.arg not in ("default", "default_factory", "metadata"):
            hint = "write it as True or False" if keyword.arg in known else "do without it"
            raise unsupported(f"the option `{keyword.arg}`", hint, keyword.value)


def _options(decorator: ast.expr) -> dict[str, bool]:
    return _DATACLASS | dict(_flags(decorator, tuple(_DATACLASS)))


def _read_fields(found: Class, name_of: NameOf, is_keyword: bool) -> None:
    for member in found.statement.body:
        if not (isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name)):
            continue
        name, annotation = mangled(member.target.id, found.type.name), member.annotation
        marker = ast.unparse(_head(annotation)).strip("'").partition("[")[0].rpartition(".")[2]
        is_keyword |= marker == "KW_ONLY"
        if marker in ("ClassVar", "KW_ONLY"):
            continue
        given = member.value
        is_described = isinstance(given, ast.Call) and name_of(given) == "dataclasses.field"
        known = ("init", "repr", "compare", "kw_only")
        flags = dict(_flags(given, known)) if given and is_described else {}
        found.has_plain_text &= flags.get("repr", True)
        found.fields[name] = Field(
            found,
            annotation,
            flags.get("kw_only", is_keyword),
            flags.get("init", True),
            flags.get("compare", True),
            flags.get("repr", True),
            marker != "InitVar",
            given is not None,
        )
    taken = (name for name, one in found.fields.items() if one.is_taken and not one.is_keyword)
    found.positions = tuple(taken)


def _read_member(found: Class, member: ast.stmt, name_of: NameOf) -> None:
    match member:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            name = mangled(name, found.type.name)
        case _:
            raise unsupported("this statement in a class", "keep to fields and methods", member)
    decorators = list(map(ast.unparse, getattr(member, "decorator_list", ())))
    if isinstance(member, ast.FunctionDef) and f"{member.name}.setter" in decorators:
        found.setters[name] = member
        return
    if any(one.rpartition(".")[2] == "overload" for one in decorators):
        return
    is_field = name in found.fields and found.fields[name].owner is found
    if name in {*found.methods, *found.values} or (is_field and hasattr(member, "body")):
        raise Refusal("rebound", f"`{name}` is defined twice", "remove the earlier one", member)
    _require_harmless(found, name, member)
    is_method = isinstance(member, ast.FunctionDef)
    is_kept_apart = is_method or "ClassVar" in ast.unparse(
        getattr(member, "annotation", ast.Pass())
    )
    if (name in found.fields and is_kept_apart) or (
        is_field and found.base and found.base.writes(name)
    ):
        raise unsupported(
            f"`{name}`, which is a field in only one of two classes,", "rename it", member
        )
    match member if isinstance(member, ast.FunctionDef) else member.value:
        case ast.FunctionDef() as method:
            found.methods[name] = method
        case ast.Name(other) if other in found.methods:
            found.methods[name] = found.methods[other]
            found.setters |= {name: found.setters[other]} if other in found.setters else {}
        case ast.Tuple(names) | ast.List(names) if _is_among(name, "slots match_args"):
            listed = tuple(str(constant_of(one)) for one in names)
            if name == "__slots__":
                found.slots = {mangled(one, found.type.name) for one in listed}
            else:
                found.positions = listed
        case ast.expr() if name.startswith("__"):
            raise unsupported(f"`{name}`", "define it with `def`, or do without it", member)
        case ast.Call() as call if is_field and name_of(call) == "dataclasses.field":
            _read_default(found, name, call)
        case ast.expr() as value:
            found.values[name] = value
    found.has_plain_text &= not _is_among(name, "str repr format")


def _require_harmless(found: Class, name: str, member: ast.stmt) -> None:
    type_, is_special = found.type, name.startswith("__")
    if isinstance(type_, t.Enum):
        is_hook = name in ("name", "value") or name[0] == name[-1] == "_"
        is_refused = is_hook and not _is_among(name, "str repr" if type_.mixin else _OF_ENUMS)
    elif type_.is_tuple:
        is_refused = is_special and not _is_among(name, "str repr")
    else:
        is_refused = _is_among(name, _HOOKS)
    if is_refused:
        raise unsupported(f"`{name}`", "use an ordinary method, with a plain name", member)


def _read_default(found: Class, name: str, call: ast.Call) -> None:
    for keyword in call.keywords:
        if keyword.arg == "default":
            found.values[name] = keyword.value
        elif keyword.arg == "default_factory":
            found.made_afresh.add(name)
            found.values[name] = ast.copy_location(ast.Call(keyword.value, [], []), keyword.value)


def _describe(
    found: Class, record: t.Record, options: dict[str, bool] | None, is_total: bool
) -> None:
    """Tells the type how its instances change and compare."""
    base, given = found.base, options or {}
    found.generated = {f"__{name}__" for name in ("init", "repr", "eq") if given.get(name)}
    found.generated |= set(ORDERS if given.get("order") else ())
    found.generated -= set(found.methods)
    if is_total:
        found.generated |= {name for name in ORDERS if not found.owner_of(name)}
    if given.get("slots") and "super" in mentions(found.methods.values()):
        raise unsupported("`super` in a dataclass with `slots=True`", "name the base class")
    if given.get("match_args") is False and "__match_args__" not in bindings(found.statement.body):
        found.positions = base.positions if base else ()
    if given.get("slots"):
        found.slots = set(found.fields)
    if found.is_exception or "__dict__" in (found.slots or ()):
        found.slots = None
    if found.slots is not None and base:
        found.slots = None if base.slots is None else found.slots | base.slots
    found.has_plain_text &= "__repr__" in found.generated and not base and given["frozen"]
    record.is_frozen = given.get("frozen", bool(base and not base.type.is_mutable))
    record.is_ordered = bool(given.get("order"))
    names = (name for one in found.lineage for name in [*one.methods, *one.generated])
    record.specials = frozenset(n for n in names if n[:2] == "__" and found.writes(n))
    record.specials |= {name for name in ORDERS if found.owner_of(name) and not record.is_ordered}
    if (comparer := found.owner_of("__eq__")) is None:
        record.compared = "identity"
    elif record.specials & {"__eq__", "__ne__"}:
        record.compared = "method"
    else:
        fields = comparer.fields.items()
        record.compared = tuple(n for n, one in fields if one.is_compared and one.is_stored)
    is_whole = all(one.is_taken and one.is_stored for one in found.fields.values())
    record.takes_fields = record.is_frozen and is_whole and not found.writes("__init__")


def _number_members(found: Class, name_of: NameOf, bases: tuple[str | None, ...]) -> None:
    """Gives each `auto()` its value."""
    last: object = 0
    for name, node in found.values.items():
        if isinstance(node, ast.Call) and name_of(node) == "enum.auto":
            if type(last) is not int and bases != ("enum.StrEnum",):
                raise unsupported("auto() after such a value", "write the value out", node)
            value = name.lower() if bases == ("enum.StrEnum",) else last + 1  # type: ignore[operator]
            node = found.values[name] = ast.copy_location(ast.Constant(value), node)
        current = getattr(node, "value", None)
        rising = type(current) is int and type(last) is int and current >= last
        last = current if rising else None
    if not found.values:
        raise unsupported("an enum without members", "give it one")
