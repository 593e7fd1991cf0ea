"""Gathers the refusals of a whole program, with those that no single function shows."""

import ast
from collections.abc import Iterable, Iterator
from functools import partial

from .. import _types as t
from .._errors import Problem
from .lattice import is_unordered
from .lowering.attributes import class_value
from .lowering.functions import Instance, Instances
from .refusals import Refusal, order_dependent, unsupported
from .sources.classes import Class
from .sources.modules import Defined, External, Module
from .sources.tampering import Change, changes

_PATCHABLE = (
    "builtins",
    "math",
    "string",
    "itertools",
    "functools",
    "dataclasses",
    "fractions",
    "extract",
)


def problem(refusal: Refusal, module: Module, fallback: ast.AST | None) -> Problem:
    is_placed = isinstance(refusal.module, Module) and hasattr(refusal.node, "lineno")
    owner = refusal.module if is_placed and isinstance(refusal.module, Module) else module
    node = refusal.node if hasattr(refusal.node, "lineno") else fallback
    return Problem(refusal.cause, owner.place(node), refusal.hint, refusal.code)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """By place, with one problem for each."""
    by_place = {
        (str(p.place.path), p.place.line or 0, p.place.column or 0): p for p in problems if p.place
    }
    return [by_place[place] for place in sorted(by_place)]


def require_observable(instance: Instance) -> None:
    """A result that leaves the program must be one definite value."""
    assert instance.function is not None
    returns = [node for node in ast.walk(instance.function.node) if isinstance(node, ast.Return)]
    node = max(returns, key=lambda node: node.lineno, default=instance.function.node)
    for inner in t.within(instance.definition.result):
        if is_unordered(inner):
            instance.note(order_dependent("this result"), node)
        elif isinstance(inner, t.Closure):
            instance.note(unsupported("a function as the final result", "return a value"), node)


def problems(instances: Instances, entries: list[Instance]) -> Iterator[Problem]:
    reached = list(dict.fromkeys(entries))
    for instance in reached:
        reached += [callee for callee in dict.fromkeys(instance.callees) if callee not in reached]
        yield from instance.problems
    for found in list(instances.annotations.classes.values()):
        if isinstance(found.type, t.Enum):
            yield from _enum_problems(instances, found)
    if instances.hides_named_tuples:
        yield from instances.shown_tuples
    for module in instances.modules.with_imports():
        for change in changes(instances.modules, module):
            if name := _undermined(instances, change):
                cause = f"this changes `{name}`, which is translated as it is first defined"
                hint = "leave a module's constants, functions and classes as they are"
                yield Problem(cause, module.place(change.node), hint, "rebound")


def _enum_problems(instances: Instances, found: Class) -> Iterator[Problem]:
    """Two members with one value are one member in Python."""
    values: list[object] = []
    for name, node in found.values.items():
        try:
            value = instances.evaluated(found.module, partial(class_value, found=found, name=name))
            if value in values:
                raise unsupported(f"`{name}`, a second name for a member,", "give it its own value")
            mixin = getattr(found.type, "mixin", None)
            if mixin and type(value).__name__ != str(mixin):
                raise unsupported(f"a member that is not a plain {mixin}", "write its value out")
            values.append(value)
        except Refusal as refusal:
            yield problem(refusal, found.module, node)


def _undermined(instances: Instances, change: Change) -> str | None:
    match change.target:
        case Defined() as symbol:
            classes = [found.statement for found in instances.annotations.classes.values()]
            is_used = symbol in instances.used or symbol.statement in classes
            is_changed = (
                not change.if_mutable or instances.used.get(symbol) or _is_class_constant(change)
            )
            return symbol.name if is_used and is_changed else None
        case External(name) if not change.if_mutable and name.split(".")[0] in _PATCHABLE:
            return name
        case Module() as module if not change.if_mutable:
            is_used = any(symbol.module is module for symbol in instances.used)
            return module.shown_path if is_used else None
    return None


def _is_class_constant(change: Change) -> bool:
    is_class = isinstance(getattr(change.target, "statement", None), ast.ClassDef)
    return is_class and not isinstance(change.node, ast.Name)
