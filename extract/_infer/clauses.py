"""A clause is one guess about one field. Those that have the same scope make one rule."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, Literal

Kind = Literal["change", "constant", "start", "bound", "relation"]
# Within an attempt, at the first reading of one, or at any reading.
Moment = Literal["move", "start", "always"]

_OPPOSITES: Final[dict[type, type]] = {
    ast.Eq: ast.NotEq, ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Is: ast.IsNot, ast.In: ast.NotIn,
}  # fmt: skip
# The name of the field that is the whole reading.
EVERYTHING: Final = "everything"
_LONGEST_NAME: Final = 56


@dataclass(frozen=True, order=True)
class ActionKind:
    """A class of action, or a single one such as a key."""

    name: str
    # The name of the class, or the value as Python.
    text: str
    is_class: bool


@dataclass(frozen=True)
class Statement:
    """What a clause asserts: as Python, in words, and as part of a name."""

    field: str
    code: str
    words: str
    verb: str


@dataclass(frozen=True)
class Clause:
    kind: Kind
    moment: Moment
    then: tuple[Statement, ...]
    # Empty for any action.
    actions: tuple[ActionKind, ...] = ()
    # All must be true, in this order.
    when: tuple[str, ...] = ()

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(one.field for one in self.then))

    @property
    def action_test(self) -> str | None:
        classes = " | ".join(one.text for one in self.actions if one.is_class)
        values = [one.text for one in self.actions if not one.is_class]
        tests = [f"isinstance(action, {classes})"] if classes else []
        if values:
            tests.append(
                f"action in ({', '.join(values)})" if values[1:] else f"action == {values[0]}"
            )
        return " or ".join(tests) or None

    @property
    def description(self) -> str:
        lead = ["when an attempt begins"] if self.moment == "start" else []
        lead += (
            ["in a step"] if (self.kind, self.moment, self.actions) == ("bound", "move", ()) else []
        )
        lead += [f"on {listed([one.name for one in self.actions], 'or')}"] if self.actions else []
        lead += [f"if `{conjunction(self.when)}`"] if self.when else []
        if self.kind == "constant":
            verb = ("stays", "stay") if lead else ("never changes", "never change")
            said = f"{listed([f'`{one}`' for one in self.fields])} {verb[len(self.fields) > 1]}"
        else:
            said = listed(list(dict.fromkeys(one.words for one in self.then)))
        text = ", ".join([*lead, said.replace(f"`{EVERYTHING}`", EVERYTHING)])
        return f"{text[0].upper()}{text[1:]}."

    def name(self, all_actions: Sequence[ActionKind]) -> str:
        fields = (
            "_and_".join(self.fields) if len(self.fields) <= 2 else f"{self.fields[0]}_and_more"
        )
        verbs = {one.verb for one in self.then}
        verb = verbs.pop() if len(verbs) == 1 else "changes"
        others = [one.name for one in all_actions if one not in self.actions]
        who = "_or_".join(one.name for one in self.actions) if len(self.actions) <= 2 else "action"
        if self.kind in ("bound", "relation") and not self.actions:
            verb = verb.removesuffix("s") if self.fields[1:] and verb.startswith("never") else verb
            text = f"{fields}_{'change_little' if verb == 'limits' else verb}"
        elif self.kind == "start":
            text = "attempts_begin_alike"
        elif self.kind == "constant" and not self.when and not self.actions:
            text = f"{fields}_never_{'change' if self.fields[1:] else 'changes'}"
        elif self.kind == "constant" and not self.when and len(others) == 1 < len(self.actions):
            text = f"only_{others[0]}_changes_{fields}"
        else:
            otherwise = "otherwise" if self.kind == "constant" and self.when else ""
            text = f"{who or 'step'}_{otherwise}_{verb}_{fields}"
        words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", text).lower())
        name = "_".join(words)[:_LONGEST_NAME].rstrip("_")
        return name if name[:1].isalpha() else f"rule_{name}"


def listed(words: Sequence[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _tree(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


@lru_cache(maxsize=4096)
def negation(code: str) -> str:
    node = _tree(code)
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return ast.unparse(operand)
        case ast.BoolOp(operator, parts):
            other = ast.Or() if isinstance(operator, ast.And) else ast.And()
            return ast.unparse(ast.BoolOp(other, [_tree(negation(ast.unparse(p))) for p in parts]))
        case ast.Compare(left, [sign], right):
            pairs = _OPPOSITES | {no: yes for yes, no in _OPPOSITES.items()}
            return ast.unparse(ast.Compare(left, [pairs[type(sign)]()], right))
    return ast.unparse(ast.UnaryOp(ast.Not(), node))


def conjunction(codes: Iterable[str]) -> str:
    parts = [_tree(code) for code in dict.fromkeys(codes)]
    return ast.unparse(ast.BoolOp(ast.And(), parts) if parts[1:] else parts[0])


def merged(clauses: Iterable[Clause]) -> list[Clause]:
    """First the actions that do the same, then the fields that share a scope."""
    by_effect: dict[Clause, tuple[ActionKind, ...]] = {}
    for clause in clauses:
        key = replace(clause, actions=())
        is_any = not clause.actions or by_effect.get(key) == ()
        by_effect[key] = () if is_any else tuple(sorted({*by_effect.get(key, ()), *clause.actions}))
    by_scope: dict[tuple[Clause, object], tuple[Statement, ...]] = {}
    for clause, actions in by_effect.items():
        # Bounds go together if they are of one sort. Each relation stands alone.
        apart = {"bound": clause.then[0].verb, "relation": clause.then[0].code}.get(clause.kind)
        scope = (replace(clause, actions=actions, then=()), apart)
        by_scope[scope] = by_scope.get(scope, ()) + clause.then
    return [replace(scope, then=then) for (scope, _), then in by_scope.items()]


def with_wholes(clause: Clause, wholes: Iterable[tuple[Statement, set[str]]]) -> Clause:
    """Where all the fields of a record stay, it says that the record does. Outer ones first."""
    then = clause.then
    for whole, fields in wholes if clause.kind == "constant" else ():
        if fields <= {one.field for one in then}:
            then = tuple(dict.fromkeys(_replaced(then, fields, whole)))
    return replace(clause, then=then)


def _replaced(then: Iterable[Statement], fields: set[str], whole: Statement) -> Iterator[Statement]:
    return (whole if one.field in fields else one for one in then)
