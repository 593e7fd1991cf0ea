"""Global names, and the values that a class's body gives."""

import ast
import builtins
import copy
from functools import cache
from typing import cast

from ... import _types as t
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import holds_mutable, holds_reference
from ..library import prelude, table
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import Defined, External, Symbol
from ..sources.scopes import COMPREHENSIONS, is_local, mentions, root_name
from ..syntax import nodes
from .frames import Inferrer
from .inlining import lasting, value_in
from .variables import static


def global_symbol(b: Inferrer, node: ast.expr) -> Symbol | None:
    root = root_name(node)
    if not root or is_local(root) or not isinstance(node, ast.Name | ast.Attribute):
        return None
    if root.startswith(nodes.BUILTIN):
        return External(root.removeprefix(nodes.BUILTIN))
    if b.module is b.program.prelude:
        return External(ast.unparse(node))
    symbol = b.program.modules.symbol(b.module, node)
    is_member = isinstance(symbol, External) and symbol.name.rpartition(".")[0] in table.CONSTANTS
    return None if is_member else symbol


def external(b: Inferrer, node: ast.expr) -> str | None:
    try:
        symbol = global_symbol(b, node)
    except Refusal:
        return None
    return symbol.name if isinstance(symbol, External) else None


def error_class(b: Inferrer, symbol: Symbol | None) -> type[BaseException] | None:
    """The exception class that a name means. A user's is a class made here, with the same bases."""
    match symbol:
        case External(name):
            found = getattr(builtins, name, None)
            return found if isinstance(found, type) and issubclass(found, BaseException) else None
        case Defined(module, name, ast.ClassDef() as statement):
            if statement not in b.program.error_classes:
                symbols = (b.program.modules.symbol(module, base) for base in statement.bases)
                bases = tuple(filter(None, (error_class(b, base) for base in symbols)))
                if not bases:
                    return None
                plain = (isinstance(one, ast.Pass | ast.Expr) for one in statement.body)
                has_code = not all(plain) or statement.decorator_list or hasattr(bases[0], "symbol")
                marks = {"symbol": symbol} if has_code else {}
                b.program.error_classes[statement] = type(name, bases, marks)
            b.program.use(symbol)
            return b.program.error_classes[statement]
    return None


def global_value(b: Inferrer, symbol: Symbol) -> Term:
    if error := error_class(b, symbol):
        return static(error.__name__, error)
    match symbol:
        case External(name) if b.module is b.program.prelude and (
            own := b.program.from_prelude(name)
        ):
            return static(own.label, own)
        case External("NotImplemented" | "object" as name):
            return static(name, symbol)
        case External(name) if name in table.CONSTANTS:
            found = table.CONSTANTS[name]
            return ir.Build(found, ()) if isinstance(found, table.Native) else ir.constant(found)
        case External(name) if name in prelude.FUNCTIONS:
            written = prelude.FUNCTIONS[name]
            return static(name, b.program.functions.own(b.program.prelude, written, b.at[1]))
        case External(name) if name in table.FUNCTIONS or table.unbound_method(name):
            return static(name, symbol)
        case External(name):
            raise table.unknown_function(name)
        case Defined(statement=ast.ClassDef()):
            b.program.use(symbol)
            annotations = b.program.annotations
            return static(symbol.name, annotations.classes[annotations.defined(symbol)])
        case Defined(module, _, ast.FunctionDef() as node):
            b.program.use(symbol)
            function = b.program.functions.top_level(module, node)
            return static(function.label, function)
        case Defined(statement=ast.Assign() | ast.AnnAssign()):
            value = b.constant(b.program.functions.constant(symbol))
            b.program.use(
                symbol, is_mutable=holds_mutable(value.type) or holds_reference(value.type)
            )
            ranks = (rank for one in t.within(value.type) for rank in getattr(one, "ranks", ()))
            b.program.modules.axes[symbol] = max(ranks, default=0) * (
                not holds_reference(value.type)
            )
            return lasting(b, value, is_made_once=True)
        case Defined():
            hint = "bind it with a plain assignment or `def`"
            raise unsupported(f"the way that `{symbol.name}` is defined", hint)
    raise mistyped("a module is not a value", "name something in it")


def class_value(b: Inferrer, found: Class, name: str) -> Term:
    """A default, a class constant or the value of an enum's member."""
    node = _with_owner_named(found, name)
    if clash := {*found.values, *found.methods}.intersection(mentions([node])):
        what = f"a value that reads the class's own `{min(clash)}`"
        refusal = unsupported(what, "use a constant of the module", node)
        refusal.module = found.module
        raise refusal
    return value_in(b, found.module, node, getattr(found.type, "fields", {}).get(name))


@cache
def _with_owner_named(found: Class, name: str) -> ast.expr:
    """In a class's body, `A` is an earlier constant of that class, outside comprehensions."""
    earlier = set(list(found.values)[: list(found.values).index(name)]) - set(found.fields)
    node = found.values[name]
    if isinstance(found.type, t.Enum) or not earlier.intersection(mentions([node])):
        return node

    class Named(ast.NodeTransformer):
        def visit(self, part: ast.AST) -> ast.AST:
            if isinstance(part, ast.Name) and part.id in earlier:
                owner = nodes.read(part, found.type.name)
                return nodes.at(part, ast.Attribute(owner, part.id, ast.Load()))
            return (
                part
                if isinstance(part, (ast.Lambda, *COMPREHENSIONS))
                else self.generic_visit(part)
            )

    return cast(ast.expr, Named().visit(copy.deepcopy(node)))
