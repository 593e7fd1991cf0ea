"""What may be the same object, at one point of a definition.

A variable that was read out of another is a loan: it is known to be the very object at one place of
its parent, for as long as nothing replaces what stands there. Every other variable is a root. An
object is named by its position, which is a root and a path. Two positions that may hold one object
are a pair; a position is paired with itself where two items of a list may be one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from ... import _types as t
from ..ir import terms as ir
from ..ir.paths import ITEM, Path, leads_to, objects
from ..ir.terms import Var
from .effects import Given, Lasting, Origin

Position = tuple[Var, Path]
# A position, and which operand it is reached by. Two operands may reach one item.
Source = tuple[Position, object]


@dataclass(frozen=True)
class Loan:
    parent: Var
    path: Path
    # How it was read: a term, or the `Match` of which it is a payload.
    reading: ir.Term


@dataclass
class Sharing:
    pairs: dict[Position, frozenset[Position]] = field(default_factory=dict)
    origins: dict[Position, frozenset[Origin]] = field(default_factory=dict)
    # A parent stands before its loans.
    loans: dict[Var, Loan] = field(default_factory=dict)

    def copy(self) -> "Sharing":
        return Sharing(dict(self.pairs), dict(self.origins), dict(self.loans))

    def chain(self, variable: Var) -> Iterator[Var]:
        """The variable, its parent, and so on to the root."""
        yield variable
        while loan := self.loans.get(variable):
            yield (variable := loan.parent)

    def position(self, variable: Var, path: Path = ()) -> Position:
        while loan := self.loans.get(variable):
            variable, path = loan.parent, loan.path + path
        return variable, path

    def holds(self, variable: Var, position: Position) -> bool:
        root, path = self.position(variable)
        return root is position[0] and leads_to(path, position[1])

    def partners(self, position: Position) -> frozenset[Position]:
        return self.pairs.get(position, frozenset())

    def origins_of(self, position: Position) -> frozenset[Origin]:
        root, path = position
        # A table holds what it held on entry.
        given = [Given(root.type.pool, path)] if isinstance(root.type, t.Table) else []
        return self.origins.get(position, frozenset()).union(given)

    def link(self, first: Position, second: Position) -> None:
        if first != second or ITEM in first[1]:
            self.pairs[first] = self.partners(first) | {second}
            self.pairs[second] = self.partners(second) | {first}

    def drop(self, is_gone: Callable[[Position], bool]) -> None:
        self.origins = {key: held for key, held in self.origins.items() if not is_gone(key)}
        pairs = ((key, held) for key, held in self.pairs.items() if not is_gone(key))
        kept = ((key, frozenset(one for one in held if not is_gone(one))) for key, held in pairs)
        self.pairs = {key: held for key, held in kept if held}

    def assign(
        self,
        flows: list[tuple[Position, Source]],
        replaced: Collection[Position] = (),
        *,
        is_move: bool = False,
    ) -> None:
        """Each target may now be the object at its source, all at once. A move takes it away."""
        links: list[tuple[Position, Position]] = []
        targets = defaultdict[Position, list[tuple[Position, object]]](list)
        for target, (source, operand) in flows:
            targets[source].append((target, operand))
        for target, (source, operand) in flows:
            for other in [*self.partners(source), *([] if is_move else [source])]:
                links += [(target, other)] * (other not in replaced)
            links += [(target, twin) for one in self.partners(source) for twin, _ in targets[one]]
            links += [(target, twin) for twin, by in targets[source] if by != operand]
        origins = [(target, self.origins_of(source)) for target, (source, _) in flows]
        if replaced:
            self.drop(replaced.__contains__)
        for target, found in origins:
            self.note(target, found)
        for link in links:
            self.link(*link)

    def note(self, position: Position, origins: Iterable[Origin]) -> None:
        self.origins[position] = self.origins.get(position, frozenset()).union(origins)

    def outlive(self, position: Position, *, is_argument: bool) -> None:
        """The objects here outlive the call. Each use of one constant gives the same."""
        origins = self.origins.pop(position, frozenset())
        if is_argument:
            self.note(position, [*origins, Lasting(True)])
            return
        found = frozenset(
            one if isinstance(one, Lasting) else Lasting(False, one) for one in origins
        )
        for other in self.constants_among(found):
            self.link(position, other)
        self.note(position, found or [Lasting(False)])

    def constants_among(self, origins: frozenset[Origin]) -> list[Position]:
        """Where objects of these origins stand already, if they belong to a constant."""
        lasting = {one for one in origins if isinstance(one, Lasting) and not one.is_argument}
        return [at for at, held in self.origins.items() if lasting & held] if lasting else []

    def end_loan(self, variable: Var, *, is_move: bool = False) -> None:
        """Makes it a root, which may share with the place that it was read from."""
        root, start = self.position(variable)
        del self.loans[variable]
        flows = [((variable, path), ((root, start + path), 0)) for path in objects(variable.type)]
        self.assign(list(flows), is_move=is_move)

    def keep(self, variables: Iterable[Var]) -> None:
        """Forgets all other variables, but for these ones' parents, and the tables."""
        needed = {one for variable in variables for one in self.chain(variable)}
        self.loans = {key: loan for key, loan in self.loans.items() if key in needed}
        self.drop(lambda at: at[0] not in needed and not isinstance(at[0].type, t.Table))


def merged(states: list[Sharing]) -> Sharing:
    """What holds where control may come from any of these."""
    states = [state.copy() for state in states]
    common = [key for key in states[0].loans if all(key in state.loans for state in states)]
    result = Sharing(loans={key: states[0].loans[key] for key in common})
    for state in states:
        for variable in [key for key in reversed(state.loans) if key not in result.loans]:
            state.end_loan(variable)
        for position, partners in state.pairs.items():
            result.pairs[position] = result.partners(position) | partners
        for position, origins in state.origins.items():
            result.note(position, origins)
    return result
