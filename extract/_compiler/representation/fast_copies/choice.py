"""Which loops get a fast copy, and in which form it holds each container."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from .... import _types as t
from ...._types import Type
from ...ir import terms as ir
from ...ir.calls import Group, in_dependency_order, is_recursive
from ...ir.runtime import fast, lists, loops
from ...ir.terms import Definition, Term, Var
from ..forms import bare
from ..searches import is_short
from .builder import Builder
from .forms import Unfit, containers_in, is_coded, is_fast, merged, packed_at
from .spread import Spread, state_of
from .steps import Held, followed, is_quickly_proved

_WRITES = {one for holder in fast.HOLDERS for one in holder.writes} - {loops.KEPT}
_FEW_ROUNDS = 16


@dataclass(frozen=True)
class FastCopy:
    definition: Definition
    # The body as it was made, which is what the proof is about.
    body: Held
    # The definitions that are written into it, each before those that it calls.
    written_in: tuple[Definition, ...]


class FastCopies(dict[Definition, FastCopy]):
    """For the loops of each function, which come after those that they run."""

    def __init__(self, named: Iterable[list[Definition]], groups: list[Group]) -> None:
        self._recursive = {one for group in filter(is_recursive, groups) for one in group}
        self._states: dict[Definition, Type] = {}
        for own in named:
            self._states |= {one: form for one in own if is_fast(form := self._best_state(one))}
            taken_in: set[Definition] = set()
            for loop in reversed(own):
                if (
                    loop in self._states
                    and loop not in taken_in
                    and (copy := self._fast_copy(loop))
                ):
                    self[loop], loop.fast_copy = copy, copy.definition
                    taken_in.update(copy.written_in)

    def _best_state(self, loop: Definition) -> Type:
        """A container is packed if the loop writes to it, and never needs it as a list."""
        if getattr(loop.body, "primitive", None) not in loops.WITH_STATE:
            return t.NEVER
        state = plain = state_of(loop.body).type
        reached = [one for group in in_dependency_order([loop]) for one in group]
        inside = [term for one in reached for term in ir.walk(one.body)]
        if all(_has_few_rounds(one) for one in inside if _is_loop(one)):
            return state
        written = {bare(x.type).parts for x in inside if getattr(x, "primitive", None) in _WRITES}
        for path, container in containers_in(plain):
            for holder in _holders(container) if container.parts in written else ():
                if self._suits(loop, form := packed_at(plain, path, holder)):
                    state = merged(state, form)
                    break
        return state

    def _suits(self, loop: Definition, state: Type) -> bool:
        with suppress(Unfit):
            builder, _, _ = self._built(loop, state, lambda _: None)
            return bool(builder.writes) and not builder.unpacks
        return False

    def _built(
        self, loop: Definition, state: Type, own_form: Callable[[Definition], Type | None]
    ) -> tuple[Builder, Spread, Term]:
        builder = Builder(spread := Spread(loop, state, self._recursive, own_form))
        if not is_quickly_proved(run := builder.statement(spread.loop, spread.form(spread.loop))):
            raise Unfit
        return builder, spread, run

    def _fast_copy(self, loop: Definition) -> FastCopy | None:
        """The loops within it keep their own forms, if they can."""
        for own_form in (self._states.get, lambda _: None):
            with suppress(Unfit):
                builder, spread, run = self._built(loop, self._states[loop], own_form)
                ended = Var(spread.form(spread.loop))
                body = Held(loop.result, ended, followed(run), builder.finished(ended))
                order = [one for group in in_dependency_order([loop]) for one in group]
                inside = tuple(one for one in reversed(order) if one in spread.written_in)
                return FastCopy(replace(loop, body=body), body, inside)
        return None


def _holders(container: Type) -> Iterator[fast.Holder]:
    """The cheapest comes first."""
    item = bare(container.parts[0])
    # Making one of these costs more than a walk of any list of them.
    if any(one in (t.SCREEN, t.SPRITE) or isinstance(one, t.Array) for one in t.within(item)):
        return
    if isinstance(container, t.Sequence):
        yield fast.QUEUE
        yield fast.ROWS if isinstance(item, t.Sequence) else fast.CELLS
    elif is_coded(item):
        yield fast.MEMBERS if isinstance(container, t.Set) else fast.ENTRIES


def _is_loop(term: Term) -> bool:
    return isinstance(term, ir.Apply) and term.primitive in loops.WITH_STATE


def _has_few_rounds(loop: Term) -> bool:
    items = ir.children(loop)[0]
    if ir.is_of(items, lists.RANGE):
        start, stop = map(ir.known_int, ir.children(items))
        return start is not None and stop is not None and stop - start <= _FEW_ROUNDS
    return not ir.is_of(loop, loops.WHILE) and is_short(items)
