"""Gathers the refusals of a whole program, with those that no single function shows."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from .. import _types as t
from .._errors import Problem
from .caches import confusable
from .changes import verdict
from .inference.entries import Entry, evaluated
from .inference.names import class_value
from .inference.program import Instance, Program, Signature
from .lattice import is_lazy
from .library import prelude, table
from .refusals import AlreadyRefused, Refusal, unsupported
from .sources.classes import Class
from .sources.modules import Module, Modules

_NAME = re.compile(r"""["']?([\w.]*\w)""")
# These have no entry in the library, since they only declare.
_DECLARING = ("abc", "dataclasses", "enum", "extract", "typing")


def problem(refusal: Refusal, module: Module, fallback: ast.AST | None) -> Problem:
    is_placed = isinstance(refusal.module, Module) and hasattr(refusal.node, "lineno")
    owner = refusal.module if is_placed and isinstance(refusal.module, Module) else module
    node = refusal.node if hasattr(refusal.node, "lineno") else fallback
    return Problem(refusal.cause, refusal.place or owner.place(node), refusal.hint, refusal.code)


def with_library(modules: Modules, found: Problem) -> Problem:
    """Where what is refused comes from a library of which nothing is translated, say so."""
    place = found.place
    if found.code == "rebound" or not (place and place.source and place.column):
        return found
    module, written = modules.loaded.get(place.path), _NAME.match(place.source, place.column - 1)
    name = None
    if module and written:
        with suppress(Refusal, SyntaxError), modules.in_annotation():
            name = modules.external(module, ast.parse(written[1], mode="eval").body)
    library, dot, _ = (name or "").partition(".")
    known = (*table.FUNCTIONS, *table.CONSTANTS, *prelude.FUNCTIONS, *_DECLARING)
    if not dot or any(one.partition(".")[0] == library for one in known):
        return found
    return replace(found, cause=f"{found.cause}; nothing of the library `{library}` is translated")


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """By place, with one problem for each."""
    by_place = {
        (str(p.place.path), p.place.line or 0, p.place.column or 0): p for p in problems if p.place
    }
    return [by_place[place] for place in sorted(by_place)]


def unobservable(entry: Entry, instance: Instance) -> Iterator[Problem]:
    """A result that leaves the program must be data."""
    inside, (module, node) = t.within(instance.definition.result), entry.last_return
    if any(is_lazy(one) or isinstance(one, t.Closure | t.Error) for one in inside):
        what = "a function, an iterator or an exception as the final result"
        hint = "if the caller can take a plain value, such as a list, return that"
        yield problem(unsupported(what, hint), module, node)


def problems(program: Program, reached: list[Instance]) -> Iterator[Problem]:
    for found in list(program.annotations.classes.values()):
        if isinstance(found.type, t.Enum):
            yield from _enum_problems(program, found)
    told_apart = {pool.root for pool in program.decisions.identified}
    for type_, (module, node) in program.copied:
        if told_apart.intersection(t.pools_in(type_)):
            what = "this second use of lasting objects which are compared by identity"
            yield problem(
                unsupported(what, "make them in a function, and pass them on"), module, node
            )
    changed = {pool.root for pool in program.decisions.changed}
    for type_, (module, node) in program.remembered:
        if type_ in program.decisions.changed_inside or changed.intersection(t.pools_in(type_)):
            what = "a `cached_property` of a frozen class, inside which something is changed,"
            yield problem(unsupported(what, "remove `frozen=True`"), module, node)
    if program.hides_named_tuples:
        yield from program.shown_tuples
    used = [key for key, one in program.instances.items() if one in reached]
    yield from _cache_problems([key for key in used if isinstance(key, Signature)])
    # Under a host, what is not translated runs only between attempts, and leaves its work as data.
    if not program.modules.host:
        classes = program.annotations.classes.values()
        yield from verdict.problems(program.modules, program.used, classes)


def _cache_problems(signatures: list[Signature]) -> Iterator[Problem]:
    for function in dict.fromkeys(one.function for one in signatures):
        if function.kind != "cached":
            continue
        calls = [one.parameters for one in signatures if one.function is function]
        decorator = function.node.decorator_list[0]
        if pair := confusable(calls, is_typed="typed=True" in ast.unparse(decorator)):
            cause = f"this cache would take a {pair[0]} for an equal {pair[1]}"
            place = function.module.place(decorator)
            hint = "if each should get its own answer, remove the decorator"
            yield Problem(cause, place, hint, "unsupported")


def _enum_problems(program: Program, found: Class) -> Iterator[Problem]:
    """Two members with one value are one member in Python."""
    values: list[object] = []
    for name, node in found.values.items():
        try:
            value = evaluated(program, found.module, partial(class_value, found=found, name=name))
            if value in values:
                hint = "remove it, and write the first name wherever it is used"
                raise unsupported(f"`{name}`, a second name for a member,", hint)
            mixin = getattr(found.type, "mixin", None)
            if mixin and type(value).__name__ != str(mixin):
                raise unsupported(f"a member that is not a plain {mixin}", "write its value out")
            values.append(value)
        except Refusal as refusal:
            yield problem(refusal, found.module, node)
        except AlreadyRefused:
            continue
