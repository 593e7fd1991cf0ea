"""Gathers the refusals of a whole program, with those that no single function shows."""

import ast
from collections.abc import Iterable, Iterator
from functools import partial

from .. import _types as t
from .._errors import Problem
from .caches import confusable
from .changes import verdict
from .lattice import is_unordered
from .lowering.attributes import class_value
from .lowering.functions import Instance, Instances
from .refusals import Refusal, order_dependent, unsupported
from .sources.classes import Class
from .sources.modules import Module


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
    yield from _cache_problems(reached)
    classes = instances.annotations.classes.values()
    yield from verdict.problems(instances.modules, instances.used, classes)


def _cache_problems(reached: list[Instance]) -> Iterator[Problem]:
    for function in dict.fromkeys(instance.function for instance in reached):
        if function is None or function.kind != "cached":
            continue
        definitions = [one.definition for one in reached if one.function is function]
        calls = [[parameter.type for parameter in d.parameters] for d in definitions]
        decorator = getattr(function.node, "decorator_list", [])[0]
        if pair := confusable(calls, is_typed="typed=True" in ast.unparse(decorator)):
            cause = f"this cache would take a {pair[0]} for an equal {pair[1]}"
            place = function.module.place(decorator)
            yield Problem(cause, place, "remove the decorator", "unsupported")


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
