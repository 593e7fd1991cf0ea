"""What loops become. Each that takes a body has a second form, for a body that can fail."""

from dataclasses import dataclass

from ..primitive import Primitive


@dataclass(frozen=True)
class Traversal:
    pure: Primitive
    failing: Primitive


def _traversal(name: str, start: str, takes: str, gives: str, result: str) -> Traversal:
    return Traversal(
        Primitive(f"Py.{name}", f"List a → {start}Fun {takes} ({gives}) → {result}"),
        Primitive(f"Py.{name}M", f"List a → {start}Fun {takes} (Res ({gives})) → Res ({result})"),
    )


FOLD = _traversal("fold", "s → ", "s a", "s", "s")
LOOP = _traversal("loop", "s → ", "s a", "Py.Flow s r", "Py.Exit s r")
MAP = _traversal("map", "", "a", "b", "List b")
FLAT_MAP = _traversal("flatMap", "", "a", "List b", "List b")
ANY = _traversal("any", "", "a", "Bool", "Bool")
ALL = _traversal("all", "", "a", "Bool", "Bool")
FIRST = _traversal("first", "", "a", "Option b", "Option b")
FILTER = Primitive("Py.filter", "List a → Fun a Bool → List a")
ANY_UNORDERED = Traversal(
    ANY.pure, Primitive("Py.anyUnorderedM", "List a → Fun a (Res Bool) → Res Bool")
)
WHILE = Primitive("Py.whileM", "s → Fun s (Res (Py.Flow s r)) → Res (Py.Exit s r)")
WITH_STATE = (FOLD.pure, FOLD.failing, LOOP.pure, LOOP.failing, WHILE)
KEPT = Primitive("Py.kept", "[Py.Kept a] a → a")
STATE = Primitive("Py.Exit.state", "Py.Exit s Empty → s")
