"""Which definitions an induction steps through, and the sites in them."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from .. import _types as t
from .._compiler.ir import terms as ir
from .._compiler.ir.runtime import lists, logic, loops, text
from .._compiler.ir.terms import Definition, Term, Var
from .._compiler.program import Declaration, Translation
from .._types import Type
from .sites import OLD, RESULT, SEEN, Site, Walk, is_plain, loops_by_line

Scope = Mapping[str, Term]
_WITH_STATE = (
    loops.FOLD.pure,
    loops.FOLD.failing,
    loops.LOOP.pure,
    loops.LOOP.failing,
    loops.WHILE,
)
_WALKS: dict[object, Walk] = {
    lists.RANGE: "range",
    lists.RANGE_BY: "rangeBy",
    lists.ENUMERATE: "enumerate",
    text.CHARS: "chars",
}


class StateNames(dict[Var, tuple[str, ...]]):
    """Python's names for each loop's state. It observes the passes, since `tidy` drops some."""

    def __call__(self, finished: str, definitions: list[Definition]) -> None:
        terms = (term for one in definitions for term in ir.walk(one.body))
        for term in terms if finished == "loops" else ():
            if isinstance(term, ir.Lambda) and term.parameters:
                whole, body, names = term.parameters[0], term.body, []
                while isinstance(body, ir.Let) and getattr(body.value, "whole", None) is whole:
                    names.append(body.variable.name)
                    body = body.body
                self[whole] = (whole.name,) if whole.name else tuple(names)


@dataclass(eq=False)
class Stepped(ir.Let):
    """Its value is followed path by path."""


@dataclass(frozen=True)
class Visit:
    """A loop, with the terms of its site's variables. It has no site if no user wrote it."""

    loop: ir.Apply
    walk: Walk | None
    site: Site | None
    cursor: Var
    state: Var
    values: Scope


class Outline:
    """`inputs` are a law's parameters, which every invariant may read. The pure loops in the files
    that `specify` are left as they are, since they say what the other code should do.
    """

    def __init__(
        self,
        translation: Translation,
        entry: str,
        inputs: Mapping[str, Type],
        state_names: StateNames,
        root: Path,
        specify: Path,
    ) -> None:
        self.declarations = {d.definition: d for d in translation.declarations if d.definition}
        self.inputs = {name: Var(type_, f"{name}'in") for name, type_ in inputs.items()}
        self._state_names, self._root, self._specify = state_names, root, specify.resolve()
        self.sites: dict[str, Site] = {}
        # The bodies to step through, each after those that it calls, with loops in their places.
        self.bodies: dict[Definition, Term] = {}
        self.visits: dict[Term, Visit] = {}
        # For a recursive function: its two sites, each with the terms of its variables.
        self.recursions: dict[Definition, list[tuple[Site, Scope]]] = {}
        self._has_steps: dict[Definition, bool] = {}
        self.entry = self.entered(entry)

    def entered(self, name: str) -> Definition:
        """The outline also covers this function from now on."""
        definition = next(d for d, one in self.declarations.items() if one.name == name)
        self._enter(definition)
        return definition

    def has_steps(self, term: Term) -> bool:
        """Whether it runs a loop or a recursion, or a function that gives arrays, other than within
        a comprehension."""
        match term:
            case ir.Lambda():
                return False
            case ir.Apply() if self._is_loop(term):
                return True
            case ir.Call(definition=callee):
                if callee not in self._has_steps:
                    is_recursive = self.declarations[callee].is_recursive
                    self._has_steps[callee] = (
                        is_recursive or _makes_arrays(callee) or self.has_steps(callee.body)
                    )
                if self._has_steps[callee]:
                    return True
        return any(map(self.has_steps, ir.children(term)))

    def _is_loop(self, term: ir.Apply) -> bool:
        if term.primitive is loops.FOLD.pure:
            return bool(term.site and term.at and term.at[0].path.resolve() != self._specify)
        return term.primitive in _WITH_STATE

    def _enter(self, definition: Definition) -> None:
        if definition in self.bodies or definition in self.recursions:
            return
        scope = {one.name: one for one in definition.parameters}
        if (declaration := self.declarations[definition]).is_recursive:
            self.recursions[definition] = list(self._recursion(declaration, definition, scope))
        self.bodies[definition] = self._followed(definition.body, scope)

    def _recursion(
        self, declaration: Declaration, definition: Definition, scope: Scope
    ) -> Iterator[tuple[Site, Scope]]:
        path, line = self._root / definition.origin.path, definition.origin.line
        name, result = definition.wanted_name, _unused(RESULT, scope)
        call = Site(f"{name}:call", "call", path, line, {}, tuple(scope))
        yield self._registered(call, scope)
        back = Site(f"{name}:return", "return", path, line, {}, (result,))
        yield self._registered(back, {**scope, result: Var(definition.result, "result'")})

    def _registered(self, site: Site, scope: Scope) -> tuple[Site, dict[str, Term]]:
        """The site, with those variables that it has wherever it is translated."""
        inputs = {name: at for at, name in enumerate(self.inputs) if name not in scope}
        values = {**self.inputs, **scope}
        known = self.sites.get(site.name)
        variables = {
            name: term.type
            for name, term in values.items()
            if name.isidentifier() and is_plain(term.type)
            if not known or known.variables.get(name) == term.type
        }
        site = self.sites[site.name] = replace(
            site,
            variables=variables,
            state=tuple(name for name in site.state if name in variables),
            cursor=site.cursor if site.cursor in variables else None,
            inputs=inputs,
        )
        return site, values

    def _followed(self, term: Term, scope: Scope) -> Term:
        """Each loop, and each call that has one, becomes the value of a `let` or of a path."""

        def within(body: Term, *bound: Var | None) -> Term:
            return self._followed(body, {**scope, **{v.name: v for v in bound if v and v.name}})

        match term:
            case ir.Let(type_, variable, value, body):
                has_paths = bool(ir.continuations(value)) and variable.type != t.BOOL
                kind = Stepped if has_paths or self.has_steps(value) else ir.Let
                value = within(value) if kind is Stepped else value
                return kind(type_, variable, value, within(body, variable))
            case ir.Join():
                return replace(
                    term, body=within(term.body), rest=within(term.rest, *term.parameters)
                )
            case ir.Apply(type_, logic.AND, (left, right)) if self.has_steps(right):
                return within(ir.If(type_, left, right, ir.constant(False)))
            case ir.Apply(type_, logic.OR, (left, right)) if self.has_steps(right):
                return within(ir.If(type_, left, ir.constant(True), right))
        operands = [one for one in ir.children(term) if one not in ir.continuations(term)]
        if first := next(filter(self.has_steps, operands), None):
            held = Var(first.type)
            rest = ir.rebuilt(term, lambda part: held if part is first else part)
            return within(ir.Let(term.type, held, first, rest))
        match term:
            case ir.If():
                return replace(term, yes=within(term.yes), no=within(term.no))
            case ir.Match():
                arms = [replace(arm, body=within(arm.body, arm.payload)) for arm in term.arms]
                return replace(term, arms=arms)
            case ir.Call(definition=callee) if self.has_steps(term) and callee.kind == "loop":
                given = dict(zip(callee.parameters, term.arguments, strict=True))
                return within(_substituted(callee.body, given))
            case ir.Call() if self.has_steps(term):
                self._enter(term.definition)
            case ir.Apply() if self._is_loop(term):
                return self._loop(term, scope)
        return term

    def _loop(self, term: ir.Apply, scope: Scope) -> Term:
        *items, start, function = term.arguments
        assert isinstance(function, ir.Lambda)
        walk = _WALKS.get(getattr(items[0], "primitive", None), "list") if items else None
        whole, cursor = function.parameters[0], Var(_cursor_type(walk, items), "cursor'")
        state, names = Var(whole.type, "state'"), self._state_names.get(whole, ())
        site: Site | None = None
        values = dict(scope)
        inner = {**scope, **{one.name: one for one in function.parameters}}
        written = term.at and term.site and loops_by_line(term.at[0].tree)
        if term.at and written and (found := written.get(getattr(term.at[1], "lineno", 0))):
            name, statement = found
            for at, one in enumerate(names):
                is_whole = len(names) == 1
                values[one] = state if is_whole else ir.part(state, at)
                inner[one] = whole if is_whole else ir.part(whole, at)
                first = start if is_whole else _first_part(start, at)
                if not _is_constant(first):
                    values[OLD + one] = first
            own = _cursor_name(walk, statement, values)
            if own:
                values[own] = cursor
            if items or isinstance(statement, ast.While):
                site = Site(name, "loop", term.at[0].path, statement.lineno, {}, names, own, walk)
                site, values = self._registered(site, values)
        body = self._followed(function.body, inner)
        loop = replace(term, arguments=(*items, start, replace(function, body=body)))
        self.visits[loop] = Visit(loop, walk, site, cursor, state, values)
        return loop


def _makes_arrays(definition: Definition) -> bool:
    """Operations on arrays are far quicker to follow one by one than as a whole."""
    return any(isinstance(one, t.Array) for one in t.within(definition.result))


def _unused(name: str, taken: Scope) -> str:
    return _unused(f"{name}_", taken) if name in taken else name


def _cursor_type(walk: Walk | None, items: list[Term]) -> Type:
    if walk in ("list", "enumerate"):
        whole = (items[0] if walk == "list" else ir.children(items[0])[0]).type
        return t.Sequence(whole.entry if isinstance(whole, t.Container) else t.NEVER)
    return t.STR if walk == "chars" else t.INT


def _cursor_name(walk: Walk | None, statement: ast.For | ast.While, taken: Scope) -> str | None:
    if walk in ("range", "rangeBy"):
        own = getattr(getattr(statement, "target", None), "id", "_")
        return _unused(own if own != "_" else "turn", taken)
    return walk and _unused(SEEN, taken)


def _first_part(start: Term, at: int) -> Term:
    return start.items[at] if isinstance(start, ir.Build) else ir.part(start, at)


def _is_constant(term: Term) -> bool:
    return all(isinstance(part, ir.Const | ir.Build) for part in ir.walk(term))


def _substituted(term: Term, given: Mapping[Var, Term]) -> Term:
    if isinstance(term, Var):
        return given.get(term, term)
    return ir.rebuilt(term, lambda part: _substituted(part, given))
