"""Local variables, and the functions that capture them.

A function takes a copy of each variable that it reads: a `def` when it is called, a lambda or a
generator when it is made. Where that could differ from Python's late binding, the variable is a
cell.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ... import _types as t
from ..._types import Type
from ..emitter.cases import plain
from ..emitter.environment import Binding
from ..emitter.fit import wider
from ..emitter.growth import made_at, with_room
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import family, holds_mutable, is_single_use
from ..library.iteration import storable
from ..library.table import require_steady
from ..refusals import Refusal, unsupported
from ..sources.scopes import mentions, written
from ..syntax import nodes
from ..syntax.functions import Function
from .frames import Inferrer


def binding_of(b: Inferrer, name: str) -> Binding:
    if (binding := b.variables.get(b.frame.key(name))) is None:
        cause = f"`{written(name)}` is used before it is assigned"
        raise Refusal("name", cause, "give it a value first")
    return binding


def is_cell(term: Term) -> bool:
    return family(term.type) is t.Cell


def read(b: Inferrer, name: str) -> Term:
    binding = binding_of(b, name)
    if binding.is_function:
        return closure(b, function_of(binding))
    value = b.part(contents(b, binding.term), 0) if is_cell(binding.term) else binding.term
    if not isinstance(value.type, t.Unset):
        return value
    if b.frame.function.kind == "inline" and name in b.frame.function.own_names:
        # A comprehension's `:=` may have left a value when it last ran.
        b.require(b.op(logic.IS_SOME, value), None)
    found = b.op(logic.UNWRAP, value, raises=(UnboundLocalError,))
    if value is binding.term:
        b.variables[b.frame.key(name)] = replace(
            binding, term=found, narrowed_from=binding.original
        )
    return found


def _must_be_cell(b: Inferrer, name: str) -> bool:
    outermost = b.frame.function.outermost
    return name in outermost.assigned_from_within or (outermost, name) in b.decisions.cells


@cache
def node_of(function: Function, name: str) -> ast.AST:
    """A variable has no one expression, so this stands for where its object is made."""
    return ast.Name(name)


def _new_cell(b: Inferrer, name: str, value: Term) -> None:
    cell = ir.Build(t.Cell(value.type), (value,))
    hold(b, b.frame.key(name), made_at(b, node_of(b.frame.function, name), cell))


def hold(b: Inferrer, key: str, value: Term) -> None:
    is_open = isinstance(value, ir.Build) and (holds_mutable(value.type) or not value.items)
    if is_open or isinstance(value, ir.Var | ir.Const) or isinstance(value.type, t.Closure):
        value = b.atom(value)
    else:
        value = b.let(value)
    if isinstance(value, ir.Var) and not value.name:
        value.name = written(key)
    b.variables[key] = Binding(value)


def bind(b: Inferrer, name: str, value: Term) -> None:
    function, known = b.frame.function, b.variables.get(b.frame.key(name))
    if function.kind == "constant":
        require_steady(value.type)
    if is_single_use(value.type) and name not in function.read_once:
        value = made_at(b, node_of(function, f"{name} as a cursor"), storable(b, value))
    if known and is_cell(known.term):
        cell = contents(b, known.term)
        held = wider(t.parts(cell.type)[0], value)
        b.update(with_room(b, cell, t.Cell(held)), 0, b.convert(value, held))
    elif _must_be_cell(b, name):
        _new_cell(b, name, value)
    else:
        if known and name in function.captured_names:
            held_types = [value.type, *(pool.content for pool in b.decisions.pools.values())]
            held_types += [
                binding.term.type
                for key, binding in b.variables.items()
                if key in b.live or not is_single_use(binding.term.type)
            ]
            make_cells(b, held_types, only=(function.outermost, name))
        hold(b, b.frame.key(name), value)


def unbind(b: Inferrer, name: str) -> None:
    """`del name`, which raises unless it has a value."""
    if name in b.frame.function.captured_names or name not in b.frame.function.own_names:
        raise unsupported("deleting a variable that two functions share", "leave it unused")
    read(b, name)
    b.variables[b.frame.key(name)] = Binding(ir.Build(t.Unset(t.NEVER), (), "none"))


def _captures(type_: Type) -> Iterator[tuple[Function, str]]:
    for inner in t.within(type_):
        if isinstance(inner, t.Closure) and isinstance(function := inner.definition, Function):
            outside = {name for name, _ in inner.captured} - function.own_names
            yield from ((function.outermost, n) for n in outside if written(n) != nodes.DEFAULT)


def make_cells(b: Inferrer, types: list[Type], only: tuple[Function, str] | None = None) -> None:
    """Functions of these types must see what is later assigned to the variables that they read."""
    for captured in (one for type_ in types for one in _captures(type_)):
        outermost, name = captured
        is_known = captured in b.decisions.cells or name in outermost.assigned_from_within
        if only in (None, captured) and not is_known and name not in outermost.steady_names:
            b.decisions.cells.add(captured)
            b.decisions.is_stale = True


def enter(b: Inferrer, arguments: dict[str, Term], captured: Term | None) -> None:
    """Binds the variables with which the current frame begins."""
    function, frame = b.frame.function, b.frame
    for name in function.own_names:
        b.variables.pop(frame.key(name), None)
    if captured and isinstance(captured.type, t.Closure):
        for position, (name, _) in enumerate(captured.type.captured):
            if name not in arguments:
                b.variables[frame.key(name)] = Binding(b.part(captured, position))
        for name, sibling in captured.type.siblings:
            assert isinstance(sibling, Function)
            b.variables[frame.key(name)] = named_function(sibling)
    for name, value in arguments.items():
        # A declared range stays with the variable, and is dropped where that is read.
        bind(b, name, value if isinstance(value.type, t.Bounded) else plain(b, value))
    for name in sorted(function.own_names - function.assigned_first - set(arguments)):
        if _must_be_cell(b, name):
            _new_cell(b, name, ir.Build(t.Unset(t.NEVER), (), "none"))


def static(label: str, definition: object) -> Term:
    """A global function, a class or a builtin as a value."""
    return ir.Build(t.Closure(label, definition), ())


def named_function(function: Function) -> Binding:
    return Binding(static(function.label, function), is_function=True)


def function_of(binding: Binding) -> Function:
    type_ = binding.term.type
    assert isinstance(type_, t.Closure) and isinstance(type_.definition, Function)
    return type_.definition


def define(b: Inferrer, statement: ast.FunctionDef) -> None:
    function = b.program.functions.nested(b.frame.function, statement, is_inline=False)
    if _must_be_cell(b, statement.name):
        what = f"giving the function `{written(statement.name)}` another meaning"
        raise unsupported(what, "use another name")
    name, body = statement.name, b.frame.function.node.body
    blocks = (part for node in ast.walk(b.frame.function.node) for _, part in ast.iter_fields(node))
    block = next(one for one in blocks if isinstance(one, list) and statement in one)
    if [*mentions(block)].count(name) == [*mentions(body)].count(name):
        b.variables[b.frame.key(name)] = named_function(function)
    elif name in function.free_names:
        what = f"defining `{written(name)}`, which calls itself, in a branch"
        raise unsupported(what, "define it once, before the branch")
    else:
        bind(b, name, closure(b, function))


def closure(b: Inferrer, function: Function) -> Term:
    """The function with the values that its variables have now."""
    captured: dict[str, Term] = {}
    siblings: dict[str, object] = {}
    pending = list(function.free_names)
    for name in pending:
        if name in captured or name in siblings:
            continue
        if (found := binding_of(b, name)).is_function:
            siblings[name] = function_of(found)
            pending += function_of(found).free_names
        else:
            captured[name] = found.term
    return with_captured(function, dict(sorted(captured.items())), tuple(sorted(siblings.items())))


def with_captured(
    function: Function,
    captured: dict[str, Term],
    siblings: tuple[tuple[str, object], ...],
    *,
    is_generator: bool = False,
) -> Term:
    types = tuple((name, value.type) for name, value in captured.items())
    type_ = t.Closure(function.label, function, types, siblings, is_generator)
    return ir.Build(type_, tuple(captured.values()))
