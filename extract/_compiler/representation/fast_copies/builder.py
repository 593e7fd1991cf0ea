"""A loop, with the fast operation in the place of each plain one on a packed container.

Each write is the value of a `let` or of a path, where its lemma can be applied. Any other use of a
packed container unpacks it.
"""

from dataclasses import replace

from .... import _types as t
from ...._types import Type
from ...ir import terms as ir
from ...ir.runtime import fast, lists, logic, loops
from ...ir.terms import Term, Var
from ..forms import bare, place_of
from ..patches import are_same
from .forms import Line, Opened, Packed, Unfit, can_open, is_fast, merged, plain_type
from .spread import FOLDS, Spread, fast_write, is_at_an_end
from .steps import CellWrite, needs_steps


class Builder:
    def __init__(self, spread: Spread) -> None:
        self._spread = spread
        self._new: dict[Term, Var] = {}
        self._parameters: dict[Var, tuple[Var, ...]] = {}
        # For a row of a packed grid: the term that took it.
        self._taken: dict[Term, Term] = {}
        # What must be bound before the statement that is being made.
        self._before: list[tuple[Var, Term]] = []
        self._is_leaving = False
        self.writes = 0
        # Whether a container is unpacked in a round after which the loop may go on.
        self.unpacks = False

    def _form(self, term: Term, plain: Type) -> Type:
        return merged(plain, self._spread.form(term))

    def _bound(self, variable: Var) -> Var:
        self._new[variable] = replace(variable, type=self._spread.form(variable))
        return self._new[variable]

    def _named(self, value: Term) -> Var:
        self._before.append((variable := Var(value.type), value))
        return variable

    def statement(self, term: Term, wanted: Type) -> Term:
        outer, self._before = self._before, []
        return self._after_bindings(self._statement(term, wanted), wanted, outer)

    def _after_bindings(self, term: Term, type_: Type, outer: list[tuple[Var, Term]]) -> Term:
        for variable, value in reversed(self._before):
            term = value if term is variable else ir.Let(type_, variable, value, term)
        self._before = outer
        return term

    def _branch(self, term: Term, wanted: Type) -> Term:
        outer = self._is_leaving
        self._is_leaving |= all(map(_leaves_the_loop, ir.leaves(term)))
        made, self._is_leaving = self.statement(term, wanted), outer
        return made

    def _statement(self, term: Term, wanted: Type) -> Term:
        match term:
            case ir.Let():
                return self._let(term, wanted)
            case ir.If():
                condition = self._operand(term.condition, t.BOOL)
                yes, no = self._branch(term.yes, wanted), self._branch(term.no, wanted)
                return replace(term, type=wanted, condition=condition, yes=yes, no=no)
            case ir.Match():
                subject = self._operand(term.subject, owner := self._form(term.subject, term.owner))
                payloads = [arm.payload and self._bound(arm.payload) for arm in term.arms]
                arms = [
                    ir.Arm(arm.member, payload, self._branch(arm.body, wanted))
                    for arm, payload in zip(term.arms, payloads, strict=True)
                ]
                return ir.Match(wanted, subject, arms, owner)
            case ir.Join():
                own = self._parameters[term.label] = tuple(map(self._bound, term.parameters))
                rest, body = self._branch(term.rest, wanted), self.statement(term.body, wanted)
                return ir.Join(wanted, term.label, own, rest, body)
            case ir.Jump():
                types = (one.type for one in self._parameters[term.label])
                return replace(term, arguments=tuple(map(self._operand, term.arguments, types)))
            case ir.Fail():
                return term
            case ir.Apply(primitive=logic.UNREACHABLE):
                return replace(self._value(term), type=wanted)
        if not ir.fails(term):
            return self._operand(term, wanted)
        if not _is_alike((value := self._value(term)).type, wanted):
            raise Unfit
        return value

    def _let(self, term: ir.Let, wanted: Type) -> Term:
        whole, *others = [*ir.children(term.value), term.value]
        if ir.is_of(term.value, lists.GET) and _is_grid(grid := self._spread.form(whole)):
            given = (self._operand(whole, grid), self._operand(others[0], t.INT))
            row = replace(term.variable, type=Line(bare(term.variable.type)))
            self._new[term.variable], self._taken[term.variable] = row, term.value
            rest = ir.Lambda(wanted, (row,), self.statement(term.body, wanted), monadic=True)
            return ir.Apply(wanted, fast.WITH_ROW, (*given, rest), at=term.value.at)
        if ir.is_of(term.value, lists.SET) and whole in self._taken:
            return self._cell_write(term, wanted)
        value = self.statement(term.value, self._spread.form(term.variable))
        variable = self._bound(term.variable)
        return ir.Let(wanted, variable, value, self.statement(term.body, wanted))

    def _cell_write(self, term: ir.Let, wanted: Type) -> Term:
        """The row must go back to where it was taken, and nowhere else."""
        row, x, value = ir.children(term.value)
        grid, y = ir.children(self._taken[row])
        uses = [one for one in ir.walk(term.body) if term.variable in ir.children(one)]
        if not uses or not all(
            ir.is_of(use, lists.PUT) and all(map(are_same, ir.children(use), (grid, y)))
            for use in uses
        ):
            raise Unfit
        form = self._spread.form(grid)
        assert isinstance(form, Packed)
        given = tuple(map(self._operand, (grid, y, x, value), (form, t.INT, t.INT, *form.entries)))
        self._new |= dict.fromkeys(uses, written := Var(form, getattr(grid, "name", "")))
        self.writes += 1
        write = ir.Apply(form, fast.SET_CELL, given, at=term.value.at)
        rest = self.statement(term.body, wanted)
        return CellWrite(wanted, written, write, rest, row=self._new[row])

    def _operand(self, term: Term, wanted: Type) -> Term:
        """One that equals the plain term by unfolding alone, once the reads are rewritten."""
        if isinstance(term, ir.Build) and can_open(term.type):
            parts = wanted.parts if is_fast(wanted) else term.type.parts
            if isinstance(term.type, t.Control) and term.member:
                parts = (parts[place_of(term.type, term.member)],)
            items = tuple(map(self._operand, term.items, parts))
            return replace(term, type=wanted if is_fast(wanted) else term.type, items=items)
        if ir.continuations(term):
            value = self.statement(term, self._form(term, plain_type(wanted)))
        else:
            value = self._value(term)
        if ir.fails(value) and needs_steps(value):
            raise Unfit
        return self.converted(self._named(value) if needs_steps(value) else value, wanted)

    def _value(self, term: Term) -> Term:
        """In its own form."""
        if term in self._new or isinstance(term, Var):
            return self._new.get(term, term)
        match term:
            case ir.Part() if is_fast(form := self._spread.form(term.whole)):
                whole = self._operand(term.whole, form)
                return ir.Part(form.parts[term.position], whole, term.position, form)
            case ir.Part():
                return replace(term, whole=self._operand(term.whole, term.owner))
            case ir.Lambda():
                parameters = tuple(map(self._bound, term.parameters))
                if needs_steps(body := self.statement(term.body, term.type)):
                    raise Unfit
                return replace(term, parameters=parameters, body=body)
            case ir.Apply() if term.primitive in loops.WITH_STATE:
                return self._loop(term)
            case ir.Apply(arguments=(_, *_)) if found := self._fast(term):
                return found
        return ir.rebuilt(term, self._plainly)

    def _plainly(self, term: Term) -> Term:
        return self._operand(term, term.type)

    def _fast(self, term: ir.Apply) -> Term | None:
        first, *others = term.arguments
        form, type_ = self._spread.form(first), term.type
        if first in self._taken and term.primitive in fast.ON_LINES:
            form, primitive = self._new[first].type, fast.ON_LINES[term.primitive]
        elif ir.fails(first) or not is_fast(form):
            return None
        elif term.primitive is loops.STATE:
            primitive, type_ = loops.STATE, form.parts[0]
        elif write := fast_write(term, form):
            primitive, type_ = write, form
            self.writes += term.primitive is not loops.KEPT
        elif isinstance(form, Packed) and term.primitive in form.holder.reads:
            if not is_at_an_end(term, form):
                return None
            primitive = form.holder.reads[term.primitive]
        else:
            return None
        given = (self._operand(first, form), *map(self._plainly, others))
        return ir.Apply(type_, primitive, given, at=term.at)

    def _loop(self, term: ir.Apply) -> Term:
        *items, start, function = term.arguments
        assert isinstance(function, ir.Lambda)
        type_ = self._form(term, term.type)
        gives = type_ if term.primitive in FOLDS else function.type.with_parts(type_.parts)
        parameters = tuple(map(self._bound, function.parameters))
        given = (*map(self._plainly, items), self._operand(start, parameters[0].type))
        body = ir.Lambda(gives, parameters, self._branch(function.body, gives), function.monadic)
        if isinstance(type_, t.Control) and not is_fast(type_) and needs_steps(body):
            raise Unfit
        return ir.Apply(type_, term.primitive, (*given, body), at=term.at)

    def converted(self, term: Term, wanted: Type) -> Term:
        own = term.type
        if _is_alike(own, wanted):
            return term
        if isinstance(own, Line | t.Control) or ir.fails(term):
            raise Unfit
        if isinstance(own, Packed):
            self.unpacks |= not self._is_leaving
            unpacked = ir.Apply(own.plain, own.holder.finished, (term,), at=term.at)
            return self.converted(unpacked, wanted)
        if isinstance(wanted, Packed):
            return self._named(ir.Apply(wanted, wanted.holder.of, (term,), at=term.at))
        if not isinstance(term, Var | ir.Part):
            term = self._named(term)
        own, wanted = (one if isinstance(one, Opened) else bare(one) for one in (own, wanted))
        parts = (ir.Part(part, term, position, own) for position, part in enumerate(own.parts))
        return ir.Build(wanted, tuple(map(self.converted, parts, wanted.parts)))

    def finished(self, ended: Var) -> Term:
        """What the plain loop gives, from what its fast copy does."""
        if not isinstance(ended.type, t.Control):
            return self.converted(ended, plain_type(ended.type))
        state, result = map(Var, ended.type.parts)
        plainly = ir.Lambda(plain_type(state.type), (state,), self.finished(state))
        given = (plainly, ir.Lambda(result.type, (result,), result), ended)
        return ir.Apply(plain_type(ended.type), fast.ON_EXIT, given)


def _is_alike(one: Type, other: Type) -> bool:
    """Whether two types of one value have the same form."""
    if not any(is_fast(type_) or isinstance(type_, Line) for type_ in (one, other)):
        return True
    if isinstance(one, Packed) and isinstance(other, Packed):
        return one.holder is other.holder
    return type(one) is type(other) and all(map(_is_alike, one.parts, other.parts))


def _is_grid(form: Type) -> bool:
    return isinstance(form, Packed) and form.holder is fast.ROWS


def _leaves_the_loop(leaf: Term) -> bool:
    return isinstance(leaf, ir.Fail) or (isinstance(leaf, ir.Build) and leaf.member == "done")
