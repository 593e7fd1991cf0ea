"""Which variables of a loop come to hold a packed container."""

from collections.abc import Callable, Container

from .... import _types as t
from ...._types import Type
from ...ir import terms as ir
from ...ir.primitive import Primitive
from ...ir.runtime import fast, lists, loops
from ...ir.terms import Definition, Term, Var
from ..forms import place_of
from ..inlining import can_write_in, copied, size_of, written_in
from .forms import Packed, can_open, is_fast, merged, with_forms

FOLDS = (loops.FOLD.pure, loops.FOLD.failing)
# In terms, besides the loop's own inner loops. A fast copy and its proof hold three copies of each.
_MOST_WRITTEN_IN = 500


def state_of(loop: Term) -> Var:
    return ir.bound_by(ir.children(loop)[-1])[0]


def fast_write(term: ir.Apply, first: Type) -> Primitive | None:
    if not isinstance(first, Packed):
        return None
    return first.holder.writes.get(term.primitive) if is_at_an_end(term, first) else None


def is_at_an_end(term: ir.Apply, first: Packed) -> bool:
    """A queue is reached only there. The other forms are reached anywhere."""
    is_indexed = first.holder is fast.QUEUE and term.primitive in (lists.GET, lists.DELETE)
    return not is_indexed or ir.known_int(term.arguments[1]) in (0, -1)


class Spread:
    """A copy of a loop, with the forms of its variables.

    `own_form` gives the form that another loop's copy has for its state, if that is to be kept.
    """

    def __init__(
        self,
        loop: Definition,
        state: Type,
        recursive: Container[Definition],
        own_form: Callable[[Definition], Type | None],
    ) -> None:
        self._recursive, self._own_form = recursive, own_form
        self.forms: dict[Var, Type] = {}
        self.written_in: dict[Definition, None] = {}
        self._room, self._has_grown = _MOST_WRITTEN_IN, True
        self._inner = [loop]
        for one in self._inner:
            self._inner += (callee for callee in ir.called(one.body) if callee.kind == "loop")
        self._parameters: dict[Var, tuple[Var, ...]] = {}
        self.loop = copied(loop.body, {})
        self._hold(state_of(self.loop), state)
        while self._has_grown:
            self._has_grown = False
            self.form(self.loop)
            if not self._has_grown:
                self.loop = self._with_callees(self.loop)

    def _hold(self, variable: Var, form: Type) -> None:
        if (wider := merged(known := self.form(variable), form)) != known:
            self.forms[variable], self._has_grown = wider, True

    def form(self, term: Term) -> Type:
        """Only its fast parts are to be relied on: a term that branches may not know its type."""
        match term:
            case Var():
                return self.forms.get(term, term.type)
            case ir.Part() if is_fast(whole := self.form(term.whole)):
                return whole.parts[term.position]
            case ir.Build() if can_open(term.type):
                return self._built(term)
            case ir.Let():
                self._hold(term.variable, self.form(term.value))
                return self.form(term.body)
            case ir.Jump():
                for parameter, one in zip(
                    self._parameters[term.label], term.arguments, strict=True
                ):
                    self._hold(parameter, self.form(one))
                return t.NEVER
            case ir.If() | ir.Match() | ir.Join():
                return self._branches(term)
            case ir.Apply():
                return self._applied(term)
        return self._plain(term)

    def _plain(self, term: Term) -> Type:
        for part in ir.children(term):
            self.form(part)
        return term.type

    def _built(self, term: ir.Build) -> Type:
        forms = list(map(self.form, term.items))
        if isinstance(term.type, t.Control) and term.member:
            forms = [t.NEVER, *forms] if place_of(term.type, term.member) else [*forms, t.NEVER]
        return with_forms(term.type, forms) if any(map(is_fast, forms)) else term.type

    def _branches(self, term: ir.If | ir.Match | ir.Join) -> Type:
        if isinstance(term, ir.Join):
            self._parameters[term.label] = term.parameters
        elif isinstance(tested := self.form(ir.children(term)[0]), t.Control):
            for arm in getattr(term, "arms", ()):
                if arm.payload:
                    self._hold(arm.payload, tested.parts[place_of(tested, arm.member)])
        form: Type = t.NEVER
        for branch in ir.continuations(term):
            form = merged(form, self.form(branch))
        return form

    def _applied(self, term: ir.Apply) -> Type:
        if term.primitive in loops.WITH_STATE:
            return self._looped(term)
        first, *_ = [*map(self.form, term.arguments), t.NEVER]
        if term.primitive is loops.STATE and is_fast(first):
            return first.parts[0]
        is_grid = isinstance(first, Packed) and first.holder is fast.ROWS
        is_written = fast_write(term, first) or (is_grid and term.primitive is lists.PUT)
        return first if is_written else term.type

    def _looped(self, term: ir.Apply) -> Type:
        *items, start, function = term.arguments
        for one in items:
            self.form(one)
        self._hold(state := state_of(term), self.form(start))
        gives = self.form(ir.children(function)[0])
        if term.primitive in FOLDS:
            self._hold(state, gives)
            return self.form(state)
        onward, returned = gives.parts if is_fast(gives) else (t.NEVER, t.NEVER)
        self._hold(state, onward)
        return with_forms(term.type, [self.form(state), t.NEVER if term is self.loop else returned])

    def _with_callees(self, term: Term) -> Term:
        """Those that are given a packed container are written in. An operand must stay whole."""
        if isinstance(term, ir.Apply) and any(map(ir.fails, term.arguments)):
            return term
        term = ir.rebuilt(term, self._with_callees)
        if not isinstance(term, ir.Call) or not any(map(is_fast, map(self.form, term.arguments))):
            return term
        callee = term.definition
        size = 0 if callee in self._inner else size_of(callee)
        if callee in self._recursive or size > self._room or not can_write_in(callee):
            return term
        self._room, self._has_grown, self.written_in[callee] = self._room - size, True, None
        whole, body = written_in(term)
        if own := self._own_form(callee):
            self._hold(state_of(body), own)
        return whole
