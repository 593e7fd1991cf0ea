"""Matching a call's arguments to parameters."""

import ast
import inspect
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import takewhile

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, present
from ..emitter.conversion import exactly, items_of
from ..emitter.fit import accepts
from ..emitter.growth import made_at
from ..ir import terms as ir
from ..ir.runtime import lists
from ..ir.runtime.logic import negation
from ..ir.terms import Term
from ..lattice import family, holds_mutable, holds_reference, is_fixed, members
from ..library import subscripts, table
from ..library.comparison import contains, truth
from ..library.dicts import merged_dicts
from ..library.iteration import drained, listed
from ..refusals import REWRITES, mistyped, unsupported
from ..sources.scopes import is_local, parameters, written
from ..syntax.functions import Function
from .displays import dict_of
from .frames import Given, Inferrer
from .inlining import lasting, value_in


def expanded(b: Inferrer, nodes: list[ast.expr]) -> list[ast.expr]:
    """The positional arguments, with each starred tuple written out."""
    if not any(isinstance(node, ast.Starred) for node in nodes):
        return nodes
    arguments: list[ast.expr] = []
    for node in nodes:
        value = b.expression(node.value if isinstance(node, ast.Starred) else node)
        if not isinstance(node, ast.Starred):
            arguments.append(Given(value))
        elif is_fixed(value.type):
            arguments += map(Given, items_of(b, value))
        else:
            arguments.append(ast.copy_location(ast.Starred(Given(value)), node))
    return arguments


def bound(
    node: ast.Call, arguments: list[ast.expr], signature: inspect.Signature
) -> list[tuple[str, ast.expr]]:
    """Each argument with its parameter's name, in the order of evaluation."""
    keywords = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    bind = signature.bind if len(keywords) == len(node.keywords) else signature.bind_partial
    try:
        bound = bind(*arguments, **keywords).arguments
    except TypeError as error:
        hint = f"the translated form takes ({', '.join(signature.parameters)})"
        raise mistyped(f"these arguments do not fit: {error}", hint) from None
    names: dict[int, str] = {}
    for name, value in bound.items():
        nodes = (
            value.values()
            if isinstance(value, dict)
            else value
            if type(value) is tuple
            else [value]
        )
        names |= {id(argument): name for argument in nodes}
    return [(names[id(argument)], argument) for argument in [*arguments, *keywords.values()]]


def _name(parameter: ast.arg) -> str:
    return written(parameter.arg) or "source"


@cache
def _signature(spec: ast.arguments) -> inspect.Signature:
    kinds = inspect.Parameter
    positional = [*spec.posonlyargs, *spec.args]
    optional = positional[len(positional) - len(spec.defaults) :]
    defaults = {
        **dict(zip(optional, spec.defaults, strict=True)),
        **dict(zip(spec.kwonlyargs, spec.kw_defaults, strict=True)),
    }
    groups = [
        (spec.posonlyargs, kinds.POSITIONAL_ONLY),
        (spec.args, kinds.POSITIONAL_OR_KEYWORD),
        ([spec.vararg] if spec.vararg else [], kinds.VAR_POSITIONAL),
        (spec.kwonlyargs, kinds.KEYWORD_ONLY),
        ([spec.kwarg] if spec.kwarg else [], kinds.VAR_KEYWORD),
    ]
    return inspect.Signature(
        [
            kinds(_name(parameter), kind, default=defaults.get(parameter) or kinds.empty)
            for group, kind in groups
            for parameter in group
        ]
    )


@dataclass(frozen=True)
class _Keywords:
    """A `**kwargs` that is only passed on, and so keeps each value's own type."""


def spelled_out(b: Inferrer, node: ast.Call) -> ast.Call:
    """With each `**` whose keys are known as keywords. There may be one other."""
    if all(keyword.arg for keyword in node.keywords):
        return node
    arguments = [
        x if isinstance(x, ast.Starred) else Given(b.expression(x)) for x in expanded(b, node.args)
    ]
    keywords = list[ast.keyword]()
    for keyword in node.keywords:
        value = b.expression(keyword.value)
        if keyword.arg:
            keywords.append(ast.keyword(keyword.arg, Given(value)))
        elif isinstance(value.type, t.Closure) and value.type.definition == _Keywords():
            pairs = zip(value.type.captured, items_of(b, value), strict=True)
            keywords += [ast.keyword(name, Given(one)) for (name, _), one in pairs]
        elif not all(one.arg for one in keywords) or not isinstance(
            (value := present(b, value)).type, t.Dict
        ):
            raise unsupported("this `**` in a call", "pass one dict that way", keyword.value)
        else:
            keywords.append(ast.keyword(None, Given(b.op(lists.COPY, value))))
    if len({keyword.arg for keyword in keywords}) < len(keywords):
        b.fail(TypeError)
    return ast.Call(node.func, list(arguments), keywords)


def values_for(
    b: Inferrer,
    node: ast.Call,
    leading: list[Term],
    signature: inspect.Signature,
    hints: Mapping[str, Type | None],
    default: Callable[[str], Term],
    fitted: Callable[[str, Term], Term] = lambda name, value: value,
    passed_on: Container[str] = (),
) -> dict[str, Term]:
    """The value of each parameter."""
    node, kinds = spelled_out(b, node), inspect.Parameter
    table = next((b.expression(one.value) for one in node.keywords if not one.arg), None)
    arguments = _counted(b, [*map(Given, leading), *expanded(b, node.args)], signature)
    keys = {one.value: one.arg for one in node.keywords}
    given: dict[str, dict[object, Term]] = {}
    for name, argument in bound(node, arguments, signature):
        value = b.expression(argument, hints.get(name))
        value = b.guarded(argument, partial(fitted, name, value))
        given.setdefault(name, {})[keys.get(argument, len(given.get(name, ())))] = value
    values: dict[str, Term] = {}
    by_name = [
        n
        for n, p in signature.parameters.items()
        if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
    ]
    rest = table and b.prelude(
        "other_entries", table, ir.Build(t.Sequence(t.STR), tuple(map(ir.constant, by_name)))
    )
    for name, parameter in signature.parameters.items():
        own = given.get(name, {})
        if parameter.kind == kinds.VAR_POSITIONAL:
            items = list(own.values())
            values[name] = (
                ir.bundle(items)
                if name in passed_on
                else listed(b, items, "tuple", hints.get(name))
            )
        elif parameter.kind == kinds.VAR_KEYWORD:
            values[name], rest = _gathered(b, node, own, rest, is_passed_on=name in passed_on), None
        elif table and name in by_name:
            absent = (
                partial(b.fail, TypeError)
                if parameter.default is kinds.empty
                else partial(default, name)
            )
            values[name] = _looked_up(b, table, name, hints.get(name), absent, *own.values())
        else:
            values[name] = next(iter(own.values())) if own else default(name)
    if rest:
        b.require(negation(truth(b, rest)), TypeError)
    return values


def _counted(
    b: Inferrer, arguments: list[ast.expr], signature: inspect.Signature
) -> list[ast.expr]:
    """A starred list must fill the parameters that are left, where none of them is optional."""
    stars = [one for one in arguments if isinstance(one, ast.Starred)]
    slots = [p for p in signature.parameters.values() if p.kind < p.KEYWORD_ONLY]
    if len(stars) != 1 or any(
        p.default is not p.empty or p.kind == p.VAR_POSITIONAL for p in slots
    ):
        return arguments
    at, items = arguments.index(stars[0]), drained(b, b.expression(stars[0].value))
    spread = exactly(b, items, max(len(slots) - len(arguments) + 1, 0), None)
    return [*arguments[:at], *map(Given, spread), *arguments[at + 1 :]]


def _looked_up(
    b: Inferrer,
    table: Term,
    name: str,
    hint: Type | None,
    absent: Callable[[], Term],
    given: Term | None = None,
) -> Term:
    def as_annotated(value: Term) -> Term:
        """The dict's other entries must not widen this parameter."""
        is_kin = hint is None or family(value.type) in map(family, members(hint))
        return value if is_kin or value.type == t.NONE else b.give_up()

    is_there = contains(b, table, key := ir.constant(name))
    if given:
        b.require(negation(is_there), TypeError)
        return given
    return b.select(
        is_there, lambda: by_case(b, subscripts.item(b, table, key), as_annotated), absent
    )


def _gathered(
    b: Inferrer, node: ast.Call, named: dict[object, Term], more: Term | None, *, is_passed_on: bool
) -> Term:
    if is_passed_on and not more:
        types = tuple((str(name), value.type) for name, value in named.items())
        return ir.Build(t.Closure("keywords", _Keywords(), types), tuple(named.values()))
    earlier = {one.arg for one in takewhile(lambda one: one.arg, node.keywords)}
    table, later = (
        dict_of(b, [(ir.constant(n), x) for n, x in named.items() if (n in earlier) == is_earlier])
        for is_earlier in (True, False)
    )
    if more:
        for name in named:
            b.require(negation(contains(b, more, ir.constant(name))), TypeError)
        table = merged_dicts(b, merged_dicts(b, table, more), later)
    return made_at(b, node.func, table)


def for_function(
    b: Inferrer, node: ast.Call, function: Function, leading: list[Term], closure: Term | None
) -> list[Term]:
    """The value of each parameter, at its annotated type where it has that type."""
    signature = _signature(function.node.args)
    hints = {
        _name(parameter): b.program.annotations.hint(function.module, parameter.annotation)
        for parameter in parameters(function.node)
    }

    def default(name: str) -> Term:
        return _default(b, function, signature.parameters[name].default, hints[name], closure)

    values = []
    given = values_for(b, node, leading, signature, hints, default, passed_on=function.passed_on)
    for name, value in given.items():
        is_one = signature.parameters[name].kind not in (
            inspect.Parameter.VAR_POSITIONAL,
            inspect.Parameter.VAR_KEYWORD,
        )
        values.append(_as_hinted(b, value, hints[name]) if is_one else value)
    return values


def _as_hinted(b: Inferrer, value: Term, hint: Type | None) -> Term:
    if hint is None or value.type == t.REFUSED:
        return ir.Const(hint, None) if hint else value
    # Converting an object would part it from its other names.
    is_free = isinstance(value, ir.Build) or not (
        holds_mutable(value.type) or holds_reference(value.type)
    )
    # Nor does an annotation say whether its instances are in a table.
    is_free &= not any(getattr(one, "compared", "") == "identity" for one in t.within(hint))
    return (
        b.convert(value, hint)
        if is_free and not isinstance(hint, t.Bounded) and accepts(hint, value)
        else value
    )


def _default(
    b: Inferrer, function: Function, node: ast.expr, hint: Type | None, closure: Term | None
) -> Term:
    if closure and isinstance(node, ast.Name) and is_local(node.id):
        assert isinstance(closure.type, t.Closure)
        return b.part(closure, list(dict(closure.type.captured)).index(node.id))
    return lasting(b, value_in(b, function.module, node, hint))


@cache
def _operation_signature(operation: Callable[..., object], skipped: int) -> inspect.Signature:
    whole = inspect.signature(operation)
    return whole.replace(parameters=list(whole.parameters.values())[skipped + 1 :])


def library_call(
    b: Inferrer,
    node: ast.Call,
    operation: table.Operation,
    leading: Callable[[], list[object]],
    skipped: int,
    hint: Type | None = None,
) -> Term:
    """`leading` gives the receiver. It is looked into last, since the arguments may change it."""
    hint, site, node = hint if operation in table.CONTAINERS else None, node, spelled_out(b, node)
    if not all(keyword.arg for keyword in node.keywords):
        raise unsupported("`**` in a call of this function", "pass the arguments by name")
    item = hint.item if isinstance(hint, t.Sequence | t.Set) else None
    signature, nodes = _operation_signature(operation, skipped), expanded(b, node.args)
    named = bound(node, nodes, signature)
    values = [_evaluated(b, argument, operation, item) for _, argument in named]
    for position, (name, argument) in enumerate(named):
        if signature.parameters[name].annotation in (table.Items, table.Items | None):
            with b.standing_at(b.spot(argument)):
                values[position] = drained(b, values[position], item)
    keywords = dict(zip((str(k.arg) for k in node.keywords), values[len(nodes) :], strict=True))
    b.hint = hint
    result = operation(b, *leading(), *values[: len(nodes)], **keywords)
    return made_at(b, site, result) if result else ir.constant(None)


def _evaluated(b: Inferrer, node: ast.expr, operation: table.Operation, item: Type | None) -> Term:
    if not isinstance(node, ast.Starred):
        return b.expression(node, t.Sequence(item) if item and isinstance(node, ast.Call) else None)
    if operation not in table.SPREADING:
        raise unsupported(*REWRITES["Starred"], node)
    items = b.expression(node.value)
    return table.Spread(items.type, items)
