"""What is known of each variable at one point of a function."""

from dataclasses import dataclass

from ..._types import Type
from ..ir import Hole, Term
from ..lattice import height, shape

# A variable's name, and where its containers were when something began to point into it.
Borrow = tuple[str, object]


@dataclass(frozen=True)
class Binding:
    term: Term
    # Containers of this height or lower may be reachable from elsewhere. See `ownership`.
    shared: int = 0
    borrows: frozenset[Borrow] = frozenset()
    # The value before a test narrowed its type.
    narrowed_from: Term | None = None
    # A `def` or a named lambda, which reads its variables only when it is called.
    is_function: bool = False
    is_refused: bool = False

    @property
    def original(self) -> Term:
        return self.narrowed_from or self.term


# A key is a variable, or a narrowed path into one, such as `w#1.held`.
Environment = dict[str, Binding]


@dataclass(frozen=True, eq=False)
class End:
    """A place where control arrives, and nothing has been written yet."""

    hole: Hole
    variables: Environment


def root_of(key: str) -> str:
    return key.partition(".")[0]


def shared_after_widening(shared: int, before: Type, after: Type) -> int:
    """Heights mean something else once containers appear where there were none."""
    return shared if shared == 0 or shape(before) == shape(after) else max(shared, height(after))
