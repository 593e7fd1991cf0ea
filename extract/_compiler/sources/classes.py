"""Frozen dataclasses, NamedTuples and enums. What would change their plain meaning is refused."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field

from ... import _types as t
from ..._types import Type
from ..refusals import Refusal, unsupported
from .modules import Module, Modules
from .scopes import mentions

_ENUMS: dict[tuple[str | None, ...], Type | None] = {
    ("enum.Enum",): None,
    ("enum.IntEnum",): t.INT,
    ("int", "enum.Enum"): t.INT,
    ("enum.StrEnum",): t.STR,
    ("str", "enum.Enum"): t.STR,
}
_OPERATORS = "add sub mul truediv floordiv mod and or xor lshift rshift pow matmul neg invert"
# Any other special method changes what a builtin operation means.
_SPECIAL = {f"__{name}__" for name in f"{_OPERATORS} contains getitem str repr post_init".split()}
_DATACLASS_OPTIONS = {"frozen", "order", "slots", "kw_only", "eq", "repr", "unsafe_hash"}


@dataclass(eq=False)
class Class:
    type: t.Record | t.Enum
    module: Module
    statement: ast.ClassDef
    methods: dict[str, ast.FunctionDef] = field(default_factory=dict)
    # A field's default, a class constant, or an enum member's value.
    values: dict[str, ast.expr] = field(default_factory=dict)
    # The fields whose default comes from a factory.
    made_afresh: set[str] = field(default_factory=set)
    keyword_only: bool = False
    has_plain_text: bool = True


def read_class(
    modules: Modules, module: Module, statement: ast.ClassDef, type_of: Callable[[ast.expr], Type]
) -> Class:
    def name_of(node: ast.expr) -> str | None:
        return modules.external(module, node.func if isinstance(node, ast.Call) else node)

    bases = tuple(map(name_of, statement.bases))
    decorators = [
        node
        for node in statement.decorator_list
        if name_of(node) not in ("typing.final", "enum.unique")
    ]
    origin = module.origin(statement)
    if statement.keywords:
        raise unsupported("a class with options", "remove them", statement.keywords[0].value)
    if bases in _ENUMS and not decorators:
        found = Class(t.Enum(statement.name, origin, mixin=_ENUMS[bases]), module, statement)
        found.has_plain_text = _ENUMS[bases] is None
    elif bases == ("typing.NamedTuple",) and not decorators:
        found = Class(t.Record(statement.name, origin, is_tuple=True), module, statement)
    elif bases:
        hint = "use separate frozen dataclasses, and a union of them"
        raise unsupported("inheritance", hint, statement.bases[0])
    elif [name_of(node) for node in decorators] == ["dataclasses.dataclass"]:
        options = _options(decorators[0])
        record = t.Record(statement.name, origin, is_ordered=options.get("order", False))
        found = Class(record, module, statement, keyword_only=options.get("kw_only", False))
        found.has_plain_text = options.get("repr", True)
    else:
        raise unsupported(f"the class `{statement.name}`", "make it a @dataclass(frozen=True)")
    for member in statement.body:
        _read_member(found, member, name_of, type_of)
    for method in found.methods.values():
        defaults = [*method.args.defaults, *filter(None, method.args.kw_defaults)]
        if clash := {*found.values, *found.methods}.intersection(mentions(defaults)):
            what = f"a default that reads the class's own `{min(clash)}`"
            raise unsupported(what, "use a constant of the module", method)
    if isinstance(found.type, t.Enum):
        _number_members(found, name_of, bases)
        found.type.members = tuple(found.values)
    return found


def _options(decorator: ast.expr) -> dict[str, bool]:
    options = {}
    for keyword in decorator.keywords if isinstance(decorator, ast.Call) else ():
        value = getattr(keyword.value, "value", None)
        option = (keyword.arg, value)
        if (
            keyword.arg not in _DATACLASS_OPTIONS
            or type(value) is not bool
            or option == ("eq", False)
        ):
            raise unsupported(f"the option `{keyword.arg}`", "remove it", keyword.value)
        options[str(keyword.arg)] = value
    if not options.get("frozen"):
        raise unsupported("a mutable dataclass", "write @dataclass(frozen=True)", decorator)
    return options


def _read_member(
    found: Class,
    member: ast.stmt,
    name_of: Callable[[ast.expr], str | None],
    type_of: Callable[[ast.expr], Type],
) -> None:
    value: ast.expr | None
    match member:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            pass
        case _:
            raise unsupported("this statement in a class", "keep to fields and methods", member)
    fields = found.type.fields if isinstance(found.type, t.Record) else {}
    if name in found.methods or name in found.values or name in fields:
        raise Refusal("rebound", f"`{name}` is defined twice", "remove one of them", member)
    hook = name.startswith("__") or (isinstance(found.type, t.Enum) and name[0] == name[-1] == "_")
    overrides = name in ("name", "value") and isinstance(found.type, t.Enum)
    overloads_tuple = isinstance(found.type, t.Record) and found.type.is_tuple
    if overrides or (hook and (name not in _SPECIAL or not isinstance(member, ast.FunctionDef))):
        raise unsupported(f"`{name}`", "use an ordinary method, with a plain name", member)
    if isinstance(member, ast.FunctionDef):
        found.has_plain_text &= name not in ("__str__", "__repr__")
        acts_as_other = overloads_tuple or getattr(found.type, "mixin", None)
        if hook and acts_as_other and name not in ("__str__", "__repr__"):
            raise unsupported(f"`{name}` on this kind of class", "use a frozen dataclass", member)
        found.methods[name] = member
        return
    value = member.value
    if isinstance(member, ast.AnnAssign) and isinstance(found.type, t.Record):
        if "ClassVar" not in ast.unparse(member.annotation):
            fields[name] = type_of(member.annotation)
        if isinstance(value, ast.Call) and name_of(value) == "dataclasses.field":
            value = _field_default(found, name, value)
    if value is not None:
        found.values[name] = value


def _field_default(found: Class, name: str, call: ast.Call) -> ast.expr | None:
    default = None
    for keyword in call.keywords:
        if keyword.arg == "default":
            default = keyword.value
        elif keyword.arg == "default_factory":
            found.made_afresh.add(name)
            default = ast.copy_location(ast.Call(keyword.value, [], []), keyword.value)
        elif keyword.arg == "repr":
            found.has_plain_text = False
        elif keyword.arg != "metadata":
            raise unsupported(f"`{keyword.arg}` on a field", "remove it", keyword.value)
    return default


def _number_members(
    found: Class, name_of: Callable[[ast.expr], str | None], bases: tuple[str | None, ...]
) -> None:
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
