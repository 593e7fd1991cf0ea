"""Where a screen is drawn into lists, those lists are held as a picture is.

A list of integers, or of such lists, is packed when it is first written. It stays so through
variables, tuples, loops and calls, for which the callee is copied. Any other use unpacks it. So
each packed value stands for the list that the plain definition has there, whatever is packed.

Proofs by induction follow `step`, and never a function that gives screens. They meet plain lists.
"""

from dataclasses import replace

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.calls import in_dependency_order, is_recursive
from ..ir.runtime import drawing, grids, lists, loops
from ..ir.terms import Definition, Term, Var
from .forms import GRID, ROW, converted, is_open, is_packed, merged, packed_form, place_of
from .patches import as_patch, direct_write

_FROM_ROWS = drawing.OPERATIONS["Screen", "from_rows"]
_WRITES = (lists.SET, lists.PUT, lists.SET_SLICE, lists.PUSH, lists.APPEND)
_FOLDS = (loops.FOLD.pure, loops.FOLD.failing)

# The copy of each definition for the forms of its arguments. A recursion is never copied.
_Copies = dict[tuple[Definition, tuple[Type, ...]] | Definition, Definition | None]


def pack_pictures(roots: list[Definition]) -> None:
    copies: _Copies = {}
    for root in roots:
        if not gives_screens(root.result):
            continue
        groups = in_dependency_order([root])
        inside = (term for group in groups for one in group for term in ir.walk(one.body))
        if any(ir.is_of(term, _FROM_ROWS) for term in inside):
            copies |= dict.fromkeys(one for group in filter(is_recursive, groups) for one in group)
            root.body = converted(_Packer(copies).term(root.body, root.result), root.result)


def gives_screens(result: Type) -> bool:
    return result == t.SCREEN or (isinstance(result, t.Sequence) and result.item == t.SCREEN)


class _Packer:
    """Copies one definition. Each term that it gives has the type of its form."""

    def __init__(self, copies: _Copies) -> None:
        self.copies = copies
        self.variables: dict[Term, Var] = {}
        self.jumps: dict[Var, list[ir.Jump]] = {}

    def bound(self, variable: Var, form: Type) -> Var:
        self.variables[variable] = (
            replace(variable, type=form) if is_packed(form) else replace(variable)
        )
        return self.variables[variable]

    def plain(self, term: Term) -> Term:
        return converted(self.term(term, term.type), term.type)

    def term(self, term: Term, plain: Type) -> Term:
        """`plain` is its type in the original. Terms that branch do not all know theirs."""
        match term:
            case Var():
                return self.variables.get(term, term)
            case ir.Let():
                value = self.term(term.value, term.variable.type)
                variable = self.bound(term.variable, value.type)
                body = self.term(term.body, plain)
                return direct_write(
                    replace(
                        term,
                        type=merged(plain, body.type),
                        variable=variable,
                        value=value,
                        body=body,
                    )
                )
            case ir.If():
                yes, no = self.term(term.yes, plain), self.term(term.no, plain)
                branching = replace(term, condition=self.plain(term.condition), yes=yes, no=no)
                return _agreeing(branching, plain)
            case ir.Match():
                return _agreeing(self._match(term, plain), plain)
            case ir.Join():
                return _agreeing(self._join(term, plain), plain)
            case ir.Jump():
                given = tuple(self.term(one, one.type) for one in term.arguments)
                self.jumps[term.label].append(jump := replace(term, arguments=given))
                return jump
            case ir.Call():
                return self._call(term)
            case ir.Apply():
                return self._loop(term) if term.primitive in loops.WITH_STATE else self._apply(term)
            case ir.Part() if is_open(term.owner):
                whole = self.term(term.whole, term.owner)
                if not is_packed(whole.type):
                    return replace(term, whole=whole)
                return replace(
                    term, type=whole.type.parts[term.position], whole=whole, owner=whole.type
                )
            case ir.Build() if is_open(term.type):
                return self._build(term)
        return ir.rebuilt(term, self.plain)

    def _match(self, term: ir.Match, plain: Type) -> ir.Match:
        subject, arms = self.term(term.subject, term.owner), []
        owner = merged(term.owner, subject.type)
        for arm in term.arms:
            form = (
                owner.parts[place_of(owner, arm.member)]
                if isinstance(owner, t.Control)
                else t.NEVER
            )
            payload = arm.payload and self.bound(arm.payload, form)
            arms.append(ir.Arm(arm.member, payload, self.term(arm.body, plain)))
        return replace(term, subject=subject, arms=arms, owner=owner)

    def _join(self, term: ir.Join, plain: Type) -> ir.Join:
        jumps = self.jumps[term.label] = []
        body, forms = self.term(term.body, plain), [one.type for one in term.parameters]
        for jump in jumps:
            forms = list(map(merged, forms, (one.type for one in jump.arguments)))
        parameters = tuple(map(self.bound, term.parameters, forms))
        body = _handing_over(body, term.label, forms)
        return replace(term, parameters=parameters, body=body, rest=self.term(term.rest, plain))

    def _build(self, term: ir.Build) -> ir.Build:
        type_, parts = term.type, list(term.type.parts)
        places = list(range(len(parts)))
        if isinstance(type_, t.Control) and term.member:
            places = [place_of(type_, term.member)]
        items = [self.term(item, parts[n]) for item, n in zip(term.items, places, strict=True)]
        for item, place in zip(items, places, strict=True):
            parts[place] = merged(parts[place], item.type)
        return replace(term, type=type_.with_parts(tuple(parts)), items=tuple(items))

    def _call(self, term: ir.Call) -> Term:
        callee = term.definition
        given = [
            self.term(a, p.type) for a, p in zip(term.arguments, callee.parameters, strict=True)
        ]
        if callee.kind != "constant" and callee not in self.copies:
            forms = (merged(p.type, a.type) for a, p in zip(given, callee.parameters, strict=True))
            callee = _copy(callee, tuple(forms), self.copies)
        given = list(map(converted, given, (one.type for one in callee.parameters)))
        type_ = merged(term.type, callee.result)
        return replace(term, type=type_, definition=callee, arguments=tuple(given))

    def _loop(self, term: ir.Apply) -> Term:
        *items, initial, function = term.arguments
        assert isinstance(function, ir.Lambda)
        (state, *item), is_fold = function.parameters, term.primitive in _FOLDS
        start = self.term(initial, state.type)
        form = merged(state.type, start.type)
        while True:
            variable = self.bound(state, form)
            body = self.term(function.body, function.type)
            gives = merged(function.type, body.type)
            if (wider := merged(form, gives if is_fold else gives.parts[0])) == form:
                break
            form = wider
        gives = form if is_fold else gives.with_parts((form, gives.parts[1]))
        function = replace(
            function, type=gives, parameters=(variable, *item), body=converted(body, gives)
        )
        type_ = merged(term.type, form) if is_fold else term.type.with_parts(gives.parts)
        arguments = (*map(self.plain, items), converted(start, form), function)
        return as_patch(replace(term, type=type_, arguments=arguments))

    def _apply(self, term: ir.Apply) -> Term:
        if not term.arguments or ir.fails(first := term.arguments[0]):
            return self._plainly(term)
        if term.primitive is loops.STATE:
            ended = self.term(first, first.type)
            return replace(term, type=merged(term.type, ended.type.parts[0]), arguments=(ended,))
        form = packed_form(term.type if term.primitive in _WRITES else first.type)
        table = grids.ON_GRIDS | {_FROM_ROWS: grids.SCREEN} if form == GRID else grids.ON_ROWS
        if form is None or term.primitive not in table:
            return self._plainly(term)
        given, primitive = (
            [self.term(one, one.type) for one in term.arguments],
            table[term.primitive],
        )
        if term.primitive not in _WRITES and given[0].type != form:
            plain = (one.type for one in term.arguments)
            return replace(term, arguments=tuple(map(converted, given, plain)))
        named = {"Screen.Grid": GRID, "Screen.Row": ROW}
        forms = [
            named.get(str(shape), one.type)
            for shape, one in zip(
                (*primitive.parameters, primitive.result), (*term.arguments, term), strict=True
            )
        ]
        given = list(map(converted, given, forms))
        return replace(term, type=forms[-1], primitive=primitive, arguments=tuple(given))

    def _plainly(self, term: Term) -> Term:
        """With plain operands. One that can fail, as in a `try`, must stay a single operation."""

        def operand(one: Term) -> Term:
            if isinstance(one, ir.Lambda):
                return replace(one, body=converted(self.term(one.body, one.type), one.type))
            return self._plainly(one) if ir.fails(one) else self.plain(one)

        return ir.rebuilt(term, operand)


def _copy(callee: Definition, forms: tuple[Type, ...], copies: _Copies) -> Definition:
    if (known := copies.get((callee, forms))) is None:
        packer = _Packer(copies)
        parameters = tuple(map(packer.bound, callee.parameters, forms))
        body = packer.term(callee.body, callee.result)
        known = replace(
            callee, parameters=parameters, result=merged(callee.result, body.type), body=body
        )
        is_new = any(map(is_packed, [*forms, *(term.type for term in ir.walk(body))]))
        if not is_new and ir.called(body) == ir.called(callee.body):
            known = callee
        copies[callee, forms] = known
    return known


def _agreeing(branching: Term, form: Type) -> Term:
    """With one form for all its branches."""
    following = ir.continuations(branching)
    for branch in following:
        form = merged(form, branch.type)
    agreed = ir.rebuilt(branching, lambda one: converted(one, form) if one in following else one)
    return replace(agreed, type=form)


def _handing_over(term: Term, label: Var, forms: list[Type]) -> Term:
    if isinstance(term, ir.Jump) and term.label is label:
        return replace(term, arguments=tuple(map(converted, term.arguments, forms)))
    following = ir.continuations(term)
    return ir.rebuilt(
        term, lambda one: _handing_over(one, label, forms) if one in following else one
    )
