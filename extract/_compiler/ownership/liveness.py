"""Which variables that hold objects may still be read."""

from ... import _types as t
from ..ir import terms as ir
from ..ir.terms import Term, Var
from ..lattice import holds_mutable

Variables = frozenset[Var]


class Liveness:
    def __init__(self, definition: ir.Definition) -> None:
        self.after: dict[ir.Let, Variables] = {}
        # After a jump to a label, apart from the label's parameters.
        self.at: dict[Var, Variables] = {definition.exit: frozenset()}
        # For each loop over objects, a variable for the items that its later rounds will get.
        self.remaining: dict[ir.Loop, Var] = {}
        self._before(definition.body)

    def _before(self, term: Term) -> Variables:
        match term:
            case ir.Let():
                after = self.after[term] = self._before(term.body)
                own = () if isinstance(term, ir.Mutate) else (term.variable,)
                handled = self._before(term.otherwise) if term.otherwise else ()
                used = _used(term.value, *ir.children(term.value), term.variable)
                return after.union(used, handled).difference(own)
            case ir.If():
                return self._before(term.yes) | self._before(term.no)
            case ir.Match():
                arms = (self._before(arm.body) - {arm.payload} for arm in term.arms)
                return _used(term.subject).union(*arms)
            case ir.Loop():
                return self._loop(term)
            case ir.Join():
                self.at[term.label] = self._before(term.rest).difference(term.parameters)
                return self._before(term.body)
            case ir.Jump():
                return self.at.get(term.label, frozenset()) | _used(*term.arguments)
        return frozenset()

    def _loop(self, loop: ir.Loop) -> Variables:
        rest = self.at[loop.label] = self._before(loop.rest).difference(loop.parameters)
        self.at[loop.again] = frozenset()
        live = rest | self._before(loop.body).difference(loop.state, [loop.item])
        if loop.items and holds_mutable(loop.items.type):
            later = Var(t.Sequence(t.parts(loop.items.type)[0], "view"))
            self.remaining.setdefault(loop, later)
        self.at[loop.again] = live | _used(*filter(None, [self.remaining.get(loop)]))
        self._before(loop.body)
        return live | _used(*loop.initial, *filter(None, [loop.items]))


def _used(*terms: Term) -> Variables:
    return frozenset(term for term in terms if isinstance(term, Var) and holds_mutable(term.type))
