"""The type of a mutable object, which must hold all that is ever put in it.

`out = []` says nothing about the items. Where one is stored, the wider type is passed back to the
expression that made the object, and the function is inferred again with that in mind.
"""

import ast
from dataclasses import replace
from functools import partial
from typing import NoReturn

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.flows import flows
from ..ir.paths import ITEM, Path, changed_at, leads_to, reachable
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import family, holds_mutable, join
from ..refusals import mistyped
from . import arrays
from .emitter import Emitter
from .fit import wider


def grown(b: Emitter, type_: Type, path: Path, wanted: Type) -> Type:
    def joined(inner: Type) -> Type:
        return join(inner, wanted) if family(inner) == family(wanted) else inner

    def widen(record: t.Record, name: str, new: Type) -> None:
        if (record, name) in b.decisions.declared:
            cause = f"this needs {wanted}, but the field `{name}` is declared as"
            raise mistyped(
                f"{cause} {record.fields[name]}", "make the value and the annotation agree"
            )
        b.decisions.widen(record, name, new)

    return changed_at(type_, path, joined, widen)


def grow(b: Emitter, term: Term, wanted: Type, path: Path = ()) -> None:
    """The objects at this path must have the wanted type. For now, their variables say so."""
    if isinstance(term.type, t.Table):
        pool = term.type.pool
        b.decisions.make_room(
            t.Ref(pool), grown(b, pool.root.content, path[len((ITEM,)) :], wanted)
        )
    elif isinstance(term, ir.Var):
        if (larger := grown(b, term.type, path, wanted)) == term.type:
            return
        if b.decisions.nests(larger):
            _stop_nesting(b)
        term.type, b.guesses.is_stale = larger, True
        if term.site:
            known = b.guesses.grown.setdefault(term.site, {})
            known[path, family(wanted)] = join(known.get((path, family(wanted)), wanted), wanted)
        for source in term.sources:
            grow(b, source, wanted, path)
    else:
        operands = ir.children(term)
        for target, position, start in flows(term):
            if leads_to(target, path):
                grow(b, operands[position], wanted, start + path[len(target) :])


def _stop_nesting(b: Emitter) -> NoReturn:
    """Leaves it to the next round, in which the containers that have grown are in tables."""
    if not b.decisions.tries_by_key():
        for (_, node), known in b.guesses.grown.items():
            paths = [path for path, _ in known]
            b.decisions.learn(b.decisions.shared.setdefault(node, set()), [min(paths, key=len)])
    raise mistyped("the type of this keeps growing", "keep each variable to one type")


def with_room(b: Emitter, container: Term, wanted: Type) -> Term:
    """A variable for the container, at a type that is at least as wide."""
    container = b.operand(container)
    grow(b, container, wanted)
    return container


def for_field(b: Emitter, record: t.Record, name: str, value: Term) -> Term:
    """The value at the type of a field, once that has room for it."""
    held = record.fields.get(name, t.NEVER)
    if (record, name) not in b.decisions.declared:
        b.decisions.widen(record, name, wider(held, value))
    else:
        value = arrays.for_field(b, record, name, value)
    for path, inner in reachable(value.type) if (record, name) in b.decisions.declared else ():
        if isinstance(inner, t.Ref):
            held = changed_at(held, path, partial(_in_the_pool_of, b, inner), b.decisions.widen)
            b.decisions.widen(record, name, held)
    return b.convert(value, record.fields.get(name, t.REFUSED))


def _in_the_pool_of(b: Emitter, reference: t.Ref, content: Type) -> Type:
    return (
        b.decisions.pooled(reference, content) if family(content) == family(reference) else content
    )


def made_at(b: Emitter, node: ast.AST, value: Term, *, is_entry: bool = False) -> Term:
    """The value of an expression that may make objects, in the form that they turn out to need.

    An entry is on its way into a table already, so only its parts can be shared further.
    """
    if not holds_mutable(value.type) or (isinstance(value, ir.Var) and (value.site or value.name)):
        return value
    node = getattr(node, "stands_for", node)
    value, type_ = _marked(b, node, value), value.type
    for (path, _), wanted in b.guesses.grown.get((b.scope, node), {}).items():
        type_ = grown(b, type_, path, wanted)
    shared = b.decisions.shared.get(node, set()) - ({()} if is_entry else set())
    for path in sorted(shared, key=lambda path: (-len(path), str(path))):
        type_ = changed_at(type_, path, partial(_reference, b, node, path), b.decisions.widen)
    if type_ in b.decisions.shared_classes and not is_entry:
        type_ = b.decisions.reference(type_, type_)
    return value if type_ == value.type else _marked(b, node, b.convert(value, type_))


def _reference(b: Emitter, node: ast.AST, path: Path, content: Type) -> Type:
    return b.decisions.reference((node, path, family(content)), content)


def _marked(b: Emitter, node: ast.AST, value: Term) -> Term:
    if not holds_mutable(value.type):
        return value
    if isinstance(value, ir.Build):
        return replace(value, site=(b.scope, node))
    return b.let(ir.Apply(value.type, logic.ALIAS, (value,), site=(b.scope, node)))
