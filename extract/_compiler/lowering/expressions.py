"""Expressions, by their kind of node."""

import ast
from collections.abc import Callable
from typing import Any

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import height, members
from ..library import arithmetic, comparison, subscripts, text
from ..refusals import REWRITES, Refusal, unsupported
from ..sources.scopes import effects, is_local, written
from . import attributes, calls, closures, comprehensions, conditions, displays, ownership
from .builder import Builder, Given
from .cases import plain
from .conversion import accepts


def expression(b: Builder, node: ast.expr, hint: Type | None) -> Term:
    reads = dict(b.reads)
    try:
        term = _narrowed(b, node) or _lowered(b, node, hint)
        if not height(term.type):
            b.release(reads)
        return _as_hinted(b, plain(b, term), hint)
    except Refusal as refusal:
        if refusal.node is None and hasattr(node, "lineno"):
            refusal.node = node
        raise


def _narrowed(b: Builder, node: ast.expr) -> Term | None:
    key = conditions.path_key(node)
    if key is None or isinstance(node, ast.Name) or key not in b.variables:
        return None
    ownership.read(b, key.partition(".")[0])
    return b.variables[key].term


def _lowered(b: Builder, node: ast.expr, hint: Type | None) -> Term:
    if lower := _LOWERINGS.get(type(node)):
        return lower(b, node, hint)
    raise unsupported(
        *REWRITES.get(type(node).__name__, ("this expression", "write it more plainly"))
    )


def _as_hinted(b: Builder, term: Term, hint: Type | None) -> Term:
    """A hint settles what the value leaves open: which Literal, or a container of what."""
    is_open = (term.type == t.STR and isinstance(term, ir.Const)) or t.NEVER in t.within(term.type)
    if hint is None or not is_open:
        return term
    fitting = [member for member in members(hint) if accepts(member, term)]
    return b.convert(term, fitting[0]) if fitting else term


def _constant(b: Builder, node: ast.Constant, hint: Type | None) -> Term:
    if isinstance(node.value, bytes | complex) or node.value is ...:
        raise unsupported(f"a value of type {type(node.value).__name__}", "use ints or a string")
    return ir.constant(node.value)


def _name(b: Builder, node: ast.Name, hint: Type | None) -> Term:
    if not is_local(node.id):
        return attributes.global_value(b, b.instances.modules.resolve(b.module, node.id))
    binding = ownership.binding_of(b, node.id)
    if not binding.is_function:
        return ownership.read(b, node.id)
    if changed := effects(closures.function_of(binding).node):
        what = f"passing on a function that changes `{written(min(changed))}`"
        raise unsupported(what, "call it by its name, in a for loop")
    return closures.closure(b, binding)


def _walrus(b: Builder, node: ast.NamedExpr, hint: Type | None) -> Term:
    name = node.target.id
    if b.lambda_depth and (name in b.live_after or name in b.variables):
        raise unsupported(
            f"assigning `{written(name)}`, which is used outside the comprehension,",
            "use a for loop",
        )
    if name in b.captures:
        what = f"assigning `{written(name)}` in a statement that uses a function that reads it"
        raise unsupported(what, "assign it in a statement of its own")
    ownership.bind(b, name, b.expression(node.value, hint))
    b.walruses.append(name)
    b.movable -= {name}
    return ownership.read(b, name)


def _unary(b: Builder, node: ast.UnaryOp, hint: Type | None) -> Term:
    if isinstance(node.op, ast.Not):
        return ir.negation(conditions.truth_value(b, node.operand))
    return arithmetic.unary(b, node.op, b.expression(node.operand))


def _binary(b: Builder, node: ast.BinOp, hint: Type | None) -> Term:
    hint = hint if isinstance(hint, t.Sequence | t.Set) else None
    left = b.expression(node.left, hint)
    return arithmetic.binary(b, node.op, left, b.expression(node.right, hint))


def _compare(b: Builder, node: ast.Compare, hint: Type | None) -> Term:
    def chain(left: Term, position: int) -> Term:
        operator, operand = node.ops[position], node.comparators[position]
        if position == len(node.ops) - 1:
            return comparison.compare(b, operator, left, operand)
        right = b.atom(b.expression(operand))
        holds = comparison.compare(b, operator, left, Given(right))
        return b.select(holds, lambda: chain(right, position + 1), lambda: ir.constant(False))

    return chain(b.expression(node.left), 0)


_LOWERINGS: dict[type, Callable[[Builder, Any, Type | None], Term]] = {
    Given: lambda b, node, hint: node.term,
    ast.Constant: _constant,
    ast.Name: _name,
    ast.NamedExpr: _walrus,
    ast.UnaryOp: _unary,
    ast.BinOp: _binary,
    ast.Compare: _compare,
    ast.BoolOp: conditions.boolean_operation,
    ast.IfExp: conditions.conditional,
    ast.Tuple: displays.tuple_display,
    ast.List: displays.list_display,
    ast.Set: displays.set_display,
    ast.Dict: displays.dict_display,
    ast.ListComp: comprehensions.list_comprehension,
    ast.SetComp: comprehensions.set_comprehension,
    ast.DictComp: comprehensions.dict_comprehension,
    ast.GeneratorExp: comprehensions.generator,
    ast.Attribute: lambda b, node, hint: attributes.attribute(b, node),
    ast.Subscript: lambda b, node, hint: subscripts.subscript(b, node),
    ast.JoinedStr: lambda b, node, hint: text.formatted_string(b, node),
    ast.Lambda: lambda b, node, hint: closures.closure(b, closures.local_function(b, node)),
    ast.Call: calls.call,
}
