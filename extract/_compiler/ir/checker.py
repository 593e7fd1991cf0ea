"""Checks a definition's scopes and types. The tests run it after every pass.

Two types agree when their Lean forms do, so a failure here is one that Lean would report later,
about text that no user wrote.
"""

from collections.abc import Sequence

from ... import _types as t
from ..._types import Type
from ..._types.names import Pool
from ..._types.spelling import Spelling
from . import terms as ir
from .primitive import Shape, is_variable, parsed
from .runtime import logic
from .terms import Term, Var

# Each label has the types of its parameters.
Scope = dict[Var, Sequence[Type]]


class IllTyped(Exception):
    """A fault of the compiler."""


def check(definition: ir.Definition) -> None:
    scope: Scope = dict.fromkeys(definition.parameters, ())
    try:
        _Checker().term(
            definition.body, definition.result, scope | {definition.exit: [definition.result]}
        )
        if ir.fails(definition.body) and not definition.fails:
            raise IllTyped("it can fail, and does not say so")
    except IllTyped as fault:
        raise IllTyped(f"{definition.wanted_name}: {fault}") from None


class _Checker:
    def __init__(self) -> None:
        self._spelling = Spelling(Pool(), {})

    def _shape(self, type_: Type) -> Shape:
        return _normal(parsed(self._spelling.type(type_)))

    def _agree(self, found: Type, wanted: Type) -> None:
        if found != wanted and self._shape(found) != self._shape(wanted):
            raise IllTyped(f"{found} stands where {wanted} is needed")

    def _each(self, terms: Sequence[Term], types: Sequence[Type], scope: Scope) -> None:
        if len(terms) != len(types):
            raise IllTyped(f"{len(terms)} values stand where {len(types)} are needed")
        for term, type_ in zip(terms, types, strict=True):
            if ir.fails(term):
                raise IllTyped("an operand can fail")
            self.term(term, type_, scope)

    def term(self, term: Term, wanted: Type, scope: Scope) -> None:
        inner = scope | dict.fromkeys(bound, ()) if (bound := ir.bound_by(term)) else scope
        match term:
            case ir.Let():
                self.term(term.value, term.variable.type, scope)
                if term.otherwise:
                    self.term(term.otherwise, wanted, scope)
                self.term(term.body, wanted, inner)
            case ir.If():
                self._each([term.condition], [t.BOOL], scope)
                self.term(term.yes, wanted, scope)
                self.term(term.no, wanted, scope)
            case ir.Match():
                self._each([term.subject], [term.owner], scope)
                for arm in term.arms:
                    if arm.payload:
                        self._agree(arm.payload.type, _payload(term.owner, arm.member))
                    self.term(arm.body, wanted, scope | ({arm.payload: ()} if arm.payload else {}))
            case ir.Join():
                self._join(term, wanted, scope)
            case ir.Jump():
                if term.label not in scope:
                    raise IllTyped("a jump leaves the scope of its label")
                self._each(term.arguments, scope[term.label], scope)
            case ir.Fail() | ir.Apply(primitive=logic.UNREACHABLE):
                self._each(ir.children(term), [t.NEVER] * len(ir.children(term)), scope)
            case _:
                self._value(term, scope)
                self._agree(term.type, wanted)

    def _join(self, join: ir.Join, wanted: Type, scope: Scope) -> None:
        types = [parameter.type for parameter in join.parameters]
        inside = scope | {join.label: types}
        if isinstance(join, ir.Loop):
            self._each(join.initial, types, scope)
            inside |= dict.fromkeys(join.state, ()) | {join.again: types}
            if join.items and join.item:
                self._each([join.items], [t.Sequence(join.item.type)], scope)
                inside[join.item] = ()
        self.term(join.body, wanted, inside)
        self.term(join.rest, wanted, scope | dict.fromkeys(join.parameters, ()))

    def _value(self, term: Term, scope: Scope) -> None:
        match term:
            case Var() if term not in scope and not isinstance(term.type, t.Table):
                raise IllTyped(f"`{term.name}`, of type {term.type}, is not in scope")
            case ir.Call(_, callee, arguments):
                self._each(arguments, [parameter.type for parameter in callee.parameters], scope)
                self._agree(term.type, callee.result)
            case ir.Build(t.Container() as type_, items, None):
                item = t.Tuple(type_.parts) if isinstance(type_, t.Dict) else type_.parts[0]
                self._each(items, [item] * len(items), scope)
            case ir.Build(type_, items, member):
                types = type_.parts if member is None else [_payload(type_, member)][: len(items)]
                self._each(items, types, scope)
            case ir.Part(_, whole, position, owner):
                self._each([whole], [owner], scope)
                self._agree(owner.parts[position], term.type)
            case ir.Update(type_, whole, position, value):
                self._each([whole, value], [type_, type_.parts[position]], scope)
            case ir.Apply():
                self._applied(term, scope)

    def _applied(self, term: ir.Apply, scope: Scope) -> None:
        primitive, shapes = term.primitive, list[Shape]()
        for argument in term.arguments:
            if isinstance(argument, ir.Lambda):
                self.term(
                    argument.body, argument.type, scope | dict.fromkeys(argument.parameters, ())
                )
                gives = (
                    ("Res", self._shape(argument.type))
                    if argument.monadic
                    else self._shape(argument.type)
                )
                shapes.append(
                    ("Fun", *(self._shape(one.type) for one in argument.parameters), gives)
                )
            else:
                self.term(argument, argument.type, scope)
                shapes.append(
                    ("Res", self._shape(argument.type))
                    if ir.fails(argument)
                    else self._shape(argument.type)
                )
        given, wanted = (*shapes, self._shape(term.type)), (*primitive.parameters, primitive.result)
        if not _matches(_normal(wanted), given, {}):
            raise IllTyped(
                f"{primitive.lean or primitive.purpose} : {primitive.signature} is used at {given}"
            )


def _payload(type_: Type, member: ir.Member) -> Type:
    if isinstance(member, Type):
        return member
    return type_.parts[-1 if member in ("done", "returned", "inr") else 0]


def _normal(shape: Shape) -> Shape:
    if isinstance(shape, str):
        return ("List", "Nat") if shape == "Str" else shape
    return tuple(map(_normal, shape))


def _matches(pattern: Shape, shape: Shape, known: dict[Shape, Shape]) -> bool:
    if is_variable(pattern):
        return known.setdefault(pattern, shape) == shape
    if isinstance(pattern, str) or isinstance(shape, str):
        return pattern == shape or pattern == shape[0] == "Between"
    pairs = zip(pattern, shape, strict=False)
    return len(pattern) == len(shape) and all(_matches(one, other, known) for one, other in pairs)
