"""Expressions, by their kind of node."""

import ast
from collections.abc import Callable
from typing import Any

from ... import _types as t
from ..._types import Type
from ..emitter.cases import has_cases, in_each, plain
from ..emitter.environment import Binding
from ..emitter.fit import accepts
from ..emitter.growth import made_at
from ..ir import terms as ir
from ..ir.runtime.logic import negation
from ..ir.terms import Term
from ..lattice import holds_mutable, members
from ..library import arithmetic, comparison, subscripts
from ..library.arrays.indexing import new_slice
from ..refusals import REWRITES, unsupported
from ..sources.scopes import bindings, is_local
from ..syntax.nodes import Inline
from . import attributes, calls, conditions, displays, names, variables
from .frames import Given, Inferrer

Write = Callable[[Inferrer, Any, Type | None], Term]


def expression(b: Inferrer, node: ast.expr, hint: Type | None) -> Term:
    def write() -> Term:
        if not (kind := _KINDS.get(type(node))):
            what = REWRITES.get(type(node).__name__, ("this expression", "write it more plainly"))
            raise unsupported(*what)
        return _as_hinted(b, plain(b, kind(b, node, hint)), hint)

    refused = b.refused
    term = b.guarded(node, write)
    is_function = isinstance(term.type, t.Closure)
    if not is_function and (b.refused != refused or t.REFUSED in t.within(term.type)):
        b.refused += 1
        for name in bindings([node]) if b.refused > refused + 1 else ():
            b.variables.setdefault(b.frame.key(name), Binding(ir.Const(t.REFUSED, None)))
        return ir.Const(t.REFUSED, None)
    return term


def _as_hinted(b: Inferrer, term: Term, hint: Type | None) -> Term:
    """A hint settles what the value leaves open: which Literal, or a container of what."""
    if hint is None or (isinstance(term, ir.Var) and holds_mutable(term.type) and term.name):
        return term
    is_open = (term.type == t.STR and isinstance(term, ir.Const)) or t.NEVER in t.within(term.type)
    fitting = [member for member in members(hint) if is_open and accepts(member, term)]
    return b.convert(term, fitting[0]) if fitting else term


def _constant(b: Inferrer, node: ast.Constant, hint: Type | None) -> Term:
    if node.value is ...:
        return ir.Const(t.ELLIPSIS, None)
    if isinstance(node.value, bytes | complex):
        raise unsupported(
            f"a value of type {type(node.value).__name__}", "keep its parts in a tuple"
        )
    return ir.constant(node.value)


def _name(b: Inferrer, node: ast.Name, hint: Type | None) -> Term:
    if is_local(node.id):
        return variables.read(b, node.id)
    symbol = names.global_symbol(b, node)
    assert symbol is not None
    return names.global_value(b, symbol)


def _walrus(b: Inferrer, node: ast.NamedExpr, hint: Type | None) -> Term:
    variables.bind(b, node.target.id, b.expression(node.value, hint))
    return variables.read(b, node.target.id)


def _unary(b: Inferrer, node: ast.UnaryOp, hint: Type | None) -> Term:
    if isinstance(node.op, ast.Not):
        return negation(b.truth_value(node.operand))
    return arithmetic.unary(b, node.op, b.expression(node.operand))


def _binary(b: Inferrer, node: ast.BinOp, hint: Type | None) -> Term:
    hint = hint if isinstance(hint, t.Sequence | t.Set) else None
    left = b.expression(node.left, hint)
    return arithmetic.binary(b, node.op, left, b.expression(node.right, hint))


def _compare(b: Inferrer, node: ast.Compare, hint: Type | None) -> Term:
    def chain(left: Term, position: int) -> Term:
        operator, operand = node.ops[position], node.comparators[position]
        if position < len(node.ops) - 1:
            right = b.atom(b.expression(operand))
            holds = comparison.compare(b, operator, left, right)
            false = ir.Const(t.BOOL if holds.type == t.BOOL else t.NP_BOOL, False)
            return b.select(
                comparison.truth(b, holds), lambda: chain(right, position + 1), lambda: false
            )
        is_lookup = isinstance(operator, ast.In | ast.NotIn) and not holds_mutable(left.type)
        if is_lookup and isinstance(operand, ast.Set):
            # A set that is written out need not be built to look in it.
            return comparison.compare(b, operator, left, displays.set_items(b, operand, None))
        return comparison.compare(b, operator, left, b.expression(operand))

    return chain(b.expression(node.left), 0)


def key_of(b: Inferrer, index: ast.expr) -> Term | subscripts.Bounds:
    if not isinstance(index, ast.Slice):
        return b.expression(index)
    parts = (index.lower, index.upper, index.step)
    return subscripts.Bounds(*(b.expression(part) if part else ir.constant(None) for part in parts))


def _slice(b: Inferrer, node: ast.Slice, hint: Type | None) -> Term:
    ends = (node.lower, node.upper, node.step)
    return new_slice(b, *(b.expression(end) if end else ir.constant(None) for end in ends))


def _subscript(b: Inferrer, node: ast.Subscript, hint: Type | None) -> Term:
    container = b.expression(node.value)
    if (generic := attributes.class_named(container)) and isinstance(generic.type, t.Record):
        return container
    key = key_of(b, node.slice)
    key = b.atom(key) if has_cases(container) and isinstance(key, Term) else key
    value = in_each(b, container, lambda one: subscripts.item(b, one, key))
    return made_at(b, node, value) if isinstance(key, subscripts.Bounds) else value


def _inline(b: Inferrer, node: Inline, hint: Type | None) -> Term:
    function = b.program.functions.nested(b.frame.function, node.definition, is_inline=True)
    return variables.closure(b, function)


def _making(write: Write) -> Write:
    return lambda b, node, hint: made_at(b, node, write(b, node, hint))


_KINDS: dict[type, Write] = {
    Given: lambda b, node, hint: node.term,
    Inline: _inline,
    ast.Constant: _constant,
    ast.Name: _name,
    ast.NamedExpr: _walrus,
    ast.UnaryOp: _unary,
    ast.BinOp: _making(_binary),
    ast.Compare: _compare,
    ast.BoolOp: conditions.boolean_operation,
    ast.IfExp: conditions.conditional,
    ast.Tuple: displays.tuple_display,
    ast.List: _making(displays.list_display),
    ast.Set: _making(displays.set_display),
    ast.Dict: _making(displays.dict_display),
    ast.Attribute: lambda b, node, hint: attributes.attribute(b, node),
    ast.Subscript: _subscript,
    ast.Slice: _slice,
    ast.Call: calls.call,
}
